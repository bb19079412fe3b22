"""The totals of a table's row, read as people write them: 7, 3–5, 18+, 4 or less, 96-00."""

import re
from itertools import pairwise

from pyrules.base.wording import figure
from pyrules.house_rules import TableRow

Span = tuple[int | None, int | None]

# No roll is longer, and the patterns would be slow on a text that is.
LONGEST = 200

_N = r"(-?\d{1,6})(?:[.,]0+(?!\d))?"
_MORE = "(?:more|higher|above|over|up|greater|better)"
_LESS = "(?:less|lower|below|under|fewer|worse)"
_FORMS = {
    "both": rf"{_N}\s*(?:-{{1,2}}|to|through|\.{{2,3}}|…|~)\s*{_N}",
    "up": rf"{_N}\s*(?:\+|(?:or|and|&) {_MORE})|(?:≥|>=)\s*{_N}",
    "down": rf"{_N}\s*(?:(?:or|and|&) {_LESS}|-(?!\s))|(?:≤|<=|up to)\s*{_N}",
    "over": rf"(?:>|over|above)\s*{_N}",
    "under": rf"(?:<|under|below)\s*{_N}",
    "list": r"\d{1,6}(?:(?:\s*[,/]\s*|,? or )\d{1,6}(?![\d,]*\d{3}))+",
    "one": _N,
}
# Between a roll and its text, on a line with no cells.
_THEN = r"(?:\s*[:.)=](?!\d)\s*|\s+-\s+|\s+|$)"
_WHOLE = {form: re.compile(rf"(?:{rule})[.:)]?", re.I) for form, rule in _FORMS.items()}
_LEADING = {form: re.compile(rf"(?:{rule}){_THEN}", re.I) for form, rule in _FORMS.items()}
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DATE = re.compile(
    rf"\d{{1,2}}[-. ]+{_MONTH}([- ]\d+)?|{_MONTH}[- ]\d{{1,4}}"
    r"|\d{1,4}([-/.])\d{1,2}\2\d{1,4}.*",
    re.IGNORECASE,
)


def _unwrapped(cell: str) -> str:
    """Without what keeps a spreadsheet from taking it for a date, or a wiki's bold."""
    return cell.strip().removeprefix("=").strip("\"'* ").translate(_DASHES)


def _span(form: str, found: re.Match[str]) -> Span | None:
    words = re.findall(r"\d+", found[0]) if form == "list" else filter(None, found.groups())
    numbers = [10 ** len(word) if word in ("00", "000") else int(word) for word in words]
    if found[0].startswith("00") and numbers[0] > numbers[-1]:
        # 00 is the highest roll in 96-00, and the lowest in 00-49.
        numbers[0] = int(re.findall(r"\d+", found[0])[0])
    first, last = numbers[0], numbers[-1]
    if form == "list" and any(low + 1 != high for low, high in pairwise(numbers)):
        return None
    ends: dict[str, Span] = {
        "up": (first, None),
        "down": (None, first),
        "over": (first + 1, None),
        "under": (None, first - 1),
    }
    return ends.get(form, (first, last))


def span_of(cell: str) -> Span | None:
    cell = _unwrapped(cell)
    if len(cell) > LONGEST:
        return None
    matches = ((form, rule.fullmatch(cell)) for form, rule in _WHOLE.items())
    return next((_span(form, found) for form, found in matches if found), None)


def leading_span(line: str) -> tuple[Span, str] | None:
    """For "3-5 You are robbed": the totals, and the rest."""
    line = line.strip().lstrip("•* ")
    start = line[:LONGEST].translate(_DASHES)
    for form, rule in _LEADING.items():
        if (found := rule.match(start)) and (span := _span(form, found)):
            return span, line[found.end() :]
    return None


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(_unwrapped(cell)[:LONGEST]))


def written(row: TableRow) -> str:
    low, high = (
        figure(end).replace(",", "") if end is not None else "" for end in (row.low, row.high)
    )
    if not low or not high:
        return f"{low}+" if low else f"{high} or less"
    return low if low == high else f"{low}{' to ' if high.startswith('−') else '–'}{high}"
