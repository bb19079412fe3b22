"""A foe as party format 2 and encounter format 1 stored it: its numbers, worked out already."""

from dataclasses import dataclass, field, replace
from decimal import Decimal

from pyrules.gurps.character.body import HUMANOID, Location
from pyrules.gurps.combat.damage_types import types_in
from pyrules.gurps.combat.fighter import AttackMode, Guard, Layer
from pyrules.gurps.combat.locations import torso_of
from pyrules.gurps.combat.nature import Nature
from pyrules.gurps.combat.older_fight import OlderFight
from pyrules.gurps.combat.stat_block import Speed, StatBlock
from pyrules.gurps.combat.strike import Defence, Delivery
from pyrules.gurps.damage import DiceExpression
from pyrules.gurps.figures.shooting import Shooting
from pyrules.gurps.numbers import ONE
from pyrules.table.foes.kind import FoeKind

_ATTRIBUTES = ("ST", "DX", "IQ", "HT", "Will", "Per")


@dataclass(frozen=True)
class _Attack:
    id: str
    name: str
    level: int
    damage: DiceExpression | None = None
    damage_type: str = ""
    divisor: Decimal = ONE
    owner: str = ""
    shooting: Shooting | None = None
    is_jet: bool = False

    def upgraded(self, is_lesser: bool) -> AttackMode:
        delivery: Delivery = "thrust" if types_in(self.damage_type) == ["imp"] else "swing"
        if self.shooting:
            delivery = (
                "thrown" if self.shooting.thrown else "bullet" if self.shooting.recoil else "shot"
            )
        return AttackMode(
            *(self.id, self.name, self.level, self.damage, self.damage_type, self.divisor, ""),
            *(self.owner, delivery, self.shooting, self.is_jet),
            is_lesser=is_lesser,
        )


@dataclass(frozen=True)
class _Guard:
    defence: Defence
    level: int
    id: str = ""
    name: str = ""
    owner: str = ""
    skill: str = ""
    is_fencing: bool = False
    is_unbalanced: bool = False
    is_bare: bool = False
    shield: int = 0

    def upgraded(self) -> Guard:
        fields = {name: value for name, value in vars(self).items() if name != "shield"}
        return replace(Guard(**fields), level=self.level + self.shield)


@dataclass(frozen=True)
class _Fighter:
    name: str
    hp: int
    hp_left: int
    fp: int = 10
    fp_left: int = 10
    st: int = 10
    ht: int = 10
    footing: int = 10
    first_aid: int | None = None
    tech_level: int = 3
    arms: tuple[_Attack, ...] = ()
    guards: tuple[_Guard, ...] = ()
    body: tuple[Location, ...] = HUMANOID
    armour: dict[str, tuple[Layer, ...]] = field(default_factory=dict)
    nature: Nature = Nature()
    situations: dict[str, int] = field(default_factory=dict)
    is_simple: bool = False
    fight: OlderFight = OlderFight()


@dataclass(frozen=True)
class _Reeling:
    hp: int
    dodge: int


@dataclass(frozen=True)
class OlderKind:
    fighter: _Fighter
    speed: Speed = Decimal(5)
    dx: int = 10
    levels: dict[str, int] = field(default_factory=dict)
    is_common: bool = False
    reeling: _Reeling | None = None

    def upgraded(self) -> FoeKind:
        old, levels = self.fighter, self.levels
        torso = old.armour.get(torso_of(old.body or HUMANOID).id, ())
        block = StatBlock(
            *(old.name, old.hp, old.st, self.dx, levels.get("IQ", 10), old.ht, old.fp),
            *(levels.get("Will"), levels.get("Per"), self.speed),
            dr=sum(layer.dr for layer in torso if not layer.against),
            attacks=tuple(
                one.upgraded(old.is_simple and at > 0) for at, one in enumerate(old.arms)
            ),
            guards=tuple(one.upgraded() for one in old.guards),
            traits=_traits(old.nature),
            skills={name: level for name, level in levels.items() if name not in _ATTRIBUTES},
            situations=old.situations,
            body=() if old.body == HUMANOID else old.body,
            armour=old.armour,
            is_common=self.is_common,
        )
        return FoeKind.of(block)


def _traits(nature: Nature) -> tuple[str, ...]:
    held = {
        f"Injury Tolerance ({nature.build.title()})": nature.build != "living",
        "No Brain": nature.no_brain and not nature.has_no_organs,
        "No Vitals": nature.no_vitals and not nature.has_no_organs,
        f"{nature.pain_threshold.title()} Pain Threshold": nature.pain_threshold != "usual",
        "Very Fit" if nature.fitness > 1 else "Fit": nature.fitness,
        f"Hard to Kill {nature.hard_to_kill}": nature.hard_to_kill,
        f"Hard to Subdue {nature.hard_to_subdue}": nature.hard_to_subdue,
        "Trained by a Master": nature.is_master,
        "Combat Reflexes": nature.combat_reflexes,
        f"Fearlessness {nature.fearlessness}": nature.fearlessness,
    }
    return tuple(name for name, holds in held.items() if holds)
