"""Real sheets, where they are at hand: GCS's own numbers are the right answers."""

import json
from pathlib import Path

import pytest
from small_sheets import exported, played, without

from pyrules import gurps
from pyrules.base.records import structure, unstructure
from pyrules.gcs import read_sheet

SHEETS = sorted((Path(__file__).parents[3] / "shared" / "gcs").glob("v*/*.gcs"))

pytestmark = pytest.mark.skipif(not SHEETS, reason="the real sheets are not part of the project")


def explained_numbers(known):
    for group in (
        known.attributes,
        known.traits,
        known.skills,
        known.spells,
        known.items,
        known.all_weapons,
    ):
        for figure in group.values():
            yield from (one for one in vars(figure).values() if isinstance(one, gurps.Explained))
    yield from (known.move, known.dodge, known.basic_lift, *(spot.dr for spot in known.dr))


@pytest.mark.parametrize("path", SHEETS, ids=lambda path: f"{path.parent.name}/{path.stem}")
@pytest.mark.sweep
def test_a_real_sheet_is_computed_explained_saved_and_handed_back(path):
    document = json.loads(path.read_bytes())
    imported = read_sheet(document)
    character = structure(json.loads(json.dumps(unstructure(imported.character))), gurps.Character)
    assert character == imported.character
    assert not any("can't match" in line for line in imported.report)
    # Only a script that pyrules won't run may need an adjustment, and a kick: GCS leaves out the
    # damage bonus of the skill that Kicking rests on (B231).
    kicks = {key for key, one in gurps.figures(character).weapons.items() if one.usage == "Kick"}
    kicks = kicks if any(skill.name == "Kicking" for skill in character.skills) else set()
    adjustments = [gap for gap in character.adjustments if gap.target not in kicks]
    assert len(adjustments) == sum("can't read" in line for line in imported.report)
    for number in explained_numbers(gurps.figures(character)):
        assert number.value == sum(part.amount for part in number.parts)
    back = exported(imported, character)
    assert gurps.sheet(read_sheet(back).character) == gurps.sheet(character)
    if document["version"] == 5:
        assert without(back, "calc", "modified_date") == without(document, "calc", "modified_date")
        assert back["calc"] == document["calc"]


@pytest.mark.parametrize("path", SHEETS, ids=lambda path: f"{path.parent.name}/{path.stem}")
@pytest.mark.sweep
def test_after_play_the_export_holds_every_change_in_its_rows_and_not_only_in_calc(path):
    imported = read_sheet(without(json.loads(path.read_bytes()), "calc"))
    character = played(imported.character)
    back = read_sheet(without(exported(imported, character), "calc"))
    assert gurps.sheet(back.character) == gurps.sheet(character) != gurps.sheet(imported.character)
    assert back.earned == imported.earned


@pytest.mark.parametrize("path", SHEETS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_the_prerequisites_that_are_unmet_are_those_that_gcs_marked(path):
    def marked(rows):
        for row in rows:
            if row.get("calc", {}).get("unsatisfied_reason"):
                yield row["id"]
            yield from marked(row.get("children", []))

    document = json.loads(path.read_bytes())
    lists = ("traits", "skills", "spells", "equipment", "other_equipment")
    theirs = {key for name in lists for key in marked(document.get(name, []))}
    known = gurps.figures(read_sheet(document).character)
    if document["version"] == 5:
        assert set(known.unmet) == theirs - (known.unchecked.keys() - known.unmet.keys())
    assert all(one.needs for one in known.unmet.values())
