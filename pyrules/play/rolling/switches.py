"""Bonuses that count only when the player says so, and the rolls on which each is offered."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pyrules.base.errors import InvalidInput
from pyrules.base.fields import Modifier, Target, folded, shown
from pyrules.gurps.rolls import RollModifier, modifiers

Situations = Mapping[str, int]

# Words that tie a situation to some rolls and not to others.
_SUBJECTS = re.compile(
    r"\b(ST|DX|IQ|HT|Will|Per(?=ception|\b)|Vision|Hearing|Dodge|Parry|Block|Fright"
    r"|(?i:melee|ranged|attack|combat|initiative|resist))(?:ception|s)?\b"
)


@dataclass(frozen=True, kw_only=True)
class Modified:
    """What any roll takes: the GM's own number, and the situations that hold."""

    modifier: Modifier = 0
    switches: tuple[Target, ...] = ()


def chosen(action: Modified, situations: Situations) -> tuple[RollModifier, ...]:
    known = {folded(when): RollModifier(when, value) for when, value in situations.items()}
    if unknown := [when for when in action.switches if folded(when) not in known]:
        raise InvalidInput(f"There is no bonus or modifier called {shown(unknown[0])}.")
    switched = dict.fromkeys(known[folded(when)] for when in action.switches)
    return modifiers(*switched, RollModifier("Modifier", action.modifier))


def suiting(situations: Situations, about: Iterable[str], skills: Iterable[str] = ()) -> Situations:
    """Those that name something that the roll is `about`, then those that name no other roll."""
    own = {word.casefold() for word in about if word}

    def subjects(when: str) -> set[str]:
        named = [*_SUBJECTS.findall(when), *(skill for skill in skills if skill in when)]
        return {word.casefold() for word in named}

    rated = {when: subjects(when) for when in situations}
    fitting = [when for when, named in rated.items() if named & own]
    return {when: situations[when] for when in fitting + [w for w in rated if not rated[w]]}
