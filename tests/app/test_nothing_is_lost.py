"""A device at the mercy of chance. Every move is present afterwards, or was reported missing."""

import json
import re
from random import Random

import pytest

from harness.tab import Tab
from pyrules.app.storage import records

MOVE = re.compile(r"move#\d+")
LACKS = re.compile(r"(.*) lacks (\d+) of")


def documents_in(backup):
    sections = json.loads(backup)
    lists = (items for items in sections.values() if isinstance(items, list))
    return [one for items in lists for one in items if isinstance(one, dict) and "journal" in one]


def moves_in(*documents):
    return {move for one in documents for move in MOVE.findall(json.dumps(one["journal"]))}


class Device:
    """`kept` is the model: the moves that the app has let its user believe are safe."""

    def __init__(self, chance):
        self.chance, self.kept, self.count = chance, set(), 0
        self.tab, self.backups, self.pages = Tab(), [], []
        # Made under the banner which says that this browser won't save.
        self.warned = set()
        self.has_every_spare = True

    def backup(self):
        """What a new tab would find, tried on a copy of the storage."""
        return Tab(dict(self.tab.records), dict(self.tab.database)).download("back_up")

    def check(self):
        if not self.tab.unsaved:
            self.kept, self.warned = self.kept | self.warned, set()
        assert self.kept <= moves_in(*documents_in(self.backup()))

    def some_route(self):
        self.tab.go("/")
        links = self.tab.soup("main").select("a.crest")
        return self.chance.choice(links)["href"][1:] if links else None

    def move(self, tab):
        self.count += 1
        label = f"move#{self.count}"
        assert not tab.act({"do": "roll_dice", "expression": "1d", "label": label})["refused"]
        self.warned.add(label)

    def begin(self):
        name, campaign = f"No. {self.count}", self.chance.choice(["gurps", "conan", "pendragon"])
        if self.chance.random() < 0.3:
            self.tab.act({"app": "found_party", "campaign": campaign, "name": name})
        else:
            self.tab.act({"app": "new_hero", "campaign": campaign, "start": {"name": name}})
        self.move(self.tab)

    def play(self):
        if route := self.some_route():
            self.tab.go(route)
            for _ in range(self.chance.randint(1, 7)):
                self.move(self.tab)
            self.tab.act({"do": "write_notes", "notes": str(self.count)})

    def race_a_second_tab(self):
        if (route := self.some_route()) and not self.tab.unsaved and self.tab.room is None:
            other, unseen = self.tab.reloaded(), dict(self.tab.records)
            self.tab.go(route)
            other.go(route)
            self.move(self.tab)
            # The second tab has not heard of that move when it writes its own.
            self.tab.records.update(unseen)
            self.move(other)
            self.tab.go(route)

    def delete(self):
        if route := self.some_route():
            self.tab.go(route)
            self.tab.act({"app": "delete"})

    def reload(self):
        self.tab, self.warned = self.tab.reloaded(), set()

    def back_up(self):
        self.backups.append(self.tab.download("back_up"))
        assert self.kept | self.warned <= moves_in(*documents_in(self.backups[-1]))

    def save_page(self):
        if page := self.tab.download("save_page", with_heroes=True, with_campaigns=True):
            self.pages.append(page)

    def restore(self):
        if self.backups:
            backup = self.chance.choice(self.backups)
            self.tab.go("/")
            unsaved, moves = set(self.tab.unsaved), moves_in(*documents_in(backup))
            self.tab.open_file("backup.json", backup)
            if self.tab.unsaved.keys() - unsaved:
                assert "could not be saved" in self.tab.text("notice")
            while self.tab.route == "/import":
                replaces = "Replace with" in self.tab.text("main") and self.chance.random() < 0.5
                self.tab.press("Replace with" if replaces else "Add as a copy", "main")
                if "nothing was replaced" in self.tab.text("notice"):
                    moves.clear()
            self.warned |= moves - self.kept

    def open_page(self):
        if self.pages:
            self.reload()
            page = self.pages.pop(self.chance.randrange(len(self.pages)))
            self.tab.act({"app": "unpack_page", "backup": page})
            self.warned |= moves_in(*documents_in(page)) - self.kept

    def fill_or_free_the_store(self):
        is_full = self.tab.room is not None
        self.tab.room = None if is_full else sum(map(len, self.tab.records.values())) + 300
        self.tab.go("/")

    def lose_indexed_db(self):
        before = {one["id"]: one for one in documents_in(self.backup())}
        self.tab.database.clear()
        self.has_every_spare = False
        self.reload()
        backup = self.backup()
        told = [found.groups() for found in map(LACKS.match, json.loads(backup)["lacks"]) if found]
        for one in documents_in(backup):
            old = before.pop(one["id"])
            if lost := moves_in(old) - moves_in(one):
                missing = old["journal"][-1]["number"] - len(one["journal"])
                assert (one["state"]["name"], str(missing)) in told
                self.kept -= lost
        assert not moves_in(*before.values()) & self.kept
        self.kept &= moves_in(*documents_in(backup))

    def clear_local_storage(self):
        if self.has_every_spare:
            self.tab.records.clear()
            self.tab.room = None
            self.reload()
            if self.kept:
                self.tab.press("Bring them back", "main")


WEIGHTS = {
    **{Device.begin: 2, Device.play: 7, Device.race_a_second_tab: 2, Device.delete: 1},
    **{Device.reload: 1, Device.back_up: 3, Device.restore: 3},
    **{Device.save_page: 2, Device.open_page: 2, Device.fill_or_free_the_store: 1.5},
    **{Device.lose_indexed_db: 1, Device.clear_local_storage: 1},
}


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.sweep
def test_every_move_is_present_or_was_reported_missing(seed, monkeypatch):
    # Small pages, so that a short game fills the database.
    monkeypatch.setattr(records, "PAGE", 4)
    monkeypatch.setattr(records, "KEPT_IN_RECORD", 2)
    chance = Random(seed)
    device = Device(chance)
    for step in (Device.begin, *chance.choices(list(WEIGHTS), list(WEIGHTS.values()), k=40)):
        step(device)
        device.check()
    assert device.kept
