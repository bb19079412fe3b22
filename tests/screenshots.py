"""Takes the README's pictures: `.venv/bin/python tests/screenshots.py`."""

import io
import re
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from harness.chromium import PHONE, launch
from harness.encounters import ORC, prepare_a_fight
from harness.player import Player
from harness.server import serving
from pyrules.cli.building import build

PICTURE = Path(__file__).parents[1] / "site" / "screenshots" / "phones.png"
GAP = 24


def screens(player):
    player.tap("Try an example in Conan")
    player.tab("Fight")
    player.tap(re.compile("^Axe.*: attack"))
    player.page.evaluate("scrollTo(0, 0)")
    yield
    player.dismiss()
    player.tap("I'm hit", re.compile("^7$"))
    for choice in ("cutting", "Left Arm"):
        player.front.get_by_role("radio", name=choice).check()
    player.sees("injury")
    yield
    player.tap("Close", "All heroes")
    prepare_a_fight(player, "Plain GURPS", ORC)
    player.tap("Orc 2: Hit", re.compile("^9$"), "Take the hit")
    player.dismiss()
    player.page.evaluate("scrollTo(0, 0)")
    yield
    player.tap("All heroes")
    player.page.emulate_media(color_scheme="dark")
    player.tap("Try an example in Pendragon")
    for stat, check in (("Sword", "Critical"), ("Honor", "Check"), ("Valorous", "Fumble")):
        player.tap(re.compile(f"^{stat}"), re.compile(f"{check}$"))
    player.tab("Glory")
    player.fill("Glory", 150)
    player.tap("Record the adventure")
    player.tab("Winter")
    player.tap("Begin Winter")
    player.dismiss()
    yield


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build(Path(folder))
        with serving(Path(folder)) as url:
            page = launch(playwright).new_page(**PHONE, reduced_motion="reduce")
            shots = [Image.open(io.BytesIO(page.screenshot())) for _ in screens(Player(page, url))]
    width, height = shots[0].size
    picture = Image.new("RGBA", ((width + GAP) * len(shots) - GAP, height))
    for n, shot in enumerate(shots):
        picture.paste(shot, ((width + GAP) * n, 0))
    picture.save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
