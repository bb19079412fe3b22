"""QR codes read through Chromium's fake camera, which plays a file of frames."""

import io
from contextlib import contextmanager

import pytest
import segno
from PIL import Image, ImageFilter
from playwright.sync_api import expect

import pyrules
from harness.chromium import PHONE, launch
from harness.player import Player
from harness.waiting import until, until_offline_ready
from pyrules.app import sharing
from pyrules.app.examples import EXAMPLES
from pyrules.table.messages import Invitation
from pyrules.table.reporting import report

WIDTH, HEIGHT = 1280, 720
WITHOUT_DETECTOR = "delete window.BarcodeDetector"
WATCH_THE_CAMERA = """
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wanted) => (window.stream = await open(wanted));
"""
INVITATION = sharing.share_links(Invitation("t", "Tuesday", "conan"), sharing.Device()).qr_link


def hero_code(name):
    hero = pyrules.new("conan", EXAMPLES["conan"] | {"name": name})
    return sharing.share_links(report(hero, 0), sharing.Device("https://example.org/")).qr_link


def frame(link):
    """Held a little askew and out of focus, in YUV 4:2:0."""
    file = io.BytesIO()
    segno.make_qr(link, error="L").save(file, kind="png", scale=8)
    code = Image.open(file).convert("L").resize((620, 620), Image.BICUBIC)
    picture = Image.new("L", (WIDTH, HEIGHT), 90)
    picture.paste(code, (330, 50))
    picture = picture.rotate(4, Image.BICUBIC, fillcolor=90).filter(ImageFilter.GaussianBlur(0.7))
    return b"FRAME\n" + picture.tobytes() + bytes([128]) * (WIDTH * HEIGHT // 2)


@pytest.fixture
def filming(playwright, tmp_path):
    @contextmanager
    def phone_that_sees(*links, before=WITHOUT_DETECTOR):
        video = tmp_path / "camera.y4m"
        header = f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F2:1 Ip A1:1 C420jpeg\n".encode()
        video.write_bytes(header + b"".join(frame(link) * 3 for link in links))
        flags = ("--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={video}")
        with launch(playwright, *flags, "--use-fake-ui-for-media-stream") as browser:
            context = browser.new_context(**PHONE)
            context.add_init_script(f"{before};{WATCH_THE_CAMERA}")
            yield context.new_page()

    return phone_that_sees


def test_the_gm_scans_one_player_after_another_with_no_network(filming, site_url):
    with filming(hero_code("Amra"), hero_code("Bêlit")) as page:
        requested = []
        page.on("request", lambda request: requested.append(request.url))
        gm = Player(page, site_url)
        until_offline_ready(page)
        assert not [url for url in requested if "decoder" in url]
        page.context.set_offline(True)
        gm.tap("Run a campaign")
        gm.fill("The campaign's name", "Tuesday")
        gm.tap("Open the GM's screen", "Add a hero", "Scan their codes")
        expect(page.locator("#scanned li")).to_have_count(2)
        gm.tap("Close")
        gm.sees("2 in the party", "Amra", "Bêlit")
        until(page, "!stream.active")


def test_a_player_scans_an_invitation_from_a_saved_page(filming, site_folder):
    with filming(INVITATION) as page:
        player = Player(page, (site_folder / "pyrules-offline.html").as_uri())
        player.tap("Scan a code")
        expect(page.locator("#main")).to_contain_text("You are invited")
        until(page, "!stream.active")


def test_the_browsers_own_detector_is_used_where_there_is_one(filming, site_url):
    detector = f"""window.BarcodeDetector = class {{
        static getSupportedFormats = async () => ["qr_code"];
        detect = async (video) => video.videoWidth ? [{{ rawValue: "{INVITATION}" }}] : [];
    }}"""
    with filming("not a link", before=detector) as page:
        Player(page, site_url).tap("Scan a code")
        expect(page.locator("#main")).to_contain_text("You are invited")


def test_a_refused_camera_falls_back_on_paste(phone, site_url):
    page = phone()
    page.add_init_script(
        "navigator.mediaDevices.getUserMedia = async () => "
        "{ throw new DOMException('Permission denied', 'NotAllowedError') }"
    )
    player = Player(page, site_url)
    player.tap("Scan a code")
    expect(page.get_by_text("The camera can't be used")).to_be_visible()
    player.fill("The link", INVITATION)
    player.tap("Open the link")
    player.sees("You are invited")
