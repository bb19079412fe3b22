"""Plays the app in a browser as a person would: by what things are called."""

from pathlib import Path

from playwright.sync_api import expect

import pyrules

SHARED = Path(__file__).parents[3] / "shared"


class Player:
    def __init__(self, page, url=None):
        self.page = page
        self.taps = 0
        if url:
            self.open(url)

    def open(self, url, settle=True):
        self.page.goto(url)
        if settle:
            self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def settle(self):
        self.page.locator("html[data-engine=ready]:not([data-busy])").wait_for(timeout=60_000)

    @property
    def front(self):
        """The open panel, or else the page."""
        panel = self.page.locator("#panel[open]")
        return panel if panel.count() else self.page.locator("body")

    def control(self, name):
        front = self.front
        named = front.get_by_role("button", name=name).or_(front.get_by_role("link", name=name))
        return named.or_(front.locator("summary").filter(has_text=name)).first

    def tap(self, *names):
        """Each is part of the name of a button, a link or a fold, or a pattern for it."""
        for name in names:
            self.press(self.control(name))

    def tab(self, name):
        """By way of More, if it is one of those that give way during play."""
        link, more = (self.page.locator("#nav").get_by_role("link", name=n) for n in (name, "More"))
        link.or_(more).first.wait_for()
        if not link.count():
            self.press(more)
            link = self.front.get_by_role("link", name=name)
        self.press(link)

    def press(self, control):
        control.click()
        self.taps += 1
        self.settle()

    def fill(self, label, text):
        self._field(label).fill(str(text))

    def choose(self, label, option):
        self._field(label).select_option(label=option)

    def tick(self, label):
        self.front.get_by_role("checkbox", name=label).first.check()

    def _field(self, label):
        front = self.front
        boxes = [front.get_by_role(role, name=label, exact=True) for role in _FIELD_ROLES]
        return boxes[0].or_(boxes[1]).or_(boxes[2]).first

    def import_file(self, path):
        self.page.locator("#file").set_input_files(path)
        self.settle()

    def download(self, name, folder):
        with self.page.expect_download() as started:
            self.tap(name)
        path = Path(folder) / started.value.suggested_filename
        started.value.save_as(path)
        return path

    def export(self, folder):
        """The open hero, by way of the file that the menu gives."""
        self.tap("Menu")
        return pyrules.loads(self.download("Export A pyrules file", folder).read_bytes())

    @property
    def address(self):
        return self.page.url

    @property
    def link(self):
        """The one that the open panel offers to send."""
        return self.front.locator("#link").input_value()

    @property
    def notice(self):
        return self.page.locator(".notice")

    def dismiss(self):
        self.notice.get_by_role("button", name="Dismiss").click()

    def sees(self, *texts):
        for text in texts:
            expect(self.front).to_contain_text(text)


_FIELD_ROLES = ("textbox", "spinbutton", "combobox")
