"""The commands that span an encounter and its campaign. Loaded only on a device that runs one."""

from dataclasses import replace
from typing import Any

from pyrules import api
from pyrules.app.commands import gm
from pyrules.app.commands.heroes import example_hero
from pyrules.app.context import Context, Notice, Result, route_to
from pyrules.app.examples import FIGHTS
from pyrules.app.storage.kinds import ENCOUNTERS, PARTIES
from pyrules.app.storage.roster import Roster
from pyrules.app.views.encounter import EncounterView, party_of
from pyrules.base.errors import InvalidInput
from pyrules.base.fields import Label, Name, choice
from pyrules.base.files import Json
from pyrules.base.records import structure, unstructure
from pyrules.engine import playing
from pyrules.engine.hero import CAMPAIGNS
from pyrules.play.campaign import CAMPAIGN as PLAIN
from pyrules.play.fighting.typed_foe import TypedFoe
from pyrules.table.bestiary import kind_named
from pyrules.table.encounter.document import EncounterDocument, member_here
from pyrules.table.encounter.preparing import Copies
from pyrules.table.foes.kind import FoeKind
from pyrules.table.foes.sheets import foe_of
from pyrules.table.party import found
from pyrules.table.party_document import PartyDocument


def new_encounter(ctx: Context, name: Label = "") -> Result:
    party, roster = gm.open_party(ctx), ctx.documents.of(ENCOUNTERS)
    name = name or f"Encounter {len(roster.of_party(party.id)) + 1}"
    made = roster.add(EncounterDocument.of(party, name))
    return Result(route_to(ENCOUNTERS, made.id).opened("foes"))


def open_example_fight(ctx: Context, campaign: str) -> Result:
    """Two heroes against three foes, all on this device, with the first turn begun."""
    example = FIGHTS[choice(campaign, FIGHTS)]
    fights = ctx.documents.of(ENCOUNTERS)
    for held in fights.listed():
        if (held.campaign, held.name) == (campaign, example.name) and fights.open(
            held.id
        ).document.state.is_running:
            return Result(route_to(ENCOUNTERS, held.id))
    heroes = [example_hero(ctx, campaign, start) for start in example.heroes]
    party = replace(found(campaign, example.name), id=f"example-{campaign}")
    made = fights.add(EncounterDocument.of(party, example.name))
    form = CAMPAIGNS[campaign].foe_form or TypedFoe
    for foe, count in example.foes:
        kind = unstructure(FoeKind.of(structure(foe, form).stat_block()))
        fights.play(made.id, {"do": "add_foes", "kind": kind, "count": count})
    fights.play(made.id, {"do": "set_switches", "foes_defend": True, "lesser_foes_fall": True})
    ctx.post.play(
        fights,
        made.id,
        {"do": "begin", "members": [unstructure(member_here(one)) for one in heroes]},
    )
    return Result(route_to(ENCOUNTERS, made.id))


def type_foe(ctx: Context, foe: Json, count: Copies = 1, keep: bool = True) -> Result:
    form = CAMPAIGNS[_campaign(ctx)].foe_form or TypedFoe
    return _added(ctx, FoeKind.of(structure(foe, form).stat_block()), count, keep)


def add_from_bestiary(ctx: Context, name: Name, count: Copies = 1) -> Result:
    return _added(ctx, kind_named(_party(ctx).state, name), count, keep=False)


def open_sheet(ctx: Context, data: Json) -> Result:
    if (campaign := CAMPAIGNS[_campaign(ctx)]).foe_form:
        raise InvalidInput(f"A {campaign.title} foe is typed in from a stat block.")
    return _added(ctx, foe_of(api.hero_from(data, PLAIN.id)), 1, keep=True)


def bring_in_party(ctx: Context, begin: bool = False) -> Result:
    """With their latest numbers, as an encounter may be prepared long before."""
    document = ctx.documents.of(ENCOUNTERS).open(ctx.route.part(1)).document
    members = [*map(unstructure, EncounterView(ctx, document, party_of(ctx)).newcomers())]
    return gm.play(ctx, {"do": "begin" if begin else "seat_party", "members": members})


def bring_in_hero(ctx: Context, hero: Name) -> Result:
    """One who is on this device, though not in the party."""
    one = ctx.hero(hero)
    if CAMPAIGNS[one.campaign].procedure is not CAMPAIGNS[_campaign(ctx)].procedure:
        raise InvalidInput(f"{one.state.name} fights by another campaign's rules.")
    members = [unstructure(member_here(one))]
    return gm.play(ctx, {"do": "seat_party", "members": members, "ui": {"keep_panel": True}})


def roll_in_secret(
    ctx: Context, target: Name, hero: str = "", modifier: int = 0, dice: str | None = None
) -> Result:
    """The campaign's own move, from any of its screens."""
    action = {"do": "roll", "target": target, "hero": hero, "modifier": modifier, "dice": dice}
    played = ctx.documents.of(PARTIES).play(_party(ctx).id, action)
    return Result(ctx.route.closed(), replace(Notice.of(played.journal[-1]), in_full=True))


def _added(ctx: Context, kind: FoeKind, count: int, keep: bool) -> Result:
    """To the open encounter, if one is open, and to the bestiary."""
    party, data = party_of(ctx), unstructure(kind)
    moves: list[tuple[Roster[Any], str, Json]] = []
    if ctx.route.part(0) == ENCOUNTERS.name:
        adding = {"do": "add_foes", "kind": data, "count": count}
        moves.append((ctx.documents.of(ENCOUNTERS), ctx.route.part(1), adding))
    if party and keep:
        moves.append((ctx.documents.of(PARTIES), party.id, {"do": "keep_foe", "kind": data}))
    # Both are made, or neither.
    for roster, key, action in moves:
        if refusal := playing.offer(roster.open(key).document, action).cause:
            raise refusal
    lines = [roster.play(key, action).journal[-1].text for roster, key, action in moves]
    return Result(ctx.route, Notice(" ".join(lines)))


def _campaign(ctx: Context) -> str:
    return gm.open_document(ctx).campaign


def _party(ctx: Context) -> PartyDocument:
    if party := party_of(ctx):
        return party
    raise InvalidInput("This encounter's campaign is not on this device.")


COMMANDS = (
    new_encounter,
    type_foe,
    add_from_bestiary,
    bring_in_party,
    bring_in_hero,
    open_example_fight,
    roll_in_secret,
)
