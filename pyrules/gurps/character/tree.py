"""Containers in flat lists."""

from collections.abc import Iterable
from typing import TypeVar

from pyrules.gurps.character.rows import Row

R = TypeVar("R", bound=Row)


def contents(rows: Iterable[R]) -> dict[str, list[R]]:
    """Each container's rows by its id, with the top level under the empty id."""
    rows = tuple(rows)
    known = {row.id for row in rows}
    inside: dict[str, list[R]] = {"": []}
    for row in rows:
        inside.setdefault(row.parent if row.parent in known else "", []).append(row)
    return inside


def outside_in(rows: Iterable[R]) -> list[R]:
    """The rows with each container straight before its contents."""
    inside = contents(rows)
    ordered: list[R] = []
    waiting = inside.pop("")[::-1]
    while waiting:
        ordered.append(row := waiting.pop())
        waiting += inside.pop(row.id, [])[::-1]
    # Containers that hold each other can come only from a damaged save. Their rows still count.
    return ordered + [row for stranded in inside.values() for row in stranded]


def held_by(rows: Iterable[R], key: str) -> list[R]:
    """All that is inside a container at any depth, each container before its contents."""
    inside = contents(rows)
    held: list[R] = []
    waiting = inside.pop(key, [])[::-1] if key else []
    while waiting:
        held.append(row := waiting.pop())
        waiting += inside.pop(row.id, [])[::-1]
    return held
