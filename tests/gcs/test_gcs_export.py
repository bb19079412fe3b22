"""The way home: nothing lost, every change carried, and a file that GCS and Foundry can read."""

import base64
from dataclasses import replace
from decimal import Decimal

import pytest
from small_sheets import exported, named, raider, row, sheet, version_2, without

from pyrules import gurps
from pyrules.base.errors import InvalidInput
from pyrules.base.files import write_json
from pyrules.base.records import unstructure
from pyrules.gcs import ImportedSheet, read_sheet
from pyrules.gurps import Character, Item, Language, QualityPrice, Skill, Trait

LETTERS = {"traits": "tT", "skills": "sSq", "spells": "pPr", "equipment": "eE", "weapons": "wW"}
LETTERS |= {"other_equipment": "eE", "modifiers": "mMfF", "notes": "nN"}


def changed(character, rows, called, **fields):
    return gurps.replace_row(character, replace(named(getattr(character, rows), called), **fields))


def there_and_back(imported, character):
    """The export, which must read back as the same numbers with no adjustment to help it."""
    document = exported(imported, character)
    back = read_sheet(document).character
    assert back.adjustments == ()
    assert gurps.differences(character, back) == []
    return document, back


def hand_made():
    character = gurps.set_attribute(Character(), "ST", 12)
    cut, thrust = (gurps.simple_weapon("Broadsword", text) for text in ("sw+1 cut", "thr+1 cr"))
    shot = gurps.simple_weapon("Bow", "thr+1 imp", range="x15/x20")
    bash = gurps.simple_weapon("Shield", "thr cr", "Bash")
    for one in (
        Skill(name="Riding (Horse)", points=2),
        Skill(name="Brawling", difficulty="E", points=4),
        Skill(name="Spark", attribute="iq", difficulty="H", spell=True),
        Trait(name="Status", per_level=Decimal(5), levels=Decimal(2), social=True),
        Language(name="Hyrkanian", spoken=3, written=1, native=True),
        Item(name="Sword", price=Decimal(500), kind="blade", quality="fine", weapons=(cut, thrust)),
        Item(name="Bow", price=Decimal(100), kind="bow", quality="fine", weapons=(shot,)),
        Item(name="Mail", kind="armour", quality="cheap", bonuses=gurps.simple_armour(4)),
        Item(name="Shield", kind="armour", bonuses=gurps.simple_shield(2), weapons=(bash,)),
        Item(name="Lockpicks", price=Decimal("49.5"), kind="tool", carried=False),
    ):
        character, _ = gurps.add_row(character, one)
    return ImportedSheet(character, "Valeria", Decimal(3), "hero-7", "", ())


def test_import_then_export_changes_nothing_but_the_date_and_calc():
    document = exported(read_sheet(raider()))
    assert without(document, "calc", "modified_date") == raider()


def test_even_the_spelling_of_an_early_version_5_stays():
    early = raider() | {"equipment": [row("e", "Rope", value=5, weight="2 lb", notes="Hemp")]}
    assert without(exported(read_sheet(early)), "calc", "modified_date") == early


def test_the_portrait_is_kept_out_of_the_character():
    bare = raider() | {"profile": {"name": "Brenna", "hair": "Red"}}
    assert read_sheet(raider()).character == read_sheet(bare).character


def test_points_and_levels_go_out_with_fresh_calc_blocks():
    imported = read_sheet(raider())
    character = gurps.set_current(gurps.set_attribute(imported.character, "DX", 11), "HP", 9)
    character = changed(changed(character, "skills", "Axe", points=8), "traits", "Talent", levels=3)
    document, _ = there_and_back(imported, character)
    axe = raider()["skills"][0] | {"points": 8, "calc": {"level": 16, "rsl": "DX+5"}}
    assert document["skills"][0] == axe
    assert document["traits"][0]["children"][0]["calc"] == {"points": 15, "current_level": 3}
    assert document["attributes"][1] == {
        "attr_id": "dx",
        "adj": 1,
        "calc": {"value": 11, "points": 20},
    }
    calc = {"level": 16, "damage": "2d+2 cut", "parry": "11U"}
    assert document["equipment"][0]["weapons"][0]["calc"] == calc


def test_the_total_is_what_is_spent_and_unspent_and_the_record_adds_up_to_it():
    document = exported(read_sheet(raider()), unspent=6)
    assert document["total_points"] == 105
    assert sum(award["points"] for award in document["points_record"]) == 105
    assert read_sheet(document).earned == 6


def test_a_language_goes_out_as_its_modifiers_in_its_old_place():
    imported = read_sheet(raider())
    document, back = there_and_back(
        imported, changed(imported.character, "languages", "Aesir", spoken=3, written=1)
    )
    trait = document["traits"][0]["children"][1]
    chosen = [
        (one["name"], one["local_notes"]) for one in trait["modifiers"] if not one.get("disabled")
    ]
    assert (chosen, len(trait["modifiers"])) == ([("Spoken", "Native"), ("Written", "Broken")], 9)
    assert (trait["calc"]["points"], back.languages[0].written) == (4, 1)


@pytest.mark.parametrize(
    ("quality", "price", "damage"),
    [("cheap", 20, "2d+1 cut"), ("good", 50, "2d+1 cut"), ("very fine", 2500, "2d+3 cut")],
)
def test_a_new_quality_switches_off_the_old_modifier(quality, price, damage):
    imported = read_sheet(raider())
    document, back = there_and_back(
        imported, changed(imported.character, "items", "Axe", quality=quality)
    )
    axe = document["equipment"][0]
    assert axe["modifiers"][0] == raider()["equipment"][0]["modifiers"][0] | {"disabled": True}
    assert (axe["calc"]["value"], axe["weapons"][0]["calc"]["damage"]) == (price, damage)
    assert back.items[0].quality == quality


def test_cheap_armour_goes_out_with_its_dr():
    imported = read_sheet(raider())
    document, _ = there_and_back(
        imported, changed(imported.character, "items", "Mail", quality="cheap")
    )
    assert document["settings"]["body_type"]["locations"][0]["calc"]["dr"] == {"all": 3}


def test_a_campaigns_own_prices_go_out_and_never_count_twice():
    imported = read_sheet(raider())
    prices = (
        QualityPrice("cutting", "fine", Decimal(6)),
        QualityPrice("armour", "good", Decimal(2)),
    )
    _, back = there_and_back(imported, replace(imported.character, quality_prices=prices))
    items = gurps.sheet(replace(back, quality_prices=prices))["items"]
    assert [item["price"] for item in items[:2]] == [300, 300]


def test_the_house_rules_marks_go_out_come_back_and_can_be_taken_off():
    marks = {"features": ("Balanced", "Hooked"), "degraded": True, "flaw": "Loose head"}
    marks |= {"signature": True, "kind": "blade"}
    imported = read_sheet(raider())
    character = changed(imported.character, "items", "Axe", **marks)
    document, back = there_and_back(imported, character)
    assert back.items == character.items
    axe = document["equipment"][0]
    shown = ["Fine Quality", "Balanced", "Hooked", "Signature Gear", "Degraded"]
    assert [one["name"] for one in axe["modifiers"]] == shown
    assert axe["third_party"] == {"other_program": 7, "pyrules": {"kind": "blade"}}
    plain, _ = there_and_back(imported, gurps.replace_row(back, imported.character.items[0]))
    assert without(plain["equipment"], "calc") == raider()["equipment"]


def test_upgrades_over_many_exports_leave_one_modifier_of_ours():
    imported = read_sheet(raider())
    character = imported.character
    for quality in ("fine", "very fine", "cheap"):
        document, character = there_and_back(
            imported, changed(character, "items", "Mail", quality=quality)
        )
    assert [one["name"] for one in document["equipment"][1]["modifiers"]] == ["Cheap"]


def test_rows_are_added_removed_and_moved():
    imported = read_sheet(raider())
    character, rope = gurps.add_row(imported.character, Item(name="Rope", weight=Decimal(3)))
    character = gurps.remove_row(character, named(character.items, "Pack"))
    character = changed(
        gurps.remove_row(character, character.spells[0]), "items", "Mail", carried=False
    )
    document, back = there_and_back(imported, character)
    assert [item["description"] for item in document["equipment"]] == ["Axe", "Bread", "Rope"]
    assert [item["description"] for item in document["other_equipment"]] == ["Mail", "Boat"]
    assert "spells" not in document
    assert gurps.add_row(back, Item(name="Torch"))[1].id != rope.id


def test_a_changed_bonus_leaves_the_features_that_pyrules_does_not_model():
    features = [{"type": "grant"}, {"type": "dr_bonus", "locations": ["arm"], "amount": 1}]
    imported = read_sheet(sheet(equipment=[row("e", "Coat", features=features)]))
    character = changed(
        imported.character, "items", "Coat", bonuses=gurps.simple_armour(2, ["leg"])
    )
    assert there_and_back(imported, character)[0]["equipment"][0]["features"] == [
        {"type": "grant"},
        {"type": "dr_bonus", "locations": ["leg"], "amount": 2},
    ]


def test_a_hand_made_hero_goes_out_and_comes_back_the_same():
    made = hand_made()
    document, back = there_and_back(made, made.character)
    assert gurps.sheet(back) == gurps.sheet(made.character)
    assert (back.items, back.languages) == (made.character.items, made.character.languages)
    assert (document["skills"][0]["name"], document["skills"][0]["specialization"]) == (
        "Riding",
        "Horse",
    )
    assert (read_sheet(document).sheet_id, read_sheet(document).earned) == ("hero-7", 3)


def test_an_old_sheet_goes_out_as_version_5_and_keeps_its_ids_in_pyrules():
    imported = read_sheet(version_2())
    document, back = there_and_back(imported, imported.character)
    assert (document["version"], document["traits"][0]["modifiers"][0]["cost_adj"]) == (5, "-20%")
    coat = document["equipment"][0]
    assert (coat["base_value"], coat["local_notes"], "type" in coat) == ("30", "Wool", False)
    assert gurps.sheet(back) == gurps.sheet(imported.character)
    assert read_sheet(document).sheet_id == imported.sheet_id


def all_rows(node, key=""):
    for field, rows in node.items():
        for one in rows if isinstance(rows, list) and field in (*LETTERS, "children") else ():
            yield (kind := key if field == "children" else field), one
            yield from all_rows(one, kind)


@pytest.mark.parametrize("make", [hand_made, lambda: read_sheet(version_2())])
def test_the_export_has_what_gcs_and_foundry_read(make):
    document = exported(make())
    rows = list(all_rows(document))
    assert len({one["id"] for _, one in rows}) == len(rows) > 3
    for kind, one in rows:
        assert one["id"][0] in LETTERS[kind]
        assert len(base64.urlsafe_b64decode(one["id"][1:])) == 12
        assert "calc" in one or kind == "modifiers"
        assert kind != "weapons" or (one["sv"] == 1 and one["calc"]["damage"])
        assert kind not in ("skills", "spells") or (one["difficulty"] and one["points"])
    assert document["id"][0] == "A"
    assert document["calc"]["basic_lift"].endswith(" lb")
    assert len(document["calc"]["move"]) == len(document["calc"]["dodge"]) == 5
    defined = [one["id"] for one in document["settings"]["attributes"]]
    assert [one["attr_id"] for one in document["attributes"] if "points" in one["calc"]] == defined
    locations = document["settings"]["body_type"]["locations"]
    assert sum(one.get("slots", 0) for one in locations) == 16
    assert all(one["table_name"] and "all" in one["calc"]["dr"] for one in locations)


def test_foundry_finds_a_hand_made_heros_block_senses_and_range():
    document = exported(hand_made())
    assert document["equipment"][3]["weapons"][0]["calc"]["block"] == "8"
    assert document["equipment"][1]["weapons"][0]["calc"]["range"] == "216/288"
    assert {one["attr_id"]: one["calc"]["value"] for one in document["attributes"]}["vision"] == 10


def test_a_move_leaves_the_kept_sheet_alone_and_that_is_smaller_than_the_file():
    character = read_sheet(raider()).character
    assert gurps.set_attribute(character, "DX", 9).source is character.source
    assert len(unstructure(character)["source"]) < len(write_json(raider())) / 2


def test_a_damaged_save_says_so_at_export():
    imported = read_sheet(raider())
    with pytest.raises(InvalidInput, match="its GCS sheet can't be read"):
        exported(imported, replace(imported.character, source=imported.character.source[:200]))
