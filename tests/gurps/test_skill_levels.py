"""Skills, defaults, techniques and spells, on a character whose attributes are all 10."""

from decimal import Decimal

import pytest

from pyrules import gurps
from pyrules.gurps import Bonus, Character, Default, Item, Match, Skill, Trait, figures


def having(*rows):
    character = Character()
    for row in rows:
        character, _ = gurps.add_row(character, row)
    return character


def levels(*rows):
    known = figures(having(*rows))
    return [one.level and one.level.value for one in (known.skills | known.spells).values()]


def on(name, modifier=0):
    return Default("skill", modifier, Match("is", name))


def ritual(points=0):
    fields = {"colleges": ("Fire",), "ritual_skill": "Ritual Magic", "prerequisites": 3}
    return Skill(name="Spark", difficulty="H", points=points, spell=True, **fields)


@pytest.mark.parametrize(
    ("difficulty", "points", "level"),
    [
        ("E", 1, 10),
        ("A", 2, 10),
        ("A", 3, 10),
        ("H", 4, 10),
        ("VH", 12, 11),
        ("W", 12, 9),
        ("A", 0, None),
    ],
)
def test_points_buy_levels(difficulty, points, level):
    assert levels(Skill(name="Skill", difficulty=difficulty, points=points)) == [level]


def test_a_skill_with_no_points_is_at_its_default():
    assert levels(Skill(name="Climbing", points=0, defaults=(Default("dx", -5),))) == [5]


def test_points_build_on_a_good_default():
    long = Skill(name="Broadsword", points=20)
    short = Skill(name="Shortsword", points=4, defaults=(on("Broadsword", -2),))
    assert levels(long, short) == [15, 14]


def test_of_two_skills_that_default_to_each_other_only_one_does():
    long = Skill(name="Broadsword", points=20, defaults=(on("Shortsword", -2),))
    short = Skill(
        name="Shortsword", points=4, defaults=(on("Broadsword", -2),), leans_on="broadsword"
    )
    assert levels(long, short) == [15, 14]
    assert levels(short, long) == [14, 15]


def test_a_skill_with_points_keeps_to_the_default_that_its_sheet_chose():
    defaults = (Default("dx", -5), on("Broadsword", -2))
    long = Skill(name="Broadsword", points=20)
    assert levels(long, Skill(name="Shortsword", defaults=defaults, leans_on="dx")) == [15, 9]
    assert levels(long, Skill(name="Shortsword", points=0, defaults=defaults, leans_on="dx")) == [
        15,
        13,
    ]


def test_a_talent_does_not_count_twice_through_a_default():
    bonus = Bonus("skill", Decimal(2), name=Match("ends_with", "sword"))
    short = Skill(name="Shortsword", points=0, defaults=(on("Broadsword", -2),))
    assert levels(Skill(name="Broadsword", points=8), short, Trait(bonuses=(bonus,))) == [14, 12]


def test_a_bonus_reaches_every_name_that_starts_with_its_text_once():
    bonuses = tuple(
        Bonus("skill", Decimal(amount), name=Match("starts_with", text))
        for text, amount in (("", 1), (" BOW", 2), ("Bowl", 4), ("Bowling alley", 8))
    )
    skills = [Skill(name=name, points=2) for name in ("Axe", "Bow", "Bowling", "Crossbow")]
    assert levels(*skills, Trait(bonuses=bonuses)) == [11, 13, 17, 11]


def test_an_optional_specialty_is_easier_and_lends_at_minus_two():
    optics = Skill(name="Physics", optional_specialization="Optics", difficulty="VH", points=12)
    physics = Skill(name="Physics", difficulty="VH", points=0)
    lenses = Skill(name="Lens Grinding", points=0, defaults=(on("Physics", -3),))
    assert levels(optics, physics, lenses) == [12, 10, 7]


def test_encumbrance_counts_against_the_skills_that_say_so():
    pack = Item(name="Pack", weight=Decimal(50))
    assert levels(Skill(name="Swimming", encumbrance=2), Skill(name="Riding"), pack) == [5, 9]


@pytest.mark.parametrize(("points", "level"), [(0, 9), (2, 10), (3, 11), (9, 11)])
def test_a_hard_technique_rises_a_level_a_point_after_the_first_up_to_its_limit(points, level):
    kicking = Skill(
        name="Kicking", difficulty="H", points=points, technique=on("Karate", -2), limit=0
    )
    assert levels(kicking, Skill(name="Karate", difficulty="H", points=8)) == [level, 11]


def test_a_spell_takes_the_bonuses_to_its_college():
    bonuses = tuple(
        Bonus("spell", Decimal(amount), scope="college_name", name=Match("is", college))
        for college, amount in (("Fire", 2), ("Water", 5))
    )
    spell = Skill(name="Spark", attribute="iq", difficulty="H", spell=True, colleges=("Fire",))
    assert levels(spell, Trait(bonuses=bonuses)) == [10]


def test_a_spell_can_grant_a_bonus():
    haste = Skill(name="Haste", spell=True, bonuses=(Bonus("attribute", Decimal(1), "dodge"),))
    assert figures(having(haste)).dodge.value == 9


def test_a_ritual_spell_rests_on_its_college_or_at_minus_six_on_the_core_skill():
    def path(college):
        return Skill(name="Ritual Magic", specialization=college, points=20)

    assert levels(path("Fire"), ritual()) == [15, 12]
    assert levels(path("Fire"), ritual(points=9)) == [15, 15]
    assert levels(path(""), ritual()) == [15, 6]
    assert levels(path("Water"), ritual()) == [15, None]


@pytest.mark.parametrize(
    ("points", "down", "up"), [(1, None, 2), (3, 1, 4), (6, 2, 8), (12, 8, 16)]
)
def test_a_step_goes_to_the_fewest_points_that_buy_the_next_level(points, down, up):
    character = having(Skill(name="Stealth", points=points))
    steps = [gurps.step(character, character.skills[0], direction) for direction in (-1, 1)]
    assert [step and step.row.points for step in steps] == [down, up]
