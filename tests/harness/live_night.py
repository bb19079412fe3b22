"""A live table in browsers: a GM and players who have each scanned the code once."""

import json
import re

from playwright.sync_api import expect

import pyrules
from harness.melee import soldier
from harness.player import Player
from harness.recorder import Recorder, Seal

ORC = {"Name": "Orc", "How many": 3, "Attack": 13, "Damage": "1d-3 cr", "HP": 60}


class Night:
    def __init__(self, phone, relay, names=("Brenna", "Kull"), campaign="conan"):
        self.relay, self.names, self.attacks = relay, names, 0
        self.gm = gm = Player(phone(ignore_https_errors=True), relay.site)
        self.act(gm, {"app": "found_party", "campaign": campaign, "name": "Tuesday"})
        gm.tap("Go live")
        if relay.user:
            gm.fill("The relay's address", relay.address)
            gm.fill("User", relay.user)
            gm.front.get_by_label("Password").fill(relay.password)
        gm.tap("Go live")
        self.link, self.players = gm.link, []
        for name in names:
            player = Player(phone(ignore_https_errors=True), relay.site)
            hero = pyrules.dumps(pyrules.new(campaign, soldier(name)))
            player.import_file({"name": "hero.json", "mimeType": "", "buffer": hero.encode()})
            player.open(self.link)
            player.sees(re.sub(r"^wss?://|/\w+$", "", relay.address))
            player.tap(f"Join with {name}")
            player.sees("Live table: Tuesday")
            self.players.append(player)
        gm.tap("Close")
        gm.sees(f"{len(names)} of {len(names)} connected")

    @staticmethod
    def act(player, action):
        """For what a test only sets up, such as a foe's real dice."""
        script = """(act) => {
          const button = Object.assign(document.createElement("button"), { hidden: true });
          button.dataset.act = act;
          document.body.append(button);
          button.click();
          button.remove();
        }"""
        player.page.evaluate(script, json.dumps(action))
        player.settle()

    @staticmethod
    def stored(player, prefix):
        script = "p => Object.entries(localStorage).filter(([key]) => key.startsWith(p))"
        return [json.loads(text) for _, text in player.page.evaluate(script, f"pyrules.{prefix}")]

    @property
    def key(self):
        return self.stored(self.gm, "pass")[0]["table_pass"]["key"]

    def at_the_table(self, *names):
        self.last_key = self.key
        self.gm.press(self.gm.page.locator("a.live"))
        self.gm.tap(*(re.compile(f"^{name}") for name in names))

    def begin_a_fight(self):
        gm = self.gm
        gm.tab("Encounters")
        self.act(gm, {"app": "new_encounter", "name": "The ford"})
        for label, value in ORC.items():
            gm.fill(label, value)
        gm.tap("Add the foe", "Close")
        self.act(gm, {"do": "set_switches", "foes_defend": True})
        gm.tap(re.compile("^Begin$"))
        for player in self.players:
            player.tab("Fight")
            expect(player.page.get_by_role("list", name="Turn order")).to_contain_text("Orc 3")

    def play_a_round(self, number):
        """With no digit typed. The heroes are the quicker."""
        gm = self.gm
        for _ in self.players:
            name = gm.page.locator("#main [aria-current=step] b").first.inner_text()
            player = self.players[self.names.index(name)]
            player.sees(f"Round {number}: your turn")
            player.tap(f"On Orc {number}")
            attack = player.control(f"Attack Orc {number}")
            # One who is stunned has none.
            if attack.count():
                player.press(attack)
                self.attacks += 1
            self.answer_all()
            gm.tap(re.compile("^Next$"))
        gm.tap("All 3 attack")
        self.answer_all()
        gm.tap(re.compile("^Next$"))

    def answer_all(self):
        """Until every outbox is empty, and nothing waits on anyone."""
        for _ in range(400):
            everyone = (self.gm, *self.players)
            is_in_the_post = any(map(self._has_mail, everyone))
            for one in everyone:
                one.settle()
            waiting = [one for one in everyone if one.page.locator(".awaited").count()]
            if not (waiting or is_in_the_post):
                return
            for one in waiting:
                one.press(one.page.locator(".awaited button").first)
            self.gm.page.wait_for_timeout(100)
        raise AssertionError("The table still waits.")

    def _has_mail(self, one):
        documents = self.stored(one, "hero.") + self.stored(one, "encounter.")
        return any(document.get("mailbox", {}).get("outbox") for document in documents)

    def foe_hits(self, name):
        (encounter,) = self.stored(self.gm, "encounter.")
        member = next(one for one in encounter["state"]["members"] if one["name"] == name)
        foe, at = f"1.{self.names.index(name) + 1}", {"name": name, "document": member["document"]}
        attack = {"do": "attack", "who": foe, "target": "Attack", "at": at, "manoeuvre": "attack"}
        self.act(self.gm, attack | {"dice": "3 3 3", "damage_dice": "5"})
        assert "refusal" not in self.gm.notice.get_attribute("class"), self.gm.notice.inner_text()

    def hero_hits(self, player):
        player.tap("Real dice and modifiers")
        player.fill("Real dice", "333")
        player.tap(re.compile("Broadsword.*attack"), "Roll damage")

    def agree(self):
        """The GM's screen has each hero's HP as the hero's own has it."""
        self.at_the_table()
        for name, player in zip(self.names, self.players, strict=True):
            own = player.page.locator(".gauges .hp span").inner_text()
            people = self.gm.front.get_by_role("list", name="At the table").get_by_role("listitem")
            expect(people.filter(has_text=name)).to_contain_text(own)
        self.gm.tap("Close")

    def strikes_taken(self):
        documents = [self.stored(one, "hero.")[0] for one in self.players]
        return {
            one["state"]["name"]: sum(entry["do"] == "receive" for entry in one["journal"])
            for one in documents + self.stored(self.gm, "encounter.")
        }

    def left_at_the_relay(self):
        latecomer, root = (
            Recorder(self.relay),
            Seal(self.last_key).address_of("").rpartition("/")[0],
        )
        latecomer.flush()
        latecomer.close()
        return [one for one in latecomer.packets if one.address.startswith(root) and one.payload]
