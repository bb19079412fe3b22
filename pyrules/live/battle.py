"""An encounter as the players see it. It is worded afresh from typed facts: its log has numbers."""

from collections.abc import Iterator
from itertools import islice

from pyrules.base.wording import counted
from pyrules.engine.document import UNDO_DEPTH
from pyrules.engine.journal import Entry, newest_first
from pyrules.engine.results import Struck, SuccessRoll
from pyrules.gurps import rolls
from pyrules.gurps.character.body import HUMANOID, Location
from pyrules.gurps.combat.wounds import Wound
from pyrules.live.messages import Battle, Face, Health, Line
from pyrules.play.fighting.defending import defend
from pyrules.play.fighting.hits import receive
from pyrules.play.fighting.telling import strike_line
from pyrules.table.encounter import order
from pyrules.table.encounter.document import EncounterDocument
from pyrules.table.encounter.state import Encounter, Foe, Member

MOST_TOLD = 4
LONGEST_LINE = 600


def battle_of(document: EncounterDocument) -> Battle:
    encounter, bodies = document.state, list[tuple[Location, ...]]()
    everyone = order.everyone(encounter) if encounter.round else []
    faces = tuple(
        _of_a_foe(encounter, one, bodies) if isinstance(one, Foe) else _of_a_hero(one)
        for one in everyone
    )
    seen = {one.id: one.name for one in faces if one.is_foe}
    recent = list(islice(newest_first(document.journal), UNDO_DEPTH))
    movers = {step.entry: str(step.action.get("who", "")) for step in document.undo}
    lines = (
        Line(entry.number, text[:LONGEST_LINE], entry.at)
        for entry, is_undone in recent
        if not is_undone and (text := " ".join(_told(entry, movers.get(entry.number, ""), seen)))
    )
    return Battle(
        document.id,
        encounter.round,
        encounter.turn if any(one.id == encounter.turn for one in faces) else "",
        not encounter.is_running,
        faces if encounter.is_running else (),
        tuple(bodies) if encounter.is_running else (),
        tuple(islice(lines, MOST_TOLD))[::-1],
        tuple(entry.number for entry, is_undone in recent if is_undone),
    )


def _of_a_hero(member: Member) -> Face:
    return Face(member.id, member.name, member.document, health="down" if member.is_out else "")


def _of_a_foe(encounter: Encounter, foe: Foe, bodies: list[tuple[Location, ...]]) -> Face:
    group = encounter.find(foe.id)[0]
    whole, name = group.kind.fighter, group.name_of(foe)
    if foe.is_out:
        return Face(foe.id, name, is_foe=True, health="fled" if foe.fate == "fled" else "down")
    is_grave = 3 * (whole.hp - foe.hp_lost) < whole.hp or foe.fate == "beaten"
    health: Health = "badly hurt" if is_grave else "hurt" if foe.hp_lost > 0 else ""
    marks = (*foe.fight.conditions, *[foe.fight.posture] * (foe.fight.posture != "standing"))
    if whole.body != HUMANOID and whole.body not in bodies:
        bodies.append(whole.body)
    member = encounter.member_for(foe.fight.target)
    return Face(
        foe.id,
        name,
        is_foe=True,
        health=health,
        marks=marks,
        on=member.id if member else "",
        size=whole.size,
        body=bodies.index(whole.body) if whole.body in bodies else None,
        is_beaten=foe.fate == "beaten",
    )


def _told(entry: Entry, who: str, seen: dict[str, str]) -> Iterator[str]:
    """`who` made the move, if one foe did. `seen` has the names of those who have appeared."""
    if who and who not in seen:
        return
    name, every = seen.get(who, ""), entry.every(SuccessRoll)
    for struck in entry.every(Struck):
        if struck.strike.by.who in seen and struck.victim and struck.victim.document:
            is_seen = not struck.victim.who or struck.victim.who in seen
            yield strike_line(struck.strike, struck.victim.name if is_seen else "something")
    if misses := sum(one.landing is not None and not one.landing.location for one in every):
        yield f"{name} misses." if name else f"Missed: {counted(misses, 'attack')} by the foes."
    if not name:
        return
    wounds = entry.every(Wound)
    if wounds:
        is_hurt = any(one.injury for one in wounds)
        yield f"{name} is {'wounded' if is_hurt else 'hit, and unharmed'}."
    elif entry.do in (defend.verb, receive.verb) and every and not every[0].contest:
        is_made = rolls.succeeded(rolls.success(every[0].needed - every[0].margin, every[0].needed))
        yield f"{name} {'wards it off' if is_made else 'fails to ward it off'}."
