"""`pyrules sheet` and `pyrules convert`."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import pyrules
from pyrules import api, gcs, markup
from pyrules.base.errors import InvalidInput
from pyrules.base.files import MAX_FILE_BYTES, read_json
from pyrules.engine.hero import Hero
from pyrules.gcs.heroes import USUAL_CAMPAIGN, marked_campaign

T = TypeVar("T")


def print_sheet(file: Path, as_json: bool) -> None:
    hero = read_file(file, _hero_in)
    print(json.dumps(pyrules.sheet(hero), indent=2) if as_json else markup.hero(hero, "text"))


def convert(source: Path, target: Path) -> None:
    suffix = target.suffix.lower()
    if suffix not in (".json", ".gcs"):
        raise InvalidInput(f"{target}: the name must end in .json or .gcs, to say which to write.")
    hero = read_file(source, _hero_in)
    text = gcs.dumps(hero) if suffix == ".gcs" else pyrules.dumps(hero)
    target.write_bytes(text.encode())


def _hero_in(content: bytes) -> Hero:
    document = read_json(content)
    return api.hero_from(document, marked_campaign(document) or USUAL_CAMPAIGN)


def read_file(path: Path, read: Callable[[bytes], T]) -> T:
    with path.open("rb") as file:
        # One byte past the limit is enough for the reader to refuse the file.
        content = file.read(MAX_FILE_BYTES + 1)
    try:
        return read(content)
    except InvalidInput as error:
        raise InvalidInput(f"{path}: {error}") from None
