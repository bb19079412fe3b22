"""Checks: how a roll leaves one, and what they come to in the tally."""

from dataclasses import dataclass, replace

from pyrules.base.errors import InvalidInput, Refusal
from pyrules.base.fields import Label, Target, choice
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome, move
from pyrules.pendragon import stats
from pyrules.pendragon.knight import Check, Knight, TallyLine
from pyrules.pendragon.rules import CHECKS, WINTER
from pyrules.pendragon.stats import Stat
from pyrules.pendragon.tables import MARK_GLORY, MARK_SIGNS, MARKS, Mark

MARK_FOR_RESULT: dict[str, Mark] = {
    "success": "/",
    "failure": "/",
    "critical success": "X",
    "critical failure": "*",
}


@dataclass(frozen=True)
class SetCheck:
    target: Target
    check: Label


@move("Set the check", role="routine")
def mark(knight: Knight, action: SetCheck, _: Dice) -> Outcome[Knight]:
    try:
        new = choice(action.check.replace("✳", "*").rstrip("\ufe0e\ufe0f"), MARKS)
    except InvalidInput as error:
        raise InvalidInput(f"The check {error}.") from None
    stat = stats.find_stat(knight, action.target)
    if knight.winter:
        raise Refusal(WINTER, "Nothing is checked in Winter.")
    after, note = checked(knight, stat, new)
    return Outcome(after, CHECKS, f"{stat.name}, by hand: {note}", effect=note)


def checked(knight: Knight, stat: Stat, new: Mark) -> tuple[Knight, str]:
    """The knight with the stronger of the two checks, and a word on what that did."""
    old = stats.named(knight.checks, stat.name)
    if old and MARKS.index(old.mark) >= MARKS.index(new):
        return knight, f"keeps its {MARK_SIGNS[old.mark]} check."
    worth = MARK_GLORY[new] * stats.level(knight, stat)
    drop = ", and a drop of one" if new == "*" else ""
    after = replace(knight, checks=stats.put(knight.checks, Check(stat.name, new)))
    return after, f"checked {MARK_SIGNS[new]} for {worth} glory in Winter{drop}."


def open_checks(knight: Knight) -> list[TallyLine]:
    if not knight.checks:
        return []
    marks = {check.name: check.mark for check in knight.checks}
    levels = {s.name: stats.level(knight, s) for s in stats.stats(knight) if s.name in marks}
    return [
        TallyLine(name, marks[name], level, MARK_GLORY[marks[name]] * level)
        for name, level in levels.items()
    ]


def action_glory(knight: Knight) -> int:
    return sum(line.glory for line in open_checks(knight))


def tallied(knight: Knight) -> Knight:
    """The open checks turned into glory, and erased."""
    glory = replace(knight.glory, actions=knight.glory.actions + action_glory(knight))
    return replace(knight, glory=glory, checks=())


def described(line: TallyLine) -> str:
    drop = "" if line.dropped_to is None else f", drops to {line.dropped_to}"
    return f"{line.name} {line.level} checked {MARK_SIGNS[line.mark]} for {line.glory} glory{drop}"
