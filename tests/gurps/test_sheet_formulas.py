"""The evaluator: arithmetic and nothing else."""

import random
from dataclasses import replace
from decimal import Decimal

import pytest

from pyrules import gurps
from pyrules.base.errors import InvalidInput
from pyrules.gurps import Attribute, Character, Skill, Trait, figures
from pyrules.gurps.character import Definition
from pyrules.gurps.figures.formula import MAX_DEPTH, MAX_LENGTH, evaluate


def scope(name, values):
    return {"$st": 13.0, "$dx": 12.0}.get(name)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2 * 3 - 4 / 8", "6.5"),
        ("2 ** 3 ** 2", "512"),
        ("10 - 4 - 3", "3"),
        ("Math.floor(($st + $dx) / 4)", "6"),
        ("floor($st/2)", "6"),
        ("Math.round(-2.5)", "-2"),
        ("Math.ceil(0.1 * 30)", "3"),
        ("iff($st > 12 && !($dx == 10), 1, 1 / 0)", "1"),
        ("$st < 10 ? 1 : $st < 14 ? 2 : 3", "2"),
        ("// a third\n1 / 3;", "0.3333"),
    ],
)
def test_a_formula_comes_to(text, value):
    assert evaluate(text, scope) == Decimal(value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("__import__('os')", "doesn't know"),
        ("while (true) {}", "can't be read"),
        ("$luck", "doesn't know"),
        ("1 / 0", "doesn't come to a number"),
        ("9 ** 9 ** 9", "doesn't come to a number"),
        ("Math.floor()", "wrong number"),
        ("1 +", "lacks a number"),
        ("(" * (MAX_DEPTH + 1) + "1" + ")" * (MAX_DEPTH + 1), "nests deeper"),
        ("1+" * MAX_LENGTH + "1", "over the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_anything_else_is_refused_with_its_cause(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        evaluate(text, scope)


def with_formulas(**formulas):
    own = (Attribute(key, key, definition=Definition(text)) for key, text in formulas.items())
    return replace(Character(), attributes=(*Character().attributes, *own))


def test_a_formula_follows_skills_and_traits():
    character = with_formulas(leap='entity.skillLevel("jumping") + entity.traitLevel("Spring")')
    character, _ = gurps.add_row(character, Skill(name="Jumping", difficulty="E", points=4))
    character, _ = gurps.add_row(character, Trait(name="Spring", levels=Decimal(3)))
    assert figures(character).attributes["leap"].value.value == 15


def test_formulas_that_rest_on_each_other_end_and_say_so():
    known = figures(with_formulas(a="$b + 1", b="$a + 1"))
    assert known.attributes["a"].value.value == 1
    assert known.attribute_values.problems == {"b": "The formula rests on itself."}


ATOMS = [
    "1",
    "0",
    ".5",
    "1e308",
    "1e999",
    "$st",
    "$a",
    "$b",
    "$hp.current",
    "'x'",
    "true",
    "self.maximum",
]
SIGNS = ["+", "-", "*", "/", "%", "**", "<", "==", "&&", "||"]
CALLS = [
    "Math.floor",
    "Math.max",
    "iff",
    "sqrt",
    "log",
    "entity.skillLevel",
    "enc",
    "entity.attribute",
]
NOISE = [*"()?:,.!'\"$ ;", "٣", "\x00", "é", "<script>"]


def random_formula(rng, depth):
    def inner():
        return random_formula(rng, depth - 1)

    shape = rng.random()
    if depth == 0 or shape < 0.2:
        return rng.choice(ATOMS)
    if shape < 0.6:
        return f"({inner()} {rng.choice(SIGNS)} {inner()})"
    if shape < 0.93:
        return f"{rng.choice(CALLS)}({', '.join(inner() for _ in range(rng.randrange(4)))})"
    return inner() + rng.choice(NOISE) + inner()


def test_a_random_formula_gives_a_number_or_invalid_input():
    rng = random.Random(3)
    values = figures(with_formulas(a="$b * 1e300", b="$st")).attribute_values
    numbers = 0
    for _ in range(4000):
        try:
            result = evaluate(random_formula(rng, 4), values.scope)
        except InvalidInput:
            continue
        assert result.is_finite()
        numbers += 1
    assert 500 < numbers < 3500


def test_a_skill_on_a_pool_follows_every_point_lost():
    skill = Skill("s1", "Second Wind", attribute="fp", difficulty="E", points=1)
    character = Character(skills=(skill,))
    for left in (10, 9, 8):
        character = gurps.set_current(character, "fp", left)
        assert figures(character).skills["s1"].level.value == left
