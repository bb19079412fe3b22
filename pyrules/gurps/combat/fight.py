"""What a fight has done to one fighter, and where their turn stands. This is what is stored."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, get_args

from pyrules.base.fields import Points, SignedPoints

Posture = Literal["standing", "crouching", "kneeling", "sitting", "crawling", "lying"]
Condition = Literal["stunned", "unconscious", "mortally wounded", "dead"]
Defence = Literal["dodge", "parry", "block"]
# In the order in which they are rolled.
OwedFor = Literal["death", "knockdown", "knockback", "stun", "consciousness"]
Manoeuvre = Literal[
    "attack",
    "all-out attack",
    "move and attack",
    "all-out defence",
    "aim",
    "evaluate",
    "feint",
    "concentrate",
    "ready",
    "move",
    "wait",
    "change posture",
    "do nothing",
]

POSTURES: tuple[Posture, ...] = get_args(Posture)
CONDITIONS: tuple[Condition, ...] = get_args(Condition)
DEFENCES: tuple[Defence, ...] = get_args(Defence)
OWED_ORDER: tuple[OwedFor, ...] = get_args(OwedFor)
MANOEUVRES: tuple[Manoeuvre, ...] = get_args(Manoeuvre)


@dataclass(frozen=True)
class Owed:
    kind: OwedFor
    modifier: SignedPoints = 0
    cause: str = ""  # what the modifier is for


@dataclass(frozen=True)
class Turn:
    """What lasts from the beginning of one of the fighter's turns to the next."""

    manoeuvre: Manoeuvre | None = None
    option: str = ""
    shock: Points = 0
    injury: Points = 0  # taken since it began: the next turn's shock
    # Turns of aiming or evaluating in a row, up to this one or the last.
    aim: Points = 0
    evaluation: Points = 0
    # What a feint takes from the foe's defence now, and from the next turn on.
    feint: Points = 0
    next_feint: Points = 0
    attacks_left: Points = 0
    rapid_strike: bool = False
    # The ids of the items or traits that have attacked, and that have parried, once for each parry.
    attacked: tuple[str, ...] = ()
    parried: tuple[str, ...] = ()
    blocked: bool = False
    shaking_off_stun: bool = False
    owed_consciousness: bool = False


@dataclass(frozen=True)
class Shot:
    """The last one made, which the next is likely to repeat."""

    arm: str
    yards: Decimal | None = None
    ammo: str = ""


@dataclass(frozen=True)
class Fight:
    posture: Posture = "standing"
    conditions: tuple[Condition, ...] = ()
    crippled: tuple[str, ...] = ()  # the locations' names
    owed: tuple[Owed, ...] = ()
    turn: Turn = Turn()
    last_shot: Shot | None = None
    spells_up: tuple[str, ...] = ()  # their ids
    spell_fatigue: Points = 0  # FP spent on spells, which Fit brings back no sooner

    @property
    def is_out(self) -> bool:
        return "unconscious" in self.conditions or "dead" in self.conditions

    @property
    def is_stunned(self) -> bool:
        return "stunned" in self.conditions
