"""A GURPS hero as a combatant, and what an encounter hears of any hero who is in it."""

from dataclasses import replace
from typing import Any

from pyrules.base.errors import InvalidInput
from pyrules.engine.mail import Letter
from pyrules.engine.moves import Move, Outcome
from pyrules.gurps.combat.fighter import Fighter
from pyrules.gurps.combat.from_character import with_pools_of
from pyrules.play.fighting import moves
from pyrules.play.fighting.host import Host
from pyrules.play.state import GurpsHero

# So many of an entry's details go to the encounter's log.
MOST_TOLD = 12


def require_alone(who: str) -> None:
    if who:
        raise InvalidInput("Only an encounter has several fighters to choose from.")


class HeroHost(Host[GurpsHero]):
    def fighter(self, state: GurpsHero, who: str = "") -> Fighter:
        require_alone(who)
        return state.fighter

    def keep(self, state: GurpsHero, fighter: Fighter) -> GurpsHero:
        character = with_pools_of(state.character, state.fighter, fighter)
        if character is state.character and fighter.fight == state.fight:
            return state
        return replace(state, character=character, fight=fighter.fight)


def report(before: Any, made: Move, outcome: Outcome[Any], was_sent: bool) -> tuple[Letter, ...]:
    """The encounter knows already of what it sent, unless that has put the hero out."""
    old, new = before.fight, outcome.state.fight
    has_turned = (old.is_out, old.has("dead")) != (new.is_out, new.has("dead"))
    is_news = has_turned or (made.role == "routine" and not was_sent)
    if not old.encounter or not (is_news or outcome.replays):
        return ()
    body = {
        "do": "hear_of",
        "name": outcome.state.name,
        "text": outcome.text,
        "details": list(outcome.details[:MOST_TOLD]),
        "is_out": new.is_out,
        "is_dead": new.has("dead"),
        "began_turn": new.turn.number > old.turn.number,
        "target": new.target.who if new.target else "",
        "has_left": new.encounter != old.encounter,
    }
    return (Letter(old.encounter, body, is_fleeting=not has_turned),)


HOST = HeroHost()
MOVES = HOST.lend(*moves.EVERY)
