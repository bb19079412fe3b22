"""A full table: six heroes, and as many foes as a test likes."""

import pyrules
from harness.tab import Tab
from pyrules.app.examples import EXAMPLES

LAPTOP = {"viewport": {"width": 1280, "height": 800}, "is_mobile": False, "has_touch": False}
NAMES = ("Maren Tollkeeper", "Oswin Pike", "Brenna the Reaver", "Ysolde", "Tam Lark", "Dunstan")


def hero_file(name, campaign="gurps"):
    start = EXAMPLES[campaign] | {"name": name}
    if campaign == "gurps":
        start["traits"] = [{"like": one} for one in ("Combat Reflexes", "Greed", "Stubbornness")]
    return pyrules.dumps(pyrules.new(campaign, start))


def full_party(heroes=6, campaign="gurps", are_here=False, **device):
    """With `are_here`, the heroes are played on the GM's device too."""
    gm, files = Tab(**device), [hero_file(name, campaign) for name in NAMES[:heroes]]
    for file in files if are_here else ():
        gm.open_file("hero.json", file)
    gm.act({"app": "found_party", "campaign": campaign})
    gm.board = gm.route
    for file in files:
        assert not gm.open_file("hero.json", file)["refused"]
    return gm


def fighting(gm, foes):
    """`foes` says how many there are of each ready one."""
    gm.go(gm.board)
    gm.act({"app": "new_encounter"})
    for name, count in foes.items():
        assert not gm.act({"app": "add_ready_foe", "name": name, "count": count})["refused"]
    assert not gm.press("Begin", "nav")["refused"]
    return gm
