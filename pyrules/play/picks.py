"""Short lists of common gear, skills and traits, as the fields of the moves that take them.

They save typing and limit nothing. A group's own GCS libraries add to them in the app.
"""

from pyrules.base.files import Json


def _weapon(name: str, kind: str, price: int, pounds: float, skill: str, *damage: str) -> Json:
    attacks = [{"skill": skill, "damage": blow} for blow in damage]
    return {"name": name, "kind": kind, "price": price, "weight": pounds, "attacks": attacks}


def _bow(name: str, price: int, pounds: float, skill: str, damage: str, reach: str) -> Json:
    attacks = [{"skill": skill, "damage": damage, "range": reach}]
    return _weapon(name, "bow", price, pounds, skill) | {"attacks": attacks}


def _armour(name: str, price: int, pounds: float, dr: int, *covers: str) -> Json:
    return _thing(name, price, pounds, "armour") | {"dr": dr, "covers": list(covers)}


def _thing(name: str, price: float, pounds: float, kind: str = "plain") -> Json:
    return {"name": name, "kind": kind, "price": price, "weight": pounds}


GEAR = [
    _weapon("Broadsword", "blade", 500, 3, "Broadsword", "sw+1 cut", "thr+1 cr"),
    _weapon("Shortsword", "blade", 400, 2, "Shortsword", "sw cut", "thr imp"),
    _weapon("Greatsword", "blade", 800, 7, "Two-Handed Sword", "sw+3 cut", "thr+2 cr"),
    _weapon("Large knife", "blade", 40, 1, "Knife", "sw-2 cut", "thr imp"),
    _weapon("Axe", "cutting", 50, 4, "Axe/Mace", "sw+2 cut"),
    _weapon("Mace", "crushing", 50, 5, "Axe/Mace", "sw+3 cr"),
    _weapon("Spear", "crushing", 40, 4, "Spear", "thr+2 imp"),
    _bow("Bow", 100, 2, "Bow", "thr+1 imp", "x15/x20"),
    _thing("Arrows", 2, 0.1) | {"quantity": 20},
    _thing("Medium shield", 60, 15, "armour") | {"defence_bonus": 2},
    _armour("Leather armour", 100, 10, 2, "torso", "groin"),
    _armour("Mail shirt", 150, 16, 4, "torso"),
    _armour("Pot helm", 100, 5, 4, "skull"),
    _armour("Boots", 80, 3, 2, "feet"),
    _thing("Lockpicks", 50, 0.1, "tool"),
    _thing("Backpack", 60, 3),
    _thing("Rope, 10 yards", 5, 1.5),
    _thing("Grapnel", 20, 2),
    _thing("Torch", 3, 1),
    _thing("Wineskin", 10, 0.25),
    _thing("Rations", 2, 0.5) | {"quantity": 6},
    _thing("Blanket", 20, 4),
    _thing("Bandages", 10, 2),
]

_SKILLS = {
    ("DX", "E"): ("Brawling", "Knife", "Shield"),
    ("DX", "A"): ("Axe/Mace", "Bow", "Broadsword", "Climbing", "Riding", "Spear", "Stealth"),
    ("DX", "H"): ("Acrobatics",),
    ("IQ", "E"): ("First Aid",),
    ("IQ", "A"): ("Fast-Talk", "Lockpicking", "Merchant", "Occultism", "Streetwise"),
    ("HT", "E"): ("Carousing", "Swimming"),
    ("Will", "A"): ("Intimidation",),
    ("Per", "A"): ("Survival", "Tracking"),
}
SKILLS: list[Json] = [
    {"what": "skill", "name": name, "attribute": attribute, "difficulty": difficulty}
    for name, attribute, difficulty in sorted(
        (name, *kind) for kind, names in _SKILLS.items() for name in names
    )
]

_LEVELLED = {"Acute Hearing": 2, "Acute Vision": 2, "Charisma": 5, "Fearlessness": 2}
_LEVELLED |= {"Hard to Kill": 2, "Reputation": 5, "Signature Gear": 1, "Status": 5}
_FLAT = {"Combat Reflexes": 15, "Contact": 2, "Danger Sense": 15, "Fit": 5}
_FLAT |= {"High Pain Threshold": 10, "Luck": 15}
_FLAT |= {"Bad Temper": -10, "Bloodlust": -10, "Greed": -15, "Overconfidence": -5}
TRAITS: list[Json] = [
    *({"what": "trait", "name": name, "per_level": cost} for name, cost in _LEVELLED.items()),
    *({"what": "trait", "name": name, "points": cost} for name, cost in _FLAT.items()),
]
