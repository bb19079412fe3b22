import json

import pytest

import pyrules
from harness.played import adventurer, at_the_start, in_winter, invalid, knight


@pytest.mark.parametrize("typed", [1000, 1000.0, "1000", "$1,000", " $ 1 000.00 ", "1000$", "1e3"])
def test_a_price_is_read_as_people_type_it(typed):
    hero = adventurer(money="$1,000.50")
    hero.buy(name="Camel", price=typed)
    assert hero["money"] == 0.5


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *(("1,5", "ambiguous"), ("1.000,50", "ambiguous"), ("-$5", "at least 0")),
        *(("lots", "a number"), ("", "a number"), (True, "a number"), ([5], "a number")),
        *((float("nan"), "a number"), (float("inf"), "a number"), (10**13, "limit")),
    ],
)
def test_a_bad_price_names_the_field_and_the_cause(typed, cause):
    with invalid(f"{cause}") as caught:
        adventurer().buy(name="Camel", price=typed)
    assert str(caught.value).startswith("Price")


def test_names_and_choices_take_any_letter_case_and_stray_spaces():
    hero = at_the_start(
        items=[{"name": " Thief’s  knife\n", "kind": "Blade", "quality": "VERY-fine"}]
    )
    hero.play(" Upgrade ", item="THIEF'S KNIFE ", dice=[8])
    assert hero.listed("items", "quality") == {"Thief’s knife": "fine"}
    assert pyrules.sheet(pyrules.new(" Pendragon", {"religion": "pagan"}))["religion"] == "Pagan"


def test_a_shared_name_is_ambiguous_and_an_id_never_is():
    hero = adventurer(items=[{"name": "Ring", "price": 5}, {"name": "ring", "price": 900}])
    with invalid("2 rows"):
        hero.discard(item="Ring")
    hero.discard(item=hero["items"][0]["id"])
    assert hero.listed("items", "price") == {"ring": 900}


def test_a_name_without_its_particulars_will_do_if_only_one_row_has_it():
    hero = adventurer(skills=[{"name": "Riding (Camel)"}], earned=9)
    hero.advance(target="riding")
    assert hero.roll(target="Riding", dice=[10])["result"] == "success"
    assert hero.roll(target="Basic Move", dice=[6])["result"] == "failure"
    hero.learn(what="skill", name="Riding (Horse)")
    for verb in ("advance", "roll"):
        with invalid("2 rows"):
            hero.play(verb, target="Riding")


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        *((None, "mapping"), ("undo", "mapping"), ({}, "mapping"), ({"do": 7}, "mapping")),
        ({"do": "begin_winter"}, "no move called"),
        ({"do": "roll"}, "Target is missing"),
        ({"do": "roll", "target": 7}, "Target must be text"),
        ({"do": "roll", "target": "ST", "modifer": 2}, "no field “modifer”"),
        ({"do": "roll", "target": "ST", 1: 2}, "no field “1”"),
        ({"do": "roll", "target": "ST", "modifier": 101}, "at most 100"),
        ({"do": "advance", "target": "ST", "pay": "gold"}, "Pay must be one of"),
        ({"do": "earn_points", "points": 0}, "at least 1"),
        ({"do": "find", "name": "Gem", "quantity": 0}, "at least 1"),
        ({"do": "find", "name": "x" * 201}, "200 characters"),
        ({"do": "write_notes", "notes": "x" * 5001}, "5,000 characters"),
        ({"do": "trade", "name": "Mule", "give": "Gem"}, "must be a list"),
        ({"do": "learn", "what": "language", "name": "Kothic", "spoken": 4}, "at most 3"),
        ({"do": "learn", "what": "skill", "name": "Bow", "attribute": "Luck"}, "no attribute"),
        ({"do": "learn", "what": "skill", "name": "Bow", "spoken": 1}, "no field “spoken”"),
    ],
)
def test_a_malformed_action_names_its_cause(action, cause):
    with invalid(cause):
        pyrules.apply(adventurer().hero, action)


@pytest.mark.parametrize(
    ("campaign", "start", "settings", "cause"),
    [
        ("traveller", {}, None, "conan, pendragon"),
        ("conan", [], None, "mapping"),
        ("conan", {"money": -1}, None, "Money must be at least 0"),
        ("conan", {"attributes": {"ST": 10.5}}, None, "whole number"),
        ("conan", {"skills": [{"name": "Bow"}, {}]}, None, "Skills #2 name is missing"),
        ("conan", {}, {"read_chips": 1}, "no field “read_chips”"),
        ("conan", {}, {"start_only": "Magery"}, "must be a list"),
        ("pendragon", {"traits": {"Sword": 12}}, None, "no trait called"),
        ("pendragon", {"passions": {"Just": 12}}, None, "traits already"),
        ("pendragon", {"pools": {"gold": 1}}, None, "no field “gold”"),
    ],
)
def test_so_does_a_malformed_start_or_setting(campaign, start, settings, cause):
    with invalid(cause):
        pyrules.new(campaign, start, settings)


def test_a_move_that_would_outgrow_the_stored_form_is_invalid_and_not_an_unreadable_save():
    with invalid("limit"):
        knight().roll_dice(expression="1d+999999999x999999999")
    with invalid("in pools chips"):
        in_winter(pools={"skill": 1, "chips": 1_000_000}).advance(target="Read (Latin)")
    with invalid("in year"):
        in_winter(year=1_000_000).end_winter()
    with invalid("in reclaimed"):
        at_the_start(reclaimed=1_000_000, attributes={"ST": 11}).atrophy(target="ST")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_save_opens_after_an_editor_has_reindented_and_reencoded_it(encoding):
    sir = knight(name="Bérengère 🐉")
    sir.mark(target="ST", check="✳")
    text = json.dumps(json.loads(pyrules.dumps(sir.hero)), indent=2, ensure_ascii=False)
    text = text.replace("\n", "\r\n")
    assert pyrules.loads(text.encode(encoding)) == sir.hero
    assert pyrules.loads("\ufeff" + text) == sir.hero


def test_half_an_emoji_never_makes_a_hero_unsavable():
    sheet = json.loads(pyrules.gcs.dumps(adventurer(name="Zé 🐉").hero))
    hero = pyrules.loads(json.dumps(sheet | {"traits": [{"name": "Odd \ud83d"}]}))
    hero = pyrules.apply(hero, {"do": "find", "name": "Gem \ud83d", "like": {"flaw": "\ud83d"}})
    again = pyrules.loads(pyrules.dumps(hero).encode())
    assert (again, pyrules.sheet(again)["name"]) == (hero, "Zé 🐉")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \r\n", "empty"),
        (b"\x89PNG\r\n\x1a\n", "not UTF-8"),
        ('{"name": "Bérengère"}'.encode("latin-1"), "not UTF-8"),
        (b'{"format": "pyrules",\n "vers', "line 2"),
        (b'{"money": NaN}', "number"),
        (b'{"name": "package.json"}', "neither"),
        (b'{"format": "pyrules-backup"}', "backup"),
        (b'{"format": "pyrules", "version": 99}', "newer pyrules"),
        (b'{"format": "pyrules", "version": "one"}', "format version must be a number"),
        (b'{"a":' * 65 + b"1" + b"}" * 65, "64 levels"),
        (None, "text or bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_names_its_cause(content, cause):
    with invalid(cause):
        pyrules.loads(content)


def test_a_file_past_the_limits_is_refused():
    with invalid("32 MB"):
        pyrules.loads(b" " * (32 * 1024 * 1024 + 1))
    with invalid("64 levels"):
        pyrules.loads(b'{"a":' + b"[" * 100_000)


def test_brackets_quotes_and_backslashes_in_text_are_not_nesting():
    hero = adventurer(name="\\", notes="[{" * 99 + '\\"[' * 99).hero
    assert pyrules.loads(pyrules.dumps(hero)) == hero
    with invalid("64 levels"):
        pyrules.loads('{"a": "' + "]" * 99 + '\\\\", "b": ' + "[" * 64 + "]" * 64 + "}")
    with invalid("neither"):
        pyrules.loads('{"b": ' + "[" * 63 + "]" * 63 + "}")


def test_only_a_conan_hero_goes_out_as_a_gcs_sheet():
    with invalid("Conan"):
        pyrules.gcs.dumps(knight().hero)
