"""Real statistics for gear that a player types in."""

import re
from collections.abc import Iterable
from decimal import Decimal

from pyrules.base.errors import InvalidInput
from pyrules.gurps.character import Skill
from pyrules.gurps.character.body import HUMANOID
from pyrules.gurps.character.effects import ANY, Bonus, Default, Match, Weapon
from pyrules.gurps.damage import parse
from pyrules.gurps.figures.defaults import name_and_specialization

_DAMAGE = re.compile(
    r"(?:(sw(?:ing)?|thr(?:ust)?) ?([-+] ?[0-9]{1,3})?"
    r"|([0-9]{0,3}d[0-9]{0,3}(?: ?[-+] ?[0-9]{1,3})?(?:x[0-9]{1,3})?))"
    r"(?: ?\(([0-9]{1,3}(?:\.[0-9]{1,2})?)\))?(?: ([a-z].{0,30}))?"
)
# Untrained use: DX−4 for the easy weapon skills, DX−6 for the hard, and DX−5 for the rest.
_UNTRAINED = dict.fromkeys(("knife", "crossbow", "shield", "thrown weapon", "guns"), -4)
_UNTRAINED |= dict.fromkeys(("flail", "two-handed flail", "kusari", "sling", "blowpipe", "net"), -6)
_UNTRAINED |= dict.fromkeys(("brawling", "boxing", "karate", "dx", ""), 0)
_RANGED = {"bow", "crossbow", "sling", "blowpipe", "thrown weapon", "throwing", "guns", "net"}


def simple_weapon(
    skill: str,
    damage: str,
    usage: str = "",
    *,
    reach: str = "1",
    parry: str = "0",
    range: str = "",
    strength: int = 0,
) -> Weapon:
    """A weapon for `Item.weapons`, from damage such as "sw+2 cut", "thr imp" or "1d+2 pi".

    `add_row` or `replace_row` gives it its id.
    """
    found = _DAMAGE.fullmatch(" ".join(damage.lower().replace("−", "-").split()))
    if not found:
        raise InvalidInput(
            f"“{damage[:40]}” is not damage. Write it like sw+2 cut, thr imp or 1d+2 pi."
        )
    name, detail = name_and_specialization(Skill(name=skill.strip()))
    ranged = bool(range) or name.lower() in _RANGED
    is_shield = name.lower() == "shield"
    muscle = "" if not found[1] else "sw" if found[1].startswith("sw") else "thr"
    defaults = [Default("dx", _UNTRAINED.get(name.lower(), -5))]
    if name and name.lower() != "dx":
        defaults.insert(
            0, Default("skill", 0, Match("is", name), Match("is", detail) if detail else ANY)
        )
    return Weapon(
        usage=usage or ("Ranged" if ranged else {"sw": "Swing", "thr": "Thrust"}.get(muscle, "")),
        ranged=ranged,
        defaults=tuple(defaults),
        muscle=muscle,
        damage=str(parse(found[3])) if found[3] else (found[2] or "").replace(" ", "").lstrip("+"),
        damage_type=found[5] or "",
        armour_divisor=Decimal(found[4] or 1) or Decimal(1),
        strength=str(strength) if strength else "",
        reach="" if ranged else reach,
        parry="" if ranged or is_shield else parry,
        block="0" if is_shield else "",
        range=range,
    )


def simple_armour(dr: int, locations: Iterable[str] = ("torso",)) -> tuple[Bonus, ...]:
    """Bonuses for `Item.bonuses`. Locations go by id or name; the torso covers the vitals."""
    known = {name.lower(): spot.id for spot in HUMANOID for name in (spot.id, spot.name)}
    covered = []
    for name in locations:
        key = name.strip().lower()
        if key not in known and key != "all":
            choices = ", ".join(spot.name.lower() for spot in HUMANOID)
            raise InvalidInput(f"“{name[:40]}” is not a hit location. Choose from {choices}.")
        covered += ["torso", "vitals"] if key == "torso" else [known.get(key, key)]
    return (Bonus("dr", Decimal(dr), locations=tuple(dict.fromkeys(covered))),)


def simple_shield(db: int) -> tuple[Bonus, ...]:
    """Bonuses for `Item.bonuses`. For a Block, add `simple_weapon("Shield", "thr cr", "Bash")`."""
    return tuple(Bonus("attribute", Decimal(db), key) for key in ("dodge", "parry", "block"))
