"""Each worked example, played by the engine: its printed numbers must be the engine's."""

from dataclasses import replace
from decimal import Decimal

import pytest
from rule_ids import RULE_IDS, card_of

import pyrules
from harness.skirmish import Skirmish, converted, typed
from pyrules import gurps
from pyrules.app.views.foes import stat_line
from pyrules.base.wording import dollars, percent
from pyrules.gurps import rolls
from pyrules.pendragon.glory import guideline
from pyrules.table import members, party
from pyrules.table.levels import MemberLevels
from pyrules.table.reporting import report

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


@example("gurps.templates")
def _():
    hero = Player("gurps", building=True).do("add_template", like="Warrior")
    yield f"leaves {hero['budget']['points_left']} of her {hero['settings']['point_budget']} points"
    yield f"its {hero.row('choices', 'Advantages')['amount']} points of advantages"
    hero.refused("gurps.templates", "choose", target="Advantages", rows=["Luck"])
    hero.do("choose", target="Advantages", rows=["Luck", "Fit"])
    yield f"which leaves {hero['budget']['points_left']}."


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


@example("table.secret-rolls")
def _():
    held = party.found("gurps", "Tuesday")
    for start in ({"name": "Ann", "skills": [{"like": "Stealth", "points": 12}]}, {"name": "Bob"}):
        held = members.admitted(held, report(pyrules.new("gurps", start), 0))
    ann, bob = (MemberLevels(held, member).require("Stealth").value for member in held.members)
    yield f"Ann against {ann} and Bob against {bob}."


@example("table.encounters")
def _():
    fight = Skirmish().add(typed(dr=2, hp=12)).do("set_switches", lesser_foes_fall=True)
    assert fight.do("take_hit", foe="1.1", damage=10, type="cut").foe().is_out
    yield f"leaves it {fight.fighter().hp_left} HP"


@example("pendragon.foes")
def _():
    yield stat_line(converted())


@example("table.party")
def _():
    hero = knight()
    copies = [report(hero.do("adventure", glory=120).hero, at) for at in (1, 2)]
    held = members.admitted(party.found("pendragon", "Logres"), copies[1])
    assert members.is_outdated(held, copies[0])
    yield f"has {len(held.members)} member, with {held.members[0].outline.stats[0].value} glory"


def maren(**more):
    skills = [skill("Broadsword", 8), skill("Bow", 4)]
    return Player(
        "gurps",
        attributes={"ST": 12, "DX": 13, "IQ": 11, "HT": 12},
        skills=skills,
        items=[{"like": name} for name in ("Broadsword", "Medium shield", "Bow")],
        **more,
    )


def needs(player, verb, **fields):
    return player.do(verb, **{"dice": [10]} | fields).entry["needed"]


def swing(player, **fields):
    return needs(player, "attack", target="Broadsword", **fields)


def burn(player, injury):
    return player.do("take_hit", damage=injury, type="burn")


@example("gurps.modifiers")
def _():
    hero = maren()
    yield f"at Broadsword {swing(hero)},"
    needed = swing(hero.do("set_posture", posture="kneeling"), location="leg")
    listed = " and ".join(f"{one['name']} −{-one['value']}" for one in hero.entry["modifiers"])
    yield f"lists {listed}, and needs {needed}."


@example("gurps.defaults")
def _():
    maren().refused("gurps.defaults", "roll", target="Karate")
    yield f"a lock at {needs(maren(), 'roll', target='Lockpicking')}."


@example("gurps.turns")
def _():
    up, down = maren(), maren().do("set_posture", posture="kneeling")
    yield f"attacks at {swing(down)} instead of {swing(up)}"
    yield "dodges at {} instead of {}".format(
        *(needs(one, "defend", defence="dodge") for one in (down, up))
    )


@example("gurps.manoeuvres")
def _():
    yield f"(Determined) is at {swing(maren(), manoeuvre='all-out attack')}."
    yield f"Move and Attack is at {swing(maren(), manoeuvre='move and attack')}."


@example("gurps.attacks")
def _():
    hero = maren()
    yield f"needs {swing(hero, location='neck', dice=[11], damage_dice=[4])}."
    yield f"lands on the {hero.entry['hit']}"
    yield f"makes {hero.entry['damage']['amount']} cutting"


@example("gurps.ranged")
def _():
    hero = maren()
    yield f"Bow {hero.level('Bow')}, Maren needs {needs(hero, 'attack', target='Bow', range=20)} at"
    hero.do("begin_turn", manoeuvre="aim").do("begin_turn", manoeuvre="aim").do("begin_turn")
    yield f"she needs {needs(hero, 'attack', target='Bow', range=20)}."


@example("gurps.defences")
def _():
    hero = maren()
    first, second = (needs(hero, "defend", defence="parry", target="Broadsword") for _ in range(2))
    yield f"parries at {first}, and a second time in that turn at {second}."
    yield "Dodge of {} is {}".format(
        *(needs(hero, "defend", defence="dodge", retreat=back) for back in (False, True))
    )


@example("gurps.wounds")
def _():
    hits = ({"dr": 4}, {}, {"location": "arm"})
    mail, bare, arm = (
        maren().do("take_hit", damage=7, type="cut", **hit).entry["wound"] for hit in hits
    )
    yield f"makes {mail['injury']} injury"
    yield f"would make {bare['injury']},"
    yield f"{'cripples' * arm['crippled']} the arm and stops at {arm['injury']}."


@example("gurps.shock")
def _():
    hero = burn(burn(maren(), 1), 2)
    yield f"attacks at {swing(hero.do('begin_turn'))},"
    yield f"the turn after at {swing(hero.do('begin_turn'))} again"


@example("gurps.knockdown")
def _():
    hero = burn(maren(), 7).do("resolve", dice=[13])
    yield f"is {hero['fight']['conditions'][0]} and {hero['fight']['posture']}"
    yield f"dodges at {needs(hero, 'defend', defence='dodge')}."


@example("gurps.death")
def _():
    hero = burn(maren(), 24)
    yield f"to −{-hero['derived']['current']['HP']} HP."
    yield f"She needs {hero['fight']['owed'][0]['needed']} to live"
    yield f"leaves her {hero.do('resolve', dice=[14])['fight']['conditions'][0]}."


@example("gurps.recovery")
def _():
    hero = maren().do("set_current", pool="FP", to=7).do("rest", minutes=35)
    yield f"bring her to {hero['derived']['current']['FP']}."
    burn(hero, 5).do("first_aid", skill=12, dice=[10], healing_dice=[5])
    yield f"heals {hero['derived']['current']['HP'] - 7} HP"


@example("gurps.spells")
def _():
    def paid(total):
        sleep = {"name": "Sleep", "attribute": "IQ", "difficulty": "H", "points": 12}
        wizard = Player("gurps", attributes={"IQ": 13}, spells=[sleep])
        assert needs(wizard, "cast", target="Sleep", cost=3, dice=[total]) == 15
        return 10 - wizard["derived"]["current"]["FP"]

    yield f"costs {paid(10)} FP when it works, and {paid(16)} when it fails"


@example("gurps.fright")
def _():
    hero = Player("gurps", attributes={"Will": 16})
    yield f"still needs {needs(hero, 'roll', target='Fright Check', dice=[15])}."
    yield f"at 3d6+{hero.hero.journal[-1].roll.lookup.bonus}."


@example("pendragon.combat")
def _():
    sir = knight(attributes={"ST": 14, "DX": 12, "HT": 12}).do("arm", dr=5)
    yield f"which is {sir.do('take_hit', damage=9, type='cut').entry['wound']['injury']} injury"
    sir.do("defend", defence="block").refused("pendragon.combat", "defend", defence="block")
    yield f"at {needs(sir, 'defend', defence='dodge')}."


@example("table.house-rules")
def _():
    effects = [{"on": "Money", "amount": "50", "is_loss": True}, {"on": "taint", "amount": "2"}]
    rules = [
        {"id": "taint", "title": "Corruption", "counter": {"start": 9, "most": 10}},
        {"id": "woe", "title": "Mishaps", "table": {"dice": "1d", "rows": [{"effects": effects}]}},
    ]
    hero = Player("conan", money=40).do("join_table", id="t", name="T", house={"rules": rules})
    hero.do("roll_table", table="Mishaps")
    yield f"left with {dollars(hero['money'])},"
    yield f"its most, {hero['counters']['taint']}."
