"""Rolls as any campaign makes them: against a value, in a contest, for a reaction, or free."""

from dataclasses import dataclass
from typing import Annotated, Any

from pyrules.base.errors import InvalidInput
from pyrules.base.fields import Between, Label, Modifier, Name, Target
from pyrules.base.wording import figure, percent, signed
from pyrules.engine.dice import Dice, TotalOf
from pyrules.engine.moves import Outcome, S, move
from pyrules.engine.rules import DICE
from pyrules.engine.state import State
from pyrules.gurps import Explained, rolls
from pyrules.gurps.damage import Dice as DiceExpression
from pyrules.gurps.damage import parse

MOST_DICE, MOST_SIDES = 100, 1000


@dataclass(frozen=True)
class Rollable:
    id: str
    name: str
    level: Explained
    damage: DiceExpression | None = None
    wound: str = ""


@dataclass(frozen=True)
class Roll:
    target: Target
    modifier: Modifier = 0
    # The opponent's value makes it a quick contest.
    against: Annotated[int, Between(-100, 1000)] | None = None
    their_roll: Annotated[Any, TotalOf(3)] | None = None


@dataclass(frozen=True)
class React:
    modifier: Modifier = 0


@dataclass(frozen=True)
class RollDice:
    expression: Name
    label: Label = ""


def rolled(state: S, what: Rollable, action: Roll, dice: Dice) -> Outcome[S]:
    value = int(what.level.value) + action.modifier
    total = dice.throw()
    result = rolls.success(total, value)
    name = f"{what.name} {figure(what.level.value)}"
    name += f" at {signed(action.modifier)}" if action.modifier else ""
    text = f"{name}: rolled {total}, {result}{_margin(value - total, result)}."
    if action.against is not None:
        theirs = action.their_roll or sum(dice.aside(3))
        verdict, by = rolls.contest(total, value, theirs, action.against)
        contest = f"Contest {verdict}{f' by {by}' if by else ''}"
        detail = f"{contest}: the other side rolled {theirs} against {action.against}."
        chance = f"{percent(rolls.contest_chance(value, action.against))} to win"
        return Outcome(state, rolls.CONTESTS, text, chance, (detail,), total, result)
    if action.their_roll is not None:
        raise InvalidInput("A contest needs the other side's value as well as their roll.")
    details = _damage(what, dice) if rolls.succeeded(result) else ()
    chance = f"{percent(rolls.success_chance(value))} to succeed"
    return Outcome(state, rolls.SUCCESS, text, chance, details, total, result)


def _margin(margin: int, result: str) -> str:
    # A 3 succeeds against 1 and a 17 fails against 20, by no margin at all.
    is_by_margin = (margin >= 0) == rolls.succeeded(result)
    return f" by {abs(margin)}" if is_by_margin else ""


def _damage(what: Rollable, dice: Dice) -> tuple[str, ...]:
    if what.damage is None:
        return ()
    named = f"{what.damage} {what.wound}".strip()
    if dice.typed is not None or not _can_throw(what.damage):
        return (f"A hit: roll {named} for damage.",)
    faces = dice.aside(what.damage.count, what.damage.sides)
    # Only a crushing blow can do no damage at all (B378).
    least = 0 if what.wound.startswith("cr") else 1
    amount = max(least, _total(what.damage, sum(faces)))
    return (f"Damage {amount} {what.wound}".strip() + f" ({what.damage}: {_spelt(faces)}).",)


def _can_throw(dice: DiceExpression) -> bool:
    return 1 <= dice.count <= MOST_DICE and dice.sides <= MOST_SIDES


def _total(dice: DiceExpression, thrown: int) -> int:
    return (thrown + dice.add) * dice.multiplier


def _spelt(faces: tuple[int, ...]) -> str:
    return ", ".join(map(str, faces))


def reacted(state: S, modifiers: dict[str, int], dice: Dice) -> Outcome[S]:
    """`modifiers` are by their source."""
    bonus = sum(modifiers.values())
    thrown = dice.throw()
    result = rolls.reaction(thrown + bonus)
    sum_shown = f" {signed(bonus)} = {figure(thrown + bonus)}" if bonus else ""
    details = tuple(f"{source} {signed(n)}" for source, n in modifiers.items() if n)
    chance = f"{percent(rolls.reaction_chance('good', bonus))} for Good or better"
    text = f"Reaction: rolled {thrown}{sum_shown}, {result.title()}."
    return Outcome(state, rolls.REACTION, text, chance, details, thrown + bonus, result)


@move("Roll dice", role="routine")
def roll_dice(state: State, action: RollDice, dice: Dice) -> Outcome[State]:
    wanted = parse(action.expression.replace("%", "100"))
    if not _can_throw(wanted):
        raise InvalidInput(f"Roll 1 to {MOST_DICE} dice of at most {MOST_SIDES:,} sides.")
    total = _total(wanted, dice.throw(wanted.count, wanted.sides))
    least, most = (_total(wanted, wanted.count * face) for face in (1, wanted.sides))
    text = f"{action.label} {wanted}: {figure(total)}.".strip()
    return Outcome(state, DICE, text, f"{figure(least)} to {figure(most)}", total=total)
