"""The things that travel by link, QR code or file."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from pyrules.base.errors import InvalidInput
from pyrules.base.fields import Between, Name
from pyrules.base.files import Json
from pyrules.base.records import stored_as, unstructure
from pyrules.engine.hero import CAMPAIGNS
from pyrules.engine.numbers import Numbers
from pyrules.engine.outline import Outline
from pyrules.engine.settings import read_settings
from pyrules.house_rules import HouseRule, HouseRules

# In a report that is cut to fit a QR code.
MOST_GRANTS_IN_BRIEF = 30

Timestamp = Annotated[int, Between(0, 10**11)]


@dataclass(frozen=True)
class Invitation:
    """GM to players: the campaign's name, settings and house rules."""

    party: Name = field(metadata=stored_as("table"))
    name: Name
    campaign: Name
    settings: dict[str, Any] = field(default_factory=dict)
    house: HouseRules = HouseRules()

    def action(self) -> Json:
        table: Json = {"id": self.party, "name": self.name, "campaign": self.campaign}
        if self.house.revision:
            table["house"] = unstructure(self.house)
        return {"do": "join_table", **table, "settings": self.settings}

    def validate(self) -> None:
        read_settings(CAMPAIGNS[self.campaign], self.settings)
        self.house.validate()


@dataclass(frozen=True)
class Rule:
    """One house rule to read, for a wiki that has no built site to link to."""

    # The campaign's own name.
    name: Name
    campaign: Name
    rule: HouseRule
    # The titles of the counters that it changes, by their ids.
    counters: dict[Name, Name] = field(default_factory=dict)

    @classmethod
    def of(cls, invitation: Invitation, rule: HouseRule) -> "Rule":
        changed = {one.on for row in rule.table.rows for one in row.effects} if rule.table else ()
        counters = {
            one.id: one.title for one in invitation.house.of_kind("counter") if one.id in changed
        }
        return cls(invitation.name, invitation.campaign, rule, counters)

    def validate(self) -> None:
        self.rule.validate()


@dataclass(frozen=True)
class Report:
    """Player to GM: the sheet as it reads, and what the GM will want to know of."""

    hero: Name
    name: Name
    campaign: Name
    at: Timestamp
    moves: int
    outline: Outline
    party: str = field(default="", metadata=stored_as("table"))
    in_interlude: bool = False
    # The chapter whose start or Winter was finished last.
    finished: str = ""
    stories: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    # The ids of the grants that the hero has taken, and of those that wait on them.
    grants: tuple[str, ...] = ()
    waiting: tuple[str, ...] = ()
    numbers: Numbers = Numbers()
    # Those that are not the usual. None where the report doesn't say.
    settings: dict[str, Any] | None = None
    # When the last move was made.
    played_at: Timestamp = 0
    # What GCS knows the hero by. It is also `hero`, if the GM made this report from a GCS file.
    sheet: str = ""
    # On the GM's screen: when the lists were sent, if a later and briefer report had none.
    lists_at: Timestamp = 0
    # The mark of the house rules that the hero plays by.
    house: int = 0

    def shorter(self) -> tuple["Report", ...]:
        """Ever briefer forms, to fit a chat message or a QR code."""
        numbers = replace(self.numbers, defaults={})
        brief = replace(self, outline=replace(self.outline, sections=()), numbers=numbers)
        numbers, grants = (
            replace(numbers, skills=None, untrained={}),
            self.grants[-MOST_GRANTS_IN_BRIEF:],
        )
        return brief, replace(brief, numbers=numbers, grants=grants)

    def validate(self) -> None:
        read_settings(CAMPAIGNS[self.campaign], self.settings or {})


@dataclass(frozen=True)
class Grant:
    """GM to players: one move, for the heroes named or else for the whole table."""

    id: Name
    party: Name = field(metadata=stored_as("table"))
    campaign: Name
    verb: Name
    fields: dict[str, Any] = field(default_factory=dict)
    to: tuple[Name, ...] = ()

    def action(self) -> Json:
        return {"do": "accept_grant", "id": self.id, "verb": self.verb, "fields": self.fields}

    def alone(self) -> "Grants":
        return Grants(self.party, "The GM", self.campaign, (self,))

    def is_for(self, *ids: str) -> bool:
        """A hero goes by their own id and by their GCS sheet's."""
        return not self.to or any(one in self.to for one in ids)

    def validate(self) -> None:
        if self.verb not in CAMPAIGNS[self.campaign].grantable:
            raise InvalidInput("it holds something that a GM doesn't grant.")


@dataclass(frozen=True)
class Grants:
    """GM to players: all that a night brought, in one link."""

    party: Name = field(metadata=stored_as("table"))
    name: Name
    campaign: Name
    grants: tuple[Grant, ...] = ()
    # Earlier grants that the GM has taken back.
    withdrawn: tuple[Name, ...] = ()
    # Comes along when a hero may be behind on the settings, to save a second link.
    invitation: Invitation | None = None

    def action(self, *ids: str) -> Json:
        """For the hero who goes by those ids."""
        own = (grant for grant in self.grants if grant.is_for(*ids))
        grants = [{"id": one.id, "verb": one.verb, "fields": one.fields} for one in own]
        return {"do": "accept_grants", "grants": grants, "withdrawn": list(self.withdrawn)}

    def validate(self) -> None:
        parts: list[Grant | Invitation] = [*self.grants, *filter(None, [self.invitation])]
        for part in parts:
            if (part.party, part.campaign) != (self.party, self.campaign):
                raise InvalidInput("its parts are from different campaigns.")
            part.validate()


Message = Invitation | Report | Grant | Grants | Rule
