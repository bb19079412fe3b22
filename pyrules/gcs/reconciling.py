"""GCS's own numbers against the computed ones. A gap with a cause becomes an adjustment."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import filterfalse
from typing import NamedTuple

from pyrules.base.errors import InvalidInput
from pyrules.base.fields import MAX_NUMBER
from pyrules.gcs.amounts import amount
from pyrules.gcs.body import protections
from pyrules.gcs.entries import Entry
from pyrules.gcs.original import Original
from pyrules.gcs.uncomputed import Uncomputed
from pyrules.gurps import Adjustment, Character, Explained, Figures, WeaponFigure, damage, figures
from pyrules.gurps.numbers import Number, fixed, tidy

# Numbers of one kind rest on one another, as Move does on Speed, so closing a gap can open another.
MAX_PASSES = 8
_DICE = re.compile(r"(?:[0-9]+d[0-9]*(?:[-+][0-9]+)?|-?[0-9]+)(?:x[0-9]+)?")
_LEADING = re.compile(r"-?[0-9]{1,6}")


class Check(NamedTuple):
    label: str
    theirs: str
    ours: str
    gap: Adjustment  # what would close it


Stage = Callable[[Figures, Original], Iterator[Check]]


class Reconciled(NamedTuple):
    character: Character
    checked: int
    adjusted: list[Check]  # each with the number as it would be with no adjustment
    unmatched: list[Check]
    overruled: list[Check]  # nothing on the sheet accounts for GCS's number


def reconcile(character: Character, original: Original) -> Reconciled:
    first: dict[tuple[str, str], Check] = {}
    uncomputed = Uncomputed(original, figures(character))

    def has_a_cause(check: Check) -> bool:
        """A level that rests on nothing known here is itself something that can't be computed."""
        return check.ours == "none" or uncomputed.explains(check.gap)

    for stage in _STAGES:
        for _ in range(MAX_PASSES):
            checks = _checks(character, original, stage)
            open_gaps = {key: one for key, one in checks.items() if one.theirs != one.ours}
            open_gaps = {key: one for key, one in open_gaps.items() if has_a_cause(one)}
            first = open_gaps | first
            before, character = character, _closed(character, open_gaps.values())
            if character is before:
                break
    last = _checks(character, original, *dict.fromkeys(_STAGES))
    gaps = figures(character).adjustments
    adjusted = [_alone(first[key], gap) for key, gap in gaps.items()]
    left = [one for one in last.values() if one.theirs != one.ours]
    unmatched, overruled = [*filter(has_a_cause, left)], [*filterfalse(has_a_cause, left)]
    return Reconciled(character, len(last), adjusted, unmatched, overruled)


def with_their_costs(character: Character, original: Original) -> Character:
    """For a template, where the traits' costs are all that GCS can work out."""
    for _ in range(2):  # The second pass is for containers with a cost of their own.
        checks = _checks(character, original, _traits).values()
        character = _closed(character, (one for one in checks if one.theirs != one.ours))
    return character


def _checks(
    character: Character, original: Original, *stages: Stage
) -> dict[tuple[str, str], Check]:
    return {_key(one.gap): one for stage in stages for one in stage(figures(character), original)}


def _key(gap: Adjustment) -> tuple[str, str]:
    return gap.target, gap.figure


def _alone(check: Check, gap: Adjustment) -> Check:
    """The first comparison may have included a gap that was really another number's."""
    if gap.figure.startswith(("thrust", "swing", "damage")) or check.ours == "none":
        return check
    return check._replace(ours=_shown(Decimal(check.theirs) - gap.amount))


def _closed(character: Character, checks: Iterable[Check]) -> Character:
    gaps = dict(figures(character).adjustments)
    for check in checks:
        key, gap = _key(check.gap), check.gap
        if old := gaps.get(key):
            gap = replace(gap, amount=fixed(old.amount + gap.amount), dice=old.dice + gap.dice)
        if abs(gap.amount) + abs(gap.dice) > MAX_NUMBER:
            continue
        gaps[key] = gap
        # An adjustment of 0 still gives a level to a skill that had none, and a type to damage.
        if not (gap.amount or gap.dice or gap.figure.startswith("damage") or check.ours == "none"):
            del gaps[key]
    closed = tuple(gaps.values())
    return character if closed == character.adjustments else replace(character, adjustments=closed)


def _shown(value: Number) -> str:
    return format(Decimal(tidy(value)), "f")


def _check(
    name: str,
    target: str,
    figure: str,
    theirs: Number | None,
    ours: Explained | None,
    text: str = "",
) -> Iterator[Check]:
    if theirs is not None:
        label = f"{name}, {'DR' if figure == 'dr' else figure}" if target else name
        gap = Adjustment(target, figure, fixed(theirs - ours.value if ours else 0), text=text)
        yield Check(label, _shown(theirs), _shown(ours.value) if ours else "none", gap)


def _number(calc: Entry, key: str) -> Decimal | None:
    try:
        return calc.number(key) if key in calc else None
    except InvalidInput:
        return None


def _text(calc: Entry, key: str) -> str:
    value = calc.data.get(key)
    return value.strip() if isinstance(value, str) else ""


def _pounds(calc: Entry, key: str) -> Decimal | None:
    return amount(_text(calc, key)) if _text(calc, key) else None


def _attributes(known: Figures, original: Original) -> Iterator[Check]:
    for entry in original.sheet.entries("attributes"):
        if one := known.attributes.get(key := entry.key("attr_id")):
            yield from _check(one.name, key, "value", _number(entry.calc, "value"), one.value)
            yield from _check(one.name, key, "points", _number(entry.calc, "points"), one.points)


def _traits(known: Figures, original: Original) -> Iterator[Check]:
    off = known.trait_costs.off
    for line in original.lists["traits"]:
        one = known.traits.get(line.id) or known.languages.get(line.id)
        priced = not line.container or "fixed_points" in line.entry
        if one and priced and line.id not in off and line.parent not in off:
            theirs = _number(line.entry.calc, "points")
            yield from _check(one.name, line.id, "points", theirs, one.points)


def _items(known: Figures, original: Original) -> Iterator[Check]:
    for key, one in known.items.items():
        calc = original.lines[key].entry.calc
        yield from _check(one.name, key, "weight", _pounds(calc, "weight"), one.weight)
        yield from _check(
            one.name, key, "price", _number(calc, "value"), one.price, one.row.quality
        )


def _derived(known: Figures, original: Original) -> Iterator[Check]:
    calc, unladen = original.sheet.calc, known.encumbrances[0]
    for figure, ours in (("thrust", known.thrust), ("swing", known.swing)):
        if theirs := _dice(_text(calc, figure)):
            gap = Adjustment("", figure, Decimal(theirs.add - ours.add), theirs.count - ours.count)
            yield Check(figure.title(), str(theirs), str(ours), gap)
    yield from _check("Basic Lift", "", "basic_lift", _pounds(calc, "basic_lift"), known.basic_lift)
    for figure, value in (("move", unladen.move), ("dodge", unladen.dodge)):
        levels = calc.data.get(figure)
        first = Entry({figure: levels[0]} if isinstance(levels, list) and levels else {})
        yield from _check(figure.title(), "", figure, _number(first, figure), value)
    for entry, spot in reversed(list(protections(original.body, known))):
        dr = _number(entry.calc.record("dr"), "all")
        yield from _check(spot.name, spot.id, "dr", dr, spot.dr)


def _skills(known: Figures, original: Original) -> Iterator[Check]:
    for key, one in (known.skills | known.spells).items():
        theirs = _number(original.lines[key].entry.calc, "level")
        if theirs and theirs > 0 and known.skill_book.is_active(one.row):
            yield from _check(one.name, key, "level", theirs, one.level)


def _weapons(known: Figures, original: Original) -> Iterator[Check]:
    for key, one in known.all_weapons.items():
        if key not in original.lines or one.owner in known.trait_costs.off:
            continue
        calc = original.lines[key].entry.calc
        name = f"{one.name} ({one.usage})" if one.usage else one.name
        yield from _check(name, key, "level", _number(calc, "level"), one.level)
        for figure, ours in (("parry", one.parry), ("block", one.block)):
            if ours and (found := _LEADING.match(_text(calc, figure))):
                yield from _check(name, key, figure, int(found[0]), ours)
        if theirs := _text(calc, "damage"):
            yield Check(f"{name}, damage", theirs, one.damage.text, _damage_gap(one, theirs))


def _dice(text: str) -> damage.DiceExpression | None:
    try:
        return damage.parse(text)
    except InvalidInput:
        return None


def _damage_gap(weapon: WeaponFigure, text: str) -> Adjustment:
    """Damage that isn't the weapon's own dice give or take some is kept as words."""
    ours = weapon.damage.raw
    if (found := _DICE.match(text)) and (theirs := _dice(found[0])):
        add, dice = theirs.add - ours.add, theirs.count - ours.count
        if str(ours.plus(add, dice)) == found[0] != "0":
            return Adjustment(weapon.row.id, "damage", Decimal(add), dice, text[found.end() :])
    return Adjustment(weapon.row.id, "damage_in_words", text=text)


# Each stage rests only on those before it, but for an attribute whose formula asks for a skill.
_STAGES: tuple[Stage, ...] = (
    _traits,
    _items,
    _attributes,
    _derived,
    _skills,
    _attributes,
    _weapons,
)
