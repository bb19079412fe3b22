"""Shipped in the library, where Python imports it first. Spares each start some repeated work.

It reaches into the standard library of the pinned Python, and the rules suite runs on top of it.
"""

import dataclasses
import inspect
import marshal
import os
import struct
import zipimport
from contextlib import suppress
from functools import lru_cache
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


def _stored_file(archive: str, entry: tuple[Any, ...]) -> bytes:
    """The library is never compressed, so a file is a slice of it, after a local header."""
    size, start, descriptor = entry[2], entry[4], os.open(archive, os.O_RDONLY)
    try:
        name, extra = struct.unpack_from("<HH", os.pread(descriptor, 30, start), 26)
        return os.pread(descriptor, size, start + 30 + name + extra)
    finally:
        os.close(descriptor)


vars(dataclasses)["exec"] = _run_compiled
# A class with no docstring is given its signature as one, which is slow and never read.
vars(dataclasses)["inspect"] = SimpleNamespace(**vars(inspect) | {"signature": lambda _: ""})
# zipimport loads each module twice: once only to learn its file's name.
vars(zipimport)["_get_module_code"] = lru_cache(1)(vars(zipimport)["_get_module_code"])
# Its own reader sets up a buffered file for each module.
vars(zipimport)["_get_data"] = _stored_file
