"""Taking what a GM has sent."""

from dataclasses import dataclass, field, replace
from typing import Any

from pyrules.base.errors import InvalidInput, Refusal
from pyrules.base.fields import Name, shown
from pyrules.base.records import structure
from pyrules.engine.dice import Dice
from pyrules.engine.hero import CAMPAIGNS, Hero
from pyrules.engine.moves import Outcome, move
from pyrules.engine.rules import GRANTS
from pyrules.engine.state import State


@dataclass(frozen=True)
class AcceptGrant:
    id: Name
    verb: Name
    fields: dict[str, Any] = field(default_factory=dict)


@move("Accept the grant", outlives_draft=True)
def accept_grant(hero: Hero, action: AcceptGrant, dice: Dice) -> Outcome[State]:
    campaign = CAMPAIGNS[hero.campaign]
    if action.verb not in campaign.grantable:
        raise InvalidInput(f"{shown(action.verb)} is not something that a GM grants.")
    if action.id in hero.state.grants:
        raise Refusal(GRANTS, f"{hero.state.name} has this grant already.")
    granted = campaign.moves[action.verb]
    outcome = granted.run(hero.state, structure(action.fields, granted.fields), dice)
    state = replace(outcome.state, grants=(*hero.state.grants, action.id))
    # Before a roll is made, there are odds to show and no result.
    effect = f"A roll, {outcome.effect}" if dice.thrown else outcome.text
    return replace(outcome, state=state, text=f"From the GM: {outcome.text}", effect=effect)


MOVES = (accept_grant,)
