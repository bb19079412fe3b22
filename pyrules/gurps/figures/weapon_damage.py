"""A weapon's damage, from ST, its own dice and the bonuses that apply."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from pyrules.base.errors import InvalidInput
from pyrules.gurps.damage import DiceExpression, parse, swing, thrust
from pyrules.gurps.figures.basis import ADJUSTED
from pyrules.gurps.figures.formula import Value, evaluate
from pyrules.gurps.figures.wielded import Wielded
from pyrules.gurps.numbers import Explained, Number, explain, fixed, rounded, tidy
from pyrules.gurps.rules import ADJUSTMENTS, WEAPONS

NO_DICE = DiceExpression(0)


@dataclass(frozen=True)
class Damage:
    text: str  # as GCS prints it: "2d+3 cut"
    dice: DiceExpression | None  # None where there is nothing to roll
    type: str
    # How the adds came about; the first part's label names the dice: "Swing 2d".
    adds: Explained
    # The dice before the optional rule that turns adds into dice, and what is printed after them.
    raw: DiceExpression = NO_DICE
    suffix: str = ""
    divisor: Decimal = Decimal(1)  # of armour


def _dice(text: str, wielded: Wielded) -> DiceExpression:
    """Dice, which may be subtracted ("-1d"), or a formula for a number."""
    text = text.strip().lstrip("+")
    if not text:
        return NO_DICE
    minus = text.startswith("-") and "d" in text.lower()
    try:
        dice = parse(text[minus:])
    except InvalidInput:

        def scope(name: str, values: Sequence[Value]) -> Value | None:
            if name in ("self.level", "self.levels", "self.attachedTo.level"):
                return float(wielded.owner_level)
            return wielded.wielder.values.scope(name, values)

        try:
            return DiceExpression(0, add=int(evaluate(text, scope)))
        except InvalidInput:
            return NO_DICE
    return replace(dice, count=-dice.count) if minus else dice


def _times(dice: DiceExpression, times: int) -> DiceExpression:
    return DiceExpression(dice.count * times, dice.sides, dice.add * times, dice.multiplier)


def _sum(a: DiceExpression, b: DiceExpression) -> DiceExpression:
    if a.sides == b.sides or min(a.sides, b.sides) < 2 or not a.count or not b.count:
        sides = max(a.sides, b.sides) if a.count and b.count else (a if a.count else b).sides
        return DiceExpression(
            a.count + b.count, sides, a.add + b.add, a.multiplier + b.multiplier - 1
        )
    # Unlike dice become as many of the smaller as have the same average.
    sides = min(a.sides, b.sides)
    doubled = sum(dice.count * (dice.sides + 1) * dice.multiplier for dice in (a, b))
    count, rest = divmod(doubled, sides + 1)
    return DiceExpression(count, sides, (rest + 1) // 2 + a.add + b.add)


def _scaled(dice: DiceExpression, percent: Number) -> DiceExpression:
    scale = (100 + Decimal(percent)) / 100
    each = Decimal(dice.sides + 1) / 2
    add = fixed(dice.add * scale)
    average = fixed(each * dice.count * scale)
    count = max(0, math.floor(average / each))
    if each * dice.count + dice.add < 0:
        return replace(dice, count=count, add=int(add))
    return replace(dice, count=count, add=int(add + rounded(average - count * each)))


def _muscle(wielded: Wielded) -> tuple[str, DiceExpression]:
    weapon = wielded.weapon
    st = int(fixed(wielded.strength(wielded.muscle_strength()) * weapon.muscle_multiplier))
    name, table = ("Swing", swing) if "sw" in weapon.muscle else ("Thrust", thrust)
    dice = table(st, wielded.wielder.basis.character.progression)
    if gap := wielded.wielder.basis.adjustments.get(("", name.lower())):
        dice = dice.plus(int(gap.amount), gap.dice)
    if weapon.muscle_per_level:
        dice = _times(dice, int(wielded.owner_level))
    return f"{name} at ST {st}", dice


def damage_of(wielded: Wielded) -> Damage:
    weapon, character = wielded.weapon, wielded.wielder.basis.character
    dice = _dice(weapon.damage, wielded)
    if weapon.damage_per_level and wielded.owner_level >= 1:
        dice = _sum(dice, _times(_dice(weapon.damage_per_level, wielded), int(wielded.owner_level)))
    if weapon.muscle:
        label, muscle = _muscle(wielded)
        dice = _sum(dice, muscle) if dice.count + muscle.count >= 0 else NO_DICE
        adds = explain(f"{label}: {muscle.count}d", muscle.add, WEAPONS)
        adds = adds.to(dice.add, wielded.name, WEAPONS)
    else:
        dice = replace(dice, count=abs(dice.count))
        adds = explain(f"{dice.count}d", dice.add, WEAPONS)
    # That progression has twice the dice, so whatever goes by the die is halved.
    halved = character.progression == "phoenix_flame_d3" and dice.sides == 3
    count, percent = dice.count, Decimal(0)
    for grant in wielded.bonuses("damage"):
        bonus = grant.bonus
        amount = Decimal(grant.amount) * (count if bonus.per_die else 1)
        if bonus.percent:
            percent += amount
            continue
        amount /= 2 ** (bonus.per_die + bonus.per_level) if halved else 1
        adds = adds.plus(grant.label, int(amount), WEAPONS)
        times = (count if bonus.per_die else 1) * (int(grant.level) if bonus.per_level else 1)
        dice = dice.plus(0, bonus.dice * times)
    adds = adds.plus("per die", int(weapon.damage_per_die * count / (1 + halved)), WEAPONS)
    dice = replace(dice, add=int(adds.value)) if dice.count >= 0 else NO_DICE
    if percent:
        dice = _scaled(dice, percent)
    adds = adds.to(dice.add, f"{tidy(percent):+}%" if percent else "no dice left", WEAPONS)
    divisor = Decimal(wielded.improved(weapon.armour_divisor, "dr_divisor", count))
    suffix = _suffix(wielded, divisor)
    if gap := wielded.wielder.basis.adjustments.get((weapon.id, "damage")):
        dice, suffix = dice.plus(int(gap.amount), max(gap.dice, -dice.count)), gap.text
        adds = adds.to(dice.add, ADJUSTED, ADJUSTMENTS)
    shown = dice.with_adds_as_dice() if character.dice_from_adds else dice
    adds = adds.to(shown.add, f"turned into {shown.count - dice.count}d", WEAPONS)
    text = (str(shown) if shown.count or shown.add else "") + suffix
    if words := wielded.wielder.basis.adjustments.get((weapon.id, "damage_in_words")):
        return Damage(words.text, None, "", explain(ADJUSTED, 0, ADJUSTMENTS), dice)
    rolled = shown if shown.count else None
    return Damage(text.strip(), rolled, weapon.damage_type.strip(), adds, dice, suffix, divisor)


def _suffix(wielded: Wielded, divisor: Number) -> str:
    weapon = wielded.weapon
    text = _qualities(divisor, weapon.damage_type)
    fragments = _dice(weapon.fragments, wielded)
    if fragments.count > 0 or (not fragments.count and fragments.add):
        if wielded.wielder.basis.character.dice_from_adds:
            fragments = fragments.with_adds_as_dice()
        text += f" [{fragments}{_qualities(weapon.fragment_divisor, weapon.fragment_type)}]"
    return text


def _qualities(divisor: Number, kind: str) -> str:
    return ("" if divisor == 1 else f"({tidy(divisor)})") + f" {kind.strip()}".rstrip()
