"""The building phase: its budget, its steppers, and the built-in templates."""

import pytest

import pyrules
from harness.choosing import choosing, fitting
from harness.played import adventurer, invalid, plain, refusal
from pyrules import gurps
from pyrules.gurps.templates.built_in import TEMPLATES

NAMES = [template.name for template in TEMPLATES]


def building(settings=None, **start):
    return plain(settings, building=True, **start)


def choice(hero, name):
    return next(one for one in hero["choices"] if one["name"] == name)


def make_the_choices(hero):
    while hero["choices"]:
        assert fitting(hero["choices"][0])
        hero.hero = pyrules.apply(hero.hero, choosing(hero["choices"][0]))


@pytest.mark.parametrize("name", NAMES)
def test_every_package_of_a_built_in_template_makes_a_legal_hero_of_150_points(name):
    taken = building()
    taken.add_template(like=name)
    start = taken.hero
    for package in choice(taken, "Weapons")["rows"]:
        taken.hero = pyrules.apply(
            start, {"do": "choose", "target": "Weapons", "rows": [package["name"]]}
        )
        make_the_choices(taken)
        sheet = pyrules.sheet(taken.hero)
        assert (sheet["points"]["spent"], sheet["unmet"]) == (150, [])
        assert sheet["budget"]["disadvantages"] <= 50
        assert sheet["budget"]["money_left"] >= 0
        assert sheet["derived"]["dr"]["torso"] >= 1
        assert sheet["derived"]["encumbrance"] <= 2
        assert max(row["level"] for row in sheet["weapons"] if row["name"] != "Unarmed") >= 12


def test_each_school_of_the_wizard_brings_its_own_prerequisites():
    for schools in (["Fire", "Healing"], ["Healing", "The mind"]):
        hero = building()
        hero.add_template(like="wizard")
        hero.choose(target="Studies", rows=schools)
        assert hero["unmet"] == []


def test_nothing_is_a_correction_until_the_hero_is_finished():
    hero = building()
    hero.adjust(target="ST")
    hero.add_row(like="Bad Temper")
    hero.set_attribute(target="DX", value=12)
    hero.change_settings(settings={"point_budget": 100})
    hero.finish_hero()
    assert not any(entry["correction"] for entry in hero.entries)
    assert hero.adjust(target="ST")["correction"]
    with refusal("gurps.templates", "built already"):
        hero.finish_hero()


def test_a_budget_of_150_is_150_in_all_and_what_is_left_stays_unspent():
    hero = building(attributes={"ST": 12, "DX": 14}, items=[{"like": "Broadsword"}])
    assert hero["budget"] == {"points_left": 50, "disadvantages": 0, "limit": 50, "money_left": 500}
    hero.finish_hero()
    assert hero["points"] == {"spent": 100, "earned": 50, "total": 150}
    assert (hero["money"], hero["phase"], hero["budget"]) == (500, "play", None)
    hero.undo()
    assert (hero["phase"], hero["money"]) == ("building", 0)


@pytest.mark.parametrize(("trait", "money"), [("Struggling", 1000), ("Wealthy", 10000)])
def test_starting_money_follows_the_campaign_and_the_wealth_trait(trait, money):
    hero = building({"starting_wealth": "$2,000"}, traits=[{"like": trait}])
    hero.finish_hero()
    assert hero["money"] == money


def test_going_over_is_shown_to_the_gm_and_forbids_nothing():
    hero = building({"point_budget": 10, "disadvantage_limit": "-20"}, attributes={"DX": 13})
    for name in ("Greed", "Bad Temper", "Sleep"):
        hero.add_row(like=name)
    hero.add_item(like="Greatsword", quantity=2)
    assert hero.finish_hero()["details"] == [
        "Over the budget, by 26 points.",
        "Over the limit on disadvantages, by 5 points.",
        "Over the starting money, by $600.",
        "Sleep needs Daze.",
    ]
    assert (hero["points"]["earned"], hero["money"]) == (0, 0)
    told = pyrules.markup.hero(hero.hero, "text")
    assert "Over the budget" in told
    assert "needs Daze" in told


def test_lowered_attributes_count_as_disadvantages_and_quirks_do_not():
    hero = building(attributes={"IQ": 9}, traits=[{"name": "Hums", "points": -1}])
    assert hero["budget"]["disadvantages"] == 20


@pytest.mark.parametrize("verb", ["finish_hero", "start_adventure"])
def test_a_conan_hero_has_free_gear_and_goes_on_to_the_first_start(verb):
    hero = adventurer(building=True, items=[{"like": "Greatsword", "quantity": 2}])
    assert hero.play(verb)["details"] == []
    assert (hero["phase"], hero["adventure"], hero["money"]) == ("start", "Adventure 1", 0)
    assert hero["points"]["earned"] == 150


def test_without_the_wealth_roll_a_conan_hero_has_starting_wealth():
    hero = adventurer({"wealth_roll": False}, building=True)
    hero.finish_hero()
    assert hero["money"] == 1000


def test_a_step_shows_its_cost_and_stops_where_the_row_would_be_nothing():
    hero = building(
        skills=[{"like": "Stealth", "points": 2}],
        traits=[{"like": "Magery"}, {"like": "Charisma"}],
        languages=[{"name": "Elvish", "spoken": 1}],
        items=[{"like": "Torch"}],
    )
    steps = {
        ("Stealth", 1): "10 → 11, +2 pts",
        ("Stealth", "-1"): "10 → 9, −1 pt",
        ("Speed", -1): "5 → 4.75, −5 pts",
        ("Magery", -1): "1 → 0, −10 pts",
        ("Torch", 1): "1 → 2, $3 each",
    }
    assert {key: hero.offer("adjust", target=key[0], by=key[1]).effect for key in steps} == steps
    for name in ("Charisma", "Torch"):
        with refusal("gurps.templates", "goes no lower"):
            hero.adjust(target=name, by=-1)
    hero.adjust(target="Elvish", aspect="written")
    assert hero.listed("languages", "points") == {"Elvish": 2}


def test_ticked_rows_can_be_raised_and_count_only_once_they_are_chosen():
    hero = building()
    hero.add_template(like="Warrior")
    before = hero["points"]["spent"]
    rows = {row["name"]: row["id"] for row in choice(hero, "Advantages")["rows"]}
    hero.tick(target="Advantages", row="Luck")
    assert (
        "20 points from these: 18 so far"
        in hero.tick(target="Advantages", row="Lifting ST")["text"]
    )
    hero.tick(target="Advantages", row="Lifting ST", ticked=False)
    hero.tick(target="Advantages", row="Fearlessness")
    with refusal("gurps.templates", "17 so far"):
        hero.choose(target="Advantages")
    hero.add_modifier(target=rows["Luck"], name="Fickle", points=1)
    hero.adjust(target=rows["Fearlessness"])
    assert hero["points"]["spent"] == before
    hero.choose(target="Advantages")
    assert hero["points"]["spent"] == before + 20
    assert hero.listed("traits", "levels")["Fearlessness"] == 2
    assert "Fit" not in hero.listed("traits", "levels")


def test_a_row_is_chosen_once_and_only_from_its_own_choice():
    hero = building()
    hero.add_template(like="Thief")
    with invalid("only once"):
        hero.choose(target="Background", rows=["Brawling", "brawling", "Disguise"])
    with invalid("not among the rows"):
        hero.choose(target="Background", rows=["Luck"])


def test_a_second_template_adds_its_points_to_the_skills_of_the_first():
    hero = building()
    hero.add_template(like="Hunter")
    hero.add_template(like="Thief")
    assert [row["points"] for row in hero["skills"] if row["name"] == "Stealth"] == [8]
    assert hero["derived"]["dr"]["torso"] == 2
    hero.start_over()
    assert (hero["points"]["spent"], hero["choices"], hero["items"]) == (0, [], [])


def test_finishing_says_how_many_choices_it_leaves_behind():
    hero = building()
    hero.add_template(like="Warrior")
    assert hero.finish_hero()["details"] == ["4 choices left unmade."]
    assert hero["choices"] == []


def test_modifiers_and_self_control_change_the_cost():
    hero = building(traits=[{"like": "Danger Sense"}, {"like": "Greed"}], items=[{"like": "Axe"}])
    hero.add_modifier(target="Danger Sense", like="Costs Fatigue", levels=2)
    hero.add_modifier(target="Danger Sense", name="Only outdoors", percent="-30%")
    hero.tailor(target="Greed", self_control=6)
    hero.add_modifier(target="Axe", like="Balanced")
    assert hero.listed("traits", "points") == {"Danger Sense": 9, "Greed": -30}
    assert (hero.listed("items", "price"), hero["weapons"][0]["level"]) == ({"Axe": 250}, 5)
    hero.remove_modifier(target="Danger Sense", modifier="only outdoors")
    assert hero.listed("traits", "points")["Danger Sense"] == 14
    with invalid("has no self-control"):
        hero.tailor(target="Axe", self_control=6)


def test_a_blank_is_filled_wherever_it_stands():
    hero = building(
        skills=[{"like": "Knife"}],
        traits=[{"name": "Gift (@Skill@)", "points": 2, "bonuses": "+1 @Skill@"}],
    )
    key = hero["traits"][0]["id"]
    hero.fill_blanks(blanks=[{"target": key, "blank": "Skill", "words": "Knife"}])
    assert (hero["traits"][0]["name"], hero["skills"][0]["level"]) == ("Gift (Knife)", 11)


@pytest.mark.parametrize("name", NAMES)
def test_a_built_hero_comes_back_from_gcs_with_the_same_numbers(name):
    hero = building()
    hero.add_template(like=name)
    make_the_choices(hero)
    hero.add_modifier(target=hero["traits"][0]["id"], like="Emergencies Only")
    hero.add_row(like="Sleep")
    hero.finish_hero()
    back = pyrules.loads(pyrules.gcs.dumps(hero.hero), "gurps")
    assert back.state.character.adjustments == ()
    assert gurps.differences(hero.hero.state.character, back.state.character) == []
    assert [pyrules.sheet(back)[key] for key in ("points", "money", "unmet")] == [
        hero[key] for key in ("points", "money", "unmet")
    ]
