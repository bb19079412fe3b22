"""The commands that make, delete and bring back heroes."""

from dataclasses import replace

from pyrules import api
from pyrules.app.commands import importing
from pyrules.app.examples import EXAMPLES
from pyrules.app.routes import Route
from pyrules.app.visit import Notice, Result, Visit, hero_route
from pyrules.base.errors import InvalidInput
from pyrules.base.files import Json


def new_hero(
    visit: Visit, campaign: str, start: Json, first: Json | None = None, tab: str = "sheet"
) -> Result:
    """`first` is a move that is part of the making, so undo leaves it alone."""
    hero = api.new(campaign, start)
    hero = importing.welcome(visit, replace(api.apply(hero, first), undo=()) if first else hero)
    return Result(hero_route(hero, tab), importing.joined(hero))


def open_example(visit: Visit, campaign: str) -> Result:
    example = EXAMPLES[campaign]
    tried = [hero for hero in visit.heroes(campaign) if hero.state.name == example["name"]]
    return Result(hero_route(tried[0])) if tried else new_hero(visit, campaign, example)


def delete_hero(visit: Visit) -> Result:
    hero = visit.hero()
    visit.roster.delete(hero.id)
    undo = {"app": "bring_back", "hero": hero.id}
    return Result(Route(), Notice(f"Deleted {hero.state.name}.", undo=undo))


def bring_back(visit: Visit, hero: str) -> Result:
    visit.roster.bring_back(hero)
    return Result(hero_route(visit.hero(hero)), Notice(f"{visit.hero(hero).state.name} is back."))


def erase_hero(visit: Visit, hero: str) -> Result:
    visit.roster.erase(hero)
    return Result(Route(), Notice("Erased for good."))


def open_last_good(visit: Visit, hero: str) -> Result:
    spare = visit.roster.last_good(hero)
    if spare is None:
        raise InvalidInput("This device has no good copy of that hero. Restore a backup.")
    text = "Opened the last good copy. The unreadable record is kept as it was."
    return Result(hero_route(visit.roster.add(spare)), Notice(text))


def remove_library(visit: Visit, library: str) -> Result:
    visit.libraries.remove(library)
    return Result(visit.route, Notice("Removed the library."))
