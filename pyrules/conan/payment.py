"""Paying in points, and the three rules that bind a purchase made with reclaimed ones."""

import re
from dataclasses import replace
from typing import Literal

from pyrules import gurps
from pyrules.base.errors import Refusal, RowRefusal, Unaffordable
from pyrules.base.fields import folded
from pyrules.base.wording import counted, figure
from pyrules.conan import rules
from pyrules.conan.adventurer import Adventurer, require_start
from pyrules.gurps.numbers import pts

Pay = Literal["reclaimed", "earned", "both"]


def chosen(hero: Adventurer, pay: Pay | None) -> Pay:
    has_own_points = hero.start and (hero.settings.atrophy or hero.reclaimed)
    pay = pay or ("reclaimed" if has_own_points else "earned")
    if pay != "earned":
        require_start(hero, "Spending reclaimed points")
    return pay


def rule_of(pay: Pay) -> str:
    return rules.EARNED_POINTS if pay == "earned" else rules.ADVANCEMENT


def charged(hero: Adventurer, cost: int, pay: Pay) -> tuple[Adventurer, str]:
    """The hero who has paid, and the price in words."""
    reclaimed = 0 if pay == "earned" else cost if pay == "reclaimed" else min(cost, hero.reclaimed)
    earned = cost - reclaimed
    if reclaimed > hero.reclaimed or (earned and earned > hero.earned):
        held = {
            "reclaimed": f"{hero.reclaimed} reclaimed",
            "earned": f"{figure(hero.earned)} earned",
            "both": f"{hero.reclaimed} reclaimed and {figure(hero.earned)} earned",
        }
        raise Unaffordable(rule_of(pay), pts(cost), held[pay])
    price = f"{reclaimed} reclaimed + {earned} earned" if reclaimed and earned else pts(cost)
    if earned and not reclaimed:
        price = counted(earned, "earned pt")
    return replace(hero, reclaimed=hero.reclaimed - reclaimed, earned=hero.earned - earned), price


def with_skill_raised(hero: Adventurer, skill: gurps.Skill, pay: Pay) -> Adventurer:
    if pay == "earned" or hero.start is None:
        return hero
    if skill.id in hero.start.raised:
        predicate = "has risen its one level: pay with earned points."
        raise RowRefusal(rules.ONE_LEVEL, gurps.full_name(skill), predicate)
    return replace(hero, start=replace(hero.start, raised=(*hero.start.raised, skill.id)))


def require_open_to(hero: Adventurer, trait: gurps.Trait, pay: Pay) -> None:
    if pay == "earned":
        return
    held = [t.name for t in hero.figures.traits.values() if t.enabled and not t.row.container]
    for barred in hero.settings.start_only:
        if _names(trait.name, barred) and not any(_names(name, barred) for name in held):
            raise Refusal(rules.START_ONLY, f"{barred} is only for a hero who began with it.")


def _names(name: str, trait: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(folded(trait))}(?![^\W\d])", folded(name)) is not None
