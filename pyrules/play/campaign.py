"""Plain GURPS: every move of this layer, and no house rule."""

from functools import partial

from pyrules.engine.moves import Campaign, Moves
from pyrules.play import building, corrections, gear, gifts, luck, money, points, sheet, vitals
from pyrules.play.creation import create
from pyrules.play.fighting import hero as fighting
from pyrules.play.house import steps as house
from pyrules.play.house.adjusting import ADJUSTABLE
from pyrules.play.numbers import numbers_of
from pyrules.play.rolling import moves as rolling
from pyrules.play.settings import GurpsSettings
from pyrules.play.state import GurpsHero, with_campaign_prices

CAMPAIGN = Campaign(
    id="gurps",
    title="Plain GURPS",
    state=GurpsHero,
    settings=GurpsSettings,
    create=partial(create, GurpsHero),
    moves=Moves.of(
        *rolling.MOVES,
        vitals.set_current,
        *fighting.MOVES,
        luck.use_luck,
        *gear.MOVES,
        *money.MOVES,
        *gifts.MOVES,
        *points.MOVES,
        *corrections.MOVES,
        *building.MOVES,
        *house.MOVES,
    ),
    sheet=sheet.sheet,
    outline=sheet.outline,
    candidates=sheet.candidates,
    numbers=numbers_of,
    has_defaults=True,
    fighter=fighting.HOST.fighter,
    report=fighting.report,
    follow_up=house.follow_up,
    adjustable=ADJUSTABLE,
    apply_settings=with_campaign_prices,
)
