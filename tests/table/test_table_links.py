import base64
import json
import tracemalloc
import zlib
from random import Random

import pytest

import pyrules
from pyrules import InvalidInput
from pyrules.engine.state import GivenGrant
from pyrules.engine.stored import NewerVersion
from pyrules.table import links
from pyrules.table.messages import Grants, Invitation, grant_envelope
from pyrules.table.reporting import report

HOSTILE = "<img src=x onerror=alert(1)> {{7*7}} 🐉"
GLORY = GivenGrant("g1", "adventure", {"glory": 90, "title": HOSTILE})
MESSAGES = {
    "invitation": Invitation("t1", HOSTILE, "conan", {"starting_wealth": "2000"}),
    "report": report(pyrules.new("pendragon", {"name": HOSTILE}), 1_800_000_000),
    "grant": Grants("Logres", "pendragon", (grant_envelope("t1", 0, "h1", GLORY),)),
}
each_message = pytest.mark.parametrize("message", MESSAGES.values(), ids=MESSAGES)


def payload_of(content):
    raw = content if isinstance(content, bytes) else json.dumps(content).encode()
    return base64.urlsafe_b64encode(zlib.compress(raw)).decode().rstrip("=") + "z"


@each_message
def test_a_message_comes_back_from_its_link_and_its_file_with_text_untouched(message):
    payload = links.pack(message)
    assert payload.replace("-", "").replace("_", "").isalnum() and payload.isascii()
    assert links.unpack(payload) == message
    assert links.from_document(json.loads(json.dumps(links.document(message)))) == message


@each_message
def test_a_link_survives_line_wrapping_and_the_end_of_a_sentence(message):
    payload = links.pack(message)
    assert links.unpack(f" {payload[:60]}\r\n{payload[60:]}).\n") == message


@each_message
def test_a_link_cut_short_at_any_length_says_so(message):
    payload = links.pack(message)
    for length in range(len(payload)):
        for ending in ("", "…"):
            with pytest.raises(InvalidInput, match="cut short"):
                links.unpack(payload[:length] + ending)


@each_message
def test_a_changed_character_never_gives_another_message(message):
    payload, refused = links.pack(message), 0
    for at, old in enumerate(payload):
        try:
            new = "B" if old == "A" else "A"
            assert links.unpack(payload[:at] + new + payload[at + 1 :]) == message
        except InvalidInput:
            refused += 1
    assert refused > 0.95 * len(payload)


def test_a_link_is_bounded_after_decompression():
    bomb = payload_of(b" " * 30_000_000)
    assert len(bomb) < links.MAX_UNPACKED
    tracemalloc.start()
    try:
        with pytest.raises(InvalidInput, match="256 kB"):
            links.unpack(bomb)
        assert tracemalloc.get_traced_memory()[1] < 8 * links.MAX_UNPACKED
    finally:
        tracemalloc.stop()


def test_a_file_has_the_same_bound():
    with pytest.raises(InvalidInput, match="256 kB"):
        links.from_document(links.document(MESSAGES["grant"]) | {"more": "x" * 300_000})


def test_a_newer_link_asks_for_an_update():
    with pytest.raises(NewerVersion, match="Update the app"):
        links.unpack(payload_of(links.document(MESSAGES["grant"]) | {"version": links.VERSION + 1}))


@pytest.mark.parametrize(
    "change",
    [
        {"campaign": "traveller"},
        {"campaign": "CONAN"},
        {"name": "x" * 201},
        {"settings": {"starting_wealth": -1}},
        {"settings": {"__class__": 1}},
        {"script": "alert(1)"},
    ],
)
def test_an_invitation_is_checked_field_by_field(change):
    document = links.document(MESSAGES["invitation"])
    document["data"]["body"] |= change
    with pytest.raises(InvalidInput, match="damaged"):
        links.unpack(payload_of(document))


@pytest.mark.parametrize(
    "body",
    [
        {"do": "rename", "name": "X"},
        {"do": "accept_grants", "grants": [{"id": "g", "verb": "undo"}]},
    ],
)
def test_a_link_of_grants_carries_no_other_move(body):
    document = links.document(MESSAGES["grant"])
    document["data"]["envelopes"][0]["body"] = body
    with pytest.raises(InvalidInput, match="a GM doesn't grant"):
        links.unpack(payload_of(document))


@pytest.mark.parametrize("payload", ["<script>", "%41%41", "é" * 9, payload_of(b"[" * 9000)])
def test_text_that_is_no_link_is_invalid(payload):
    with pytest.raises(InvalidInput):
        links.unpack(payload)


@each_message
def test_junk_in_any_field_is_refused_or_else_can_be_sent_on(message):
    junk = [None, True, -1, 0.5, 10**30, "", "\ud800", [], [[]], {}, {"x": 1}, 1e308]
    chance, document, refused = Random(3), links.document(message), 0
    for _ in range(150):
        data = document["data"] | {chance.choice(list(document["data"])): chance.choice(junk)}
        try:
            opened = links.unpack(payload_of(document | {"data": data}))
        except InvalidInput:
            refused += 1
        else:
            assert links.unpack(links.pack(opened)) == opened
    assert refused > 75


def test_a_knights_report_fits_a_qr_code():
    assert len(links.pack(MESSAGES["report"])) < links.MAX_QR - 200
