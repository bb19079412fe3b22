"""The lists that screens show of one kind of document."""

from dataclasses import dataclass
from typing import Any

from pyrules.app.storage.record_cache import RecordCache, Unreadable
from pyrules.app.storage.records import Summary


@dataclass(frozen=True)
class Listing:
    """Every record of a roster, most recently played first."""

    kept: list[Summary]
    deleted: list[Summary]
    unreadable: list[Unreadable]

    @classmethod
    def of(cls, records: RecordCache[Any]) -> "Listing":
        every = [*map(records.summary, records.ids())]
        read = [one for one in every if isinstance(one, Summary)]
        read.sort(key=lambda one: (-one.saved_at, one.id))
        return cls(
            [one for one in read if not one.deleted_at],
            [one for one in read if one.deleted_at],
            [one for one in every if isinstance(one, Unreadable)],
        )
