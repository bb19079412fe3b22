"""The GM's own steps in an adventure's start or a Winter, and what is reset as one begins."""

from dataclasses import dataclass, replace
from typing import Any

from pyrules.base.errors import Refusal
from pyrules.base.fields import Name
from pyrules.engine.dice import Dice
from pyrules.engine.document_state import PLAY
from pyrules.engine.hero import CAMPAIGNS, Hero
from pyrules.engine.moves import NoFields, Outcome, move
from pyrules.engine.rules import HOUSE_RULES
from pyrules.engine.state import S, State
from pyrules.house_rules import HouseRule
from pyrules.play.house.counters import count, counted_to, value_of
from pyrules.play.house.tables import consulted, roll_table


@dataclass(frozen=True)
class ReadRule:
    rule: Name


def steps_left(state: State) -> list[HouseRule]:
    return [rule for rule in state.house.steps if rule.id not in state.steps_taken]


def renewed(state: S) -> tuple[S, list[str]]:
    state, lines = replace(state, steps_taken=()) if state.steps_taken else state, []
    for rule in state.house.rules:
        if rule.counter and rule.counter.resets and value_of(state, rule) != rule.counter.start:
            state, more = counted_to(state, rule, rule.counter.start)
            lines += more
    return state, lines


@move("Tick off a step")
def read_rule(hero: Hero, action: ReadRule, _: Dice) -> Outcome[State]:
    state, interlude = hero.state, CAMPAIGNS[hero.campaign].interlude
    rule = state.house.find(action.rule, "page")
    if rule not in steps_left(state) or (interlude and state.phase != interlude):
        raise Refusal(rule.cited, f"{rule.title} is not a step to take now.")
    after = replace(state, steps_taken=(*state.steps_taken, rule.id))
    return Outcome(after, rule.cited, f"Read {rule.title}.", "Ticks it off")


@move("A new adventure")
def renew(hero: Hero, _: NoFields, __: Dice) -> Outcome[State]:
    """For a campaign with no start or Winter of its own."""
    if CAMPAIGNS[hero.campaign].interlude:
        raise Refusal(HOUSE_RULES, "This campaign's counters and steps are reset by themselves.")
    after, lines = renewed(hero.state)
    return Outcome(
        after, HOUSE_RULES, "A new adventure.", "Resets counters and steps", tuple(lines)
    )


def follow_up(hero: Hero, outcome: Outcome[Any], dice: Dice) -> Outcome[Any]:
    """What the GM's rules add to any move."""
    before, after, campaign = hero.state, outcome.state, CAMPAIGNS[hero.campaign]
    if not after.house.rules:
        return outcome
    if before.phase != campaign.interlude == after.phase:
        after, lines = renewed(after)
        return replace(outcome, state=after, details=(*outcome.details, *lines))
    if (before.phase, after.phase) == (campaign.interlude, PLAY) and (left := steps_left(after)):
        raise Refusal(left[0].cited, f"There is a step left: {left[0].title}.")
    return consulted(campaign, outcome, dice)


MOVES = (count, roll_table, read_rule, renew)
