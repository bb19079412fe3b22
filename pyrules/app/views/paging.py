"""A long list, a page at a time, so that no screen's work grows with the sheet or the years."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from pyrules.app.routes import Route

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class Paged(Generic[T]):
    rows: Sequence[T]
    first: int
    total: int
    # The addresses of the pages on either side, if there are any.
    earlier: str = ""
    later: str = ""

    @classmethod
    def of(cls, rows: Sequence[T], route: Route, size: int, key: str = "from") -> "Paged[T]":
        """`key` is the list's own field of the address, which says where the page begins."""
        typed = route.query.get(key, "")
        wanted = int(typed) if typed.isdecimal() and len(typed) < 10 else 0
        first = min(wanted, max(0, len(rows) - 1)) // size * size

        def address(start: int) -> str:
            moved = replace(route.closed(), query=route.query | {key: str(start)})
            return f"#{moved}" if 0 <= start < len(rows) else ""

        page = rows[first : first + size]
        return cls(page, first, len(rows), address(first - size), address(first + size))

    def map(self, shown: Callable[[T], U]) -> "Paged[U]":
        return Paged([*map(shown, self.rows)], self.first, self.total, self.earlier, self.later)
