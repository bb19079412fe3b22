"""What a member of the party rolls against, as far as the GM's copy of them tells."""

import re
from dataclasses import dataclass

from pyrules.base.errors import Refusal
from pyrules.base.fields import folded
from pyrules.gurps import picks
from pyrules.gurps.figures.skills import RULE_OF_20
from pyrules.pendragon import CAMPAIGN as PENDRAGON
from pyrules.play.rows.names import head
from pyrules.table.messages import Report
from pyrules.table.numbers import named_defaults
from pyrules.table.party import Party
from pyrules.table.rules import SECRET_ROLLS


def without_tech_level(name: str) -> str:
    """One sheet's "Armoury/TL3" is another's "Armoury"."""
    return re.sub(r"/TL[^\s(]*", "", name)


@dataclass(frozen=True)
class Level:
    name: str
    value: int
    # The attribute or skill that it defaults to, where the hero lacks the skill.
    default: str = ""


class Levels:
    def __init__(self, party: Party, member: Report) -> None:
        self._party, self._member = party, member
        levels = (Level(name, value) for name, value in member.numbers.levels.items())
        known = sorted(levels, key=lambda one: one.value)
        # "Riding" is the best of "Riding (Horse)" and "Riding (Camel)".
        by_head = {folded(head(one.name)): one for one in known}
        by_skill = {folded(without_tech_level(one.name)): one for one in known}
        self._known = by_head | by_skill | {folded(one.name): one for one in known}

    def find(self, name: str) -> Level | None:
        return self._known.get(folded(name)) or self._at_default(name)

    def require(self, name: str) -> Level:
        if level := self.find(name):
            return level
        member = self._member
        # A report of the first version has no settings, and only the numbers that its text stated.
        if member.numbers.skills is None or (member.settings is None and not member.sheet):
            reason = f"The copy of {member.name} doesn't have {name}. Ask for a new link."
        else:
            reason = f"{member.name} doesn't have {name}, and has no default for it."
        raise Refusal(SECRET_ROLLS, reason)

    def _at_default(self, name: str) -> Level | None:
        numbers = self._member.numbers
        # Without the list of skills, there is no telling whether the hero lacks this one.
        # A knight's list has every skill that he can roll.
        if numbers.skills is None or self._party.campaign == PENDRAGON.id:
            return None
        pick = picks.skill_named(name)
        lent = (pair for one in self._party.members for pair in one.numbers.defaults.items())
        theirs = (found for skill, found in lent if name in (skill, without_tech_level(skill)))
        defaults = named_defaults(pick) if pick else next(filter(None, theirs), {})
        burden = pick.encumbrance * numbers.load if pick else 0
        options = []
        for base, modifier in defaults.items():
            if known := self._known.get(folded(base)):
                value = min(known.value, RULE_OF_20) if base in numbers.basics else known.value
                options.append(Level(name, value + modifier - burden, known.name))
        return max(options, key=lambda level: level.value, default=None)
