"""What a hero's screens show of the GM's own rules."""

from dataclasses import dataclass
from itertools import takewhile

from pyrules.app import sharing
from pyrules.app.context import Context
from pyrules.engine.hero import CAMPAIGNS, Hero
from pyrules.engine.journal import Entry, filed
from pyrules.house_rules import HouseRule, Tally
from pyrules.play.house.counters import tallies
from pyrules.table.messages import Invitation


@dataclass(frozen=True)
class CounterRow:
    tally: Tally
    # None once the GM has removed it.
    rule: HouseRule | None

    @property
    def note(self) -> str:
        counter = self.rule and self.rule.counter
        return counter.note_at(self.tally.value) if counter else "No longer in the rules"


def rulebook_of(hero: Hero) -> Invitation | None:
    joined = hero.state.party
    return joined and Invitation(joined.id, joined.name, hero.campaign, house=hero.state.house)


class HouseView:
    def __init__(self, ctx: Context, hero: Hero) -> None:
        self.ctx, self.state, self.rules = ctx, hero.state, hero.state.house
        self._journal = hero.journal
        self._interlude = CAMPAIGNS[hero.campaign].interlude

    def counters(self) -> list[CounterRow]:
        known = {rule.id: rule for rule in self.rules.of_kind("counter")}
        return [CounterRow(one, known.get(one.id)) for one in tallies(self.state)]

    @property
    def is_renewed_by_hand(self) -> bool:
        """With no start or Winter, the player says when an adventure begins."""
        rules = self.rules.rules
        return not self._interlude and any(
            r.is_step or (r.counter and r.counter.resets) for r in rules
        )

    def taken_by(self, step: HouseRule) -> Entry | None:
        this_chapter = takewhile(
            lambda one: one.chapter == self.state.chapter, filed(self._journal)
        )
        return next((entry for entry in this_chapter if entry.rule == step.cited), None)

    def newer_on_the_site(self) -> str:
        """The site's own invitation, if it has later rules than the hero's."""
        built, joined = sharing.site_campaign(self.ctx.device), self.state.party
        is_own = built is not None and joined is not None and built.party == joined.id
        is_newer = is_own and built is not None and built.house.revision > self.rules.revision
        return self.ctx.device.site_campaign if is_newer else ""
