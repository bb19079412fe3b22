"""Losing and regaining HP and FP."""

from dataclasses import dataclass, replace

from pyrules import gurps
from pyrules.base.errors import InvalidInput
from pyrules.base.fields import Name, SignedPoints
from pyrules.base.wording import figure
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome, S, move
from pyrules.gurps.combat.aftermath import after_a_change
from pyrules.gurps.combat.from_character import fighter_of
from pyrules.gurps.combat.recovery import hp_for_fatigue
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
    after = gurps.set_current(character, action.pool, max(wanted, -MOST_LOST))
    is_fatigue = pool_named(character, action.pool).row.id == "fp" and action.by is not None
    if (
        is_fatigue
        and "hp" in gurps.figures(character).pools
        and (hurt := hp_for_fatigue(current, current - wanted))
    ):
        return with_current(after, SetCurrent("hp", by=-hurt))
    return after


def changes(old: gurps.Character, new: gurps.Character) -> list[str]:
    pools = zip(gurps.figures(old).pools.values(), gurps.figures(new).pools.values(), strict=True)
    return [_change(before, after) for before, after in pools if before.current != after.current]


def _change(before: gurps.Pool, after: gurps.Pool) -> str:
    return f"{after.name} {figure(before.current)} → {figure(after.current)}."


def outcome(state: S, old: gurps.Character, new: gurps.Character, name: str) -> Outcome[S]:
    before, after = pool_named(old, name), pool_named(new, name)
    text = " ".join(changes(old, new)) or _change(before, after)
    if after.state and after.state != before.state and after.state.effect:
        return Outcome(state, INJURY, text, details=(f"{after.state.name}. {after.state.effect}",))
    return Outcome(state, INJURY, text)


@move("Set HP or FP", role="routine")
def set_current(hero: GurpsHero, action: SetCurrent, _: Dice) -> Outcome[GurpsHero]:
    new = with_current(hero.character, action)
    after = replace(hero, character=new)
    if hero.fight.owed or hero.fight.spell_fatigue:
        after = replace(
            after, fight=after_a_change(replace(fighter_of(new), fight=hero.fight)).fight
        )
    return outcome(after, hero.character, new, action.pool)
