"""A GM with two devices and three players, whose links come late, twice, out of order or never.

The model knows no revision. It keeps, for each device and link, the set of changes behind it.
"""

import json
from dataclasses import dataclass, field
from itertools import count
from random import Random

import pytest

from harness.tab import Tab
from harness.table import accepts, hero_of, invitation, opens, report, running, seated

STEPS = 70


@dataclass
class Device:
    tab: Tab
    changes: frozenset = frozenset()
    withdrawn: frozenset = frozenset()
    # What each move that can be undone granted, if anything.
    moves: list = field(default_factory=list)

    def play(self, amount=None, **action):
        self.tab.go(self.tab.board)
        assert not self.tab.act(action).get("refused"), action
        self.moves.append(amount)

    def file(self):
        self.tab.go(self.tab.board)
        return self.tab.download("export")

    def state(self):
        return json.loads(self.file())["state"]


@dataclass
class Player:
    tab: Tab
    money: int
    # The changes behind each set of rules that it has played by.
    played_by: list = field(default_factory=list)
    barred: frozenset = frozenset()


def rules_of(hero):
    return hero.state.settings, hero.state.house.rules


class Model:
    def __init__(self, seed):
        self.chance, self.serial, self.amounts = Random(seed), count(1), count()
        first = Device(running("gurps"))
        first.play(do="write_counter", title="Taint")
        first.moves.clear()
        second = Device(Tab())
        second.tab.open_file("campaign.json", first.file())
        second.tab.board = first.tab.board
        self.devices, self.links, self.reports = [first, second], [], []
        tabs = [seated(first.tab, "gurps") for _ in range(3)]
        self.players = [Player(tab, hero_of(tab).state.money) for tab in tabs]
        self.grants, self.merges = {}, 0

    def step(self):
        steps = [self.deliver] * 6 + [self.change, self.grant] * 2
        steps += [self.invite, self.undo, self.withdraw, self.merge, self.copy, self.report]
        self.chance.choice(steps)(self.chance.choice(self.devices))

    def change(self, gm):
        n = next(self.serial)
        gm.play(
            **self.chance.choice(
                [
                    {"do": "write_counter", "id": "taint", "title": "Taint", "most": n},
                    {"do": "revise", "name": "Tuesday", "settings": {"point_budget": n}},
                    {"do": "write_page", "title": f"Page {n}"},
                ]
            )
        )
        gm.changes |= {n}

    def grant(self, gm):
        # Powers of two, so that a hero's money tells which have counted, and how often.
        amount = 2 ** next(self.amounts)
        gm.play(amount, app="grant", verb="gain_money", fields={"amount": amount})
        self.grants[gm.tab.route.rpartition("=")[2]] = amount
        self.links.append((gm.tab.link(), gm.changes, gm.withdrawn))

    def invite(self, gm):
        self.links.append((invitation(gm.tab), gm.changes, frozenset()))

    def undo(self, gm):
        if gm.moves:
            amount, before = gm.moves.pop(), gm.state()
            gm.tab.act({"do": "undo"})
            gm.withdrawn |= {amount} - {None}
            gm.changes |= {next(self.serial)} if stated(before) != stated(gm.state()) else set()

    def withdraw(self, gm):
        if sent := [one for one in gm.state().get("grants", ()) if not one.get("withdrawn")]:
            key = self.chance.choice(sent)["grant"]["id"]
            gm.play(do="withdraw", grant=key)
            gm.withdrawn |= {self.grants[key]}
            gm.moves.clear()

    def asked_about_the_others_file(self, gm):
        other = next(one for one in self.devices if one is not gm)
        gm.tab.open_file("other.json", other.file())
        return other if gm.tab.route == "/import" else None

    def merge(self, gm):
        if not (other := self.asked_about_the_others_file(gm)):
            return
        gm.tab.press("Merge")
        gm.moves.clear()
        gm.changes, gm.withdrawn = gm.changes | other.changes, gm.withdrawn | other.withdrawn
        said = json.loads(gm.file())["journal"][-1].get("details", ())
        left_out = " ".join(line for line in said if line.startswith("Left out"))
        (settings, rules), (their_settings, theirs) = stated(gm.state()), stated(other.state())
        assert settings == their_settings or "settings" in left_out
        assert all(rule in rules or f"{rule['title']}." in left_out for rule in theirs)
        self.merges += 1

    def copy(self, gm):
        """The copy goes its own way, which must not show in the original."""
        if self.asked_about_the_others_file(gm):
            before = gm.state()
            self.asked_about_the_others_file(gm)
            gm.tab.press("Add as a copy")
            gm.tab.act({"do": "write_page", "title": "Only in the copy"})
            assert gm.state() == before

    def report(self, gm):
        self.reports.append(report(self.chance.choice(self.players).tab))
        before = {one["hero"]: one["moves"] for one in gm.state().get("members", ())}
        opens(gm.tab, self.chance.choice(self.reports))
        if "already has a newer copy" not in gm.tab.text("main"):
            gm.tab.press(("Add to Tuesday", "Update in Tuesday"), "main")
            gm.moves.append(None)
        assert all(one["moves"] >= before.get(one["hero"], 0) for one in gm.state()["members"])

    def deliver(self, _):
        if self.links:
            link = self.chance.choice(self.links[-self.chance.choice([2, 5, 99]) :])
            self.hand(self.chance.choice(self.players), *link)

    def hand(self, player, link, changes, withdrawn):
        before = hero_of(player.tab)
        accepts(player.tab, link)
        after = hero_of(player.tab)
        if rules_of(after) != rules_of(before):
            assert not any(changes < earlier for earlier in player.played_by)
            player.played_by.append(changes)
        player.barred |= withdrawn
        taken = {self.grants[key] for key in after.state.grants}
        assert after.state.money - player.money == sum(taken)
        assert not (taken - {self.grants[key] for key in before.state.grants}) & player.barred


def stated(party):
    return party.get("settings"), party["house"]["rules"]


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(4))
def test_no_hero_goes_back_no_grant_counts_twice_and_all_end_with_the_gms_rules(seed):
    model = Model(seed)
    for _ in range(STEPS):
        model.step()
    gm = model.devices[0]
    model.merge(gm)
    model.grant(gm)
    newcomer = seated(gm.tab, "gurps")
    for player in model.players:
        model.hand(player, *model.links[-1])
        assert rules_of(hero_of(player.tab)) == rules_of(hero_of(newcomer))
    assert model.merges and len(model.grants) > 3
