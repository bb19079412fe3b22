"""Attacks and feints."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated

from pyrules.base.errors import Refusal
from pyrules.base.fields import Between, Label, folded
from pyrules.base.fields import Target as TargetName
from pyrules.base.lookup import find, matches
from pyrules.base.wording import percent
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome, move
from pyrules.engine.results import DamageDue, Strike
from pyrules.engine.rolling import MOST_DICE, can_throw, total_of
from pyrules.gurps import rolls
from pyrules.gurps.character.body import Location, struck
from pyrules.gurps.combat import attacks, ranged, turns
from pyrules.gurps.combat.attacks import Attempt
from pyrules.gurps.combat.fighter import Arm, Fighter
from pyrules.gurps.combat.locations import RANDOM, find_location, name_of, torso_of
from pyrules.gurps.combat.rules import ATTACKS, MANOEUVRES
from pyrules.gurps.damage import DiceExpression
from pyrules.gurps.rolls import Target
from pyrules.play.fighting.telling import state_changes
from pyrules.play.rolling.damage import Thrown, damage_from, damage_line, due_line, rolled_damage
from pyrules.play.rolling.success import (
    CRITICALS,
    TheirRoll,
    TheirValue,
    attempted,
    looking_up,
    noting,
    roll_of,
)
from pyrules.play.rolling.switches import Modified, chosen
from pyrules.play.rows.names import head

# A longer burst's other hits are left to the table.
MOST_HITS_ROLLED = 20


@dataclass(frozen=True)
class Attack(Modified):
    target: TargetName
    location: Label = ""
    deceptive: Annotated[int, Between(0, 100)] = 0
    rapid_strike: bool = False
    range: Annotated[Decimal, Between(0, 1_000_000)] | None = None
    shots: Annotated[int, Between(1, 10_000)] = 1
    damage_dice: Thrown | None = None
    # Begins a turn of that manoeuvre first, unless one is under way with an attack left.
    manoeuvre: Label = ""


@dataclass(frozen=True)
class Feint(Modified):
    target: TargetName
    against: TheirValue
    their_roll: TheirRoll | None = None


def find_arm(fighter: Fighter, target: str) -> Arm:
    """By id or name. A weapon's bare name is its first attack."""
    if not matches(fighter.arms, target):
        short = (replace(arm, name=head(arm.name)) for arm in fighter.arms)
        target = next((arm.id for arm in matches(short, target)), target)
    return find(fighter.arms, target, "weapon in hand")


def random_location(fighter: Fighter, dice: Dice, is_own_throw: bool = False) -> Location:
    """With `is_own_throw`, the first table is the move's own throw, so real dice count."""

    def thrown(wanted: DiceExpression) -> int:
        count = min(wanted.count, MOST_DICE)
        if is_own_throw and not dice.thrown:
            return total_of(wanted, dice.throw(count, wanted.sides))
        return total_of(wanted, sum(dice.aside(count, wanted.sides)))

    return struck(fighter.body, thrown)


@move("Attack", role="routine")
def attack(fighter: Fighter, action: Attack, dice: Dice) -> Outcome[Fighter]:
    arm, is_random = find_arm(fighter, action.target), folded(action.location) == RANDOM
    spot = None if is_random else find_location(fighter.body, action.location)
    aimed = None if spot == torso_of(fighter.body) else spot
    others = chosen(action, fighter.situations)
    attempt = Attempt(
        arm, aimed, action.deceptive, action.rapid_strike, action.range, action.shots, others
    )
    ready = fighter
    if action.manoeuvre:
        ready = turns.on_the_attack(fighter, *turns.read_manoeuvre(action.manoeuvre))
    due = _damage_due(ready, attempt)
    typed = damage_from(due, action.damage_dice) if due and action.damage_dice else None
    target = attacks.target_of(ready, attempt)
    outcome = attempted(attacks.attacked(ready, attempt), target, dice, ATTACKS)
    outcome = replace(outcome, effect=f"{percent(outcome.chance or 0)} to hit")
    outcome = _landed(outcome, ready, attempt, spot or random_location(fighter, dice))
    strike = roll_of(outcome).strike
    if due and strike and strike.location:
        if dice.typed and not typed:
            outcome = noting(outcome, due_line(due), damage_due=due)
        else:
            count = 0 if typed else min(strike.hits, MOST_HITS_ROLLED)
            first, *more = [typed] if typed else [rolled_damage(due, dice) for _ in range(count)]
            strike = replace(strike, more_damage=tuple(more))
            outcome = noting(
                outcome, *map(damage_line, (first, *more)), damage=first, strike=strike
            )
    if outcome.result in CRITICALS:
        outcome = looking_up(outcome, CRITICALS[outcome.result], dice)
    return outcome if ready is fighter else noting(outcome, *state_changes(fighter, ready))


def _damage_due(fighter: Fighter, attempt: Attempt) -> DamageDue | None:
    arm = attempt.arm
    dice = attacks.damage_dice(arm, fighter.fight.turn)
    if dice is None or not can_throw(dice):
        return None
    halved = arm.shooting is not None and ranged.is_half_damage(arm.shooting, attempt.yards)
    return DamageDue(str(dice), arm.damage_type, arm.divisor, halved)


def _landed(
    outcome: Outcome[Fighter], fighter: Fighter, attempt: Attempt, spot: Location
) -> Outcome[Fighter]:
    margin, shooting = roll_of(outcome).margin, attempt.arm.shooting
    torso, lines = torso_of(fighter.body), []
    if attacks.grazes_torso(fighter, attempt, outcome.result, margin):
        spot, lines = torso, ["A miss by 1 there hits the torso."]
    elif not rolls.succeeded(outcome.result):
        return noting(outcome, strike=Strike(None))
    elif spot != torso:
        lines = [f"Hits the {name_of(spot).lower()}."]
    hits = ranged.hits_scored(shooting, attempt.shots, margin) if shooting else 1
    penalty = attempt.deceptive + (0 if shooting else fighter.fight.turn.feint)
    lines += [f"{hits} hits."] * (hits > 1)
    if outcome.result == "critical success":
        lines.append("No defence is allowed.")
    elif penalty:
        lines.append(f"The foe defends at −{penalty}.")
    return noting(outcome, *lines, strike=Strike(spot.id, name_of(spot), hits, penalty))


@move("Feint", role="routine")
def feint(fighter: Fighter, action: Feint, dice: Dice) -> Outcome[Fighter]:
    arm, turn = find_arm(fighter, action.target), fighter.fight.turn
    turns.require_able(fighter)
    if arm.shooting:
        raise Refusal(ATTACKS, "A feint takes a melee weapon.")
    is_all_out = turn.option == "feint" and turn.attacks_left > 0
    is_declared = turn.manoeuvre == "feint" and not turn.attacked
    ready = fighter if is_all_out or is_declared else turns.begun(fighter, "feint")
    target = Target(arm.id, f"Feint with {arm.name}", arm.level).plus(
        *attacks.close_quarters(ready),
        turns.shock(ready.fight.turn),
        *chosen(action, fighter.situations),
    )
    outcome = attempted(ready, target, dice, MANOEUVRES)
    theirs = action.their_roll or sum(dice.aside(3))
    penalty = attacks.feint_penalty(outcome.total or 0, target.needed, theirs, action.against)
    after = ready.with_turn(
        attacked=(arm.owner or arm.id,), **{"feint" if is_all_out else "next_feint": penalty}
    )
    effect = (
        f"They defend at −{penalty} {'now' if is_all_out else 'next turn'}."
        if penalty
        else "It has no effect."
    )
    line = f"The foe rolled {theirs} against {action.against}. {effect}"
    return noting(replace(outcome, state=after), line)
