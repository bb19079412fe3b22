"""What has changed for a fighter, and each step of a wound, in words."""

from fractions import Fraction

from pyrules.base.wording import counted, figure, signed
from pyrules.gurps.combat import aftermath, damage_types
from pyrules.gurps.combat.fighter import Fighter
from pyrules.gurps.combat.wounds import Wound

_FRACTIONS = {"1/2": "½", "1/3": "⅓", "1/5": "⅕", "1/10": "⅒"}


def times(multiplier: Fraction | str) -> str:
    return _FRACTIONS.get(str(multiplier)) or figure(float(Fraction(multiplier)))


def pool_changes(before: Fighter, after: Fighter) -> list[str]:
    pools = (("HP", before.hp_left, after.hp_left), ("FP", before.fp_left, after.fp_left))
    return [f"{name} {figure(old)} → {figure(new)}." for name, old, new in pools if old != new]


def state_changes(before: Fighter, after: Fighter) -> list[str]:
    old, new = before.fight, after.fight
    gained: list[str] = [one for one in new.conditions if one not in old.conditions]
    gained += [new.posture] if new.posture != old.posture and not new.is_out else []
    lines = [f"{' and '.join(gained).capitalize()}."] if gained else []
    owed = [one for one in dict.fromkeys(new.owed) if new.owed.count(one) > old.owed.count(one)]
    for one in owed:
        target = aftermath.target_of(after, one)
        count = new.owed.count(one)
        lines.append(
            f"Owed: {target.name}, at {figure(target.needed)}{f', {count} times' * (count > 1)}."
        )
    return lines


def wound_line(wound: Wound) -> str:
    harm = f"{wound.injury:,} {'FP lost' if wound.type == 'fat' else 'injury'}"
    blow = f"{wound.damage:,} {damage_types.NAMES[wound.type]} to the {wound.location.lower()}"
    return f"{blow}: {harm if wound.injury else 'no injury'}."


def wound_steps(wound: Wound) -> list[str]:
    if wound.penetrating:
        steps = [f"{wound.damage:,} − DR {wound.dr:,} = {wound.penetrating:,} through."]
        if wound.multiplier != "1":
            steps.append(
                f"{wound.penetrating:,} × {times(wound.multiplier)} = {wound.full_injury:,}."
            )
    else:
        steps = [f"DR {wound.dr:,} stops it."]
        if wound.is_blunt_trauma:
            steps.append(f"Blunt trauma through flexible armour: {wound.full_injury:,}.")
    if wound.injury != wound.full_injury:
        why = "Overruled" if wound.is_overruled else "Limited" if wound.crippled else "Diffuse"
        steps.append(f"{why}: {wound.injury:,}.")
    return steps + wound_effects(wound)


def wound_effects(wound: Wound) -> list[str]:
    effects = {
        f"{wound.location} crippled.": wound.crippled,
        "A major wound.": wound.is_major,
        f"Shock {signed(-wound.shock)} next turn.": wound.shock,
        f"Knocked back {counted(wound.knockback, 'yard')}.": wound.knockback,
    }
    return [line for line, holds in effects.items() if holds]
