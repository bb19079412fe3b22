"""From damage to injury: DR, the wounding multiplier, crippling, and what a wound brings on."""

import math
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from pyrules.gurps.character.body import Location
from pyrules.gurps.combat.damage_types import PIERCING, DamageType, is_covered
from pyrules.gurps.combat.fighter import Fighter
from pyrules.gurps.combat.locations import Part, name_of, part_of
from pyrules.gurps.combat.nature import Nature
from pyrules.gurps.numbers import ONE

Multipliers = dict[DamageType, str]

# Each lists only where it differs from the one that it is laid over (B379, B398, B380).
_TORSO: Multipliers = {"cut": "3/2", "imp": "2", "pi-": "1/2", "pi+": "3/2", "pi++": "2"}
_BRAIN: Multipliers = dict.fromkeys(("cr", "cut", "imp", *PIERCING, "burn", "cor"), "4")
_LIMB: Multipliers = {"imp": "1", "pi+": "1", "pi++": "1"}
_BY_PART: dict[Part, Multipliers] = {
    "skull": _BRAIN,
    "eye": _BRAIN,
    "face": {"cor": "3/2"},
    "neck": {"cr": "3/2", "cut": "2", "cor": "3/2"},
    "vitals": dict.fromkeys(("imp", *PIERCING), "3"),
    "limb": _LIMB,
    "extremity": _LIMB,
}
_UNLIVING: Multipliers = {"imp": "1", "pi-": "1/5", "pi": "1/3", "pi+": "1/2", "pi++": "1"}
_HOMOGENOUS: Multipliers = {"imp": "1/2", "pi-": "1/10", "pi": "1/5", "pi+": "1/3", "pi++": "1/2"}

# More than HP over this cripples (B420).
CRIPPLED_AT: dict[Part, int] = {"limb": 2, "extremity": 3, "eye": 10}
KNOCKDOWN_AT: dict[Part, int] = {"face": -5, "groin": -5, "vitals": -5, "skull": -10, "eye": -10}
_TENDER: tuple[Part, ...] = ("skull", "face", "eye", "vitals")
# Damage for each point of blunt trauma.
_BLUNT_TRAUMA: dict[DamageType, int] = {"cr": 5, **dict.fromkeys(("cut", "imp", *PIERCING), 10)}
MOST_SHOCK = 4


@dataclass(frozen=True)
class Blow:
    damage: int
    type: DamageType
    location: Location
    divisor: Decimal = ONE
    # These overrule the sheet and the arithmetic.
    dr: int | None = None
    flexible: bool | None = None
    injury: int | None = None


@dataclass(frozen=True)
class Wound:
    """Each step from a blow to its injury, and what follows."""

    damage: int
    type: DamageType
    location: str
    dr: int = 0  # after the armour divisor
    multiplier: str = "1"  # a fraction
    # Before a crippled limb, a Diffuse body or the table set another figure.
    full_injury: int = 0
    injury: int = 0
    is_blunt_trauma: bool = False
    is_overruled: bool = False
    is_major: bool = False
    crippled: bool = False
    shock: int = 0
    knockdown: int | None = None  # the location's modifier, or None for no roll
    knockback: int = 0  # yards

    @property
    def penetrating(self) -> int:
        return max(0, self.damage - self.dr)


def wounded_as(part: Part, nature: Nature) -> Part:
    if nature.no_brain and part in ("skull", "eye"):
        return "face"
    return "torso" if nature.no_vitals and part in ("vitals", "groin") else part


def multiplier(kind: DamageType, part: Part, nature: Nature) -> Fraction:
    part = wounded_as(part, nature)
    table = _TORSO | ({} if nature.has_no_organs else _BY_PART.get(part, {}))
    if nature.build == "homogenous":
        table |= _HOMOGENOUS
    elif nature.build == "unliving" and part not in ("skull", "eye", "vitals"):
        table |= _UNLIVING
    return Fraction(table.get(kind, 1))


def _shock_points(fighter: Fighter, injury: int) -> int:
    return min(MOST_SHOCK, injury // max(1, fighter.hp // 10))


def shock_from(fighter: Fighter, injury: int) -> int:
    times = {"high": 0, "usual": 1, "low": 2}[fighter.nature.pain_threshold]
    return 0 if fighter.is_simple else _shock_points(fighter, injury) * times


def _divided(dr: int, divisor: Decimal) -> int:
    return 1 if dr == 0 and divisor < 1 else math.floor(dr / Fraction(divisor))


def _armour(fighter: Fighter, blow: Blow) -> tuple[int, int]:
    """The DR that the blow meets, and how much of its damage can bruise through flexible armour."""
    layers = fighter.armour.get(blow.location.id, ())
    layers = tuple(layer for layer in layers if is_covered(blow.type, layer.against))
    dr = max(0, sum(layer.dr for layer in layers)) if blow.dr is None else blow.dr
    if blow.flexible is not None:
        return _divided(dr, blow.divisor), blow.damage * blow.flexible
    # What a rigid piece stops doesn't reach the padding beneath it (B379).
    rigid = sum(layer.dr for layer in layers if layer.is_worn and not layer.is_flexible)
    past_rigid = blow.damage - math.floor(max(0, rigid) / Fraction(blow.divisor))
    is_flexible = any(layer.is_flexible for layer in layers)
    return _divided(dr, blow.divisor), max(0, past_rigid) * is_flexible


def wound_from(fighter: Fighter, blow: Blow) -> Wound:
    part, nature = part_of(fighter.body, blow.location), fighter.nature
    dr, bruising = _armour(fighter, blow)
    times = multiplier(blow.type, part, nature)
    wound = Wound(blow.damage, blow.type, name_of(blow.location), dr, str(times))
    if wound.penetrating:
        full = max(1, math.floor(wound.penetrating * times))
    else:
        full = bruising // _BLUNT_TRAUMA[blow.type] if blow.type in _BLUNT_TRAUMA else 0
    wound = replace(
        wound,
        full_injury=full,
        injury=full if blow.injury is None else blow.injury,
        is_blunt_trauma=bool(full) and not wound.penetrating,
        is_overruled=blow.injury is not None,
    )
    if not wound.is_overruled and nature.build == "diffuse":
        wound = replace(wound, injury=min(full, 1 if blow.type in ("imp", *PIERCING) else 2))
    return (
        wound
        if blow.type == "fat"
        else _with_effects(fighter, _with_crippling(fighter, wound, part), part)
    )


def _with_crippling(fighter: Fighter, wound: Wound, part: Part) -> Wound:
    if part not in CRIPPLED_AT or fighter.nature.build == "diffuse":
        return wound
    least = fighter.hp // CRIPPLED_AT[part] + 1
    if wound.injury < least:
        return wound
    is_limited = part != "eye" and not wound.is_overruled
    return replace(wound, crippled=True, injury=least if is_limited else wound.injury)


def _with_effects(fighter: Fighter, wound: Wound, part: Part) -> Wound:
    part, knockdown = wounded_as(part, fighter.nature), None
    is_major = wound.crippled or 2 * wound.injury > fighter.hp
    if is_major:
        knockdown = 0 if fighter.nature.has_no_organs else KNOCKDOWN_AT.get(part, 0)
    elif part in _TENDER and _shock_points(fighter, wound.injury):
        knockdown = 0
    shoves = wound.type == "cr" or (wound.type == "cut" and not wound.penetrating)
    yards = wound.damage // max(1, fighter.st - 2) if shoves and not fighter.is_simple else 0
    shock = shock_from(fighter, wound.injury)
    return replace(wound, is_major=is_major, shock=shock, knockdown=knockdown, knockback=yards)
