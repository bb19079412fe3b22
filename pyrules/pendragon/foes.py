"""A foe from a Pendragon stat block."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pyrules.base.errors import InvalidInput
from pyrules.base.fields import Between, Label, Name
from pyrules.engine.rolling import can_throw
from pyrules.gurps.combat.fighter import AttackMode, Guard
from pyrules.gurps.combat.stat_block import StatBlock
from pyrules.gurps.combat.strike import Defence
from pyrules.gurps.damage import DiceExpression, parse
from pyrules.pendragon.procedure import quickness_from
from pyrules.play.fighting.foe_fields import Armour, HitPoints, Score, bad_damage

Weapon = Literal["edged", "blunt", "pointed"]
# The dice that it adds, and its type of damage.
WEAPONS: dict[Weapon, tuple[int, str]] = {
    "edged": (0, "cut"),
    "blunt": (1, "cr"),
    "pointed": (-1, "imp"),
}
HALF_A_DIE = 2
MOST_BLOCK, USUAL_CON = 14, 12


@dataclass(frozen=True)
class PendragonFoe:
    name: Name
    attack: Score
    damage: Name
    weapon: Weapon = "edged"
    armour: Armour = 0
    shield: bool = False
    dex: Score | None = None
    con: Score = USUAL_CON
    hp: HitPoints | None = None
    # A big monster's. Unless they are given, their attack and damage are those of the main one.
    lesser_attacks: Annotated[int, Between(0, 20)] = 0
    lesser_attack: Score | None = None
    lesser_damage: Label = ""

    def stat_block(self) -> StatBlock:
        hp, dx = max(1, (self.hp or 0) // 2), self.dex or 10
        block = min(MOST_BLOCK, self.attack // 2 + 5) if self.shield else None
        burden = 2 if self.armour and self.shield else 0
        dodge = None if self.dex is None else quickness_from(self.dex, self.con) + 3 - burden
        defences: dict[Defence, int | None] = {"dodge": dodge, "block": block}
        return StatBlock(
            self.name,
            hp,
            st=hp,
            dx=dx,
            ht=self.con,
            dr=self.armour // 2,
            attacks=self._attacks(),
            guards=tuple(Guard(name, n) for name, n in defences.items() if n is not None),
            is_common=not self.hp,
        )

    def _attacks(self) -> tuple[AttackMode, ...]:
        kind = WEAPONS[self.weapon][1]
        main = AttackMode("attack", "Attack", self.attack, self._dice("damage", self.damage), kind)
        dice = self._dice("lesser_damage", self.lesser_damage or self.damage)
        lesser = replace(main, level=self.lesser_attack or self.attack, damage=dice, is_lesser=True)
        count = range(1, self.lesser_attacks + 1)
        return main, *(
            replace(lesser, id=f"lesser-{n}", weapon=f"Lesser attack {n}") for n in count
        )

    def _dice(self, field: str, written: str) -> DiceExpression:
        try:
            dice = parse(written)
        except InvalidInput:
            raise bad_damage(field, "5d6", written) from None
        if not can_throw(dice) or (dice.sides, dice.multiplier) != (6, 1):
            raise bad_damage(field, "5d6", written)
        count = dice.count // 2 + WEAPONS[self.weapon][0]
        add = dice.count % 2 * HALF_A_DIE + dice.add // 2
        # One die is always thrown. Each that is lacking comes off its result.
        return DiceExpression(max(1, count), add=add - max(0, 1 - count) * 2 * HALF_A_DIE)
