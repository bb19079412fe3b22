"""The relay of `pyrules serve`: amqtt on loopback, reached through the site's own port."""

import asyncio
import logging
import selectors
import socket
from concurrent.futures import Future
from threading import Thread

from amqtt.broker import Broker
from websockets import Subprotocol
from websockets.asyncio.server import ServerConnection, serve

from pyrules.app.live.transport import MAX_LIVE_BYTES

MAX_CONNECTIONS = 64
# A client may send several messages in one frame.
_MAX_FRAME_BYTES = 32 * MAX_LIVE_BYTES
# A phone that has gone to sleep is missed after two of these.
_PING_SECONDS = 10


def start_relay() -> int:
    """Its port. It keeps nothing on disk, and ends with the process."""
    # Both take each phone that drops off for a fault.
    for library in ("amqtt", "transitions", "websockets"):
        logging.getLogger(library).setLevel(logging.CRITICAL)
    port: Future[int] = Future()

    def run() -> None:
        try:
            asyncio.run(_relay(port))
        except Exception as error:
            port.set_exception(error)

    Thread(target=run, daemon=True).start()
    return port.result()


async def _relay(port: Future[int]) -> None:
    broker = Broker(
        {
            "listeners": {"default": {"type": "external"}},
            "plugins": {
                "amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}
            },
            "session_expiry_interval": 10,
        }
    )
    await broker.start()

    async def admit(connection: ServerConnection) -> None:
        if len(connection.server.connections) <= MAX_CONNECTIONS:
            await broker.ws_connected(connection, "default")

    async with serve(
        admit,
        "127.0.0.1",
        0,
        subprotocols=[Subprotocol("mqtt")],
        compression=None,  # What is sealed doesn't shrink.
        max_size=_MAX_FRAME_BYTES,
        ping_interval=_PING_SECONDS,
        ping_timeout=_PING_SECONDS,
    ) as server:
        port.set_result(next(iter(server.sockets)).getsockname()[1])
        await server.serve_forever()


def pass_through(client: socket.socket, opening: bytes, relay_port: int) -> None:
    """Joins a client to the relay until either hangs up. `opening` is what it has said so far."""
    with (
        socket.create_connection(("127.0.0.1", relay_port)) as relay,
        selectors.DefaultSelector() as selector,
    ):
        for one, other in ((client, relay), (relay, client)):
            one.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            selector.register(one, selectors.EVENT_READ, (one, other))
        relay.sendall(opening)
        while True:
            for key, _ in selector.select():
                source, target = key.data
                if not (data := source.recv(1 << 16)):
                    return
                target.sendall(data)
