"""Pendragon: glory, checks, Winter advancement and chips."""

from pyrules.engine.moves import Campaign, Moves
from pyrules.pendragon import corrections, sheet
from pyrules.pendragon.body import set_current
from pyrules.pendragon.checks import mark
from pyrules.pendragon.existing import create
from pyrules.pendragon.glory import adventure, event
from pyrules.pendragon.knight import Knight
from pyrules.pendragon.new_knight import finish_knight, make_knight
from pyrules.pendragon.rolling import reaction, roll
from pyrules.pendragon.rules import Settings
from pyrules.pendragon.spending import (
    add_reputation,
    advance,
    offer_advantages,
    spend_chips,
    take_advantage,
)
from pyrules.pendragon.winter import begin_winter, end_winter

CAMPAIGN = Campaign(
    id="pendragon",
    title="Pendragon",
    state=Knight,
    settings=Settings,
    create=create,
    moves=Moves.of(
        *(roll, reaction, mark, set_current, event, adventure, begin_winter, end_winter),
        *(advance, add_reputation, take_advantage, offer_advantages, spend_chips),
        *(make_knight, finish_knight),
        *corrections.MOVES,
    ),
    sheet=sheet.sheet,
    outline=sheet.outline,
    candidates=sheet.candidates,
    interlude="winter",
)
