"""What the screens show of a hero in any campaign."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import islice
from typing import Any, ClassVar, TypeVar

from pyrules import api, gurps, markup
from pyrules.app.context import Context
from pyrules.app.views.house import HouseView
from pyrules.app.views.paging import Paged
from pyrules.app.views.roll_search import Found, on_the_sheet
from pyrules.base.errors import InvalidInput
from pyrules.base.files import Json
from pyrules.engine import journal, playing, undoing
from pyrules.engine.document_state import PLAY
from pyrules.engine.drafts import before_draft
from pyrules.engine.hero import CAMPAIGNS, Hero
from pyrules.engine.journal import Chapter, Entry
from pyrules.engine.moves import Campaign
from pyrules.engine.outline import Difference, Outline
from pyrules.engine.playing import Offer
from pyrules.engine.settings import SettingRow, setting_rows
from pyrules.engine.summary import Summary, as_told, role_of, roles, summary_of
from pyrules.gurps import rolls
from pyrules.gurps.rolls import RollModifier
from pyrules.play.rolling.success import Rollable
from pyrules.play.rolling.switches import Situations, suiting
from pyrules.play.state import BUILDING
from pyrules.table.messages import Report, report

T = TypeVar("T")

ENTRIES_A_PAGE, CHAPTERS_A_PAGE, TOLD_A_PAGE = 40, 5, 20
QUICK_MODIFIERS = (-7, -6, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5)
QUICK_DICE = ("1d", "2d", "3d", "d100")


@dataclass(frozen=True)
class Chart:
    """One bar a chapter. `series` are balances, by their labels."""

    title: str
    series: dict[str, str]
    of_gains: bool = False
    is_money: bool = False

    def values(self, chapter: Chapter) -> list[Decimal]:
        return [(chapter.gains if self.of_gains else chapter.closing)[key] for key in self.series]

    def most(self, chapters: list[Chapter]) -> Decimal:
        return max([Decimal(1), *(sum(self.values(one), Decimal(0)) for one in chapters)])


def template_folders(campaign: Campaign[Any]) -> tuple[str, ...]:
    """The campaign's own, and then those of any that it builds on."""
    beneath = (one.id for one in CAMPAIGNS.values() if one is not campaign and campaign.admits(one))
    return (campaign.id, *beneath)


class HeroView:
    # By the last part of their address: label and icon.
    tabs: ClassVar[dict[str, tuple[str, str]]] = {
        "sheet": ("Sheet", "sheet"),
        "journal": ("Journal", "journal"),
    }
    # These show nothing of the journal, so a roll that changes nothing needn't draw them again.
    tabs_of_state_alone: ClassVar[tuple[str, ...]] = ()
    charts: ClassVar[tuple[Chart, ...]] = ()
    icon = "die"
    quick_dice = QUICK_DICE
    styles = markup.STYLES

    def __init__(self, ctx: Context, hero: Hero) -> None:
        self.ctx, self.hero = ctx, hero
        self.campaign = CAMPAIGNS[hero.campaign]

    @property
    def status(self) -> str:
        return self.hero.state.status or self.outline().status

    @property
    def stage(self) -> str:
        """When this changes, the page is new to the player."""
        return self.status

    def leads_to_sheet(self, tab: str) -> bool:
        """Whether it is a tab of another phase, which Back or Undo may come upon."""
        return False

    @property
    def folders(self) -> tuple[str, ...]:
        return template_folders(self.campaign)

    def part(self, name: str) -> list[str]:
        """Where to look for a piece of a screen that a campaign may have its own of."""
        return [f"{folder}/parts/{name}.html" for folder in self.folders]

    def tab_labels(self) -> dict[str, str]:
        """Those that differ from the usual just now."""
        return {}

    def pools(self) -> dict[str, str]:
        """What stays in view under the title."""
        return {}

    def outline(self) -> Outline:
        return self.campaign.outline(self.hero.state)

    def offer(self, do: str, **fields: Any) -> Offer:
        return api.offer(self.hero, {"do": do, **fields})

    def barred(self, verb: str) -> Offer | None:
        return playing.barred(self.hero, verb)

    def offers(self) -> list[Offer]:
        return api.offers(self.hero)

    def chances(self, what: Rollable) -> dict[int, float]:
        return {
            n: rolls.success_chance(what.target(RollModifier("", n)).needed)
            for n in QUICK_MODIFIERS
        }

    def odds(self, what: Rollable) -> dict[rolls.Result, float]:
        return rolls.success_odds(what.target().needed)

    def rollables(self) -> Iterable[Rollable]:
        return ()

    def search_rolls(self, query: str) -> list[Found]:
        return on_the_sheet(self.rollables(), query) if query.strip() else []

    def skill_names(self) -> list[str]:
        return []

    def situations(self) -> Situations:
        """The hero's own bonuses that count only when the player says so."""
        return {}

    @cached_property
    def house(self) -> HouseView:
        return HouseView(self.ctx, self.hero)

    def switches(self, what: Rollable) -> Situations:
        """The situational bonuses that may suit a roll."""
        return self.switches_about(what.name, *what.about)

    def switches_about(self, *words: str) -> Situations:
        own, named = self.situations(), self.hero.state.house.modifiers
        return {**named, **(own and suiting(own, words, self.skill_names()))}

    def reaction_switches(self) -> Situations:
        named: Situations = self.hero.state.house.modifiers
        return named

    def vitals(self) -> list[gurps.Pool]:
        return []

    def troubles(self) -> list[str]:
        """What a fight has left on the hero, beyond lost HP and FP."""
        return []

    def vital(self, key: str) -> gurps.Pool:
        for pool in self.vitals():
            if pool.row.id == key:
                return pool
        raise InvalidInput("This hero has no such pool.")

    def undoable(self) -> Entry | None:
        return undoing.last_undoable(self.hero)

    def draft_changes(self) -> list[Difference]:
        return self.campaign.differences(before_draft(self.hero.state), self.hero.state)

    def settings(self) -> list[SettingRow]:
        return setting_rows(self.hero.state.settings)

    def emptied_settings(self) -> Json:
        """A table whose boxes are all left empty must reach the engine as an empty table."""
        return {row["name"]: {} for row in self.settings() if isinstance(row["value"], dict)}

    def summary(self) -> Summary | None:
        return summary_of(self.hero)

    def has_just_finished(self) -> bool:
        """Whether the last move closed a start or a Winter."""
        moves = (
            e for e in journal.standing(self.hero.journal) if role_of(self.hero, e) != "bookkeeping"
        )
        last = next(moves, None)
        return self.hero.state.phase == PLAY and last is not None and last.phase != PLAY

    def as_markup(self, what: str, style: str, generation: str = "") -> str:
        if what != "summary":
            return markup.hero(self.hero, style)
        places = {str(place): place for place in range(len(self.hero.state.lineage))}
        return markup.summary(self.hero, style, places.get(generation))

    def report(self) -> Report:
        # To the minute, so that the link and its QR code hold still while they are shown.
        return report(self.hero, self.ctx.now // 60 * 60)

    def entries(self, skip: str) -> tuple[list[tuple[Entry, bool]], int | None]:
        """A page of the journal, and where the next begins."""
        first = int(skip) if skip.isdecimal() and len(skip) < 10 else 0
        end = first + ENTRIES_A_PAGE
        page = list(islice(journal.newest_first(self.hero.journal), first, end))
        return page, end if end < len(self.hero.journal) else None

    def chronicle(self) -> Paged[Chapter]:
        every = journal.chapters(self.hero.journal, self.hero.state.balances())
        return Paged.lazily(every, self.ctx.route, CHAPTERS_A_PAGE)

    def told(self, chapter: Chapter) -> Paged[Entry]:
        """Of the making of a hero, only that it was finished."""
        role = roles(self.hero)
        told = [e for entry in chapter.entries if (e := as_told(entry, role(entry.do)))]
        told = [e for e in told if e.phase != BUILDING or role(e.do) == "milestone"]
        return self.paged(told, TOLD_A_PAGE, f"told{chapter.entries[0].number}")

    def dice_rolled(self, chapter: Chapter) -> int:
        return sum(bool(entry.dice) for entry in chapter.entries)

    def paged(self, rows: Iterable[T], size: int, key: str) -> Paged[T]:
        return Paged.of(list(rows), self.ctx.route, size, key)
