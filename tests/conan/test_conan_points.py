import pytest

from harness.played import adventurer, at_the_start, invalid, refusal

MAGERY = {"name": "Magery", "points": 5, "per_level": 10, "levels": 1}
KOTHIC = {"name": "Kothic", "native": True}


def bow(points):
    return [{"name": "Bow", "attribute": "DX", "difficulty": "A", "points": points}]


def pools(hero):
    return hero["points"]["reclaimed"], hero["points"]["earned"]


@pytest.mark.parametrize("section", ["skills", "spells"])
@pytest.mark.parametrize(
    ("before", "after"),
    [(2, 1), (3, 1), (4, 2), (6, 2), (7, 2), (8, 4), (11, 4), (12, 8), (21, 16)],
)
def test_atrophy_leaves_the_least_points_that_buy_the_next_level_down(section, before, after):
    hero = at_the_start(**{section: bow(before)})
    assert hero.atrophy(target="Bow")["rule"] == "conan.atrophy"
    assert (hero[section][0]["points"], pools(hero)) == (after, (before - after, 0))


def test_an_offer_shows_the_level_and_the_points():
    assert at_the_start(skills=bow(8)).offer("atrophy", target="Bow").effect == "12 → 11, +4 pts"


@pytest.mark.parametrize(
    ("name", "before", "after", "points"),
    [("DX", 12, 11, 20), ("HP", 11, 10, 2), ("Speed", 5.5, 5.25, 5), ("Will", 13, 12, 5)],
)
def test_an_attribute_gives_back_the_price_of_one_level(name, before, after, points):
    hero = at_the_start(attributes={name: before})
    hero.atrophy(target=name)
    assert (hero["attributes"][name], pools(hero)) == (after, (points, 0))


def test_a_language_drops_once_a_start_spoken_or_written_and_keeps_one_level():
    hero = at_the_start(languages=[{"name": "Stygian", "spoken": 1, "written": 1}])
    with invalid("spoken or written"):
        hero.atrophy(target="Stygian")
    hero.atrophy(target="Stygian", aspect="spoken")
    with refusal("conan.atrophy"):
        hero.atrophy(target="Stygian", aspect="written")
    hero.into_next_start()
    for aspect in ("spoken", "written"):
        with refusal("conan.atrophy-floor"):
            hero.atrophy(target="Stygian", aspect=aspect)


@pytest.mark.parametrize(
    "trait",
    [
        {"points": 15},
        {"points": 15, "levels": 1},
        {"points": -10},
        {"per_level": -2, "levels": 3},
    ],
)
def test_a_flat_trait_or_a_disadvantage_neither_atrophies_nor_advances(trait):
    hero = at_the_start(reclaimed=50, traits=[{"name": "Quirk of fate", **trait}])
    with refusal("conan.atrophy"):
        hero.atrophy(target="Quirk of fate")
    with refusal("conan.advancement"):
        hero.advance(target="Quirk of fate")


def test_a_trait_keeps_level_1_or_level_0_where_that_has_a_cost():
    hero = at_the_start(traits=[MAGERY, {"name": "Charisma", "per_level": 5, "levels": 1}])
    with refusal("conan.atrophy-floor"):
        hero.atrophy(target="Charisma")
    hero.atrophy(target="Magery")
    assert (hero.listed("traits", "points")["Magery"], pools(hero)) == (5, (10, 0))
    hero.into_next_start()
    with refusal("conan.atrophy-floor"):
        hero.atrophy(target="Magery")


@pytest.mark.parametrize(
    ("fields", "points"),
    [
        ({"target": "HT"}, 10),
        ({"target": "IQ"}, 20),
        ({"target": "HP"}, 2),
        ({"target": "Kothic", "aspect": "written"}, 1),
    ],
)
def test_what_was_never_bought_comes_back_only_with_atrophy_below_base(fields, points):
    start = {"attributes": {"ST": 14, "IQ": 9}, "languages": [KOTHIC]}
    with refusal("conan.atrophy-floor"):
        at_the_start(**start).atrophy(**fields)
    hero = at_the_start({"atrophy_below_base": True}, **start)
    hero.atrophy(**fields)
    assert (pools(hero), hero["points"]["total"]) == ((points, 0), 20)


def test_even_then_nothing_atrophies_away():
    hero = at_the_start({"atrophy_below_base": True}, attributes={"ST": 1}, skills=bow(1))
    for target in ("ST", "Bow"):
        with refusal("conan.atrophy-floor"):
            hero.atrophy(target=target)


def test_reclaimed_points_wait_for_a_later_start_and_never_become_earned():
    hero = at_the_start(attributes={"ST": 11})
    hero.atrophy(target="ST")
    hero.into_play()
    with refusal("conan.earned-points"):
        hero.advance(target="HT")
    hero.start_adventure()
    assert hero.advance(target="HT")["rule"] == "conan.advancement"
    assert hero["points"] == {"spent": 10, "earned": 0, "reclaimed": 0, "total": 10}


@pytest.mark.parametrize(
    ("pay", "rule"),
    [(None, "conan.advancement"), ("both", "conan.advancement"), ("earned", "conan.earned-points")],
)
def test_too_few_points_is_refused_under_the_pool_that_pays(pay, rule):
    with refusal(rule, "20 pts"):
        at_the_start(reclaimed=9, earned=10).advance(target="DX", pay=pay)


def test_both_takes_reclaimed_points_first():
    hero = at_the_start(reclaimed=7, earned=10)
    hero.advance(target="ST", pay="both")
    assert pools(hero) == (0, 7)


@pytest.mark.parametrize(("before", "after"), [(0, 1), (1, 2), (3, 4), (5, 8), (8, 12)])
def test_a_raise_costs_only_what_the_next_level_lacks(before, after):
    hero = at_the_start(reclaimed=4, skills=bow(before))
    hero.advance(target="Bow")
    assert (hero["skills"][0]["points"], pools(hero)) == (after, (4 - after + before, 0))


def test_a_language_rises_to_native_and_no_further():
    hero = at_the_start(reclaimed=9)
    hero.learn(what="language", name="Stygian", spoken=2, written=1)
    hero.advance(target="Stygian", aspect="spoken")
    with refusal("conan.advancement"):
        hero.advance(target="Stygian", aspect="spoken")
    assert pools(hero) == (5, 0)


@pytest.mark.parametrize(
    "row",
    [
        {"what": "trait", "name": "Greed", "points": -15},
        {"what": "language", **KOTHIC},
        {"what": "skill", "name": "BOW"},
    ],
)
def test_learning_buys_no_disadvantage_no_mother_tongue_and_nothing_twice(row):
    with refusal("conan.advancement"):
        at_the_start(reclaimed=9, skills=bow(1)).learn(**row)


def test_a_flat_disadvantage_is_bought_off_whole_and_a_levelled_one_by_a_level():
    traits = [{"name": "Greed", "points": -15}, {"name": "Noisy", "per_level": -2, "levels": 2}]
    hero = at_the_start(reclaimed=18, traits=[*traits, MAGERY])
    hero.buy_off(target="Noisy")
    assert hero.listed("traits", "points")["Noisy"] == -2
    hero.buy_off(target="Noisy")
    for target in ("Greed", "Magery", "ST"):
        with refusal("conan.advancement"):
            hero.buy_off(target=target)
    hero.earn_points(points=1)
    hero.buy_off(target="Greed", pay="both")
    assert (list(hero.listed("traits", "points")), pools(hero)) == (["Magery"], (0, 0))


@pytest.mark.parametrize("section", ["skills", "spells"])
@pytest.mark.parametrize("pay", ["reclaimed", "both"])
def test_a_skill_or_spell_rises_one_level_a_start_whatever_the_price(section, pay):
    hero = at_the_start(reclaimed=1, **{section: bow(1)})
    hero.advance(target="Bow", pay=pay)
    with refusal("conan.one-level"):
        hero.advance(target="Bow", pay=pay)
    hero.into_next_start()
    with refusal("conan.advancement"):
        hero.advance(target="Bow", pay=pay)


def test_a_new_skill_comes_at_1_point_and_that_is_its_level():
    hero = at_the_start(reclaimed=9)
    with refusal("conan.one-level"):
        hero.learn(what="skill", **bow(2)[0])
    hero.learn(what="skill", **bow(1)[0])
    with refusal("conan.one-level"):
        hero.advance(target="Bow")


def test_attributes_and_traits_have_no_such_limit_and_use_up_no_skills_level():
    hero = at_the_start(reclaimed=61, skills=bow(1), traits=[MAGERY])
    for target in ("DX", "DX", "Magery", "Magery", "Bow"):
        hero.advance(target=target)
    assert (hero["skills"][0]["level"], pools(hero)) == (12, (0, 0))


def test_earned_points_neither_obey_the_one_level_limit_nor_count_against_it():
    hero = at_the_start(reclaimed=2, earned=9, skills=bow(1))
    assert hero.advance(target="Bow", pay="earned")["rule"] == "conan.earned-points"
    hero.advance(target="Bow")
    hero.advance(target="Bow", pay="earned")
    hero.learn(what="skill", name="Riding", points=4, pay="earned")
    assert (hero.listed("skills", "points"), pools(hero)) == ({"Bow": 8, "Riding": 4}, (0, 0))


@pytest.mark.parametrize("pay", ["reclaimed", "both"])
@pytest.mark.parametrize(
    "name", ["magery", "MAGERY 0", "Power Investiture (Mitra)", "Magic Resistance"]
)
def test_a_start_only_trait_is_refused_before_its_price(name, pay):
    with refusal("conan.start-only"):
        at_the_start().learn(what="trait", name=name, points=5, pay=pay)


def test_the_start_only_list_is_a_setting():
    hero = at_the_start({"start_only": ["danger SENSE"]}, reclaimed=30)
    hero.learn(what="trait", **MAGERY)
    with refusal("conan.start-only"):
        hero.learn(what="trait", name="Danger Sense", points=15)


@pytest.mark.parametrize(
    "trait",
    [
        *({"name": name} for name in ("reputation", "Status 2", "Contact (A fence)", "Allies")),
        *({"name": name} for name in ("Military Rank", "Contacts in Zamora", "Favour", "Wealthy")),
        {"name": "Blood brother", "social": True},
    ],
)
def test_gaining_a_social_trait_takes_a_story_which_the_journal_keeps(trait):
    with refusal("conan.story-beat"):
        at_the_start().learn(what="trait", **trait, points=5, story="  ")
    hero = at_the_start(reclaimed=5)
    entry = hero.learn(what="trait", **trait, points=5, story="We shared a cell.")
    assert entry["story"] == "We shared a cell."
    assert "We shared a cell." in entry["text"]


@pytest.mark.parametrize(("verb", "target"), [("advance", "Status"), ("buy_off", "Enemy")])
def test_so_do_raising_and_paying_off(verb, target):
    traits = [{"name": "Status", "per_level": 5}, {"name": "Enemy", "points": -5}]
    hero = at_the_start(reclaimed=2, earned=3, traits=traits)
    with refusal("conan.story-beat"):
        hero.play(verb, target=target, pay="both")
    hero.play(verb, target=target, pay="both", story="The satrap fell.")
    assert pools(hero) == (0, 0)


def test_earned_points_alone_need_no_story_and_ignore_the_start_only_list():
    hero = adventurer(earned=20)
    hero.learn(what="trait", name="Status", per_level=5)
    hero.learn(what="trait", **MAGERY)
    assert hero["points"] == {"spent": 20, "earned": 0, "reclaimed": 0, "total": 20}
