"""A device with many heroes, and a fight with many foes."""

from collections import defaultdict
from statistics import median

import pyrules
from benchmark.bench import Bench
from benchmark.table import Row
from benchmark.taps import slow_down
from harness.chromium import PHONE
from harness.desk import LAPTOP, full_party
from harness.player import Player
from harness.server import serving
from harness.situations import party_of
from harness.skirmish import ORC
from harness.tab import Tab
from harness.waiting import until_offline_ready, until_snapshot_kept
from pyrules.app.examples import EXAMPLES
from pyrules.app.views.home import LATEST_HEROES

USUAL_HEROES, MANY_HEROES = 3, 200
FEW_FOES, MANY_FOES = 3, 30
HOME = "[aria-label='All heroes']"
# In this order, so that the state changes at every tap.
FIGHT_TAPS = {
    "an attack": "[aria-label^='Orc 2: Attack']",
    "a defence": "[aria-label^='Orc 2: Parry']",
    "Next": "#nav .onward button",
}
ROUNDS, TAPS_A_ROUND = 4, 6
TRIES_TO_STORE = 10
# Chromium holds a write to localStorage for five seconds before it goes to disk.
UNTIL_ON_DISK_MS = 7000


def measure(bench: Bench) -> list[Row]:
    with serving(bench.site) as url:
        return [_first_home(bench, url), *_fights(bench, url), desk(bench, url)]


def device_with(bench: Bench, url: str, records: dict[str, str]):
    profile = bench.new_folder()
    with bench.visit(profile, throttle=1) as page:
        Player(page, url)
        until_offline_ready(page)
        until_snapshot_kept(page)
    # Chromium can close before a large write is on disk. The app guards its own writes from that.
    for _ in range(TRIES_TO_STORE):
        with bench.visit(profile, throttle=1) as page:
            page.goto(f"{url}licences.html")
            if page.evaluate("keys => keys.every((key) => key in localStorage)", [*records]):
                return profile
            page.evaluate("records => { Object.assign(localStorage, records) }", records)
            page.wait_for_timeout(UNTIL_ON_DISK_MS)
    raise TimeoutError("the browser never kept the records")


def _with_heroes(bench: Bench, count: int) -> Tab:
    tab, sheet = Tab(), bench.sheet.read_bytes()
    # So many of a large sheet would not fit in localStorage.
    for left in reversed(range(count)):
        hero = pyrules.new("conan", EXAMPLES["conan"]) if left % 3 else pyrules.loads(sheet)
        tab.open_file("hero.json", pyrules.dumps(hero))
    return tab


def _first_home(bench: Bench, url: str) -> Row:
    """From a hero's sheet, on a visit that has not shown Home yet."""
    tabs = {count: _with_heroes(bench, count) for count in (USUAL_HEROES, MANY_HEROES)}
    profiles = {count: device_with(bench, url, tab.records) for count, tab in tabs.items()}
    times = defaultdict(list)
    for _ in range(bench.runs):
        for count, profile in profiles.items():
            with bench.visit(profile, throttle=1) as page:
                player = Player(page, f"{url}#{tabs[count].route}")
                slow_down(page)
                page.wait_for_timeout(1500)
                times[count].append(page.evaluate("button => stopwatch.tap(button)", HOME))
                player.sees(f"Show all {count} heroes" if count > LATEST_HEROES else "Brenna")
    usual, many = map(median, times.values())
    name = f"Home's first showing with {MANY_HEROES} heroes"
    return Row(name, many, usual, f"with {USUAL_HEROES}", 2)


def _fights(bench: Bench, url: str) -> list[Row]:
    records, routes = {}, {}
    for count in (FEW_FOES, MANY_FOES):
        gm = party_of(Tab().example("gurps"))
        _begin(gm, count)
        records, routes[count] = records | gm.records, gm.route
    ms = {key: median(values) for key, values in _fight_taps(bench, url, records, routes).items()}
    name = f"With {MANY_FOES} foes"
    return [
        Row(f"{name}: {t}", ms[t, MANY_FOES], ms[t, FEW_FOES], f"with {FEW_FOES}", 1.5)
        for t in FIGHT_TAPS
    ]


def desk(bench: Bench, url: str) -> Row:
    records, routes = {}, {}
    for heroes, count in ((2, FEW_FOES), (6, MANY_FOES)):
        gm = full_party(heroes)
        _begin(gm, count)
        records, routes[count] = records | gm.records, gm.route
    times = _fight_taps(bench, url, records, routes, LAPTOP["viewport"])
    few, many = (median(ms for t in FIGHT_TAPS for ms in times[t, count]) for count in routes)
    name = f"A tap on the desk with six heroes and {MANY_FOES} foes"
    return Row(name, many, few, f"with two and {FEW_FOES}", 1.5)


def _begin(gm: Tab, count: int) -> None:
    gm.act({"app": "new_encounter"})
    gm.act({"app": "type_foe", "foe": ORC | {"parry": 11}, "count": count})
    gm.press("Begin", "nav")


def _fight_taps(bench: Bench, url: str, records, routes, viewport=PHONE["viewport"]):
    times = defaultdict(list)
    with bench.visit(device_with(bench, url, records), throttle=1) as page:
        page.set_viewport_size(viewport)
        player = Player(page, url)
        slow_down(page)
        for _ in range(ROUNDS):
            for count, route in routes.items():
                page.evaluate("route => { location.hash = route }", route)
                page.wait_for_timeout(100)
                player.settle()
                for _ in range(TAPS_A_ROUND):
                    for name, button in FIGHT_TAPS.items():
                        tapped = page.evaluate("button => stopwatch.tap(button)", button)
                        times[name, count].append(tapped)
    return times
