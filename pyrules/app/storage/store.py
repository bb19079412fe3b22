"""The engine's copy of the browser's storage. The shell carries changes each way."""

from collections.abc import Iterable

from pyrules.base.files import Json


class Unfetched(Exception):
    """The shell must send these shelf keys before the request can go on."""

    def __init__(self, keys: list[str]) -> None:
        super().__init__(keys)
        self.keys = keys


class Store:
    """`records` is localStorage. The shelf is IndexedDB, which is read only on demand."""

    def __init__(self) -> None:
        self.records: dict[str, str] = {}
        self.has_shelf = True
        # What the shelf is thought to hold. Only a fetch can tell for sure.
        self.shelf_keys: set[str] = set()
        # The keys, of either kind, whose latest write the browser has not taken.
        self.unsaved: frozenset[str] = frozenset()
        self._shelf: dict[str, str | None] = {}
        self._writes: dict[str, str | None] = {}
        self._shelve: dict[str, str | None] = {}
        self._mirror: dict[str, str] = {}

    def receive(self, records: dict[str, str | None], shelf: dict[str, str | None]) -> None:
        for key, text in records.items():
            self._set(key, text)
        self._shelf |= shelf

    def write(self, key: str, text: str | None, mirror: str = "") -> None:
        """`mirror` is a shelf key, where the shell copies the text once it is saved."""
        self._set(key, text)
        self._writes[key] = text
        if mirror and self.has_shelf:
            self._mirror[mirror] = key
            self.expect(mirror)

    def with_prefix(self, prefix: str) -> dict[str, str]:
        return {
            key.removeprefix(prefix): text
            for key, text in self.records.items()
            if key.startswith(prefix)
        }

    def fetch(self, keys: Iterable[str]) -> list[str | None]:
        keys = list(keys)
        if self.has_shelf and (unknown := [key for key in keys if key not in self._shelf]):
            raise Unfetched(unknown)
        return [self._shelf.get(key) for key in keys]

    def shelve(self, key: str, text: str) -> None:
        self._shelf[key] = text
        if self.has_shelf:
            self._shelve[key] = text

    def is_shelved(self, key: str) -> bool:
        """Whether what was put there will outlast the page."""
        return self.has_shelf and key not in self.unsaved

    def expect(self, key: str) -> None:
        """Someone else may have written this key, so the next `fetch` asks the browser."""
        self.shelf_keys.add(key)
        self._shelf.pop(key, None)

    def unshelve(self, prefix: str) -> None:
        self._shelf = {k: text for k, text in self._shelf.items() if not k.startswith(prefix)}
        self.shelf_keys = {key for key in self.shelf_keys if not key.startswith(prefix)}
        if self.has_shelf:
            self._shelve[prefix] = None

    def take_changes(self) -> Json:
        changes = {"writes": self._writes, "shelve": self._shelve, "mirror": self._mirror}
        self._writes, self._shelve, self._mirror = {}, {}, {}
        return changes

    def _set(self, key: str, text: str | None) -> None:
        if text is None:
            self.records.pop(key, None)
        else:
            self.records[key] = text
