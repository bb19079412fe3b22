"""A message as a link, a QR code and a file, and a link as it is pasted back."""

import re
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlsplit

from markupsafe import Markup

from pyrules.app.context import Device
from pyrules.app.routes import Route
from pyrules.base.errors import InvalidInput
from pyrules.house_rules import BOOK, HouseRule
from pyrules.table import links
from pyrules.table.messages import Grants, Invitation, Message, Report, Rule

_MARKER = "#/link/"
# Any mask scans. Trying all eight for the best would take seconds on a phone.
_QR_MASK = 2


@dataclass(frozen=True)
class ShareLinks:
    payload: str
    # Each is empty where the message is too long for it, even when it is cut down.
    link: str
    chat_link: str
    qr_link: str
    # All but the portrait, where there is one.
    faceless_link: str = ""

    @property
    def is_local(self) -> bool:
        return urlsplit(self.link).hostname in ("localhost", "127.0.0.1", "::1")

    @property
    def qr(self) -> Markup:
        return _qr(self.qr_link)


def _address(device: Device) -> str:
    # A saved page's own address names the sender's folders, and opens nowhere else.
    return "pyrules-offline.html" if device.address.startswith("file:") else device.address


def site_campaign(device: Device) -> Invitation | None:
    return _invitation(device.site_campaign) if device.site_campaign else None


@lru_cache(maxsize=1)
def _invitation(payload: str) -> Invitation | None:
    message = links.unpack(payload)
    return message if isinstance(message, Invitation) else None


def rule_link(invitation: Invitation, rule: HouseRule, device: Device) -> str:
    """Its page, on a site that was built with it; else a link that carries it. None if secret."""
    built = site_campaign(device)
    if rule.is_secret:
        return ""
    if (
        built
        and built.party == invitation.party
        and built.house.get(rule.id)
        and not device.saved_page
    ):
        return f"{device.address.rpartition('/')[0]}/rules/{BOOK}/#{rule.id}"
    return _address(device) + _MARKER + links.pack(Rule.of(invitation, rule))


def share_links(message: Message, device: Device) -> ShareLinks:
    address = _address(device)
    payloads = [links.pack(message)]
    if isinstance(message, Report | Grants) and len(address + _MARKER + payloads[0]) > links.MAX_QR:
        payloads += map(links.pack, message.shorter())
    forms = [address + _MARKER + payload for payload in payloads]

    def fullest(limit: int) -> str:
        return next((form for form in forms if len(form) <= limit), "")

    link = forms[0] if len(forms[0]) <= links.MAX_LINK else ""
    has_face = isinstance(message, Report) and message.thumbnail and forms[1:]
    cut = fullest(links.MAX_CHAT), fullest(links.MAX_QR)
    return ShareLinks(payloads[0], link, *cut, forms[1] if has_face else "")


def live_links(invitation: Invitation, packed_pass: str, device: Device) -> ShareLinks:
    """It has no payload, as no file holds a pass."""
    link = f"{_address(device)}{_MARKER}{links.pack(invitation)}/{packed_pass}"
    return ShareLinks("", link, link, link)


@lru_cache(maxsize=4)
def _qr(link: str) -> Markup:
    import segno

    code = segno.make_qr(link, error="L", mask=_QR_MASK)
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=4))


def pasted(text: str) -> Message:
    found = re.search(r"(?:#|%23)/link/(.*)", text, re.DOTALL)
    if found is None:
        raise InvalidInput(f"That is not a pyrules link, which has “{_MARKER}” in it.")
    return links.unpack(found[1])


def route_of(message: Message) -> Route:
    return Route(("link", links.pack(message)))


def pasted_route(text: str) -> Route:
    """With the pass that ends a live invitation."""
    route = route_of(pasted(text))
    live = re.search(r"(?:#|%23)/link/[\w-]+/([\w-]+)", "".join(text.split()), re.ASCII)
    return Route((*route.parts, live[1])) if live else route
