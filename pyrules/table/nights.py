"""A campaign's record, cut into game nights. Secret rolls are no part of it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, get_args

from pyrules.base.wording import counted
from pyrules.engine.journal import standing
from pyrules.engine.summary import role_of
from pyrules.table.encounter.document import EncounterDocument
from pyrules.table.encounter.state import Foe, Group, Member
from pyrules.table.party import Attendance
from pyrules.table.party_document import PartyDocument
from pyrules.table.party_moves import recipients

# So long with nothing happening, and the night is over.
GAP_SECONDS = 12 * 3600

Heading = Literal["Recap", "Encounters", "Grants", "Story beats", "Who played"]


@dataclass(frozen=True)
class Happening:
    at: int
    heading: Heading
    text: str
    rule: str = ""
    details: tuple[str, ...] = ()


@dataclass(frozen=True)
class Night:
    happenings: list[Happening]

    @property
    def at(self) -> int:
        return self.happenings[0].at

    def takes_in(self, time: int) -> bool:
        return self.at - GAP_SECONDS <= time <= self.happenings[-1].at + GAP_SECONDS

    def sections(self) -> dict[Heading, list[Happening]]:
        every = {h: [one for one in self.happenings if one.heading == h] for h in get_args(Heading)}
        return {heading: found for heading, found in every.items() if found}


def nights(document: PartyDocument, encounters: Iterable[EncounterDocument] = ()) -> list[Night]:
    """Newest first."""
    found: list[Night] = []
    fought = (_of_encounter(one) for one in encounters if one.state.round)
    for one in sorted((*_of_party(document), *fought), key=lambda one: one.at):
        if not found or one.at - found[-1].happenings[-1].at > GAP_SECONDS:
            found.append(Night([]))
        found[-1].happenings.append(one)
    party = document.state
    played: dict[tuple[int, str], tuple[Night, Attendance]] = {}
    for came in sorted(
        (*party.attendance, *map(Attendance.of, party.members)), key=lambda one: one.at
    ):
        if night := next((one for one in reversed(found) if one.takes_in(came.at)), None):
            played[night.at, came.hero] = night, came
    for night, came in played.values():
        text = f"{came.name}: {came.status}"
        night.happenings.append(Happening(night.happenings[-1].at, "Who played", text))
    return found[::-1]


def _of_party(document: PartyDocument) -> Iterator[Happening]:
    party = document.state
    yield from (Happening(recap.at, "Recap", recap.text) for recap in party.recaps)
    for sent in party.grants:
        if sent.link and not sent.withdrawn:
            text = f"For {recipients(party, sent)}: {sent.text}"
            yield Happening(sent.at, "Grants", text, sent.rule)
    for entry in reversed(list(standing(document.journal))):
        yield from (Happening(entry.at, "Story beats", beat) for beat in entry.story.splitlines())


def _of_encounter(document: EncounterDocument) -> Happening:
    encounter = document.state
    blows = (one for one in standing(document.journal) if role_of(document, one) != "bookkeeping")
    rounds = counted(encounter.round, "round") + ("" if encounter.is_over else " so far")
    text = f"{encounter.name}: {rounds}."
    lines = [*map(_fates, encounter.seen), *filter(None, map(_what_befell, encounter.members))]
    rule = encounter.procedure.cited()
    return Happening(next((one.at for one in blows), 0), "Encounters", text, rule, tuple(lines))


def _what_befell(member: Member) -> str:
    if member.is_dead:
        return f"{member.name} died."
    if member.is_out:
        return f"{member.name} fell."
    return f"{member.name} fell, and rose again." if member.has_fallen else ""


def _fate(foe: Foe) -> str:
    if foe.fight.has("dead"):
        return "dead"
    if foe.is_out:
        return "fled" if foe.fate == "fled" else "fallen"
    return "down" if foe.fight.is_stunned or foe.fight.posture == "lying" else "standing"


def _fates(group: Group) -> str:
    fates = Counter(map(_fate, group.foes))
    told = ", ".join(f"{count} {fate}" for fate, count in sorted(fates.items()))
    return f"{len(group.foes)} × {group.kind.name}: {told}."
