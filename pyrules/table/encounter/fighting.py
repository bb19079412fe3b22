"""A foe fights by a hero's own moves. What it then owes is rolled at once, or it simply falls."""

from dataclasses import dataclass, field, make_dataclass, replace
from typing import Any

from pyrules.base.errors import InvalidInput, Refusal
from pyrules.base.fields import Name, SignedPoints, choice
from pyrules.base.wording import figure
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Move, Outcome, move
from pyrules.gurps.combat import aftermath
from pyrules.gurps.combat.fighter import Fighter
from pyrules.gurps.combat.rules import TURNS, WOUNDS
from pyrules.gurps.rolls import Target
from pyrules.pendragon.fighting import CITES
from pyrules.play.fighting import defending, hits, telling, turns
from pyrules.play.rolling.success import attempted
from pyrules.play.rolling.switches import Modified, chosen
from pyrules.table.encounter.state import Encounter, Fate, Foe, Group
from pyrules.table.rules import ENCOUNTERS

_FATES: dict[Fate, str] = {
    "fighting": "is back in the fight",
    "beaten": "is defeated, but still strikes",
    "fallen": "falls",
    "fled": "has left the fight",
}


@dataclass(frozen=True)
class SetFate:
    foe: Name
    fate: Fate


@dataclass(frozen=True)
class SetHp:
    foe: Name
    to: SignedPoints


@dataclass(frozen=True)
class RollForFoe(Modified):
    foe: Name
    target: Name


def acted(
    encounter: Encounter, foe_id: str, made: Move, action: Any, dice: Dice
) -> Outcome[Encounter]:
    """One of a Fighter's moves, made by that foe."""
    group, foe = encounter.find(foe_id)
    fighter = group.fighter(foe)
    try:
        outcome = made.function(fighter, action, dice)
    except Refusal as refusal:
        refusal.rule = _cited(encounter, refusal.rule)
        raise
    after, lines = with_owed_rolls_made(encounter, foe_id, outcome.state, dice)
    details = outcome.details
    if outcome.wound and not after.find(foe_id)[1].fight.owed:
        # What is no longer owed is not announced as owed.
        hurt = outcome.state.with_fight(owed=())
        changes = (*telling.pool_changes(fighter, hurt), *telling.state_changes(fighter, hurt))
        details = (" ".join((*telling.wound_steps(outcome.wound), *changes)),)
    text, rule = f"{fighter.name}: {outcome.text}", _cited(encounter, outcome.rule)
    return replace(outcome, state=after, text=text, rule=rule, details=(*details, *lines))


def with_owed_rolls_made(
    encounter: Encounter, foe_id: str, fighter: Fighter, dice: Dice
) -> tuple[Encounter, list[str]]:
    """With the foe as the fighter now is, and with what followed from that."""
    group, foe = encounter.find(foe_id)
    lines: list[str] = []
    if _falls(encounter, group, fighter):
        if not foe.is_out:
            foe, lines = replace(foe, fate="fallen"), [f"{fighter.name} falls."]
        fighter = fighter.with_fight(owed=())
    # An offer says what would be owed, and makes up no result for it.
    while fighter.fight.owed and not (encounter.owed_rolls_wait or dice.is_trial):
        outcome = hits.resolve.function(fighter, hits.Resolve(), Dice(dice.roller))
        fighter = outcome.state
        lines.append(" ".join((outcome.text, *outcome.details)))
    lost = (fighter.hp - fighter.hp_left, fighter.fp - fighter.fp_left)
    return encounter.with_foe(
        replace(foe, hp_lost=lost[0], fp_lost=lost[1], fight=fighter.fight)
    ), lines


def felled(encounter: Encounter) -> Encounter:
    """Without the lesser foes who are at 0 HP already."""
    for group, foe in list(encounter.places.values()):
        if not foe.is_out and _falls(encounter, group, group.fighter(foe)):
            fight = replace(foe.fight, owed=())
            encounter = encounter.with_foe(replace(foe, fate="fallen", fight=fight))
    return encounter


def _falls(encounter: Encounter, group: Group, fighter: Fighter) -> bool:
    is_lesser = encounter.lesser_foes_fall and not group.is_major
    return (is_lesser or group.kind.is_common) and fighter.hp_left <= 0


def _cited(encounter: Encounter, rule: str) -> str:
    return CITES.get(rule, rule) if encounter.is_knightly else rule


def fields_with_foe(made: Move) -> type[Any]:
    foe = ("foe", Name, field(kw_only=True))
    return make_dataclass(made.fields.__name__, [foe], bases=(made.fields,), frozen=True)


def _lent(made: Move) -> Move:
    """The same move, with one more field to say which foe makes it."""

    def by_a_foe(encounter: Encounter, action: Any, dice: Dice) -> Outcome[Encounter]:
        return acted(encounter, action.foe, made, action, dice)

    by_a_foe.__name__ = made.verb
    by_a_foe.__annotations__["action"] = fields_with_foe(made)
    return replace(made, function=by_a_foe)


@move("Set a foe's fate", role="routine")
def set_fate(encounter: Encounter, action: SetFate, _: Dice) -> Outcome[Encounter]:
    group, foe = encounter.find(action.foe)
    foe = replace(foe, fate=action.fate)
    if action.fate == "fighting":
        foe = _on_its_feet(encounter, group, foe)
    text = f"{group.name_of(foe)} {_FATES[action.fate]}."
    return Outcome(encounter.with_foe(foe), _cited(encounter, TURNS), text)


def _on_its_feet(encounter: Encounter, group: Group, foe: Foe) -> Foe:
    """With 1 HP, where it would otherwise fall again at once."""
    if _falls(encounter, group, group.fighter(foe)):
        foe = replace(foe, hp_lost=group.kind.fighter.hp - 1)
    return replace(foe, fight=replace(foe.fight, conditions=(), posture="standing"))


@move("Set HP", role="routine")
def set_hp(encounter: Encounter, action: SetHp, dice: Dice) -> Outcome[Encounter]:
    group, foe = encounter.find(action.foe)
    old = group.fighter(foe)
    if action.to > old.hp:
        raise Refusal(ENCOUNTERS, f"{old.name} has {old.hp:,} HP at most.")
    new = aftermath.after_a_change(replace(old, hp_left=action.to))
    after, lines = with_owed_rolls_made(encounter, foe.id, new, dice)
    text = f"{old.name}: HP {figure(old.hp_left)} → {figure(action.to)}."
    return Outcome(after, _cited(encounter, WOUNDS), text, details=tuple(lines))


@move("Roll", role="routine")
def roll(encounter: Encounter, action: RollForFoe, dice: Dice) -> Outcome[Encounter]:
    group, foe = encounter.find(action.foe)
    try:
        name = choice(action.target, group.kind.levels)
    except InvalidInput:
        raise InvalidInput(f"{group.name_of(foe)} has no such attribute or skill.") from None
    target = Target(name, name, group.kind.levels[name])
    outcome = attempted(
        encounter, target.plus(*chosen(action, group.kind.fighter.situations)), dice
    )
    return replace(outcome, text=f"{group.name_of(foe)}: {outcome.text}")


_A_HEROS = (
    *(turns.begin_turn, turns.set_posture, turns.set_condition),
    *(defending.defend, hits.take_hit, hits.resolve),
)
MOVES = (*map(_lent, _A_HEROS), set_fate, set_hp, roll)
