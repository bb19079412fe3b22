"""The GM's overrides. They obey no rule, and the journal flags each one."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pyrules.base.errors import InvalidField, InvalidInput
from pyrules.base.fields import Between, Modifier, Name, Points, Target, folded, shown
from pyrules.base.wording import changed_lines, counted
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome, move
from pyrules.engine.rules import CORRECTIONS
from pyrules.pendragon import glory, stats
from pyrules.pendragon.existing import TypedLevel, require_unused, with_new_passion
from pyrules.pendragon.knight import Advantage, Event, Knight, Pools, Score, Year
from pyrules.pendragon.spending import reputation_called
from pyrules.pendragon.tables import HIGHEST_TRAIT, Attribute, Religion, SkillKind


@dataclass(frozen=True)
class SetStat:
    target: Target
    level: TypedLevel


@dataclass(frozen=True)
class OneStat:
    target: Target


@dataclass(frozen=True)
class AddPassion:
    name: Name
    level: TypedLevel


@dataclass(frozen=True)
class AddSkill:
    name: Name
    attribute: Attribute
    first: Modifier
    default: Modifier | None = None


@dataclass(frozen=True)
class SetReputation:
    description: Name
    level: Annotated[int, Between(0, 1000)]


@dataclass(frozen=True)
class EditKnight:
    year: Year | None = None
    glory: Points | None = None
    # The highest Glory Level that has been awarded.
    claimed_level: Points | None = None
    religion: Literal[Religion, "none"] | None = None
    pools: Pools | None = None
    events: tuple[Event, ...] | None = None


@dataclass(frozen=True)
class CorrectGlory:
    glory: Points
    claimed_level: Points | None = None


def _corrected(knight: Knight, text: str, details: tuple[str, ...] = ()) -> Outcome[Knight]:
    return Outcome(knight, CORRECTIONS, text, details=details)


@move("Set a stat", correction=True)
def set_stat(knight: Knight, action: SetStat, _: Dice) -> Outcome[Knight]:
    stat = stats.stat_or_new_skill(knight, action.target) or stats.find_stat(knight, action.target)
    if stat.kind == "trait" and action.level > HIGHEST_TRAIT:
        raise InvalidInput(f"A trait is 1 to {HIGHEST_TRAIT}, so that its opposite is too.")
    after = stats.with_level(knight, stat, action.level)
    return _corrected(after, f"Set {stat.name} to {action.level}.")


@move("Erase the check", correction=True)
def clear_check(knight: Knight, action: OneStat, _: Dice) -> Outcome[Knight]:
    stat = stats.find_stat(knight, action.target)
    after = replace(knight, checks=stats.without(knight.checks, stat.name))
    return _corrected(after, f"Erased the check on {stat.name}.")


@move("Add a passion", correction=True)
def add_passion(knight: Knight, action: AddPassion, _: Dice) -> Outcome[Knight]:
    after = with_new_passion(knight, action.name, action.level)
    return _corrected(after, f"Added the passion {action.name} {action.level}.")


@move("Add a skill", correction=True)
def add_skill(knight: Knight, action: AddSkill, _: Dice) -> Outcome[Knight]:
    require_unused(knight, action.name)
    kind = SkillKind(action.name, action.attribute, action.default, action.first)
    after = replace(knight, added_skills=(*knight.added_skills, kind))
    return _corrected(after, f"Added the skill {action.name}.")


def is_removable(knight: Knight, stat: stats.Stat) -> bool:
    if stat.kind != "skill":
        return stat.kind == "passion"
    added = stats.named(knight.added_skills, stat.name)
    return bool(added) or stats.skill_kind(knight, stat.name).default is None


@move("Remove a stat", correction=True)
def remove_stat(knight: Knight, action: OneStat, _: Dice) -> Outcome[Knight]:
    stat = stats.stat_or_new_skill(knight, action.target) or stats.find_stat(knight, action.target)
    if not is_removable(knight, stat):
        raise InvalidInput(f"Every knight has {stat.name}: set its level instead.")
    after = replace(
        knight,
        passions=stats.without(knight.passions, stat.name),
        training=stats.without(knight.training, stat.name),
        added_skills=stats.without(knight.added_skills, stat.name),
        checks=stats.without(knight.checks, stat.name),
    )
    return _corrected(after, f"Removed {stat.name}.")


@move("Set a reputation", correction=True)
def set_reputation(knight: Knight, action: SetReputation, _: Dice) -> Outcome[Knight]:
    old = reputation_called(knight, action.description)
    name = old.name if old else action.description
    if not action.level:
        after = replace(knight, reputations=stats.without(knight.reputations, name))
        return _corrected(after, f"Removed the reputation {name}.")
    after = replace(knight, reputations=stats.put(knight.reputations, Score(name, action.level)))
    return _corrected(after, f"Set the reputation {name} to {action.level}.")


@move("Add an advantage", correction=True)
def add_advantage(knight: Knight, action: Advantage, _: Dice) -> Outcome[Knight]:
    after = replace(knight, advantages=(*knight.advantages, action))
    return _corrected(after, f"Added the advantage {action.name} ({action.points}).")


@move("Remove an advantage", correction=True)
def remove_advantage(knight: Knight, action: OneStat, _: Dice) -> Outcome[Knight]:
    names = [folded(advantage.name) for advantage in knight.advantages]
    if folded(action.target) not in names:
        raise InvalidInput(f"This knight has no advantage called {shown(action.target)}.")
    at = names.index(folded(action.target))
    after = replace(knight, advantages=knight.advantages[:at] + knight.advantages[at + 1 :])
    return _corrected(after, f"Removed the advantage {knight.advantages[at].name}.")


@move("Correct the sheet", correction=True)
def edit_knight(knight: Knight, action: EditKnight, _: Dice) -> Outcome[Knight]:
    after = knight
    if action.year is not None:
        after = replace(after, year=action.year)
    if action.religion:
        after = replace(after, religion=None if action.religion == "none" else action.religion)
    if action.pools is not None:
        after = replace(after, pools=action.pools)
    if action.events is not None:
        after = replace(after, events=action.events)
    if action.glory is not None:
        corrections = knight.glory.corrections + action.glory - knight.glory.total
        after = replace(after, glory=replace(knight.glory, corrections=corrections))
    if action.claimed_level is not None:
        after = replace(after, awarded_level=action.claimed_level)
    outcome = _corrected(
        after, "Corrected the sheet.", changed_lines(_facts(knight), _facts(after))
    )
    due = max(0, glory.level_of(after.glory.total) - after.awarded_level)
    return replace(outcome, effect=f"Next Winter awards {counted(due, 'level')}")


@move("Correct the glory", correction=True)
def correct_glory(knight: Knight, action: CorrectGlory, dice: Dice) -> Outcome[Knight]:
    level = glory.level_of(action.glory)
    if action.claimed_level is None and level != glory.level_of(knight.glory.total):
        problem = f"is needed: say how many of his {counted(level, 'level')} have paid their points"
        raise InvalidField(f"Claimed level {problem}.", ("claimed_level",), problem)
    return edit_knight.run(knight, EditKnight(**vars(action)), dice)


def _facts(knight: Knight) -> dict[str, object]:
    return {
        "Year": knight.year,
        "Glory": knight.glory.total,
        "Levels claimed": knight.awarded_level,
        "Religion": knight.religion or "none",
        "Pools": glory.listed(knight.pools),
        "Events": ", ".join(glory.EVENT_NAMES[event] for event in knight.events) or "none",
    }


MOVES = (
    *(set_stat, clear_check, add_passion, add_skill, remove_stat),
    *(set_reputation, add_advantage, remove_advantage, edit_knight, correct_glory),
)
