"""Lets a search in either spelling find a rule, and puts the rules before the pages on code."""

import json
import re
from pathlib import Path

AMERICAN = {
    "armour": "armor",
    "colour": "color",
    "defence": "defense",
    "favour": "favor",
    "honour": "honor",
    "licence": "license",
    "manoeuvre": "maneuver",
    "levelled": "leveled",
    "recognise": "recognize",
}
_OTHER = AMERICAN | {american: british for british, american in AMERICAN.items()}
# They name nearly every term, and often.
_ON_CODE = ("manual/api/", "manual/benchmark/", "manual/developing/", "manual/stored-format/")
_SMALL_BOOST = 0.001


def add_to_index(index: Path) -> None:
    search = json.loads(index.read_text("utf-8"))
    for section in search["docs"]:
        if found := _other_spellings(section["text"]):
            section["text"] += f" <p>Also spelt {', '.join(found)}.</p>"
        # A tag weighs as a title does, where a word in the text weighs little.
        if found := _other_spellings(section["title"]):
            section["tags"] = found
        if section["location"].startswith(_ON_CODE):
            section["boost"] = _SMALL_BOOST
    index.write_text(json.dumps(search, separators=(",", ":")), "utf-8")


def _other_spellings(text: str) -> list[str]:
    """As whole words, so that "Defences" is found by "defenses" too."""
    words = dict.fromkeys(re.findall(r"[a-z]+", text.lower()))
    return [
        word.replace(own, other) for word in words for own, other in _OTHER.items() if own in word
    ]
