"""The lists that the campaign plays by. The reference prints its tables from these."""

from decimal import Decimal

from pyrules.gurps.rolls import Reaction

# Best first. A reaction beyond either end counts as that end.
UPGRADE_SHIFTS: dict[Reaction, int] = {
    "very good": 2,
    "good": 1,
    "neutral": 0,
    "poor": -1,
    "bad": -2,
}
DEGRADING: Reaction = "bad"

# The share of Starting Wealth that one point of Signature Gear covers.
SIGNATURE_COVER = Decimal("0.5")

START_ONLY_TRAITS = (
    "Magery",
    "Power Investiture",
    "Magic Resistance",
    "Mana Enhancer",
    "Mana Damper",
    "Unusual Background",
)


# Suggested when an upward shift becomes a feature.
FEATURES = ("Balanced", "Ornate", "Lightened", "Concealable", "Reinforced")
