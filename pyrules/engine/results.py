"""What a move came to, as data. Sentences are made from these and never read back."""

from dataclasses import dataclass

from pyrules.base.files import Json
from pyrules.gurps.rolls import Verdict


@dataclass(frozen=True)
class RollModifier:
    name: str
    value: int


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

    @property
    def level(self) -> int:
        return self.needed - sum(modifier.value for modifier in self.modifiers)

    def as_data(self) -> Json:
        data: Json = {"needed": self.needed, "margin": self.margin}
        data["modifiers"] = [dict(vars(modifier)) for modifier in self.modifiers]
        if self.contest:
            data["contest"] = {"verdict": self.contest.verdict, "by": self.contest.by}
        if self.damage:
            data["damage"] = {"amount": self.damage.amount, "type": self.damage.type}
        return data


@dataclass(frozen=True)
class Step:
    """A change of level and its price, each in the few words that a button has room for."""

    change: str
    price: str

    def __str__(self) -> str:
        return ", ".join(filter(None, (self.change, self.price)))
