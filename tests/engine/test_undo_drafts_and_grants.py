import pytest

import pyrules
from harness.played import adventurer, at_the_start, in_winter, invalid, knight, refusal

SABRE = {"name": "Sabre", "price": 700, "kind": "blade"}


def test_undo_goes_30_moves_deep_across_reloads():
    hero = adventurer()
    for _ in range(32):
        hero.gain_money(amount=1)
    for left in range(31, 1, -1):
        hero.undo()
        assert hero["money"] == left
    with invalid("no move left"):
        hero.undo()
    assert [entry["undone"] for entry in hero.entries[:32]] == [False] * 2 + [True] * 30


def test_undo_takes_back_the_last_move_that_still_stands():
    hero = adventurer()
    hero.gain_money(amount=1)
    hero.gain_money(amount=20)
    hero.undo()
    hero.gain_money(amount=300)
    hero.undo()
    assert hero.undo()["text"] == "Undid: Gained $1."
    assert (hero["money"], len(hero.entries)) == (0, 6)


def test_an_undone_roll_can_be_made_again_and_both_stay_on_record():
    hero = at_the_start()
    hero.roll_wealth(dice=[2])
    hero.undo()
    hero.roll_wealth(dice=[97])
    rolls = [(entry["dice"], entry["undone"]) for entry in hero.entries if "dice" in entry]
    assert (rolls, hero["money"]) == ([([2], True), ([97], False)], 970)


def test_an_undone_winter_gives_back_its_checks_and_awards_its_level_only_once():
    sir = knight(glory=995)
    sir.mark(target="DX", check="*")
    sir.begin_winter()
    sir.undo()
    assert (sir["checks"], sir["attributes"]["DX"], sir["pools"]["skill"]) == ({"DX": "*"}, 10, 0)
    sir.begin_winter()
    assert sir["pools"]["skill"] == 2


def test_a_dropped_draft_restores_the_hero_however_long_it_was():
    hero = adventurer(money=80, items=[SABRE])
    before = hero.hero.state
    assert hero.begin_draft()["rule"] == "table.drafts"
    hero.start_adventure()
    hero.upgrade(item="Sabre", dice=[4])
    for n in range(32):
        hero.take_gear(name=f"Torch {n}")
    hero.undo()
    hero.drop_draft()
    assert hero.hero.state == before
    assert all(entry["undone"] for entry in hero.entries[:-1])


def test_undoing_the_drop_reopens_the_draft():
    sir = in_winter(pools={"skill": 1})
    sir.begin_draft()
    sir.advance(target="Just")
    sir.drop_draft()
    sir.undo()
    assert [entry["do"] for entry in sir.entries if entry["undone"]] == ["drop_draft"]
    sir.commit_draft()
    assert sir.listed("traits", "level")["Just"] == 11


def test_one_draft_is_open_at_a_time():
    hero = adventurer()
    for verb in ("commit_draft", "drop_draft"):
        with refusal("table.drafts"):
            hero.play(verb)
    hero.begin_draft()
    with refusal("table.drafts"):
        hero.begin_draft()


def test_a_grant_applies_once_unless_it_was_undone():
    sir, grant = knight(), {"id": "g1", "verb": "adventure", "fields": {"glory": 200}}
    assert sir.accept_grant(**grant)["text"].startswith("From the GM")
    with refusal("table.grants"):
        sir.accept_grant(**grant)
    sir.undo()
    sir.accept_grant(**grant)
    sir.accept_grant(**grant | {"id": "g2"})
    assert sir["glory"] == 400


def test_a_grant_that_the_rules_refuse_now_can_be_taken_later():
    hero, grant = at_the_start(), {"id": "g1", "verb": "find", "fields": SABRE}
    with refusal("conan.inventory-lock"):
        hero.accept_grant(**grant)
    hero.into_play()
    hero.accept_grant(**grant)
    assert hero.listed("items", "price") == {"Sabre": 700}


@pytest.mark.parametrize("verb", ["set_totals", "undo", "accept_grant", "fly"])
def test_a_grant_cannot_carry_just_any_move(verb):
    with invalid("not something that a GM grants"):
        adventurer().accept_grant(id="g1", verb=verb)


@pytest.mark.parametrize(
    ("verb", "fields", "section", "field", "value"),
    [
        ("edit_row", {"target": "Bow", "points": 8}, "skills", "level", 12),
        ("set_attribute", {"target": "DX", "value": 14}, "skills", "level", 13),
        ("add_row", {"what": "trait", "name": "Magery", "points": 5}, "traits", "points", 5),
        ("edit_item", {"item": "Sabre", "quality": "fine"}, "items", "price", 2800),
        ("add_item", {"name": "Crown", "price": 9000}, "items", "price", 9000),
        ("remove_row", {"target": "Bow"}, "skills", "name", "Riding"),
        ("edit_row", {"target": "Kothic", "native": True}, "languages", "points", 0),
    ],
)
def test_a_correction_is_free_obeys_no_rule_and_is_flagged(verb, fields, section, field, value):
    hero = at_the_start(
        skills=[{"name": "Riding"}, {"name": "Bow"}],
        languages=[{"name": "Kothic", "spoken": 3}],
        items=[SABRE],
    )
    assert not hero.lock_inventory()["correction"]
    entry = hero.play(verb, **fields)
    assert (entry["rule"], entry["correction"]) == ("table.corrections", True)
    assert (hero[section][-1][field], hero["points"]["earned"]) == (value, 0)


@pytest.mark.parametrize(
    ("verb", "fields", "key", "value"),
    [
        ("set_stat", {"target": "HT", "level": 3}, "action_glory", 3),
        ("clear_check", {"target": "HT"}, "checks", {}),
        ("remove_stat", {"target": "Honor"}, "passions", []),
        ("set_reputation", {"description": "grim", "level": 0}, "reputations", []),
        ("edit_knight", {"year": 512}, "year", 512),
        ("rename", {"name": "Sir Kay"}, "name", "Sir Kay"),
    ],
)
def test_so_is_a_knights(verb, fields, key, value):
    sir = knight(passions={"Honor": 15}, reputations={"Grim": 1})
    sir.mark(target="HT", check="/")
    assert sir.play(verb, **fields)["correction"]
    assert sir[key] == value


def test_changing_a_setting_is_flagged_and_keeps_the_others():
    hero = at_the_start({"atrophy_below_base": True})
    entry = hero.change_settings(settings={"starting_wealth": "$2,000"})
    assert (entry["rule"], entry["correction"]) == ("table.settings", True)
    hero.roll_wealth(dice=[42])
    assert (hero["money"], hero["settings"]["atrophy_below_base"]) == (840, True)


def test_joining_a_table_takes_its_settings_whole():
    sir = knight({"read_chips": 4})
    assert not sir.join_table(id="t1", name="Logres", settings={"chivalry_threshold": 60})[
        "correction"
    ]
    assert (sir["settings"]["read_chips"], sir["chivalric"]) == (1, True)


def test_changing_what_sheet_and_journal_give_out_changes_no_hero():
    hero = at_the_start(items=[SABRE]).hero
    saved = pyrules.dumps(hero)
    pyrules.sheet(hero)["items"][0]["features"].append("Cursed")
    pyrules.sheet(hero)["settings"]["quality_prices"]["blade"] = {}
    pyrules.journal(hero)[0]["gains"]["money"] = 1
    assert pyrules.dumps(hero) == saved
