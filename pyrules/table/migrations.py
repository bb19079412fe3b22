"""Version 1 of a message and of a party, rewritten as version 2."""

import re
from typing import Any

from pyrules.base.files import Json
from pyrules.base.records import structure
from pyrules.engine.outline import Outline

# A version 1 report had only the sheet's text. These are its lines as that version wrote them.
_BASICS = ("ST", "DX", "IQ", "HT", "Will", "Per", "Dodge", "Block")
_KNIGHTLY_SKILLS = ("Awareness", "Sword", "Lance")
_WHOLE = re.compile(r"(-?\d{1,6})(?: \[.*)?")


def report_from_1(report: Any) -> Json:
    data = structure(report, dict[str, Any])
    outline = structure(data.get("outline"), Outline)
    stats = {line.name: line.value for line in outline.stats}
    lists = {part.title: {one.name: one.value for one in part.lines} for part in outline.sections}
    hp, _, max_hp = stats.get("HP", "").partition("/")
    numbers = {
        "basics": _levels({name: stats.get(name, "") for name in _BASICS}),
        **_levels({"hp": hp, "max_hp": max_hp, "checked_glory": stats.get("Glory in checks", "")}),
    }
    if lists:
        skills = {name: stats.get(name, "") for name in _KNIGHTLY_SKILLS}
        numbers["skills"] = _levels(skills | lists.get("Skills", {}) | lists.get("Passions", {}))
    if re.fullmatch(r"\d{1,6}(\.\d{1,4})?", speed := stats.get("Basic Speed", "")):
        numbers["speed"] = speed
    return data | {"numbers": numbers}


def party_from_1(stored: Json) -> Json:
    party = structure(stored.get("party"), dict[str, Any])
    members = [report_from_1(one) for one in structure(party.get("members", ()), tuple[Any, ...])]
    grants = [
        # Each grant then had a link of its own.
        sent | {"link": structure(sent.get("grant"), dict[str, Any]).get("id")}
        for sent in structure(party.get("grants", ()), tuple[dict[str, Any], ...])
    ]
    head = {"format": stored.get("format"), "version": 2}
    head |= {"id": party.get("id"), "campaign": party.get("campaign")}
    return head | {"state": party | {"members": members, "grants": grants}}


def _levels(texts: dict[str, str]) -> Json:
    found = {name: _WHOLE.fullmatch(text.replace("−", "-")) for name, text in texts.items()}
    return {name: int(match[1]) for name, match in found.items() if match}
