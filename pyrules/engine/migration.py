"""Rewriting a stored state together with every state that its undo or its draft leads back to."""

from collections.abc import Callable
from dataclasses import replace

from pyrules.base.errors import InvalidInput
from pyrules.base.files import Json
from pyrules.base.records import structure, unstructure
from pyrules.engine.changes import changes_between, reverted
from pyrules.engine.document import UndoStep
from pyrules.engine.document_state import Draft, validated
from pyrules.engine.moves import Rules, S

Upgrade = Callable[[S], tuple[S, tuple[str, ...]]]


def upgraded(stored: Json, rules: Rules, upgrade: Upgrade[S]) -> Json:
    old = validated(structure(stored.get("state"), rules.state), rules.compute)
    new, notes = _with_its_draft(old, upgrade)
    steps = list(structure(stored.get("undo", ()), tuple[UndoStep, ...]))
    changed = {"state": unstructure(new), "news": list(notes)}
    for at, step in reversed(list(enumerate(steps))):
        if not step.changes:
            continue
        try:
            old = reverted(old, step.changes)
            earlier, _ = _with_its_draft(old, upgrade)
        except (LookupError, ArithmeticError, ValueError, TypeError):
            # A damaged step couldn't be undone before either, and it says so when it is tried.
            break
        steps[at], new = replace(step, changes=changes_between(earlier, new)), earlier
    return stored | changed | {"undo": [unstructure(step) for step in steps]}


def _with_its_draft(state: S, upgrade: Upgrade[S]) -> tuple[S, tuple[str, ...]]:
    if state.draft is None:
        return upgrade(state)
    bare = replace(state, draft=None)
    new, notes = upgrade(bare)
    try:
        way_back = changes_between(upgrade(reverted(bare, state.draft.way_back))[0], new)
    except InvalidInput:
        way_back = state.draft.way_back
    return replace(new, draft=Draft(state.draft.first_entry, way_back)), notes
