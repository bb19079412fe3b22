"""A short walk through the app, which loads what a player's first taps will need."""

import html
import re

from pyrules.app.session import Session
from pyrules.base import records
from pyrules.base.files import Json
from pyrules.engine.hero import CAMPAIGNS

_DEVICE = {"has_database": False}
_STRIKE = {"id": "tour", "by": {"name": "A foe"}, "damage": [4], "type": "cut"}
_MOVES: dict[str, list[Json]] = {
    "conan": [
        {"do": "roll", "target": "ST"},
        {"do": "set_current", "pool": "HP", "by": -1},
        {"do": "undo"},
        {"do": "attack", "target": "Axe", "manoeuvre": "attack"},
        {"do": "defend", "defence": "dodge"},
        {"do": "take_hit", "damage": 5, "type": "cut"},
        {"do": "receive", "strike": _STRIKE},
        {"do": "take_hit"},
        {"do": "start_adventure"},
        {"do": "roll_wealth"},
        {"do": "upgrade", "item": "Axe"},
    ],
    "pendragon": [{"do": "roll", "target": "Sword"}, {"do": "begin_winter"}],
}


def walk(session: Session) -> None:
    stored: Json = {}
    # An imported hero holds kinds of record that the examples don't.
    for known in CAMPAIGNS.values():
        records.prepare(known.state)

    def ctx(route: str, act: Json | None = None) -> Json:
        response = session.respond({"route": route, "act": act, "device": _DEVICE})
        stored.update(response["writes"])
        screen: Json = response["screen"]
        return screen

    for campaign, moves in _MOVES.items():
        ctx("/")
        screen = ctx("/", {"app": "open_example", "campaign": campaign})
        for move in moves:
            ctx(screen["route"], move)
        more = ctx(f"{screen['route']}?panel=tabs")["regions"]["panel"]
        for tab in re.findall('href="#([^"]+)"', screen["regions"]["nav"] + more):
            ctx(html.unescape(tab))
        for panel in ("menu", "dice", "stat&id=ST", "send&as=qr"):
            ctx(f"{screen['route']}?panel={panel}")
        # As on a return visit, which reads the hero back.
        Session().respond({"route": screen["route"], "store": stored, "device": _DEVICE})
    Session().respond({"route": "/", "store": stored, "device": _DEVICE})
