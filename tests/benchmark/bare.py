"""The baseline: stock Pyodide of the shipped version, with nothing imported."""

import shutil
from pathlib import Path

from pyrules.cli.building import builder

_STOCK = (
    "pyodide.js",
    "pyodide.asm.js",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
_HEAD = '<!doctype html><link rel="icon" href="data:,">'
_PAGES = {
    "worker.html": f"""{_HEAD}<script>
        started = new Promise((resolve) => {{
            new Worker("worker.js").onmessage = () => resolve(performance.now());
        }});
    </script>""",
    "worker.js": 'importScripts("pyodide.js"); loadPyodide().then(() => postMessage(null));',
}


def write_bare_site(folder: Path) -> Path:
    for name in _STOCK:
        shutil.copy(builder("tools").pyodide_folder() / name, folder)
    for name, text in _PAGES.items():
        (folder / name).write_text(text)
    return folder
