"""A row on offer in a pick list: how it is shown, and the fields of the move that takes it."""

from dataclasses import dataclass

from pyrules import gurps
from pyrules.base.files import Json
from pyrules.base.records import unstructure
from pyrules.base.wording import dollars, figure
from pyrules.gurps.editing.blanks import Blank, blanks_in, readable
from pyrules.gurps.numbers import pts

Pickable = gurps.Item | gurps.Skill | gurps.Trait


@dataclass(frozen=True)
class Pick:
    key: str
    row: Pickable
    source: str = ""  # the library's name; nothing for a built-in one

    @property
    def name(self) -> str:
        row = self.row
        return readable(gurps.full_name(row) if isinstance(row, gurps.Skill) else row.name)

    @property
    def blanks(self) -> tuple[Blank, ...]:
        return blanks_in(self.row)

    @property
    def summary(self) -> str:
        return " · ".join(filter(None, (*_facts(self.row), self.row.page, self.source)))

    @property
    def fields(self) -> Json:
        row = self.row
        like = {"like": unstructure(row) if self.source else row.name}
        if isinstance(row, gurps.Item):
            own = {name: getattr(row, name) for name in ("name", "price", "kind", "weight")}
            return own | {"quantity": max(1, row.quantity)} | like
        if isinstance(row, gurps.Trait):
            return {"what": "trait", "name": row.name} | like
        return {"what": "spell" if row.spell else "skill", "points": row.points} | like


def _facts(row: Pickable) -> tuple[str, ...]:
    if isinstance(row, gurps.Item):
        return dollars(row.price), f"{figure(row.weight)} lb{' each' * (row.quantity > 1)}"
    if isinstance(row, gurps.Trait):
        flat = pts(row.points) if row.points or not row.per_level else ""
        each = f"{figure(row.per_level)} a level" if row.per_level else ""
        return (" + ".join(filter(None, (flat, each))),)
    if row.technique:
        return (f"Technique/{row.difficulty}",)
    attribute = gurps.STANDARD_NAMES.get(row.attribute, row.attribute)
    return f"{attribute}/{row.difficulty}", ", ".join(row.colleges)
