"""Pictures, as base64. The browser decodes and scales them."""

import re
from typing import Annotated

from pyrules.base.errors import InvalidInput

LONGEST_THUMBNAIL = 8000
_BASE64 = re.compile(r"[A-Za-z0-9+/]*={0,2}")
_JPEG = "/9j/"
# How a JPEG, a PNG, a GIF and a WebP begin.
_SIGNATURES = (_JPEG, "iVBORw0KGg", "R0lGOD", "UklGR")


def is_picture(text: str) -> bool:
    return text.startswith(_SIGNATURES) and len(text) % 4 == 0 and bool(_BASE64.fullmatch(text))


def is_thumbnail(text: str) -> bool:
    return len(text) <= LONGEST_THUMBNAIL and text.startswith(_JPEG) and is_picture(text)


def _thumbnail(text: str) -> str:
    if text and not is_thumbnail(text):
        raise InvalidInput("is not a small JPEG")
    return text


Thumbnail = Annotated[str, _thumbnail]
