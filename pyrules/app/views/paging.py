"""A long list, a page at a time, so that no screen's work grows with the sheet or the years."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Generic, TypeVar

from pyrules.app.routes import Route

T = TypeVar("T")
U = TypeVar("U")

# The key of a list in a panel, whose place is forgotten when the panel closes.
IN_PANEL = "skip"


@dataclass(frozen=True)
class Paged(Generic[T]):
    """`key`, where it is asked for, is the field of the address that says where a page begins."""

    rows: Sequence[T]
    first: int
    total: int | None
    # The addresses of the pages on either side, if there are any.
    earlier: str = ""
    later: str = ""

    @classmethod
    def of(cls, rows: Sequence[T], route: Route, size: int, key: str = "from") -> "Paged[T]":
        first = min(_wanted(route, key), max(0, len(rows) - 1)) // size * size
        later = _address(route, key, first + size) if first + size < len(rows) else ""
        earlier = _address(route, key, first - size) if first else ""
        return cls(rows[first : first + size], first, len(rows), earlier, later)

    @classmethod
    def lazily(cls, rows: Iterable[T], route: Route, size: int, key: str = "from") -> "Paged[T]":
        """For rows that are dear to make: none past the page is, but the first."""
        read = list(islice(rows, _wanted(route, key) + size + 1))
        return replace(cls.of(read, route, size, key), total=None)

    def map(self, shown: Callable[[T], U]) -> "Paged[U]":
        return Paged([*map(shown, self.rows)], self.first, self.total, self.earlier, self.later)


def _fields(route: Route, key: str) -> dict[str, str]:
    return route.panel if key == IN_PANEL else route.query


def _wanted(route: Route, key: str) -> int:
    typed = _fields(route, key).get(key, "")
    return int(typed) if typed.isdecimal() and len(typed) < 10 else 0


def _address(route: Route, key: str, first: int) -> str:
    fields = _fields(route, key) | {key: str(first)}
    return f"#{replace(route, panel=fields) if key == IN_PANEL else Route(route.parts, fields)}"
