"""A GM's first fight, set up by taps."""

from urllib.parse import urljoin, urlsplit

from harness.tab import Tab

CAMPAIGNS = {"Plain GURPS": "gurps", "Pendragon": "pendragon"}
ORC = {"Name": "Orc", "How many": 3, "Attack": 12, "Damage": "1d+2 cut", "Defence": 9}
ORC |= {"DR": 2, "HP": 20}


def start_a_party(gm, example):
    """From Home, with that campaign's example hero, who is on another phone, as its one member."""
    player = Tab().example(CAMPAIGNS[example])
    player.go(f"/hero/{player.hero_id}/sheet?panel=send")
    gm.open(urljoin(gm.address, f"#{urlsplit(player.link()).fragment}"))
    gm.tap("Start a party screen")


def prepare_a_fight(gm, example, foe):
    """From Home to the first turn."""
    start_a_party(gm, example)
    gm.tab("Encounters")
    gm.tap("Prepare it")
    for label, value in foe.items():
        gm.fill(label, value)
    gm.tap("Add the foe", "Close", "Begin")
