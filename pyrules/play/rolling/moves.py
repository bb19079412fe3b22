"""A GURPS hero's rolls."""

from dataclasses import dataclass, replace

from pyrules import gurps
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome, move
from pyrules.gurps.combat import turns
from pyrules.gurps.combat.from_character import situations_of
from pyrules.play.rolling.damage import roll_damage
from pyrules.play.rolling.rollables import find_rollable, untrained
from pyrules.play.rolling.success import Roll, reacted, rolled
from pyrules.play.rolling.switches import Modified, Situations, chosen
from pyrules.play.state import GurpsHero


@dataclass(frozen=True)
class HeroRoll(Roll):
    # A roll to resist, which shock doesn't touch.
    resisting: bool = False
    # A library's row for a skill that the hero lacks.
    like: gurps.Skill | None = None


def situations(hero: GurpsHero) -> Situations:
    return hero.house.modifiers | situations_of(hero.figures)


def reaction_situations(hero: GurpsHero) -> Situations:
    found = hero.figures.reactions.items()
    return hero.house.modifiers | {
        when: int(bonus.value) for when, bonus in found if when and bonus.value
    }


@move("Roll", role="routine")
def roll(hero: GurpsHero, action: HeroRoll, dice: Dice) -> Outcome[GurpsHero]:
    what = untrained(hero, action.like) if action.like else find_rollable(hero, action.target)
    if action.resisting:
        shock = turns.shock(hero.fight.turn)
        what = replace(what, modifiers=tuple(one for one in what.modifiers if one != shock))
    return rolled(hero, what, action, dice, situations(hero))


@move("Roll a reaction", role="routine")
def reaction(hero: GurpsHero, action: Modified, dice: Dice) -> Outcome[GurpsHero]:
    return reacted(hero, chosen(action, reaction_situations(hero)), dice)


MOVES = (roll, roll_damage, reaction)
