"""The two ways to a live table, each a site and a relay on loopback that a test can kill."""

import getpass
import os
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
import trustme

from harness.server import ROOT, serving
from harness.waiting import PATIENCE_SECONDS
from pyrules.app.live.transport import Pass


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Relay:
    """`site` is the app's address, and `address` the relay's."""

    user = password = ""
    # The file of the authority that signed the relay's certificate.
    authority = None

    def new_pass(self):
        return Pass(self.address, os.urandom(32).hex(), self.user, self.password)

    def kill(self):
        """It keeps nothing, and says goodbye to no one."""
        self.process.kill()
        self.process.communicate()

    def restart_if_killed(self):
        if self.process.poll() is not None:
            self.start()


class OwnRelay(Relay):
    """`pyrules serve`, on plain http. Killing it takes the site too."""

    def __init__(self):
        self.port = free_port()
        self.site = f"http://127.0.0.1:{self.port}/"
        self.address = f"ws://127.0.0.1:{self.port}/relay"

    def start(self):
        command = [sys.executable, "-m", "pyrules.cli", "serve", "--port", str(self.port)]
        self.process = subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)
        assert self.site in self.process.stdout.readline()


class Mosquitto(Relay):
    """Behind TLS and a password. A browser must be told to ignore its certificate's authority."""

    user, password = "table", "open-sesame"

    def __init__(self, folder):
        self.program = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")
        if self.program is None:
            pytest.skip("Mosquitto is not installed")
        self.port, self.config = free_port(), folder / "mosquitto.conf"
        self.address = f"wss://127.0.0.1:{self.port}/mqtt"
        authority, self.authority = trustme.CA(), folder / "authority.pem"
        authority.cert_pem.write_to_path(self.authority)
        self.certificate, pem = authority.issue_cert("127.0.0.1"), folder / "relay.pem"
        self.certificate.private_key_and_cert_chain_pem.write_to_path(pem)
        passwords = folder / "passwords"
        passwords.write_text(f"{self.user}:{self.password}\n")
        subprocess.run(["mosquitto_passwd", "-U", passwords], check=True)
        settings = {
            "user": getpass.getuser(),
            "log_dest": "none",
            "set_tcp_nodelay": "true",
            "password_file": passwords,
            "listener": f"{self.port} 127.0.0.1",
            "socket_domain": "ipv4",
            "protocol": "websockets",
            "certfile": pem,
            "keyfile": pem,
        }
        lines = [f"{name} {value}" for name, value in settings.items()]
        # Mosquitto 2.0.11 won't start with WebSockets alone.
        self.config.write_text("\n".join([*lines, f"listener {free_port()} 127.0.0.1", ""]))

    def start(self):
        self.process = subprocess.Popen([self.program, "-c", self.config])
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not _is_listening(self.port):
            assert self.process.poll() is None and time.monotonic() < deadline
            time.sleep(0.05)


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(relay):
    relay.start()
    try:
        yield relay
    finally:
        relay.kill()


def own_relay():
    return running(OwnRelay())


@contextmanager
def mosquitto(site_folder, folder):
    """With the built site on https."""
    relay, tls = Mosquitto(folder), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    relay.certificate.configure_cert(tls)
    with serving(site_folder, tls=tls) as relay.site, running(relay):
        yield relay
