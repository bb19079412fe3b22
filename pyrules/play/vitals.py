"""Losing and regaining HP and FP."""

from dataclasses import dataclass, replace

from pyrules import gurps
from pyrules.base.errors import InvalidInput
from pyrules.base.fields import Name, SignedPoints
from pyrules.base.wording import figure
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome, S, move
from pyrules.gurps.rules import INJURY
from pyrules.play.state import GurpsHero

MOST_LOST = 100_000


@dataclass(frozen=True)
class SetCurrent:
    """Either the new value, or a change to it."""

    pool: Name
    to: SignedPoints | None = None
    by: SignedPoints | None = None


def pool_named(character: gurps.Character, name: str) -> gurps.Pool:
    row = gurps.attribute(character, name)
    pool = gurps.figures(character).pools.get(row.id)
    if pool is None:
        raise InvalidInput(f"{row.name or row.id} is not a pool, as HP and FP are.")
    return pool


def with_current(character: gurps.Character, action: SetCurrent) -> gurps.Character:
    if (action.to is None) == (action.by is None):
        raise InvalidInput("Give either the new value or the change to it.")
    current = int(pool_named(character, action.pool).current)
    wanted = current + action.by if action.by is not None else action.to or 0
    return gurps.set_current(character, action.pool, max(wanted, -MOST_LOST))


def outcome(state: S, old: gurps.Character, new: gurps.Character, name: str) -> Outcome[S]:
    before, after = pool_named(old, name), pool_named(new, name)
    text = f"{after.name} {figure(before.current)} → {figure(after.current)}."
    if after.state and after.state != before.state and after.state.effect:
        return Outcome(state, INJURY, text, details=(f"{after.state.name}. {after.state.effect}",))
    return Outcome(state, INJURY, text)


@move("Set HP or FP", role="routine")
def set_current(hero: GurpsHero, action: SetCurrent, _: Dice) -> Outcome[GurpsHero]:
    new = with_current(hero.character, action)
    return outcome(replace(hero, character=new), hero.character, new, action.pool)
