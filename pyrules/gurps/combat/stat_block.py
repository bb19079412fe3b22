"""A Fighter from a few bare numbers, for a knight or a typed foe, who have no whole character."""

from dataclasses import dataclass, replace
from functools import lru_cache

from pyrules.gurps.character import Character
from pyrules.gurps.character.body import HUMANOID_PARTS
from pyrules.gurps.combat.fight import Fight
from pyrules.gurps.combat.fighter import Arm, Fighter, Guard, Layer
from pyrules.gurps.editing.edits import set_attribute, set_current
from pyrules.gurps.figures import figures
from pyrules.gurps.numbers import Explained


@dataclass(frozen=True)
class StatBlock:
    name: str
    hp: int = 10
    st: int = 10
    dx: int = 10
    ht: int = 10
    dr: int = 0
    dodge: int | None = None  # unhurt
    parry: int | None = None
    block: int | None = None
    arms: tuple[Arm, ...] = ()
    is_simple: bool = False


@lru_cache(maxsize=256)
def bare_character(hp: int, fp: int, hp_lost: int, fp_lost: int) -> Character:
    """Enough of a character to have HP, FP and their thresholds."""
    character = set_attribute(set_attribute(Character(), "ST", hp), "HT", fp)
    return set_current(set_current(character, "HP", hp - hp_lost), "FP", fp - fp_lost)


def fighter_from(block: StatBlock, fight: Fight, hp_lost: int = 0, fp_lost: int = 0) -> Fighter:
    load = figures(bare_character(block.hp, block.ht, hp_lost, fp_lost)).load
    guards = [Guard("parry", block.parry)] if block.parry is not None else []
    guards += [Guard("block", block.block)] if block.block is not None else []
    if block.dodge is not None:
        guards.insert(0, Guard("dodge", int(load.halved(Explained(block.dodge), "dodge").value)))
    worn = Layer(block.dr)
    return Fighter(
        block.name,
        hp=block.hp,
        hp_left=block.hp - hp_lost,
        fp=block.ht,
        fp_left=block.ht - fp_lost,
        st=block.st,
        ht=block.ht,
        footing=block.dx,
        arms=block.arms,
        guards=tuple(guards),
        armour={
            spot.id: (worn, replace(worn, dr=spot.dr, is_worn=False)) for spot in HUMANOID_PARTS
        },
        is_simple=block.is_simple,
        fight=fight,
    )
