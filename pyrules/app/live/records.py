"""What a device keeps of the live table. It lies apart from every document, and in no file."""

import zlib
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from pyrules.app.live.transport import PASS_KEY, Pass
from pyrules.app.storage.store import Store
from pyrules.base.errors import InvalidInput
from pyrules.base.files import read_json, write_json
from pyrules.base.records import structure, unstructure
from pyrules.engine.document import fresh_id
from pyrules.live.messages import Call, Scene, Shown, TableModifier

T = TypeVar("T")


@dataclass(frozen=True)
class Seat:
    table_pass: Pass
    # The party's own id, and its name.
    party: str
    name: str
    # On the GM's device: the id of the party's document.
    document: str = ""
    is_ending: bool = False
    # The one that takes over when the relay is cleared.
    next_pass: Pass | None = None
    # On a player's device. With no hero yet, the next to join the party sits down.
    hero: str = ""
    passed_over: tuple[str, ...] = ()
    first_entry: int = 0
    # The latest call that the hero has rolled for, and the number of that roll.
    call: str = ""
    answer: int = 0
    # The id of what the GM showed, once it is put away.
    read: str = ""


@dataclass(frozen=True)
class Guest:
    """A hero who is played on another device."""

    hero: str
    device: str
    # Their id in the party.
    member: str
    # The grants that were made before they were in it.
    passed: tuple[str, ...] = ()


@dataclass(frozen=True)
class GmChoices:
    """What the GM has set."""

    modifier: TableModifier = field(default_factory=lambda: TableModifier(fresh_id()))
    guests: tuple[Guest, ...] = ()
    # The grants that were made before the table went live.
    earlier: tuple[str, ...] = ()
    call: Call | None = None
    shown: Shown | None = None
    # Those that were run at this table, the present one last.
    encounters: tuple[str, ...] = ()


@dataclass(frozen=True)
class Voice:
    """It outlasts a seat, so that the table knows the device again."""

    device: str
    counter: int = 0
    mark: int = 0


class Kept(Generic[T]):
    """One record, read again only when its text has changed."""

    def __init__(self, store: Store, key: str, kind: type[T]) -> None:
        self._store, self._key, self._kind = store, key, kind
        self._text: str | None = None
        self._value: T | None = None

    def get(self) -> T | None:
        if (text := self._store.records.get(self._key)) is not self._text:
            self._text, self._value = text, None
            with suppress(InvalidInput):
                self._value = structure(read_json(text or ""), self._kind)
        return self._value

    def put(self, value: T | None) -> None:
        if value != self.get() or (value is None and self._text):
            self._text = None if value is None else write_json(unstructure(value))
            self._value = value
            self._store.write(self._key, self._text)

    def change(self, **changes: Any) -> None:
        held: Any = self.get()
        self.put(replace(held, **changes))


class Records:
    def __init__(self, store: Store) -> None:
        self.seat = Kept(store, PASS_KEY, Seat)
        self.desk = Kept(store, "pyrules.live.desk", GmChoices)
        self.scene = Kept(store, "pyrules.live.scene", Scene)
        self._voice = Kept(store, "pyrules.live.voice", Voice)

    @property
    def voice(self) -> Voice:
        voice = self._voice.get() or Voice(fresh_id())
        self._voice.put(voice)
        return voice

    def counter_for(self, text: str) -> int:
        """It rises whenever the text is another than the last, in whichever tab."""
        voice, mark = self.voice, zlib.crc32(text.encode())
        if mark != voice.mark:
            self._voice.put(Voice(voice.device, voice.counter + 1, mark))
        return self.voice.counter

    def sit(self, seat: Seat | None, desk: GmChoices | None = None) -> None:
        self.seat.put(seat)
        self.desk.put(desk)
        self.scene.put(None)
