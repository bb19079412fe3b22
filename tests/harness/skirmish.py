"""An encounter, played through the engine with dice that fall as a test says."""

from pyrules.base.records import structure, unstructure
from pyrules.engine import playing
from pyrules.pendragon.foes import PendragonFoe
from pyrules.table import party
from pyrules.table.encounter import order
from pyrules.table.encounter.document import EncounterDocument
from pyrules.table.foes.kind import FoeKind
from pyrules.table.foes.typed import TypedFoe

ORC = {"name": "Orc", "attack": 12, "damage": "1d+2 cut", "defence": 9, "dr": 2, "hp": 12}
RAIDER = {"name": "Raider", "attack": 14, "damage": "5d6", "armour": 6, "shield": True}
RAIDER |= {"dex": 10, "con": 14, "hp": 28}


def typed(**fields):
    return FoeKind.of(structure(ORC | fields, TypedFoe).stat_block())


def converted(block=RAIDER, **fields):
    return FoeKind.of(structure(block | fields, PendragonFoe).stat_block())


class Skirmish:
    def __init__(self, campaign="gurps"):
        self.document = EncounterDocument.of(party.found(campaign, "Tuesday"), "The ford")

    def do(self, verb, faces=(), **fields):
        """Dice that `faces` doesn't name show 3."""
        left = iter(faces)
        self.document = playing.play(
            self.document, {"do": verb, **fields}, lambda _: next(left, 3), 0
        )
        return self

    def add(self, kind, count=1, die=3):
        return self.do("add_foes", [die], kind=unstructure(kind), count=count)

    def begin(self, *members):
        return self.do("begin", members=[{"id": one["name"], **one} for one in members])

    @property
    def state(self):
        return self.document.state

    @property
    def entry(self):
        return self.document.journal[-1]

    @property
    def up(self):
        (one,) = (one for one in order.everyone(self.state) if one.id == self.state.turn)
        return self.state.name_of(one)

    def order(self):
        return [self.state.name_of(one) for one in order.still_to_act(self.state)[1]]

    def foe(self, foe_id="1.1"):
        return self.state.find(foe_id)[1]

    def fighter(self, foe_id="1.1"):
        return self.state.fighter(foe_id)
