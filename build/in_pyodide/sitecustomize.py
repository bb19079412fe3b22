"""Shipped in the library, where Python imports it first. Spares each start some repeated work.

It reaches into the standard library of the pinned Python, and the rules suite runs on top of it.
"""

import dataclasses
import inspect
import marshal
from contextlib import suppress
from hashlib import sha1
from types import CodeType, SimpleNamespace
from typing import Any

# The methods that `dataclass` writes for each class, by their source's digest.
methods: dict[bytes, CodeType] = {}
with suppress(OSError):
    methods = marshal.loads(globals()["__loader__"].get_data("dataclass-methods"))


def _run_compiled(source: str, *namespaces: dict[str, Any]) -> None:
    key = sha1(source.encode()).digest()[:8]
    if key not in methods:
        methods[key] = compile(source, "<string>", "exec")
    exec(methods[key], *namespaces)


vars(dataclasses)["exec"] = _run_compiled
# A class with no docstring is given its signature as one, which is slow and never read.
vars(dataclasses)["inspect"] = SimpleNamespace(**vars(inspect) | {"signature": lambda _: ""})
