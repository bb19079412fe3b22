"""Heroes to start from, and the moves that a wandering player might try."""

import json
from pathlib import Path

import pyrules

SHEETS = sorted((Path(__file__).parent / "../../../shared/gcs").glob("v*/*.gcs"))

ADVENTURER = {
    "name": "Ysolde",
    "attributes": {"ST": 13, "DX": 12, "Per": 12, "Speed": 6},
    "money": 300,
    "earned": 12,
    "skills": [{"name": "Bow", "points": 11}, {"name": "Riding", "points": 1}],
    "spells": [{"name": "Ignite", "attribute": "IQ", "difficulty": "H", "points": 2}],
    "traits": [
        {"name": "Magery", "points": 5, "per_level": 10, "levels": 1},
        {"name": "Signature Gear", "per_level": 1, "levels": 2},
        {"name": "Status", "per_level": 5, "levels": 2},
        {"name": "Noisy", "per_level": -2, "levels": 2},
        {"name": "Greed", "points": -15},
    ],
    "languages": [{"name": "Kothic", "native": True}, {"name": "Stygian", "spoken": 2}],
    "items": [
        {"name": "Sabre", "price": 700, "kind": "blade", "signature": True},
        {"name": "Mail", "price": 150, "kind": "armour", "dr": 4, "weight": 16},
    ],
}
KNIGHT = {
    "name": "Sir Emrys",
    "religion": "Pagan",
    "glory": 2900,
    "passions": {"Honor": 15},
    "skills": {"Sword": 2},
    "reputations": {"Grim": 3},
    "pools": {"skill": 3, "chips": 2, "reputation": 2},
}
PHASE_MOVES = {"start_adventure", "roll_wealth", "begin_play", "begin_winter", "end_winter"}


def heroes():
    by_hand = pyrules.new("conan", ADVENTURER)
    return {
        "by hand": by_hand,
        "below base": pyrules.new("conan", ADVENTURER, {"atrophy_below_base": True}),
        "through GCS": pyrules.loads(pyrules.gcs.dumps(by_hand)),
        "knight": pyrules.new("pendragon", KNIGHT),
    }


def next_action(hero, chance):
    """One on offer, or one that needs typing. No correction, since those obey no rule."""
    offers = pyrules.offers(hero)
    open_ones = [offer.action for offer in offers if not offer.refusal]
    living = [action for action in open_ones if action.get("event") != "heroic_death"]
    typed = (conan_actions if hero.campaign == "conan" else pendragon_actions)(hero, chance)
    verb = chance.choice(sorted({action["do"] for action in living + typed}))
    if chance.random() < 0.25 and (onward := [a for a in living if a["do"] in PHASE_MOVES]):
        return chance.choice(onward)
    return chance.choice([action for action in living + typed if action["do"] == verb])


def conan_actions(hero, chance):
    sheet, name = pyrules.sheet(hero), f"Thing {chance.randrange(9)}"
    kind = chance.choice(["plain", "blade", "armour"])
    gear = {"name": name, "price": chance.choice([0.35, 40, 900]), "kind": kind}
    item = chance.choice(sheet["items"] or [{"id": "none"}])["id"]
    paying = {"pay": chance.choice(["reclaimed", "earned", "both"]), "story": "So it went."}
    row = chance.choice(sheet["traits"] + sheet["skills"] or [{"id": "ST"}])["id"]
    return [
        {"do": "take_gear", **gear, "rare": chance.random() < 0.3},
        *({"do": verb, **gear} for verb in ("buy", "find")),
        {"do": "craft", **gear, "cost": 35},
        {"do": "trade", **gear, "give": [item]},
        {"do": "sell", "item": item, "amount": 12.5},
        {"do": "discard", "item": item},
        {"do": "choose_feature", "item": item, "feature": name},
        {"do": "spend_money", "amount": 99.99},
        {"do": "earn_points", "points": 5},
        *({"do": verb, "target": row, **paying} for verb in ("advance", "buy_off")),
        {"do": "learn", "what": chance.choice(["skill", "culture"]), "name": name, **paying},
        {"do": "learn", "what": "trait", "name": name, "per_level": 2, **paying},
        {"do": "learn", "what": "language", "name": name, "spoken": 2, **paying},
        {"do": "roll", "target": "DX"},
    ]


def pendragon_actions(hero, chance):
    sheet = pyrules.sheet(hero)
    stat = chance.choice([*sheet["attributes"], "Honor", "Sword", "Compose", "Just", "Arbitrary"])
    return [
        {"do": "roll", "target": stat},
        {"do": "mark", "target": stat, "check": chance.choice("/X*")},
        {"do": "adventure", "glory": chance.randrange(300, 520)},
        {"do": "event", "event": "marriage", "spouse_glory": 800},
        {"do": "advance", "target": chance.choice(["ST", "DX"])},
        {"do": "take_advantage", "name": "Manor", "points": 5},
    ]


def attempt(hero, action, chance):
    """The hero after the move, or None if it is not allowed."""
    try:
        return pyrules.apply(hero, action, roller=lambda sides: chance.randint(1, sides))
    except (pyrules.Refusal, pyrules.InvalidInput):
        return None


def walk(hero, chance, steps):
    """Each (before, action, after) of a random game."""
    for _ in range(steps):
        action = next_action(hero, chance)
        if after := attempt(hero, action, chance):
            yield hero, action, after
            hero = after


def after_a_game(hero, chance, steps):
    return [hero, *(after for _, _, after in walk(hero, chance, steps))][-1]


JUNK = [None, True, 0, -1, 3, 0.5, 10**6, 10**12, -(10**12), 10**30, 1e308, "", " ", "x", "ST"]
JUNK += ["9" * 30, "1e99", "\ud800", "Sword", [], [0], [[]], [{}], ["x"], [1, 99], {}, {"x": 1}]


def damaged(data, chance):
    """A copy with one value, at any depth, dropped, repeated, swapped or replaced by junk."""
    data = json.loads(json.dumps(data))
    spots = list(_spots(data))
    node, key = chance.choice(spots)
    other, other_key = chance.choice(spots)
    harm = chance.random()
    if harm < 0.15:
        del node[key]
    elif harm < 0.25 and isinstance(node, list):
        node.append(node[key])
    else:
        junk = other[other_key] if harm < 0.45 else chance.choice(JUNK)
        node[key] = json.loads(json.dumps(junk))
    return data


def _spots(node):
    for key in range(len(node)) if isinstance(node, list) else node:
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _spots(node[key])
