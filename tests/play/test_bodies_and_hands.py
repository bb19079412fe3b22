"""Natures, crippling, hands, effects and hazards, for a hero of ST, DX and HT 12."""

import pytest

import pyrules
from harness.played import invalid, plain, refusal, soldier


def hero(*traits, **more):
    return plain(**soldier("Maren", *traits, **more))


def needs(one, verb, **fields):
    return one.play(verb, dice=[10], **fields)["needed"]


def owed(one):
    return [roll["for"] for roll in one["fight"]["owed"]]


@pytest.mark.parametrize(
    ("trait", "hit", "injury"),
    [
        ("Vulnerability (Crushing x2)", {"type": "cr"}, 8),
        ("Vulnerable to Fire (x3)", {"type": "burn"}, 12),
        ("Vulnerability (Crushing x2)", {"type": "cut"}, 6),
        ("Vulnerability (Silver x4)", {"type": "cr"}, 4),
        ("Vulnerability (Silver x4)", {"type": "cr", "vulnerable": True}, 16),
        ("Injury Tolerance (Damage Reduction 3)", {"type": "cr"}, 2),
        ("Injury Tolerance (No Neck)", {"type": "cut", "location": "neck"}, 6),
        ("Immunity to Metabolic Hazards", {"type": "tox"}, 0),
        ("Fit", {"type": "cr nw"}, 0),
    ],
)
def test_what_a_nature_makes_of_4_damage(trait, hit, injury):
    assert hero(trait).take_hit(damage=4, **hit)["wound"]["injury"] == injury


@pytest.mark.parametrize(
    ("trait", "injury", "rolls", "is_dead"),
    [
        ("Fit", 24, ["death", "knockdown"], False),
        ("Fragile (Unnatural)", 24, [], True),
        ("Unkillable", 100, ["knockdown"], False),
        ("Unkillable", 132, [], True),
        ("Supernatural Durability", 119, [], False),
        ("Supernatural Durability", 120, [], True),
    ],
)
def test_what_it_takes_to_kill(trait, injury, rolls, is_dead):
    one = hero(trait)
    one.take_hit(damage=injury, type="burn")
    assert (owed(one), "dead" in one["fight"]["conditions"]) == (rolls, is_dead)


def test_what_is_not_applied_is_named_beside_the_wound():
    assert "Not counted: Berserk." in hero("Berserk").take_hit(damage=2, type="cr")["details"]


def test_regeneration_goes_by_turns_and_by_rest():
    quick, slow = hero("Regeneration (Very Fast)"), hero("Regeneration (Regular)")
    for one in (quick, slow):
        one.set_current(pool="HP", to=5)
        one.begin_turn()
    slow.rest(minutes=180)
    assert [one["derived"]["current"]["HP"] for one in (quick, slow)] == [6, 8]


def crippled(place, **more):
    one = hero(**more)
    one.take_hit(damage=7, type="burn", location=place)
    one.resolve(dice=[5])
    return one


def test_a_crippled_leg_fells_and_keeps_down():
    one = crippled("Left Leg")
    assert one["fight"]["posture"] == "lying"
    with refusal("gurps.crippling"):
        one.set_posture(posture="standing")
    with refusal("gurps.defences", "crippled leg"):
        one.defend(defence="dodge", retreat=True)


def test_a_crippled_sword_arm_drops_the_sword_until_the_other_hand_takes_it():
    one = crippled("Right Arm")
    assert one["fight"]["held"] == ["Medium shield"]
    with refusal("gurps.crippling"):
        one.attack(target="Broadsword")
    with refusal("gurps.defences"):
        one.defend(defence="parry")
    one.hold(items=["Broadsword"])
    one.rest(minutes=1)
    one.resolve(dice=[5])
    assert needs(one, "attack", target="Broadsword") == 13 - 4


def test_a_shield_on_a_crippled_arm_gives_one_less_and_no_block():
    whole = hero()
    whole.set_current(pool="HP", to=5)
    one = crippled("Left Arm")
    assert needs(one, "defend", defence="dodge") == needs(whole, "defend", defence="dodge") - 1
    with refusal("gurps.defences"):
        one.defend(defence="block")


@pytest.mark.parametrize(
    ("total", "nights", "is_mended"), [(9, 9, True), (14, 9, False), (14, 61, True)]
)
def test_after_the_fight_a_roll_says_when_it_mends(total, nights, is_mended):
    one = crippled("Left Arm")
    one.end_fight()
    one.resolve(dice=[total], months_dice=2)
    one.sleep(nights=nights, faces=[2] * 200)
    assert (not one["fight"]["crippled"]) == is_mended


def test_an_archer_has_no_block_until_a_one_handed_weapon_brings_the_shield_back():
    one = hero(gear=("Broadsword", "Medium shield", "Bow"))
    dodge = needs(one, "defend", defence="dodge")
    assert "needs a Ready" in str(one.attack(target="Bow", dice=[16])["details"])
    assert needs(one, "defend", defence="dodge") == dodge - 2
    with refusal("gurps.defences"):
        one.defend(defence="block")
    one.attack(target="Broadsword", manoeuvre="attack", dice=[16])
    assert needs(one, "defend", defence="block") == 11


def test_an_effect_of_two_turns_is_gone_as_the_third_begins():
    one = hero()
    one.add_effect(name="Blessed", bonuses="+1 attacks", turns=2)
    found = [needs(one, "attack", target="Broadsword", manoeuvre="attack") for _ in range(3)]
    assert found == [14, 14, 13]


@pytest.mark.parametrize(
    ("trait", "penalty"), [("Fit", 4), ("High Pain Threshold", 2), ("Low Pain Threshold", 8)]
)
def test_pain_reaches_skills_and_spares_defences_and_two_of_a_name_do_not_add(trait, penalty):
    one = hero(trait)
    for _ in range(2):
        one.add_effect(name="Severe Pain")
    assert needs(one, "attack", target="Broadsword") == 13 - penalty
    assert needs(one, "defend", defence="parry") == 11


def test_extra_effort_costs_a_point_of_fatigue_each_time():
    one = hero()
    assert needs(one, "defend", defence="parry", effort=True) == 13
    assert needs(one, "attack", target="Broadsword", rapid_strike=True, effort=True) == 10
    assert one["derived"]["current"]["FP"] == 10


@pytest.mark.parametrize(("soft", "dice"), [(False, "2d crushing"), (True, "1d crushing")])
def test_a_fall_of_five_yards(soft, dice):
    assert hero().offer("fall", yards=5, soft=soft).effect == dice


def test_a_poison_owes_a_roll_each_cycle_until_one_succeeds():
    one = hero()
    one.poison(name="Adder venom", resistance=-2, damage="1d toxic", cycles=3)
    assert one.resolve(dice=[11], damage_dice=[4])["needed"] == 10
    assert (one["derived"]["current"]["HP"], owed(one)) == (8, ["poison"])
    one.resolve(dice=[10])
    assert (owed(one), one["fight"]["effects"]) == ([], [])


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ({"do": "fall", "yards": -3}, "Yards"),
        ({"do": "add_effect", "name": "Odd", "bonuses": "+2 Swagger"}, "Swagger"),
        ({"do": "add_effect", "name": "drunk", "turns": 1_000_000}, "1,000"),
        ({"do": "poison", "damage": "lots"}, "lots"),
        ({"do": "hold", "items": ["Lute"]}, "Lute"),
        ({"do": "take_hit", "damage": 5, "type": "cut", "distance": 2}, "explosion"),
    ],
)
def test_bad_input_names_its_cause(action, cause):
    with invalid(cause):
        pyrules.apply(hero().hero, action)


def test_a_traps_shock_falls_on_the_next_roll_and_ends_with_it():
    one = hero()
    one.take_hit(damage=1, type="burn")
    assert [needs(one, "roll", target="DX") for _ in range(2)] == [11, 12]
    assert needs(one, "attack", target="Broadsword") == 13


@pytest.mark.parametrize(
    "out",
    [
        {"do": "set_condition", "condition": "mortally wounded"},
        {"do": "set_current", "pool": "FP", "to": -12},
    ],
)
def test_one_who_is_out_neither_attacks_nor_defends_nor_gives_first_aid(out):
    one = hero()
    one.set_current(pool="HP", to=3)
    one.hero = pyrules.apply(one.hero, out)
    for action in ({"do": "attack", "target": "Broadsword"}, {"do": "defend", "defence": "parry"}):
        with refusal("gurps.turns"):
            pyrules.apply(one.hero, action)
    with refusal("gurps.recovery"):
        one.first_aid()


def test_no_rest_or_sleep_passes_over_a_poisons_roll():
    hero = plain(attributes={"HT": 12})
    hero.poison(cycles=3, minutes=60)
    hero.resolve(dice=[16], damage_dice=[2])
    assert hero.offer("sleep").rule == "gurps.hazards"
    assert "Rested 60 minutes" in hero.rest(minutes=600)["text"]
    hero.resolve(dice=[5])
    assert not hero.offer("sleep").refusal


def test_nights_of_sleep_stop_at_a_slow_poisons_next_roll():
    hero = plain(attributes={"HT": 12})
    hero.poison(cycles=3, minutes=2 * 24 * 60)
    hero.resolve(dice=[16], damage_dice=[4])
    assert "Slept 2 nights" in hero.sleep(nights=30)["text"]
    assert [one["for"] for one in hero["fight"]["owed"]] == ["poison"]
