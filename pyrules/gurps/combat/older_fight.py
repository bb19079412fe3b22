"""A fight as hero format 2 and encounter format 1 stored it."""

from dataclasses import dataclass

from pyrules.base.fields import Points
from pyrules.gurps.combat.fight import Fight, Owed, Posture, Shot, Turn
from pyrules.gurps.combat.status import Condition, Status


@dataclass(frozen=True)
class OlderFight:
    posture: Posture = "standing"
    conditions: tuple[Condition, ...] = ()
    crippled: tuple[str, ...] = ()
    owed: tuple[Owed, ...] = ()
    turn: Turn = Turn()
    last_shot: Shot | None = None
    spells_up: tuple[str, ...] = ()
    spell_fatigue: Points = 0

    def upgraded(self) -> Fight:
        statuses = (
            *map(Status, self.conditions),
            *(Status("crippled", place=place) for place in self.crippled),
            *(Status("spell up", source=spell) for spell in self.spells_up),
        )
        return Fight(
            self.posture,
            statuses,
            self.owed,
            self.turn,
            last_shot=self.last_shot,
            spell_fatigue=self.spell_fatigue,
        )
