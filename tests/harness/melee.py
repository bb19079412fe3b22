"""Heroes and foes in one encounter on one device, played through the app with real dice."""

import json

import pyrules
from harness.played import soldier
from harness.tab import Tab
from pyrules.engine import stored
from pyrules.table.encounter.document import EncounterDocument

BANDIT = {"name": "Bandit", "attack": 12, "damage": "1d+1 cut", "defence": 8, "parry": 9}
BANDIT |= {"dr": 1, "hp": 12}


class Melee:
    """A fighter goes by a hero's name or a foe's id. The rolls that foes owe wait for dice."""

    def __init__(self, *starts, foe=BANDIT, count=2, campaign="gurps"):
        self.tab, self.ids = Tab(), {}
        for start in starts or [soldier()]:
            self.act({"app": "new_hero", "campaign": campaign, "start": start})
            self.ids[start["name"]] = self.tab.hero_id
        self.act({"app": "found_party", "campaign": campaign, "name": "Tuesday"})
        self.act({"app": "new_encounter", "name": "The ford"})
        self.screen = self.tab.route.partition("?")[0]
        self.act({"app": "type_foe", "foe": foe, "count": count})
        self.act({"do": "set_switches", "owed_rolls_wait": True})
        for key in self.ids.values():
            self.act({"app": "bring_in_hero", "hero": key})
        self.act({"app": "bring_in_party", "begin": True})
        self.tab.go(self.screen)

    def act(self, action):
        response = self.tab.act(action)
        assert not response.get("refused"), response["announce"]
        return response.get("announce", "")

    def action(self, fighter, verb, at=None, **fields):
        by = {"by_hero": self.ids[fighter]} if fighter in self.ids else {"who": fighter}
        return {"do": verb, **by, **fields, **({"at": self.someone(at)} if at else {})}

    def do(self, fighter, verb, **fields):
        """Gives what the notice says."""
        return self.act(self.action(fighter, verb, **fields))

    def refused(self, fighter, verb, **fields):
        before = dict(self.tab.records)
        response = self.tab.act(self.action(fighter, verb, **fields))
        assert response["refused"] and self.tab.records == before
        return response["announce"]

    def someone(self, fighter):
        if fighter in self.ids:
            return {"name": fighter, "document": self.ids[fighter]}
        return {"name": self[fighter].name, "document": self.encounter.id, "who": fighter}

    def next_until(self, fighter):
        for _ in range(20):
            self.act({"do": "next_turn"})
            if self.encounter.state.turn == self.ids.get(fighter, fighter):
                return
        raise AssertionError(f"{fighter} never comes up")

    def reload(self):
        self.tab = self.tab.reloaded()
        self.tab.go(self.screen)

    def _exported(self, route):
        """As a fresh tab finds it, so that only what was saved counts."""
        tab = Tab(dict(self.tab.records), dict(self.tab.database))
        tab.go(route)
        return tab.download("export")

    @property
    def encounter(self):
        return stored.read_document(json.loads(self._exported(self.screen)), EncounterDocument)

    def hero(self, name):
        return pyrules.loads(self._exported(f"/hero/{self.ids[name]}/sheet"))

    def last(self, fighter):
        document = self.hero(fighter) if fighter in self.ids else self.encounter
        return next(entry for entry in reversed(document.journal) if entry.roll).roll

    def __getitem__(self, fighter):
        if fighter not in self.ids:
            return self.encounter.state.fighter(fighter)
        hero = self.hero(fighter)
        return pyrules.engine.hero.CAMPAIGNS[hero.campaign].fighter(hero.state)
