"""Joining a party, and the settings that a hero plays by."""

from dataclasses import dataclass, field, replace
from typing import Any

from pyrules.base.errors import InvalidInput
from pyrules.base.fields import Name
from pyrules.base.records import recast
from pyrules.engine.dice import Dice
from pyrules.engine.hero import CAMPAIGNS, Hero, campaign_named
from pyrules.engine.moves import Outcome, move
from pyrules.engine.rules import SETTINGS
from pyrules.engine.settings import chosen_settings, read_settings, setting_changes, with_settings
from pyrules.engine.state import JoinedParty, State
from pyrules.house_rules import HouseRules, tallies_under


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


@move("Change the settings")
def change_settings(hero: Hero, action: ChangeSettings, _: Dice) -> Outcome[State]:
    campaign, old = CAMPAIGNS[hero.campaign], hero.state.settings
    new = chosen_settings(campaign, action.settings, old)
    changes = setting_changes(old, new)
    text = "Changed the campaign's settings." if changes else "Kept the settings as they were."
    state = with_settings(campaign, hero.state, new)
    return Outcome(state, SETTINGS, text, details=changes, correction=bool(changes))


@move("Join", role="bookkeeping", outlives_draft=True)
def join_table(hero: Hero, action: JoinTable, _: Dice) -> Outcome[State]:
    own, campaign = CAMPAIGNS[hero.campaign], campaign_named(action.campaign or hero.campaign)
    if not campaign.admits(own):
        raise InvalidInput(f"A {own.title} hero can't join a {campaign.title} table.")
    before, new = recast(hero.state, campaign.state), read_settings(campaign, action.settings)
    state = replace(with_settings(campaign, before, new), party=JoinedParty(action.id, action.name))
    action.house.validate()
    house = action.house.public
    state = replace(state, house=house, tallies=tallies_under(house, before.tallies))
    changes = (*setting_changes(before.settings, new), *house.changes_from(before.house))
    if campaign is not own:
        changes = (f"Campaign: {own.title} → {campaign.title}", *changes)
    return Outcome(state, SETTINGS, f"Joined {action.name}.", details=changes, campaign=campaign.id)


MOVES = (change_settings, join_table)
