"""The GM's own record of a campaign: its settings, the heroes sent in, and the grants made."""

from dataclasses import dataclass, field, replace
from typing import Any

from pyrules.base.errors import InvalidInput
from pyrules.base.fields import Name, folded, shown
from pyrules.base.files import Json
from pyrules.base.records import structure, unstructure
from pyrules.engine.dice import middling
from pyrules.engine.document import fresh_id
from pyrules.engine.document_state import DocumentState
from pyrules.engine.hero import CAMPAIGNS, campaign_named
from pyrules.engine.outline import Line, Outline, sections
from pyrules.engine.playing import play
from pyrules.engine.rules import GRANTS
from pyrules.engine.settings import (
    chosen_settings,
    new_hero,
    read_settings,
    setting_changes,
    setting_rows,
)
from pyrules.engine.stored import HERO_ID
from pyrules.house_rules import HouseRules
from pyrules.table.foes.kind import FoeKind
from pyrules.table.messages import Grant, Grants, Invitation, Report, Timestamp

# So many of the latest withdrawals ride in every link.
MOST_WITHDRAWN = 20


@dataclass(frozen=True)
class SentGrant:
    grant: Grant
    text: str
    at: Timestamp
    # Shared by the grants that went out together. Empty while this one is held for the next link.
    link: str = ""
    withdrawn: bool = False
    rule: str = GRANTS


@dataclass(frozen=True, kw_only=True)
class Party(DocumentState):
    # What invitations and grants name the party by. A copy of the document keeps it.
    id: Name
    campaign: Name
    settings: dict[str, Any] = field(default_factory=dict)
    members: tuple[Report, ...] = ()
    grants: tuple[SentGrant, ...] = ()
    bestiary: tuple[FoeKind, ...] = ()
    house: HouseRules = HouseRules()

    def validate(self) -> None:
        if not HERO_ID.fullmatch(self.id) or campaign_named(self.campaign).id != self.campaign:
            raise InvalidInput("This campaign's record is damaged.")
        if any(member.campaign != self.campaign for member in self.members):
            raise InvalidInput("A member of the party plays another campaign.")
        self.invitation().validate()
        self.house.validate()
        for member in self.members:
            member.validate()
        for kind in self.bestiary:
            kind.validate()

    @property
    def status(self) -> str:
        return f"{len(self.members)} in the party"

    def invitation(self) -> Invitation:
        return Invitation(self.id, self.name, self.campaign, self.settings, self.house.public)

    def member(self, hero_id: str) -> Report | None:
        return next((report for report in self.members if report.hero == hero_id), None)

    def copy_of(self, report: Report) -> Report | None:
        """The member that this report is of, though one of the two came from a GCS file."""
        others = [
            one for one in self.members if one.sheet == one.hero or report.sheet == report.hero
        ]
        same_sheet = (one for one in others if report.sheet in (one.sheet, one.hero))
        same_name = (one for one in others if folded(one.name) == folded(report.name))
        return self.member(report.hero) or next(same_sheet, None) or next(same_name, None)

    def stale_settings(self, member: Report) -> tuple[str, ...]:
        """Each setting that the member's copy has otherwise: theirs → the campaign's."""
        if member.settings is None:
            return ()
        campaign = CAMPAIGNS[self.campaign]
        pair = (read_settings(campaign, one) for one in (member.settings, self.settings))
        has_other_rules = member.house != self.house.public.mark
        return (*setting_changes(*pair), *["The house rules have changed"] * has_other_rules)

    def sent(self, grant_id: str) -> SentGrant:
        for sent in self.grants:
            if sent.grant.id == grant_id:
                return sent
        raise InvalidInput("That grant is not in this campaign.")

    def in_link(self, link: str) -> list[SentGrant]:
        """With no link named, those held for the next."""
        return [sent for sent in self.grants if sent.link == link and not sent.withdrawn]

    def message(self, link: str) -> Grants:
        grants = tuple(sent.grant for sent in self.in_link(link))
        withdrawn = tuple(sent.grant.id for sent in self.grants if sent.withdrawn)
        is_behind = any(m.party != self.id or self.stale_settings(m) for m in self.members)
        invitation = self.invitation() if is_behind or not self.members else None
        head = (self.id, self.name, self.campaign)
        return Grants(*head, grants, withdrawn[-MOST_WITHDRAWN:], invitation)

    def outline(self) -> Outline:
        settings = setting_rows(read_settings(CAMPAIGNS[self.campaign], self.settings))
        lists = {
            "Settings": [Line(row["label"], row["shown"]) for row in settings],
            "Party": [Line(member.name, f"{member.moves:,} moves") for member in self.members],
            "Grants": [Line(s.text, "withdrawn" if s.withdrawn else "made") for s in self.grants],
            "House rules": [Line(rule.title, rule.kind) for rule in self.house.rules],
            "Bestiary": [Line(kind.name, f"{kind.fighter.hp} HP") for kind in self.bestiary],
        }
        return Outline(self.status, (Line("Name", self.name),), sections(dict(lists)))


def found(campaign: str, name: str) -> Party:
    return structure(
        {"id": fresh_id(), "name": name, "campaign": campaign_named(campaign).id}, Party
    )


def revised(party: Party, name: str, settings: Json) -> Party:
    chosen = unstructure(chosen_settings(campaign_named(party.campaign), settings))
    return replace(party, name=name, settings=chosen)


def is_outdated(party: Party, report: Report) -> bool:
    """By the last move's time, as a hero who was restored from a backup may have fewer moves."""
    held = party.copy_of(report)
    if held is None or report.sheet == report.hero or held.sheet == held.hero:
        return False
    return (held.played_at, held.moves, held.at) > (report.played_at, report.moves, report.at)


def admitted(party: Party, report: Report, even_if_older: bool = False) -> Party:
    if report.campaign != party.campaign:
        raise InvalidInput(f"{report.name} plays another campaign than {party.name}.")
    if is_outdated(party, report) and not even_if_older:
        raise InvalidInput(f"{party.name} already has a newer copy of {report.name}.")
    held = party.copy_of(report)
    if held is None:
        return replace(party, members=(*party.members, report))
    report = _laid_over(report, held)
    members = tuple(report if one is held else one for one in party.members)
    grants = tuple(_readdressed(sent, held.hero, report.hero) for sent in party.grants)
    return replace(party, members=members, grants=grants)


def _laid_over(report: Report, held: Report) -> Report:
    """Keeps what the newer report couldn't know, or had no room for."""
    if report.sheet == report.hero:
        return replace(
            held,
            name=report.name,
            at=report.at,
            outline=report.outline,
            numbers=report.numbers,
            lists_at=0,
        )
    if report.numbers.skills is None:
        numbers = replace(
            report.numbers, skills=held.numbers.skills, untrained=held.numbers.untrained
        )
        grants = tuple(dict.fromkeys((*held.grants, *report.grants)))
        report = replace(report, numbers=numbers, grants=grants)
    if held.outline.sections and not report.outline.sections:
        outline = replace(report.outline, sections=held.outline.sections)
        is_current = (held.moves, held.played_at) == (report.moves, report.played_at)
        lists_at = held.lists_at or (0 if is_current else held.at)
        numbers = replace(report.numbers, defaults=held.numbers.defaults)
        report = replace(report, outline=outline, numbers=numbers, lists_at=lists_at)
    return report


def _readdressed(sent: SentGrant, old: str, new: str) -> SentGrant:
    if old not in sent.grant.to or new in sent.grant.to:
        return sent
    return replace(sent, grant=replace(sent.grant, to=(*sent.grant.to, new)))


def dismissed(party: Party, hero_id: str) -> Party:
    return replace(party, members=tuple(m for m in party.members if m.hero != hero_id))


def granted(
    party: Party,
    verb: str,
    fields: Json,
    to: tuple[str, ...],
    now: int,
    text: str = "",
    grant_id: str = "",
) -> Party:
    """With no `text`, the grant is tried on a blank hero, which both checks it and words it."""
    campaign = campaign_named(party.campaign)
    if verb not in campaign.grantable:
        raise InvalidInput(f"{shown(verb)} is not something that a GM grants.")
    fields = unstructure(structure(fields, campaign.moves[verb].fields))
    rule = GRANTS
    if not text:
        blank = play(new_hero(campaign, {}, {}), party.invitation().action(), middling, now)
        entry = play(blank, {"do": verb, **fields}, middling, now).journal[-1]
        text, rule = entry.text, entry.rule
    grant = Grant(grant_id or new_grant_id(), party.id, party.campaign, verb, fields, to)
    return replace(party, grants=(*party.grants, SentGrant(grant, text, now, rule=rule)))


def new_grant_id() -> str:
    # Short, as every report lists those that its hero has taken.
    return fresh_id()[:10]


def merged(held: Party, restored: Party) -> Party:
    """The held record, with whatever only a backup has: members, copies, grants, rules, foes."""
    for report in restored.members:
        if report.campaign == held.campaign and not is_outdated(held, report):
            held = admitted(held, report)
    known = {sent.grant.id for sent in held.grants}
    missing = tuple(sent for sent in restored.grants if sent.grant.id not in known)
    grants = tuple(sorted(held.grants + missing, key=lambda sent: sent.at))
    kinds = {folded(kind.name): kind for kind in (*restored.bestiary, *held.bestiary)}
    if lost := tuple(rule for rule in restored.house.rules if not held.house.get(rule.id)):
        revision = max(held.house.revision, restored.house.revision) + 1
        held = replace(held, house=HouseRules(held.house.rules + lost, revision))
        held.house.validate()
    return replace(held, grants=grants, bestiary=tuple(kinds[name] for name in sorted(kinds)))
