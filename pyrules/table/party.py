"""The GM's own record of a campaign: its settings, the heroes sent in, and the grants made."""

from dataclasses import dataclass, field, replace
from typing import Any

from pyrules import api
from pyrules.base.errors import InvalidInput, Refusal
from pyrules.base.fields import Name, shown
from pyrules.base.files import Json
from pyrules.base.records import structure, unstructure
from pyrules.engine.hero import campaign_named, fresh_id
from pyrules.engine.settings import read_settings
from pyrules.engine.stored import HERO_ID, checked_version
from pyrules.table.messages import Grant, Invitation, Report, Timestamp

FORMAT = "pyrules-party"
VERSION = 1


@dataclass(frozen=True)
class SentGrant:
    grant: Grant
    text: str
    at: Timestamp


@dataclass(frozen=True)
class Party:
    id: Name
    name: Name
    campaign: Name
    settings: dict[str, Any] = field(default_factory=dict)
    members: tuple[Report, ...] = ()
    grants: tuple[SentGrant, ...] = ()

    def invitation(self) -> Invitation:
        return Invitation(self.id, self.name, self.campaign, self.settings)

    def member(self, hero_id: str) -> Report | None:
        return next((report for report in self.members if report.hero == hero_id), None)

    def stat_names(self) -> list[str]:
        names = (line.name for report in self.members for line in report.outline.stats)
        return list(dict.fromkeys(names))


def found(campaign: str, name: str) -> Party:
    return structure(
        {"id": fresh_id(), "name": name, "campaign": campaign_named(campaign).id}, Party
    )


def revised(party: Party, name: str, settings: Json) -> Party:
    chosen = unstructure(read_settings(campaign_named(party.campaign), settings))
    return structure(unstructure(party) | {"name": name, "settings": chosen}, Party)


def why_not_admitted(party: Party, report: Report) -> str:
    if report.campaign != party.campaign:
        return f"{report.name} plays another campaign than {party.name}."
    held = party.member(report.hero)
    if held and (held.moves, held.at) > (report.moves, report.at):
        return f"{party.name} already has a newer copy of {report.name}."
    return ""


def admitted(party: Party, report: Report) -> Party:
    if reason := why_not_admitted(party, report):
        raise InvalidInput(reason)
    if party.member(report.hero) is None:
        return replace(party, members=(*party.members, report))
    members = tuple(report if held.hero == report.hero else held for held in party.members)
    return replace(party, members=members)


def dismissed(party: Party, hero_id: str) -> Party:
    return replace(party, members=tuple(m for m in party.members if m.hero != hero_id))


def granted(
    party: Party, verb: str, fields: Json, to: tuple[str, ...], now: int, text: str = ""
) -> Party:
    """With no `text`, the grant is tried on a blank hero, which both checks it and words it."""
    campaign = campaign_named(party.campaign)
    if verb not in campaign.grantable:
        raise InvalidInput(f"{shown(verb)} is not something that a GM grants.")
    fields = unstructure(structure(fields, campaign.moves[verb].fields))
    if not text:
        trial = api.offer(api.new(party.campaign, {}, party.settings), {"do": verb, **fields})
        if trial.refusal:
            raise Refusal(trial.rule, trial.refusal)
        text = trial.effect
    grant = Grant(fresh_id(), party.id, party.campaign, verb, fields, to)
    return replace(party, grants=(*party.grants, SentGrant(grant, text, now)))


def write_party(party: Party) -> Json:
    return {"format": FORMAT, "version": VERSION, "party": unstructure(party)}


def read_party(document: Json) -> Party:
    checked_version(document, VERSION)
    party = structure(document.get("party"), Party)
    campaign = campaign_named(party.campaign)
    if not HERO_ID.fullmatch(party.id) or campaign.id != party.campaign:
        raise InvalidInput("This campaign's record is damaged.")
    read_settings(campaign, party.settings)
    return party


def merged(held: Party, restored: Party) -> Party:
    """The held record, with whatever only a backup has: members, newer copies, grants."""
    for report in restored.members:
        if not why_not_admitted(held, report):
            held = admitted(held, report)
    known = {sent.grant.id for sent in held.grants}
    missing = tuple(sent for sent in restored.grants if sent.grant.id not in known)
    return replace(held, grants=tuple(sorted(held.grants + missing, key=lambda sent: sent.at)))
