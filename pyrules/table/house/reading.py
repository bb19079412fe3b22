"""A roll table from text that was pasted, typed or saved as CSV, and back to text for editing."""

import re
from dataclasses import dataclass, field, replace

from pyrules.base.errors import InvalidInput
from pyrules.base.fields import folded, shown
from pyrules.base.records import structure
from pyrules.house_rules import MOST_BYTES, MOST_ROWS, Effect, Line, RollTable, TableRow
from pyrules.table.house import effects, ranges
from pyrules.table.house.cells import CellRow, rows_of
from pyrules.table.house.effects import Subjects

MOST_COLUMNS = 12

_DICE = re.compile(r"(?<![a-z\d])(\d{0,2}d(?:\d{1,4}|%)|\d{1,2}d)([+-]\d{1,2})?(?![a-z\d])", re.I)
_ROLL_HEADINGS = ("roll", "die", "dice", "range", "total", "from", "min", "low", "result", "#")
_UPPER_HEADINGS = ("to", "max", "high", "maximum")
_BRACKETED = re.compile(r"(.*?)\s*\[([^\[\]]+)\]")
_USUAL_DICE = {"3d": (3, 18), "2d": (2, 12), "4d": (4, 24)}


@dataclass(frozen=True)
class Reading:
    rows: tuple[TableRow, ...]
    # Where the text gives them, or the rows leave no doubt.
    dice: str = ""
    title: str = ""
    warnings: tuple[str, ...] = ()


@dataclass
class _Reader:
    subjects: Subjects
    headings: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def heading(self, at: int) -> str:
        return self.headings[at] if at < len(self.headings) else ""

    def row(self, source: CellRow, at: int) -> TableRow | None:
        """`at` is the column of the rolls."""
        cells = dict(enumerate(_with_whole_numbers(source)))
        span = ranges.span_of(cells.get(at, ""))
        if span and len(source.cells) > 1:
            del cells[at]
        elif leading := ranges.leading_span(cells.get(at, "")):
            span, cells[at] = leading
        else:
            return None
        if folded(self.heading(at + 1)) in _UPPER_HEADINGS:
            upper = ranges.span_of(cells.pop(at + 1, ""))
            span = (span[0], upper[1]) if upper else span
        texts, found = list[str](), list[Effect]()
        for column, cell in cells.items():
            text, more = self._cell(cell, column, bool(texts), source.line)
            texts += [text] * bool(text)
            found += more
        joint = source.joint if not self.headings else " · "
        return TableRow(*span, structure(joint.join(texts), Line), tuple(found))

    def _cell(
        self, cell: str, column: int, follows_text: bool, line: int
    ) -> tuple[str, list[Effect]]:
        subject = effects.subject_called(self.heading(column), self.subjects)
        if (subject or follows_text) and effects.is_nothing(cell):
            return "", []
        if (found := effects.effects_in(cell, self.subjects, subject)) is not None:
            return "", found
        bracketed = _BRACKETED.fullmatch(cell)
        if bracketed and (found := effects.effects_in(bracketed[2], self.subjects)):
            return bracketed[1], found
        if subject:
            raise InvalidInput(f"{shown(cell)} is not a change to {self.heading(column)}.")
        if follows_text and effects.looks_like_one(cell):
            self.warnings.append(
                f"Line {line}: {shown(cell)} is kept as text, and changes nothing."
            )
        return cell, []


def _with_whole_numbers(row: CellRow) -> list[str]:
    """Puts "-$1" and "000" together again, where the comma of $1,000 wasn't quoted."""
    cells: list[str] = []
    for cell in row.cells:
        is_rest = (
            len(cells) > 1 and re.search(r"\$-?[\d,]+$", cells[-1]) and re.match(r"\d{3}\b", cell)
        )
        if is_rest and row.joint.startswith(","):
            cells[-1] += f",{cell}"
        else:
            cells.append(cell)
    return cells


def read_table(text: str, subjects: Subjects) -> Reading:
    if len(text) > MOST_BYTES or text.count("\n") > 6 * MOST_ROWS:
        raise InvalidInput(f"A table has {MOST_ROWS} rows and {MOST_BYTES // 1000} kB at most.")
    sources = rows_of(text, lambda cell: bool(ranges.span_of(cell)) or ranges.is_date(cell))
    at, reader, before = _roll_column(sources), _Reader(subjects), list[CellRow]()
    is_in_cells = sum(len(one.cells) > 1 for one in sources) * 2 > len(sources)
    rows: list[TableRow] = []
    for source in sources:
        filled, first = [*filter(None, source.cells)], "".join(source.cells[at : at + 1])
        if ranges.is_date(first) and len(filled) > 1:
            raise InvalidInput(
                f"Line {source.line}: {shown(first)} is a date, which a spreadsheet makes of a "
                "range such as 3-5. Format that column as text, and type the ranges again."
            )
        is_title = not rows and is_in_cells and len(filled) == 1 and not ranges.span_of(first)
        try:
            row = None if is_title else reader.row(source, at)
        except InvalidInput as error:
            raise InvalidInput(f"Line {source.line}: {error}") from None
        if row:
            rows.append(row)
        elif not rows:
            before.append(source)
            reader.headings = source.cells if len(filled) > 1 else reader.headings
        elif source.cells != reader.headings:
            reader.warnings.append(
                f"Line {source.line} has no roll, and is left out: {shown(filled[0])}"
            )
    if not rows:
        raise InvalidInput("No line starts with a roll. Write each like “3-5 | You are robbed”.")
    dice = _stated_dice(before) or _dice_for(rows)
    return Reading(_with_tens(rows, dice), dice, _title(before), tuple(reader.warnings))


def _roll_column(sources: list[CellRow]) -> int:
    """Of those in which most rows have a roll, one that is headed as the rolls, or the first."""
    widest = min(MOST_COLUMNS, max((len(one.cells) for one in sources), default=1))
    columns = [[cell for one in sources for cell in one.cells[at : at + 1]] for at in range(widest)]
    rolls = [sum(bool(ranges.span_of(cell)) for cell in column) for column in columns]
    likely = [at for at, count in enumerate(rolls) if 2 * count >= max(rolls)]
    return next((at for at in likely if any(map(_heads_rolls, columns[at][:5]))), likely[0])


def _heads_rolls(cell: str) -> bool:
    return folded(cell) in _ROLL_HEADINGS or bool(_DICE.fullmatch(cell))


def _stated_dice(before: list[CellRow]) -> str:
    found = (_DICE.search(cell) for row in reversed(before) for cell in row.cells)
    return next((one[0].lower().replace("%", "100") for one in found if one), "")


def _title(before: list[CellRow]) -> str:
    alone = (filled[0] for row in before if len(filled := [*filter(None, row.cells)]) == 1)
    titles = (title.strip("#=* ") for title in alone if not _DICE.fullmatch(title))
    return next((title for title in titles if folded(title) not in _ROLL_HEADINGS), "")


def _dice_for(rows: list[TableRow]) -> str:
    ends = [end for row in rows for end in (row.low, row.high) if end is not None]
    low, high = min(ends), max(ends)
    if low == 1 or (low, high) == (0, 9):
        return f"1d{high + (low == 0)}"
    open_low, open_high = (any(getattr(r, end) is None for r in rows) for end in ("low", "high"))
    fitting = [
        dice
        for dice, (least, most) in _USUAL_DICE.items()
        if (low == least or (open_low and 0 < low - least < 5))
        and (high == most or (open_high and 0 < most - high < 5))
    ]
    return fitting[0] if len(fitting) == 1 else ""


def _with_tens(rows: list[TableRow], dice: str) -> tuple[TableRow, ...]:
    """A d10 shows its 10 as 0."""
    if dice not in ("d10", "1d10") or any(row.holds(10) for row in rows):
        return tuple(rows)
    return tuple(
        replace(r, low=r.low if r.low != 0 else 10, high=10) if r.high == 0 else r for r in rows
    )


def as_text(table: RollTable, subjects: Subjects) -> str:
    """What `read_table` reads back as the same rows."""
    lines = (
        (
            ranges.written(row),
            row.text.replace("|", "\\|"),
            "; ".join(effects.written(one, subjects) for one in row.effects),
        )
        for row in table.rows
    )
    return "\n".join(" | ".join(cells).removesuffix(" | ") for cells in lines)
