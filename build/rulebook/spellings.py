"""Lets a search in American spelling find rules that are written in British."""

import json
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


def add_to_index(index: Path) -> None:
    search = json.loads(index.read_text("utf-8"))
    for section in search["docs"]:
        words = f"{section['title']} {section['text']}".lower()
        if found := [other for own, other in AMERICAN.items() if own in words]:
            section["text"] += f" <p>Also spelt {', '.join(found)}.</p>"
    index.write_text(json.dumps(search, separators=(",", ":")), "utf-8")
