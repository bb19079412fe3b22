import pytest

from harness.played import in_winter, invalid, knight, refusal


def pools(sir):
    return tuple(sir["pools"].values())


def test_glory_comes_from_actions_events_and_adventures_and_no_bonus_adds_to_it():
    sir = knight(religion="Pagan", traits={"Just": 19, "Merciful": 19}, passions={"Honor": 20})
    assert sir["chivalric"]
    sir.mark(target="Just", check="/")
    gains = [sir.event(event="knighted"), sir.adventure(glory=120), sir.begin_winter()]
    assert [entry["gains"] for entry in gains] == [
        {"events": 1000},
        {"adventures": 120},
        {"actions": 19},
    ]
    assert sir["glory"] == 1139


@pytest.mark.parametrize(
    ("total", "check", "glory"), [(4, "X", 24), (12, "/", 12), (13, "/", 12), (18, "*", 24)]
)
def test_a_roll_against_12_leaves_its_check(total, check, glory):
    sir = knight(traits={"Lazy": 12})
    sir.roll(target="Lazy", dice=[total])
    assert (sir["checks"], sir["action_glory"]) == ({"Lazy": check}, glory)


def test_a_modifier_changes_the_result_but_not_the_glory():
    sir = knight()
    sir.roll(target="HT", modifier=-5, dice=[15])
    assert (sir["checks"], sir["action_glory"]) == ({"HT": "*"}, 20)


@pytest.mark.parametrize(("marks", "kept"), [("//", "/"), ("/x", "X"), ("X/", "X"), ("✳X/", "*")])
def test_a_stat_has_one_box_which_keeps_the_strongest_check(marks, kept):
    sir = knight()
    for check in marks:
        assert sir.mark(target="Orate", check=check)["rule"] == "pendragon.checks"
    assert sir["checks"] == {"Orate": kept}


def test_dodge_and_block_are_rolled_but_are_no_stats_to_check():
    sir = knight()
    assert sir.roll(target="dodge", dice=[6])["result"] == "success"
    assert sir.roll(target="Block", dice=[8])["result"] == "failure"
    assert sir["checks"] == {}


def test_the_tally_comes_before_any_drop_and_a_skill_may_fall_with_its_attribute_too():
    sir = knight(attributes={"IQ": 12}, skills={"Orate": 1})
    for target in ("IQ", "Orate"):
        sir.mark(target=target, check="*")
    sir.mark(target="Hunting", check="X")
    assert sir.begin_winter()["details"] == [
        "IQ 12 checked ✳ for 24 glory, drops to 11",
        "Hunting 7 checked X for 14 glory",
        "Orate 13 checked ✳ for 26 glory, drops to 11",
    ]
    assert (sir["glory"], sir.listed("skills", "level")["Hunting"]) == (64, 6)


def test_a_drop_at_default_lasts_through_the_first_advancement():
    sir = knight(pools={"skill": 1})
    sir.mark(target="Bow", check="*")
    sir.begin_winter()
    assert sir.listed("skills", "level")["Bow"] == 4
    sir.advance(target="Bow")
    assert sir.listed("skills", "level")["Bow"] == 10


def test_nothing_drops_under_1():
    sir = knight(attributes={"ST": 1, "IQ": 7}, traits={"Cruel": 1}, passions={"Honor": 1})
    for target in ("ST", "IQ", "Cruel", "Honor", "Compose"):
        sir.mark(target=target, check="*")
    sir.begin_winter()
    levels = sir["attributes"]
    for section in ("skills", "traits", "passions"):
        levels |= sir.listed(section, "level")
    assert [levels[name] for name in ("ST", "Cruel", "Honor", "Compose")] == [1, 1, 1, 1]
    assert (levels["IQ"], levels["Merciful"]) == (6, 19)


@pytest.mark.parametrize(("spouse", "glory"), [(0, 0), (640, 640), (1001, 1000)])
def test_a_marriage_brings_the_spouses_glory_up_to_1000(spouse, glory):
    sir = knight()
    assert sir.event(event="marriage", spouse_glory=spouse)["rule"] == "pendragon.events"
    assert sir["glory"] == glory


def test_remarriage_glory_repeats_a_marriage_and_no_other_event():
    had = ["knighted", "marriage"]
    with refusal("pendragon.events"):
        knight(events=had).event(event="marriage", spouse_glory=300)
    sir = knight({"remarriage_glory": True}, events=had)
    sir.event(event="marriage", spouse_glory=300)
    with refusal("pendragon.events"):
        sir.event(event="knighted")
    assert sir["glory"] == 300


def test_a_heroic_death_tallies_the_checks_and_awards_no_level():
    sir = knight(glory=990)
    sir.mark(target="Valorous", check="X")
    sir.event(event="heroic_death")
    assert (sir["phase"], sir["glory"], sir["checks"]) == ("dead", 2010, {})
    assert pools(sir) == (0, 0, 0, 0, 0)


@pytest.mark.parametrize(
    ("verb", "fields"),
    [
        *(("roll", {"target": "ST"}), ("reaction", {}), ("mark", {"target": "ST", "check": "/"})),
        *(("begin_winter", {}), ("end_winter", {}), ("advance", {"target": "ST"})),
        *(("adventure", {"glory": 1}), ("spend_chips", {"use": "luck"})),
        ("set_stat", {"target": "ST", "level": 12}),
    ],
)
def test_after_a_heroic_death_every_move_is_refused_but_undo(verb, fields):
    sir = in_winter()
    sir.event(event="heroic_death")
    with refusal("pendragon.events"):
        sir.play(verb, **fields)
    sir.undo()
    assert sir["phase"] == "winter"


def test_an_adventure_is_50_to_500_glory():
    sir = knight()
    for glory in (-50, 0, 49, 501):
        with refusal("pendragon.adventures"):
            sir.adventure(glory=glory)
    with invalid("whole number"):
        sir.adventure(glory=99.5)
    sir.adventure(glory=50)
    sir.adventure(glory=500)
    assert sir["glory"] == 550


@pytest.mark.parametrize(
    ("verb", "fields"),
    [
        ("advance", {"target": "DX"}),
        ("advance", {"target": "Read (Runes)"}),
        ("add_reputation", {"description": "Open-handed"}),
        ("take_advantage", {"name": "Relic", "points": 5, "requires": "religious"}),
        ("end_winter", {}),
    ],
)
def test_outside_winter_spending_is_refused_for_the_phase_before_the_price(verb, fields):
    with refusal("pendragon.winter"):
        knight().play(verb, **fields)


def test_in_winter_nothing_is_checked():
    sir = in_winter()
    with refusal("pendragon.winter"):
        sir.mark(target="ST", check="/")
    with refusal("pendragon.winter"):
        sir.begin_winter()
    assert sir.roll(target="ST", dice=[18])["result"] == "critical failure"
    assert sir["checks"] == {}


def test_glory_won_in_winter_counts_at_once_and_its_level_comes_next_winter():
    sir = in_winter(glory=800, year=490)
    sir.event(event="marriage", spouse_glory=200)
    sir.end_winter()
    assert (sir["glory"], sir["year"], pools(sir)) == (1000, 491, (0, 0, 0, 0, 0))
    sir.begin_winter()
    assert pools(sir) == (0, 2, 0, 0, 5)


def test_unspent_points_carry_over():
    sir = in_winter(pools={"attribute": 1, "skill": 7, "reputation": 2, "advantage": 30})
    sir.end_winter()
    sir.begin_winter()
    assert pools(sir) == (1, 7, 2, 30, 0)


@pytest.mark.parametrize(
    ("level", "attribute", "skill", "reputation", "advantage", "chips"),
    [
        (5, 0, 3, 0, 0, 2),
        (6, 1, 3, 0, 0, 2),
        (10, 1, 3, 0, 0, 3),
        (12, 1, 3, 1, 5, 2),
        (24, 1, 3, 1, 25, 2),
        (28, 1, 3, 1, 5, 3),
        (32, 1, 3, 1, 25, 2),
        (33, 0, 3, 0, 0, 2),
        (36, 1, 3, 1, 5, 2),
        (40, 1, 3, 1, 25, 3),
    ],
)
def test_what_a_level_grants(level, attribute, skill, reputation, advantage, chips):
    sir = knight(glory=level * 1000 - 10)
    sir.mark(target="ST", check="/")
    sir.begin_winter()
    assert pools(sir) == (attribute, skill, reputation, advantage, chips)


def test_several_levels_come_in_one_winter():
    sir = knight(glory=999)
    sir.event(event="knighted")
    sir.event(event="marriage", spouse_glory=1000)
    sir.adventure(glory=50)
    sir.begin_winter()
    assert (sir["level"], pools(sir)) == (3, (1, 2 + 3 + 3, 0, 0, 5 + 2 + 2))


def test_levels_that_a_knight_came_with_are_not_awarded_even_if_lost_and_regained():
    sir = knight(glory=4000)
    sir.edit_knight(glory=3900)
    sir.adventure(glory=200)
    sir.begin_winter()
    assert (sir["level"], pools(sir)) == (4, (0, 0, 0, 0, 0))
