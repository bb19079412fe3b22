"""Seeded fuzzing. Any error but InvalidInput or a Refusal fails a test."""

import json
from contextlib import suppress
from random import Random

import pytest

import pyrules
from harness.played import invalid, reloaded
from harness.random_play import (
    ADVENTURER,
    KNIGHT,
    after_a_game,
    attempt,
    conan_actions,
    damaged,
    heroes,
    pendragon_actions,
)

ROUNDS = 250
ATTACK = {"skill": "Bow", "damage": "thr+1 imp", "range": "x15/x20"}
MORE_ACTIONS = {
    "conan": [
        {"do": "edit_row", "target": "Bow", "points": 2, "attribute": "IQ", "difficulty": "H"},
        {"do": "edit_row", "target": "Magery", "points": 5, "per_level": 3, "levels": 2},
        {"do": "edit_item", "item": "Mail", "price": 9, "quantity": 2, "attacks": [ATTACK]},
        {"do": "add_item", "name": "Pack", "like": {"level": 2, "modifiers": [{"name": "Big"}]}},
        {"do": "add_row", "what": "skill", "name": "Feint", "like": {"name": "F", "limit": 4}},
        {"do": "add_row", "what": "trait", "name": "Rage", "like": {"self_control": 12}},
        {"do": "set_attribute", "target": "HP", "value": 12},
        {"do": "set_current", "pool": "HP", "by": -3},
        {"do": "change_settings", "settings": {"quality_prices": {"blade": {"good": 2}}}},
        {"do": "update_sheet", "name": "Y", "unspent": 3, "character": {"size": 1, "ids_used": 0}},
        {"do": "update_sheet", "name": "Y", "character": {"attributes": [{"id": "st"}]}},
        {"do": "accept_grant", "id": "g", "verb": "gain_money", "fields": {"amount": 5}},
    ],
    "pendragon": [
        {"do": "set_stat", "target": "Sword", "level": 4},
        {"do": "add_skill", "name": "Siege", "attribute": "IQ", "first": 1, "default": -5},
        {"do": "edit_knight", "glory": 5, "year": 500, "pools": {"chips": 1}, "events": []},
        {"do": "reaction", "approve": ["Grim"], "dice": [3, 3, 3]},
        {"do": "roll", "target": "Sword", "against": 12, "their_roll": 9},
        {"do": "set_current", "pool": "FP", "to": 2},
        {"do": "roll_dice", "expression": "2d+1", "dice": [2, 2]},
        {"do": "offer_advantages", "choices": [{"name": "Manor", "points": 5}]},
        {"do": "join_table", "id": "t", "name": "Logres", "settings": {"read_chips": 2}},
    ],
}


def show(hero):
    """Everything that a screen asks of a hero."""
    json.dumps([pyrules.sheet(hero), pyrules.journal(hero)], allow_nan=False)
    pyrules.offers(hero)
    pyrules.markup.hero(hero)
    pyrules.markup.summary(hero)


def saved_in_mid_draft(name, chance):
    hero = pyrules.apply(after_a_game(heroes()[name], chance, 14), {"do": "begin_draft"})
    return pyrules.dumps(after_a_game(hero, chance, 5))


@pytest.mark.parametrize("name", ["by hand", "through GCS", "knight"])
@pytest.mark.parametrize("part", ["state", "undo", "journal"])
def test_a_damaged_save_is_refused_or_else_plays(name, part):
    chance = Random(f"{name} {part}")
    document, refused = json.loads(saved_in_mid_draft(name, chance)), 0
    for _ in range(ROUNDS // 5):
        try:
            hero = pyrules.loads(json.dumps(document | {part: damaged(document[part], chance)}))
        except pyrules.InvalidInput:
            refused += 1
            continue
        for verb in ("drop_draft", "undo", "undo", "undo"):
            hero = attempt(hero, {"do": verb}, chance) or hero
        show(reloaded(hero))
    assert 0 < refused < ROUNDS // 5


@pytest.mark.parametrize(
    ("section", "change", "cause"),
    [
        ("languages", {"spoken": 4}, "at most 3"),
        ("skills", {"id": " "}, "an id of its own"),
        ("items", {"id": "st"}, "an id of its own"),
        ("skills", {"spell": True}, "mixed up"),
    ],
)
def test_a_save_with_a_row_that_could_not_be_played_is_refused(section, change, cause):
    document = json.loads(pyrules.dumps(heroes()["by hand"]))
    document["state"]["character"][section][0] |= change
    with invalid(cause):
        pyrules.loads(json.dumps(document))


def test_a_save_cut_short_anywhere_is_refused():
    text = saved_in_mid_draft("knight", Random(1)).rstrip()
    for length in range(1, len(text), 7):
        with invalid("cut short"):
            pyrules.loads(text[:length])


@pytest.mark.parametrize("name", ["by hand", "knight"])
def test_a_damaged_action_is_refused_or_else_leaves_a_hero_who_loads(name):
    chance, hero, applied = Random(name), heroes()[name], 0
    usual = conan_actions if hero.campaign == "conan" else pendragon_actions
    for _ in range(ROUNDS * 2):
        action = chance.choice(usual(hero, chance) + MORE_ACTIONS[hero.campaign])
        if after := attempt(hero, damaged(action, chance), chance):
            assert reloaded(after) == after
            show(after)
            applied += 1
    assert 0 < applied < ROUNDS


@pytest.mark.parametrize(("campaign", "start"), [("conan", ADVENTURER), ("pendragon", KNIGHT)])
def test_a_damaged_start_is_refused_or_else_makes_a_hero_who_loads(campaign, start):
    chance, made = Random(campaign), []
    for _ in range(ROUNDS):
        with suppress(pyrules.InvalidInput):
            made.append(pyrules.new(campaign, damaged(start, chance)))
    assert 0 < len(made) < ROUNDS
    for hero in made:
        assert reloaded(hero) == hero
        show(hero)


def test_a_damaged_gcs_sheet_is_refused_or_else_makes_a_hero_who_loads():
    chance, made = Random(5), []
    sheet = json.loads(pyrules.gcs.dumps(heroes()["by hand"]))
    for _ in range(ROUNDS // 10):
        with suppress(pyrules.InvalidInput):
            made.append(pyrules.loads(json.dumps(damaged(sheet, chance))))
    assert made
    for hero in made:
        assert reloaded(hero) == hero
