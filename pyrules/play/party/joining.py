"""Joining a party, and the settings that a hero plays by."""

import zlib
from dataclasses import dataclass, field, replace
from typing import Any

from pyrules.base.errors import InvalidInput, Refusal
from pyrules.base.fields import Label, Name
from pyrules.base.files import write_json
from pyrules.base.records import recast, unstructure
from pyrules.engine.dice import Dice
from pyrules.engine.hero import CAMPAIGNS, Hero, campaign_named
from pyrules.engine.moves import Outcome, move
from pyrules.engine.rules import SETTINGS
from pyrules.engine.settings import chosen_settings, read_settings, setting_changes, with_settings
from pyrules.engine.state import Edition, JoinedParty, State
from pyrules.house_rules import HouseRules, Tally, tallies_under


@dataclass(frozen=True)
class ChangeSettings:
    settings: dict[str, Any]


@dataclass(frozen=True)
class JoinTable:
    id: Name
    name: Name
    settings: dict[str, Any] = field(default_factory=dict)
    # The table's campaign, where it is not the hero's own.
    campaign: Name | None = None
    house: HouseRules = HouseRules()
    sender: Label = ""


@move("Change the settings")
def change_settings(hero: Hero, action: ChangeSettings, _: Dice) -> Outcome[State]:
    campaign, old = CAMPAIGNS[hero.campaign], hero.state.settings
    new = chosen_settings(campaign, action.settings, old)
    changes = setting_changes(old, new)
    text = "Changed the campaign's settings." if changes else "Kept the settings as they were."
    state = with_settings(campaign, hero.state, new)
    return Outcome(state, SETTINGS, text, details=changes, correction=bool(changes))


@move("Join", role="bookkeeping", outlives_draft=True, deliverable=True)
def join_table(hero: Hero, action: JoinTable, _: Dice) -> Outcome[State]:
    own, campaign = CAMPAIGNS[hero.campaign], campaign_named(action.campaign or hero.campaign)
    if not campaign.admits(own):
        raise InvalidInput(f"A {own.title} hero can't join a {campaign.title} table.")
    before, new = recast(hero.state, campaign.state), read_settings(campaign, action.settings)
    state = replace(with_settings(campaign, before, new), party=JoinedParty(action.id, action.name))
    action.house.validate()
    house = action.house.public
    edition = Edition(action.id, house.revision, mark_of(unstructure(new), house))
    # A program that names no revision is not sending one of a series.
    if (action.sender or house.revision) and _is_superseded(edition, before):
        raise Refusal(SETTINGS, f"{before.name} has had newer rules from {action.name} than these.")
    is_new = before.party is None or before.party.id != action.id
    tallies = _brought_along(before.tallies, house) if is_new else before.tallies
    state = replace(state, house=house, tallies=tallies_under(house, tallies))
    state = replace(state, editions=_with_edition(_editions(before), edition))
    changes = (*setting_changes(before.settings, new), *house.changes_from(before.house))
    if campaign is not own:
        changes = (f"Campaign: {own.title} → {campaign.title}", *changes)
    text = f"Joined {action.name}." if is_new else f"Took the present rules of {action.name}."
    return Outcome(state, SETTINGS, text, details=changes, campaign=campaign.id)


def mark_of(settings: dict[str, Any], house: HouseRules) -> int:
    return zlib.crc32(write_json(settings).encode(), house.mark)


def _editions(state: State) -> tuple[Edition, ...]:
    """A hero who joined under version 2 of the stored form has only the revision."""
    if state.party is None or state.editions:
        return state.editions
    return (Edition(state.party.id, state.house.revision),)


def _is_superseded(edition: Edition, state: State) -> bool:
    own = [one for one in _editions(state) if one.party == edition.party]
    return edition in own[:-1] or any(one.revision > edition.revision for one in own)


def _with_edition(held: tuple[Edition, ...], new: Edition) -> tuple[Edition, ...]:
    kept = (one for one in held if one.party != new.party or one.revision == new.revision)
    return (*(one for one in kept if one != new), new)


def _brought_along(tallies: tuple[Tally, ...], house: HouseRules) -> tuple[Tally, ...]:
    """Another party's counter may have the same id, and be something else."""
    return tuple(
        one for one in tallies if not (rule := house.get(one.id)) or rule.title == one.title
    )


MOVES = (change_settings, join_table)
