from itertools import product

import pytest

import pyrules
from harness.played import adventurer, at_the_start, invalid, knight

THROWS = list(product(range(1, 7), repeat=3))
AXE = {"name": "Axe", "kind": "cutting", "attacks": [{"skill": "DX", "damage": "sw+2 cut"}]}


def outcomes(hero, action):
    """The hero after each of the 216 throws."""
    return [pyrules.apply(hero.hero, action | {"dice": list(faces)}) for faces in THROWS]


def stated_chance(hero, action):
    return pytest.approx(float(pyrules.offer(hero.hero, action).effect.split("%")[0]), abs=0.051)


def last(hero):
    return pyrules.journal(hero)[-1]


@pytest.mark.parametrize("modifier", [-9, -3, 0, 5, 6, 9])
def test_the_chance_to_succeed_is_that_of_every_throw(modifier):
    hero, action = adventurer(), {"do": "roll", "target": "DX", "modifier": modifier}
    wins = sum(last(after)["result"].endswith("success") for after in outcomes(hero, action))
    assert 100 * wins / 216 == stated_chance(hero, action)


@pytest.mark.parametrize("modifier", [-4, 0, 3])
def test_so_are_the_chances_of_an_upgrade_and_of_rare_gear(modifier):
    hero = at_the_start({"rare_gear_reaction": "neutral"}, items=[AXE])
    hero.take_gear(name="Lotus", rare=True)
    action = {"do": "upgrade", "item": "Axe", "modifier": modifier}
    finer = sum("fine" in pyrules.sheet(h)["items"][0]["quality"] for h in outcomes(hero, action))
    assert 100 * finer / 216 == stated_chance(hero, action)
    action = {"do": "rule_on_gear", "item": "Lotus", "modifier": modifier}
    kept = sum(len(pyrules.sheet(after)["items"]) == 2 for after in outcomes(hero, action))
    assert 100 * kept / 216 == stated_chance(hero, action)


def test_so_is_the_chance_of_a_good_reaction():
    sir, action = knight(reputations={"Grim": 2}), {"do": "reaction", "approve": ["Grim"]}
    good = sum(last(after)["total"] >= 13 for after in outcomes(sir, action))
    assert 100 * good / 216 == stated_chance(sir, action) == 50


@pytest.mark.parametrize("against", [7, 12, 19])
def test_so_is_the_chance_to_win_a_contest(against):
    hero, action = adventurer(), {"do": "roll", "target": "ST", "against": against}
    ways = {total: sum(sum(faces) == total for faces in THROWS) for total in range(3, 19)}
    wins = 0
    for mine, theirs in product(ways, repeat=2):
        after = pyrules.apply(hero.hero, action | {"dice": [mine], "their_roll": theirs})
        wins += ways[mine] * ways[theirs] * last(after)["details"][0].startswith("Contest won")
    assert 100 * wins / 216**2 == stated_chance(hero, action)


@pytest.mark.parametrize(
    ("mine", "theirs", "verdict"),
    [(7, 11, "won by 2"), (9, 11, "tied"), (10, 13, "won by 1"), (14, 13, "lost by 3")],
)
def test_a_contest_of_10_against_12_goes_to_the_better_margin(mine, theirs, verdict):
    entry = adventurer().roll(target="ST", against=12, dice=[mine], their_roll=theirs)
    assert entry["rule"] == "gurps.contests"
    assert entry["details"][0].startswith(f"Contest {verdict}:")


def test_a_hit_rolls_damage_and_a_miss_does_not():
    hero = adventurer(items=[AXE])
    assert hero.roll(target="Axe", faces=[3, 3, 3, 5])["details"] == ["Damage 7 cut (1d+2: 5)."]
    assert hero.roll(target="Axe", faces=[5, 5, 5])["details"] == []
    assert hero.roll(target="Axe", dice=[9])["details"] == ["A hit: roll 1d+2 cut for damage."]


def test_a_cut_does_at_least_1_and_a_punch_may_do_0():
    assert knight().roll(target="Dagger", faces=[1, 2, 2, 1])["details"][0].startswith("Damage 1 ")
    punch = next(row["id"] for row in adventurer()["weapons"] if row["usage"] == "Punch")
    assert adventurer().roll(target=punch, faces=[2, 2, 2, 1])["details"][0].startswith("Damage 0 ")


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("2d+1", [3, 4], 8),
        ("d100", [73], 73),
        ("D%", [9], 9),
        ("1d − 3", [1], -2),
        ("2d4×10", [1, 4], 50),
    ],
)
def test_free_dice(expression, faces, total):
    entry = knight().roll_dice(expression=expression, faces=faces)
    assert (entry["rule"], entry["dice"], entry["total"]) == ("table.dice", faces, total)


@pytest.mark.parametrize("expression", ["", "7", "0d", "101d", "d1001", "d0", "2d+", "two dice"])
def test_free_dice_are_1_to_100_dice_of_up_to_1000_sides(expression):
    with invalid():
        knight().roll_dice(expression=expression)


@pytest.mark.parametrize("dice", [[5, 2, 4], [11], 11, "11", "5 2 4", " 5,2, 4 ", "5+2+4", "524"])
def test_real_dice_are_faces_or_a_total(dice):
    entry = adventurer().roll(target="HT", dice=dice)
    assert (entry["total"], entry["real_dice"]) == (11, True)


@pytest.mark.parametrize(
    "dice", [[], [2], [19], [3, 4], [0, 5, 5], [1, 1, 1, 1], [3.5, 3, 3], [True, 2, 2], "", "x", {}]
)
def test_what_three_dice_cannot_show_is_invalid(dice):
    with invalid():
        adventurer().roll(target="HT", dice=dice)


def test_a_move_with_no_roll_takes_no_dice():
    with invalid("no dice"):
        adventurer().earn_points(points=1, dice=[10])


def test_pyrules_own_d100_shows_1_to_100():
    hero = at_the_start().hero
    totals = [last(pyrules.apply(hero, {"do": "roll_wealth"}))["total"] for _ in range(200)]
    assert 1 <= min(totals) < 25 and 75 < max(totals) <= 100
