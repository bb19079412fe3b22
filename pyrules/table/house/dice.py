"""Which dice a table is for, from its heading or from its rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pyrules.base.errors import InvalidInput
from pyrules.house_rules import TableRow, small_dice

DICE = re.compile(r"(?<![a-z\d])(\d{0,2}d(?:\d{1,4}|%)|\d{1,2}d)([+-]\d{1,2})?(?![a-z\d])", re.I)
_USUAL = {"3d": (3, 18), "2d": (2, 12), "4d": (4, 24)}
# For a table from 1 that ends as "5+" does: where that row may start, for only one die to suit.
_OPEN_ENDED = {"1d6": range(4, 7), "1d20": range(13, 21), "1d100": range(51, 101)}
_ZERO_IS_HIGHEST = re.compile(r"1?d(10{1,3})")


def dice_of(rows: Sequence[TableRow], heading: str, titles: Sequence[str]) -> str:
    """`heading` is that of the rolls. A title may speak of other dice: "Wolves, 1d4 of them"."""
    implied, titled = _implied(rows), _named_in(titles)
    if titled and implied and _highest(titled) < max(_ends(rows)):
        titled = ""
    return _named_in([heading]) or titled or implied


def _named_in(texts: Sequence[str]) -> str:
    return next((one[0].lower().replace("%", "100") for one in map(DICE.search, texts) if one), "")


def _highest(expression: str) -> int:
    try:
        dice = small_dice(expression)
    except InvalidInput:
        return 0
    return dice.count * dice.sides + dice.add


def _ends(rows: Sequence[TableRow]) -> list[int]:
    return [end for row in rows for end in (row.low, row.high) if end is not None]


def _implied(rows: Sequence[TableRow]) -> str:
    """Nothing, where the rows leave a doubt."""
    low, high = min(_ends(rows)), max(_ends(rows))
    open_low, open_high = (any(getattr(r, end) is None for r in rows) for end in ("low", "high"))
    if low == 1 and open_high:
        return next((dice for dice, starts in _OPEN_ENDED.items() if high in starts), "")
    if low == 1 or (low == 0 and high in (9, 99, 999)):
        return f"1d{high + (low == 0)}"
    fitting = [
        dice
        for dice, (least, most) in _USUAL.items()
        if (low == least or (open_low and 0 < low - least < 5))
        and (high == most or (open_high and 0 < most - high < 5))
    ]
    return fitting[0] if len(fitting) == 1 else ""


def with_zero_highest(rows: Sequence[TableRow], dice: str) -> Iterator[TableRow]:
    """A d10 shows its 10 as 0, and a d100 its 100 as 00. So 00–49 is 1–49, and 100."""
    found = _ZERO_IS_HIGHEST.fullmatch(dice.strip().lower().replace("%", "100"))
    top = int(found[1]) if found else 0
    if not top or any(row.holds(top) for row in rows):
        yield from rows
        return
    for row in rows:
        if row.high == 0:
            yield replace(row, low=row.low or top, high=top)
        else:
            yield replace(row, low=1) if row.low == 0 else row
    yield from (replace(row, low=top, high=top) for row in rows if row.low == 0 and row.high)
