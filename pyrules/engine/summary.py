"""What the GM is told of a hero's latest start or Winter, or of the end of their story."""

from collections.abc import Callable
from functools import cache, partial
from itertools import dropwhile

from pyrules.engine.document import Document
from pyrules.engine.document_state import CLOSED
from pyrules.engine.hero import CAMPAIGNS, Hero
from pyrules.engine.journal import Entry, standing
from pyrules.engine.moves import Role
from pyrules.engine.playing import move_of


def role_of(document: Document, entry: Entry) -> Role:
    return _role(document, entry.do)


def _role(document: Document, verb: str) -> Role:
    move = move_of(document, verb)
    return move.role if move else "story"


def roles(document: Document) -> Callable[[str], Role]:
    """By verb, for going through many entries."""
    return cache(partial(_role, document))


def summary_entries(hero: Hero) -> list[Entry]:
    """The interlude's moves after its chapter's gains. A closed story adds its milestones."""
    is_closed = hero.state.phase == CLOSED
    phases = (CAMPAIGNS[hero.campaign].interlude, CLOSED)
    found: list[Entry] = []
    role_by_verb = roles(hero)
    for entry in dropwhile(lambda entry: entry.phase not in phases, standing(hero.journal)):
        role = role_by_verb(entry.do)
        if found and entry.chapter != found[0].chapter:
            if not is_closed or entry.phase == CLOSED:
                break
            if role == "milestone":
                found.append(entry)
        elif role == "milestone" or (
            role != "bookkeeping" and (entry.phase in phases or entry.gains)
        ):
            found.append(entry)
    return found[::-1]
