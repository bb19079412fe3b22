"""The blanks in a library's row, such as "Riding (@Animal@)", and the player's words for them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, is_dataclass, replace
from typing import Any, TypeVar

from pyrules.gurps.character.effects import Need

T = TypeVar("T")

_BLANK = re.compile(r"@([^@\n]{1,200})@")
_EXAMPLES = re.compile(r"([^:]{1,40}): (.+)")
_NOT_WORDS = ("id", "parent", "source")
_SCRIPT = re.compile(r"<script>.*?</script> ?", re.DOTALL)


@dataclass(frozen=True)
class Blank:
    key: str  # all that stands between the signs
    label: str
    options: tuple[str, ...] = ()


def _blank(key: str) -> Blank:
    """GCS writes "Label|one|another|*", and used to write "Label: one, another, etc."."""
    label, *rest = (part.strip() for part in key.split("|"))
    if found := not rest and _EXAMPLES.fullmatch(label):
        if not found[2].endswith(("etc.", "etc")):
            return Blank(key, label)
        label, rest = found[1], [part.strip() for part in found[2].split(",")[:-1]]
    options = (one for one in rest if one not in ("", "*", "?") and not one.startswith("tt("))
    return Blank(key, label or key, tuple(options))


def _worded(record: Any) -> dict[str, Any]:
    if not is_dataclass(record) or (isinstance(record, Need) and record.kind == "script"):
        return {}
    return {name: value for name, value in vars(record).items() if value and name not in _NOT_WORDS}


def _keys(node: Any) -> Iterator[str]:
    if isinstance(node, str):
        yield from _BLANK.findall(node)
    elif isinstance(node, tuple) or is_dataclass(node):
        for part in node if isinstance(node, tuple) else _worded(node).values():
            yield from _keys(part)


def blanks_in(record: object) -> tuple[Blank, ...]:
    return tuple(map(_blank, dict.fromkeys(_keys(record))))


def filled(record: T, words: Mapping[str, str]) -> T:
    """A row or a modifier with those blanks filled wherever they stand, its rules included."""
    node: Any = record
    if not words:
        return record
    if isinstance(node, str):
        node = _BLANK.sub(lambda found: words.get(found[1], found[0]), node)
    elif isinstance(node, tuple):
        node = tuple(filled(part, words) for part in node)
    elif parts := _worded(node):
        node = replace(node, **{name: filled(value, words) for name, value in parts.items()})
    done: T = node
    return done


def readable(text: str) -> str:
    """With each blank as its label, as in "Riding (Animal?)", and without GCS's scripts."""
    text = _SCRIPT.sub("", text)
    return _BLANK.sub(lambda found: _blank(found[1]).label + "?", text)
