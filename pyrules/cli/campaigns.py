"""The campaign that a site is built with."""

from dataclasses import replace

from pyrules.base.errors import InvalidInput
from pyrules.base.files import read_json
from pyrules.engine import stored
from pyrules.table import links
from pyrules.table.messages import Invitation
from pyrules.table.party_document import PartyDocument


def public_campaign(content: bytes) -> Invitation:
    """From an invitation's file or a GM's export: all that the players may see, and no more."""
    data = read_json(content)
    if data.get("format") == links.FORMAT:
        message = links.from_document({key: one for key, one in data.items() if key != "libraries"})
        if isinstance(message, Invitation):
            return replace(message, house=message.house.public)
    # A campaign with encounters is exported as a backup.
    parties = [data] if data.get("format") == PartyDocument.FORMAT else data.get("parties")
    if isinstance(parties, list) and len(parties) == 1 and isinstance(parties[0], dict):
        return stored.read_document(parties[0], PartyDocument).state.invitation()
    raise InvalidInput("This is not one campaign. Use the file from “Invite players”.")
