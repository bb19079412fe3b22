"""What the worker and the builder call. `site/js/protocol.js` describes the messages."""

import json
import traceback

from pyrules.app import tour
from pyrules.app.session import Session

_session = Session()


def handle(text: str) -> str:
    request = json.loads(text)
    if request.get("idle"):
        _session.read_ahead()
        return "{}"
    try:
        return json.dumps(_session.respond(request))
    except Exception as fault:
        traceback.print_exc()
        return json.dumps(_session.apologise(request, fault))


def warm_up() -> None:
    """Plays a throwaway session, so that a snapshot holds the loaded templates and converters."""
    tour.walk(Session())


def first_screen(site_campaign: str = "") -> dict[str, str]:
    """The home screen with no heroes, which the page carries ready made."""
    request = {"route": "/", "device": {"site_campaign": site_campaign}}
    regions: dict[str, str] = Session().respond(request)["screen"]["regions"]
    return regions
