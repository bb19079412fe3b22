"""A document's name and notes."""

from dataclasses import dataclass, replace

from pyrules.base.fields import Name, Note
from pyrules.engine.dice import Dice
from pyrules.engine.document_state import DocumentState
from pyrules.engine.moves import Outcome, move
from pyrules.engine.rules import CORRECTIONS


@dataclass(frozen=True)
class Rename:
    name: Name


@dataclass(frozen=True)
class WriteNotes:
    notes: Note = ""


@move("Rename", correction=True)
def rename(state: DocumentState, action: Rename, _: Dice) -> Outcome[DocumentState]:
    text = f"Renamed {state.name} to {action.name}."
    return Outcome(replace(state, name=action.name), CORRECTIONS, text)


@move("Write notes", role="bookkeeping", when_closed=True, outlives_draft=True)
def write_notes(state: DocumentState, action: WriteNotes, _: Dice) -> Outcome[DocumentState]:
    return Outcome(replace(state, notes=action.notes), CORRECTIONS, "Wrote in the notes.")


MOVES = (rename, write_notes)
