"""The commands that make a hero."""

from dataclasses import replace

from pyrules import api
from pyrules.app.commands import links
from pyrules.app.commands.hero_moves import MoveRequest
from pyrules.app.examples import EXAMPLES
from pyrules.app.storage.kinds import HEROES
from pyrules.app.visit import Result, Visit, hero_route, route_to
from pyrules.base.fields import choice
from pyrules.base.files import Json


def new_hero(
    visit: Visit,
    campaign: str,
    start: Json,
    first: Json | None = None,
    tab: str = "sheet",
    settings: Json | None = None,
) -> Result:
    """`first` is a move that is part of the making, so undo leaves it alone."""
    hero = api.new(campaign, start, settings)
    if first:
        hero = replace(api.apply(hero, MoveRequest.read(visit, first).action), undo=())
    hero = links.welcome(visit, hero)
    return Result(hero_route(hero, tab), links.joined(hero))


def open_example(visit: Visit, campaign: str) -> Result:
    example = EXAMPLES[choice(campaign, EXAMPLES)]
    for held in visit.roster.listed():
        if (held.campaign, held.name) == (campaign, example["name"]):
            return Result(route_to(HEROES, held.id))
    hero = visit.roster.add(api.new(campaign, example))
    return Result(links.who_joins(visit, [hero]) or hero_route(hero))


COMMANDS = (new_hero, open_example)
