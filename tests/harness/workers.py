"""Reaches into the engine's workers, which Playwright's init scripts don't."""

import json

from playwright.sync_api import Page


def in_each_worker(script: str) -> str:
    """A page's init script, which has `script` run ahead of each worker's own."""
    return f"""{{
        const create = URL.createObjectURL, first = {json.dumps(script)};
        URL.createObjectURL = (blob) =>
            create(blob.type === "text/javascript" ? new Blob([first, blob], blob) : blob);
    }}"""


def was_restored(page: Page) -> bool:
    return page.evaluate("performance.getEntriesByName('pyrules:restored').length") == 1
