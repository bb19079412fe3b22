import pytest

from harness.played import adventurer, invalid, refusal


def test_secondary_attributes_start_from_the_primary_ones():
    hero = adventurer(attributes={"ST": 13, "DX": 12, "IQ": 9, "HT": 11})
    assert hero["attributes"] == {
        **{"ST": 13, "DX": 12, "IQ": 9, "HT": 11},
        **{"HP": 13, "Will": 9, "Per": 9, "FP": 11, "Speed": 5.75, "Move": 5},
    }
    assert hero["points"]["spent"] == 30 + 40 - 20 + 10
    assert (hero["derived"]["dodge"], hero["derived"]["move"]) == (8, 5)


@pytest.mark.parametrize(
    ("name", "value", "points"),
    [
        *(("ST", 11, 10), ("DX", 11, 20), ("IQ", 11, 20), ("HT", 11, 10), ("HP", 11, 2)),
        *(("Will", 11, 5), ("Per", 11, 5), ("FP", 11, 3), ("Speed", 5.25, 5), ("Move", 6, 5)),
    ],
)
def test_a_level_of_an_attribute_has_its_price(name, value, points):
    assert adventurer(attributes={name: value})["points"]["spent"] == points
    hero = adventurer(earned=points)
    hero.advance(target=name)
    assert (hero["attributes"][name], hero["points"]["earned"]) == (value, 0)


def test_given_attributes_are_final_values_in_any_order():
    hero = adventurer(attributes={"HP": 14, "Move": 7, "Basic Speed": 6, "ST": 12})
    assert [hero["attributes"][name] for name in ("HP", "Speed", "Move")] == [14, 6, 7]
    assert hero["points"]["spent"] == 20 + 4 + 20 + 5


@pytest.mark.parametrize(
    ("strength", "thrust", "swing", "lift"),
    [(7, "1d-3", "1d-2", 9.8), (10, "1d-2", "1d", 20), (13, "1d", "2d-1", 34)],
)
def test_strength_gives_damage_and_basic_lift(strength, thrust, swing, lift):
    derived = adventurer(attributes={"ST": strength})["derived"]
    assert (derived["thrust"], derived["swing"], derived["basic_lift"]) == (thrust, swing, lift)


@pytest.mark.parametrize(("pounds", "level"), [(20, 0), (21, 1), (60, 2), (61, 3), (200, 4)])
def test_encumbrance_rises_past_1_2_3_and_6_times_basic_lift(pounds, level):
    hero = adventurer(items=[{"name": "Anvil", "weight": pounds}])
    assert hero["derived"]["encumbrance"] == level
    assert (hero["derived"]["move"], hero["derived"]["dodge"]) == (5, 8)
    assert hero.roll(target="Dodge", dice=[10])["text"].startswith(f"Dodge {8 - level}:")
    assert hero.carry(item="Anvil", carried=False)["rule"] == "gurps.encumbrance"
    assert hero["derived"]["encumbrance"] == 0


@pytest.mark.parametrize(("difficulty", "first"), [("E", 10), ("A", 9), ("H", 8), ("VH", 7)])
def test_skill_levels_come_at_1_2_4_8_and_then_every_4_points(difficulty, first):
    gains = {1: 0, 2: 1, 3: 1, 4: 2, 7: 2, 8: 3, 12: 4, 16: 5}
    rows = [{"name": f"Art {n}", "difficulty": difficulty, "points": n} for n in gains]
    hero = adventurer(skills=rows, spells=rows)
    for section in ("skills", "spells"):
        assert [row["level"] for row in hero[section]] == [first + n for n in gains.values()]


def test_a_trait_costs_a_flat_price_a_price_a_level_or_both():
    traits = [
        {"name": "Luck", "points": 15},
        {"name": "Charisma", "per_level": 5, "levels": 3},
        {"name": "Magery", "points": 5, "per_level": 10, "levels": 2},
        {"name": "Greed", "points": -15},
    ]
    costs = adventurer(traits=traits).listed("traits", "points")
    assert costs == {"Luck": 15, "Charisma": 15, "Magery": 25, "Greed": -15}


@pytest.mark.parametrize("written", [0, 3])
def test_a_language_is_a_point_a_level_and_the_mother_tongue_is_free(written):
    mother = {"name": "Kothic", "spoken": 3, "written": written, "native": True}
    hero = adventurer(languages=[mother, {"name": "Shemitish", "spoken": 3, "written": 1}])
    assert hero.listed("languages", "points") == {"Kothic": 0, "Shemitish": 4}


def test_a_culture_costs_1_or_2_if_alien():
    hero = adventurer(earned=3)
    hero.learn(what="culture", name="Khitai")
    hero.learn(what="culture", name="Serpent folk", alien=True)
    assert [row["points"] for row in hero["traits"]] == [1, 2]


@pytest.mark.parametrize(
    ("value", "total", "result"),
    [
        *((1, 3, "critical success"), (1, 4, "critical success")),
        *((14, 5, "success"), (15, 5, "critical success")),
        *((15, 6, "success"), (16, 6, "critical success"), (30, 7, "success")),
        *((12, 12, "success"), (12, 13, "failure"), (16, 16, "success")),
        *((6, 15, "failure"), (6, 16, "critical failure"), (-5, 5, "critical failure")),
        *((15, 17, "critical failure"), (16, 17, "failure"), (25, 17, "failure")),
        (25, 18, "critical failure"),
    ],
)
def test_a_success_roll(value, total, result):
    entry = adventurer().roll(target="IQ", modifier=value - 10, dice=[total])
    assert (entry["rule"], entry["total"], entry["result"]) == ("gurps.success", total, result)


@pytest.mark.parametrize(
    ("result", "least", "most"),
    [
        *(("disastrous", -9, 0), ("very bad", 1, 3), ("bad", 4, 6), ("poor", 7, 9)),
        *(("neutral", 10, 12), ("good", 13, 15), ("very good", 16, 18), ("excellent", 19, 40)),
    ],
)
def test_a_reaction(result, least, most):
    for total in (least, most):
        entry = adventurer().reaction(modifier=total - 10, dice=[10])
        assert (entry["rule"], entry["total"], entry["result"]) == ("gurps.reaction", total, result)


@pytest.mark.parametrize(
    ("kind", "prices"),
    [
        ("blade", [40, 100, 400, 2000]),
        ("cutting", [40, 100, 1000, 5000]),
        ("crushing", [40, 100, 300, 1500]),
        ("bow", [40, 100, 400, 2000]),
        ("armour", [40, 100, 1000, 5000]),
        ("tool", [40, 100, 400, 2000]),
    ],
)
def test_quality_multiplies_a_list_price_of_100(kind, prices):
    qualities = ("cheap", "good", "fine", "very fine")
    items = [{"name": q, "price": 100, "kind": kind, "quality": q} for q in qualities]
    assert [row["price"] for row in adventurer(items=items)["items"]] == prices


def test_plain_gear_has_no_quality_levels():
    with refusal("gurps.quality"):
        adventurer(money=99).buy(name="Rope", price=5, quality="fine")
    with invalid("no quality levels"):
        adventurer(items=[{"name": "Rope", "quality": "cheap"}])


def test_quality_prices_changes_only_the_multipliers_that_it_names():
    sabre = {"name": "Sabre", "price": 100, "kind": "blade", "quality": "fine"}
    items = [sabre, sabre | {"name": "Dirk", "quality": "cheap"}]
    hero = adventurer({"quality_prices": {"blade": {"Fine": 6}}}, items=items, money=600)
    assert hero.listed("items", "price") == {"Sabre": 600, "Dirk": 40}
    hero.buy(**sabre)
    assert hero["money"] == 0


@pytest.mark.parametrize(
    ("quality", "damage"),
    [
        ("cheap", ["1d+1 cut", "1d-1 cr"]),
        ("fine", ["1d+2 cut", "1d-1 cr"]),
        ("very fine", ["1d+3 cut", "1d-1 cr"]),
    ],
)
def test_fine_weapons_cut_deeper_but_crush_no_harder(quality, damage):
    attacks = [{"skill": "Broadsword", "damage": "sw+1 cut"}, {"damage": "thr+1 cr"}]
    sabre = {"name": "Sabre", "kind": "blade", "quality": quality, "attacks": attacks}
    weapons = adventurer(items=[sabre])["weapons"]
    assert [row["damage"] for row in weapons if row["name"] == "Sabre"] == damage


def test_cheap_armour_is_minus_1_dr():
    mail = {"name": "Mail", "kind": "armour", "dr": 4}
    assert adventurer(items=[mail])["derived"]["dr"]["torso"] == 4
    assert adventurer(items=[mail | {"quality": "cheap"}])["derived"]["dr"]["torso"] == 3


def test_under_a_third_of_hp_halves_dodge():
    hero = adventurer(attributes={"ST": 12})
    assert hero.set_current(pool="HP", by=-8)["rule"] == "gurps.injury"
    assert hero["derived"]["dodge"] == 8
    hero.set_current(pool="hp", to=3)
    assert hero["derived"]["dodge"] == 4
    hero.set_current(pool="HP", by=50)
    assert hero["derived"]["current"]["HP"] == 12
