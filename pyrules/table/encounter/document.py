"""An encounter as a document of the engine, with a log and undo."""

from dataclasses import dataclass
from typing import ClassVar

from pyrules.base.records import structure
from pyrules.engine.document import Document, fresh_id
from pyrules.engine.moves import Moves, Rules
from pyrules.pendragon import CAMPAIGN as PENDRAGON
from pyrules.table import secret_rolls
from pyrules.table.encounter import fighting, preparing, running
from pyrules.table.encounter.state import Encounter, Member
from pyrules.table.messages import Report
from pyrules.table.party import Party

_MOVES = Moves.of(*preparing.MOVES, *running.MOVES, *fighting.MOVES, secret_rolls.reaction)
_RULES = Rules("An encounter", Encounter, _MOVES)


@dataclass(frozen=True)
class EncounterDocument(Document):
    FORMAT: ClassVar[str] = "pyrules-encounter"

    state: Encounter

    @classmethod
    def of(cls, party: Party, name: str) -> "EncounterDocument":
        fields = {"name": name, "table": party.id, "is_knightly": party.campaign == PENDRAGON.id}
        return cls(fresh_id(), party.campaign, structure(fields, Encounter))

    @classmethod
    def rules_for(cls, campaign: str) -> Rules:
        return _RULES


def member_of(report: Report) -> Member:
    return Member(
        report.hero, report.name, report.numbers.speed, report.numbers.basics.get("DX", 0)
    )
