"""Casting a spell, paying for it and keeping it up."""

from dataclasses import dataclass, replace
from typing import Annotated

from pyrules import gurps
from pyrules.base.errors import InvalidField, InvalidInput
from pyrules.base.fields import Between, Name
from pyrules.base.fields import Target as TargetName
from pyrules.base.lookup import find
from pyrules.base.wording import figure
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome, move
from pyrules.gurps import rolls
from pyrules.gurps.combat import aftermath, spells, turns
from pyrules.gurps.combat.fighter import Fighter
from pyrules.gurps.combat.rules import SPELLS
from pyrules.gurps.rolls import RollModifier, Target
from pyrules.play import vitals
from pyrules.play.fighting.hero import as_fighter, with_fighter
from pyrules.play.fighting.telling import state_changes
from pyrules.play.rolling.success import attempted, noting
from pyrules.play.rolling.switches import Modified, chosen
from pyrules.play.rows.finding import abilities
from pyrules.play.state import GurpsHero

Energy = Annotated[int, Between(0, 10_000)]


@dataclass(frozen=True)
class Cast(Modified):
    target: TargetName
    # Before the skill's reduction. It is needed where the spell's cost is in words.
    cost: Energy | None = None
    pool: Name = "FP"
    keep_up: bool = False
    # Begins a turn of concentrating first.
    new_turn: bool = False


@dataclass(frozen=True)
class KeepSpell:
    target: TargetName
    cost: Energy | None = None
    pool: Name = "FP"


@dataclass(frozen=True)
class EndSpell:
    target: TargetName


def _spell(hero: GurpsHero, target: str) -> tuple[gurps.SkillFigure, int]:
    known = hero.figures.spells
    spell = known[find((one for one in abilities(hero) if one.id in known), target, "spell").id]
    if spell.level is None:
        raise InvalidInput(f"{spell.name} has no level to roll against.")
    return spell, int(spell.level.value)


def _cost(given: int | None, listed: int | None, words: str) -> int:
    if given is None and listed is None:
        problem = (
            f"is “{words}”: give the number"
            if words.strip()
            else "is not on the sheet: give the number"
        )
        raise InvalidField(f"The cost {problem}.", ("cost",), problem)
    return listed or 0 if given is None else given


def kept_up(hero: GurpsHero) -> list[gurps.SkillFigure]:
    up = hero.fight.spells_up
    return [hero.figures.spells[key] for key in up if key in hero.figures.spells]


def _paying(hero: GurpsHero, pool: str, energy: int) -> tuple[GurpsHero, list[str]]:
    drawn = vitals.pool_named(hero.character, pool)
    if not energy:
        return hero, ["It costs nothing."]
    character = vitals.with_current(hero.character, vitals.SetCurrent(pool, by=-energy))
    tired = hero.fight.spell_fatigue + energy * (drawn.row.id == "fp")
    after = replace(hero, character=character, fight=replace(hero.fight, spell_fatigue=tired))
    lines = [f"Paid {energy}: {' '.join(vitals.changes(hero.character, character))}"]
    if after.figures.pools.get("hp") == hero.figures.pools.get("hp"):
        return after, lines
    before = as_fighter(hero)
    fighter = aftermath.facing_death(before, as_fighter(after))
    return with_fighter(after, fighter), lines + state_changes(before, fighter)


def _with_spell_up(hero: GurpsHero, key: str, is_up: bool) -> GurpsHero:
    others = tuple(one for one in hero.fight.spells_up if one != key)
    return replace(hero, fight=replace(hero.fight, spells_up=others + (key,) * is_up))


def concentrating(fighter: Fighter, spell: gurps.SkillFigure) -> Fighter:
    """A Blocking spell is a defence, and takes no turn."""
    is_defence = spells.is_blocking(spell.row.casting)
    return fighter if is_defence else turns.begun(fighter, "concentrate")


def casting_target(hero: GurpsHero, fighter: Fighter, spell: gurps.SkillFigure) -> Target:
    target = Target(spell.row.id, spell.name, int(spell.level.value) if spell.level else 0)
    if not spells.is_blocking(spell.row.casting):
        target = target.plus(turns.shock(fighter.fight.turn))
    return target.plus(RollModifier("Spells kept up", -len(kept_up(hero))))


@move("Cast", role="routine")
def cast(hero: GurpsHero, action: Cast, dice: Dice) -> Outcome[GurpsHero]:
    spell, level = _spell(hero, action.target)
    casting, before = spell.row.casting, as_fighter(hero)
    turns.require_able(before)
    cost = spells.reduced(
        _cost(action.cost, spells.plain_cost(casting.cost), casting.cost), level, casting
    )
    fighter = concentrating(before, spell) if action.new_turn else before
    target = casting_target(hero, fighter, spell).plus(*chosen(action, fighter.situations))
    outcome = attempted(hero, target, dice, SPELLS)
    energy = spells.paid(cost, outcome.result, casting)
    after, lines = _paying(with_fighter(hero, fighter), action.pool, energy)
    if action.keep_up and rolls.succeeded(outcome.result):
        after, lines = _with_spell_up(after, spell.row.id, True), [*lines, "Kept up."]
    pool = vitals.pool_named(hero.character, action.pool).name
    outcome = replace(outcome, state=after, effect=f"{outcome.effect}, for {figure(cost)} {pool}")
    return noting(outcome, *lines, *state_changes(before, fighter))


@move("Keep a spell up", role="routine")
def keep_spell(hero: GurpsHero, action: KeepSpell, _: Dice) -> Outcome[GurpsHero]:
    """Pays for one more duration."""
    spell, level = _spell(hero, action.target)
    casting = spell.row.casting
    turns.require_awake(as_fighter(hero))
    cost = spells.reduced(
        _cost(action.cost, spells.upkeep(casting), casting.maintenance), level, casting
    )
    after, lines = _paying(_with_spell_up(hero, spell.row.id, True), action.pool, cost)
    return Outcome(after, SPELLS, f"Kept {spell.name} up.", lines[0].rstrip("."), tuple(lines))


@move("End a spell", role="routine")
def end_spell(hero: GurpsHero, action: EndSpell, _: Dice) -> Outcome[GurpsHero]:
    spell, _level = _spell(hero, action.target)
    if spell.row.id not in hero.fight.spells_up:
        raise InvalidInput(f"{spell.name} is not being kept up.")
    return Outcome(_with_spell_up(hero, spell.row.id, False), SPELLS, f"{spell.name} has ended.")


MOVES = (cast, keep_spell, end_spell)
