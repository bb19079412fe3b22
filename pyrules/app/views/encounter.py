"""What the screen of a fight shows."""

from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

from pyrules.app.context import Context
from pyrules.app.storage.kinds import ENCOUNTERS, PARTIES
from pyrules.app.storage.records import Summary
from pyrules.app.views.combatant import RECENT_MOVES, CombatantView
from pyrules.app.views.sides import for_a_foe, for_a_hero
from pyrules.base.errors import InvalidInput
from pyrules.engine.document_state import CLOSED
from pyrules.engine.hero import CAMPAIGNS, Hero
from pyrules.engine.journal import Entry, standing
from pyrules.table.encounter import order
from pyrules.table.encounter.document import EncounterDocument, member_here, member_of
from pyrules.table.encounter.foe_moves import rollables
from pyrules.table.encounter.running import still_to_attack, usual_attacks
from pyrules.table.encounter.state import Encounter, Foe, Member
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


class EncounterView:
    rollables = staticmethod(rollables)

    def __init__(
        self, ctx: Context, document: EncounterDocument, party: PartyDocument | None
    ) -> None:
        self._ctx, self.document, self.party = ctx, document, party
        self.encounter: Encounter = document.state

    def sides(self) -> list[order.Side]:
        return order.sides(self.encounter)

    def _fighting_hero(self, hero_id: str) -> Hero | None:
        hero = self._ctx.post.find(hero_id) if hero_id else None
        if not isinstance(hero, Hero):
            return None
        is_alike = CAMPAIGNS[hero.campaign].procedure is self.encounter.procedure
        return hero if is_alike and CAMPAIGNS[hero.campaign].fighter else None

    @cached_property
    def heroes(self) -> dict[str, Hero]:
        """Those in the fight who are on this device, by their ids in the order."""
        found = {one.id: self._fighting_hero(one.document) for one in self.encounter.members}
        return {key: hero for key, hero in found.items() if hero}

    def combatant(self, key: str) -> CombatantView:
        encounter, route = self.encounter, self._ctx.route
        if key in encounter.places:
            main = encounter.find(key)[0].kind.main_attack
            others = partial(for_a_foe, self.document, key)
            return CombatantView(
                route, self.document, encounter.fighter(key), others, key, main.id if main else ""
            )
        member = next((one for one in encounter.members if key in (one.id, one.document)), None)
        hero = self.heroes.get(member.id) if member else None
        fighter_of = CAMPAIGNS[hero.campaign].fighter if hero else None
        if not (member and hero and fighter_of):
            raise InvalidInput("That fighter is no longer in this encounter.")
        fighter = fighter_of(hero.state)
        return CombatantView(
            route, hero, fighter, partial(for_a_hero, self.document, member, fighter), member.id
        )

    def hero_called(self, document_id: str) -> CombatantView | None:
        is_here = any(hero.id == document_id for hero in self.heroes.values())
        return self.combatant(document_id) if is_here else None

    def stance_of(self, anyone: Foe | Member) -> str:
        """All that a row shows of the rest of the fight: its target, and whether it has acted."""
        if isinstance(anyone, Foe):
            return f"{order.foes_target(self.encounter, anyone)} {self.encounter.has_acted(anyone)}"
        return str(self.combatant(anyone.id).others.target)

    def victims(self) -> list[Foe | Member]:
        return [*self.encounter.members, *self.encounter.standing()]

    def has_lesser_attacks(self, foe: Foe) -> bool:
        """Any that a critical could still cancel this round."""
        return any(mode.is_lesser for mode in usual_attacks(self.encounter, foe))

    @property
    def is_called_out(self) -> bool:
        """Whether any blows at the foes come from across the table, and must be keyed in."""
        members = self.encounter.members
        return not members or any(not one.document for one in members)

    def waiting(self) -> list[CombatantView]:
        """Those for whom the table waits, the heroes first."""
        heroes = [*map(self.combatant, self.heroes)]
        foes = (foe for _, foe in self.encounter.places.values())
        busy = (foe.id for foe in foes if foe.fight.incoming or foe.fight.owed or foe.fight.unsent)
        views = (
            *(one for one in heroes if one.document.state.phase != CLOSED),
            *map(self.combatant, busy),
        )
        return [one for one in views if one.waiting]

    def marks(self, one: CombatantView) -> list[str]:
        fate = _FATES.get(self.encounter.find(one.key)[1].fate) if one.fighter.who else None
        if fate in ("fallen", "fled"):
            return [fate]
        is_usual = one.turn.manoeuvre in (None, "attack", "do nothing")
        return [
            *filter(None, [fate]),
            *one.marks(),
            *([] if is_usual else [str(one.turn.manoeuvre)]),
        ]

    def attacks_of(self, foe: Foe) -> int:
        return len(usual_attacks(self.encounter, foe))

    def still_to_attack(self, foes: tuple[Foe, ...]) -> list[str]:
        return [foe.id for foe in still_to_attack(self.encounter, foes)]

    def faces(self) -> list[Face]:
        """Whose turn it is, and who follows."""
        encounter = self.encounter
        later, whole = order.still_to_act(encounter)
        now = [one for one in order.everyone(encounter) if one.id == encounter.turn]
        coming = {one.id: one for one in (*now, *later[:FACES], *whole[:FACES])}
        return [self._face(one) for one in list(coming.values())[:FACES]]

    def _face(self, anyone: Foe | Member) -> Face:
        name = self.encounter.name_of(anyone)
        return Face(name, _initials(name), isinstance(anyone, Foe))

    @property
    def is_won(self) -> bool:
        return all(foe.is_out for _, foe in self.encounter.places.values())

    def lately(self) -> list[Entry]:
        """The latest blows, for a screen that has room beside the order."""
        recent = islice(standing(self.document.journal), RECENT_MOVES)
        return [entry for entry in recent if entry.dice or entry.details][:LATELY]

    def newcomers(self) -> list[Member]:
        """The party's heroes who have no place yet, and any on this device who have left it."""
        seated = {member.id: member for member in self.encounter.members}
        reports = self.party.state.members if self.party else ()
        known = {one.hero: one.document_id for one in reports}
        known |= {key: known.get(key, key) for key in seated}
        found, side = [], self._ctx.side
        for key, document_id in known.items():
            hero = self._fighting_hero(document_id)
            if hero and hero.state.phase != CLOSED:
                is_in = (
                    key in seated
                    and seated[key].document
                    and hero.state.fight.encounter == self.document.id
                )
                found += [member_here(hero, key)] * (not is_in)
            elif side and (guest := side.member(key)):
                found += [guest] * (key not in seated or not seated[key].document)
            elif key not in seated:
                found += [member_of(one) for one in reports if one.hero == key]
        return found

    def bystanders(self) -> list[Summary]:
        """The other heroes on this device who could join."""
        members = self.encounter.members
        taken = {key for one in (*members, *self.newcomers()) for key in (one.id, one.document)}
        procedure, heroes = self.encounter.procedure, self._ctx.roster.listed()
        alike = {
            key for key, one in CAMPAIGNS.items() if one.fighter and one.procedure is procedure
        }
        return [one for one in heroes if one.campaign in alike and one.id not in taken]


def _initials(name: str) -> str:
    """ "Sir Aldric of Woodford" is SA, "Orc 12" O12 and "Subotai" Su."""
    first, *others = name.split()
    if others and others[-1].isdecimal():
        return first[0] + others[-1][-3:]
    return first[0] + next((word[0] for word in others if word[0].isupper()), first[1:2])
