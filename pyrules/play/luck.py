"""Luck: the latest roll is made twice more, and played again with the best of the three (B66)."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Annotated, Any

from pyrules.base.errors import InvalidInput, Refusal
from pyrules.base.files import Json
from pyrules.base.wording import counted
from pyrules.engine import playing
from pyrules.engine.dice import Dice, TotalOf
from pyrules.engine.hero import Hero
from pyrules.engine.journal import Entry, standing
from pyrules.engine.moves import Outcome, move
from pyrules.engine.undoing import state_before
from pyrules.gurps import rolls
from pyrules.gurps.combat.rules import LUCK
from pyrules.gurps.combat.status import MINUTE
from pyrules.play.fighting.defending import defend
from pyrules.play.fighting.hits import take_hit
from pyrules.play.state import GurpsHero

REROLLS = 2
USE_LUCK = "use_luck"


@dataclass(frozen=True, kw_only=True)
class UseLuck:
    # Real dice: the totals of the two further rolls.
    rerolls: tuple[Annotated[Any, TotalOf(3)], ...] | None = None


def latest_roll(hero: Hero) -> tuple[Entry, Entry] | None:
    """As it was first made, and as it stands after any Luck on it. A hit's place is no roll."""
    latest = None
    for entry in standing(hero.journal):
        if entry.dice and entry.do != take_hit.verb:
            latest = latest or entry
            if entry.do != USE_LUCK:
                return entry, latest
    return None


def can_reroll(entry: Entry) -> bool:
    return entry.roll is not None or entry.rule == rolls.REACTION


def name_of(entry: Entry) -> str:
    return entry.roll.name if entry.roll else "the reaction"


def tried(
    hero: Hero, action: UseLuck, dice: Dice, rule: str, is_in_time: Callable[[Any], bool]
) -> Outcome[Any]:
    """`is_in_time` is given the state that the roll found."""
    if dice.typed is not None or (action.rerolls is not None and len(action.rerolls) != REROLLS):
        raise InvalidInput("For real dice, give the totals of both further rolls.")
    if (found := latest_roll(hero)) is None:
        raise Refusal(rule, "Luck rerolls the latest roll, and there has been none.")
    first, latest = found
    if not can_reroll(first):
        raise Refusal(
            rule, "Luck rerolls a success roll or a reaction, and the latest was neither."
        )
    earlier = state_before(hero, first.number)
    if earlier is None or not is_in_time(earlier):
        raise Refusal(rule, "It is too late for Luck on that roll.")
    more = [(total,) for total in action.rerolls or ()] or [dice.aside(3) for _ in range(REROLLS)]
    best = (min if first.roll else max)([latest.dice, *more], key=sum)
    dice.keep(best, latest.real_dice if best is latest.dice else bool(action.rerolls))
    try:
        outcome = _again(replace(hero, state=earlier), first, dice)
    except (Refusal, InvalidInput):
        raise Refusal(rule, "It is too late for Luck on that roll.") from None
    if best is latest.dice:
        events = tuple(filter(None, [latest.roll]))
        text = f"The first roll of {name_of(first)} stands."
        outcome = Outcome(
            hero.state, rule, text, total=latest.total, result=latest.result, events=events
        )
    totals = ", ".join(str(sum(faces)) for faces in (latest.dice, *more))
    details = (f"The best of {totals}.", *outcome.details)
    return replace(
        outcome,
        rule=rule,
        text=f"Luck. {outcome.text}",
        effect=name_of(first),
        details=details,
        receipt="",
    )


def _again(hero: Hero, first: Entry, dice: Dice) -> Outcome[Any]:
    """The roll on the kept dice, and then whatever was done since that didn't follow from it."""
    actions = {step.entry: step.action for step in hero.undo}
    action: Json = actions[first.number]
    if first.roll and first.roll.contest and "against" in action:
        action = action | {"their_roll": first.roll.contest.their_roll}
    outcome = playing.outcome_of(hero, action, dice.falling_as_kept())
    later = [*takewhile(lambda one: one.number > first.number, standing(hero.journal))][::-1]
    is_defended = first.do == defend.verb and rolls.succeeded(outcome.result)
    state, sends = outcome.state, list(outcome.sends)
    for at, entry in enumerate(one for one in later if one.do != USE_LUCK):
        made = playing.move_of(hero, entry.do)
        if not (
            is_defended
            and at == 0
            and entry.do == take_hit.verb
            and "damage" in actions[entry.number]
        ):
            # An answer to what the first roll brought may no longer be called for.
            with suppress(*[InvalidInput] * bool(made and made.is_answer)):
                then = playing.outcome_of(
                    replace(hero, state=state),
                    actions[entry.number],
                    dice.apart(entry.dice or None),
                )
                state, sends = then.state, [*sends, *then.sends]
    return replace(outcome, state=state, sends=tuple(sends), replays=first.number)


def seconds_to_wait(hero: Hero, minutes: int, now: int) -> int:
    since = now - minutes * MINUTE
    recent = takewhile(lambda entry: entry.at > since, standing(hero.journal))
    return next((one.at - since for one in recent if one.do == USE_LUCK and one.at <= now), 0)


@move("Luck")
def use_luck(hero: Hero, action: UseLuck, dice: Dice) -> Outcome[GurpsHero]:
    now, minutes = hero.state, hero.state.fighter.nature.luck
    if minutes is None:
        raise Refusal(LUCK, f"{now.name} has no Luck.")
    if wait := seconds_to_wait(hero, minutes, dice.now):
        raise Refusal(LUCK, f"Luck comes back in {counted(math.ceil(wait / MINUTE), 'minute')}.")
    return tried(hero, action, dice, LUCK, lambda earlier: earlier.phase == now.phase)
