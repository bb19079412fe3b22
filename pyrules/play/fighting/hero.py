"""A GURPS hero in a fight."""

from dataclasses import dataclass, replace

from pyrules import gurps
from pyrules.base.errors import Refusal
from pyrules.base.fields import Label
from pyrules.base.lookup import find, matches
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome, move
from pyrules.gurps.combat.fight import Shot
from pyrules.gurps.combat.fighter import Fighter
from pyrules.gurps.combat.from_character import fighter_of
from pyrules.gurps.combat.rules import ATTACKS
from pyrules.play.fighting import attacking, defending, hits, recovering, turns
from pyrules.play.fighting.host import Host
from pyrules.play.rolling.moves import situations
from pyrules.play.rolling.success import noting
from pyrules.play.state import GurpsHero, with_row


def as_fighter(hero: GurpsHero) -> Fighter:
    return replace(
        fighter_of(hero.character), name=hero.name, fight=hero.fight, situations=situations(hero)
    )


def with_fighter(hero: GurpsHero, fighter: Fighter) -> GurpsHero:
    was, character = fighter_of(hero.character), hero.character
    for pool, old, new in (
        ("hp", was.hp_left, fighter.hp_left),
        ("fp", was.fp_left, fighter.fp_left),
    ):
        if new != old:
            character = gurps.set_current(character, pool, new)
    return replace(hero, character=character, fight=fighter.fight)


HOST = Host(as_fighter, with_fighter)


@dataclass(frozen=True)
class HeroAttack(attacking.Attack):
    ammo: Label = ""


@move("Attack", role="routine")
def attack(hero: GurpsHero, action: HeroAttack, dice: Dice) -> Outcome[GurpsHero]:
    known = hero.figures
    if action.target not in known.weapons and (away := known.all_weapons.get(action.target)):
        raise Refusal(ATTACKS, f"{away.name} is not in hand.")
    if not action.ammo:
        return HOST.run(hero, attacking.attack, action, dice)
    items = hero.character.items
    same = matches(items, action.ammo) or [find(items, action.ammo, "item")]
    ammo = max(same, key=lambda item: (item.carried, item.quantity))
    arm = attacking.find_arm(as_fighter(hero), action.target)
    outcome = HOST.run(hero, attacking.attack, action, dice)
    if arm.shooting is None:
        raise Refusal(ATTACKS, f"{arm.name} is a melee attack, and uses no ammunition.")
    if not ammo.carried or ammo.quantity < action.shots:
        raise Refusal(
            ATTACKS, f"{ammo.name}: {f'{ammo.quantity} left' if ammo.carried else 'not carried'}."
        )
    left = ammo.quantity - action.shots
    after = with_row(outcome.state, replace(ammo, quantity=left))
    after = replace(
        after, fight=replace(after.fight, last_shot=Shot(arm.id, action.range, ammo.id))
    )
    return noting(replace(outcome, state=after), f"{ammo.name}: {left} left.")


# Those of anyone who fights, whatever their procedure.
COMMON = (
    *(turns.begin_turn, turns.end_fight, turns.set_posture, turns.set_condition),
    *(defending.defend, hits.take_hit, hits.resolve),
    *(recovering.rest, recovering.first_aid, recovering.sleep),
)
MOVES = (attack, *map(HOST.lend, (*COMMON, attacking.feint, turns.mend)))
