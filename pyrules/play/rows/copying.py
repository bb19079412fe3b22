"""`like`: a new row as a copy of a library's, or of a built-in pick that is named."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NoReturn, TypeVar

from pyrules.base.errors import InvalidField, InvalidInput
from pyrules.base.fields import Label, Target, shown
from pyrules.base.records import structure
from pyrules.gurps.editing.blanks import filled

T = TypeVar("T")

# A pick's name, or a library's row, as it is or as plain data.
Like = Any


@dataclass(frozen=True)
class Filling:
    """The player's words for what stands between two @ signs."""

    blank: Target
    words: Label = ""


def row_like(like: Like, kind: type[T], named: Callable[[str], T | None], what: str) -> T | None:
    if like is None:
        return None
    if not isinstance(like, str):
        return like if isinstance(like, kind) else structure(like, kind)
    found = named(like)
    if found is None:
        raise InvalidInput(f"There is no built-in {what} called {shown(like)}.")
    return found


def with_words(record: T, blanks: Iterable[Filling]) -> T:
    return filled(record, {one.blank: one.words for one in blanks if one.words})


def given_or(given: T | None, usual: T) -> T:
    return usual if given is None else given


def missing(*path: str) -> NoReturn:
    raise InvalidField(f"{' '.join(path).capitalize()} is missing.", path, "is missing")
