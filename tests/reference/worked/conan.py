"""The examples of conan.md."""

import pytest

import pyrules
from pyrules.base.wording import dollars

from .playing import SWORD, Player, example, skill


def starting(**start):
    return Player("conan", **{"attributes": {"DX": 13}} | start).do(
        "start_adventure", title="Nails"
    )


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
