"""Plays or previews a move of the open hero."""

from dataclasses import dataclass, replace

from pyrules import api
from pyrules.app.context import Context, Notice, Result, hero_route
from pyrules.base.files import Json
from pyrules.base.records import structure
from pyrules.engine.playing import Offer


@dataclass(frozen=True)
class ScreenOptions:
    """What a button asks of the screen. It rides beside the action, under `ui`."""

    keep_panel: bool = False
    next_tab: str = ""
    # A panel about the same row.
    next_panel: str = ""
    # The next screen shows the details, so the notice needn't.
    brief: bool = False
    as_draft: bool = False
    # Shows the house rule that the move has just written.
    open_its_rule: bool = False
    # A row of the pick lists, which supplies the fields that the action leaves out.
    pick: str = ""
    # Which of that row's own modifiers are on, if not those that its library has.
    options: tuple[int, ...] | None = None
    # The screen itself shows what has changed.
    quiet: bool = False


@dataclass(frozen=True)
class MoveRequest:
    action: Json
    ui: ScreenOptions

    @classmethod
    def read(cls, ctx: Context, act: Json) -> "MoveRequest":
        action = dict(act)
        ui = structure(action.pop("ui", {}), ScreenOptions)
        return cls((ctx.libraries.fields(ui.pick, ui.options) if ui.pick else {}) | action, ui)


def play(ctx: Context, act: Json) -> Result:
    request = MoveRequest.read(ctx, act)
    if request.ui.as_draft and not api.offer(ctx.hero(), request.action).refusal:
        ctx.roster.play(ctx.hero_id, {"do": "begin_draft"})
    hero = ctx.roster.play(ctx.hero_id, request.action)
    entry = hero.journal[-1]
    notice = Notice(entry.text, entry.rule, () if request.ui.brief else entry.details, entry=entry)
    notice = replace(notice, is_only_spoken=request.ui.quiet)
    if request.ui.next_panel:
        row = ctx.route.panel.get("id", "")
        return Result(ctx.route.opened(request.ui.next_panel, id=row), notice)
    if request.ui.next_tab:
        return Result(hero_route(hero, request.ui.next_tab), notice)
    stays = request.ui.keep_panel or (entry.roll is not None and entry.roll.damage_due is not None)
    return Result(ctx.route if stays else ctx.route.closed(), notice)


def previewed(ctx: Context, act: Json) -> Offer:
    return api.offer(ctx.hero(), MoveRequest.read(ctx, act).action)
