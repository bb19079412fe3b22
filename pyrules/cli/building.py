"""`pyrules build`."""

import sys
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from pyrules.base.errors import InvalidInput
from pyrules.cli.campaigns import public_campaign
from pyrules.cli.heroes import read_file

_BUILDER = "pyrules_builder"
# Lists what a build wrote, which is all that the next one may remove.
_INVENTORY = ".pyrules-files"


def build(
    out: Path, campaign: Path | None = None, relay: str = "", is_served: bool = False
) -> None:
    invitation = read_file(campaign, public_campaign) if campaign else None
    earlier = _earlier_files(out)
    print("Building the site (up to a minute, the first time)…", file=sys.stderr)
    files = builder().build_site(invitation, relay, is_served)
    out.mkdir(parents=True, exist_ok=True)
    # Before the files, so that a build that is cut short still knows them as its own.
    _write_inventory(out, earlier | set(files))
    builder("sources").write_tree(out, files)
    for name in earlier - set(files):
        (out / name).unlink()
    _write_inventory(out, set(files))
    print(f"Wrote {len(files)} files to {out}.", file=sys.stderr)


def builder(module: str = "") -> ModuleType:
    """The package in build/, or one of its modules, from the wheel's copy or the checkout."""
    if _BUILDER not in sys.modules:
        package = Path(__file__).parents[1]
        root = package / "_source" if (package / "_source").exists() else package.parent
        spec = spec_from_file_location(_BUILDER, root / "build" / "__init__.py")
        assert spec and spec.loader
        sys.modules[_BUILDER] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules[_BUILDER])
    return import_module(f".{module}", _BUILDER)


def _earlier_files(out: Path) -> set[str]:
    if (out / _INVENTORY).exists():
        listed = set((out / _INVENTORY).read_text(encoding="utf-8").splitlines())
        return listed & {path.relative_to(out).as_posix() for path in out.rglob("*")}
    if out.exists() and any(out.iterdir()):
        raise InvalidInput(f"{out} holds files that pyrules didn't build. Name a new folder.")
    return set()


def _write_inventory(out: Path, names: set[str]) -> None:
    (out / _INVENTORY).write_text("\n".join(sorted(names)), encoding="utf-8")
