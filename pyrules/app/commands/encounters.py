"""The commands that span an encounter and its campaign. Loaded only on a device that runs one."""

from dataclasses import replace

from pyrules import api
from pyrules.app.commands import gm
from pyrules.app.context import Context, Notice, Result, route_to
from pyrules.app.storage.kinds import ENCOUNTERS, PARTIES
from pyrules.app.views.encounter import party_of
from pyrules.base.errors import InvalidInput
from pyrules.base.fields import Label, Name
from pyrules.base.files import Json
from pyrules.base.records import structure, unstructure
from pyrules.pendragon import CAMPAIGN as PENDRAGON
from pyrules.play.campaign import CAMPAIGN as PLAIN
from pyrules.table.bestiary import kind_named
from pyrules.table.encounter.document import EncounterDocument, member_of
from pyrules.table.encounter.preparing import Copies
from pyrules.table.foes.kind import FoeKind
from pyrules.table.foes.pendragon import PendragonFoe
from pyrules.table.foes.sheets import foe_of
from pyrules.table.foes.typed import TypedFoe
from pyrules.table.party_document import PartyDocument


def new_encounter(ctx: Context, name: Label = "") -> Result:
    party, roster = gm.open_party(ctx), ctx.documents.of(ENCOUNTERS)
    name = name or f"Encounter {len(roster.of_party(party.id)) + 1}"
    made = roster.add(EncounterDocument.of(party, name))
    return Result(route_to(ENCOUNTERS, made.id).opened("foes"))


def type_foe(ctx: Context, foe: Json, count: Copies = 1, keep: bool = True) -> Result:
    is_knightly = _campaign(ctx) == PENDRAGON.id
    kind = (structure(foe, PendragonFoe) if is_knightly else structure(foe, TypedFoe)).kind()
    return _added(ctx, kind, count, keep)


def add_from_bestiary(ctx: Context, name: Name, count: Copies = 1) -> Result:
    return _added(ctx, kind_named(_party(ctx).state, name), count, keep=False)


def open_sheet(ctx: Context, data: Json) -> Result:
    if _campaign(ctx) == PENDRAGON.id:
        raise InvalidInput("A Pendragon foe is typed in from a stat block.")
    return _added(ctx, foe_of(api.hero_from(data, PLAIN.id)), 1, keep=True)


def bring_in_party(ctx: Context, begin: bool = False) -> Result:
    """With their latest numbers, as an encounter may be prepared long before."""
    party = party_of(ctx)
    members = [unstructure(member_of(one)) for one in party.state.members] if party else []
    return gm.play(ctx, {"do": "begin" if begin else "seat_party", "members": members})


def roll_in_secret(
    ctx: Context, target: Name, hero: str = "", modifier: int = 0, dice: str | None = None
) -> Result:
    """The campaign's own move, from any of its screens."""
    action = {"do": "roll", "target": target, "hero": hero, "modifier": modifier, "dice": dice}
    played = ctx.documents.of(PARTIES).play(_party(ctx).id, action)
    return Result(ctx.route.closed(), replace(Notice.of(played.journal[-1]), in_full=True))


def _added(ctx: Context, kind: FoeKind, count: int, keep: bool) -> Result:
    """To the open encounter, if one is open, and to the bestiary."""
    party, data, lines = party_of(ctx), unstructure(kind), []
    if ctx.route.part(0) == ENCOUNTERS.name:
        adding = {"do": "add_foes", "kind": data, "count": count}
        played = ctx.documents.of(ENCOUNTERS).play(ctx.route.part(1), adding)
        lines.append(played.journal[-1].text)
    if party and keep:
        kept = ctx.documents.of(PARTIES).play(party.id, {"do": "keep_foe", "kind": data})
        lines.append(kept.journal[-1].text)
    return Result(ctx.route, Notice(" ".join(lines)))


def _campaign(ctx: Context) -> str:
    return gm.open_document(ctx).campaign


def _party(ctx: Context) -> PartyDocument:
    if party := party_of(ctx):
        return party
    raise InvalidInput("This encounter's campaign is not on this device.")


COMMANDS = (new_encounter, type_foe, add_from_bestiary, bring_in_party, roll_in_secret)
