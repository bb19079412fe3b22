"""What counts against a campaign's limit on disadvantages (B11)."""

from pyrules.gurps.character import Language, Trait
from pyrules.gurps.character.tree import outside_in
from pyrules.gurps.figures.character import Figures


def disadvantage_points(known: Figures) -> int:
    """Lowered attributes count. A race's own drawbacks and quirks don't (B261, B162)."""
    character, costs = known.character, known.trait_costs.costs
    amounts = [one.points.value for one in known.attributes.values()]
    rows: list[Trait | Language] = [*character.traits, *character.languages]
    settled: set[str] = set()
    for row in outside_in(rows):
        if row.parent in settled or (isinstance(row, Trait) and row.bundle == "race"):
            settled.add(row.id)
        elif isinstance(row, Language) or not row.container or row.bundle:
            settled.add(row.id)
            amounts += [] if _is_quirk(row) else [costs[row.id].value]
    return -int(sum(amount for amount in amounts if amount < 0))


def _is_quirk(row: Trait | Language) -> bool:
    return isinstance(row, Trait) and row.points == -1 and not row.per_level
