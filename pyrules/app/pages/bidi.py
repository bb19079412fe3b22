"""Keeps a name in Hebrew or Arabic from reordering the numbers beside it."""

import re

_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f\u202b\u202e\u2067"
_RIGHT_TO_LEFT += "\U00010800-\U00010fff\U0001e800-\U0001efff"
_ANY = re.compile(f"[{_RIGHT_TO_LEFT}]")
_RUN = re.compile(f"[{_RIGHT_TO_LEFT}](?:[^A-Za-z&·→×$\\[\\]\\n]*[{_RIGHT_TO_LEFT}])?")
# Tags, and the elements that take no markup inside, are matched first so as to be passed over.
_TEXT = re.compile(r"<(textarea|option|title)\b.*?</\1>|<[^>]*>|([^<]+)", re.DOTALL)


def isolated(html: str) -> str:
    return _TEXT.sub(_isolated, html) if _ANY.search(html) else html


def _isolated(found: re.Match[str]) -> str:
    if not found[2] or not _ANY.search(found[2]):
        return found[0]
    # One span round the whole, or a grid would give the name and its number a line each.
    return "<span>{}</span>".format(_RUN.sub(r"<bdi>\g<0></bdi>", found[2]))
