"""Applying an action to a document, and trying one without applying it."""

import json
import time
from dataclasses import dataclass, field, fields, replace
from decimal import Decimal
from typing import Any

from pyrules.base.errors import InvalidInput, Refusal
from pyrules.base.fields import british, folded, shown, text
from pyrules.base.files import Json
from pyrules.base.records import recast, structure, unstructure
from pyrules.engine import drafts, naming
from pyrules.engine.changes import changes_between, require_storable
from pyrules.engine.dice import Dice, Roller, middling, typed_dice
from pyrules.engine.document import UNDO_DEPTH, D, Document, UndoStep
from pyrules.engine.document_state import PLAY, DocumentState
from pyrules.engine.journal import Entry
from pyrules.engine.mail import Envelope, Mailbox, Sent
from pyrules.engine.moves import Move, Moves, Outcome
from pyrules.engine.results import Step
from pyrules.engine.rolling import roll_dice
from pyrules.engine.undoing import last_undoable, undo
from pyrules.gurps.combat.wounds import Wound
from pyrules.gurps.rolls import Target

SHARED_MOVES = Moves.of(undo, roll_dice, *naming.MOVES, *drafts.MOVES)
LONGEST_ACTION_KEPT = 1000


@dataclass(frozen=True)
class Offer:
    """What an action would do, or why it can't be done."""

    action: Json
    rule: str
    effect: str = ""
    refusal: str = ""
    details: tuple[str, ...] = ()
    label: str = field(default="", compare=False)
    chance: float | None = field(default=None, compare=False)
    step: Step | None = field(default=None, compare=False)
    # What a roll would be against, and the wound that a hit would leave.
    against: Target | None = field(default=None, compare=False)
    wound: Wound | None = field(default=None, compare=False)
    cause: Refusal | None = field(default=None, compare=False, repr=False)


def move_of(document: Document, verb: str) -> Move | None:
    """The document's own move of that name, or else its kind's, or else one that all have."""
    return document.rules.moves.get(verb) or document.MOVES.get(verb) or SHARED_MOVES.get(verb)


def play(
    document: D,
    action: object,
    roller: Roller,
    now: int,
    nonce: str = "",
    cause: Envelope | None = None,
) -> D:
    move, given = _read(document, action)
    if cause:
        given = _as_sent(move, given, cause)
    dice = Dice(roller, typed_dice(given.pop("dice", None)), now, nonce)
    outcome = _run(document, move, given, dice)
    if dice.typed is not None and not dice.thrown:
        raise InvalidInput("This move takes no dice.")
    before, after = document.state, outcome.state
    campaign = outcome.campaign or document.campaign
    if document.rules.report and move is not undo:
        told = document.rules.report(before, move, outcome, cause is not None)
        outcome = replace(outcome, sends=(*told, *outcome.sends))
    mailbox, sent = _posted(document, outcome, dice)
    if move is undo:
        undone = last_undoable(document)
        steps = tuple(step for step in document.undo if step.entry < outcome.undoes[0])
        outlives_draft = bool(undone and undone.outlives_draft)
    else:
        before = recast(before, type(after))
        if after is not before:
            after.validate()
            require_storable(before, after)
        start = _under_the_draft(document, move, given, dice)
        outlives_draft = start is not None
        after = drafts.leading_back_to(after, start) if start else drafts.drafted(before, after)
        left = document.campaign if campaign != document.campaign else ""
        step = UndoStep(document.next_number, changes_between(before, after), left, sent)
        step = replace(step, action=_if_short({"do": move.verb, **given}))
        if cause:
            step = replace(step, cause=cause.id, caused_by=cause.sender)
        steps = () if move.is_final else (*document.undo, step)[-UNDO_DEPTH:]
    entry = replace(_entry(document, move, outcome, dice, now), outlives_draft=outlives_draft)
    # A total or a gain past the limit on numbers would leave a save that can't be opened.
    journal = (*document.journal, structure(unstructure(entry), Entry))
    document = replace(document, campaign=campaign, state=after, journal=journal, undo=steps)
    return replace(document, migration_notes=(), mailbox=mailbox)


def outcome_of(document: Document, action: Json, dice: Dice) -> Outcome[Any]:
    """What an action comes to, for a move that plays another within itself."""
    move, given = _read(document, action)
    return _made(document, move, given, dice)


def _as_sent(move: Move, given: Json, envelope: Envelope) -> Json:
    if not move.deliverable:
        raise InvalidInput(f"{shown(move.verb)} is not something that can be sent.")
    has_sender = any(one.name == "sender" for one in fields(move.fields))
    return given | {"sender": envelope.sender} if has_sender else given


def _posted(
    document: Document, outcome: Outcome[Any], dice: Dice
) -> tuple[Mailbox, tuple[Sent, ...]]:
    """The mailbox after a move, and what its undo would have to take back."""
    head = (document.id, document.next_number)
    first = outcome.undoes[0] if outcome.undoes else outcome.replays or document.next_number
    earlier = [one for step in document.undo if step.entry >= first for one in step.sent]
    envelopes = [
        Envelope(dice.fresh_id(), *head, one.addressee, one.cancellation, one.id, one.is_fleeting)
        for one in reversed(earlier)
    ]
    sent = []
    for letter in outcome.sends:
        key, to, is_fleeting = dice.fresh_id(), letter.addressee, letter.is_fleeting
        envelopes.append(Envelope(key, *head, to, letter.body, is_fleeting=is_fleeting))
        sent.append(Sent(key, to, letter.cancellation, is_fleeting))
    return document.mailbox.sending(*envelopes).receiving(outcome.receipt), tuple(sent)


def _if_short(action: Json) -> Json:
    """As JSON gives it back, so that a stored step equals a fresh one."""
    written = text(json.dumps(action, ensure_ascii=False, default=str))
    return json.loads(written) if len(written) <= LONGEST_ACTION_KEPT else {}


def offer(document: Document, action: Json) -> Offer:
    """Runs the move itself, on middling dice, so an offer can't disagree with the move."""
    move, given = _read(document, action)
    given.pop("dice", None)
    dice = Dice(middling, now=int(time.time()))
    try:
        outcome = _run(document, move, given, dice)
    except Refusal as refusal:
        return _refused(action, move, refusal)
    return Offer(
        action,
        outcome.rule,
        outcome.effect if dice.thrown else outcome.effect or outcome.text,
        details=() if dice.thrown else outcome.details,
        label=move.label,
        chance=outcome.chance,
        step=outcome.step,
        against=outcome.roll.against if outcome.roll else None,
        wound=None if dice.thrown else outcome.wound,
    )


def barred(document: Document, verb: str) -> Offer | None:
    """The refusal that every action of this verb would meet, if there is one."""
    action = {"do": verb}
    move, _ = _read(document, action)
    try:
        move.require_open(document.state)
    except Refusal as refusal:
        return _refused(action, move, refusal)
    return None


def _refused(action: Json, move: Move, refusal: Refusal) -> Offer:
    # Without its traceback, which would keep every frame of the attempt alive.
    cause = refusal.with_traceback(None)
    return Offer(action, refusal.rule, refusal=refusal.reason, label=move.label, cause=cause)


def _read(document: Document, action: object) -> tuple[Move, Json]:
    if not isinstance(action, dict) or not isinstance(action.get("do"), str):
        raise InvalidInput('An action is a mapping that names its move, as in {"do": "roll"}.')
    given = {british(str(key)): value for key, value in action.items() if value is not None}
    verb = folded(given.pop("do")).replace(" ", "_")
    move = move_of(document, verb)
    if move is None:
        raise InvalidInput(f"{document.rules.title} has no move called {shown(verb)}.")
    return move, given


def _made(document: Document, move: Move, given: Json, dice: Dice) -> Outcome[Any]:
    subject = document if isinstance(document, move.subject) else document.state
    return move.run(subject, structure(given, move.fields), dice)


def _run(document: Document, move: Move, given: Json, dice: Dice) -> Outcome[Any]:
    outcome = _made(document, move, given, dice)
    if outcome.receipt in document.mailbox.receipts:
        raise Refusal(outcome.rule, "That has arrived once already, and counts only once.")
    follow_up = document.rules.follow_up
    return follow_up(document, outcome, dice) if follow_up and not outcome.undoes else outcome


def _under_the_draft(
    document: Document, move: Move, given: Json, dice: Dice
) -> DocumentState | None:
    """For a move that outlives a draft: the state from before the draft, with the move made."""
    if not (move.outlives_draft and document.state.draft):
        return None
    earlier = replace(document, state=drafts.before_draft(document.state))
    try:
        start: DocumentState = _run(earlier, move, given, dice.again()).state
    except (Refusal, InvalidInput):
        # It rests on something in the draft, such as a ruling on gear taken there.
        return None
    return start


def _entry(document: Document, move: Move, outcome: Outcome[Any], dice: Dice, now: int) -> Entry:
    before, after = document.state, outcome.state
    # The move that closes a start or a Winter still belongs to it.
    closes = move.role == "succession" or (after.phase == PLAY and before.phase != PLAY)
    when = before if closes else after
    return Entry(
        number=document.next_number,
        do=move.verb,
        text=outcome.text,
        rule=outcome.rule,
        at=now,
        chapter=when.chapter,
        phase=when.phase,
        details=outcome.details,
        dice=dice.thrown,
        real_dice=dice.typed is not None,
        total=outcome.total,
        result=outcome.result,
        correction=(move.correction or outcome.correction) and not before.is_being_made,
        story=outcome.story,
        undoes=outcome.undoes,
        gains=_gains(before, after),
        events=outcome.events,
    )


def _gains(before: DocumentState, after: DocumentState) -> dict[str, Decimal]:
    if after is before:
        return {}
    old, new = before.balances(), after.balances()
    return {name: new[name] - old[name] for name in new if new[name] != old.get(name, new[name])}
