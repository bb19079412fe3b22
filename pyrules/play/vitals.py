"""Losing and regaining HP and FP."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from pyrules import gurps
from pyrules.base.errors import InvalidInput
from pyrules.base.fields import Name, SignedPoints
from pyrules.base.wording import figure
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome, S, move
from pyrules.gurps.combat.aftermath import after_a_change, hp_for_fatigue
from pyrules.gurps.rules import INJURY
from pyrules.play.fighting.hero import HOST
from pyrules.play.fighting.host import Host
from pyrules.play.fighting.letters import with_partings
from pyrules.play.fighting.telling import state_changes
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


def changed(
    host: Host[S], before: S, after: S, name: str, pools_of: Callable[[S], gurps.Character]
) -> Outcome[S]:
    """With all that follows in a fight from a pool that is set by hand."""
    fighter = after_a_change(host.fighter(before), host.fighter(after))
    after = host.keep(after, fighter)
    old, new = pools_of(before), pools_of(after)
    was, now = pool_named(old, name), pool_named(new, name)
    is_new = now.state and now.state != was.state and now.state.effect
    lines = [f"{now.state.name}. {now.state.effect}"] if now.state and is_new else []
    lines += state_changes(host.fighter(before), fighter)
    text = " ".join(changes(old, new)) or _change(was, now)
    outcome = Outcome(after, INJURY, text, details=tuple(lines))
    return with_partings(host.fighter(before), fighter, outcome)


@move("Set HP or FP", role="routine")
def set_current(hero: GurpsHero, action: SetCurrent, _: Dice) -> Outcome[GurpsHero]:
    after = replace(hero, character=with_current(hero.character, action))
    return changed(HOST, hero, after, action.pool, lambda one: one.character)
