"""Finding a row by its id, or by its name as people type it."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from pyrules.base.errors import InvalidInput
from pyrules.base.fields import folded, shown


class Row(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


R = TypeVar("R", bound=Row)


def matches(rows: Iterable[R], target: str) -> list[R]:
    rows = list(rows)
    if by_id := [row for row in rows if row.id == target]:
        return by_id[:1]
    wanted = folded(target)
    return [row for row in rows if folded(row.name) == wanted]


def find(rows: Iterable[R], target: str, what: str) -> R:
    """The row with that id, or the only one of that name."""
    found = matches(rows, target)
    if not found:
        raise InvalidInput(f"This hero has no {what} called {shown(target)}.")
    if len(found) > 1:
        ids = ", ".join(row.id for row in found[:5])
        raise InvalidInput(f"{len(found)} rows are called {shown(target)}: give an id ({ids}).")
    return found[0]


def matching(names: Sequence[str], text: str) -> list[int]:
    """Which names hold every word of `text`, with those that start with it first."""
    return matching_folded([folded(name) for name in names], text)


def matching_folded(names: Sequence[str], text: str) -> list[int]:
    wanted = folded(text)
    found: Sequence[int] = range(len(names))
    for word in wanted.split():
        found = [n for n in found if word in names[n]]
    return sorted(found, key=lambda n: not names[n].startswith(wanted))
