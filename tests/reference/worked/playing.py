"""What the examples share: their register, and a hero to play them with."""

import pytest

import pyrules

EXAMPLES = {}
SWORD = {"name": "Sword", "price": 500, "kind": "blade"}


def example(rule):
    """Registers a generator of the phrases that the rule's example must hold."""
    return lambda phrases: EXAMPLES.setdefault(rule, phrases)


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


def skill(name, points):
    return {"name": name, "attribute": "DX", "difficulty": "A", "points": points}


def needs(player, verb, **fields):
    return player.do(verb, **{"dice": [10]} | fields).entry["needed"]
