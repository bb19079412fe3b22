"""A pass: making one, and carrying it at the end of an invitation's link."""

import base64
import os
import re
from urllib.parse import urlsplit

from pyrules.app.live.transport import Pass
from pyrules.base.errors import InvalidInput
from pyrules.base.fields import shown

KEY_BYTES = 32
LONGEST_PART = 200
_SCHEMES = {"": "wss", "https": "wss", "wss": "wss", "http": "ws", "ws": "ws"}
# Chat apps drop punctuation from a link's end, so a letter closes it.
_END = "z"


def new_pass(relay: str, user: str = "", password: str = "") -> Pass:
    if max(map(len, (relay, user, password))) > LONGEST_PART or "\n" in user + password:
        raise InvalidInput(
            f"An address, a user or a password is one line of {LONGEST_PART} at most."
        )
    return Pass(_address(relay), os.urandom(KEY_BYTES).hex(), user.strip(), password)


def _address(typed: str) -> str:
    scheme, _, rest = typed.strip().rpartition("://")
    example = "such as wss://relay.example.org/mqtt"
    if not rest:
        raise InvalidInput(f"Give the address of a relay, {example}.")
    if "@" in rest.partition("/")[0]:
        raise InvalidInput("Put the user and the password in their own fields, not in the address.")
    address = f"{_SCHEMES.get(scheme.lower())}://{rest}"
    try:
        parts = urlsplit(address)
        is_sound = parts.hostname and parts.port != 0 and not re.search(r"[\s\\#]", rest)
    except ValueError:
        is_sound = False
    if scheme.lower() not in _SCHEMES or not is_sound:
        raise InvalidInput(f"{shown(typed)} is not a relay's WebSocket address, {example}.")
    return address


def host_of(table_pass: Pass) -> str:
    return urlsplit(table_pass.relay).netloc


def packed(table_pass: Pass) -> str:
    rest = "\n".join((table_pass.relay, table_pass.user, table_pass.password)).encode()
    whole = bytes.fromhex(table_pass.key) + rest + b"\n"
    return base64.urlsafe_b64encode(whole).decode().rstrip("=") + _END


def unpacked(text: str) -> Pass:
    body = re.split(r"[^A-Za-z0-9_-]", text[: 16 * LONGEST_PART], maxsplit=1)[0][:-1]
    try:
        whole = base64.urlsafe_b64decode(body + "==")
        relay, user, password, end = whole[KEY_BYTES:].decode().split("\n")
        if not end:
            return Pass(_address(relay), whole[:KEY_BYTES].hex(), user, password)
    except ValueError:
        pass
    raise InvalidInput("This live invitation was cut short or changed. Scan the GM's code again.")
