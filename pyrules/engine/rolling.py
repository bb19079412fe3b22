"""Free dice, which any document can roll."""

from dataclasses import dataclass

from pyrules.base.errors import InvalidInput
from pyrules.base.fields import Label, Name
from pyrules.base.wording import figure
from pyrules.engine.dice import Dice
from pyrules.engine.document_state import DocumentState
from pyrules.engine.moves import Outcome, move
from pyrules.engine.rules import DICE
from pyrules.gurps.damage import DiceExpression, parse

MOST_DICE, MOST_SIDES = 100, 1000


@dataclass(frozen=True)
class RollDice:
    expression: Name
    label: Label = ""


def can_throw(dice: DiceExpression) -> bool:
    return 1 <= dice.count <= MOST_DICE and dice.sides <= MOST_SIDES


def throwable(expression: str) -> DiceExpression:
    wanted = parse(expression.replace("%", "100"))
    if not can_throw(wanted):
        raise InvalidInput(f"Roll 1 to {MOST_DICE} dice of at most {MOST_SIDES:,} sides.")
    return wanted


def total_of(dice: DiceExpression, thrown: int) -> int:
    return (thrown + dice.add) * dice.multiplier


@move("Roll dice", role="routine")
def roll_dice(state: DocumentState, action: RollDice, dice: Dice) -> Outcome[DocumentState]:
    wanted = throwable(action.expression)
    total = total_of(wanted, dice.throw(wanted.count, wanted.sides))
    least, most = (total_of(wanted, wanted.count * face) for face in (1, wanted.sides))
    text = f"{action.label} {wanted}: {figure(total)}.".strip()
    return Outcome(state, DICE, text, f"{figure(least)} to {figure(most)}", total=total)
