"""Finding a hit location on any body plan, and which of a human's it is wounded like."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from pyrules.base.errors import InvalidInput
from pyrules.base.fields import folded, shown
from pyrules.gurps.character.body import Location

Part = Literal["torso", "groin", "vitals", "skull", "eye", "face", "neck", "limb", "extremity"]

Side = Literal["right", "left"]
RANDOM = "random"
# The first that fits stands, so a "Forehand" is no arm and "Tail Fin" no limb (B552).
_PARTS: tuple[tuple[Part, re.Pattern[str]], ...] = (
    ("eye", re.compile(r"\beyes?\b")),
    ("skull", re.compile(r"\b(skull|brain)s?\b")),
    ("face", re.compile(r"\bfaces?\b")),
    ("neck", re.compile(r"\bnecks?\b")),
    ("vitals", re.compile(r"\b(vitals?|heart)\b")),
    ("groin", re.compile(r"\bgroin\b")),
    ("extremity", re.compile(r"(hand|foot|feet|\bfin|\btail|paw|extremity)s?\b")),
    ("limb", re.compile(r"(arm|leg|wing|limb|tentacle)s?\b")),
    ("torso", re.compile(r"\b(torso|chest|abdomen|body)\b")),
)
_SINGULAR = {"feet": "foot", "vitals": "vitals"}


def part_of(plan: Sequence[Location], spot: Location) -> Part:
    """By its id, else its name, else the location that it is in. Anything else is a torso."""
    outer = next((one for one in plan if one.id == spot.parent), spot)
    for word in (spot.id, spot.name, outer.id, outer.name):
        if part := next((part for part, fits in _PARTS if fits.search(folded(word))), None):
            return part
    return "torso"


def torso_of(plan: Sequence[Location]) -> Location:
    """Where a blow lands when no place is named: on a body with no torso, the easiest place."""
    return max(plan, key=lambda spot: (spot.id == "torso", not spot.parent, spot.penalty))


def name_of(spot: Location) -> str:
    return spot.name or spot.id.title()


def side_of(name: str) -> Side:
    """A hit on an unnamed side is to the right."""
    return "left" if "left" in folded(name).split() else "right"


def _by_id(plan: Sequence[Location], wanted: str) -> Location | None:
    for key in (wanted, _SINGULAR.get(wanted, wanted.removesuffix("s"))):
        if same := [spot for spot in plan if folded(spot.id) == key]:
            return same[0] if len(same) == 1 else replace(same[0], name=key.title())
    return None


def nearest_location(plan: Sequence[Location], name: str) -> Location:
    """For a blow that was aimed at another body plan: the like of that place, or the torso."""
    with suppress(InvalidInput):
        return find_location(plan, name)
    part = part_of((), Location(name))
    alike = [spot for spot in plan if part != "torso" and part_of(plan, spot) == part]
    return max(alike, key=lambda spot: side_of(spot.name) == side_of(name), default=torso_of(plan))


def find_location(plan: Sequence[Location], name: str) -> Location:
    """By name or id. "Arm" alone is either arm, and is called so."""
    wanted = folded(name)
    if not wanted:
        return torso_of(plan)
    if named := [spot for spot in plan if folded(spot.name) == wanted]:
        return named[0]
    if spot := _by_id(plan, wanted):
        return spot
    if wanted == "torso":
        return torso_of(plan)
    side, _, part = wanted.partition(" ")
    if side in ("left", "right") and (spot := _by_id(plan, part)):
        return replace(spot, name=f"{side} {spot.id}".title())
    places = ", ".join(dict.fromkeys(spot.id for spot in plan[:30]))
    raise InvalidInput(f"This body has no location called {shown(name)}. It has {places}.")
