"""The moves that keep a campaign's bestiary."""

from dataclasses import dataclass, replace

from pyrules.base.errors import InvalidInput, Refusal
from pyrules.base.fields import Label, Name, folded
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome, move
from pyrules.table.foes.kind import FoeKind
from pyrules.table.party import Party
from pyrules.table.rules import ENCOUNTERS

MOST_KINDS = 300


@dataclass(frozen=True)
class KeepFoe:
    kind: FoeKind
    # The name that it had, if this is an edit.
    was: Label = ""


@dataclass(frozen=True)
class ForgetFoe:
    name: Name


@move("Keep in the bestiary", role="bookkeeping")
def keep_foe(party: Party, action: KeepFoe, _: Dice) -> Outcome[Party]:
    """In place of any of the same name."""
    action.kind.validate()
    others = _without(party, action.kind.name)
    if action.was and folded(action.was) != folded(action.kind.name):
        if len(others) < len(party.bestiary):
            raise InvalidInput(f"Another foe in the bestiary is called {action.kind.name}.")
        others = _without(party, kind_named(party, action.was).name)
    if len(others) >= MOST_KINDS:
        raise Refusal(ENCOUNTERS, f"A bestiary holds {MOST_KINDS} kinds of foe at most.")
    bestiary = tuple(sorted((*others, action.kind), key=lambda kind: folded(kind.name)))
    is_new = len(bestiary) > len(party.bestiary)
    text = f"{action.kind.name} is {'in' if is_new else 'updated in'} the bestiary."
    return Outcome(replace(party, bestiary=bestiary), ENCOUNTERS, text)


@move("Remove from the bestiary", role="bookkeeping")
def forget_foe(party: Party, action: ForgetFoe, _: Dice) -> Outcome[Party]:
    name = kind_named(party, action.name).name
    text = f"Removed {name} from the bestiary."
    return Outcome(replace(party, bestiary=_without(party, name)), ENCOUNTERS, text)


def kind_named(party: Party, name: str) -> FoeKind:
    for kind in party.bestiary:
        if folded(kind.name) == folded(name):
            return kind
    raise InvalidInput("That foe is not in the bestiary.")


def _without(party: Party, name: str) -> tuple[FoeKind, ...]:
    return tuple(kind for kind in party.bestiary if folded(kind.name) != folded(name))


MOVES = (keep_foe, forget_foe)
