"""Heroes that the released commit has played at random open whole in today's code."""

import pytest

import pyrules
from fixtures.released import run_released

# Run by the released code: each game, with the sheet at every step back and without its draft.
PLAY = """
import json, sys
from random import Random
sys.path[:0] = [".", "tests/rules"]
import pyrules, random_play
from pyrules.app.examples import EXAMPLES
from pyrules.conan.picks import GEAR

starts = [*random_play.heroes().values(), pyrules.new("conan", EXAMPLES["conan"])]
games = []
for seed, hero in enumerate(starts * 2):
    chance = Random(seed)
    for stretch in range(3):
        if stretch == 2 and seed % 2:
            hero = pyrules.apply(hero, {"do": "begin_draft"})
        if hero.campaign == "conan":
            hero = pyrules.apply(hero, {"do": "add_item", **chance.choice(GEAR[:14])})
        hero = random_play.after_a_game(hero, chance, 12)
    game = {"file": pyrules.dumps(hero), "journal": pyrules.journal(hero), "sheets": []}
    if hero.state.draft:
        game["dropped"] = pyrules.sheet(pyrules.apply(hero, {"do": "drop_draft"}))
    while hero.undo:
        game["sheets"].append(pyrules.sheet(hero))
        hero = pyrules.apply(hero, {"do": "undo"})
    games.append(game | {"first": pyrules.sheet(hero)})
print(json.dumps(games))
"""
# Picks gain their rules in the migration, and these follow from them.
RECOMPUTED = {"weapons", "derived", "level"}


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    return run_released(PLAY, tmp_path_factory.mktemp("released"))


def assert_holds(now, then, aside=frozenset()):
    """Everything that the release showed is still there. Today's code may show more."""
    if isinstance(then, dict):
        for key in then.keys() - aside:
            assert_holds(now[key], then[key], aside)
    elif isinstance(then, list):
        for one, other in zip(now, then, strict=True):
            assert_holds(one, other, aside)
    else:
        assert now == then


def assert_same_sheet(hero, then):
    sheet = pyrules.sheet(hero)
    assert_holds(sheet, then, RECOMPUTED if hero.campaign == "conan" else frozenset())
    assert sheet["derived"]["current"] == then["derived"]["current"]
    assert {row["id"] for row in then["weapons"]} <= {row["id"] for row in sheet["weapons"]}


@pytest.mark.sweep
def test_the_journal_the_sheet_and_every_undo_step_survive(games):
    for game in games:
        hero = pyrules.loads(game["file"])
        assert pyrules.loads(pyrules.dumps(hero)) == hero
        assert pyrules.journal(hero) == game["journal"]
        for then in game["sheets"]:
            assert_same_sheet(hero, then)
            hero = pyrules.apply(hero, {"do": "undo"})
        assert_same_sheet(hero, game["first"])
        assert not hero.undo
    assert sum(len(game["sheets"]) for game in games) > 200


@pytest.mark.sweep
def test_an_open_draft_can_still_be_dropped(games):
    drafting = [game for game in games if "dropped" in game]
    assert len(drafting) == 5
    for game in drafting:
        hero = pyrules.apply(pyrules.loads(game["file"]), {"do": "drop_draft"})
        assert_same_sheet(hero, game["dropped"])
