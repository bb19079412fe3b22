"""What a spell costs to cast and to keep up (B236)."""

from pyrules.gurps.character.effects import Casting

FIRST_REDUCTION, LEVELS_A_REDUCTION = 15, 5
_FREE = ("none", "free")


def plain_cost(words: str) -> int | None:
    """None where the cost is in words, such as "1 to 3" or "Varies"."""
    words = words.strip().casefold()
    return int(words) if words.isdecimal() and len(words) < 7 else 0 if words in _FREE else None


def upkeep(casting: Casting) -> int | None:
    cost, words = plain_cost(casting.cost), casting.maintenance.strip().casefold()
    if cost is not None and words in ("same", "half"):
        return cost if words == "same" else (cost + 1) // 2
    return plain_cost(words) if words not in _FREE else None


def is_blocking(casting: Casting) -> bool:
    """One that can be cast either way counts as its other class."""
    words = casting.spell_class.casefold()
    return "blocking" in words and " or " not in words


def reduced(cost: int, skill: int, casting: Casting) -> int:
    saved = 0 if is_blocking(casting) else (skill - FIRST_REDUCTION) // LEVELS_A_REDUCTION + 1
    return max(0, cost - max(0, saved))


def paid(cost: int, result: str, casting: Casting) -> int:
    if result == "critical success":
        return 0
    is_information = "info" in casting.spell_class.casefold()
    return min(cost, 1) if result == "failure" and not is_information else cost
