"""Keeps a name in Hebrew or Arabic from reordering the numbers beside it."""

import re

_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f\u202b\u202e\u2067"
_RIGHT_TO_LEFT += "\U00010800-\U00010fff\U0001e800-\U0001efff"
_ANY = re.compile(f"[{_RIGHT_TO_LEFT}]")
# Tags, and the elements that take no markup inside, are matched first so as to be passed over.
_RUN = re.compile(
    r"<(textarea|option|title)\b.*?</\1>|<[^>]*>"
    f"|([{_RIGHT_TO_LEFT}](?:[^A-Za-z<&·→×$\\[\\]\\n]*[{_RIGHT_TO_LEFT}])?)",
    re.DOTALL,
)


def isolated(html: str) -> str:
    if not _ANY.search(html):
        return html
    return _RUN.sub(lambda found: f"<bdi>{found[2]}</bdi>" if found[2] else found[0], html)
