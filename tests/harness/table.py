"""A GM and players, each with a tab, who pass links to one another."""

import pyrules
from harness.tab import Tab


def running(campaign="conan", name="Tuesday"):
    gm = Tab()
    gm.act({"app": "found_party", "campaign": campaign, "name": name})
    gm.board = gm.route
    return gm


def opens(tab, link):
    tab.act({"app": "open_link", "link": link})


def invitation(gm):
    gm.go(f"{gm.board}?panel=invite")
    return gm.link()


def seated(gm, campaign="conan"):
    player = Tab().example(campaign)
    opens(player, invitation(gm))
    player.press("Join", "main")
    return player


def report(player):
    player.go(f"/hero/{player.hero_id}/sheet?panel=send")
    return player.link()


def hand_in(gm, link):
    opens(gm, link)
    gm.press(("Add to", "Update in"), "main")


def points(gm, amount=1, **fields):
    gm.go(gm.board)
    gm.act({"app": "grant", "verb": "earn_points", "fields": {"points": amount}, **fields})
    return gm.link()


def hero_of(tab):
    return pyrules.loads(tab.download("export"))


def accepts(player, link):
    """Opens it and takes it, if there is anything to take. Gives what the page said."""
    home = player.route
    opens(player, link)
    said = player.text("main")
    if player.soup("main").select("""[data-act*='"hero"']"""):
        assert not player.press(("Accept", "Join"), "main")["refused"]
    else:
        player.go(home)
    return said
