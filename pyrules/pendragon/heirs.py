"""An heir takes a knight's place, and carries on his year, his table and his journal."""

from dataclasses import dataclass, replace

from pyrules.base.errors import Refusal
from pyrules.base.fields import Name
from pyrules.engine.dice import Dice
from pyrules.engine.document_state import CLOSED
from pyrules.engine.moves import Outcome, move
from pyrules.pendragon import sheet
from pyrules.pendragon.glory import laid_to_rest
from pyrules.pendragon.knight import Forebear, Knight, require_made
from pyrules.pendragon.new_knight import MakeKnight, make_knight
from pyrules.pendragon.rules import HEIRS, WINTER


@dataclass(frozen=True, kw_only=True)
class MakeHeir(MakeKnight):
    name: Name


def _require_free_to_go(knight: Knight) -> None:
    require_made(knight)
    if knight.winter:
        raise Refusal(WINTER, "End Winter before he retires.")


@move(
    "Make his heir", role="succession", when_closed=True, rolls_aside=True, gate=_require_free_to_go
)
def make_heir(knight: Knight, action: MakeHeir, dice: Dice) -> Outcome[Knight]:
    has_died, (old, tally) = knight.phase == CLOSED, laid_to_rest(knight)
    last = replace(sheet.outline(old), status=old.status if has_died else f"Retired in {old.year}")
    heir = Knight(
        name=action.name,
        notes=old.notes,
        party=old.party,
        grants=old.grants,
        draft=old.draft,
        withdrawn=old.withdrawn,
        editions=old.editions,
        house=old.house,
        settings=old.settings,
        year=old.year,
        added_skills=old.added_skills,
        forebears=(*old.forebears, Forebear(old.name, old.glory, last)),
    )
    made = make_knight.run(heir, action, dice)
    text = f"{action.name} succeeds {old.name}, who {'died' if has_died else 'retires'}"
    text += f" with {old.glory.total:,} glory."
    effect = "He carries on the year and the chronicle, with no glory"
    return Outcome(made.state, HEIRS, text, effect, (*tally, made.text, *made.details))
