"""What the snapshot of a started engine holds."""

import builtins

import pytest

from harness.tab import Tab
from pyrules.app import tour
from pyrules.app.session import Session


@pytest.mark.parametrize("campaign", ["conan", "pendragon"])
def test_after_the_tour_a_stored_hero_opens_with_nothing_left_to_compile(campaign, monkeypatch):
    tab, compiled = Tab().example(campaign), []
    tour.walk(Session())

    def noting(source, name, *more, real=compile, **options):
        compiled.append(name)
        return real(source, name, *more, **options)

    monkeypatch.setattr(builtins, "compile", noting)
    again = tab.reloaded()
    again.go(tab.route)
    assert "HP" in again.text("main")
    assert compiled == []
