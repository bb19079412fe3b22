"""Taking back the latest move."""

from typing import Any

from pyrules.base.errors import InvalidInput
from pyrules.base.records import recast
from pyrules.engine.changes import reverted
from pyrules.engine.dice import Dice
from pyrules.engine.document import Document
from pyrules.engine.journal import Entry
from pyrules.engine.moves import NoFields, Outcome, move
from pyrules.engine.state import State, sound


def last_undoable(document: Document) -> Entry | None:
    if not document.undo:
        return None
    number = document.undo[-1].entry
    return next((entry for entry in reversed(document.journal) if entry.number == number), None)


def state_before(document: Document, number: int) -> Any:
    """The state as the entry of that number found it, or None if undo no longer reaches it."""
    if not document.undo or document.undo[0].entry > number:
        return None
    state = document.state
    for step in reversed(document.undo):
        if step.entry >= number:
            state = reverted(state, step.changes)
    return state


@move("Undo", role="bookkeeping", when_closed=True)
def undo(document: Document, _: NoFields, __: Dice) -> Outcome[State]:
    entry = last_undoable(document)
    if entry is None:
        raise InvalidInput("There is no move left to undo.")
    step = document.undo[-1]
    rules = document.rules_for(step.campaign or document.campaign)
    earlier = sound(recast(reverted(document.state, step.changes), rules.state), rules.compute)
    span = (entry.number, entry.number)
    return Outcome(earlier, entry.rule, f"Undid: {entry.text}", undoes=span, campaign=step.campaign)
