"""A hero made by hand has the numbers that an imported one has."""

import json

import pytest

import pyrules
from pyrules import InvalidInput, Refusal, gurps


def hero(campaign="gurps", **start):
    return pyrules.new(campaign, {"name": "Tam", "attributes": {"ST": 12, "DX": 13}} | start)


def after(one, *actions):
    for verb, fields in actions:
        one = pyrules.loads(pyrules.dumps(pyrules.apply(one, {"do": verb, **fields})))
    return one


def like(*names):
    return [{"like": name} for name in names]


def row(one, section, name):
    return next(found for found in pyrules.sheet(one)[section] if found["name"] == name)


def derived(one):
    return pyrules.sheet(one)["derived"]


def details(one):
    return " ".join(pyrules.journal(one)[-1]["details"])


def test_a_picks_name_supplies_what_is_not_given_in_any_spelling():
    one = after(hero(money=600), ("buy", {"like": " leather  ARMOR", "name": "Old jerkin"}))
    jerkin = row(one, "items", "Old jerkin")
    assert (jerkin["price"], jerkin["kind"], derived(one)["dr"]["groin"]) == (100, "armour", 2)
    assert pyrules.sheet(one)["money"] == 500
    with pytest.raises(InvalidInput, match="no built-in item called “Laser”"):
        after(one, ("find", {"like": "Laser"}))
    with pytest.raises(InvalidInput, match="Price is missing"):
        after(one, ("buy", {"name": "Rope"}))


def test_a_skill_a_spell_and_a_trait_can_be_learned_by_a_picks_name_alone():
    learn = [("learn", {"like": name}) for name in ("Survival (Desert)", "Magery", "Light")]
    one = after(hero(earned=17), *learn)
    assert row(one, "skills", "Survival (Desert)")["level"] == 9
    assert (row(one, "spells", "Light")["level"], pyrules.sheet(one)["points"]["earned"]) == (9, 0)


def test_a_row_with_a_picks_name_gains_its_rules_and_keeps_its_cost():
    traits = [{"name": "combat reflexes", "points": 10}, {"name": "Bad Temper", "points": -5}]
    skills = [{"name": "Broadsword", "points": 12}, {"name": "Shortsword", "points": 0}]
    one = hero(traits=traits, skills=skills)
    assert (derived(one)["dodge"], row(one, "skills", "Shortsword")["level"]) == (9, 14)
    assert [trait["points"] for trait in pyrules.sheet(one)["traits"]] == [10, -5]
    assert one.state.character.traits[1].self_control == 12


@pytest.mark.parametrize(
    ("trait", "reaction"),
    [
        ({"name": "Reputation (Hero)", "per_level": 5, "levels": 2}, 2),
        ({"name": "Reputation (Thief)", "per_level": -5, "levels": 2}, -2),
        ({"name": "Reputation +3 (Pirates)", "points": 5}, 3),
        ({"name": "Reputation", "points": -10}, -2),
    ],
)
def test_a_levelled_trait_counts_however_its_level_is_typed(trait, reaction):
    assert [one.value for one in hero(traits=[trait]).state.figures.reactions.values()] == [
        reaction
    ]


@pytest.mark.parametrize(
    ("name", "points", "number"), [("Greed (9)", -22, 9), ("Greed (15)", -7, 15)]
)
def test_a_self_control_number_in_the_name_is_not_charged_twice(name, points, number):
    one = hero(traits=[{"name": name, "points": points}])
    assert row(one, "traits", name)["points"] == points
    assert one.state.character.traits[0].self_control == number


def test_acute_hearing_gives_a_hearing_roll():
    one = after(hero(traits=[{"like": "Acute Hearing", "levels": 2}]))
    assert one.state.figures.attributes["hearing"].value.value == 12


def test_the_shield_skill_keeps_its_name_through_gcs_and_suits_a_librarys_shield():
    one = hero(skills=[{"name": "Shield", "difficulty": "E", "points": 4}])
    text = pyrules.gcs.dumps(one)
    assert json.loads(text)["skills"][0]["specialization"] == "Shield"
    assert row(pyrules.loads(text), "skills", "Shield")["level"] == 15


@pytest.mark.parametrize("verb", ["learn", "add_row"])
def test_signature_gear_twice_is_one_row_a_level_higher(verb):
    again = (verb, {"what": "trait", "name": "Signature Gear", "per_level": 1})
    (trait,) = pyrules.sheet(after(hero(earned=2), again, again))["traits"]
    assert (trait["levels"], trait["points"]) == (2, 2)


@pytest.mark.parametrize(("skill", "damage"), [("Brawling", "1d cr"), ("Karate", "1d+1 cr")])
def test_kicking_keeps_the_damage_bonus_of_its_skill(skill, damage):
    one = hero(skills=[{"like": skill, "points": 12}, {"like": "Kicking"}])
    (kick,) = [weapon for weapon in pyrules.sheet(one)["weapons"] if weapon["usage"] == "Kick"]
    assert (kick["level"], kick["damage"]) == (row(one, "skills", skill)["level"] - 1, damage)


def test_a_technique_asks_for_its_skill():
    one = hero(skills=[{"like": "Broadsword", "points": 2}, {"like": "Feint (Broadsword)"}])
    assert row(one, "skills", "Feint (Broadsword)")["level"] == 14
    with pytest.raises(InvalidInput, match="which skill Feint is for"):
        hero(skills=like("Feint"))


def test_a_typed_weapon_has_its_figures_and_a_kind_guessed_from_its_damage():
    swing = {
        "damage": "sw+3 cut",
        "skill": "Polearm",
        "strength": 13,
        "parry": "0u",
        "reach": "2,3",
    }
    attacks = [swing | {"defaults": "Broadsword-1"}, {"damage": "thr+3 imp"}]
    one = hero(
        skills=[{"like": "Broadsword", "points": 2}], items=[{"name": "Bill", "attacks": attacks}]
    )
    bills = [w for w in one.state.figures.weapons.values() if w.name == "Bill"]
    assert [(w.level.value, w.parry_note, w.reach) for w in bills] == [(11, "U", "2,3")] * 2
    assert row(one, "items", "Bill")["kind"] == "cutting"
    with pytest.raises(InvalidInput, match="is not a Parry"):
        hero(items=[{"name": "Bill", "attacks": [swing | {"parry": "good"}]}])


def test_typed_armour_has_dr_by_type():
    one = hero(items=[{"name": "Silk", "dr": 3, "dr_against": {"cr": 1}, "flexible": True}])
    torso = next(spot for spot in one.state.figures.dr if spot.id == "torso")
    assert (str(torso), one.state.character.items[0].notes) == ("3, 1 against crushing", "Flexible")


@pytest.mark.parametrize(
    "text",
    [
        "+1 Dodge, +1 Stealth per level; +3 HT against poison, −1 reactions from cats",
        "dodge +1, Stealth+1/level\n3 to HT against poison; -1 reaction from cats",
    ],
)
def test_typed_bonuses_apply(text):
    trait = {"name": "Catlike", "per_level": 5, "levels": 2, "bonuses": text}
    one = hero(traits=[trait], skills=[{"like": "Stealth", "points": 2}])
    known = one.state.figures
    assert (known.dodge.value, row(one, "skills", "Stealth")["level"]) == (9, 15)
    assert {when: n.value for when, n in (known.reactions | known.conditionals).items()} == {
        "from cats": -1,
        "to HT against poison": 3,
    }
    assert derived(after(one, ("edit_row", {"target": "Catlike", "bonuses": "none"})))["dodge"] == 8


def test_a_bonus_with_no_number_is_named_as_one():
    with pytest.raises(InvalidInput, match="“quick” is not a bonus"):
        hero(traits=[{"name": "Fast", "bonuses": "quick"}])


@pytest.mark.parametrize("verb", ["find", "buy", "craft", "add_item"])
def test_armour_or_a_shield_is_only_carried_while_a_like_piece_is_worn(verb):
    one = hero(money=999, items=like("Mail shirt", "Medium shield"))
    more = [(verb, {"like": name}) for name in ("Pot helm", "Leather armour", "Small shield")]
    one = after(one, *more)
    assert [item["worn"] for item in pyrules.sheet(one)["items"]] == [True] * 3 + [False] * 2
    assert (derived(one)["dr"]["torso"], derived(one)["dodge"]) == (4, 10)
    assert "carried, not worn: Medium shield is on" in details(one)


def test_wearing_is_play_and_one_shield_takes_anothers_place():
    one = hero(items=like("Medium shield", "Small shield"))
    one = after(one, ("wear", {"item": "Small shield"}))
    assert [item["worn"] for item in pyrules.sheet(one)["items"]] == [False, True]
    assert (derived(one)["dodge"], pyrules.journal(one)[-1]["correction"]) == (9, False)


def test_spare_mail_that_is_stowed_and_taken_up_again_is_still_spare():
    one = hero(items=like("Mail shirt", "Mail hauberk"))
    trip = [("carry", {"item": "Mail hauberk", "carried": way}) for way in (False, True)]
    assert derived(after(one, *trip))["dr"]["torso"] == 4


@pytest.mark.parametrize(
    "moves",
    [
        [("Quiver", False), ("Quiver", True)],
        [("Arrows", False), ("Quiver", False), ("Quiver", True)],
        [("Quiver", False), ("Arrows", True), ("Quiver", True)],
        [("Pack", False), ("Quiver", True), ("Pack", True)],
    ],
)
def test_a_quiver_keeps_its_arrows_and_its_place_however_they_are_stowed(moves):
    document = json.loads(pyrules.gcs.dumps(hero()))
    rows = []
    for name in ("Arrows", "Quiver", "Pack"):
        rows = [{"description": name, "quantity": 1, "base_weight": "1 lb", "children": rows}]
    one = pyrules.loads(json.dumps(document | {"equipment": rows}))
    back = after(one, *(("carry", {"item": name, "carried": way}) for name, way in moves))
    places = [[(i.parent, i.carried) for i in h.state.character.items] for h in (one, back)]
    assert places[0] == places[1]


def test_a_load_over_ten_times_basic_lift_brings_a_warning():
    one = after(hero(), ("find", {"name": "Idol", "weight": 290}))
    assert not derived(one)["overloaded"]
    one = after(one, ("find", {"like": "Torch"}))
    assert derived(one)["overloaded"] and "291 lb is over 10 × Basic Lift" in details(one)


@pytest.mark.parametrize(
    "action",
    [("sell", {"item": "Pelt", "amount": 10}), ("trade", {"give": ["Pelt"], "like": "Axe"})],
)
def test_a_stack_that_has_run_out_fetches_nothing(action):
    one = after(hero(items=[{"name": "Pelt"}]), ("edit_item", {"item": "Pelt", "quantity": 0}))
    with pytest.raises(Refusal, match="no Pelt left"):
        after(one, action)


def test_money_notes_and_reclaimed_points_come_back_from_gcs():
    one = hero("conan", money="420.5", earned=3, notes="Owes Thoth")
    text = pyrules.gcs.dumps(after(one, ("set_totals", {"reclaimed": 4})))
    back = pyrules.sheet(pyrules.loads(text))
    assert (back["money"], back["notes"], back["points"]["reclaimed"]) == (420.5, "Owes Thoth", 4)
    assert pyrules.sheet(pyrules.loads(text, campaign="gurps"))["points"]["earned"] == 7
    spent = after(pyrules.loads(text), ("set_totals", {"money": 0}))
    assert pyrules.sheet(pyrules.loads(pyrules.gcs.dumps(spent)))["money"] == 0


def test_damaged_money_in_a_sheet_is_reported_and_the_hero_still_opens():
    document = json.loads(pyrules.gcs.dumps(hero(money=5)))
    document["third_party"]["pyrules"]["money"] = "lots"
    sheet = pyrules.sheet(pyrules.loads(json.dumps(document)))
    assert sheet["money"] == 0 and "is damaged" in sheet["import_report"][-1]


def test_foundry_finds_a_languages_level_in_notes():
    one = hero(languages=[{"name": "Stygian", "spoken": 2, "written": 1}])
    language = json.loads(pyrules.gcs.dumps(one))["traits"][-1]
    on = [(m["name"], m["notes"]) for m in language["modifiers"] if not m.get("disabled")]
    assert on == [("Spoken", "Accented"), ("Written", "Broken")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_an_xml_sheet_is_named_as_one_with_the_way_to_convert_it(encoding):
    old = '<?xml version="1.0"?>\n<character version="4"><name>Zoë</name></character>'
    with pytest.raises(InvalidInput, match=r"is XML.*converter"):
        pyrules.loads(old.encode(encoding))


def test_a_skill_that_the_hero_lacks_has_its_best_default():
    character = hero(skills=[{"like": "Broadsword", "points": 12}]).state.character
    found = [gurps.picks.at_default(character, n) for n in ("shortsword", "Stealth", "Judo")]
    assert [one.level and one.level.value for one in found] == [14, 8, None]
    assert gurps.picks.at_default(character, "Astrogation") is None
