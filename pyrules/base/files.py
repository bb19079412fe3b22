"""The one door through which JSON files come in, and the limits on them."""

import json
import re
from itertools import accumulate
from typing import Any

from pyrules.base.errors import InvalidInput

MAX_FILE_BYTES = 32 * 1024 * 1024
MAX_NESTING = 64
# A value takes far more memory than its bytes. Past this many, a file needs four bytes for each.
MANY_VALUES = 1_000_000

Json = dict[str, Any]

_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_XML_ROOT = re.compile(r"[\ufeff\s]*+(?:<[?!][^>]*+>\s*+)*+<([\w.:-]+)")
_OLD_GCS_ROOT = re.compile(r"character|template|\w+_list")
_STRUCTURED = re.compile(rb'[^\w{<]*+(\{\s*"|<\?xml|<gca5|<!doctype html)', re.IGNORECASE)
# As signed bytes, an opening bracket is +1 and a closing one −1.
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_NO_MARKS = bytes(set(range(256)) - set(b'[{]}"'))


def read_json(source: str | bytes, limit: int = MAX_FILE_BYTES) -> Json:
    """The object that a file holds, in any of JSON's encodings, with or without a BOM."""
    if not isinstance(source, str | bytes | bytearray):
        raise InvalidInput(f"A file is text or bytes, not {type(source).__name__}.")
    if len(source) > limit:
        raise InvalidInput(f"The file is over the limit of {limit >> 20} MB.")
    if not source.strip():
        raise InvalidInput("The file is empty.")
    _refuse_xml(source[:1000])
    text = _decoded(source)
    values = text.count(",") + 2 * (text.count("[") + text.count("{"))
    if values > max(MANY_VALUES, len(text) // 4):
        raise InvalidInput("The file holds far more values than any hero, sheet or backup does.")
    if _nesting(text) > MAX_NESTING:
        raise InvalidInput(f"The file nests deeper than the limit of {MAX_NESTING} levels.")
    try:
        document = json.loads(text, parse_constant=_refuse_constant)
        if _ESCAPED_SURROGATE.search(text):
            # JSON can spell half of an emoji, which no file or page could be written with.
            whole = write_json(document).encode(errors="replace")
            document = json.loads(whole, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        raise InvalidInput(
            "The file is not JSON, or is damaged or cut short: "
            f"reading stopped at line {error.lineno}, column {error.colno}."
        ) from None
    except ValueError:
        raise InvalidInput("The file holds a number that can't be read.") from None
    if not isinstance(document, dict):
        raise InvalidInput("The file is JSON, but holds no hero or sheet.")
    return document


def is_structured(content: bytes) -> bool:
    """Whether a file starts as JSON, XML or a web page does, and so is no plain text."""
    return bool(_STRUCTURED.match(content[:1000].replace(b"\0", b"")))


def _decoded(source: str | bytes) -> str:
    try:
        raw = source.encode() if isinstance(source, str) else source
        return raw.decode(json.detect_encoding(raw))
    except UnicodeError:
        raise InvalidInput("The file is not UTF-8 text, as a hero's file is.") from None


def write_json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _refuse_xml(start: str | bytes) -> None:
    """Looked for before decoding, as XML names its own encoding."""
    text = start if isinstance(start, str) else start.replace(b"\0", b"").decode(errors="ignore")
    root = found[1].lower() if (found := _XML_ROOT.match(text)) else ""
    if root == "gca5":
        raise InvalidInput(
            "The file is a character from GURPS Character Assistant (GCA), which pyrules can't "
            "read. Build the hero here, or enter them in GCS and open that sheet."
        )
    if _OLD_GCS_ROOT.fullmatch(root):
        raise InvalidInput(
            "The file is XML, which GCS wrote before version 4.20, and pyrules reads its JSON. "
            "Convert it with the converter on gurpscharactersheet.com, then open it in today's "
            "GCS and save it again."
        )
    if root:
        raise InvalidInput("The file is XML or a web page, and neither a hero nor a GCS file.")


def _refuse_constant(name: str) -> None:
    raise ValueError(name)


def _nesting(text: str) -> int:
    """Measured before parsing: in a browser, a parser that runs out of stack kills Python."""
    marks = text.encode().replace(b"\\\\", b"").replace(b'\\"', b"").translate(_STEPS, _NO_MARKS)
    outside_strings = b"".join(marks.replace(b'""', b"").split(b'"')[::2])
    return max(accumulate(memoryview(outside_strings).cast("b")), default=0)
