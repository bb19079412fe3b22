"""A weapon in someone's hand: the bonuses that reach it, and the ST behind it."""

import re
from decimal import Decimal
from typing import NamedTuple

from pyrules.gurps.character import Item, Skill, Trait
from pyrules.gurps.character.effects import Weapon
from pyrules.gurps.figures.attributes import Attributes
from pyrules.gurps.figures.basis import Basis
from pyrules.gurps.figures.bonuses import Granted, Owner
from pyrules.gurps.figures.defaults import name_and_specialization
from pyrules.gurps.figures.load import Load
from pyrules.gurps.figures.skills import SkillBook, full_name
from pyrules.gurps.numbers import LARGEST, Number, fixed, tidy

WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,6}")
# No weapon turns more than three times its minimum ST into damage (B270).
MOST_STRENGTH = 3
_BY_SKILL = "weapons_with_required_skill"


def leading_number(text: str) -> int:
    found = WHOLE_NUMBER.search(text)
    return int(found[0]) if found else 0


class Wielder(NamedTuple):
    """The figures that a weapon's own rest on."""

    basis: Basis
    values: Attributes
    load: Load
    book: SkillBook
    trait_levels: dict[str, Number | None]


class Wielded:
    """One weapon, with what it needs to know of its wielder."""

    def __init__(self, wielder: Wielder, owner: Owner, weapon: Weapon, own: list[Granted]) -> None:
        self.wielder, self.owner, self.weapon, self.own = wielder, owner, weapon, own
        self.name = full_name(owner) if isinstance(owner, Skill) else owner.name
        self.owner_level: Number = owner.level if isinstance(owner, Item) else 0
        if isinstance(owner, Trait):
            self.owner_level = wielder.basis.bonuses.trait_level(owner)
            if owner.levelled:
                self.name += f" {self.owner_level}"
        self._rated = owner.rated_strength if isinstance(owner, Item) else 0
        self._grants = self._gather()
        self.least_strength = max(0, self.improved(leading_number(weapon.strength), "min_st"))

    def _by_skill(self) -> list[Granted]:
        """Bonuses to weapons used with some skill, such as Brawling's to damage."""
        book, bonuses = self.wielder.book, self.wielder.basis.bonuses
        options = [
            (base.level + default.modifier, best[0])
            for default in self.weapon.defaults
            if default.on_skill
            and (best := book.best(default))
            and (base := book.base(default, capped=True))
        ]
        name, detail = "", ""
        relative: Number = -LARGEST
        if options:
            skill = max(options, key=lambda option: option[0])[1]
            # A technique is a use of its skill: Kicking keeps Brawling's bonus (B231).
            if skill.technique and skill.technique.on_skill:
                skill = (book.best(skill.technique) or (skill,))[0]
            name, detail = name_and_specialization(skill)
            if book.known(skill) and (level := book.level(skill)):
                relative = level.relative
        return [
            grant
            for grant in bonuses.named("weapon", name, detail, self.owner.tags, _BY_SKILL)
            if grant.bonus.usage.passes(self.weapon.usage)
            and grant.bonus.relative_level.passes(relative)
        ]

    def _gather(self) -> dict[str, list[Granted]]:
        book, usage, tags = self.wielder.book, self.weapon.usage, self.owner.tags
        found = self._by_skill()
        found += self.wielder.basis.bonuses.named(
            "weapon", self.name, usage, tags, "weapons_with_name"
        )
        for grant in self.own:
            bonus = grant.bonus
            if (
                bonus.kind == "weapon"
                and bonus.scope == "this_weapon"
                and bonus.usage.passes(usage)
            ):
                found.append(grant)
        grants: dict[str, list[Granted]] = {}
        for grant in found:
            if grant.bonus.per_level and isinstance(grant.owner, Skill):
                level = book.level(grant.owner)
                grant = grant._replace(level=level.explained.value if level else 0)
            grants.setdefault(grant.bonus.target, []).append(grant)
        return grants

    def bonuses(self, figure: str) -> list[Granted]:
        return self._grants.get(figure, [])

    def improved(self, value: Number, figure: str, dice: int = 1) -> Number:
        """A figure with its flat bonuses, and then its percentages."""
        if figure not in self._grants:
            return value
        percent: Number = 0
        for grant in self._grants[figure]:
            amount = grant.amount * (dice if grant.bonus.per_die else 1)
            if grant.bonus.percent:
                percent += amount
            else:
                value += amount
        return tidy(fixed(Decimal(value) * (100 + percent) / 100))

    def switch(self, name: str, usual: bool) -> bool:
        votes = sum(1 if grant.bonus.amount else -1 for grant in self.bonuses(f"switch {name}"))
        return votes > 0 if votes else usual

    def muscle_strength(self) -> Number:
        muscle = self.weapon.muscle
        if muscle.startswith("tk_"):
            return self.wielder.trait_levels.get("telekinesis") or 0
        if muscle.startswith("iq_"):
            return self.wielder.values.current("iq") or 0
        return self.wielder.load.strengths[
            "lifting" if muscle.startswith("lift_") else "striking"
        ].value

    def strength(self, own: Number) -> Number:
        """The ST behind the weapon: its rating if it has one, and no more than it can take."""
        st = max(0, self.improved(self._rated or own, "effective_st"))
        return min(st, self.least_strength * MOST_STRENGTH) if self.least_strength else st
