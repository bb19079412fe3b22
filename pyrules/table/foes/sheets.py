"""A foe from a GCS sheet or a hero's file."""

from dataclasses import replace
from typing import Any

from pyrules.base.errors import InvalidInput
from pyrules.engine.hero import Hero
from pyrules.gurps.character import Character, Rows
from pyrules.gurps.character.model import LISTS
from pyrules.play.state import GurpsHero
from pyrules.table.foes.kind import FoeKind


def foe_of(hero: Hero) -> FoeKind:
    if not isinstance(hero.state, GurpsHero):
        raise InvalidInput("A foe comes from a GURPS sheet. Type a knight in from his numbers.")
    kind = FoeKind(
        hero.state.name, character=_for_a_foe(hero.state.character), notes=hero.state.notes
    )
    kind.validate()
    return kind


def _for_a_foe(character: Character) -> Character:
    """Unhurt, and without what only a builder or an export needs, which is most of its bulk."""
    lists: dict[str, Any] = {name: tuple(map(_bare, getattr(character, name))) for name in LISTS}
    attributes = tuple(replace(one, damage=0) for one in character.attributes)
    return replace(character, **lists, attributes=attributes, offered=Rows(), source="")


def _bare(row: Any) -> Any:
    if not hasattr(row, "weapons"):
        return replace(row, source="")
    weapons = tuple(replace(weapon, source="") for weapon in row.weapons)
    return replace(row, source="", needs=None, weapons=weapons)
