"""Follows every link and presses every button, in each phase of each campaign."""

import json

import pytest

from harness.situations import SITUATIONS, screens
from harness.tab import Tab


@pytest.mark.parametrize("situation", SITUATIONS)
@pytest.mark.sweep
def test_every_link_opens_and_every_button_works(situation):
    tab = situation()
    buttons = {}
    for route, screen in screens(tab):
        assert "can't be shown" not in screen.get_text(), route
        assert ("panel=" in route) == bool(tab.regions["panel"]), route
        assert not screen.select("img, script, [onerror]"), route
        for button in screen.select("[data-act]:not([disabled], .refused)"):
            action = json.loads(button["data-act"])
            buttons[action.get("do") or action["app"], *action] = route, action

    assert len(buttons) >= 5
    for route, action in buttons.values():
        copy = Tab(dict(tab.records))
        copy.route = route
        response = copy.act(action)
        # Only the grave refuses what it shows.
        assert not response.get("refused") or "died a hero" in response["announce"], action
