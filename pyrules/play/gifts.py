"""Handing gear or money to another hero. No undo reaches it, so it is never on two sheets."""

from dataclasses import dataclass, replace
from decimal import Decimal

from pyrules import gurps
from pyrules.base.errors import InvalidInput, Refusal
from pyrules.base.fields import Amount, Count, Label, Name
from pyrules.base.records import unstructure
from pyrules.base.wording import dollars
from pyrules.engine.changes import require_storable
from pyrules.engine.dice import Dice
from pyrules.engine.document_state import PLAY
from pyrules.engine.mail import Letter
from pyrules.engine.moves import Outcome, move
from pyrules.engine.rules import DRAFTS
from pyrules.gurps.combat.status import Someone
from pyrules.gurps.numbers import fixed
from pyrules.play.gear import arrival_notes, gained, parted_with, require_some
from pyrules.play.money import enriched, paid
from pyrules.play.rows.names import full_label
from pyrules.play.rules import GIFTS
from pyrules.play.state import GurpsHero


@dataclass(frozen=True)
class Give:
    to: Someone
    item: Label = ""
    quantity: Count | None = None
    amount: Amount = Decimal(0)


@dataclass(frozen=True)
class Gift:
    giver: Name
    item: gurps.Item | None = None
    amount: Amount = Decimal(0)
    # It comes back from a hero who couldn't take it.
    is_returned: bool = False
    sender: Label = ""

    @property
    def label(self) -> str:
        return full_label(self.item) if self.item else dollars(self.amount)

    def letter_to(self, document: str) -> Letter:
        return Letter(document, {"do": receive_gift.verb, **unstructure(replace(self, sender=""))})


@move("Hand over", is_final=True)
def give(hero: GurpsHero, action: Give, _: Dice) -> Outcome[GurpsHero]:
    if hero.draft:
        raise Refusal(DRAFTS, "A gift can't be taken back: commit the draft or drop it first.")
    if hero.building:
        raise Refusal(GIFTS, f"{hero.name} is still being built.")
    if not action.to.document:
        raise InvalidInput("Choose a hero to hand it to.")
    if bool(action.item) == bool(amount := fixed(action.amount)):
        raise InvalidInput("Hand over either an item or an amount of money.")
    if action.item:
        after, item = parted_with(hero, action.item, action.quantity)
        require_some(item)
        item = replace(item, parent="", taken_from="", signature=False, carried=True)
        gift = Gift(hero.name, item)
    else:
        after, gift = paid(hero, amount), Gift(hero.name, amount=amount)
    text = f"Handed {gift.label} to {action.to.name}."
    details = ("A gift can't be undone, only handed back.",)
    return Outcome(after, GIFTS, text, details=details, sends=(gift.letter_to(action.to.document),))


@move("Receive a gift", deliverable=True, is_final=True, when_closed=True, outlives_draft=True)
def receive_gift(hero: GurpsHero, action: Gift, _: Dice) -> Outcome[GurpsHero]:
    if not action.sender:
        raise InvalidInput("A gift comes only from another hero.")
    try:
        if hero.phase != PLAY and not action.is_returned:
            raise InvalidInput(f"{hero.name} takes gifts only in play.")
        after = gained(hero, action.item) if action.item else enriched(hero, action.amount)
        after.validate()
        require_storable(hero, after)
    except (InvalidInput, Refusal) as error:
        if action.is_returned:
            raise
        back = replace(action, giver=hero.name, is_returned=True).letter_to(action.sender)
        text = f"{action.label} went back to {action.giver}."
        return Outcome(hero, GIFTS, text, details=(str(error),), sends=(back,))
    said = "couldn't take it now, and hands back" if action.is_returned else "hands over"
    details = arrival_notes(after) if action.item else ()
    return Outcome(after, GIFTS, f"{action.giver} {said} {action.label}.", details=details)


MOVES = (give, receive_gift)
