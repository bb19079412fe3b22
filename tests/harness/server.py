"""Serves a folder on loopback, under a subfolder as most hosts would; or runs the command."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from ssl import SSLContext
from threading import Thread

from pyrules.cli.serving import SiteHandler

ROOT = Path(__file__).parents[2]
SUBFOLDER = "/our/table/"


class SubfolderHandler(SiteHandler):
    def translate_path(self, path: str) -> str:
        inside = path.startswith(SUBFOLDER)
        return super().translate_path(path.removeprefix(SUBFOLDER) if inside else "/not-found")


def recording(sent: list[Path]) -> type[SiteHandler]:
    """A handler that notes each file whose bytes it sends, and not one that the browser has."""

    class RecordingHandler(SubfolderHandler):
        def copyfile(self, source, outputfile) -> None:
            sent.append(Path(source.name))
            super().copyfile(source, outputfile)

    return RecordingHandler


@contextmanager
def serving(
    folder: Path, handler: type[SiteHandler] = SubfolderHandler, tls: SSLContext | None = None
) -> Iterator[str]:
    """The site's address, ending in a slash."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, True, do_handshake_on_connect=False)
            # A browser breaks off its first handshake, before it lets the certificate pass.
            server.handle_error = lambda *_: None
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http{'s' * bool(tls)}://127.0.0.1:{server.server_port}{SUBFOLDER}"
        finally:
            server.shutdown()


@contextmanager
def served(*options: str, installed: Path | None = None) -> Iterator[str]:
    """The address that `pyrules serve` prints, from this checkout or else as installed."""
    command = [installed] if installed else [sys.executable, "-m", "pyrules.cli"]
    variables = {k: v for k, v in os.environ.items() if not installed or k != "PYTHONPATH"}
    with subprocess.Popen(
        [*command, "serve", "--port", "0", *options],
        cwd=installed.parent if installed else ROOT,
        env=variables,
        stdout=subprocess.PIPE,
    ) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline().decode())[0]
        finally:
            server.terminate()
