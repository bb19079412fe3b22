"""Which of a character's skills a default names."""

import re
from collections.abc import Iterable, Iterator

from pyrules.gurps.character import Skill
from pyrules.gurps.character.effects import ANY, Default, Match

# A bound on the search through defaults, far above what a real sheet needs.
MAX_LINKS = 24
# From a skill with an optional specialty to the skill at large (B169).
OUTSIDE_SPECIALTY = -2


def name_and_specialization(skill: Skill) -> tuple[str, str]:
    """A player types "Riding (Horse)" as one name."""
    if skill.bracket_in_name or skill.specialization or skill.spell or skill.name[-1:] != ")":
        return skill.name, skill.specialization
    name, bracket, rest = skill.name[:-1].partition(" (")
    return (name, rest) if bracket else (skill.name, "")


def lean_key(name: str, specialization: str) -> str:
    """How `Skill.leans_on` names a skill."""
    return f"{name} {specialization}".strip().lower()


def lean_key_of(skill: Skill) -> str:
    name, specialization = name_and_specialization(skill)
    return lean_key(name, specialization or skill.optional_specialization)


def tech_level_number(text: str) -> int:
    found = re.search(r"[0-9]{1,2}", text)
    return int(found[0]) if found else 0


class SkillIndex:
    def __init__(self, skills: Iterable[Skill], tech_level: str) -> None:
        self.skills = list(skills)
        self._tech_level = tech_level
        self._named: dict[str, list[Skill]] = {}
        for skill in self.skills:
            key = name_and_specialization(skill)[0].strip().lower()
            self._named.setdefault(key, []).append(skill)
        self._matches: dict[Default, list[Skill]] = {}
        self._any_specialty = any(skill.optional_specialization for skill in self.skills)

    def matching(self, default: Default) -> list[Skill]:
        pool = self.skills
        if default.name.compare == "is":
            pool = self._named.get(default.name.text.strip().lower(), [])
        elif default.name == default.specialization == default.tags == ANY:
            pool = []
        if not pool:
            return []
        found = self._matches.get(default)
        if found is None:
            found = self._matches[default] = [s for s in pool if self._fits(default, s)][:MAX_LINKS]
        return found

    def _fits(self, default: Default, skill: Skill) -> bool:
        name, specialization = name_and_specialization(skill)
        details = [*filter(None, (specialization, skill.optional_specialization))] or [""]
        return (
            default.name.passes(name)
            and any(map(default.specialization.passes, details))
            and default.tags.passes_any(skill.tags)
            and self.in_period(default, skill.tech_level)
        )

    def in_period(self, default: Default, tech_level: str | None) -> bool:
        if default.tech_level.compare == "any":
            return True
        return default.tech_level.passes(tech_level_number(tech_level or self._tech_level))

    def lenders(self, skill: Skill) -> Iterator[tuple[Default, Skill, int]]:
        """Each skill that this one may default to, with the default and its whole modifier."""
        for default in skill.defaults:
            for other in self.matching(default) if default.on_skill else ():
                narrow = bool(other.optional_specialization) and default.specialization.passes(
                    name_and_specialization(other)[1]
                )
                if other is not skill:
                    yield default, other, default.modifier + OUTSIDE_SPECIALTY * narrow
        if self._any_specialty and not skill.optional_specialization:
            own = name_and_specialization(skill)
            default = Default("skill", OUTSIDE_SPECIALTY, Match("is", own[0]))
            for other in self.matching(default):
                if other.optional_specialization and name_and_specialization(other) == own:
                    yield default, other, default.modifier
