"""Finds the manual's pages, for the navigation and the index."""

from pathlib import Path

from mkdocs.utils.meta import get_data

_FIRST = (
    *("players", "fights", "building", "gms", "gcs", "offline"),
    *("hosting", "house-rules", "api", "stored-format"),
)


def manual_pages(docs: Path) -> dict[str, str]:
    """Titles by path, in reading order. A page that `_FIRST` doesn't name comes after those."""
    found = {path.stem: path for path in sorted(docs.glob("manual/*.md"))}
    names = dict.fromkeys([*(name for name in _FIRST if name in found), *found])
    return {f"manual/{name}.md": _title(found[name]) for name in names}


def _title(path: Path) -> str:
    text, _ = get_data(path.read_text(encoding="utf-8"))
    return next((line[2:] for line in text.splitlines() if line.startswith("# ")), path.stem)
