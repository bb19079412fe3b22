"""Rolling on a GM's table, and doing what its row says."""

from dataclasses import dataclass, replace
from typing import Any

from pyrules.base.errors import Refusal
from pyrules.base.fields import Modifier, Name
from pyrules.base.wording import figure, signed
from pyrules.engine.dice import Dice
from pyrules.engine.hero import CAMPAIGNS, Hero
from pyrules.engine.moves import Campaign, Outcome, move
from pyrules.engine.results import Lookup
from pyrules.engine.rolling import total_of
from pyrules.engine.state import S, State
from pyrules.gurps.damage import DiceExpression
from pyrules.house_rules import Effect, HouseRule, HouseRules, RollTable, small_dice
from pyrules.play.house.counters import counted_to, value_of
from pyrules.play.rolling.success import lookup_line, noting


@dataclass(frozen=True)
class RollOnTable:
    table: Name
    modifier: Modifier = 0


def table_of(rule: HouseRule) -> RollTable:
    assert rule.table
    return rule.table


def reading(rule: HouseRule, total: int) -> str:
    """The journal keeps these words, whatever later becomes of the table."""
    row = table_of(rule).row_for(total)
    said = row.text if row else "no row has that total."
    return f"{rule.title}, {figure(total)}: {said}".rstrip(": ")


def thrown_on(rule: HouseRule, action: RollOnTable, dice: Dice) -> int:
    wanted = small_dice(table_of(rule).dice)
    return total_of(wanted, dice.throw(wanted.count, wanted.sides)) + action.modifier


def _aside(wanted: DiceExpression, dice: Dice) -> int:
    return total_of(wanted, sum(dice.aside(wanted.count, wanted.sides)))


def _applied(campaign: Campaign[S], state: S, effect: Effect, dice: Dice) -> tuple[S, list[str]]:
    size = max(0, _aside(small_dice(effect.amount, least=0), dice))
    amount = -size if effect.is_loss else size
    if adjust := campaign.adjustable.get(effect.on):
        after, line = adjust(state, amount)
        return after, [line]
    if (rule := state.house.get(effect.on)) and rule.counter:
        return counted_to(state, rule, value_of(state, rule) + amount)
    name = state.house.counter_titles.get(effect.on, effect.on)
    return state, [f"{name} {signed(amount)} is not counted here."]


def _obeyed(
    campaign: Campaign[S], state: S, rule: HouseRule, total: int, dice: Dice
) -> tuple[S, list[str]]:
    row, lines = table_of(rule).row_for(total), []
    for effect in row.effects if row else ():
        state, more = _applied(campaign, state, effect, dice)
        lines += more
    return state, lines


@move("Roll on a table", rolls_aside=True)
def roll_table(hero: Hero, action: RollOnTable, dice: Dice) -> Outcome[State]:
    campaign, state = CAMPAIGNS[hero.campaign], hero.state
    rule = state.house.find(action.table, "table")
    total = thrown_on(rule, action, dice)
    # Whatever any row would be refused is refused now, so that a refusal gives no roll away.
    for name in {effect.on for row in table_of(rule).rows for effect in row.effects}:
        if adjust := campaign.adjustable.get(name):
            adjust(state, 0)
    if rule.is_step and state.phase == campaign.interlude and rule.id in state.steps_taken:
        raise Refusal(rule.cited, f"{rule.title} has been rolled already.")
    after, lines = _obeyed(campaign, state, rule, total, dice)
    if rule.is_step and (state.phase == campaign.interlude or not campaign.interlude):
        after = replace(after, steps_taken=tuple(dict.fromkeys((*state.steps_taken, rule.id))))
    # As a story beat, it reaches the GM's board and the night's log.
    text = reading(rule, total)
    return Outcome(after, rule.cited, text, table_of(rule).dice, tuple(lines), total, story=text)


def _total_for(rule: HouseRule, lookup: Lookup, dice: Dice) -> int:
    """The 3d6 that was rolled for the book's table serves a table of the same dice."""
    wanted = small_dice(table_of(rule).dice)
    if lookup.total is not None and wanted == DiceExpression(3):
        return lookup.total
    return _aside(wanted, dice) + lookup.bonus


def _without_the_books(lookup: Lookup, details: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(line for line in details if line != lookup_line(lookup))


def read_on_own_table(
    house: HouseRules, lookup: Lookup, details: tuple[str, ...], dice: Dice
) -> tuple[str, ...]:
    """For a roll of the GM's, where the table is read out and changes no sheet."""
    rule = house.standing_for(lookup.table)
    if rule is None:
        return details
    is_rolled = lookup.total is not None
    found = reading(rule, _total_for(rule, lookup, dice)) if is_rolled else f"Roll on {rule.title}."
    return (*_without_the_books(lookup, details), found)


def consulted(campaign: Campaign[Any], outcome: Outcome[S], dice: Dice) -> Outcome[S]:
    """With the GM's table in place of the book's, where the roll calls for one."""
    lookup = outcome.roll.lookup if outcome.roll else None
    rule = outcome.state.house.standing_for(lookup.table) if lookup else None
    if not (outcome.roll and lookup and rule):
        return outcome
    details = _without_the_books(lookup, outcome.details)
    if dice.typed:
        return replace(outcome, details=(*details, f"Roll on {rule.title}."))
    total = _total_for(rule, lookup, dice)
    after, lines = _obeyed(campaign, outcome.state, rule, total, dice)
    outcome = noting(outcome, lookup=replace(lookup, total=total))
    return replace(outcome, state=after, details=(reading(rule, total), *lines, *details))
