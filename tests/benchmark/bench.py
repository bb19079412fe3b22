"""What every measurement has to hand: the site, the sheet and throttled browsers."""

import os
import platform
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import CDPSession, Page, Playwright

from harness.chromium import launch, launch_profile
from pyrules.cli.building import builder

THROTTLE = 4
PATIENCE_MS = 180_000


@dataclass(frozen=True)
class Bench:
    playwright: Playwright
    site: Path
    sheet: Path
    large_sheet: Path
    runs: int
    scratch: Path

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    @contextmanager
    def visit(self, profile: Path, throttle: int = THROTTLE) -> Iterator[Page]:
        """A newly started browser, whose caches and storage lie on disk in `profile`."""
        flag = "--enable-blink-features=ForceEagerMeasureMemory"
        with launch_profile(self.playwright, profile, flag) as context:
            context.set_default_timeout(PATIENCE_MS)
            context.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
            page = context.pages[0]
            # The browser's own start, its list of fonts included, is no part of a visit.
            page.goto("data:text/html,<h1>Another</h1><p style='font-family:system-ui'>page")
            page.wait_for_timeout(1000)
            set_throttle(page, throttle)
            yield page

    def conditions(self) -> str:
        with launch(self.playwright) as browser:
            chromium = browser.version.split(".")[0]
        pyodide = builder("licences").pyodide_version()
        machine = f"{os.cpu_count()} cores ({platform.machine()}, {platform.system()})"
        return (
            f"Chromium {chromium} at {THROTTLE}× CPU throttle, Pyodide {pyodide}, {machine}. "
            f"The hero is `{self.sheet.name}`, the large sheet is `{self.large_sheet.name}`, "
            f"and each start is the median of {self.runs}."
        )


def set_throttle(page: Page, rate: int) -> CDPSession:
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": rate})
    return session
