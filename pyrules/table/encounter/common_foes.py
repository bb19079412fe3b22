"""What a hit does before any wound: it defeats a common foe, and may cancel a lesser attack."""

from dataclasses import replace

from pyrules.gurps.combat.fighter import Fighter
from pyrules.table.encounter.state import Encounter, Fate, Foe

SAID: dict[Fate, str] = {
    "fighting": "is back in the fight",
    "beaten": "is defeated, but still strikes",
    "fallen": "falls",
    "fled": "has left the fight",
}


def after_a_critical(foe: Foe, fighter: Fighter) -> tuple[Foe, list[str]]:
    if foe.cancelled >= sum(mode.is_lesser for mode in fighter.attacks):
        return foe, []
    return replace(foe, cancelled=foe.cancelled + 1), ["It loses a lesser attack."]


def fate_when_hit(encounter: Encounter, foe: Foe, is_critical: bool) -> Fate:
    """A critical that has cancelled a lesser attack is spent on that."""
    has_a_blow_left = not (foe.is_out or encounter.has_acted(foe))
    may_strike = encounter.procedure.strikes_when_beaten(is_critical and not foe.cancelled)
    return "beaten" if has_a_blow_left and may_strike else "fallen"
