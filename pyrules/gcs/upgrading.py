"""A GURPS hero of the stored form's version 1, with the rules that their rows now bring."""

from dataclasses import replace

from pyrules.gurps import Character, differences
from pyrules.gurps.picks.upgrading import with_picks_rules
from pyrules.play.state import H


def upgraded(hero: H) -> tuple[H, tuple[str, ...]]:
    """The hero, and what to tell the player."""
    from pyrules.gcs.backfilling import backfilled, imported_ids

    old = hero.character
    character, gained = with_picks_rules(backfilled(old), imported_ids(old))
    return replace(hero, character=character), _migration_notes(old, character, gained)


def _migration_notes(old: Character, new: Character, gained: list[str]) -> tuple[str, ...]:
    if not gained:
        return ()
    names = ", ".join(dict.fromkeys(gained))
    return (f"These now bring their GURPS rules: {names}.", *differences(old, new))
