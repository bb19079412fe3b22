"""The moves that carry a fight along: its start, the next turn, the foes' attacks and its end."""

from dataclasses import dataclass, replace

from pyrules.base.errors import InvalidInput, Refusal
from pyrules.base.fields import Modifier, Name
from pyrules.base.wording import counted
from pyrules.engine.dice import Dice
from pyrules.engine.moves import NoFields, Outcome, move
from pyrules.gurps import rolls
from pyrules.gurps.combat import turns
from pyrules.gurps.combat.fighter import Arm
from pyrules.gurps.combat.rules import ATTACKS, TURNS
from pyrules.pendragon.body import quickness_from
from pyrules.pendragon.rules import COMBAT
from pyrules.play.fighting import attacking
from pyrules.play.rolling.damage import qualities, roll_damage
from pyrules.table.encounter import order
from pyrules.table.encounter.fighting import acted, with_owed_rolls_made
from pyrules.table.encounter.preparing import SeatParty, seated
from pyrules.table.encounter.state import Encounter, Foe, Group, Member
from pyrules.table.rules import ENCOUNTERS


@dataclass(frozen=True, kw_only=True)
class FoeAttack(attacking.Attack):
    foe: Name


@dataclass(frozen=True)
class AttackWithAll:
    foes: tuple[Name, ...]
    modifier: Modifier = 0


@dataclass(frozen=True)
class OfFoe:
    foe: Name


def _require_running(encounter: Encounter) -> None:
    if not encounter.is_running:
        reason = "is over" if encounter.is_over else "has not begun"
        raise Refusal(ENCOUNTERS, f"This encounter {reason}.")


@move("Begin the fight")
def begin(encounter: Encounter, action: SeatParty, dice: Dice) -> Outcome[Encounter]:
    """One that is over is taken up again."""
    if encounter.is_running:
        raise Refusal(ENCOUNTERS, "This encounter is under way.")
    if not any(encounter.standing()):
        raise Refusal(ENCOUNTERS, "There is no foe to fight: add one first.")
    encounter = replace(seated(encounter, action.members, dice), is_over=False)
    return _new_round(encounter, dice)


@move("Next", role="routine", gate=_require_running)
def next_turn(encounter: Encounter, _: NoFields, dice: Dice) -> Outcome[Encounter]:
    later = order.still_to_act(encounter)[0]
    return _turn_of(encounter, later[0], dice) if later else _new_round(encounter, dice)


def _round_ended(encounter: Encounter) -> Encounter:
    for foe in list(encounter.standing()):
        if foe.cancelled or foe.fate == "beaten":
            fate = "fallen" if foe.fate == "beaten" else foe.fate
            encounter = encounter.with_foe(replace(foe, fate=fate, cancelled=0))
    return encounter


def _new_round(encounter: Encounter, dice: Dice) -> Outcome[Encounter]:
    encounter = _round_ended(encounter)
    standing = order.still_to_act(encounter)[1]
    if not standing:
        raise Refusal(ENCOUNTERS, "Nobody is left standing.")
    outcome = _turn_of(replace(encounter, round=encounter.round + 1), standing[0], dice)
    return replace(outcome, text=f"Round {outcome.state.round}. {outcome.text}")


def _turn_of(encounter: Encounter, anyone: Foe | Member, dice: Dice) -> Outcome[Encounter]:
    encounter, lines = replace(encounter, turn=anyone.id), list[str]()
    if isinstance(anyone, Foe):
        fighter = encounter.find(anyone.id)[0].fighter(anyone)
        begun = turns.begun(fighter, turns.usual_manoeuvre(fighter))
        encounter, lines = with_owed_rolls_made(encounter, anyone.id, begun, dice)
    rule = COMBAT if encounter.is_knightly else TURNS
    has_fallen = isinstance(anyone, Foe) and encounter.find(anyone.id)[1].is_out
    text = f"{encounter.name_of(anyone)} {'goes down' if has_fallen else 'is up'}."
    return Outcome(encounter, rule, text, details=tuple(lines))


def usual_attack(foe: Foe) -> str:
    """The manoeuvre that is under way, while it has an attack left."""
    turn = foe.fight.turn
    if turn.manoeuvre and turn.attacks_left:
        return turns.title(turn.manoeuvre, turn.option)
    return "attack"


@move("Attack", role="routine")
def attack(encounter: Encounter, action: FoeAttack, dice: Dice) -> Outcome[Encounter]:
    """Begins the foe's turn first, unless it has an attack left in this one."""
    group, foe = encounter.find(action.foe)
    name, lines = group.name_of(foe), list[str]()
    if foe.is_out:
        raise Refusal(TURNS, f"{name} is out of the fight.")
    manoeuvre = turns.read_manoeuvre(action.manoeuvre or usual_attack(foe))
    ready = turns.on_the_attack(group.fighter(foe), *manoeuvre)
    # Real dice are thrown already, so the roll to stay conscious can't come before them.
    if dice.typed is None:
        encounter, lines = with_owed_rolls_made(encounter, foe.id, ready, dice)
        if encounter.find(foe.id)[1].is_out:
            return Outcome(encounter, TURNS, f"{name} can't attack.", details=tuple(lines))
    made = replace(action, manoeuvre=turns.title(*manoeuvre))
    outcome = acted(encounter, foe.id, attacking.attack, made, dice)
    return replace(outcome, state=_spent(outcome.state, foe.id), details=(*lines, *outcome.details))


@move("All attack", role="routine", rolls_aside=True)
def attack_with_all(encounter: Encounter, action: AttackWithAll, dice: Dice) -> Outcome[Encounter]:
    """Each makes its usual attack, and a monster its lesser ones too."""
    standing = [(g, f) for g, f in map(encounter.find, dict.fromkeys(action.foes)) if not f.is_out]
    if not standing:
        raise Refusal(TURNS, "None of them is left to attack.")
    lines: list[str] = []
    hits = tries = 0
    for group, foe in standing:
        encounter, said, results = _usual_attacks(encounter, group, foe, action.modifier, dice)
        lines += said
        hits, tries = hits + sum(map(rolls.succeeded, results)), tries + len(results)
    ids = [foe.id for _, foe in standing]
    if encounter.turn in ids:
        # They have all had their turn, so Next goes on from the last of them.
        last = [one.id for one in order.everyone(encounter) if one.id in ids][-1]
        encounter = replace(encounter, turn=last)
    text = f"{counted(tries, 'attack')}, {counted(hits, 'hit')}."
    return Outcome(encounter, COMBAT if encounter.is_knightly else ATTACKS, text, "", tuple(lines))


def _usual_attacks(
    encounter: Encounter, group: Group, foe: Foe, modifier: int, dice: Dice
) -> tuple[Encounter, list[str], list[str]]:
    """The encounter after them, a line for each, and their results."""
    fighter = group.fighter(foe)
    is_up = encounter.turn == foe.id
    if fighter.fight.is_stunned or (is_up and fighter.fight.turn.manoeuvre == "do nothing"):
        resting = fighter if is_up else turns.begun(fighter, "do nothing")
        encounter, lines = with_owed_rolls_made(encounter, foe.id, resting, dice)
        return encounter, [" ".join((f"{fighter.name} is stunned.", *lines))], []
    lines, results = [], []
    for arm in usual_arms(group, foe):
        made = FoeAttack(arm.id, foe=foe.id, modifier=modifier)
        # One who is beaten falls only once he has struck with all that he has.
        encounter = encounter.with_foe(replace(encounter.find(foe.id)[1], fate=foe.fate))
        try:
            outcome = attack.function(encounter, made, Dice(dice.roller))
        except Refusal as refusal:
            lines.append(f"{fighter.name}: {refusal.reason}")
            break
        encounter = outcome.state
        lines.append(_in_brief(fighter.name, outcome))
        results += [outcome.result] * bool(outcome.roll)
    return encounter, lines or [f"{fighter.name} has no attack."], results


def usual_arms(group: Group, foe: Foe) -> tuple[Arm, ...]:
    fighter = group.kind.fighter
    return fighter.arms[: max(1, len(fighter.arms) - foe.cancelled) if fighter.is_simple else 1]


def _in_brief(name: str, outcome: Outcome[Encounter]) -> str:
    roll = outcome.roll
    if roll is None or outcome.result.startswith("critical"):
        return " ".join((outcome.text, *outcome.details))
    score = f"{outcome.total} against {roll.needed}"
    if not rolls.succeeded(outcome.result):
        return f"{name} misses ({score})."
    damage = f" for {roll.damage.amount}{qualities(roll.damage)}" if roll.damage else ""
    return f"{name} hits{damage} ({score})."


def _spent(encounter: Encounter, foe_id: str) -> Encounter:
    foe = encounter.find(foe_id)[1]
    return encounter.with_foe(replace(foe, fate="fallen")) if foe.fate == "beaten" else encounter


@move("Cancel a lesser attack", role="routine")
def cancel_attack(encounter: Encounter, action: OfFoe, _: Dice) -> Outcome[Encounter]:
    group, foe = encounter.find(action.foe)
    left = len(usual_arms(group, foe)) - 1
    if not left:
        raise Refusal(COMBAT, f"{group.name_of(foe)} has no lesser attack left this round.")
    text = f"{group.name_of(foe)} has {counted(left - 1, 'lesser attack')} left this round."
    return Outcome(encounter.with_foe(replace(foe, cancelled=foe.cancelled + 1)), COMBAT, text)


@move("Who strikes first", role="routine")
def roll_initiative(encounter: Encounter, action: OfFoe, dice: Dice) -> Outcome[Encounter]:
    group, foe = encounter.find(action.foe)
    if not encounter.is_knightly:
        raise InvalidInput("Basic Speed says who strikes first.")
    bonus = quickness_from(group.kind.dx, group.kind.fighter.ht)
    total = dice.throw() + bonus
    text = f"{group.name_of(foe)}: {total - bonus} + {bonus} = {total}. The higher strikes first."
    return Outcome(encounter, COMBAT, text, f"3d+{bonus}", total=total)


@move("End the fight", gate=_require_running)
def end(encounter: Encounter, _: NoFields, __: Dice) -> Outcome[Encounter]:
    after = replace(_round_ended(encounter), is_over=True, turn="")
    return Outcome(after, ENCOUNTERS, f"The fight is over, after {counted(after.round, 'round')}.")


MOVES = (
    *(begin, next_turn, end),
    *(attack, attack_with_all, cancel_attack, roll_initiative, roll_damage),
)
