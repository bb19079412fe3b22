"""The campaign that a site is built with."""

from pyrules.app.storage import backup
from pyrules.app.storage.kinds import kind_of
from pyrules.base.errors import InvalidInput
from pyrules.base.files import read_json
from pyrules.table import links
from pyrules.table.messages import Invitation

_ADVICE = "Use the file from “Invite players → File”."


def public_campaign(content: bytes) -> Invitation:
    """From an invitation's file alone, since the file lies beside the site's public sources."""
    data = read_json(content, backup.MAX_READ_BYTES)
    stated = data.get("format")
    if stated == links.FORMAT:
        message = links.from_document({key: one for key, one in data.items() if key != "libraries"})
        if not isinstance(message, Invitation):
            raise InvalidInput(f"This is not an invitation. {_ADVICE}")
        if message.house.public == message.house:
            return message
    elif not (kind_of(stated) or stated in (backup.FORMAT, backup.RESCUE_FORMAT)):
        raise InvalidInput(f"This is not an invitation. {_ADVICE}")
    raise InvalidInput(
        "This is a private file, such as the GM's export with its secret tables and foes. "
        f"{_ADVICE} If this one is in a public repository, take it out of the history too."
    )
