"""The commands of the live table. Loaded only on a device that goes live."""

from dataclasses import replace
from functools import partial
from typing import Any

from pyrules.app.commands import hero_moves, links
from pyrules.app.context import Context, NextStep, Notice, Result, hero_route
from pyrules.app.live.player import PlayerSide
from pyrules.app.live.records import Seat
from pyrules.app.live.table import News
from pyrules.app.views.live_joining import JoiningView
from pyrules.base.errors import InvalidInput
from pyrules.engine.delivery import deliver_by_hand
from pyrules.engine.hero import Hero
from pyrules.engine.mail import Envelope
from pyrules.live.missed import missed
from pyrules.table.receiving import has_joined

# The screen shows these well enough: a strike waits in the top bar.
_UNSAID = ("hear_of", "join_fight", "come_up")


def live_join(ctx: Context, hero: str = "", from_elsewhere: bool = False) -> Result:
    """With no hero, the seat waits for the next one to be made or imported."""
    joining, table = JoiningView(ctx), ctx.live_table()
    invitation, held = joining.invitation, table.records.seat.get()
    if joining.obstacle:
        raise InvalidInput(joining.obstacle)
    others = tuple(one.id for one in ctx.roster.of_party(invitation.party))
    if hero and has_joined(ctx.hero(hero), invitation.party):
        result = Result(hero_route(ctx.hero(hero)))
    else:
        result = links.accept(ctx, hero, from_elsewhere)
    seat = Seat(joining.table_pass, invitation.party, invitation.name, passed_over=others)
    if not hero:
        table.leave()
        table.records.sit(seat)
        return result
    if not held or (held.table_pass, held.hero) != (seat.table_pass, hero):
        table.leave()
        table.records.sit(replace(seat, hero=hero, first_entry=ctx.hero(hero).next_number))
    text = f"{ctx.hero(hero).state.name} has a seat at {invitation.name}."
    return Result(
        result.route, Notice(text, details=result.notice.details if result.notice else ())
    )


def live_leave(ctx: Context) -> Result:
    name = _player(ctx).seat.name
    ctx.live_table().leave()
    return Result(ctx.route.closed(), Notice(f"You have left the live table of {name}."))


def live_answer(ctx: Context, call: str, dice: str | None = None) -> Result:
    side = _player(ctx)
    asked, hero = side.call(), side.hero
    if asked is None or hero is None or asked.id != call:
        raise InvalidInput("The GM no longer waits for that roll.")
    action = {"do": "roll", "target": asked.target, "modifier": asked.modifier, "dice": dice}
    route = ctx.route if ctx.hero_id == hero.id else hero_route(hero)
    result = hero_moves.play(replace(ctx, route=route), action)
    side.records.seat.change(call=call, answer=ctx.hero(hero.id).next_number - 1)
    return result


def live_put_away(ctx: Context, shown: str) -> Result:
    _player(ctx).records.seat.change(read=shown)
    return Result(ctx.route.closed())


def live_take_again(ctx: Context) -> Result:
    """What the GM has sent, and the player has undone."""
    side = _player(ctx)
    hero, lines = side.hero, list[str]()
    for envelope in missed(hero, side.granted) if hero else ():
        after = ctx.roster.advance(side.seat.hero, partial(_opened, envelope))
        lines.append(after.journal[-1].text)
    return Result(ctx.route, Notice(" ".join(lines) or "There is nothing to take again."))


def _opened(envelope: Envelope, hero: Hero, *chance: Any) -> Hero:
    return deliver_by_hand(hero, envelope, *chance)


def _player(ctx: Context) -> PlayerSide:
    if isinstance(side := ctx.side, PlayerSide):
        return side
    raise InvalidInput("This device has no player's seat at a live table.")


def told(ctx: Context, news: News) -> Notice | None:
    """What has arrived, for whichever screen is open."""
    if news.ended:
        return Notice(f"The GM has closed the live table of {news.ended}. Play goes on as before.")
    lines, step = list[str](), None
    for arrival in news.arrivals:
        entry, to = arrival.entry, arrival.addressee
        is_hidden = bool(ctx.route.panel) or ctx.route.part(1) != to.id
        if entry is None:
            verb = arrival.envelope.body.get("do")
            lines += [arrival.refusal] * bool(arrival.refusal and verb not in (*_UNSAID, "hear"))
        elif entry.do == "receive" and isinstance(to, Hero) and to.state.fight.incoming:
            lines += [entry.text] * is_hidden
            step = NextStep("Answer it", hero_route(to, "fight")) if is_hidden else step
        elif entry.do not in _UNSAID or (entry.do == "come_up" and (is_hidden or entry.details)):
            lines += (entry.text, *entry.details)
    if not lines:
        return None
    return Notice(lines[0], details=tuple(lines[1:12]), next_step=step, in_full=True)


COMMANDS = (live_join, live_leave, live_answer, live_put_away, live_take_again)
