"""Lending a Fighter's moves to a state that can be seen as one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, Generic, TypeVar

from pyrules.engine.dice import Dice
from pyrules.engine.moves import Move, Outcome
from pyrules.gurps.combat.fighter import Fighter

S = TypeVar("S")


@dataclass(frozen=True)
class Host(Generic[S]):
    fighter: Callable[[S], Fighter]
    # The state with the fighter's HP, FP and fight.
    keep: Callable[[S, Fighter], S]

    def run(self, state: S, move: Move, action: Any, dice: Dice) -> Outcome[S]:
        outcome = move.function(self.fighter(state), action, dice)
        return replace(outcome, state=self.keep(state, outcome.state))

    def lend(self, move: Move, **facts: Any) -> Move:
        @wraps(move.function)
        def made(state: S, action: Any, dice: Dice) -> Outcome[S]:
            return self.run(state, move, action, dice)

        return replace(move, function=made, **facts)
