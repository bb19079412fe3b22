"""Which of GCS's many kinds of file a document is."""

from pyrules.base.errors import InvalidInput
from pyrules.base.fields import whole_number
from pyrules.base.files import Json
from pyrules.gcs.ids import is_tid

OLDEST_VERSION = 2
VERSION = 5

SHEET = "character sheet"
TEMPLATE = "template"
MODIFIERS = "modifier library"
LIBRARIES = {
    "equipment library": "items",
    "skill library": "skills",
    "spell library": "spells",
    "trait library": "traits",
}
_EMPTY = "library with no rows"
_BY_TYPE = {
    "character": SHEET,
    "template": TEMPLATE,
    "advantage_list": "trait library",
    "trait_list": "trait library",
    "skill_list": "skill library",
    "spell_list": "spell library",
    "equipment_list": "equipment library",
    "modifier_list": MODIFIERS,
    "eqp_modifier_list": MODIFIERS,
    "note_list": "note library",
}
_BY_ID = {"A": SHEET, "B": TEMPLATE, "L": "loot sheet", "C": "campaign file"}
_BY_ROW_ID = {"t": "trait", "s": "skill", "q": "skill", "p": "spell", "r": "spell"}
_BY_ROW_ID |= {"e": "equipment", "m": "modifier", "f": "modifier", "n": "note"}
_LISTS = {"traits", "advantages", "skills", "spells", "equipment"}
_SETTINGS = {"rows", "locations", "attributes", "block_layout", "common_options", "file_type"}


def _version(document: Json) -> int | None:
    try:
        return whole_number(document.get("version"))
    except InvalidInput:
        return None


def kind_of(document: Json) -> str:
    """What the file is, in words; nothing if it isn't from GCS."""
    if _version(document) is None or "format" in document:
        return ""
    if named := _BY_TYPE.get(str(document.get("type"))):
        return named
    key, rows = document.get("id"), document.get("rows")
    if is_tid(key) and str(key)[0] in _BY_ID:
        return _BY_ID[str(key)[0]]
    if "profile" in document or "total_points" in document:
        return SHEET
    if rows == [] or ("rows" in document and rows is None):
        return _EMPTY
    first = rows[0].get("id") if isinstance(rows, list) and isinstance(rows[0], dict) else None
    if is_tid(first) and (row := _BY_ROW_ID.get(str(first)[0].lower())):
        return f"{row} library"
    if _LISTS & document.keys():
        return SHEET if "attributes" in document else TEMPLATE
    return "settings file" if _SETTINGS & document.keys() else ""


def is_gcs(document: Json) -> bool:
    return bool(kind_of(document))


def is_library(document: Json) -> bool:
    return kind_of(document) in LIBRARIES


def checked_version(document: Json) -> int:
    kind, version = kind_of(document), _version(document) or 0
    if not kind:
        raise InvalidInput("The file is JSON, but is neither a pyrules hero nor a GCS file.")
    if version > VERSION:
        raise InvalidInput(
            f"This GCS {kind} is version {version}, which is newer than the version {VERSION} "
            "that pyrules reads. Update pyrules, and open it again."
        )
    if version < OLDEST_VERSION:
        raise InvalidInput(
            f"This GCS {kind} is version {version}, which is older than pyrules reads. "
            "Open it in GCS and save it again."
        )
    return version


def require_sheet(document: Json) -> int:
    """The version of a character sheet. Any other file is refused by name."""
    version, kind = checked_version(document), kind_of(document)
    if kind != SHEET:
        advice = "Choose a .gcs file."
        if kind == TEMPLATE:
            advice = "Build a new hero from it."
        elif kind in (*LIBRARIES, MODIFIERS):
            advice = "Open it as a library, to pick rows from it."
        raise InvalidInput(f"This is a GCS {kind}, not a character sheet. {advice}")
    if not document.get("attributes"):
        raise InvalidInput(
            "This GCS sheet has no list of attributes: it is damaged, or from a GCS older than "
            "pyrules reads. Open it in GCS and save it again."
        )
    return version
