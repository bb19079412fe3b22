"""Disables each button whose move a closed document bars, whichever template drew it."""

import html
import re

from pyrules.base.files import read_json
from pyrules.engine import playing
from pyrules.engine.document import Document

# What users type is escaped, so these match only the templates' own tags.
_TAG = re.compile(r"<(/form|form|button)\b[^>]*>")
_ACTION = re.compile(r"""data-(?:act|form)=(["'])(.*?)\1""")


def with_barred_disabled(screen: str, document: Document) -> str:
    in_barred_form = False

    def marked(tag: re.Match[str]) -> str:
        nonlocal in_barred_form
        action = _ACTION.search(tag[0])
        verb = action and read_json(html.unescape(action[2])).get("do")
        is_barred = bool(verb and playing.barred(document, verb))
        if tag[1] != "button":
            in_barred_form = is_barred
        elif is_barred or (in_barred_form and not action):
            return f"{tag[0][:-1]} disabled>"
        return tag[0]

    return _TAG.sub(marked, screen)
