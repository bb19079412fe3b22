import pytest

from harness.played import in_winter, invalid, knight, refusal


def skill(sir, name):
    return sir.listed("skills", "level").get(name)


@pytest.mark.parametrize(("name", "cost"), [("ST", 1), ("HT", 1), ("DX", 2), ("IQ", 2)])
def test_an_attribute_costs_1_or_2_attribute_points(name, cost):
    with refusal("pendragon.attributes"):
        in_winter(pools={"attribute": cost - 1, "skill": 9}).advance(target=name)
    sir = in_winter(pools={"attribute": cost}, attributes={name: 18})
    sir.advance(target=name)
    assert (sir["attributes"][name], sir["pools"]["attribute"]) == (19, 0)


def test_winter_cannot_end_with_2_attribute_points():
    with refusal("pendragon.attributes", "1 more"):
        in_winter(pools={"attribute": 2}).end_winter()


# For DX 13, IQ 11 and HT 12.
LADDERS = {
    (11, 12): "Awareness",
    (7, 13): "Courtesy, First Aid",
    (6, 12): "Battle, Hunting, Faerie Lore, Falconry, Folk Lore, Gaming, Heraldry, Intrigue, "
    "Orate, Recognize, Religion, Romance, Stewardship, Tourney",
    (5, 11): "Compose, Play (Harp)",
    (None, 11): "Play (Pan pipes)",
    (9, 15): "Dagger, Spear, Axe, Crossbow, Great Spear, Javelin, Mace",
    (8, 14): "Horsemanship, Lance, Shield, Sword, Bow, Great Axe, Boating, Dancing, "
    "Singing, Swimming",
    (9, 13): "Flirting",
    (None, 15): "Read (Glyphs), Read (Latin), Read (Ogham), Read (Runes)",
}


@pytest.mark.parametrize(("default", "first"), LADDERS)
def test_the_first_point_lifts_a_skill_from_default_to_first_advancement(default, first):
    sir = in_winter(attributes={"DX": 13, "IQ": 11, "HT": 12}, pools={"skill": 20, "chips": 1})
    for name in LADDERS[default, first].split(", "):
        assert skill(sir, name) == default
        sir.advance(target=name)
        assert skill(sir, name) == first


def test_a_knight_has_the_skills_with_a_default_and_no_others():
    expected = ", ".join(names for (default, _), names in LADDERS.items() if default)
    assert set(knight().listed("skills", "level")) == set(expected.split(", "))
    with invalid("Read"):
        knight().roll(target="Read (Latin)")
    with invalid("Juggling"):
        in_winter(pools={"skill": 1}).advance(target="Juggling")


def test_an_instrument_is_one_skill_however_it_is_typed():
    sir = in_winter(pools={"skill": 3})
    for target in ("play (lute)", "Play(LUTE)", "Play ( lute )"):
        sir.advance(target=target)
    assert skill(sir, "Play (Lute)") == 12


def test_a_gm_may_add_a_skill():
    sir = in_winter(pools={"skill": 1})
    sir.add_skill(name="Siege", attribute="IQ", default=-5, first=1)
    assert skill(sir, "Siege") == 5
    sir.advance(target="siege")
    assert skill(sir, "Siege") == 11


@pytest.mark.parametrize("target", ["Sword", "Just", "Honor", "Read (Ogham)"])
def test_skills_traits_and_passions_all_take_a_skill_point(target):
    with refusal("pendragon.skills"):
        in_winter(passions={"Honor": 15}, pools={"attribute": 1}).advance(target=target)


def test_hp_dodge_block_and_damage_follow_from_the_stats():
    sir = knight(attributes={"ST": 13, "DX": 12, "HT": 11}, skills={"Shield": 1})
    assert sir["derived"] == {"dodge": 6, "block": 11, "current": {"HP": 13, "FP": 11}}
    assert sir.listed("weapons", "damage") == {
        **{"Sword": "2d cut", "Dagger": "2d-3 cut", "Axe": "2d+1 cut", "Great Axe": "2d+2 cut"},
        **{"Mace": "2d+2 cr", "Spear": "1d+2 imp", "Great Spear": "1d+3 imp", "Bow": "1d+3 imp"},
        **{"Javelin": "1d+1 imp", "Crossbow": "1d+4 imp", "Lance": "2d+3 imp"},
    }


def test_each_raise_of_awareness_takes_a_chip_as_well():
    sir = in_winter(pools={"skill": 3, "chips": 2})
    for _ in range(2):
        assert sir.advance(target="Awareness")["rule"] == "pendragon.awareness"
    with refusal("pendragon.awareness"):
        sir.advance(target="Awareness")
    assert (skill(sir, "Awareness"), sir["pools"]["skill"]) == (12, 1)


@pytest.mark.parametrize(
    ("settings", "chips"), [(None, 1), ({"read_chips": 0}, 0), ({"read_chips": 3}, 3)]
)
def test_a_read_skill_takes_one_point_only_and_gains_chips(settings, chips):
    sir = in_winter(settings, pools={"skill": 1})
    sir.advance(target="read (glyphs)")
    assert sir["pools"]["chips"] == chips
    with refusal("pendragon.read"):
        sir.advance(target="Read (Glyphs)")


def test_a_side_of_a_trait_stops_at_19_and_the_other_at_1():
    sir = in_winter(traits={"Prudent": 2}, pools={"skill": 1})
    sir.advance(target="Reckless")
    with refusal("pendragon.traits"):
        sir.advance(target="Reckless")
    traits = sir.listed("traits", "level")
    assert (traits["Reckless"], traits["Prudent"]) == (19, 1)
    assert (len(traits), sum(traits.values())) == (26, 13 * 20)


@pytest.mark.parametrize("traits", [{"Just": 20}, {"Just": 0}, {"Just": 12, "Arbitrary": 12}])
def test_a_typed_in_pair_sums_to_20(traits):
    with invalid("Just"):
        knight(traits=traits)


def test_a_reputation_point_starts_one_or_adds_to_one_up_to_4():
    sir = in_winter(reputations={"Open-handed": 3}, pools={"reputation": 2})
    with invalid("blank"):
        sir.add_reputation(description=" ")
    sir.add_reputation(description="OPEN-HANDED")
    with refusal("pendragon.reputation", "stops at 4"):
        sir.add_reputation(description="Open-handed")
    sir.add_reputation(description="Oathbreaker")
    with refusal("pendragon.reputation", "you have none"):
        sir.add_reputation(description="Oathbreaker")
    assert sir.listed("reputations", "level") == {"Open-handed": 4, "Oathbreaker": 1}


def test_reputations_count_once_each_for_or_against_a_reaction():
    sir = knight(reputations={"Devout": 4, "Grim": 2, "Rich": 1})
    entry = sir.reaction(approve=["Devout", "devout"], disapprove=["Grim"], modifier=1, dice=[10])
    assert (entry["total"], entry["result"]) == (13, "good")
    for fields in ({"approve": ["Witty"]}, {"approve": ["Grim"], "disapprove": ["Grim"]}):
        with invalid():
            sir.reaction(**fields)
    with invalid("same description"):
        knight(reputations={"Grim": 1, "grim": 2})


@pytest.mark.parametrize(
    ("threshold", "just", "chivalric"), [(80, 14, False), (80, 15, True), (81, 15, False)]
)
def test_the_chivalric_bonus_needs_six_traits_that_sum_to_80(threshold, just, chivalric):
    traits = dict.fromkeys(("Energetic", "Generous", "Merciful", "Modest", "Valorous"), 13)
    sir = in_winter({"chivalry_threshold": threshold}, traits=traits | {"Just": just})
    offer = sir.offer("take_advantage", name="Aura", points=0, requires="chivalric")
    assert (sir["chivalric"], not offer.refusal) == (chivalric, chivalric)
    assert offer.rule == "pendragon.advantages"


@pytest.mark.parametrize(
    ("religion", "five"),
    [
        ("Roman Christian", "Chaste Forgiving Merciful Modest Temperate"),
        ("British Christian", "Chaste Energetic Generous Modest Temperate"),
        ("Pagan", "Generous Energetic Honest Lustful Proud"),
    ],
)
def test_a_religions_five_traits_start_at_13_and_bring_its_bonus_at_16(religion, five):
    raised = knight(religion=religion).listed("traits", "level")
    high = {name: level for name, level in raised.items() if level > 10}
    assert high == dict.fromkeys(five.split(), 13) | {"Valorous": 15}
    devout = dict.fromkeys(five.split(), 16)
    assert knight(religion=religion, traits=devout)["religious"]
    assert not knight(religion=religion, traits=devout | {five.split()[0]: 15})["religious"]
    assert not knight(traits=devout)["religious"]


def test_taking_one_of_the_gms_choices_closes_the_choice():
    sir = in_winter(pools={"advantage": 7})
    sir.offer_advantages(choices=[{"name": "Banner", "points": 5}, {"name": "Ally", "points": 5}])
    sir.take_advantage(name="banner", points=5)
    assert (sir["pools"]["advantage"], sir.hero.state.offered_advantages) == (2, ())
    sir.remove_advantage(target="BANNER")
    assert sir["advantages"] == []


def test_chips_are_spent_in_any_season_on_three_things_1_by_default():
    sir = in_winter(pools={"chips": 3})
    assert sir.spend_chips(use="Player Guidance")["rule"] == "pendragon.chips"
    with refusal("pendragon.chips"):
        sir.spend_chips(use="luck", chips=3)
    for fields in ({"use": "bribe"}, {"use": "luck", "chips": 0}, {"use": "luck", "chips": -1}):
        with invalid():
            sir.spend_chips(**fields)
    assert sir["pools"]["chips"] == 2


@pytest.mark.parametrize(
    ("standing", "birth_order", "homage", "love"),
    [("vassal", 1, 15, 15), ("household", 2, 14, 13), ("homeless", 7, 8, 8), ("vassal", 9, 15, 8)],
)
def test_a_new_knights_passions_when_every_die_shows_4(standing, birth_order, homage, love):
    sir = knight()
    sir.make_knight(religion="Pagan", standing=standing, birth_order=birth_order, faces=[4] * 7)
    assert sir.listed("passions", "level") == {
        **{"Homage (Liege)": homage, "Love (Family)": love},
        **{"Hospitality": 15, "Honor": 15, "Hate (Saxons)": 12},
    }


def test_a_new_knight_has_only_his_own_religions_traits_and_one_at_16():
    sir = knight(religion="Roman Christian", pools={"chips": 2})
    sir.make_knight(religion="Pagan", famous_trait="suspicious")
    traits = sir.listed("traits", "level")
    assert [traits[n] for n in ("Suspicious", "Valorous", "Proud", "Forgiving")] == [16, 15, 13, 10]
    assert sir["pools"]["chips"] == 2


def test_a_new_knight_spends_12_attribute_points_to_14_at_most_and_3_on_passions():
    sir = knight()
    sir.make_knight(religion="Pagan", skill_points=1)
    for target in ["ST"] * 4 + ["DX"] * 4:
        sir.advance(target=target)
    with refusal("pendragon.new-knight", "14"):
        sir.advance(target="ST")
    for verb in ("finish_knight", "begin_winter"):
        with refusal("pendragon.new-knight"):
            sir.play(verb)
    for target in ("Honor", "Honor", "Hospitality", "Sword"):
        sir.advance(target=target)
    sir.finish_knight()
    assert (sir.listed("passions", "level")["Honor"], skill(sir, "Sword")) == (17, 15)
    assert not any(sir["pools"].values())
    with refusal("pendragon.new-knight"):
        sir.make_knight(religion="Pagan")


def test_an_existing_knight_is_typed_in_with_no_such_limits():
    sir = knight(attributes={"ST": 21}, passions={"Honor": 25}, skill_levels={"Sword": 23})
    assert (sir["attributes"]["ST"], sir["passions"][0]["level"]) == (21, 25)
    assert skill(sir, "Sword") == 23


@pytest.mark.parametrize(
    "kind, attributes",
    [("champion", [13, 13, 10, 13]), ("rider", [12, 14, 10, 12]), ("courtier", [12, 12, 12, 12])],
)
def test_a_ready_made_knight_has_spent_every_point_and_can_be_knighted(kind, attributes):
    sir = knight()
    sir.make_knight(religion="Pagan", skill_points=10)
    sir.spend_as(kind=kind)
    assert [sir["attributes"][name] for name in ("ST", "DX", "IQ", "HT")] == attributes
    assert not any(sir["pools"].values())
    assert sir.offer("spend_as", kind=kind).refusal
    sir.finish_knight(knighted=True)
    assert (sir["glory"], sir["phase"]) == (1000, "play")


def test_a_ready_made_knight_keeps_what_the_player_has_chosen():
    sir = knight()
    sir.make_knight(religion="Pagan", skill_points=1)
    for target in ("IQ", "Hunting"):
        sir.advance(target=target)
    sir.spend_as(kind="champion")
    assert (sir["attributes"]["IQ"], sir.listed("skills", "level")["Hunting"]) == (11, 12)
