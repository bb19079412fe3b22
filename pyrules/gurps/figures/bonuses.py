"""Every bonus in force on a character, gathered once and found by what it applies to."""

from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from pyrules.gurps.character import Character, Item, Skill, Trait
from pyrules.gurps.character.effects import Bonus, BonusKind, Modifier
from pyrules.gurps.character.tree import outside_in
from pyrules.gurps.character.unarmed import unarmed
from pyrules.gurps.numbers import ZERO, Number, Part, fixed, tidy
from pyrules.gurps.quality import modifiers_of

Owner = Trait | Skill | Item


class Granted(NamedTuple):
    """A bonus, who grants it, and at what level."""

    bonus: Bonus
    label: str
    level: Number
    owner: Owner

    @property
    def amount(self) -> Number:
        bonus = self.bonus
        return tidy(fixed(bonus.amount * max(self.level, 0)) if bonus.per_level else bonus.amount)

    def part(self, rule: str) -> Part:
        return Part(self.label, self.amount, rule)


def switched_off(rows: Iterable[Trait] | Iterable[Skill]) -> set[str]:
    """The ids of disabled rows and of all that is inside them."""
    off: set[str] = set()
    listed: list[Trait | Skill] = [*rows]
    if any(row.disabled for row in listed):
        for row in outside_in(listed):
            if row.disabled or row.parent in off:
                off.add(row.id)
    return off


def in_use(items: Iterable[Item]) -> Iterator[Item]:
    """Items that are carried and equipped, as is whatever holds them."""
    stowed: set[str] = set()
    for item in outside_in(items):
        if item.carried and item.equipped and item.quantity > 0 and item.parent not in stowed:
            yield item
        else:
            stowed.add(item.id)


class Bonuses:
    def __init__(self, character: Character) -> None:
        self._character = character
        self._index: dict[tuple[BonusKind, str | None], list[Granted]] = {}
        # For each kind in force, the lengths of the texts that a name may start with.
        self._kinds: dict[BonusKind, set[int]] = {}
        self._off = switched_off(character.traits)
        traits = [t for t in (*character.traits, *unarmed(character)) if t.id not in self._off]
        others: list[Owner] = [*in_use(character.items)]
        off = switched_off(character.skills) | switched_off(character.spells)
        learned = (*character.skills, *character.spells)
        others += [row for row in learned if row.bonuses and row.id not in off]
        # A bonus to a trait's level changes that trait's own bonuses, so these come first.
        traits = [t for t in traits if t.bonuses or any(one.bonuses for one in t.modifiers)]
        for trait in traits:
            self._add(self._granted(trait, trait.levels), lambda kind: kind == "trait")
        for owner in others:
            self._add(self.granted_by(owner), lambda _: True)
        for trait in traits:
            self._add(self.granted_by(trait), lambda kind: kind != "trait")

    def _add(self, grants: list[Granted], wanted: Callable[[BonusKind], bool]) -> None:
        for grant in grants:
            bonus = grant.bonus
            if wanted(bonus.kind) and bonus.scope != "this_weapon":
                key = _key(bonus)
                self._index.setdefault((bonus.kind, key), []).append(grant)
                lengths = self._kinds.setdefault(bonus.kind, set())
                if key is not None and bonus.name.compare == "starts_with":
                    lengths.add(len(key))

    def granted_by(self, owner: Owner) -> list[Granted]:
        if isinstance(owner, Trait):
            return self._granted(owner, self.trait_level(owner))
        # A skill's level isn't known yet. Weapons, which come later, fill it in.
        return self._granted(owner, owner.level if isinstance(owner, Item) else 0)

    def _granted(self, owner: Owner, level: Number) -> list[Granted]:
        grants = [Granted(bonus, owner.name, level, owner) for bonus in owner.bonuses]
        modifiers: tuple[Modifier, ...] = ()
        if isinstance(owner, Item):
            modifiers = modifiers_of(owner, self._character.quality_prices)
        elif isinstance(owner, Trait):
            modifiers = owner.modifiers
        for modifier in modifiers:
            if modifier.bonuses:
                own = isinstance(owner, Trait) and not modifier.levels_from_owner
                label = f"{owner.name}, {modifier.name}"
                levels = modifier.levels if own else level
                grants += [Granted(bonus, label, levels, owner) for bonus in modifier.bonuses]
        return grants

    def trait_level(self, trait: Trait) -> Number:
        if not trait.levelled:
            return 0
        raised = self.named("trait", trait.name, "", trait.tags)
        return tidy(max(ZERO, Decimal(trait.levels + sum(grant.amount for grant in raised))))

    def candidates(self, kind: BonusKind, key: str | None = None) -> list[Granted]:
        """Those filed under `key` or a start of it, and those that can't be filed by a name."""
        wide = self._index.get((kind, None), [])
        if key is None:
            return wide
        key = key.strip().lower()
        starts = [key[:length] for length in self._kinds.get(kind, ()) if length < len(key)]
        return [one for text in (key, *starts) for one in self._index.get((kind, text), ())] + wide

    def on_attribute(self, attribute: str, rule: str, use: str = "") -> list[Part]:
        grants = self._index.get(("attribute", attribute), ())
        return [grant.part(rule) for grant in grants if grant.bonus.scope == use and grant.amount]

    def named(
        self, kind: BonusKind, name: str, detail: str, tags: tuple[str, ...], scope: str = ""
    ) -> list[Granted]:
        if kind not in self._kinds:
            return []
        return [
            grant
            for grant in self.candidates(kind, name)
            if (bonus := grant.bonus).scope == scope
            and bonus.name.passes(name)
            and bonus.specialization.passes(detail)
            and bonus.tags.passes_any(tags)
        ]

    def on_spell(self, kind: BonusKind, spell: Skill) -> list[Granted]:
        subjects = {
            "college_name": spell.colleges,
            "power_source_name": (spell.power_source,),
            "spell_name": (spell.name,),
        }
        return [
            grant
            for grant in self.candidates(kind, spell.name)
            if (bonus := grant.bonus).tags.passes_any(spell.tags)
            and (bonus.scope not in subjects or any(map(bonus.name.passes, subjects[bonus.scope])))
        ]


def _key(bonus: Bonus) -> str | None:
    if bonus.kind in ("attribute", "cost_reduction"):
        return bonus.target
    by_name = bonus.kind not in ("spell", "spell_points") or bonus.scope == "spell_name"
    filed = by_name and bonus.name.compare in ("is", "starts_with")
    return bonus.name.text.strip().lower() if filed else None
