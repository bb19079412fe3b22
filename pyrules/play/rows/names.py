"""What rows are called."""

import re

from pyrules import gurps
from pyrules.gurps.character.trait_names import head as head

SIGNATURE_GEAR = "signature gear"
_AMMUNITION = re.compile(
    r"\b(ammo|ammunition|arrow|ball|bolt|bullet|cartridge|dart|pellet|quarrel|round|shell|shot|stone)"
    r"s?\b(?! (cutter|shield))|^\d*\.\d+|\d ?mm\b",
    re.IGNORECASE,
)


def label(item: gurps.Item) -> str:
    return item.name if item.quantity == 1 else f"{item.quantity} × {item.name}"


def full_label(item: gurps.Item) -> str:
    """With its quality, unless that is Good."""
    return label(item) if item.quality == "good" else f"{label(item)} ({item.quality.title()})"


def fluency(row: gurps.Language) -> str:
    return f"spoken {gurps.FLUENCY[row.spoken]}, written {gurps.FLUENCY[row.written]}"


def is_wearable(item: gurps.Item) -> bool:
    """Whether it does anything while it is worn or ready."""
    return bool(item.weapons or item.bonuses or any(one.bonuses for one in item.modifiers))


def is_ammunition(item: gurps.Item) -> bool:
    """By its name or GCS's tags, unless it holds things, is worn or is a weapon itself."""
    is_more = item.container or item.weapons or item.kind == "armour"
    return not is_more and any(map(_AMMUNITION.search, (item.name, *item.tags)))


def marks(item: gurps.Item) -> list[str]:
    """What sets an item apart from an ordinary one of its name."""
    flags = {
        item.quality.title(): item.quality != "good",
        "signature": item.signature,
        f"degraded: {item.flaw}" if item.flaw else "degraded": item.degraded,
        "stowed": not item.carried,
        "not worn": item.carried and not item.equipped and is_wearable(item),
    }
    return [*(word for word, holds in flags.items() if holds), *item.features]
