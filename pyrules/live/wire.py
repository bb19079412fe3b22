"""A message as a topic and a text. What comes in is untrusted."""

from pyrules.base.errors import InvalidInput
from pyrules.base.files import read_json, write_json
from pyrules.base.records import structure, unstructure
from pyrules.live.messages import (
    Dispatch,
    Mail,
    Message,
    Player,
    Presence,
    Receipts,
    Scene,
    Sheet,
    Shown,
)

# It rises with any change to a message, or to a move that an envelope can hold.
VERSION = 1
MAX_TEXT = 256_000

_KINDS: dict[str, type[Message]] = {
    kind.__name__.lower(): kind
    for kind in (Player, Sheet, Scene, Shown, Dispatch, Mail, Receipts, Presence)
}
PRESENCE = "presence"
FOR_THE_GM = ("player/+", "sheet/+", "mail/+/+", "receipts/+/+")


class OtherVersion(InvalidInput):
    def __init__(self, version: int) -> None:
        super().__init__("It comes from another version of pyrules.")
        self.is_newer = version > VERSION


def for_a_player(hero_id: str) -> tuple[str, ...]:
    own = (f"dispatch/{hero_id}", f"mail/{hero_id}/+", f"receipts/{hero_id}/+")
    return ("scene", "shown", "player/+", *(own if hero_id else ()))


def topic_of(message: Message) -> str:
    kind = type(message).__name__.lower()
    match message:
        case Player() | Sheet():
            return f"{kind}/{message.device}"
        case Dispatch():
            return f"{kind}/{message.hero}"
        case Mail():
            return f"{kind}/{message.addressee}/{message.sender}"
        case Receipts():
            return f"{kind}/{message.sender}/{message.addressee}"
    return kind


def written(message: Message) -> str:
    return write_json({"version": VERSION, "data": unstructure(message)})


def read(topic: str, text: str) -> Message:
    kind, data = _KINDS.get(topic.partition("/")[0]), read_json(text, MAX_TEXT)
    if (version := structure(data.get("version"), int)) != VERSION:
        raise OtherVersion(version)
    message = structure(data.get("data"), kind) if kind else None
    if message is None or topic_of(message) != topic:
        raise InvalidInput("It doesn't belong to its topic.")
    if isinstance(message, Mail):
        ends = {(one.sender, one.addressee) for one in message.envelopes}
        if ends - {(message.sender, message.addressee)}:
            raise InvalidInput("It holds another's envelopes.")
    return message
