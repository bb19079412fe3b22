"""What a move came to, as data. Sentences are made from these and never read back."""

from dataclasses import dataclass
from decimal import Decimal

from pyrules.base.files import Json
from pyrules.gurps.combat.wounds import Wound
from pyrules.gurps.numbers import ONE
from pyrules.gurps.rolls import ResultTable, RollModifier, Target, Verdict


@dataclass(frozen=True)
class Contest:
    verdict: Verdict
    by: int
    their_value: int
    their_roll: int


@dataclass(frozen=True)
class DamageRoll:
    amount: int
    type: str = ""
    dice: str = ""
    faces: tuple[int, ...] = ()
    divisor: Decimal = ONE


@dataclass(frozen=True)
class DamageDue:
    """The damage of a hit that was made with real dice, for the player to roll."""

    dice: str
    type: str = ""
    divisor: Decimal = ONE
    halved: bool = False


@dataclass(frozen=True)
class Strike:
    """Where an attack landed."""

    location: str | None  # its id, or None for a miss
    name: str = ""
    hits: int = 1
    defence_penalty: int = 0
    # Of a burst's further hits.
    more_damage: tuple[DamageRoll, ...] = ()


@dataclass(frozen=True)
class Lookup:
    """A roll that calls for one of the result tables, which a group has in its own book."""

    table: ResultTable
    bonus: int = 0
    total: int | None = None  # with the bonus; None where the player rolls real dice


@dataclass(frozen=True)
class SuccessRoll:
    """3d6 against `needed`, which is the target's level with the modifiers."""

    target: str
    name: str
    needed: int
    margin: int
    modifiers: tuple[RollModifier, ...] = ()
    contest: Contest | None = None
    damage: DamageRoll | None = None
    damage_due: DamageDue | None = None
    strike: Strike | None = None
    lookup: Lookup | None = None

    @property
    def level(self) -> int:
        return self.needed - sum(modifier.value for modifier in self.modifiers)

    @property
    def against(self) -> Target:
        return Target(self.target, self.name, self.level, self.modifiers)

    def as_data(self) -> Json:
        data: Json = {"needed": self.needed, "margin": self.margin}
        data["modifiers"] = [dict(vars(modifier)) for modifier in self.modifiers]
        if self.contest:
            data["contest"] = {"verdict": self.contest.verdict, "by": self.contest.by}
        if self.damage:
            data["damage"] = {"amount": self.damage.amount, "type": self.damage.type}
        if self.strike:
            data["hit"] = self.strike.location
            data["hits"] = self.strike.hits if self.strike.location else 0
        if self.lookup:
            data["lookup"] = {"table": self.lookup.table, "total": self.lookup.total}
        return data


def wound_data(wound: Wound) -> Json:
    shown = ("injury", "shock", "crippled", "knockdown", "knockback", "location", "type", "dr")
    return {name: getattr(wound, name) for name in shown}


@dataclass(frozen=True)
class Step:
    """A change of level and its price, each in the few words that a button has room for."""

    change: str
    price: str

    def __str__(self) -> str:
        return ", ".join(filter(None, (self.change, self.price)))
