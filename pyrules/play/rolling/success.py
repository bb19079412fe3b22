"""Success rolls, contests and reactions, for any state that has something to roll against."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pyrules.base.errors import InvalidInput
from pyrules.base.fields import Between, Modifier, Target
from pyrules.base.wording import figure, percent, signed
from pyrules.engine.dice import Dice, TotalOf
from pyrules.engine.moves import Outcome, S
from pyrules.engine.results import Contest, DamageRoll, RollModifier, SuccessRoll
from pyrules.engine.rolling import can_throw, total_of
from pyrules.gurps import Explained, rolls
from pyrules.gurps.damage import Dice as DiceExpression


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


def rolled(state: S, what: Rollable, action: Roll, dice: Dice) -> Outcome[S]:
    needed = int(what.level.value) + action.modifier
    modifiers = (RollModifier("Modifier", action.modifier),) if action.modifier else ()
    total = dice.throw()
    result = rolls.success(total, needed)
    roll = SuccessRoll(what.id, what.name, needed, needed - total, modifiers)
    chance, aim, rule = rolls.success_chance(needed), "succeed", rolls.SUCCESS
    details: tuple[str, ...] = ()
    if action.against is not None:
        theirs = action.their_roll or sum(dice.aside(3))
        contest = Contest(
            *rolls.contest(total, needed, theirs, action.against), action.against, theirs
        )
        roll, details = replace(roll, contest=contest), (_contest_line(contest),)
        chance, aim, rule = rolls.contest_chance(needed, action.against), "win", rolls.CONTESTS
    elif action.their_roll is not None:
        raise InvalidInput("A contest needs the other side's value as well as their roll.")
    elif what.damage and rolls.succeeded(result):
        damage = (
            None
            if dice.typed or not can_throw(what.damage)
            else _damage(what.damage, what.wound, dice)
        )
        named = f"{what.damage} {what.wound}".strip()
        roll = replace(roll, damage=damage)
        details = (_damage_line(damage) if damage else f"A hit: roll {named} for damage.",)
    text, effect = _roll_line(roll, result), f"{percent(chance)} to {aim}"
    return Outcome(state, rule, text, effect, details, total, result, roll=roll, chance=chance)


def _damage(expression: DiceExpression, wound: str, dice: Dice) -> DamageRoll:
    faces = dice.aside(expression.count, expression.sides)
    least = 0 if wound.startswith("cr") else 1
    return DamageRoll(max(least, total_of(expression, sum(faces))), wound, str(expression), faces)


def _roll_line(roll: SuccessRoll, result: str) -> str:
    name = f"{roll.name} {figure(roll.level)}"
    name += f" at {signed(roll.needed - roll.level)}" if roll.needed != roll.level else ""
    # A 3 succeeds against 1 and a 17 fails against 20, by no margin at all.
    margin = f" by {abs(roll.margin)}" if (roll.margin >= 0) == rolls.succeeded(result) else ""
    return f"{name}: rolled {roll.needed - roll.margin}, {result}{margin}."


def _contest_line(contest: Contest) -> str:
    verdict = f"Contest {contest.verdict}{f' by {contest.by}' if contest.by else ''}"
    return f"{verdict}: the other side rolled {contest.their_roll} against {contest.their_value}."


def _damage_line(damage: DamageRoll) -> str:
    faces = ", ".join(map(str, damage.faces))
    return f"Damage {damage.amount} {damage.type}".strip() + f" ({damage.dice}: {faces})."


def reacted(state: S, modifiers: Iterable[tuple[str, int]], dice: Dice) -> Outcome[S]:
    """`modifiers` are by their source."""
    named = [(source, amount) for source, amount in modifiers if amount]
    bonus = sum(amount for _, amount in named)
    thrown = dice.throw()
    result = rolls.reaction(thrown + bonus)
    sum_shown = f" {signed(bonus)} = {figure(thrown + bonus)}" if bonus else ""
    details = tuple(f"{source} {signed(amount)}" for source, amount in named)
    chance = rolls.reaction_chance("good", bonus)
    text = f"Reaction: rolled {thrown}{sum_shown}, {result.title()}."
    effect = f"{percent(chance)} for Good or better"
    return Outcome(
        state, rolls.REACTION, text, effect, details, thrown + bonus, result, chance=chance
    )
