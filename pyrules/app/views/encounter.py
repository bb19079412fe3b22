"""What the screen of a fight shows."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from pyrules.app.context import Context
from pyrules.app.storage.kinds import ENCOUNTERS, PARTIES
from pyrules.app.views import body
from pyrules.app.views.fight import RECENT_MOVES
from pyrules.base.errors import Refusal
from pyrules.engine import playing
from pyrules.engine.journal import Entry, standing
from pyrules.engine.playing import Offer
from pyrules.gurps.combat import aftermath, attacks, damage_types, defences, turns
from pyrules.gurps.combat.fight import CONDITIONS, DEFENCES, MANOEUVRES, POSTURES, Defence
from pyrules.gurps.combat.fighter import Fighter
from pyrules.gurps.rolls import Target
from pyrules.play.fighting.sheet import troubles
from pyrules.table.encounter import order
from pyrules.table.encounter.document import EncounterDocument
from pyrules.table.encounter.running import usual_arms, usual_attack
from pyrules.table.encounter.state import Foe, Group, Member
from pyrules.table.party_document import PartyDocument

# The row of faces looks this far ahead.
FACES = 8
LATELY = 5
_FATES = {"beaten": "still strikes", "fallen": "fallen", "fled": "fled"}


def party_of(ctx: Context) -> PartyDocument | None:
    """The open campaign, or that of the open encounter."""
    parties, key = ctx.documents.of(PARTIES), ctx.route.part(1)
    if ctx.route.part(0) == ENCOUNTERS.name:
        party_id = ctx.documents.of(ENCOUNTERS).open(key).document.state.party
        key = next((one.id for one in parties.of_party(party_id)), "")
    return parties.open(key).document if key else None


@dataclass(frozen=True)
class Face:
    name: str
    initials: str
    is_foe: bool


@dataclass(frozen=True)
class FoeView:
    group: Group
    foe: Foe

    @cached_property
    def fighter(self) -> Fighter:
        return self.group.fighter(self.foe)

    @property
    def troubles(self) -> list[str]:
        foe, turn = self.foe, self.foe.fight.turn
        if foe.is_out:
            return [_FATES[foe.fate]] if foe.fate in _FATES else troubles(foe.fight)[:1]
        words = [*filter(None, [_FATES.get(foe.fate)]), *troubles(foe.fight)]
        words += [f"shock −{turn.shock}"] * bool(turn.shock)
        is_usual = turn.manoeuvre in (None, "attack", "do nothing")
        return words + ([] if is_usual else [str(turn.manoeuvre)])

    @property
    def attacks(self) -> int:
        return len(usual_arms(self.group, self.foe))

    @property
    def attack_needs(self) -> int:
        """Of the usual attack, with shock and posture."""
        arm = self.fighter.arms[0]
        try:
            ready = turns.on_the_attack(self.fighter, *turns.read_manoeuvre(usual_attack(self.foe)))
            return attacks.target_of(ready, attacks.Attempt(arm)).needed
        except Refusal:
            # The tap will give the reason.
            return arm.level

    @property
    def best_defence(self) -> tuple[Defence, int] | None:
        """Of those that the rules allow just now. Dodge wins a tie, as it wears out nothing."""
        allowed = []
        for defence in DEFENCES:
            guards = [guard for guard in self.fighter.guards if guard.defence == defence]
            try:
                target = defences.best_guard(self.fighter, guards, defences.Attempt(defence))[1]
            except Refusal:
                continue
            allowed.append((defence, target.needed))
        return max(allowed, key=lambda pair: pair[1], default=None)

    def places(self) -> list[body.Place]:
        return [] if self.fighter.is_simple else body.places(self.fighter)

    @property
    def is_humanoid(self) -> bool:
        return body.is_humanoid(self.fighter)

    @property
    def owed(self) -> Target | None:
        first = self.foe.fight.owed[:1] if not self.foe.is_out else ()
        return aftermath.target_of(self.fighter, first[0]) if first else None


class EncounterView:
    conditions, postures, damage_types = CONDITIONS, POSTURES, damage_types.NAMES
    manoeuvres = tuple(
        turns.title(manoeuvre, option)
        for manoeuvre in MANOEUVRES
        for option in turns.OPTIONS.get(manoeuvre, ("",))
    )
    attacking = tuple(
        turns.title(manoeuvre, option)
        for manoeuvre in turns.ATTACKING[1:]
        for option in turns.OPTIONS.get(manoeuvre, ("",))
    )

    def __init__(self, document: EncounterDocument, party: PartyDocument | None) -> None:
        self.document, self.encounter, self.party = document, document.state, party

    def sides(self) -> list[order.Side]:
        return order.sides(self.encounter)

    def foe(self, foe_id: str) -> FoeView:
        return FoeView(*self.encounter.find(foe_id))

    def faces(self) -> list[Face]:
        """Whose turn it is, and who follows."""
        encounter = self.encounter
        later, whole = order.still_to_act(encounter)
        now = [one for one in order.everyone(encounter) if one.id == encounter.turn]
        coming = dict.fromkeys((*now, *later[:FACES], *whole[:FACES]))
        return [self._face(one) for one in list(coming)[:FACES]]

    def _face(self, anyone: Foe | Member) -> Face:
        name = self.encounter.name_of(anyone)
        return Face(name, _initials(name), isinstance(anyone, Foe))

    @property
    def is_won(self) -> bool:
        return not any(self.encounter.standing())

    def lately(self) -> list[Entry]:
        """The latest blows, for a screen that has room beside the order."""
        recent = islice(standing(self.document.journal), RECENT_MOVES)
        return [entry for entry in recent if entry.dice or entry.details][:LATELY]

    def absent(self) -> list[str]:
        """The heroes who have joined the campaign since the fight began."""
        seated = {member.id for member in self.encounter.members}
        members = self.party.state.members if self.party else ()
        return [member.name for member in members if member.hero not in seated]

    def usual_damage_type(self) -> str:
        """That of the last hit, as the heroes tend to strike again with the same weapons."""
        recent = islice(standing(self.document.journal), RECENT_MOVES)
        return next((entry.wound.type for entry in recent if entry.wound), "cut")

    def offer(self, do: str, **fields: Any) -> Offer:
        return playing.offer(self.document, {"do": do, **fields})


def _initials(name: str) -> str:
    """ "Sir Aldric of Woodford" is SA, "Orc 12" O12 and "Subotai" Su."""
    first, *others = name.split()
    if others and others[-1].isdecimal():
        return first[0] + others[-1][-3:]
    return first[0] + next((word[0] for word in others if word[0].isupper()), first[1:2])
