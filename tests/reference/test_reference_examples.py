"""Each worked example, played by the engine: its printed numbers must be the engine's."""

from dataclasses import replace
from decimal import Decimal

import pytest
from rule_ids import RULE_IDS, card_of

import pyrules
from pyrules import gurps
from pyrules.base.wording import dollars, percent
from pyrules.gurps import rolls
from pyrules.pendragon.glory import guideline
from pyrules.table import party
from pyrules.table.messages import report

EXAMPLES = {}
SWORD = {"name": "Sword", "price": 500, "kind": "blade"}


def example(rule):
    """Registers a generator of the phrases that the rule's example must hold."""
    return lambda phrases: EXAMPLES.setdefault(rule, phrases)


@pytest.mark.parametrize("rule", RULE_IDS)
def test_the_worked_example_agrees_with_the_engine(pages, rule):
    printed = " ".join(card_of(pages, rule).select_one(".example").get_text().split())
    phrases = list(EXAMPLES[rule]())
    assert phrases
    for phrase in phrases:
        assert phrase in printed


class Player:
    def __init__(self, campaign, settings=None, **start):
        self.hero = pyrules.new(campaign, {"name": "Tester", **start}, settings)

    def __getitem__(self, key):
        return pyrules.sheet(self.hero)[key]

    def row(self, section, name):
        return next(row for row in self[section] if row["name"] == name)

    def level(self, name, section="skills"):
        return self.row(section, name)["level"]

    def do(self, verb, **fields):
        self.hero = pyrules.apply(self.hero, {"do": verb, **fields})
        return self

    def refused(self, rule, verb, **fields):
        with pytest.raises(pyrules.Refusal) as refusal:
            self.do(verb, **fields)
        assert refusal.value.rule == rule

    @property
    def entry(self):
        return pyrules.journal(self.hero)[-1]


def knight(**start):
    return Player("pendragon", **start)


def wintering(**start):
    return knight(**start).do("begin_winter")


def starting(**start):
    return Player("conan", **{"attributes": {"DX": 13}} | start).do(
        "start_adventure", title="Nails"
    )


def skill(name, points):
    return {"name": name, "attribute": "DX", "difficulty": "A", "points": points}


def character(*rows, **attributes):
    made = gurps.Character()
    for name, value in attributes.items():
        made = gurps.set_attribute(made, name, value)
    for row in rows:
        made, _ = gurps.add_row(made, row)
    return made


@example("gurps.attributes")
def _():
    hero = character(ST=12, DX=13, HT=11)
    own, derived = gurps.sheet(hero)["attributes"], gurps.sheet(hero)["derived"]
    yield f"for {gurps.figures(hero).spent} points"
    yield f"{own['HP']} HP, Speed {own['Speed']}, Dodge {derived['dodge']}"
    yield f"Lift of {derived['basic_lift']} lb"


@example("gurps.skills")
def _():
    heroes = (character(gurps.Skill(name="Stealth", points=n), DX=13) for n in (1, 4, 6))
    levels = (gurps.sheet(hero)["skills"][0]["level"] for hero in heroes)
    yield "{} for 1 point, {} for 4 points and still {} for 6".format(*levels)


@example("gurps.traits")
def _():
    magery = gurps.Trait(name="Magery", points=Decimal(5), per_level=Decimal(10), levels=Decimal(2))
    sheet = gurps.sheet(character(magery, gurps.Language(name="Stygian", spoken=2, written=1)))
    yield f"Magery 2 costs {sheet['traits'][0]['points']}."
    yield f"brokenly, costs {sheet['languages'][0]['points']}."


@example("gurps.success")
def _():
    yield percent(rolls.success_chance(12))
    yield f"12 is a {rolls.success(12, 12)}, and 17 is a {rolls.success(17, 12)}."


@example("gurps.contests")
def _():
    yield "thief has {} by {}.".format(*rolls.contest(10, 14, 9, 11))


@example("gurps.reaction")
def _():
    for total in (11, 13):
        yield f"{total}, which is {rolls.reaction(total).title()}."


@example("gurps.quality")
def _():
    for grade in ("cheap", "fine"):
        sword = gurps.Item(name="Sword", price=Decimal(500), kind="blade", quality=grade)
        yield f"{dollars(gurps.sheet(character(sword))['items'][0]['price'])} when {grade.title()}"


@example("gurps.weapons")
def _():
    blow = gurps.simple_weapon("Broadsword", "sw+1 cut")
    sword = gurps.Item(name="Sword", kind="blade", quality="fine", weapons=(blow,))
    hero = character(sword, gurps.Skill(name="Broadsword", points=4), ST=12, DX=13)
    (row,) = (row for row in gurps.sheet(hero)["weapons"] if row["name"] == "Sword")
    yield "attacks at {level}, parries at {parry} and deals {damage}.".format(**row)


@example("gurps.armour")
def _():
    helm = gurps.Item(name="Helm", kind="armour", bonuses=gurps.simple_armour(4, ["skull"]))
    for words, grade in (("the skull", "good"), ("it", "cheap")):
        dr = gurps.sheet(character(replace(helm, quality=grade)))["derived"]["dr"]
        yield f"brings {words} to DR {dr['skull']}."


@example("gurps.encumbrance")
def _():
    load = gurps.figures(character(gurps.Item(name="Pack", weight=Decimal(45)))).encumbrance
    yield f"{load.name}, which leaves Move {load.move.value} and Dodge {load.dodge.value}."


@example("gurps.injury")
def _():
    hurt = gurps.figures(gurps.set_current(character(ST=12), "HP", 3))
    yield f"is {hurt.pools['hp'].state.name}: Move 5 falls to {hurt.encumbrance.move.value},"
    yield f"Dodge 8 to {hurt.encumbrance.dodge.value}."


@example("gurps.adjustments")
def _():
    hero = character(gurps.Skill(name="Stealth"), DX=13)
    hero = replace(hero, adjustments=(gurps.Adjustment(hero.skills[0].id, "level", Decimal(2)),))
    yield f"more: it shows {gurps.sheet(hero)['skills'][0]['level']}."
    yield f"DX it shows {gurps.sheet(gurps.set_attribute(hero, 'DX', 14))['skills'][0]['level']}."


@example("conan.adventure-start")
def _():
    hero = starting().do("roll_wealth", dice=[42])
    yield f"rolls {hero.entry['total']} for wealth"
    hero.do("take_gear", **SWORD).do("begin_play")
    with pytest.raises(pyrules.Refusal):
        hero.do("take_gear", name="Spear", kind="crushing")


@example("conan.starting-gear")
def _():
    hero = starting().do("take_gear", **SWORD).do("upgrade", item="Sword", dice=[10])
    yield f"{dollars(hero.row('items', 'Sword')['price'])} broadsword, pays ${hero['money']}"
    hero.do("take_gear", name="Rope").refused("conan.starting-gear", "take_gear", **SWORD)


@example("conan.rare-gear")
def _():
    def ruled(total):
        hero = starting().do("take_gear", name="Lotus", rare=True)
        return hero.do("rule_on_gear", item="Lotus", dice=[total])

    assert ruled(13)["items"] and not ruled(12)["items"]
    yield f"rolls 13, a {ruled(13).entry['result'].title()} reaction"


@example("conan.upgrade")
def _():
    hero = starting().do("take_gear", **SWORD).do("upgrade", item="Sword", dice=[16])
    sword = hero.row("items", "Sword")
    yield f"becomes {sword['quality'].title()} and worth {dollars(sword['price'])}."
    hero.do("choose_feature", item="Sword", feature="Balanced")
    yield f"the sword is {hero.row('items', 'Sword')['quality'].title()}."


@example("conan.signature-gear")
def _():
    def upgraded(points):
        traits = [{"name": "Signature Gear", "per_level": 1, "levels": points}]
        hero = starting(traits=traits, items=[SWORD | {"signature": True}])
        return hero.do("upgrade", item="Sword", dice=[13])

    yield f"worth {dollars(upgraded(1).row('items', 'Sword')['price'])}, so she needs 4 points"
    upgraded(3).refused("conan.signature-gear", "lock_inventory")
    assert upgraded(4).do("lock_inventory")["locked"]


@example("conan.purchase")
def _():
    hero = Player("conan", money=420).do(
        "buy", name="Knife", price=40, kind="blade", quality="fine"
    )
    yield f"pays ${420 - hero['money']} and has ${hero['money']} left"


@example("conan.inventory-lock")
def _():
    hero = starting().do("take_gear", **SWORD).do("roll_wealth", dice=[42])
    hero.refused("conan.inventory-lock", "sell", item="Sword", amount=250)
    yield f"becomes ${hero.do('begin_play').do('sell', item='Sword', amount=250)['money']}."


@example("conan.atrophy")
def _():
    hero = starting(skills=[skill("Stealth", 8)])
    before, after = hero.level("Stealth"), hero.do("atrophy", target="Stealth").level("Stealth")
    yield f"from {before} to {after} and reclaims {hero['points']['reclaimed']} points"


@example("conan.atrophy-floor")
def _():
    hero = starting(attributes={"ST": 11}, skills=[skill("Climbing", 1)]).do("atrophy", target="ST")
    yield f"to {hero['attributes']['ST']} for {hero['points']['reclaimed']} points"
    for target in ("HT", "Climbing"):
        hero.refused("conan.atrophy-floor", "atrophy", target=target)


@example("conan.advancement")
def _():
    hero = starting(skills=[skill("Stealth", 8), skill("Riding", 2)])
    hero.do("atrophy", target="Stealth").do("advance", target="Riding")
    yield f"to {hero.level('Riding')}. The other {hero['points']['reclaimed']} wait"


@example("conan.one-level")
def _():
    hero = starting(skills=[skill("Stealth", 8), skill("Climbing", 1)])
    hero.do("atrophy", target="Stealth").do("advance", target="Climbing")
    yield f"to {hero.level('Climbing')}. She has {hero['points']['reclaimed']} reclaimed"
    hero.refused("conan.one-level", "advance", target="Climbing")


@example("conan.start-only")
def _():
    magery = {"name": "Magery", "points": 5, "per_level": 10, "levels": 1}
    starting().do("atrophy", target="DX").refused(
        "conan.start-only", "learn", what="trait", **magery
    )
    mage = starting(traits=[magery]).do("atrophy", target="DX").do("advance", target="Magery")
    paid = 20 - mage["points"]["reclaimed"]
    yield f"pays {paid} points for Magery {mage.row('traits', 'Magery')['levels']}."


@example("conan.story-beat")
def _():
    hero = starting().do("atrophy", target="DX")
    fame = {"what": "trait", "name": "Reputation", "points": 5}
    hero.refused("conan.story-beat", "learn", **fame)
    hero.do("learn", **fame, story="I held the bridge.")
    yield f"spends {20 - hero['points']['reclaimed']} points"


@example("conan.earned-points")
def _():
    hero = Player("conan", attributes={"DX": 13}, skills=[skill("Climbing", 1)], earned=10)
    hero.do("advance", target="Climbing").do("advance", target="Climbing")
    yield f"spends {10 - hero['points']['earned']} earned points"
    yield f"to {hero.level('Climbing')}."


@example("conan.wealth")
def _():
    yield f"sets out with ${starting(money=80).do('roll_wealth', dice=[42])['money']}."


@example("pendragon.glory")
def _():
    hero = knight(traits={"Valorous": 15}).do("event", event="knighted")
    hero.do("adventure", glory=200).do("mark", target="Valorous", check="/").do("begin_winter")
    yield f"he has {hero['glory']:,} glory"


@example("pendragon.checks")
def _():
    hero = knight(traits={"Valorous": 15}, passions={"Honor": 15}, skill_levels={"Sword": 13})
    for target, total in (("Valorous", 10), ("Honor", 3), ("Sword", 18)):
        hero.do("roll", target=target, dice=[total])
    hero.do("begin_winter")
    yield f"= {hero['glory']} glory, and Sword drops to {hero.level('Sword')}."


@example("pendragon.events")
def _():
    poor, rich = (knight().do("event", event="marriage", spouse_glory=n) for n in (350, 2400))
    yield f"brings Cadoc {poor['glory']}. One with 2,400 would bring him {rich['glory']:,}."


@example("pendragon.adventures")
def _():
    yield "suggests {} to {}.".format(*guideline(71))
    knight().do("adventure", glory=300).refused("pendragon.adventures", "adventure", glory=600)


@example("pendragon.winter")
def _():
    hero = wintering(glory=900, year=485).do("event", event="marriage", spouse_glory=350)
    yield f"He has {hero['glory']:,} at once"
    assert hero["pools"]["skill"] == 0
    hero.do("end_winter").do("begin_winter")
    yield f"the {hero['pools']['skill']} skill points of level 1 in the Winter of {hero['year']}."


@example("pendragon.levels")
def _():
    hero = knight(glory=900).do("event", event="knighted").do("adventure", glory=200)
    pools = hero.do("begin_winter")["pools"]
    yield f"to {hero['glory']:,} glory"
    yield "{attribute} attribute point, {skill} skill points and {chips} chips".format(**pools)


@example("pendragon.attributes")
def _():
    hero = wintering(pools={"attribute": 2}).do("advance", target="DX")
    assert hero["pools"]["attribute"] == 0
    yield f"DX from 10 to {hero['attributes']['DX']}."


@example("pendragon.skills")
def _():
    levels = (knight(attributes={"DX": 12}, skills={"Sword": n}).level("Sword") for n in range(3))
    yield "is {}. One point makes it {}, and a second makes it {}.".format(*levels)


@example("pendragon.awareness")
def _():
    hero = wintering(pools={"skill": 2, "chips": 5}).do("advance", target="Awareness")
    yield f"Awareness to {hero.level('Awareness')},"
    yield "leaves {skill} skill point and {chips} chips".format(**hero["pools"])


@example("pendragon.read")
def _():
    hero = wintering(pools={"skill": 1}).do("advance", target="Read (Latin)")
    yield f"at {hero.level('Read (Latin)')}, and {hero['pools']['chips']} chip."


@example("pendragon.traits")
def _():
    hero = wintering(traits={"Merciful": 13}, pools={"skill": 1}).do("advance", target="Cruel")
    yield f"Cruel {hero.level('Cruel', 'traits')} and Merciful {hero.level('Merciful', 'traits')}."


@example("pendragon.reputation")
def _():
    for who, view in (("soldier's reaction", "approve"), ("abbot's", "disapprove")):
        hero = knight(reputations={"Fearsome": 2}).do("reaction", dice=[11], **{view: ["Fearsome"]})
        yield f"{who} is {hero.entry['total']}, {hero.entry['result'].title()}."


@example("pendragon.advantages")
def _():
    traits = dict.fromkeys(("Energetic", "Generous", "Just", "Merciful", "Modest"), 13)
    traits["Valorous"] = 15
    assert knight(traits=traits)["chivalric"]
    assert not knight(traits=traits | {"Just": 12})["chivalric"]
    yield f"total is {sum(traits.values())}:"


@example("pendragon.chips")
def _():
    hero = knight(pools={"chips": 5}).do("spend_chips", use="luck")
    yield f"has {hero.do('spend_chips', use='flesh_wound', chips=2)['pools']['chips']} left"


@example("pendragon.new-knight")
def _():
    birth = {"religion": "Pagan", "standing": "household", "birth_order": 3}
    hero = knight().do("make_knight", **birth, homage_roll=7, love_roll=7)
    homage, love = (hero.level(name, "passions") for name in ("Homage (Liege)", "Love (Family)"))
    yield f"Homage {homage}, Love {love} and Proud {hero.level('Proud', 'traits')}."


@example("table.dice")
def _():
    (total,) = {
        knight().do("roll", target="ST", dice=text).entry["total"] for text in ("433", "10")
    }
    yield f"the same total, {total}."
    with pytest.raises(pyrules.InvalidInput):
        knight().do("roll", target="ST", dice="19")


@example("table.corrections")
def _():
    hero = knight(passions={"Honor": 13}).do("set_stat", target="Honor", level=15)
    assert hero.entry["correction"]
    yield f"Honor is {hero.level('Honor', 'passions')},"


@example("table.drafts")
def _():
    hero = wintering(pools={"skill": 2}).do("begin_draft")
    hero.do("advance", target="Sword").do("advance", target="Sword").do("drop_draft")
    yield f"He has {hero['pools']['skill']} skill points again."


@example("table.grants")
def _():
    grant = {"do": "accept_grant", "id": "one", "verb": "adventure", "fields": {"glory": 200}}
    hero = pyrules.apply(knight().hero, grant)
    with pytest.raises(pyrules.Refusal):
        pyrules.apply(hero, grant)
    yield f"gains {pyrules.sheet(hero)['glory']} in all"


@example("table.settings")
def _():
    hero = wintering(pools={"skill": 1}).do("change_settings", settings={"read_chips": 2})
    yield f"gains {hero.do('advance', target='Read (Latin)')['pools']['chips']} chips"


@example("gurps.points")
def _():
    hero = Player("gurps", attributes={"DX": 13}, skills=[{"name": "Stealth", "points": 2}])
    before = hero.level("Stealth")
    hero.do("earn_points", points=5).do("advance", target="Stealth")
    yield f"from {before} to {hero.level('Stealth')}. She has {hero['points']['earned']} left"


@example("gurps.prerequisites")
def _():
    hero = Player("gurps", earned=2).do("learn", like="Create Fire")
    yield f"it needs {hero.row('unmet', 'Create Fire')['needs']}, until"
    assert hero.do("learn", like="Ignite Fire")["unmet"] == []


@example("gurps.money")
def _():
    hero = Player("gurps", money=100).do("buy", name="Lantern", price=20)
    hero.refused("gurps.money", "buy", **SWORD)
    yield f"leaves {dollars(hero['money'])}"


@example("gurps.gear")
def _():
    hero = Player("gurps").do("find", name="Pelt", quantity=3)
    hero.do("sell", item="Pelt", quantity=2, amount=30)
    yield f"for {dollars(hero['money'])}. She keeps {hero.row('items', 'Pelt')['quantity']}"


@example("pendragon.heirs")
def _():
    sir = knight(year=492, glory=3000).do("event", event="heroic_death")
    yield f"with {sir['glory']:,} glory"
    sir.do("make_heir", name="Bran", religion="Pagan")
    yield f"begins in {sir['year']} with {sir['glory']}."


@example("table.party")
def _():
    hero = knight()
    copies = [report(hero.do("adventure", glory=120).hero, at) for at in (1, 2)]
    held = party.admitted(party.found("pendragon", "Logres"), copies[1])
    assert party.is_outdated(held, copies[0])
    yield f"has {len(held.members)} member, with {held.members[0].outline.stats[0].value} glory"
