"""The way to the live table's views, which a device that isn't at one never loads."""

from typing import TYPE_CHECKING

from pyrules.app.context import Context

if TYPE_CHECKING:
    from pyrules.app.views.live import LiveView


def live_of(ctx: Context) -> "LiveView | None":
    if (side := ctx.side) is None:
        return None
    if side.seat.document:
        from pyrules.app.views.live_gm import GmView

        return GmView(ctx, side)
    from pyrules.app.views.live_player import PlayerView

    return PlayerView(ctx, side)
