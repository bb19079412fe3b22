"""What every copy of one foe shares."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from math import floor
from typing import Annotated

from pyrules.base.errors import InvalidInput
from pyrules.base.fields import Between
from pyrules.gurps.character import Character
from pyrules.gurps.combat.fight import Fight
from pyrules.gurps.combat.fighter import Fighter
from pyrules.gurps.combat.stat_block import StatBlock, bare_character, fighter_from
from pyrules.gurps.figures import figures

MOST_HP = 100_000
MOST_ATTACKS = 200
Speed = Annotated[Decimal, Between(0, 1000)]


@dataclass(frozen=True)
class Reeling:
    """With so many HP left or fewer, Dodge falls to this."""

    hp: int
    dodge: int


@dataclass(frozen=True)
class FoeKind:
    # Unhurt, and in no fight.
    fighter: Fighter
    speed: Speed = Decimal(5)
    dx: int = 10
    # The attributes and skills that the GM can roll for it.
    levels: dict[str, int] = field(default_factory=dict)
    # Pendragon's common foe has no HP to lose: one blow defeats him.
    is_common: bool = False
    reeling: Reeling | None = None

    @property
    def name(self) -> str:
        return self.fighter.name

    def validate(self) -> None:
        fighter = self.fighter
        if not (fighter.name and fighter.body and 1 <= fighter.hp <= MOST_HP):
            raise InvalidInput(f"A foe needs a name, a body and 1 to {MOST_HP:,} HP.")
        if len(fighter.arms) > MOST_ATTACKS:
            raise InvalidInput(f"A foe has {MOST_ATTACKS} attacks at most.")

    def as_fighter(self, name: str, fight: Fight, hp_lost: int, fp_lost: int) -> Fighter:
        whole = self.fighter
        hp_left, fp_left = whole.hp - hp_lost, whole.fp - fp_lost
        fighter = replace(whole, name=name, fight=fight, hp_left=hp_left, fp_left=fp_left)
        if self.reeling is None or hp_left > self.reeling.hp:
            return fighter
        dodge = self.reeling.dodge
        guards = (replace(g, level=dodge) if g.defence == "dodge" else g for g in whole.guards)
        return replace(fighter, guards=tuple(guards))


def reeling_of(character: Character, fighter_at: Callable[[int], Fighter]) -> Reeling | None:
    """By the character's own thresholds. `fighter_at` is given the HP that are left."""
    pool = figures(character).pools.get("hp")
    hp = [floor(state.at) for state in (pool.states if pool else ()) if "dodge" in state.halves]
    guards = fighter_at(max(hp)).guards if hp else ()
    return next((Reeling(max(hp), one.level) for one in guards if one.defence == "dodge"), None)


def kind_from(block: StatBlock) -> FoeKind:
    def fighter_at(hp_left: int) -> Fighter:
        return fighter_from(block, Fight(), block.hp - hp_left)

    reeling = reeling_of(bare_character(block.hp, block.ht, 0, 0), fighter_at)
    return FoeKind(fighter_at(block.hp), dx=block.dx, reeling=reeling)
