"""`pyrules build` and `pyrules serve`, from the checkout and installed outside it."""

import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from harness.chromium import PHONE, launch
from harness.player import Player
from harness.server import served
from harness.situations import gm_with_house_rules, gurps_fight
from pyrules.cli import main, network

ROOT = Path(__file__).parents[2]


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True)


def lose_a_hit_point(player):
    player.tap("Try an example in Conan", "Lose 1 HP")
    player.reload()
    player.sees("HP 12/13")


def wheel(folder):
    uv("build", "--wheel", "--out-dir", folder, ROOT)
    (built,) = folder.glob("*.whl")
    return built


def git_url(_):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_installed_outside_the_checkout_it_serves_the_app(phone, tmp_path, source):
    environment = tmp_path / "environment"
    uv("venv", "--python", sys.executable, environment)
    uv("pip", "install", "--python", environment, source(tmp_path))
    (command,) = environment.glob("*/pyrules")
    with served(installed=command) as url:
        player = Player(phone(), url)
        lose_a_hit_point(player)
        player.page.goto(f"{url}rules/conan/")
        player.sees("Atrophy")


def test_the_app_plays_on_plain_http_under_another_name(playwright, tmp_path):
    with (
        served() as url,
        launch(playwright, "--host-resolver-rules=MAP table.test 127.0.0.1") as browser,
    ):
        page, errors = browser.new_page(**PHONE), []
        page.on("pageerror", lambda error: errors.append(error))
        player = Player(page, url.replace("127.0.0.1", "table.test"))
        assert page.evaluate("isSecureContext") is False
        lose_a_hit_point(player)
        assert [entry.text for entry in player.export(tmp_path).journal] == ["HP 13 → 12."]
        player.tap("All heroes", "Scan a code")
        player.sees("Scanning needs https")
        assert player.front.get_by_role("textbox", name="The link").is_visible()
        player.tap("Close", "Save this page")
        assert b"Brenna the Reaver" in player.download("Save with my heroes", tmp_path).read_bytes()
    assert errors == []


def test_served_to_the_network_an_invitation_leads_to_the_address_for_phones(phone, tmp_path):
    if not (addresses := network.network_addresses("0.0.0.0")):
        pytest.skip("this machine has no network")
    with served("--host") as url:
        gm = Player(phone(), url)
        gm.tap("Run a campaign")
        gm.fill("The campaign's name", "Tuesday")
        gm.tap("Open the GM's screen", "Invite players")
        assert gm.link.startswith(url.replace("127.0.0.1", addresses[0]) + "#/link/")
        assert "this machine only" not in gm.front.inner_text()


def test_the_address_for_phones_is_not_that_of_a_container_or_a_tunnel(monkeypatch):
    own = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "100.64.0.7", "169.254.3.4", "10.0.0.23"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=one) for one in own])
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: [adapter])
    assert network.network_addresses("0.0.0.0") == ["10.0.0.23", "100.64.0.7", "172.17.0.1"]
    assert network.network_addresses("127.0.0.1") == []


@pytest.mark.parametrize("command", ["export", "back_up"])
@pytest.mark.parametrize("situation", [gm_with_house_rules, gurps_fight])
def test_a_build_refuses_the_gms_own_files(situation, command, tmp_path, capsys):
    file = tmp_path / "campaign.json"
    file.write_text(situation().download(command))
    assert main(["build", str(tmp_path / "site"), "--campaign", str(file)]) == 1
    assert re.search("a private file.*Invite players → File", capsys.readouterr().err)
    assert not (tmp_path / "site").exists()


def test_a_port_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--port", str(port)]) == 1
    assert f"Can't listen on 127.0.0.1:{port}" in capsys.readouterr().err


def test_a_build_leaves_a_strangers_folder_alone(tmp_path, capsys):
    (tmp_path / "index.html").write_text("my blog")
    assert main(["build", str(tmp_path)]) == 1
    assert "didn't build" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my blog"]


def test_a_second_build_removes_its_old_files_and_no_others(site_folder, tmp_path):
    out = shutil.copytree(site_folder, tmp_path / "site")
    old, ours = out / "engine" / "library-old.bin", out / "CNAME"
    old.touch()
    ours.touch()
    with (out / ".pyrules-files").open("a") as inventory:
        inventory.write("\nengine/library-old.bin")
    assert main(["build", str(out)]) == 0
    assert (old.exists(), ours.exists()) == (False, True)


def test_a_site_offers_only_the_relay_that_it_was_built_with(site_folder, tmp_path):
    assert main(["build", str(tmp_path), "--relay", " WSS://relay.test/mqtt "]) == 0
    for page in ("index.html", "pyrules-offline.html"):
        assert '"relay": "wss://relay.test/mqtt"' in (tmp_path / page).read_text()
        assert '"relay": ""' in (site_folder / page).read_text()


@pytest.mark.parametrize(
    ("relay", "cause"),
    [("https://relay.test", "starts with wss://"), ("wss://gm:secret@relay.test", "password")],
)
def test_a_build_refuses_a_relay_that_is_wrong_or_private(relay, cause, tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["build", str(tmp_path), "--relay", relay])
    assert cause in capsys.readouterr().err
