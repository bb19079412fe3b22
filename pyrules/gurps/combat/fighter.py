"""All that the rules of a fight ask about anyone in it: a hero, a knight or a foe."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any

from pyrules.gurps.character.body import HUMANOID, Location
from pyrules.gurps.combat.fight import Defence, Fight
from pyrules.gurps.combat.nature import Nature
from pyrules.gurps.damage import DiceExpression
from pyrules.gurps.figures.shooting import Shooting
from pyrules.gurps.numbers import ONE


@dataclass(frozen=True)
class Arm:
    """One way to attack."""

    id: str
    name: str
    level: int
    damage: DiceExpression | None = None
    damage_type: str = ""  # as the sheet writes it: "cut", "cr ex"
    divisor: Decimal = ONE
    owner: str = ""  # the id that a sword's swing and its thrust share
    shooting: Shooting | None = None  # None in melee
    is_jet: bool = False


@dataclass(frozen=True)
class Guard:
    """One way to defend. A bare hand has one for each skill that can parry with it."""

    defence: Defence
    level: int
    id: str = ""
    name: str = ""
    owner: str = ""
    skill: str = ""
    is_fencing: bool = False
    is_unbalanced: bool = False
    is_bare: bool = False
    # What brings the sheet's number to the Defence Bonus of exactly one shield.
    shield: int = 0


@dataclass(frozen=True)
class Layer:
    """DR from one source."""

    dr: int
    against: str = ""  # as a sheet says it: "crushing"; nothing for all attacks
    is_flexible: bool = False
    is_worn: bool = True


@dataclass(frozen=True)
class Fighter:
    name: str
    hp: int
    hp_left: int
    fp: int = 10
    fp_left: int = 10
    st: int = 10
    ht: int = 10
    # The best of DX, Acrobatics and Judo.
    footing: int = 10
    first_aid: int | None = None
    tech_level: int = 3
    arms: tuple[Arm, ...] = ()
    guards: tuple[Guard, ...] = ()
    body: tuple[Location, ...] = HUMANOID
    armour: Mapping[str, tuple[Layer, ...]] = field(default_factory=dict)  # by location id
    nature: Nature = Nature()
    # Bonuses that count only when the player says so, by their situation.
    situations: Mapping[str, int] = field(default_factory=dict)
    # Fights with no manoeuvres, locations, parries, retreats, shock or knockback.
    is_simple: bool = False
    fight: Fight = Fight()

    def usual_dr(self, spot: Location) -> int:
        """Against a type of damage that no layer there singles out."""
        return sum(layer.dr for layer in self.armour.get(spot.id, ()) if not layer.against)

    def with_fight(self, **changes: Any) -> "Fighter":
        return replace(self, fight=replace(self.fight, **changes))

    def with_turn(self, **changes: Any) -> "Fighter":
        return self.with_fight(turn=replace(self.fight.turn, **changes))
