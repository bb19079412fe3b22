"""What the GM's screen shows, and what a link would do before it is accepted."""

from contextlib import suppress

from pyrules import api
from pyrules.app.storage import parties as stored_parties
from pyrules.app.views.gurps import GurpsView
from pyrules.app.visit import Visit
from pyrules.base.errors import InvalidInput
from pyrules.base.fields import whole_number
from pyrules.base.files import Json
from pyrules.engine.hero import CAMPAIGNS, Hero
from pyrules.engine.playing import Offer
from pyrules.engine.rules import GRANTS
from pyrules.engine.settings import read_settings, setting_rows
from pyrules.pendragon.glory import guideline
from pyrules.pendragon.sheet import GLORY_IN_CHECKS
from pyrules.table import links
from pyrules.table.messages import Grant, Invitation, Report
from pyrules.table.party import Party, SentGrant, why_not_admitted


def _settings(campaign: str, given: Json) -> list[Json]:
    return setting_rows(read_settings(CAMPAIGNS[campaign], given))


class PartyView:
    gear = GurpsView

    def __init__(self, visit: Visit, party: Party) -> None:
        self.visit, self.party = visit, party

    def settings(self) -> list[Json]:
        return _settings(self.party.campaign, self.party.settings)

    def side_by_side(self) -> dict[str, list[str]]:
        stats = [{s.name: s.value for s in member.outline.stats} for member in self.party.members]
        return {name: [own.get(name, "–") for own in stats] for name in self.party.stat_names()}

    def sent(self, grant_id: str) -> SentGrant:
        for sent in self.party.grants:
            if sent.grant.id == grant_id:
                return sent
        raise InvalidInput("That grant is not in this campaign.")

    def ruling(self, member: Report, item_id: str) -> SentGrant | None:
        """The ruling on that item which its hero has yet to take."""
        for sent in reversed(self.party.grants):
            grant = sent.grant
            is_on_it = grant.to == (member.hero,) and grant.fields.get("item") == item_id
            if is_on_it and grant.id not in member.grants:
                return sent
        return None

    def takers(self, grant: Grant) -> list[tuple[str, bool]]:
        """Whom it is for, and whether their latest copy has it."""
        members = (member for member in self.party.members if grant.is_for(member.hero))
        return [(member.name, grant.id in member.grants) for member in members]

    def glory_guideline(self) -> tuple[int, int, int] | None:
        """The knights' mean glory in open checks, and the range that it suggests."""
        with suppress(InvalidInput, KeyError):
            each = [whole_number(value) for value in self.side_by_side()[GLORY_IN_CHECKS]]
            mean = sum(each) // len(each)
            return mean, *guideline(mean)
        return None


class LinkView:
    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.message = links.unpack(visit.route.part(1))
        self.kind: str = links.document(self.message)["kind"]

    def settings(self) -> list[Json]:
        assert isinstance(self.message, Invitation)
        return _settings(self.message.campaign, self.message.settings)

    def offers(self) -> list[tuple[Hero, Offer]]:
        """What accepting would do to each hero here that it may be for."""
        message = self.message
        assert not isinstance(message, Report)
        heroes = self.visit.heroes(message.campaign)
        if isinstance(message, Grant):
            heroes = [hero for hero in heroes if message.is_for(hero.id)]
            seated = [h for h in heroes if h.state.seat and h.state.seat.id == message.table]
            heroes = seated or heroes
        return [(hero, _offer(hero, message.action())) for hero in heroes]

    def parties(self) -> list[tuple[Party, str]]:
        """The campaigns here that could take the hero in, each with the reason why not, if any."""
        report = self.message
        assert isinstance(report, Report)
        held = [
            p for p in stored_parties.parties(self.visit.store) if p.campaign == report.campaign
        ]
        own = [party for party in held if party.id == report.table]
        return [(party, why_not_admitted(party, report)) for party in own or held]


def _offer(hero: Hero, action: Json) -> Offer:
    try:
        return api.offer(hero, action)
    except InvalidInput as error:
        return Offer(action, GRANTS, refusal=str(error))
