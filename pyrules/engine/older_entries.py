"""Journal entries as they were stored when each had one slot for a roll, damage and a wound."""

from typing import Any

_SLOTS = ("roll", "damage", "wound")


def with_events(entries: Any) -> Any:
    """A page of old entries is never written again, so this serves every version."""
    return [*map(_with_events, entries)] if isinstance(entries, list) else entries


def _with_events(entry: Any) -> Any:
    if not isinstance(entry, dict) or not any(slot in entry for slot in _SLOTS):
        return entry
    events = [{slot: entry[slot]} for slot in _SLOTS if entry.get(slot)]
    if isinstance(entry.get("roll"), dict):
        roll = dict(entry["roll"])
        damage = [roll.pop("damage", None)]
        if isinstance(strike := roll.pop("strike", None), dict):
            roll["landing"] = {key: one for key, one in strike.items() if key != "more_damage"}
            more = strike.get("more_damage")
            damage += more if isinstance(more, list) else ()
        events[:1] = [{"roll": roll}, *({"damage": one} for one in damage if one)]
    return {key: one for key, one in entry.items() if key not in _SLOTS} | {"events": events}
