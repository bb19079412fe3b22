"""Common advantages and disadvantages, and those that the rules of a fight name."""

from dataclasses import replace
from decimal import Decimal

from pyrules.gurps.character import Trait
from pyrules.gurps.character.effects import Match, Need
from pyrules.gurps.picks.notation import parse_bonuses

USUAL_SELF_CONTROL = 12


def _flat(name: str, points: int, page: int, bonuses: str = "", bars: str = "") -> Trait:
    """`bars` names a trait that can't be had with it."""
    needs = Need("trait", absent=True, name=Match("is", bars)) if bars else None
    granted = parse_bonuses(bonuses)
    return Trait(name=name, points=Decimal(points), bonuses=granted, needs=needs, page=f"B{page}")


def _levelled(name: str, cost: int, page: int, bonuses: str = "", bars: str = "") -> Trait:
    trait = _flat(name, 0, page, bonuses, bars)
    each = tuple(replace(bonus, per_level=True) for bonus in trait.bonuses)
    return replace(trait, per_level=Decimal(cost), levels=Decimal(1), bonuses=each)


def _urge(name: str, points: int, page: int, bonuses: str = "") -> Trait:
    return replace(_flat(name, points, page, bonuses), self_control=USUAL_SELF_CONTROL)


_HARDY = "HT rolls to stay conscious, to live, or against disease or poison"

ADVANTAGES = (
    _flat("Absolute Direction", 5, 34, "+3 Body Sense; +3 Navigation"),
    _levelled("Acute Hearing", 2, 35, "+1 Hearing"),
    _levelled("Acute Vision", 2, 35, "+1 Vision"),
    _flat("Ambidexterity", 5, 39),
    _levelled(
        "Charisma",
        5,
        41,
        "+1 Fortune-Telling; +1 Leadership; +1 Panhandling; +1 Public Speaking;"
        "+1 reactions from those you talk with; +1 reactions to Influence rolls",
    ),
    _flat(
        "Combat Reflexes",
        15,
        43,
        "+1 Dodge; +1 Parry; +1 Block; +2 Fright Check; +1 Fast-Draw;"
        "+6 IQ rolls to wake or shake off surprise; +1 initiative for your side",
        bars="Enhanced Time Sense",
    ),
    _flat("Contact", 2, 44),
    _flat("Danger Sense", 15, 47),
    _levelled("Fearlessness", 2, 55, "+1 Fright Check", bars="Fearfulness"),
    _flat("Fit", 5, 55, f"+1 {_HARDY}"),
    _flat("Flexibility", 5, 56, "+3 Climbing; +3 Escape; +3 Erotic Art"),
    _levelled("Hard to Kill", 2, 58, "+1 HT rolls to live"),
    _levelled("Hard to Subdue", 2, 59, "+1 HT rolls to stay conscious"),
    _flat(
        "High Pain Threshold",
        10,
        59,
        "+3 HT rolls against knockdown and stunning; +3 rolls to resist torture",
    ),
    _flat("Luck", 15, 66),
    replace(_levelled("Magery", 10, 66, "+1 spells; +1 Thaumatology"), points=Decimal(5)),
    replace(_levelled("Night Vision", 1, 71), max_levels=Decimal(9)),
    _levelled("Reputation", 5, 26, "+1 reactions from those who have heard of you"),
    _levelled("Signature Gear", 1, 85),
    _levelled("Status", 5, 28),
    _flat("Trained by a Master", 30, 93),
    _flat("Very Fit", 15, 55, f"+2 {_HARDY}"),
    _flat("Weapon Master (One weapon)", 20, 99),
)
DISADVANTAGES = (
    _urge("Bad Temper", -10, 124),
    _urge("Bloodlust", -10, 125),
    _flat("Code of Honor (Pirate's)", -5, 127),
    _flat("Code of Honor (Soldier's)", -10, 127),
    _urge("Curious", -5, 129),
    _urge("Gluttony", -5, 137),
    _urge("Greed", -15, 137),
    _urge("Honesty", -10, 138),
    _urge("Impulsiveness", -10, 139),
    _flat(
        "Low Pain Threshold",
        -10,
        142,
        "-4 rolls against knockdown, stunning or torture; -1 reactions from the tough",
        bars="High Pain Threshold",
    ),
    _urge(
        "Overconfidence",
        -5,
        148,
        "+2 reactions from the young or naive; -2 reactions from the seasoned",
    ),
    _flat("Sense of Duty (Companions)", -5, 153),
    _flat("Stubbornness", -5, 157, "-1 reactions"),
)
TRAITS = ADVANTAGES + DISADVANTAGES
