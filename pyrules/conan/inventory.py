"""The inventory lock: which of any hero's dealings in gear and money wait until play."""

from dataclasses import replace
from functools import partial

from pyrules.conan.adventurer import require_play
from pyrules.conan.rules import INVENTORY_LOCK, PURCHASE
from pyrules.conan.signature import require_no_wider_gap
from pyrules.engine.moves import Move
from pyrules.play import gear, gifts, money
from pyrules.play.rules import GEAR, MONEY


def _at_any_time(move: Move) -> Move:
    return replace(move, cites={GEAR: INVENTORY_LOCK, MONEY: PURCHASE}, check=require_no_wider_gap)


def _in_play(move: Move, doing: str) -> Move:
    return replace(_at_any_time(move), gate=partial(require_play, what=doing))


MOVES = (
    _at_any_time(gear.buy),
    _at_any_time(gear.discard),
    _at_any_time(money.spend_money),
    _in_play(gear.find, "Finding gear"),
    _in_play(gear.craft, "Crafting"),
    _in_play(gear.trade, "Trading"),
    _in_play(gear.sell, "Selling"),
    _in_play(gifts.give, "Handing things over"),
    replace(_in_play(money.gain_money, "Gaining money"), cites={MONEY: INVENTORY_LOCK}),
)
