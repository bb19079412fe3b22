"""A GURPS hero's rolls."""

from dataclasses import dataclass

from pyrules.base.fields import Modifier
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome, move
from pyrules.play.rolling.rollables import find_rollable
from pyrules.play.rolling.success import Roll, reacted, rolled
from pyrules.play.state import GurpsHero


@dataclass(frozen=True)
class React:
    modifier: Modifier = 0


@move("Roll", role="routine")
def roll(hero: GurpsHero, action: Roll, dice: Dice) -> Outcome[GurpsHero]:
    return rolled(hero, find_rollable(hero, action.target), action, dice)


@move("Roll a reaction", role="routine")
def reaction(hero: GurpsHero, action: React, dice: Dice) -> Outcome[GurpsHero]:
    return reacted(hero, [("Modifier", action.modifier)], dice)


MOVES = (roll, reaction)
