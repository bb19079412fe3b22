"""What the screens work out beside the moves: odds, the glory guideline and the chronicle."""

from collections import Counter
from itertools import product

import pytest

import pyrules
from pyrules.conan.upgrades import prospects
from pyrules.engine.journal import chapters
from pyrules.pendragon.glory import guideline


@pytest.mark.parametrize(
    ("modifier", "signature"), [(-7, False), (0, False), (0, True), (5, False)]
)
def test_an_upgrades_prospects_are_those_of_every_throw(modifier, signature):
    axe = {"name": "Axe", "kind": "cutting", "quality": "fine", "signature": signature}
    hero = pyrules.apply(pyrules.new("conan", {"items": [axe]}), {"do": "start_adventure"})
    thrown, stated = Counter(), Counter()
    for faces in product(range(1, 7), repeat=3):
        action = {"do": "upgrade", "item": "Axe", "modifier": modifier, "dice": list(faces)}
        thrown[pyrules.apply(hero, action).state.character.items[0]] += 1 / 216
    for prospect in prospects(hero.state, hero.state.character.items[0], modifier):
        stated += Counter({prospect.item: prospect.chance})
    assert dict(stated) == pytest.approx(dict(thrown))


@pytest.mark.parametrize(
    ("in_checks", "span"), [(0, (50, 50)), (40, (50, 80)), (130, (130, 260)), (400, (400, 500))]
)
def test_the_guideline_is_one_to_two_times_the_checks_within_50_to_500(in_checks, span):
    assert guideline(in_checks) == span


def test_the_chronicle_has_each_years_standing_glory_newest_first():
    sir = pyrules.new("pendragon", {"glory": 300})
    for action in (
        *({"do": "adventure", "glory": 100}, {"do": "begin_winter"}, {"do": "end_winter"}),
        *({"do": "adventure", "glory": 500}, {"do": "undo"}, {"do": "adventure", "glory": 70}),
    ):
        sir = pyrules.apply(sir, action)
    assert [
        (year.title, year.gains["adventures"], sum(year.closing.values()))
        for year in chapters(sir.journal, sir.state.balances())
    ] == [("Year 486", 70, 470), ("Year 485", 100, 400)]
