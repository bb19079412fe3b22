"""A knight's rolls. Outside Winter, rolling a stat checks it."""

from dataclasses import dataclass, replace

from pyrules.base.errors import InvalidInput
from pyrules.base.fields import Modifier, Name, shown
from pyrules.base.lookup import matches
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome, move
from pyrules.pendragon import body, checks, stats
from pyrules.pendragon.knight import Knight, Score
from pyrules.pendragon.spending import reputation_called
from pyrules.pendragon.stats import Stat
from pyrules.pendragon.tables import ARMS
from pyrules.play.rolling.success import Roll, Rollable, reacted, rolled

_ARMS = {arm.skill: arm for arm in ARMS}


@dataclass(frozen=True)
class React:
    modifier: Modifier = 0
    approve: tuple[Name, ...] = ()
    disapprove: tuple[Name, ...] = ()


def rollable(knight: Knight, stat: Stat) -> Rollable:
    level = stats.explained(knight, stat)
    if arm := _ARMS.get(stat.name):
        return Rollable(stat.id, stat.name, level, body.damage_of(knight, arm), arm.wound)
    return Rollable(stat.id, stat.name, level)


@move("Roll", role="routine")
def roll(knight: Knight, action: Roll, dice: Dice) -> Outcome[Knight]:
    if not matches(stats.stats(knight), action.target) and (
        defence := matches(body.defences(knight), action.target)
    ):
        return rolled(knight, defence[0], action, dice)
    stat = stats.find_stat(knight, action.target)
    outcome = rolled(knight, rollable(knight, stat), action, dice)
    if knight.winter:
        return replace(outcome, details=(*outcome.details, "No check in Winter."))
    after, note = checks.checked(knight, stat, checks.MARK_FOR_RESULT[outcome.result])
    return replace(outcome, state=after, details=(*outcome.details, f"{stat.name}: {note}"))


@move("Roll a reaction", role="routine")
def reaction(knight: Knight, action: React, dice: Dice) -> Outcome[Knight]:
    approved = {_reputation(knight, name) for name in action.approve}
    disapproved = {_reputation(knight, name) for name in action.disapprove}
    if both := approved & disapproved:
        raise InvalidInput(f"People can't both approve and disapprove of {both.pop().name}.")
    modifiers = {"Modifier": action.modifier}
    for reputation in knight.reputations:
        if reputation in approved:
            modifiers[f"They approve of {reputation.name}"] = reputation.level
        elif reputation in disapproved:
            modifiers[f"They disapprove of {reputation.name}"] = -reputation.level
    return reacted(knight, modifiers.items(), dice)


def _reputation(knight: Knight, description: str) -> Score:
    found = reputation_called(knight, description)
    if found is None:
        raise InvalidInput(f"This knight has no reputation called {shown(description)}.")
    return found
