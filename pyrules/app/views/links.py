"""What a link would do, before it is accepted."""

from dataclasses import dataclass, field

from pyrules import api
from pyrules.app.context import Context
from pyrules.base.files import Json
from pyrules.engine.hero import CAMPAIGNS, Hero
from pyrules.engine.playing import Offer
from pyrules.engine.settings import SettingRow, read_settings, setting_rows
from pyrules.engine.state import GivenGrant
from pyrules.play.party import grants
from pyrules.play.party.grants import GrantFate
from pyrules.table import links
from pyrules.table.messages import Grant, Grants, Invitation, Rule
from pyrules.table.reporting import ids_of


@dataclass(frozen=True)
class Answer:
    """What accepting would do to one hero."""

    hero: Hero
    actions: list[Json]
    joining: Offer | None = None
    fates: list[GrantFate] = field(default_factory=list)
    # Why there is nothing to accept.
    refusal: Offer | None = None
    is_from_elsewhere: bool = False


def can_join(hero_campaign: str, table_campaign: str) -> bool:
    return CAMPAIGNS[table_campaign].admits(CAMPAIGNS[hero_campaign])


class LinkView:
    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx
        message = links.unpack(ctx.route.part(1))
        self.message = message.alone() if isinstance(message, Grant) else message
        self.kind = type(self.message).__name__.lower()

    @property
    def invitation(self) -> Invitation | None:
        if isinstance(self.message, Grants):
            return self.message.invitation
        return self.message if isinstance(self.message, Invitation) else None

    def settings(self) -> list[SettingRow]:
        assert isinstance(self.message, Invitation)
        return setting_rows(read_settings(CAMPAIGNS[self.message.campaign], self.message.settings))

    def answers(self) -> list[Answer]:
        """For each hero here that it may be for. Where some sit at its table, for them alone."""
        able = (one for one in CAMPAIGNS if can_join(one, self.message.campaign))
        every = [answer for answer in map(self.answer_of, self.ctx.heroes(*able)) if answer]
        seated = [answer for answer in every if self._has_joined(answer.hero)]
        return seated if seated and isinstance(self.message, Grants) else every

    def answer_of(self, hero: Hero) -> Answer | None:
        message = self.message
        if not can_join(hero.campaign, message.campaign):
            return None
        if isinstance(message, Invitation):
            offer = api.offer(hero, message.action())
            return Answer(hero, [offer.action], offer, refusal=offer if offer.refusal else None)
        return self._granted(hero, message) if isinstance(message, Grants) else None

    def _granted(self, hero: Hero, message: Grants) -> Answer | None:
        ids, joining = ids_of(hero), self._joining(hero, message.invitation)
        own = [GivenGrant(g.id, g.verb, g.fields) for g in message.grants if g.is_for(*ids)]
        concerns_them = own or (message.withdrawn and self._has_joined(hero))
        if not concerns_them or (hero.campaign != message.campaign and not joining):
            return None
        taker = api.apply(hero, joining.action) if joining else hero
        taking = api.offer(taker, message.action(*ids))
        actions = [offer.action for offer in (joining, taking) if offer and not offer.refusal]
        return Answer(
            hero,
            actions or [taking.action],
            joining,
            grants.foreseen(taker, own, message.withdrawn),
            refusal=None if actions else taking,
            is_from_elsewhere=hero.state.party is not None and not self._has_joined(hero),
        )

    def _joining(self, hero: Hero, invitation: Invitation | None) -> Offer | None:
        """A grant brings its table's settings, but takes no hero from another table."""
        if invitation is None or (hero.state.party and not self._has_joined(hero)):
            return None
        offer = api.offer(hero, invitation.action())
        return offer if not offer.refusal and (offer.details or not hero.state.party) else None

    def _has_joined(self, hero: Hero) -> bool:
        joined, message = hero.state.party, self.message
        return bool(joined and not isinstance(message, Rule) and joined.id == message.party)
