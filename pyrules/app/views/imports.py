"""How an imported hero differs from the one on this device."""

from typing import Literal

from pyrules import api
from pyrules.app.visit import PendingImport, Visit
from pyrules.engine import outline
from pyrules.engine.hero import CAMPAIGNS, Hero
from pyrules.gcs.heroes import update_from

Relation = Literal["same", "older", "newer", "diverged"]


def relation(incoming: Hero, held: Hero) -> Relation:
    shared = min(len(incoming.journal), len(held.journal))
    if incoming.journal[:shared] != held.journal[:shared]:
        return "diverged"
    if len(incoming.journal) != len(held.journal):
        return "older" if len(incoming.journal) == shared else "newer"
    return "same" if incoming.state == held.state else "diverged"


def changes(visit: Visit, pending: PendingImport) -> list[outline.Difference]:
    held = visit.hero(pending.held)
    new = api.apply(held, update_from(pending.hero)) if pending.is_gcs else pending.hero
    return CAMPAIGNS[held.campaign].differences(held.state, new.state)
