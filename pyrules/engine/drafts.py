"""Drafts: a run of moves that is kept or dropped as one."""

from dataclasses import replace

from pyrules.base.errors import Refusal
from pyrules.engine.changes import changes_between, reverted
from pyrules.engine.dice import Dice
from pyrules.engine.document import Document
from pyrules.engine.document_state import DocumentState, Draft, validated
from pyrules.engine.moves import NoFields, Outcome, S, move
from pyrules.engine.rules import DRAFTS


@move("Begin a draft", role="bookkeeping")
def begin_draft(document: Document, _: NoFields, __: Dice) -> Outcome[DocumentState]:
    if document.state.draft:
        raise Refusal(DRAFTS, "A draft is open already: commit it or drop it.")
    after = replace(document.state, draft=Draft(document.next_number))
    return Outcome(after, DRAFTS, "Began a draft.")


@move("Commit the draft", role="bookkeeping", when_closed=True)
def commit_draft(state: DocumentState, _: NoFields, __: Dice) -> Outcome[DocumentState]:
    _open_draft(state)
    return Outcome(replace(state, draft=None), DRAFTS, "Committed the draft.")


@move("Drop the draft", role="bookkeeping", when_closed=True)
def drop_draft(document: Document, _: NoFields, __: Dice) -> Outcome[DocumentState]:
    earlier = validated(before_draft(document.state), document.rules.compute)
    earlier = earlier.after_undoing(document.state)
    span = (_open_draft(document.state).first_entry, document.next_number - 1)
    return Outcome(earlier, DRAFTS, "Dropped the draft.", undoes=span)


def before_draft(state: S) -> S:
    return reverted(replace(state, draft=None), _open_draft(state).way_back)


def drafted(before: S, after: S) -> S:
    """Adds a move to an open draft's way back."""
    if before.draft is None or after.draft is None or after is before:
        return after
    way_back = changes_between(before, after) + before.draft.way_back
    return replace(after, draft=Draft(before.draft.first_entry, way_back))


def leading_back_to(state: S, start: S) -> S:
    """The state with a draft that, when dropped, leaves `start`."""
    way_back = changes_between(start, replace(state, draft=None))
    return replace(state, draft=Draft(_open_draft(state).first_entry, way_back))


def _open_draft(state: DocumentState) -> Draft:
    if state.draft is None:
        raise Refusal(DRAFTS, "No draft is open.")
    return state.draft


MOVES = (begin_draft, commit_draft, drop_draft)
