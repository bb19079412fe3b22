"""What an import would change."""

from pyrules import api
from pyrules.app.context import Context, PendingImport
from pyrules.engine import outline
from pyrules.engine.hero import CAMPAIGNS, Hero
from pyrules.gcs.heroes import update_from


def changes(ctx: Context, pending: PendingImport) -> list[outline.Difference]:
    held = ctx.documents.of(pending.kind).open(pending.held).document
    new = api.apply(held, update_from(pending.document)) if pending.is_gcs else pending.document
    if isinstance(held, Hero) and held.campaign == new.campaign:
        return CAMPAIGNS[held.campaign].differences(held.state, new.state)
    return outline.differences(*map(pending.kind.outline, (held, new)))
