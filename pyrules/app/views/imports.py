"""What an import would change, and the campaigns that a GCS sheet can join."""

from pyrules import api
from pyrules.app.visit import PendingImport, Visit
from pyrules.engine import outline
from pyrules.engine.hero import CAMPAIGNS, Hero
from pyrules.gcs.heroes import update_from
from pyrules.play.state import GurpsHero


def sheet_campaigns() -> list[str]:
    """The plainest first."""
    able = (one for one in CAMPAIGNS.values() if issubclass(one.state, GurpsHero))
    return [one.id for one in sorted(able, key=lambda one: len(one.state.__mro__))]


def changes(visit: Visit, pending: PendingImport) -> list[outline.Difference]:
    held = visit.documents.of(pending.kind).open(pending.held).document
    new = api.apply(held, update_from(pending.document)) if pending.is_gcs else pending.document
    if isinstance(held, Hero) and held.campaign == new.campaign:
        return CAMPAIGNS[held.campaign].differences(held.state, new.state)
    return outline.differences(*map(pending.kind.outline, (held, new)))
