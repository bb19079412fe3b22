"""Finding a hero's row again, by its id or as people name it."""

from typing import NamedTuple

from pyrules import gurps
from pyrules.base.fields import (
    folded,
)
from pyrules.base.lookup import find, matches
from pyrules.play.rows.names import head
from pyrules.play.state import GurpsHero


class Named(NamedTuple):
    id: str
    name: str
    row: gurps.Attribute | gurps.Row


def abilities(hero: GurpsHero) -> list[Named]:
    """Everything that points are spent on."""
    return abilities_of(hero.character)


def abilities_of(character: gurps.Character) -> list[Named]:
    known = gurps.figures(character)
    return [
        *(Named(key, a.name, a.row) for key, a in known.attributes.items() if not a.hidden),
        *(
            Named(row.id, gurps.full_name(row), row)
            for row in (*character.skills, *character.spells)
            if not row.container
        ),
        *(Named(row.id, row.name, row) for row in character.traits if not row.container),
        *(Named(row.id, row.name, row) for row in character.languages),
    ]


def find_ability(hero: GurpsHero, target: str) -> Named:
    # Offers ask by id, once for every row, so that way must not list them all.
    row = gurps.find_row(hero.character, target)
    if isinstance(row, gurps.Attribute):
        return Named(row.id, hero.figures.attributes[row.id].name, row)
    if isinstance(row, gurps.Language) or (isinstance(row, gurps.Trait) and not row.container):
        return Named(row.id, row.name, row)
    if isinstance(row, gurps.Skill) and not row.container:
        return Named(row.id, gurps.full_name(row), row)
    rows = abilities(hero)
    if not matches(rows, target):
        # "Riding" will do for "Riding (Horse)", and "Basic Speed" for "Speed".
        short = [row._replace(name=head(row.name)) for row in rows]
        if matches(short, wanted := folded(target).removeprefix("basic ")):
            return find_ability(hero, find(short, wanted, "ability").id)
    return find(rows, target, "attribute, skill, trait or language")


def find_item(hero: GurpsHero, target: str) -> gurps.Item:
    row = gurps.find_row(hero.character, target)
    return row if isinstance(row, gurps.Item) else find(hero.character.items, target, "item")
