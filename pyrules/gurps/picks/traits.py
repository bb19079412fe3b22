"""Common advantages and disadvantages, and those that the rules of a fight name."""

from dataclasses import replace
from decimal import Decimal

from pyrules.gurps.character import Trait
from pyrules.gurps.character.effects import Bonus, Limit, Match, Need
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
_FLEXIBILITY = _flat("Flexibility", 5, 56, "+3 Climbing; +3 Escape; +3 Erotic Art")
_CLOSE_QUARTERS = Bonus("conditional", Decimal(-3), "of the penalty for close quarters is ignored")
_HEALTHY = Need("attribute", amount=Limit("at_least", Decimal(10)), subject="ht")

ADVANTAGES = (
    _flat("Absolute Direction", 5, 34, "+3 Body Sense; +3 Navigation"),
    _levelled("Acute Hearing", 2, 35, "+1 Hearing"),
    _levelled("Acute Vision", 2, 35, "+1 Vision"),
    _flat("Ambidexterity", 5, 39),
    _flat("Animal Empathy", 5, 40),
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
    _flat("Comfortable Wealth", 10, 25),
    _flat("Contact", 2, 44),
    _flat("Danger Sense", 15, 47),
    _flat("Eidetic Memory", 5, 51),
    _flat("Empathy", 15, 51, "+3 Detect Lies; +3 Fortune-Telling; +3 Psychology"),
    _levelled("Enhanced Block", 5, 51, "+1 Block"),
    _levelled("Enhanced Dodge", 15, 51, "+1 Dodge"),
    _levelled("Fearlessness", 2, 55, "+1 Fright Check", bars="Fearfulness"),
    _flat("Fit", 5, 55, f"+1 {_HARDY}"),
    replace(_FLEXIBILITY, bonuses=(*_FLEXIBILITY.bonuses, _CLOSE_QUARTERS)),
    _levelled("Hard to Kill", 2, 58, "+1 HT rolls to live"),
    _levelled("Hard to Subdue", 2, 59, "+1 HT rolls to stay conscious"),
    _flat(
        "High Pain Threshold",
        10,
        59,
        "+3 HT rolls against knockdown and stunning; +3 rolls to resist torture",
    ),
    _levelled("Lifting ST", 3, 65, "+1 Lifting ST"),
    _flat("Luck", 15, 66),
    replace(_levelled("Magery", 10, 66, "+1 spells; +1 Thaumatology"), points=Decimal(5)),
    replace(_levelled("Night Vision", 1, 71), max_levels=Decimal(9)),
    _flat(
        "Perfect Balance",
        15,
        74,
        "+1 Acrobatics; +1 Aerobatics; +1 Aquabatics; +1 Climbing; +1 Piloting;"
        "+4 DX rolls to stay upright in a fight; +6 rolls to stay upright on bad footing",
    ),
    replace(_flat("Rapid Healing", 5, 79, "+5 HT rolls to heal"), needs=_HEALTHY),
    _levelled("Reputation", 5, 26, "+1 reactions from those who have heard of you"),
    _levelled("Signature Gear", 1, 85),
    _levelled("Silence", 5, 85, "+2 Stealth when still; +1 Stealth when moving"),
    _levelled("Status", 5, 28),
    _levelled("Striking ST", 5, 88, "+1 Striking ST"),
    _flat("Trained by a Master", 30, 93),
    _flat("Very Fit", 15, 55, f"+2 {_HARDY}"),
    _flat(
        "Voice",
        10,
        97,
        "+2 Diplomacy; +2 Fast-Talk; +2 Mimicry; +2 Performance; +2 Politics; +2 Public Speaking;"
        "+2 Sex Appeal; +2 Singing; +2 reactions from those who hear you",
    ),
    _flat("Wealthy", 20, 25),
    _flat("Weapon Master (One weapon)", 20, 99),
)
DISADVANTAGES = (
    _flat("Absent-Mindedness", -15, 122, "-5 IQ rolls for all but the task in hand"),
    _urge("Bad Temper", -10, 124),
    _urge("Bloodlust", -10, 125),
    _flat("Code of Honor (Pirate's)", -5, 127),
    _flat("Code of Honor (Soldier's)", -10, 127),
    _urge(
        "Compulsive Carousing",
        -5,
        128,
        "+1 reactions from revellers; -1 reactions from the sober",
    ),
    _urge("Compulsive Gambling", -5, 128),
    _urge("Cowardice", -10, 129),
    _urge("Curious", -5, 129),
    _urge("Gluttony", -5, 137),
    _urge("Greed", -15, 137),
    _urge("Honesty", -10, 138),
    _urge("Impulsiveness", -10, 139),
    _flat("Jealousy", -10, 140, "-2 reactions to those you envy"),
    _urge("Kleptomania", -15, 141),
    _flat("Laziness", -10, 142),
    _urge("Lecherousness", -15, 142),
    _urge("Loner", -5, 142, "-2 reactions from those you shun"),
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
    _flat("Poor", -15, 25),
    _flat("Sense of Duty (Companions)", -5, 153),
    _flat("Struggling", -10, 25),
    _flat("Stubbornness", -5, 157, "-1 reactions"),
    _urge("Truthfulness", -5, 159, "-5 Fast-Talk"),
    _flat("Unluckiness", -10, 160),
)
TRAITS = ADVANTAGES + DISADVANTAGES
