"""Taking back the latest move."""

from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from pyrules.base.errors import InvalidInput
from pyrules.base.fields import Count
from pyrules.base.records import recast
from pyrules.engine.changes import reverted
from pyrules.engine.dice import Dice
from pyrules.engine.document import Document
from pyrules.engine.document_state import DocumentState, validated
from pyrules.engine.journal import Entry, entry_numbered, standing
from pyrules.engine.moves import Outcome, move


def last_undoable(document: Document) -> Entry | None:
    return entry_numbered(document.journal, document.undo[-1].entry) if document.undo else None


def state_before(document: Document, number: int) -> Any:
    """The state as the entry of that number found it, or None if undo no longer reaches it."""
    if not document.undo or document.undo[0].entry > number:
        return None
    state = document.state
    for step in reversed(document.undo):
        if step.entry >= number:
            state = reverted(state, step.changes)
    return state


@dataclass(frozen=True)
class Undo:
    # The number of an earlier entry, such as a hit: it goes with the rolls that followed it.
    back_to: Count | None = None


@move("Undo", role="bookkeeping", when_closed=True)
def undo(document: Document, action: Undo, _: Dice) -> Outcome[DocumentState]:
    entry = last_undoable(document)
    if entry is None:
        raise InvalidInput("There is no move left to undo.")
    last, step = entry.number, document.undo[-1]
    if action.back_to is not None and action.back_to != last:
        entry = _first_of_a_run(document, action.back_to)
    rules = document.rules_for(step.campaign or document.campaign)
    earlier = validated(recast(state_before(document, entry.number), rules.state), rules.compute)
    earlier = earlier.after_undoing(document.state)
    text = f"Undid{'' if entry.number == last else ', with all that followed'}: {entry.text}"
    return Outcome(earlier, entry.rule, text, undoes=(entry.number, last), campaign=step.campaign)


def _first_of_a_run(document: Document, number: int) -> Entry:
    run = list(takewhile(lambda entry: entry.number >= number, standing(document.journal)))
    moves = [document.rules.moves.get(entry.do) for entry in run]
    if all(step.entry != number for step in document.undo) or not all(
        move and move.role == "routine" for move in moves
    ):
        raise InvalidInput("Only a run of rolls and blows can be undone at once.")
    return run[-1]
