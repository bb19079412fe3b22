"""Reading, computing and offering the moves of a GCS sheet ten times the usual size."""

import gc
import json
import time
from statistics import fmean

import pyrules
from benchmark.bench import Bench
from benchmark.table import Row

_LISTS = ("traits", "skills", "spells", "equipment", "other_equipment")


def measure(bench: Bench) -> list[Row]:
    usual = json.loads(bench.sheet.read_bytes())
    copies = {name: [_copy(usual.get(name, []), n) for n in range(1, 10)] for name in _LISTS}
    large = usual | {name: sum(copies[name], usual.get(name, [])) for name in _LISTS}
    texts = json.dumps(usual), json.dumps(large)
    # As in the app, the collector is kept off what was there before: here, the benchmark itself.
    gc.collect()
    gc.freeze()
    runs = [[_milliseconds(text) for text in texts] for _ in range(6 * bench.runs)]
    gc.unfreeze()
    # A median would count the collector's full pass in the long run, and never in the short one.
    once, tenfold = map(fmean, zip(*runs, strict=True))
    return [
        Row("`loads`, `sheet` and `offers` at ten times the rows", tenfold, once, "the sheet", 12)
    ]


def _copy(value: object, number: int, key: str = "") -> object:
    """With ids and names of its own, so that a copy's bonuses and defaults stay within it."""
    if isinstance(value, dict):
        return {name: _copy(inner, number, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [_copy(inner, number) for inner in value]
    if key == "id" and isinstance(value, str):
        return f"{value[:-2]}_{number}"
    return f"{value} {number}" if key in ("name", "qualifier") and isinstance(value, str) else value


def _milliseconds(text: str) -> float:
    start = time.process_time()
    hero = pyrules.apply(pyrules.loads(text), {"do": "start_adventure"})
    pyrules.sheet(hero)
    pyrules.offers(hero)
    return (time.process_time() - start) * 1000
