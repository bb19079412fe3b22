"""A pasted table as rows of cells, whether it came from a spreadsheet, a CSV file or a wiki."""

import csv
import html
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pyrules.base.errors import InvalidInput

_DELIMITERS = ("\t", "|", ";", ",")
_RULED_LINE = re.compile(r"[\s|:=+-]*")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
# Possessive, since a value such as a=b=c could otherwise be split in countless ways.
_WIKI_ATTRIBUTES = re.compile(r"""\s*+(?:[a-z-]++\s*+=\s*+(?:"[^"]*+"|[^\s|"]++)\s*+)++\|""")
_WIKI_MARKS = re.compile(r"'{2,}|</?(?:nowiki|b|i|em|strong|span|small)\b[^<>]*>")


@dataclass(frozen=True)
class CellRow:
    line: int
    cells: list[str]
    # What stood between its cells, where a comma in a sentence may have split it.
    joint: str = " "


def rows_of(text: str, starts_a_row: Callable[[str], bool]) -> list[CellRow]:
    """`starts_a_row` knows a first cell, by which the delimiter is told from other marks."""
    lines = text.removeprefix("\ufeff").splitlines()
    if any(line.lstrip().startswith("{|") for line in lines):
        rows = list(_wiki(lines))
    else:
        lines = ["" if re.fullmatch(r'"?sep=."?\s*', one, re.IGNORECASE) else one for one in lines]
        readings = [list(_delimited(lines, mark)) for mark in _DELIMITERS]
        rows = max(readings, key=lambda rows: _split_rows(rows, starts_a_row))
        if 2 * _split_rows(rows, starts_a_row) < sum(
            bool(re.match(r"\s*\d", one)) for one in lines
        ):
            rows = [CellRow(at, [line]) for at, line in enumerate(lines, 1)]
    tidied = (CellRow(r.line, [" ".join(one.split()) for one in r.cells], r.joint) for r in rows)
    return [row for row in tidied if not _RULED_LINE.fullmatch("".join(row.cells))]


def _split_rows(rows: list[CellRow], starts_a_row: Callable[[str], bool]) -> int:
    filled = ([cell for cell in row.cells if cell.strip()] for row in rows)
    return sum(len(cells) > 1 and any(map(starts_a_row, cells)) for cells in filled)


def _delimited(lines: list[str], mark: str) -> Iterator[CellRow]:
    if mark == "|":
        for at, line in enumerate(lines, 1):
            cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
            yield CellRow(at, [cell.replace("\\|", "|") for cell in cells])
        return
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=mark, skipinitialspace=True)
    try:
        for cells in reader:
            yield CellRow(reader.line_num, cells, " " if mark == "\t" else f"{mark} ")
    except csv.Error:
        raise InvalidInput(f"Line {reader.line_num} can't be read as part of a table.") from None


def _wiki(lines: list[str]) -> Iterator[CellRow]:
    cells: list[str] = []
    first, is_inside = 0, False
    for at, line in enumerate((*map(str.strip, lines), "|}"), 1):
        if line.startswith(("{|", "|-", "|}", "|+")):
            yield CellRow(first, list(map(_without_markup, cells)))
            cells, first, is_inside = [], at + 1, not line.startswith("|}")
            if line.startswith("|+"):
                yield CellRow(at, [_without_markup(line[2:])])
        elif is_inside and line.startswith(("|", "!")):
            cells += re.split(r"\|\||!!" if line[0] == "!" else r"\|\|", line[1:])
        elif is_inside and cells:
            cells[-1] += f" {line}"


def _without_markup(cell: str) -> str:
    cell = _WIKI_LINK.sub(r"\1", cell)
    if attributes := _WIKI_ATTRIBUTES.match(cell):
        cell = cell[attributes.end() :]
    return html.unescape(_WIKI_MARKS.sub("", re.sub(r"<br\s*/?>", " ", cell)))
