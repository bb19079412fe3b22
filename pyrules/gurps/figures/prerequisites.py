"""Whether a row's prerequisites are met. A script is never run, so it is left unchecked."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic, TypeVar

from pyrules.gurps.character import FLUENCY, Item, Language, Skill, Trait
from pyrules.gurps.character.effects import NO_LIMIT, Match, Need
from pyrules.gurps.character.trait_names import exclusive_group, full_trait_name
from pyrules.gurps.character.tree import contents
from pyrules.gurps.figures.attributes import Attributes
from pyrules.gurps.figures.basis import Basis
from pyrules.gurps.figures.bonuses import Owner, in_use, switched_off
from pyrules.gurps.figures.defaults import name_and_specialization, tech_level_number
from pyrules.gurps.figures.items import ItemFigure, item_figures
from pyrules.gurps.numbers import Number

R = TypeVar("R", Trait, Skill)


@dataclass(frozen=True)
class Unmet:
    id: str
    name: str
    needs: str  # in words
    problem: str  # to follow the row's name: "needs Magery 1", or "can't go with Fit"


def within(need: Need | None) -> Iterator[Need]:
    """A prerequisite and all of its parts."""
    if need:
        yield need
        for part in need.parts:
            yield from within(part)


def needs_of(row: Owner) -> Need | None:
    """A row's prerequisites. A technique needs its skill, whether it says so or not."""
    base = row.technique if isinstance(row, Skill) else None
    if base is None or not base.on_skill:
        return row.needs
    skill = Need("skill", name=base.name, detail=base.specialization)
    return Need(parts=(skill, row.needs)) if row.needs else skill


def lacks_equipment(basis: Basis, values: Attributes, skill: Skill) -> bool:
    """Asked while levels are being worked out, so a skill that is needed counts at any level."""
    if all(need.kind != "equipment" for need in within(skill.needs)):
        return False
    missing = Prerequisites(basis, values).missing(skill.needs, skill)
    return any(need.kind == "equipment" for need in within(missing))


def _as_trait(language: Language) -> Trait:
    """A language as GCS's prerequisites look for it."""
    notes = f"Spoken ({FLUENCY[language.spoken]}); Written ({FLUENCY[language.written]})"
    return Trait(language.id, f"Language: {language.name}", notes=notes)


class _Named(Generic[R]):
    """The rows in force, found quickly by name."""

    def __init__(self, rows: Iterable[R], name_of: Callable[[R], str]) -> None:
        listed = list(rows)
        off = switched_off(listed)
        self.rows: list[R] = [row for row in listed if row.id not in off]
        self._by_name: dict[str, list[R]] = {}
        for row in self.rows:
            self._by_name.setdefault(name_of(row).strip().lower(), []).append(row)

    def matching(self, name: Match) -> list[R]:
        if name.compare == "is":
            return self._by_name.get(name.text.strip().lower(), [])
        return [row for key, rows in self._by_name.items() if name.passes(key) for row in rows]


class Prerequisites:
    def __init__(
        self,
        basis: Basis,
        values: Attributes,
        level_of: Callable[[Skill], Number | None] | None = None,
    ) -> None:
        self._basis, self._values, self._level_of = basis, values, level_of
        self._character = basis.character

    def missing(self, need: Need | None, owner: Owner) -> Need | None:
        """What is left of a prerequisite without the parts that are met; None if nothing."""
        if need is None or need.kind == "script":
            return None
        if need.kind not in ("all", "any"):
            return None if self._holds(need, owner) != need.absent else need
        if not need.tech_level.passes(tech_level_number(self._character.tech_level)):
            return None
        left = tuple(filter(None, (self.missing(part, owner) for part in need.parts)))
        if not left or (need.kind == "any" and len(left) < len(need.parts)):
            return None
        return replace(need, parts=left) if len(left) > 1 else left[0]

    def rivals(self, row: Owner) -> list[str]:
        """The traits in force that can't be had with it, whether or not its row says so."""
        group = exclusive_group(row) if isinstance(row, Trait) else ""
        if not group or not isinstance(row, Trait):
            return []
        others = (one for one in self._exclusive.get(group, ()) if one.id != row.id)
        return [name for name in map(full_trait_name, others) if name != full_trait_name(row)]

    @cached_property
    def _exclusive(self) -> dict[str, list[Trait]]:
        """Alternative abilities are never had together."""
        rows, groups = self._traits.rows, dict[str, list[Trait]]()
        either = {row.id for row in rows if row.alternatives}
        for row in rows:
            if row.parent not in either and (group := exclusive_group(row)):
                groups.setdefault(group, []).append(row)
        return groups

    def _holds(self, need: Need, owner: Owner) -> bool:
        if need.kind == "trait":
            return any(self._is_trait(need, row, owner) for row in self._traits.matching(need.name))
        if need.kind == "skill":
            return any(self._is_skill(need, row, owner) for row in self._skills.matching(need.name))
        if need.kind == "spell":
            return need.amount.passes(self._spell_count(need, owner))
        if need.kind == "attribute":
            scores = (self._values.current(key) or 0 for key in need.subject.split("+"))
            return need.amount.passes(sum(scores))
        if need.kind == "equipment":
            return any(
                item.id != owner.id
                and need.name.passes(item.name)
                and need.detail.passes_any(item.tags)
                for item in in_use(self._character.items)
            )
        held = self._inside.get(owner.id, [])
        if need.kind == "contained_quantity":
            return need.amount.passes(sum(item.quantity for item in held))
        return need.amount.passes(sum(self._items[item.id].total_weight for item in held))

    def _is_trait(self, need: Need, trait: Trait, owner: Owner) -> bool:
        modifiers = (
            f"{one.name} ({one.notes})" if one.notes else one.name for one in trait.modifiers
        )
        return (
            trait.id != owner.id
            and need.detail.passes("; ".join(filter(None, (trait.notes, *modifiers))))
            and need.amount.passes(self._basis.bonuses.trait_level(trait))
        )

    def _is_skill(self, need: Need, skill: Skill, owner: Owner) -> bool:
        if skill.container or not _is_other_of_its_time(skill, owner):
            return False
        if not need.detail.passes(name_and_specialization(skill)[1]):
            return False
        if need.amount == NO_LIMIT or self._level_of is None:
            return True
        return need.amount.passes(self._level_of(skill) or 0)

    def _spell_count(self, need: Need, owner: Owner) -> int:
        pool = self._spells.matching(need.name) if need.subject == "name" else self._spells.rows
        known = [row for row in pool if row.points and _is_other_of_its_time(row, owner)]
        if need.subject == "college_count":
            return len({college.lower() for row in known for college in row.colleges})
        if need.subject == "college":
            return sum(any(map(need.name.passes, row.colleges)) for row in known)
        if need.subject == "tag":
            return sum(any(map(need.name.passes, row.tags)) for row in known)
        return len(known)

    @cached_property
    def _traits(self) -> _Named[Trait]:
        rows = (*self._character.traits, *map(_as_trait, self._character.languages))
        return _Named(rows, lambda row: row.name)

    @cached_property
    def _skills(self) -> _Named[Skill]:
        return _Named(self._character.skills, lambda row: name_and_specialization(row)[0])

    @cached_property
    def _spells(self) -> _Named[Skill]:
        return _Named(self._character.spells, lambda row: row.name)

    @cached_property
    def _inside(self) -> dict[str, list[Item]]:
        return contents(self._character.items) | {"": []}

    @cached_property
    def _items(self) -> dict[str, ItemFigure]:
        return item_figures(self._basis)


def _is_other_of_its_time(skill: Skill, owner: Owner) -> bool:
    wanted = owner.tech_level if isinstance(owner, Skill) else None
    return skill.id != owner.id and (
        not wanted or not skill.tech_level or wanted == skill.tech_level
    )
