"""What a row brings with it, in lines for its panel."""

from pyrules import gurps
from pyrules.base.wording import sentence_case, signed
from pyrules.gurps.editing.blanks import readable
from pyrules.gurps.figures.bonuses_in_words import bonuses_in_words, defaults_in_words
from pyrules.gurps.figures.needs_in_words import as_demand
from pyrules.gurps.figures.prerequisites import within


def row_facts(row: object, known: gurps.Figures) -> list[str]:
    if isinstance(row, gurps.Language):
        return [f"Page {row.page}"] * bool(row.page)
    if not isinstance(row, gurps.Skill | gurps.Trait | gurps.Item):
        return []
    name_of = known.attribute_values.name
    lines = bonuses_in_words(row.bonuses, name_of)
    if isinstance(row, gurps.Skill):
        lines += _casting(row.casting)
        if defaults := row.defaults or tuple(filter(None, [row.technique])):
            lines.append(f"Defaults to {defaults_in_words(defaults, name_of)}")
        if row.encumbrance:
            lines.append(f"{signed(-row.encumbrance)} for each level of encumbrance")
    if lacking := known.lacking(row):
        lines.append(sentence_case(f"{lacking.problem}: not met"))
    elif any(need.kind == "script" for need in within(row.needs)):
        lines.append("A prerequisite is a script: unchecked")
    elif row.needs:
        lines.append(sentence_case(f"{as_demand(row.needs, name_of)}: met"))
    return [*map(readable, lines), *[f"Page {row.page}"] * bool(row.page)]


def _casting(casting: gurps.Casting) -> list[str]:
    labelled = {
        "": casting.spell_class,
        "costs ": casting.cost,
        "to keep up ": casting.maintenance.strip("-"),
        "takes ": casting.time,
        "lasts ": casting.duration,
        "resisted by ": casting.resisted_by,
    }
    line = " · ".join(label + words for label, words in labelled.items() if words)
    return [line] if line else []
