"""The types of damage, read from the many ways in which people and sheets write them."""

import re
from typing import Literal, get_args

from pyrules.base.errors import InvalidInput
from pyrules.base.fields import MAX_NAME, shown

DamageType = Literal["cr", "cut", "imp", "pi-", "pi", "pi+", "pi++", "burn", "cor", "tox", "fat"]
TYPES: tuple[DamageType, ...] = get_args(DamageType)
PIERCING: tuple[DamageType, ...] = ("pi-", "pi", "pi+", "pi++")
NAMES: dict[DamageType, str] = {
    "cr": "crushing",
    "cut": "cutting",
    "imp": "impaling",
    "pi-": "small piercing",
    "pi": "piercing",
    "pi+": "large piercing",
    "pi++": "huge piercing",
    "burn": "burning",
    "cor": "corrosion",
    "tox": "toxic",
    "fat": "fatigue",
}

_BY_WORD = {word: kind for kind, name in NAMES.items() for word in (kind, name)}
_BY_WORD |= {"crush": "cr", "corrosive": "cor", "tbb": "burn"}
_WORDS = re.compile(
    rf"(?<![a-z])({'|'.join(map(re.escape, sorted(_BY_WORD, key=len, reverse=True)))})(?![a-z+])"
)


def types_in(text: str) -> list[DamageType]:
    """ "cr ex" has one, "burning or corrosion" two and "special" none."""
    spelt = " ".join(text.casefold().replace("−", "-").replace("–", "-").split())
    return [_BY_WORD[word] for word in _WORDS.findall(spelt)]


def damage_type(text: object) -> DamageType:
    if len(found := set(types_in(str(text)[:MAX_NAME]))) != 1:
        raise InvalidInput(f"must be one of {', '.join(TYPES)}, not {shown(text)}")
    return found.pop()


def qualifiers_in(text: str) -> set[str]:
    """What a sheet writes after the type: "ex", "dkb", "nkb" or "nw"."""
    return {*re.split(r"[^a-z]+", text.casefold())} & {"ex", "dkb", "nkb", "nw"}


def written_type(text: object) -> str:
    """One type of damage, and its qualifiers."""
    return " ".join((damage_type(text), *sorted(qualifiers_in(str(text)[:MAX_NAME]))))


def is_covered(kind: DamageType, against: str) -> bool:
    """Whether DR "against piercing and cutting" counts. Piercing there means every size."""
    named = types_in(against)
    return not against or kind in named or (kind in PIERCING and "pi" in named)


def least_damage(written_type: str) -> int:
    return 0 if types_in(written_type)[:1] == ["cr"] else 1
