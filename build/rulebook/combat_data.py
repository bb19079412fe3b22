"""The tables of a fight, for gurps.md."""

import re
from itertools import count, takewhile

from pyrules.base.wording import signed
from pyrules.gurps.character.body import HUMANOID_PARTS
from pyrules.gurps.combat import damage_types, effects, ranged, recovery, spells, turns, wounds
from pyrules.gurps.combat.locations import Part
from pyrules.gurps.combat.traits import NamedTrait, nature_of
from pyrules.play.fighting.telling import times
from pyrules.play.rolling import switches

from .markdown_table import table

_ROWS: tuple[tuple[str, Part, str], ...] = (
    ("Torso, groin", "torso", ""),
    ("Skull, eye", "skull", ""),
    ("Face", "face", ""),
    ("Neck", "neck", ""),
    ("Vitals", "vitals", ""),
    ("Arm, leg, hand, foot", "limb", ""),
    ("Unliving torso", "torso", "Unliving"),
    ("Homogenous, anywhere", "torso", "Homogenous"),
)
_LONGEST_RANGE = 100


def _modifier(value: int) -> str:
    return signed(value) if value else "0"


def situations() -> str:
    attack, defence = switches.common("attack"), switches.common("defence")
    least, *_, most = map(_modifier, switches.DARKNESS.values())
    others = (name for name in attack if name not in switches.DARKNESS | switches.TASKS)
    return table(
        ("Modifier", "Attack", "Defence"),
        [
            ("Darkness, on any roll that needs sight", f"{least} to {most}", 0),
            *((name, _modifier(attack[name]), _modifier(defence[name])) for name in others),
        ],
    )


def tasks() -> str:
    return table(("Task", "Modifier"), ((name, signed(n)) for name, n in switches.TASKS.items()))


def built_in_effects() -> str:
    rows = effects.BUILT_IN.items()
    return table(
        ("Effect", "Bonuses"),
        ((name.capitalize(), re.sub(r"-(?=\d)", "−", does)) for name, does in rows),
    )


def workings() -> str:
    def does(one: spells.Working) -> str:
        if one.condition:
            return f"The subject is {(one.condition.name or one.condition.kind).lower()}."
        gain = one.bonuses.format(1).replace("-", "−") or (
            f"+{one.hp} HP" if one.hp else f"+{one.fp} FP"
        )
        return f"{gain} for each {one.energy} energy, up to {one.energy * one.most} energy"

    rows = ((name.title(), does(one)) for name, one in spells.WORKINGS.items())
    return table(("Spell", "What it does"), rows)


def postures() -> str:
    rows = turns.POSTURE_PENALTIES.items()
    return table(
        ("Posture", "Melee attack", "Defence"),
        ((posture.title(), *map(_modifier, pair)) for posture, pair in rows),
    )


def locations() -> str:
    by_penalty: dict[int, list[str]] = {}
    for spot in sorted(HUMANOID_PARTS, key=lambda spot: -spot.penalty):
        by_penalty.setdefault(spot.penalty, []).append(spot.id)
    rows = ((", ".join(names).capitalize(), _modifier(n)) for n, names in by_penalty.items())
    return table(("Location", "To hit"), rows)


def ranges() -> str:
    yards = list(takewhile(lambda far: far <= _LONGEST_RANGE, map(ranged.range_at, count())))
    penalties = (_modifier(ranged.range_penalty(far)) for far in yards)
    return table(("Yards, up to", *yards), [("To hit", *penalties)])


def bursts() -> str:
    bonuses = (signed(ranged.burst_bonus(shots)) for shots in ranged.BURST_STEPS)
    return table(("Shots, from", *ranged.BURST_STEPS), [("To hit", *bonuses)])


def multipliers() -> str:
    kinds = [kind for kind in damage_types.TYPES if kind != "fat"]

    def row(label: str, part: Part, trait: str) -> tuple[str, ...]:
        nature = nature_of([NamedTrait(trait)])
        return label, *(times(wounds.multiplier(kind, part, nature)) for kind in kinds)

    return table(("Where", *kinds), (row(*one) for one in _ROWS))


def first_aid() -> str:
    highest = [*recovery.FIRST_AID_ADDS, max(recovery.FIRST_AID_ADDS) + 1]
    dice = (str(recovery.first_aid_dice(level)).replace("-", "−") for level in highest)
    return table(("TL, up to", *highest[:-1], "higher"), [("Heals", *dice)])
