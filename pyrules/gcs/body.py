"""The hit locations in a sheet's settings, and the DR that each has."""

from collections.abc import Iterator

from pyrules.base.files import Json
from pyrules.base.wording import plain
from pyrules.gcs.entries import Entry
from pyrules.gcs.patching import present
from pyrules.gurps import Figures, Protection
from pyrules.gurps.character import Location
from pyrules.gurps.character.body import HUMANOID

# Id, name, how many of the totals of 3d6 strike it, and the penalty to aim at it (B552).
_HUMANOID_TABLE = (
    ("eye", "Eyes", 0, -9),
    ("skull", "Skull", 2, -7),
    ("face", "Face", 1, -5),
    ("leg", "Right Leg", 2, -2),
    ("arm", "Right Arm", 1, -2),
    ("torso", "Torso", 2, 0),
    ("groin", "Groin", 1, -3),
    ("arm", "Left Arm", 1, -2),
    ("leg", "Left Leg", 2, -2),
    ("hand", "Hand", 1, -4),
    ("foot", "Foot", 1, -4),
    ("neck", "Neck", 2, -5),
    ("vitals", "Vitals", 0, -3),
)


def location_entries(table: Entry, parent: str = "") -> Iterator[tuple[Entry, str]]:
    """Each location with the id of the one that it lies within."""
    for entry in table.entries("locations"):
        yield entry, parent
        yield from location_entries(entry.entry("sub_table"), entry.key("id"))


def read_body(table: Entry) -> tuple[Location, ...]:
    """Nothing for a humanoid."""
    locations = tuple(
        Location(
            entry.key("id"),
            entry.text("table_name") or entry.text("choice_name"),
            entry.whole("dr_bonus"),
            parent,
        )
        for entry, parent in location_entries(table)
    )
    humanoid = {(spot.id, spot.dr, "") for spot in HUMANOID}
    return () if {(spot.id, spot.dr, spot.parent) for spot in locations} == humanoid else locations


def humanoid_table() -> Json:
    own_dr = {spot.id: spot.dr for spot in HUMANOID}
    locations, first = [], 3
    for key, name, slots, penalty in _HUMANOID_TABLE:
        rolls = "-".join(map(str, sorted({first, first + slots - 1}))) if slots else "-"
        first += slots
        names = {"id": key, "choice_name": name.split()[-1], "table_name": name}
        numbers = present(slots=slots, hit_penalty=penalty, dr_bonus=own_dr[key])
        locations.append(names | numbers | {"calc": {"roll_range": rolls}})
    return {"name": "Humanoid", "roll": "3d", "locations": locations}


def protections(table: Entry, known: Figures) -> Iterator[tuple[Entry, Protection]]:
    entries = [entry for entry, _ in location_entries(table)]
    if known.character.locations:
        return zip(entries, known.dr, strict=False)
    by_id = {spot.id: spot for spot in known.dr}
    return ((entry, by_id[entry.key("id")]) for entry in entries if entry.key("id") in by_id)


def refresh_dr(table: Entry, known: Figures) -> None:
    for entry, spot in protections(table, known):
        dr = {kind: plain(more.value) for kind, more in (("all", spot.dr), *spot.against)}
        entry.data["calc"] = entry.calc.data | {"dr": dr}
