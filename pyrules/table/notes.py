"""What a GM writes down: notes on people and places, and the recap of a night."""

from dataclasses import dataclass
from typing import Literal

from pyrules.base.fields import Name, Note
from pyrules.table.messages import Timestamp

MOST_NOTES, MOST_RECAPS = 500, 1000

Subject = Literal["person", "place", "thing"]


@dataclass(frozen=True)
class GmNote:
    id: Name
    title: Name
    text: Note = ""
    subject: Subject = "person"
    # Until it is, nothing that a player gets may hold any of it.
    is_shown: bool = False


@dataclass(frozen=True)
class Recap:
    # A time in the night that it tells of.
    at: Timestamp
    text: Note
