"""What the Fight screen shows of anyone who fights."""

from dataclasses import dataclass
from itertools import islice
from typing import ClassVar

from pyrules.app.views import body
from pyrules.app.views.hero import HeroView
from pyrules.engine import journal
from pyrules.engine.journal import Entry
from pyrules.engine.playing import Offer
from pyrules.gurps.combat import aftermath, damage_types, recovery, turns
from pyrules.gurps.combat.fight import CONDITIONS, DEFENCES, MANOEUVRES, POSTURES, Defence
from pyrules.gurps.combat.fighter import Fighter
from pyrules.gurps.combat.from_character import is_defence_bonus
from pyrules.play.fighting.hits import resolve, take_hit
from pyrules.play.fighting.sheet import troubles
from pyrules.play.rolling.switches import Situations

# How far back the last hit is looked for.
RECENT_MOVES = 30


@dataclass(frozen=True)
class DefenceButton:
    defence: Defence
    offer: Offer
    retreating: Offer | None


class FightView:
    postures, conditions, damage_types = POSTURES, CONDITIONS, damage_types.NAMES
    manoeuvres: ClassVar = {turns.title(one): turns.OPTIONS.get(one, ()) for one in MANOEUVRES}

    def __init__(self, view: HeroView, fighter: Fighter) -> None:
        self.view, self.fighter = view, fighter
        self.state, self.turn = fighter.fight, fighter.fight.turn

    def marks(self) -> list[str]:
        """All that holds now, worst first."""
        turn = self.turn
        marks = {
            f"shock −{turn.shock}": turn.shock,
            "shaking off stun": turn.shaking_off_stun,
            f"aimed {turn.aim}": turn.aim,
            f"evaluated {turn.evaluation}": turn.evaluation,
            f"feint −{turn.feint or turn.next_feint}": turn.feint or turn.next_feint,
        }
        return troubles(self.state) + [mark for mark, holds in marks.items() if holds]

    @property
    def manoeuvre(self) -> str:
        return turns.title(self.turn.manoeuvre, self.turn.option) if self.turn.manoeuvre else ""

    @property
    def can_choose(self) -> bool:
        """Whether a new turn has manoeuvres to choose from."""
        return not self.fighter.is_simple and turns.usual_manoeuvre(self.fighter) == "attack"

    def plain_turn(self) -> Offer:
        return self.view.offer("begin_turn", manoeuvre=turns.usual_manoeuvre(self.fighter))

    def defences(self) -> list[DefenceButton]:
        """A parry is reckoned against a swung weapon, the worst case for a bare hand."""
        is_simple, buttons = self.fighter.is_simple, []
        for defence in DEFENCES:
            if not is_simple or defence != "parry":
                offer = self.view.offer("defend", defence=defence, against_swing=True)
                can_retreat = not is_simple and not offer.refusal
                retreating = self.view.offer(**offer.action, retreat=True) if can_retreat else None
                buttons.append(DefenceButton(defence, offer, retreating))
        return buttons

    def parries(self) -> dict[str, str]:
        """What can parry, by its id."""
        guards = (one for one in self.fighter.guards if one.defence == "parry")
        return {one.id: one.name for one in {one.name: one for one in guards}.values()}

    def owed(self) -> Offer | None:
        return self.view.offer(resolve.verb) if self.state.owed else None

    def owed_later(self) -> list[str]:
        return [aftermath.NAMES[one.kind] for one in self.state.owed[1:]]

    def switches(self, *about: str) -> Situations:
        suited = self.view.switches_about(*about, "combat", "attack")
        return {when: value for when, value in suited.items() if not is_defence_bonus(when)}

    def places(self) -> list[body.Place]:
        return [] if self.fighter.is_simple else body.places(self.fighter)

    @property
    def is_humanoid(self) -> bool:
        return body.is_humanoid(self.fighter)

    def usual_damage_type(self) -> str:
        """A foe tends to strike again with the same weapon."""
        recent = islice(journal.standing(self.view.hero.journal), RECENT_MOVES)
        return next((entry.wound.type for entry in recent if entry.wound), "")

    def hit_just_rolled_for(self) -> Entry | None:
        """The last hit, if nothing but its owed rolls has followed it."""
        moves = journal.standing(self.view.hero.journal)
        latest = next(moves, None)
        cause = next((entry for entry in moves if entry.do != resolve.verb), None)
        is_its_roll = latest and latest.do == resolve.verb and cause and cause.do == take_hit.verb
        return cause if is_its_roll else None

    def minutes_to_recover(self) -> int:
        return recovery.minutes_to_recover(self.fighter)

    @property
    def is_hurt(self) -> bool:
        return self.fighter.hp_left < self.fighter.hp
