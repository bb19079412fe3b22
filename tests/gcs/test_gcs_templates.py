"""GCS's templates and modifier libraries: small ones of every shape, and real ones if at hand."""

import json
import random
from pathlib import Path

import pytest

import pyrules
from harness.choosing import choosing
from pyrules import gurps
from pyrules.gcs.modifier_lists import own_modifiers, read_modifiers

REAL = Path(__file__).parents[3] / "shared" / "gcs"
TEMPLATES, SHEETS = sorted(REAL.glob("templates/*.gct")), sorted(REAL.glob("v*/*.gcs"))
LISTS = ("traits", "advantages", "skills", "spells", "equipment")


def trait(name, points=0, **more):
    return {"name": name, "base_points": points, **more}


def skill(name, points, **more):
    return {"name": name, "difficulty": "dx/a", "points": points, **more}


def group(name, *children, **more):
    return {"name": name, "children": list(children), **more}


def picker(name, by, compare, number, *children, **more):
    qualifier = {"compare": compare, "qualifier": number} if compare else {}
    return group(name, *children, template_picker={"type": by, "qualifier": qualifier}, **more)


def opened(**lists):
    return pyrules.loads(json.dumps({"version": 5, "id": "B" + "a" * 16, **lists}), "gurps")


def choose(hero, target, *rows, **more):
    return pyrules.apply(hero, {"do": "choose", "target": target, "rows": rows, **more})


def names(hero, key):
    return [row["name"] for row in pyrules.sheet(hero)[key]]


def spent(hero):
    return pyrules.sheet(hero)["points"]["spent"]


THREE = trait("Keen", 5), trait("Quick", 10), trait("Wise", 15)


@pytest.mark.parametrize(
    ("by", "compare", "number", "allowed", "refused"),
    [
        ("count", "is", 2, ["Keen", "Wise"], ["Keen"]),
        ("count", "at_most", 1, [], ["Keen", "Wise"]),
        ("count", "at_least", 2, ["Keen", "Quick", "Wise"], ["Wise"]),
        ("count", "is_not", 1, [], ["Wise"]),
        ("points", "is", 15, ["Keen", "Quick"], ["Keen", "Wise"]),
        ("points", "at_most", 10, ["Keen"], ["Wise"]),
        ("points", "at_least", 20, ["Quick", "Wise"], ["Wise"]),
    ],
)
def test_a_choice_is_held_to_its_terms_unless_it_is_taken_anyway(
    by, compare, number, allowed, refused
):
    hero = opened(traits=[picker("Gifts", by, compare, number, *THREE)])
    assert names(choose(hero, "Gifts", *allowed), "traits") == allowed
    with pytest.raises(pyrules.Refusal, match="so far"):
        choose(hero, "Gifts", *refused)
    assert names(choose(hero, "Gifts", *refused, anyway=True), "traits") == refused


def test_a_choice_with_no_comparison_takes_anything():
    hero = opened(traits=[picker("Gifts", "points", "", 0, *THREE)])
    assert [spent(choose(hero, "Gifts", *rows)) for rows in ([], ["Keen", "Wise"])] == [0, 20]


def test_a_choice_inside_a_choice_opens_when_it_is_chosen_and_counts_for_what_it_may_cost():
    inner = picker("One gift", "count", "is", 1, *THREE)
    hero = opened(traits=[picker("Outer", "points", "is", 30, trait("Rich", 20), inner)])
    assert names(hero, "choices") == ["Outer"]
    with pytest.raises(pyrules.Refusal, match="5 to 15 so far"):
        choose(hero, "Outer", "One gift")
    hero = choose(hero, "Outer", "Rich", "One gift")
    assert (names(hero, "choices"), spent(hero)) == (["One gift"], 20)
    assert spent(choose(hero, "One gift", "Quick")) == 30


def test_a_package_comes_whole_and_its_points_join_a_skill_that_is_known():
    package = group("Fencer", skill("Rapier", 4), skill("Stealth", 2))
    ways = picker("Way", "points", "is", 6, package, skill("Bow", 6))
    hero = choose(opened(skills=[skill("Stealth", 2), ways]), "Way", "Fencer")
    points = {row["name"]: row["points"] for row in pyrules.sheet(hero)["skills"]}
    assert points == {"Stealth": 4, "Rapier": 4}


def test_a_choice_is_priced_with_the_modifiers_of_what_holds_it_and_not_its_own():
    limited = [{"name": "Psionic", "cost_adj": "-20%"}]
    gifts = picker("Gifts", "points", "is", 12, *THREE, modifiers=limited)
    hero = opened(traits=[group("Power", gifts, modifiers=limited)])
    assert spent(choose(hero, "Gifts", "Wise")) == 12


def test_a_row_that_is_switched_off_in_a_choice_is_on_when_chosen():
    hero = opened(traits=[picker("Gifts", "count", "is", 1, trait("Keen", 5, disabled=True))])
    assert spent(choose(hero, "Gifts", "Keen")) == 5


@pytest.mark.parametrize(("by", "number"), [("value", 30), ("weight", "4 lb")])
def test_gear_is_chosen_by_value_or_weight(by, number):
    rope = {"description": "Rope", "base_value": "15", "base_weight": "2 lb", "quantity": 2}
    tent = {"description": "Tent", "base_value": "80", "base_weight": "12 lb", "quantity": 1}
    hero = opened(equipment=[picker("", by, "at_most", number, rope, tent, description="Kit")])
    assert names(choose(hero, "Kit", "Rope"), "items") == ["Rope"]
    with pytest.raises(pyrules.Refusal):
        choose(hero, "Kit", "Tent")


def test_an_empty_choice_is_only_a_heading():
    hero = opened(traits=[picker("Ask the GM", "count", "is", 1)], spells=None)
    assert (names(hero, "choices"), spent(hero)) == ([], 0)


def test_a_races_drawbacks_are_outside_the_limit_and_a_meta_trait_counts_as_one():
    race = group("Troll", trait("Ugly", -8), container_type="ancestry")
    meta = group("Beast", trait("Mute", -25), trait("Fur", 1), container_type="meta_trait")
    assert pyrules.sheet(opened(traits=[race, meta]))["budget"]["disadvantages"] == 24


def test_a_container_goes_with_its_rows_and_the_choices_in_it():
    lens = group("Lens", trait("Oath", -5), picker("Gifts", "count", "is", 1, *THREE))
    action = {"do": "remove_row", "target": "Lens", "with_contents": True}
    hero = pyrules.apply(opened(traits=[lens, trait("Bold", 1)]), action)
    assert (names(hero, "traits"), names(hero, "choices")) == (["Bold"], [])


def test_a_cost_that_only_gcs_can_work_out_stands():
    odd = trait("Odd", 10, calc={"points": 7})
    hero = opened(traits=[odd, picker("Gifts", "points", "is", 7, odd | {"name": "Odder"})])
    assert (spent(hero), spent(choose(hero, "Gifts", "Odder"))) == (7, 14)


def test_a_templates_notes_and_body_plan_come_with_it():
    body = {"roll": "1d", "locations": [{"id": "shell", "table_name": "Shell", "dr_bonus": 3}]}
    hero = opened(notes=[{"markdown": "Slow.", "children": [{"text": "x" * 6000}]}], body_type=body)
    sheet = pyrules.sheet(hero)
    assert (sheet["derived"]["dr"], sheet["notes"][:9], len(sheet["notes"])) == (
        {"shell": 3},
        "Slow.\n\nxx",
        5000,
    )


def test_a_version_2_template_opens():
    halved = {"type": "modifier", "name": "Half", "cost_type": "percentage", "cost": -50}
    rows = [
        {"type": "advantage", "name": "Tough", "points_per_level": 4, "levels": "3"},
        {"type": "advantage", "name": "Wings", "base_points": 40, "modifiers": [halved]},
    ]
    race = {
        "type": "advantage_container",
        "name": "Imp",
        "container_type": "race",
        "children": rows,
    }
    hero = pyrules.loads(json.dumps({"type": "template", "version": 2, "advantages": [race]}))
    assert (hero.state.name, spent(hero), hero.campaign) == ("Imp", 32, "conan")


@pytest.mark.parametrize(
    ("lists", "saying"),
    [
        ({"traits": "Keen"}, "The template: traits must be a list"),
        ({"traits": [picker("Gifts", "luck", "is", 1, *THREE)]}, "“Gifts”, template_picker: type"),
        (
            {"traits": [picker("Gifts", "count", "is", "many", *THREE)]},
            "qualifier must be a number",
        ),
    ],
)
def test_a_damaged_template_says_where(lists, saying):
    with pytest.raises(pyrules.InvalidInput, match=saying):
        opened(**lists)


def test_a_rows_own_modifier_is_switched_on_in_the_export():
    options = [{"name": "Minor", "cost_adj": "-5"}, {"name": "Great", "cost_adj": "-15"}]
    hero = opened(traits=[trait("Vow", modifiers=[one | {"disabled": True} for one in options])])
    _, great = own_modifiers(hero.state.character.traits[0])
    like = {"name": great.name, "cost": {"amount": "-15"}}
    hero = pyrules.apply(hero, {"do": "add_modifier", "target": "Vow", "like": like})
    vow = next(row for row in json.loads(pyrules.gcs.dumps(hero))["traits"] if row["name"] == "Vow")
    assert [one.get("disabled", False) for one in vow["modifiers"]] == [True, False]
    assert vow["calc"]["points"] == -15


@pytest.mark.parametrize(
    ("document", "for_gear", "how"),
    [
        ({"version": 5, "rows": [{"id": "m" * 17, "name": "A", "cost_adj": "x2"}]}, False, "times"),
        (
            {"version": 2, "type": "modifier_list", "rows": [{"name": "A", "cost": 5}]},
            False,
            "percent",
        ),
        (
            {"version": 5, "rows": [group("G", {"name": "A", "cost": "+5"}, id="F" * 17)]},
            True,
            "add",
        ),
    ],
)
def test_a_modifier_library_is_for_traits_or_for_gear(document, for_gear, how):
    library = read_modifiers(document)
    assert (library.for_gear, [one.cost.how for one in library.modifiers]) == (for_gear, [how])


def leaves(rows):
    for row in rows or ():
        if not row.get("disabled"):
            yield from leaves(row["children"]) if "children" in row else [row]


def their_cost(document):
    traits = document.get("traits") or document.get("advantages") or ()
    learned = (*leaves(document.get("skills")), *leaves(document.get("spells")))
    return sum(row["calc"]["points"] for row in traits if not row.get("disabled")) + sum(
        int(row.get("points", 0)) for row in learned
    )


def assert_survives_gcs(hero):
    back = pyrules.loads(pyrules.gcs.dumps(hero), "gurps")
    assert gurps.differences(hero.state.character, back.state.character) == []
    assert pyrules.sheet(back)["unmet"] == pyrules.sheet(hero)["unmet"]


@pytest.mark.parametrize("path", SHEETS[::4], ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_real_sheets_rows_as_a_template_cost_what_gcs_says(path):
    sheet = json.loads(path.read_bytes())
    rows = {key: sheet[key] for key in LISTS if key in sheet}
    hero = pyrules.loads(json.dumps({"type": "template", "version": sheet["version"], **rows}))
    assert spent(hero) == their_cost(sheet)
    assert_survives_gcs(hero)


@pytest.mark.parametrize("path", TEMPLATES, ids=lambda path: path.stem)
def test_a_real_template_can_be_finished_and_goes_back_to_gcs(path):
    hero, chance = pyrules.loads(path.read_bytes(), "gurps"), random.Random(1)
    if not names(hero, "choices"):
        assert spent(hero) == their_cost(json.loads(path.read_bytes()))
    while choices := pyrules.sheet(hero)["choices"]:
        chance.shuffle(choices[0]["rows"])
        hero = pyrules.apply(hero, choosing(choices[0]))
    hero = pyrules.apply(hero, {"do": "finish_hero"})
    assert pyrules.loads(pyrules.dumps(hero)) == hero
    assert "template_picker" not in pyrules.gcs.dumps(hero)
    assert_survives_gcs(hero)
