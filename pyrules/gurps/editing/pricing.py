"""What a change to one trait or language costs, without working the whole sheet out again."""

from pyrules.gurps.character import Character, Language, Trait
from pyrules.gurps.editing.edits import find_row, remove_row
from pyrules.gurps.figures import figures


def cost_of_having(before: Character, after: Character, row: Trait | Language) -> int:
    """`after` is `before` with `row` added, or in the place of the row with its id."""
    costs = figures(before).trait_costs
    if reprices_others(row) or row.parent:
        return figures(after).spent - figures(before).spent
    return costs.change(row) if find_row(before, row.id) else costs.alone(row)


def cost_of_losing(character: Character, row: Trait) -> int:
    known = figures(character)
    holder = known.traits.get(row.parent)
    # Among alternative abilities, a row of no cost would still hold a place at full price.
    if reprices_others(row) or row.container or (holder and holder.row.alternatives):
        return figures(remove_row(character, row)).spent - known.spent
    return known.trait_costs.removal(row)


def reprices_others(row: Trait | Language) -> bool:
    """Size, for one, changes the price of ST and HP."""
    if isinstance(row, Language):
        return False
    bonuses = (*row.bonuses, *(bonus for modifier in row.modifiers for bonus in modifier.bonuses))
    return any(one.target == "sm" or one.kind in ("trait", "cost_reduction") for one in bonuses)
