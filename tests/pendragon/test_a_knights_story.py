"""Corrections of glory, Luck, a story's end, and the heir who carries it on."""

import pytest

from harness.played import in_winter, invalid, knight, refusal
from pyrules import markup
from pyrules.engine.drafts import before_draft
from pyrules.engine.hero import CAMPAIGNS
from pyrules.engine.journal import chapters


def lucky():
    return knight(passions={"Honor": 15}, pools={"chips": 4})


def test_a_correction_of_glory_says_which_levels_are_claimed_and_is_its_own_source():
    sir = knight(glory=740)
    assert sir.edit_knight(glory=7400, claimed_level=7)["gains"] == {"corrections": 6660}
    sir.begin_winter()
    assert (sir["claimed_level"], sum(sir["pools"].values())) == (7, 0)


def test_luck_keeps_the_best_of_three_and_only_that_roll_is_checked():
    sir = lucky()
    sir.roll(target="Honor", modifier=-2, dice=[18])
    entry = sir.use_luck(faces=[6, 5, 4, 3, 3, 3])
    assert (entry["dice"], entry["needed"], entry["margin"]) == ([3, 3, 3], 13, 4)
    assert (sir["checks"], sir["pools"]["chips"]) == ({"Honor": "/"}, 3)
    assert sir.use_luck(rerolls=[4, 17], chips=2)["result"] == "critical success"
    assert (sir["checks"], sir["pools"]["chips"]) == ({"Honor": "X"}, 1)


def test_luck_leaves_the_check_of_an_earlier_roll():
    sir = lucky()
    sir.roll(target="Honor", dice=[18])
    sir.roll(target="Honor", dice=[18])
    sir.use_luck(rerolls=[9, 9])
    assert sir["checks"] == {"Honor": "*"}


def test_luck_keeps_the_other_sides_roll():
    sir = lucky()
    sir.roll(target="Honor", against=12, their_roll=9, dice=[14])
    assert sir.use_luck(rerolls=[8, 16])["contest"] == {"verdict": "won", "by": 4}


def test_luck_needs_a_roll_of_this_year_and_both_totals():
    sir = lucky()
    with refusal("pendragon.chips", "has been none"):
        sir.use_luck()
    sir.roll(target="Honor", dice=[18])
    with invalid("both"):
        sir.use_luck(rerolls=[9])
    sir.begin_winter()
    with refusal("pendragon.chips", "too late"):
        sir.use_luck()


@pytest.mark.parametrize(
    "action",
    [
        {"do": "event", "event": "knighted"},
        {"do": "event", "event": "marriage", "spouse_glory": 5},
        {"do": "adventure", "glory": 100},
    ],
)
def test_a_knight_who_is_still_being_made_gains_no_glory(action):
    sir = knight()
    sir.make_knight(religion="Pagan")
    with refusal("pendragon.new-knight"):
        sir.play(action.pop("do"), **action)


def test_a_dead_knights_summary_has_his_milestones_with_their_years():
    sir = knight(year=490)
    sir.event(event="knighted")
    sir.begin_winter()
    sir.end_winter()
    sir.event(event="marriage", spouse_glory=0)
    sir.event(event="heroic_death")
    sir.write_notes(notes="He held the ford.")
    assert markup.summary(sir.hero).splitlines() == [
        "Sir Emrys: Year 491",
        "• Year 490. Knighted: +1,000 glory.",
        "• Marriage: +0 glory.",
        "• Heroic Death: +1,000 glory.",
    ]
    assert sir["notes"] == "He held the ford."


def test_an_instrument_is_named_plainly_and_no_other_skill_passes_for_one():
    sir = in_winter(pools={"skill": 3})
    sir.learn_instrument(name="lute")
    sir.learn_instrument(name="Play (Lute)")
    assert sir.listed("skills", "level")["Play (Lute)"] == 11
    with refusal("pendragon.skills", "not an instrument"):
        sir.learn_instrument(name="Sword")


def test_an_added_skill_with_no_default_is_listed_and_can_be_removed():
    sir = knight()
    sir.add_skill(name="Siege", attribute="IQ", first=0)
    assert sir.listed("skills", "level")["Siege"] is None
    sir.remove_stat(target="Siege")
    assert "Siege" not in sir.listed("skills", "level")


def test_a_draft_compares_each_skill_once_from_its_real_level():
    sir = knight(pools={"skill": 2})
    sir.mark(target="Sword", check="/")
    sir.begin_draft()
    sir.begin_winter()
    sir.advance(target="Sword")
    sir.advance(target="Axe")
    state = sir.hero.state
    changes = CAMPAIGNS["pendragon"].differences(before_draft(state), state)
    skills = [(one.name, one.before, one.after) for one in changes if one.name in ("Sword", "Axe")]
    assert skills == [("Axe", "6", "12"), ("Sword", "5", "11")]


def test_an_heir_carries_on_the_year_the_table_and_the_chronicle_with_no_glory():
    sir = knight({"read_chips": 3}, year=492, glory=3000, passions={"Honor": 15})
    sir.join_table(id="t1", name="Salisbury", settings={"read_chips": 3})
    sir.event(event="heroic_death")
    father = sir.hero.state
    sir.make_heir(name="Bran", religion="Pagan")
    assert (sir["name"], sir["year"], sir["glory"], sir["phase"]) == ("Bran", 492, 0, "play")
    assert sir["forebears"] == [{"name": "Sir Emrys", "glory": 4000}]
    assert (sir.hero.state.party.name, sir["settings"]["read_chips"]) == ("Salisbury", 3)
    sir.advance(target="ST")
    years = list(chapters(sir.hero.journal, sir.hero.state.balances()))
    assert [(one.title, one.gains["events"]) for one in years] == [
        ("Year 492: Bran", 0),
        ("Year 492", 1000),
    ]
    sir.undo()
    sir.undo()
    assert sir.hero.state == father


def test_a_knight_who_retires_takes_his_checks_with_him():
    sir = knight(passions={"Honor": 15})
    sir.mark(target="Honor", check="/")
    assert "retires with 15 glory" in sir.make_heir(name="Bran", religion="Pagan")["text"]
    assert sir["checks"] == {}


def checked_knight():
    sir = knight(year=492, glory=1000, passions={"Honor": 15})
    sir.mark(target="Honor", check="/")
    return sir


def with_an_heir(sir, name="Bran"):
    sir.make_heir(name=name, religion="Pagan")
    for target, times in {"ST": 4, "HT": 4, "DX": 2, "Honor": 3}.items():
        for _ in range(times):
            sir.advance(target=target)
    sir.finish_knight()
    return sir


def years(sir, source):
    every = chapters(sir.hero.journal, sir.hero.state.balances())
    return [(one.title, one.gains[source]) for one in every]


def test_each_knight_of_a_family_keeps_his_own_summary():
    sir = checked_knight()
    sir.event(event="knighted")
    sir.event(event="heroic_death")
    fathers = markup.summary(with_an_heir(sir).hero)
    assert fathers.startswith("Sir Emrys: Year 492\n• Knighted") and "Heroic Death" in fathers
    sir.adventure(title="The ford", glory=100)
    sir.event(event="heroic_death")
    assert markup.summary(sir.hero).splitlines() == [
        "Bran: Year 492",
        "• The ford: +100 glory.",
        "• Heroic Death: +1,000 glory.",
    ]
    assert markup.summary(sir.hero, generation=0) == fathers


def test_an_heir_who_is_renamed_keeps_one_year():
    sir = with_an_heir(checked_knight())
    sir.adventure(title="The ford", glory=100)
    sir.rename(name="Sir Bran")
    sir.begin_winter()
    assert years(sir, "adventures") == [("Year 492: Sir Bran", 100), ("Year 492", 0)]
    assert markup.summary(sir.hero).startswith("Sir Bran: Year 492\n• The ford: +100 glory.")


def test_an_heir_who_is_renamed_at_once_does_not_take_his_fathers_year():
    sir = checked_knight()
    sir.make_heir(name="Brn", religion="Pagan")
    sir.rename(name="Bran")
    assert years(sir, "actions") == [("Year 492: Bran", 0), ("Year 492", 15)]


def test_the_checks_of_a_knight_who_retires_are_his_own_glory():
    sir = with_an_heir(checked_knight())
    assert years(sir, "actions") == [("Year 492: Bran", 0), ("Year 492", 15)]
    assert markup.summary(sir.hero).splitlines()[:3] == [
        "Sir Emrys: Year 492",
        "• Bran succeeds Sir Emrys, who retires with 1,015 glory.",
        "    · Honor 15 checked / for 15 glory",
    ]


@pytest.mark.parametrize(
    ("verb", "fields"),
    [("take_hit", {"damage": 90, "type": "cut"}), ("set_condition", {"condition": "dead"})],
)
def test_a_death_is_told_with_its_tally_and_the_final_glory(verb, fields):
    sir = checked_knight()
    assert sir.play(verb, **fields)["details"][0] == "Sir Emrys dies, with 1,015 glory."
    assert markup.summary(sir.hero).splitlines() == [
        "Sir Emrys: Year 492",
        "• Sir Emrys dies, with 1,015 glory. Honor 15 checked / for 15 glory.",
    ]
