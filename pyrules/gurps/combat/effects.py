"""Effects: a name, bonuses and a duration. The built-in ones are those of B428."""

import re
from dataclasses import replace
from decimal import Decimal

from pyrules.base.errors import InvalidInput
from pyrules.base.fields import british, folded, shown
from pyrules.base.wording import signed
from pyrules.gurps import picks
from pyrules.gurps.character import STANDARD_NAMES
from pyrules.gurps.character.effects import Bonus
from pyrules.gurps.combat.fighter import Fighter, Layer
from pyrules.gurps.combat.status import Status
from pyrules.gurps.picks.notation import parse_bonuses

MOST_EFFECTS, MOST_BONUSES, LARGEST_BONUS = 30, 20, 100
# What an effect may name beside a row's bonuses. Each is a roll, as an attribute is.
EVERY_ROLL, SELF_CONTROL, ATTACK = "every_roll", "self_control", "attack"
_DEFENCES = ("dodge", "parry", "block")
_OWN_WORDS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("defences", "defence", "all defences", "active defences", "db"), _DEFENCES),
    **dict.fromkeys(("attack", "attacks", "to hit", "hit"), (ATTACK,)),
    **dict.fromkeys(("all rolls", "every roll", "rolls"), (EVERY_ROLL,)),
    **dict.fromkeys(("self-control", "self control"), (SELF_CONTROL,)),
}
_NAMES = STANDARD_NAMES | {EVERY_ROLL: "all rolls", SELF_CONTROL: "self-control", ATTACK: "attacks"}

BUILT_IN = {
    "moderate pain": "-2 DX, -2 IQ, -2 self-control",
    "severe pain": "-4 DX, -4 IQ, -4 self-control",
    "terrible pain": "-6 DX, -6 IQ, -6 self-control",
    "tipsy": "-1 DX, -1 IQ, -2 self-control",
    "drunk": "-2 DX, -2 IQ, -4 self-control",
    "drowsy": "-2 DX, -2 IQ, -2 self-control",
    "coughing": "-3 DX, -1 IQ",
    "nauseated": "-2 all rolls, -1 defences",
}
_PAIN = {"high": Decimal("0.5"), "usual": Decimal(1), "low": Decimal(2)}


def read_bonuses(text: str, fighter: Fighter | None = None) -> tuple[Bonus, ...]:
    """With a fighter, a skill must be one of theirs or a built-in one."""
    found: list[Bonus] = []
    for bonus in parse_bonuses(text):
        subject = british(folded(bonus.name.text))
        if bonus.kind == "skill" and subject in _OWN_WORDS:
            found += (Bonus("attribute", bonus.amount, key) for key in _OWN_WORDS[subject])
            continue
        if bonus.target in ("hp", "fp"):
            raise InvalidInput("An effect can't change HP or FP: set those by hand.")
        if bonus.kind == "skill" and fighter and not _is_a_skill(fighter, bonus.name.text):
            raise InvalidInput(
                f"{shown(bonus.name.text)} is no attribute, defence or skill. Write a bonus "
                "like +2 Dodge, −2 DX or +1 Stealth."
            )
        found.append(replace(bonus, per_level=False))
    if len(found) > MOST_BONUSES or any(abs(one.amount) > LARGEST_BONUS for one in found):
        raise InvalidInput(f"An effect has {MOST_BONUSES} bonuses of ±{LARGEST_BONUS} at most.")
    return tuple(found)


def _is_a_skill(fighter: Fighter, name: str) -> bool:
    return bool(fighter.best(name.casefold()) or picks.skill_named(name))


def built_in(name: str, fighter: Fighter) -> tuple[Bonus, ...] | None:
    if (text := BUILT_IN.get(folded(name))) is None:
        return None
    times = _PAIN[fighter.nature.pain_threshold] if folded(name).endswith("pain") else 1
    return tuple(
        replace(one, amount=Decimal(int(one.amount * times))) for one in read_bonuses(text)
    )


def with_effect(fighter: Fighter, effect: Status) -> Fighter:
    """Two of one name don't add: the later stands."""
    others = fighter.without(lambda one: is_called(one, effect.name))
    if len(others.fight.of_kind("effect")) >= MOST_EFFECTS:
        raise InvalidInput(f"No one is under more than {MOST_EFFECTS} effects at once.")
    return others.with_status(effect)


def is_called(status: Status, name: str) -> bool:
    return status.kind in ("effect", "poison") and folded(status.name) == folded(name)


def in_force(statuses: tuple[Status, ...]) -> list[Bonus]:
    return [bonus for status in statuses for bonus in status.bonuses]


def total(bonuses: list[Bonus], kind: str, target: str = "", *scopes: str) -> int:
    named = (one for one in bonuses if (one.kind, one.target) == (kind, target))
    return sum(int(one.amount) for one in named if not scopes or one.scope in scopes)


def affected(fighter: Fighter) -> Fighter:
    """With what effects do to DR, damage, Speed and Move. Each roll lists its own part of them."""
    if not (bonuses := in_force(fighter.fight.statuses)):
        return fighter
    if dr := total(bonuses, "dr"):
        armour, layer = fighter.armour, Layer(dr, is_worn=False)
        fighter = fighter.but(armour={s.id: (*armour.get(s.id, ()), layer) for s in fighter.body})
    if add := total(bonuses, "weapon", "damage"):
        modes = (replace(m, damage=m.damage and m.damage.plus(add)) for m in fighter.attacks)
        fighter = fighter.but(attacks=tuple(modes))
    speed = total(bonuses, "attribute", "basic_speed")
    move = speed + total(bonuses, "attribute", "basic_move")
    asked = {one.target: int(one.amount) for one in bonuses if one.kind == "conditional"}
    return fighter.but(
        speed=max(Decimal(0), fighter.speed + speed),
        move=max(0, fighter.move + move),
        situations={**fighter.situations, **asked},
    )


def in_words(bonuses: tuple[Bonus, ...]) -> str:
    def subject(one: Bonus) -> str:
        own = {"skill": one.name.text, "spell": "spells", "dr": "DR"}
        own["reaction"] = f"reactions {one.target}"
        named = _NAMES.get(one.target) or re.sub("_", " ", one.target)
        return own.get(one.kind) or (named.title() if one.target in _DEFENCES else named)

    return ", ".join(f"{signed(one.amount)} {subject(one)}" for one in bonuses)
