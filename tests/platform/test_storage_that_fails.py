"""Storage is full, blocked or private, or one hero is far larger than the rest."""

import pytest
from device_storage import go_home, has_hp, hero_file, listed, moves, records, stored_heroes
from playwright.sync_api import expect

import pyrules

FILL_UP = """() => {
    localStorage.removeItem("pyrules-screen");
    for (let size = 1 << 22, n = 0; size; n++) {
        try { localStorage.setItem(`f${n}`, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""
MAKE_ROOM = "Object.keys(localStorage).filter(k => k[0] == 'f').map(k => delete localStorage[k])"
DATABASE_IS_FULL = """{
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (value, key) {
        if (value.length > 1e6) throw new DOMException("Full", "QuotaExceededError");
        return put.call(this, value, key);
    };
}"""


def blocking(*names):
    """As Chromium answers when site data is blocked."""
    refuse = "{get() { throw new DOMException('Access is denied', 'SecurityError'); }}"
    return "".join(f"Object.defineProperty(window, '{name}', {refuse});" for name in names)


def banner(player):
    return player.page.locator("#unsaved")


def test_with_storage_full_the_move_stays_and_a_lasting_banner_offers_it(play, tmp_path):
    player = play()
    player.import_file(hero_file(tmp_path, "Valeria"))
    player.page.evaluate(FILL_UP)
    player.tap("Lose 1 HP", "Lose 1 HP")
    has_hp(player, 8)
    assert moves(stored_heroes(player.page)["Valeria"]) == []
    player.tab("Journal")
    player.tab("Sheet")
    expect(banner(player)).to_be_visible()

    elsewhere = play()
    elsewhere.import_file(player.download("Download my heroes", tmp_path))
    elsewhere.tap("Valeria")
    has_hp(elsewhere, 8)

    player.page.evaluate(MAKE_ROOM)
    player.tap("Lose 1 HP")
    expect(banner(player)).to_be_hidden()
    assert moves(stored_heroes(player.page)["Valeria"]) == ["HP 10 → 9.", "HP 9 → 8.", "HP 8 → 7."]


@pytest.mark.parametrize("blocked", [["localStorage"], ["localStorage", "indexedDB"]], ids=str)
def test_with_storage_blocked_the_app_plays_and_offers_the_download(play, tmp_path, blocked):
    player = play(blocking(*blocked))
    expect(banner(player)).to_be_hidden()
    player.import_file(hero_file(tmp_path, "Valeria", rolls=150))
    player.tap("Lose 1 HP")
    has_hp(player, 9)
    expect(banner(player)).to_be_visible()

    rescue = player.download("Download my heroes", tmp_path)
    hero = player.export(tmp_path)
    go_home(player)
    player.import_file(rescue)
    player.sees("1 here already")
    assert len(hero.journal) == 151


def test_storage_that_is_blocked_in_mid_play_takes_no_hero_from_memory(play, tmp_path):
    player = play()
    player.import_file(hero_file(tmp_path, "Valeria"))
    player.page.evaluate(f"() => {{ {blocking('localStorage')} }}")
    player.tap("Lose 1 HP")
    has_hp(player, 9)
    expect(banner(player)).to_be_visible()


def test_a_portrait_and_a_long_journal_leave_local_storage_to_the_others(play, tmp_path):
    large = hero_file(tmp_path, "Amra", rolls=3000, portrait_bytes=6_000_000)
    player = play()
    player.import_file(large)
    player.import_file(hero_file(tmp_path, "Valeria"))
    expect(banner(player)).to_be_hidden()
    assert sum(map(len, records(player.page).values())) < 50_000

    player.reload()
    go_home(player)
    assert listed(player) == ["Amra", "Valeria"]
    player.tap("Amra")
    assert player.export(tmp_path / "out") == pyrules.loads(large.read_bytes())


def test_a_portrait_that_the_database_refuses_holds_up_no_other_hero(play, tmp_path):
    player = play(DATABASE_IS_FULL)
    player.import_file(hero_file(tmp_path, "Amra", portrait_bytes=2_000_000))
    expect(banner(player)).to_be_visible()
    player.import_file(hero_file(tmp_path, "Valeria"))
    player.tap("Lose 1 HP")
    assert moves(stored_heroes(player.page)["Valeria"]) == ["HP 10 → 9."]


def test_with_no_database_a_large_portrait_stays_out_of_local_storage(play, tmp_path):
    player = play(blocking("indexedDB"))
    player.import_file(hero_file(tmp_path, "Amra", rolls=200, portrait_bytes=3_000_000))
    assert sum(map(len, records(player.page).values())) < 100_000
    player.reload()
    player.tab("Journal")
    player.sees("the portrait")
    assert len(player.export(tmp_path / "out").journal) == 200
