"""What a hero has and a GCS sheet has no place for. GCS hands it back untouched."""

from dataclasses import replace
from typing import Any

from pyrules.base.errors import InvalidInput
from pyrules.base.files import Json
from pyrules.base.records import structure, unstructure
from pyrules.play.state import GurpsHero, H, Origin


def _fields(hero: GurpsHero) -> list[str]:
    """Earned points are whatever the sheet leaves unspent beyond the other pools."""
    return ["money", "notes", *(pool for pool in hero.point_pools() if pool != "earned")]


def extras_of(hero: GurpsHero) -> Json:
    return {key: unstructure(getattr(hero, key)) for key in _fields(hero) if getattr(hero, key)}


def with_extras(hero: H, extras: Json) -> H:
    """One that can't be read is left out, and the import report says so."""
    for key in _fields(hero):
        if key in extras:
            change: dict[str, Any]
            try:
                read = structure({"name": hero.name, key: extras[key]}, type(hero))
                change = {key: getattr(read, key)}
            except InvalidInput as error:
                origin = hero.origin or Origin()
                line = f"What pyrules kept in this sheet is damaged, and is left out. {error}"
                change = {"origin": replace(origin, report=(*origin.report, line))}
            hero = replace(hero, **change)
    return hero
