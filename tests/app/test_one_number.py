"""A stat has one number: on the sheet, in a fight, on the GM's board, as a foe and in its roll."""

import math

import pytest

import pyrules
from harness.buttons import buttons_on
from harness.player import SHARED
from harness.situations import party_of
from harness.tab import Tab
from pyrules.engine.hero import CAMPAIGNS

SHEETS = sorted((SHARED / "gcs").glob("v*/*.gcs"))
EXAMPLES = ("gurps", "conan")


def under_a_third(pool, most):
    left = math.ceil(most / 3) - 1
    return [{"do": "set_current", "pool": pool, "to": left}], [{"do": "set_left", pool: left}]


def states(fighter):
    """The moves that lead to each, for a hero and then for a foe."""
    hit = {"do": "take_hit", "damage": 1, "type": "burn", "injury": max(1, fighter.hp // 4)}
    stunned = [{"do": "set_condition", "condition": "stunned"}]
    return {
        "fresh": ([], []),
        "reeling": under_a_third("hp", fighter.hp),
        "tired": under_a_third("fp", fighter.fp),
        "in shock": ([hit, {"do": "begin_turn"}], [hit, {"do": "next_turn", "who": None}]),
        "stunned": (stunned, stunned),
    }


def rolls_on(screen):
    """Each button that shows a number, by what it rolls."""
    return {
        (one.verb, one.action.get("defence") or one.action["target"]): one
        for one in buttons_on(screen)
        if one.verb in ("roll", "attack", "cast", "defend") and one.number is not None
        if not one.action.get("retreat")
    }


def numbers(buttons):
    return {key: one.number for key, one in buttons.items()}


def shown(tab, route, *regions):
    tab.go(route)
    return rolls_on(tab.soup(*regions))


def faults_between_screens(hero, as_a_foe):
    tab = Tab()
    tab.open_file("hero.json", pyrules.dumps(hero))
    sheet, fight = (shown(tab, f"/hero/{tab.hero_id}/{one}", "main") for one in ("sheet", "fight"))
    by_name = {}
    for button in (*sheet.values(), *fight.values()):
        roll = pyrules.apply(hero, button.action | {"dice": [10]}).journal[-1].roll
        if roll.needed != button.number:
            yield f"{button.label} needs {roll.needed}"
        if by_name.setdefault((roll.against.id, roll.name), roll.needed) != roll.needed:
            yield f"Fight has {button.label}, and the sheet {by_name[roll.against.id, roll.name]}"

    on_the_sheet = {one.label for one in sheet.values()}
    named = {label.rpartition(" ")[0]: label for label in on_the_sheet}
    gm = party_of(tab)
    for show in ("stats", "skills"):
        for one in shown(gm, f"{gm.route.partition('?')[0]}?show={show}", "main").values():
            label = one.label.rpartition(" for ")[0]
            if label not in on_the_sheet and (own := named.get(label.rpartition(" ")[0])):
                yield f"The board has {label}, and the sheet {own}"

    foes = numbers(as_a_foe)
    for key, number in numbers(fight).items():
        if foes.get(key, number) != number:
            yield f"{fight[key].label} is {foes[key]} for a foe"


def check(hero, file):
    gm, faults = Tab(), []
    gm.act({"app": "found_party", "campaign": "gurps", "name": "Tuesday"})
    gm.act({"app": "new_encounter", "name": "The ford"})
    screen = gm.route.partition("?")[0]
    assert not gm.open_file("foe.gcs", file)["refused"]
    gm.act({"app": "bring_in_party", "begin": True})
    for state, (own, foes) in states(hero.state.fighter).items():
        played, table = hero, gm.copied(screen)
        for action in own:
            played = pyrules.apply(played, action)
        for action in foes:
            assert not table.act({"who": "1.1"} | action)["refused"]
        as_a_foe = shown(table, f"{screen}?panel=fighter&who=1.1", "panel")
        assert ("defend", "dodge") in as_a_foe
        faults += (f"{state}: {fault}" for fault in faults_between_screens(played, as_a_foe))
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("campaign", EXAMPLES)
def test_an_example_hero(campaign):
    hero = pyrules.loads(Tab().example(campaign).download("export"))
    check(hero, pyrules.gcs.dumps(hero))


@pytest.mark.parametrize("path", SHEETS, ids=lambda path: path.name)
@pytest.mark.sweep
def test_a_real_sheet(path):
    hero = pyrules.loads(path.read_bytes(), campaign="gurps")
    # A foe starts unhurt, whatever its sheet says.
    for pool in hero.state.figures.pools.values():
        hero = pyrules.apply(hero, {"do": "set_current", "pool": pool.row.id, "to": pool.maximum})
    check(hero, path.read_bytes())


@pytest.mark.parametrize("state", ["fresh", "reeling", "tired", "stunned", "drunk"])
def test_a_knight(state):
    knight = pyrules.loads(Tab().example("pendragon").download("export"))
    moves = states(CAMPAIGNS["pendragon"].fighter(knight.state))
    moves["drunk"] = ([{"do": "add_effect", "name": "drunk"}], [])
    for action in moves[state][0]:
        knight = pyrules.apply(knight, action)
    assert not [*faults_between_screens(knight, {})]


@pytest.mark.parametrize("pool", ["HP", "FP"])
def test_under_a_third_dodge_is_halved_once_and_before_the_shield(pool):
    tab = Tab().example("gurps")
    assert shown(tab, tab.route)["roll", "dodge"].number == 11
    tab.act({"do": "set_current", "pool": pool, "to": 3})
    assert shown(tab, tab.route)["roll", "dodge"].number == 5 + 2
    assert shown(tab, f"/hero/{tab.hero_id}/fight")["defend", "dodge"].number == 5 + 2


def test_the_gm_rolls_a_default_as_an_effect_leaves_it():
    tab = Tab()
    tab.act({"app": "new_hero", "campaign": "gurps", "start": {"attributes": {"DX": 12}}})
    tab.act({"do": "add_effect", "name": "drunk"})
    gm = party_of(tab)
    for one in (tab, gm):
        one.act({"do": "roll", "target": "Stealth"} | ({"hero": tab.hero_id} if one is gm else {}))
        assert one.notice.entry.roll.needed == 12 - 5 - 2
