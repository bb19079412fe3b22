"""A GURPS hero's rolls."""

from dataclasses import dataclass, replace

from pyrules import gurps
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome, move
from pyrules.gurps.combat.effects import in_force
from pyrules.play.rolling.hindered import rolled_by
from pyrules.play.rolling.rollables import find_rollable, untrained
from pyrules.play.rolling.success import Roll, reacted
from pyrules.play.rolling.switches import Modified, Situations, chosen
from pyrules.play.state import GurpsHero


@dataclass(frozen=True)
class HeroRoll(Roll):
    # A roll to resist, which shock doesn't touch.
    resisting: bool = False
    # A library's row for a skill that the hero lacks.
    like: gurps.Skill | None = None


def reaction_situations(hero: GurpsHero) -> Situations:
    found = hero.figures.reactions.items()
    lent = (one for one in in_force(hero.fight.statuses) if one.kind == "reaction")
    return (
        hero.house.modifiers
        | {one.target: int(one.amount) for one in lent}
        | {when: int(bonus.value) for when, bonus in found if when and bonus.value}
    )


@move("Roll", role="routine")
def roll(hero: GurpsHero, action: HeroRoll, dice: Dice) -> Outcome[GurpsHero]:
    what = untrained(hero, action.like) if action.like else find_rollable(hero, action.target)
    outcome = rolled_by(hero.fighter, what, action, dice, action.resisting)
    fight = outcome.state.fight
    return outcome.with_state(hero if fight is hero.fight else replace(hero, fight=fight))


@move("Roll a reaction", role="routine")
def reaction(hero: GurpsHero, action: Modified, dice: Dice) -> Outcome[GurpsHero]:
    return reacted(hero, chosen(action, reaction_situations(hero)), dice)


MOVES = (roll, reaction)
