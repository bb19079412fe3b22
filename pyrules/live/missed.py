"""What a GM has sent that a player took back, perhaps by one Undo too many."""

from collections.abc import Iterable

from pyrules.engine.hero import Hero
from pyrules.engine.mail import Envelope
from pyrules.table.receiving import prospect


def missed(hero: Hero, granted: Iterable[Envelope]) -> list[Envelope]:
    had = [one for one in granted if one.id in hero.mailbox.receipts and not one.retracts]
    return prospect(hero, had).envelopes if had else []
