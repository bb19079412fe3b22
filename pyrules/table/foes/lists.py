"""Traits, skills and spells, as a stat block lists them: "Brawling-14; Stealth-12"."""

import re

from pyrules.base.errors import InvalidField
from pyrules.base.fields import MAX_NAME, shown

_ITEM = re.compile(r"(?:\([^()]*\)|[^;,\n])+")
_LEVELLED = re.compile(r"(.*?\S)[\s:=–−-]+([0-9]{1,3})")


def items_in(text: str) -> list[str]:
    """A comma or a semicolon in brackets parts nothing."""
    found = (" ".join(one.split()).rstrip(".") for one in _ITEM.findall(text))
    return [*dict.fromkeys(filter(None, found))]


def levelled(item: str) -> tuple[str, int] | None:
    found = _LEVELLED.fullmatch(item) if len(item) <= MAX_NAME else None
    return (found[1].rstrip(" :=–−-"), int(found[2])) if found else None


def levels_in(field: str, text: str) -> dict[str, int]:
    levels = {}
    for item in items_in(text):
        found = levelled(item)
        if not (found and found[0]):
            problem = f"need a level each, as in Stealth-12, and {shown(item)} has none"
            raise InvalidField(f"{field.title()} {problem}.", (field,), problem)
        levels[found[0]] = found[1]
    return levels


def listed(levels: dict[str, int]) -> str:
    return "; ".join(f"{name}-{level}" for name, level in levels.items())
