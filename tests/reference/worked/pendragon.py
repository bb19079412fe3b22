"""The examples of pendragon.md."""

from harness.skirmish import converted
from pyrules.app.views.foes import stat_line
from pyrules.pendragon.glory import guideline

from .playing import example, knight, needs, wintering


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
    hero = knight(pools={"chips": 5}).do("roll", target="DX", dice=[15]).do("use_luck")
    whole = hero["derived"]["current"]["HP"]
    hero.do("take_hit", damage=6, type="cr").do("use_flesh_wound", chips=2)
    lost = whole - hero["derived"]["current"]["HP"]
    yield f"lost {lost} HP, and has {hero['pools']['chips']} chips left"


@example("pendragon.new-knight")
def _():
    birth = {"religion": "Pagan", "standing": "household", "birth_order": 3}
    hero = knight().do("make_knight", **birth, homage_roll=7, love_roll=7)
    homage, love = (hero.level(name, "passions") for name in ("Homage (Liege)", "Love (Family)"))
    yield f"Homage {homage}, Love {love} and Proud {hero.level('Proud', 'traits')}."


@example("pendragon.heirs")
def _():
    sir = knight(year=492, glory=3000).do("event", event="heroic_death")
    yield f"with {sir['glory']:,} glory"
    sir.do("make_heir", name="Bran", religion="Pagan")
    yield f"begins in {sir['year']} with {sir['glory']}."


@example("pendragon.foes")
def _():
    yield stat_line(converted())


@example("pendragon.combat")
def _():
    sir = knight(attributes={"ST": 14, "DX": 12, "HT": 12}).do("arm", dr=5)
    yield f"which is {sir.do('take_hit', damage=9, type='cut').entry['wound']['injury']} injury"
    sir.do("defend", defence="block").refused("pendragon.combat", "defend", defence="block")
    yield f"at {needs(sir, 'defend', defence='dodge')}."
