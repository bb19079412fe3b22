"""Ids. Version 5 wants a letter for the row's type and sixteen more characters: a TID."""

import base64
import re
import zlib

from pyrules.base.files import Json
from pyrules.gurps.editing.edits import ID_STEM

_TID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{16}")
_USABLE = re.compile(r"[A-Za-z0-9_-]{1,64}")
_OWN = re.compile(rf".{ID_STEM}([0-9]{{9}})")


def is_tid(key: object) -> bool:
    return isinstance(key, str) and bool(_TID.fullmatch(key))


def tid(letter: str, seed: str) -> str:
    """The same seed always gives the same id, so that each export names a row alike."""
    text = seed.encode(errors="replace")
    sums = (zlib.crc32(text), zlib.crc32(text[::-1]), zlib.crc32(text[1::2] + text[::2]))
    return letter + base64.urlsafe_b64encode(b"".join(n.to_bytes(4) for n in sums)).decode()


class Ids:
    """Between a file's ids and the character's, which are unique and outlast an export."""

    def __init__(self, aliases: Json | None = None) -> None:
        # For each TID that an export made up, the id that the row has in pyrules.
        self.aliases = dict(aliases or {})
        self._in_file: dict[str, object] = {}

    def inward(self, in_file: object, letter: str) -> str:
        key = self.aliases.get(in_file, in_file) if isinstance(in_file, str) else None
        if not isinstance(key, str) or not _USABLE.fullmatch(key):
            key = tid(letter, f"row {len(self._in_file)}")
        while key in self._in_file:
            key = tid(letter, f"{key} {len(self._in_file)}")
        self._in_file[key] = in_file
        return key

    def outward(self, key: str, letter: str) -> str:
        for known in (self._in_file.get(key), key):
            if isinstance(known, str) and is_tid(known) and known[0] == letter:
                return known
        made = tid(letter, key)
        self.aliases[made] = key
        return made

    @property
    def used(self) -> int:
        """The highest number among the ids that pyrules gave out."""
        found = (_OWN.fullmatch(key) for key in self._in_file)
        return max((int(match[1]) for match in found if match), default=0)
