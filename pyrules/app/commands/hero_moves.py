"""Plays or previews a move of the open hero."""

from pyrules import api
from pyrules.app.visit import Notice, Result, Visit, hero_route
from pyrules.base.files import Json
from pyrules.engine.playing import Offer


def play(visit: Visit, act: Json) -> Result:
    """After a move, `_stay` keeps the panel open and `_tab` names the tab to go on to.

    `_brief` leaves out the details, where the next screen shows them. `_draft` opens one first.
    """
    if act.get("_draft") and not previewed(visit, act).refusal:
        visit.roster.play(visit.hero_id, {"do": "begin_draft"})
    hero = visit.roster.play(visit.hero_id, _action(visit, act))
    entry = hero.journal[-1]
    route = visit.route if act.get("_stay") else visit.route.closed()
    notice = Notice(entry.text, entry.rule, () if act.get("_brief") else entry.details, entry=entry)
    return Result(hero_route(hero, act["_tab"]) if "_tab" in act else route, notice)


def previewed(visit: Visit, act: Json) -> Offer:
    return api.offer(visit.hero(), _action(visit, act))


def _action(visit: Visit, act: Json) -> Json:
    picked = visit.libraries.fields(act["_pick"]) if act.get("_pick") else {}
    return picked | {key: value for key, value in act.items() if not key.startswith("_")}
