"""Conan Chronicles: the adventure start, with its gear, atrophy, advancement and wealth."""

from pyrules.conan import corrections, sheet
from pyrules.conan.advancement import advance, buy_off, learn
from pyrules.conan.adventure import begin_play, lock_inventory, start_adventure
from pyrules.conan.adventurer import Adventurer, settled
from pyrules.conan.atrophy import atrophy
from pyrules.conan.belongings import buy, carry, craft, discard, find, sell, trade
from pyrules.conan.creation import create
from pyrules.conan.gear import rule_on_gear, take_gear
from pyrules.conan.payment import earn_points
from pyrules.conan.rolling import reaction, roll, set_current
from pyrules.conan.settings import Settings
from pyrules.conan.signature import set_signature
from pyrules.conan.upgrades import choose_feature, decline_upgrade, note_flaw, upgrade
from pyrules.conan.wealth import gain_money, roll_wealth, spend_money
from pyrules.engine.moves import Campaign, Moves

CAMPAIGN = Campaign(
    id="conan",
    title="Conan Chronicles",
    state=Adventurer,
    settings=Settings,
    create=create,
    moves=Moves.of(
        *(roll, reaction, set_current, start_adventure, lock_inventory, begin_play),
        *(take_gear, rule_on_gear, upgrade, choose_feature, decline_upgrade, note_flaw),
        *(set_signature, buy, find, craft, trade, sell, discard, carry),
        *(roll_wealth, gain_money, spend_money, atrophy, advance, learn, buy_off, earn_points),
        *corrections.MOVES,
    ),
    sheet=sheet.sheet,
    outline=sheet.outline,
    candidates=sheet.candidates,
    interlude="start",
    grantable=("earn_points", "find", "gain_money", "rule_on_gear"),
    apply_settings=settled,
)
