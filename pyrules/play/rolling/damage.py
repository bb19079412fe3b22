"""Rolling damage, as part of a hit or by itself."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any

from pyrules.base.fields import Between, Label, Name
from pyrules.base.wording import figure
from pyrules.engine.dice import Dice, checked_throw, typed_dice
from pyrules.engine.document_state import DocumentState
from pyrules.engine.moves import Outcome, move
from pyrules.engine.results import DamageDue, DamageRoll
from pyrules.engine.rolling import throwable
from pyrules.gurps.combat.attacks import damage_done
from pyrules.gurps.combat.rules import ATTACKS
from pyrules.gurps.numbers import ONE

# Faces or a total, checked once it is known how many dice there are.
Thrown = Annotated[Any, typed_dice]


@dataclass(frozen=True)
class RollDamage:
    expression: Name
    type: Label = ""
    divisor: Annotated[Decimal, Between(0, 1000)] = ONE
    halved: bool = False
    label: Label = ""


def damage_from(due: DamageDue, faces: tuple[int, ...]) -> DamageRoll:
    dice = throwable(due.dice)
    faces = checked_throw(faces, dice.count, dice.sides)
    amount = damage_done(dice, sum(faces), due.type, due.halved)
    return DamageRoll(amount, due.type, due.dice + ", halved" * due.halved, faces, due.divisor)


def rolled_damage(due: DamageDue, dice: Dice) -> DamageRoll:
    wanted = throwable(due.dice)
    return damage_from(due, dice.aside(wanted.count, wanted.sides))


def qualities(damage: DamageRoll | DamageDue) -> str:
    """What follows the number: "(2) cut"."""
    return f"{f'({figure(damage.divisor)})' * (damage.divisor != 1)} {damage.type}".rstrip()


def damage_line(damage: DamageRoll) -> str:
    faces = ", ".join(map(str, damage.faces))
    return f"Damage {damage.amount}{qualities(damage)} ({damage.dice}: {faces})."


def due_line(due: DamageDue) -> str:
    return f"A hit: roll {due.dice}{qualities(due)} for damage{', and halve it' * due.halved}."


@move("Roll damage", role="routine")
def roll_damage(state: DocumentState, action: RollDamage, dice: Dice) -> Outcome[DocumentState]:
    wanted = throwable(action.expression)
    due = DamageDue(str(wanted), action.type, action.divisor, action.halved)
    dice.throw(wanted.count, wanted.sides)
    damage = damage_from(due, dice.thrown)
    least, most = (
        damage_done(wanted, wanted.count * face, due.type, due.halved) for face in (1, wanted.sides)
    )
    text = f"{action.label}: {damage_line(damage)}".removeprefix(": ")
    return Outcome(state, ATTACKS, text, f"{least} to {most}", total=damage.amount, damage=damage)
