"""Fights that version 2 of the app has played at random open whole today, and go on."""

import json
from random import Random

import pytest

from fixtures.released import run_released
from harness.tab import Tab

pytestmark = pytest.mark.sweep

# What the table would miss. Both the released code and today's run it.
FACTS = """
import json, pyrules
from pyrules.engine import playing, stored
from pyrules.table.encounter.document import EncounterDocument

def fight_facts(fight):
    turn = fight.turn
    return [
        *(fight.posture, sorted(fight.conditions), [*fight.crippled]),
        [[one.kind, one.modifier] for one in fight.owed],
        [turn.manoeuvre, turn.option, turn.shock, turn.injury, turn.aim, len(turn.parried)],
    ]

def encounter_facts(document):
    state = document.state
    foes = [
        [group.name_of(foe), foe.hp_lost, foe.fate, foe.cancelled, fight_facts(foe.fight)]
        for group, foe in state.places.values()
    ]
    members = [[one.name, one.is_out] for one in state.members]
    return [state.round, state.turn, state.is_over, state.owed_rolls_wait, foes, members]

def hero_facts(hero):
    return [pyrules.sheet(hero).get("derived", {}).get("current"), fight_facts(hero.state.fight)]

def undone_in_turn(document, facts):
    found = [[entry.text for entry in document.journal], facts(document)]
    while document.undo:
        document = playing.play(document, {"do": "undo"}, lambda sides: 1, 0)
        found.append(facts(document))
    return found

def histories(encounter_file, hero_file):
    encounter = stored.read_document(json.loads(encounter_file), EncounterDocument)
    hero = pyrules.loads(hero_file)
    return [undone_in_turn(encounter, encounter_facts), undone_in_turn(hero, hero_facts)]

def tap_any(tab, chance):
    buttons = tab.soup("top", "main", "nav").select("[data-act], [data-form]")
    actions = [json.loads(one.get("data-act") or one["data-form"]) for one in buttons]
    moves = [one for one in actions if one.get("do") not in (None, "undo", "end", "end_fight")]
    return tab.act(chance.choice(moves)) if moves else {}
"""
PLAY = """
import sys
from random import Random
sys.path[:0] = [".", "tests"]
from harness.skirmish import ORC, RAIDER
from harness.tab import Tab

def blow(chance, campaign, most):
    places = ["Torso"] if campaign == "pendragon" else ["Torso", "Left Arm", "Right Leg", "Face"]
    hit = {"damage": chance.randint(1, most), "type": "cut", "location": chance.choice(places)}
    return {"do": "take_hit", **hit}

games = []
for seed, campaign in enumerate(["gurps", "conan", "pendragon"]):
    chance, gm, player = Random(seed), Tab(), Tab().example(campaign)
    screen = f"/hero/{player.hero_id}/fight"
    player.go(f"{screen}?panel=send")
    gm.act({"app": "open_link", "link": player.link()})
    gm.press("Start a party screen")
    board = gm.route.partition("?")[0]
    gm.act({"app": "new_encounter", "name": "The ford"})
    fight = gm.route.partition("?")[0]
    gm.act({"app": "type_foe", "foe": RAIDER if campaign == "pendragon" else ORC, "count": 3})
    if campaign == "pendragon":
        gm.act({"app": "type_foe", "foe": {"name": "Pict", "attack": 10, "damage": "4d6"}})
    else:
        gm.open_file("rival.json", Tab().example("conan").download("export"))
    gm.act({"do": "set_switches", "owed_rolls_wait": seed > 0})
    gm.act({"app": "bring_in_party", "begin": True})
    gm.go(fight), player.go(screen)
    for step in range(30):
        if step % 5 == 4:
            gm.act(blow(chance, campaign, 9) | {"foe": f"1.{chance.randint(1, 3)}"})
            player.act(blow(chance, campaign, 5))
        else:
            tap_any(gm, chance), tap_any(player, chance)
            gm.act({"do": "next_turn"})
    player.act(blow(chance, campaign, 1) | {"injury": 8, "location": "Torso"})
    files = [gm.download("export"), player.download("export")]
    gm.go(board)
    bestiary = json.loads(gm.download("export"))["parties"][0]["state"]["bestiary"]
    games.append({
        "files": files,
        "histories": histories(*files),
        "bestiary": [one["fighter"]["name"] for one in bestiary],
        "storage": [[gm.records, gm.shelf, fight], [player.records, player.shelf, screen]],
    })
print(json.dumps(games))
"""
exec(FACTS, TODAY := {})


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    return run_released(FACTS + PLAY, tmp_path_factory.mktemp("released"), version=2)


def devices(game):
    for records, database, route in game["storage"]:
        tab = Tab(dict(records), dict(database))
        tab.go(route)
        yield tab


def test_each_encounter_and_hero_is_as_it_was_at_every_step_back(games):
    for game in games:
        files = [tab.download("export") for tab in devices(game)]
        for source in (game["files"], files):
            assert json.loads(json.dumps(TODAY["histories"](*source))) == game["histories"]
    assert sum(len(steps) for game in games for steps in game["histories"]) > 100


def test_a_roll_that_was_owed_still_waits(games):
    owing = [game for game in games if game["histories"][1][1][1][3]]
    assert owing
    for game in owing:
        _, player = devices(game)
        assert player.soup("top").select_one(".owed")


def test_the_fight_goes_on_from_mid_round_with_foes_from_the_old_bestiary(games):
    for seed, game in enumerate(games):
        gm, player = devices(game)
        assert len(game["bestiary"]) == 2
        for name in game["bestiary"]:
            assert (
                f"Added 1 × {name}"
                in gm.act({"app": "add_from_bestiary", "name": name})["announce"]
            )
        chance = Random(seed)
        for tab in [gm, player] * 15:
            response = TODAY["tap_any"](tab, chance)
            assert not response.get("refused"), response["announce"]
