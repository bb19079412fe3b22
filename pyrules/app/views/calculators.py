"""The calculators that stand beside the rules. Each asks the engine, through a stand-in hero."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any, get_args

from pyrules import api
from pyrules.base.errors import InvalidField, InvalidInput
from pyrules.base.fields import Count, Modifier, Points
from pyrules.base.files import Json
from pyrules.base.records import structure
from pyrules.conan import upgrades, wealth
from pyrules.conan.settings import Settings
from pyrules.engine.playing import Offer
from pyrules.gurps.character.body import HUMANOID_PARTS
from pyrules.gurps.combat import damage_types
from pyrules.gurps.combat.nature import Build
from pyrules.gurps.quality import KINDS, QUALITIES
from pyrules.pendragon import glory

DEFAULTS = {"price": 500, "starting_wealth": Settings().starting_wealth, "glory": 4000}
DEFAULTS |= {"damage": 7, "hp": 10, "dr": 0, "divisor": 1}
OPTIONS = {
    "kinds": [kind for kind in KINDS if kind != "plain"],
    "qualities": QUALITIES,
    "defaults": DEFAULTS,
    "damage_types": damage_types.NAMES,
    "locations": [spot.id for spot in HUMANOID_PARTS],
    "builds": get_args(Build),
}
SAMPLE_ROLLS = (1, 25, 50, 75, 100)


def _field(given: dict[str, str], name: str, kind: object, default: object) -> Any:
    try:
        value: Any = structure(given.get(name, default), kind)  # type: ignore[arg-type]
    except InvalidField as error:
        raise InvalidInput(f"{name.title()} {error.problem}.") from None
    return value


def upgrade_odds(given: dict[str, str]) -> list[upgrades.Prospect]:
    item: Json = {"name": "It", "price": DEFAULTS["price"], "kind": "blade"}
    item |= {key: given[key] for key in ("price", "kind", "quality", "signature") if key in given}
    try:
        state = api.new("conan", {"items": [item]}).state
    except InvalidField as error:
        raise InvalidInput(f"The {error.path[-1]} {error.problem}.") from None
    if state.character.items[0].kind == "plain":
        raise InvalidInput("Plain gear has no quality levels.")
    return upgrades.prospects(
        state, state.character.items[0], _field(given, "modifier", Modifier, 0)
    )


def wealth_by_roll(given: dict[str, str]) -> dict[int, Decimal]:
    settings = {key: given[key] for key in ("starting_wealth",) if key in given}
    hero = api.apply(api.new("conan", {}, settings), {"do": "start_adventure"})
    if "roll" in given:
        rolled = api.apply(hero, {"do": "roll_wealth", "dice": given["roll"]})
        return {rolled.state.start.wealth_roll: rolled.state.money}
    return {roll: wealth.wealth_for(hero.state, roll) for roll in SAMPLE_ROLLS}


def glory_grants(given: dict[str, str]) -> Json:
    total = _field(given, "glory", Points, DEFAULTS["glory"])
    level = glory.level_of(total)
    pools = glory.pooled(glory.grant(n) for n in range(1, level + 1))
    return {
        "level": level,
        "pools": vars(pools),
        "worth": glory.worth(pools),
        "to_next": (level + 1) * glory.GLORY_A_LEVEL - total,
        "next": glory.listed(glory.grant(level + 1)),
    }


def wound_from_a_hit(given: dict[str, str]) -> Offer:
    hp = _field(given, "hp", Count, DEFAULTS["hp"])
    build = _field(given, "body", Build, "living")
    start = {"attributes": {"ST": _field(given, "st", Count, hp), "HP": hp}}
    hero = api.new("gurps", start | {"traits": [{"name": build, "points": 0}]})
    hit: Json = {"do": "take_hit", "type": "cut"} | {key: DEFAULTS[key] for key in ("damage", "dr")}
    fields = ("damage", "type", "location", "dr", "divisor", "flexible")
    return api.offer(hero, hit | {key: given[key] for key in fields if key in given})


# By the last part of their address: title, campaign and the function that answers.
CALCULATORS: dict[str, tuple[str, str, Callable[[dict[str, str]], object]]] = {
    "upgrade": ("Upgrade odds", "conan", upgrade_odds),
    "wealth": ("Wealth", "conan", wealth_by_roll),
    "wound": ("Wound calculator", "gurps", wound_from_a_hit),
    "glory": ("What glory grants", "pendragon", glory_grants),
}
