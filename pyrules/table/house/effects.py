"""What a table's row changes, read from words such as "−$50", "HP −1d" or "+1 Corruption"."""

import re
from collections.abc import Mapping, Sequence
from unicodedata import normalize

from pyrules.base.errors import InvalidInput
from pyrules.base.fields import folded, shown, whole_number
from pyrules.house_rules import Effect, small_dice
from pyrules.play.house.adjusting import ADJUSTABLE, MONEY

# What may be changed: its key in an Effect, by its name.
Subjects = Mapping[str, str]

_AMOUNT = (
    r"\d{0,2}d\d{0,4}(?:\s*[+-]\s*\d{1,3})?(?:\s*[x×*]\s*\$?\d{1,5})?|\d(?:[\d,.]| \d{3}){0,10}"
)
_SIGNED = r"(?P<sign>[+-]|lose |pay |gain |)\s*(?P<dollar>\$?)\s*"
_SIGNED += rf"(?P<late>[+-]?)(?P<amount>{_AMOUNT})\s*(?P<after>\$?)"
_FORMS = (
    re.compile(rf"{_SIGNED}(?:\s+(?P<name>\D.*))?", re.IGNORECASE),
    re.compile(rf"(?P<name>.+?)(?::\s*|\s+|(?=[+$-])){_SIGNED}", re.IGNORECASE),
)
_OTHER_NAMES = {"$": "money", "cash": "money", "point": "points", "pts": "points", "cp": "points"}
_OTHER_NAMES |= {"hit points": "hp", "fatigue": "fp", "character points": "points"}
_NOTHING = ("", "-", "none", "n/a", "0")
# A spreadsheet's accounting format puts a loss in brackets, and writes zero as "$ -".
_IN_BRACKETS = re.compile(r"(\$?)\s*\((.*)\)")
_HAS_SIGN = re.compile(r"(\D{0,40}[+-]|\$? ?\(|(lose|pay|gain) )[ $]*d?\d", re.IGNORECASE)
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))


def subject_called(name: str, subjects: Subjects) -> str | None:
    known = {folded(title): key for title, key in subjects.items()}
    name = folded(re.sub(r"\s*\(\$\)", "", name))
    return known.get(name) or known.get(_OTHER_NAMES.get(name, ""))


def is_nothing(cell: str) -> bool:
    return folded(cell.translate(_DASHES)).strip("$ ") in _NOTHING


def _plain(cell: str) -> str:
    return normalize("NFKC", cell).translate(_DASHES)


def _parts(cell: str) -> list[str]:
    parts = re.split(r";|,(?!\d{3}\b)| and | & ", _plain(cell).rstrip("."))
    return [part.strip() for part in parts if part.strip()]


def _effect(part: str, subjects: Subjects, column: str | None, needs_sign: bool) -> Effect | None:
    if column and (loss := _IN_BRACKETS.fullmatch(part)):
        part = f"-{loss[1]}{loss[2]}"
    for form in _FORMS:
        if not (found := form.fullmatch(part)):
            continue
        has_dollar = found["dollar"] or found["after"]
        name, sign = found["name"] or (MONEY if has_dollar else ""), found["sign"] + found["late"]
        subject = subject_called(name, subjects) if name else column
        # With no sign, "$50" could be won or lost, or be a price.
        if subject and (sign or not needs_sign):
            amount = found["amount"].replace("$", "")
            amount = amount if "d" in amount.lower() else str(_whole(amount))
            is_loss = sign.lower().startswith(("-", "lose", "pay"))
            return Effect(subject, str(small_dice(amount, least=0)), is_loss)
    return None


def _whole(amount: str) -> int:
    if re.fullmatch(r"\d{1,3}(\.\d{3})+", amount):
        raise InvalidInput(
            f"A change of {shown(amount)} is ambiguous: write it with no point, as in 1000."
        )
    try:
        return whole_number(amount)
    except InvalidInput as error:
        raise InvalidInput(f"A change {error}.") from None


def effects_in(
    cell: str, subjects: Subjects, column: str | None = None, needs_sign: bool = True
) -> list[Effect] | None:
    """None unless the whole cell is changes. `column` is what its heading names, if anything."""
    if len(cell) > 200:
        return None
    found = [_effect(part, subjects, column, needs_sign) for part in _parts(cell)]
    return None if None in found else [one for one in found if one and one.amount != "0"]


def only_describes(cells: Sequence[str], column: str) -> bool:
    """Whether a column has amounts and no sign, as a monster's HP has.

    One sign speaks for the column, since a spreadsheet drops each plus. Nothing but a hero has a
    GM's counter, so its column needs none.
    """
    amounts = [_plain(cell) for cell in cells if re.search(r"\d", cell) and not is_nothing(cell)]
    return column in ADJUSTABLE and bool(amounts) and not any(map(_HAS_SIGN.match, amounts))


def looks_like_one(cell: str) -> bool:
    """Whether a cell that was kept as text may have been meant as a change."""
    parts = _parts(cell) if len(cell) <= 200 else []
    return any(len(part.split()) <= 3 and re.search(r"(^|\s)[+$-]+\d", part) for part in parts)


def written(effect: Effect, subjects: Subjects) -> str:
    sign, name = "−" if effect.is_loss else "+", {key: name for name, key in subjects.items()}
    amount = f"{int(effect.amount):,}" if effect.amount.isdecimal() else effect.amount
    return (
        f"{sign}${amount}"
        if effect.on == MONEY
        else f"{name.get(effect.on, effect.on)} {sign}{amount}"
    )
