"""Keeps the outcome of each slow step under a digest of its inputs."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from .sources import Files

_KEPT_PER_STEP = 12


def digest(*inputs: Files) -> str:
    hashed = hashlib.sha256()
    for files in inputs:
        for name, content in sorted(files.items()):
            hashed.update(f"{name}\0{len(content)}\0".encode())
            hashed.update(content)
    return hashed.hexdigest()[:16]


def cached(step: str, key: str, make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills. It appears whole or not at all, so builds can overlap."""
    parent = Path(os.environ.get("PYRULES_CACHE") or user_cache_path("pyrules")).absolute() / step
    folder = parent / key
    if not folder.exists():
        parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=parent, prefix=".") as scratch:
            draft = Path(scratch, key)
            draft.mkdir()
            make(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():  # else another build got there first
                    raise
    os.utime(folder)
    _forget_oldest(parent)
    return folder


def _forget_oldest(parent: Path) -> None:
    for folder in sorted(parent.glob("[!.]*"), key=os.path.getmtime)[:-_KEPT_PER_STEP]:
        shutil.rmtree(folder, ignore_errors=True)
