"""Just enough of a Flet client to talk to a server of ours without a browser."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgpack
from websockets.sync.client import ClientConnection, connect

REGISTER, EVENT = 1, 3


@contextmanager
def visit(url: str, resume: str = "", **options: Any) -> Iterator[tuple[ClientConnection, str]]:
    """Connect to the page at `url`. Gives the socket, and the session that the server chose."""
    with connect(f"ws{url.removeprefix('http')}ws", max_size=None, proxy=None, **options) as socket:
        yield socket, _register(socket, resume)


def read_until(socket: ClientConnection, text: str) -> bytes:
    heard = b""
    while text.encode() not in heard:
        heard += socket.recv(30, decode=False)
    return heard


def tap_everything(socket: ClientConnection) -> None:
    """Tap each control that a new server can have made, for any page, and wait for its answer."""
    for control in range(1000):
        for name in ("click", "tap"):
            _send(socket, EVENT, {"target": control, "name": name, "data": None})
        if control % 100 == 99:  # Flet searches the whole page for each unknown control
            socket.send("{}")
            read_until(socket, "\1\0\0\0\0{}")
    _register(socket, "")  # answered only after all that came before


def _register(socket: ClientConnection, resume: str) -> str:
    page = {"route": "/", "web": True, "platform": "linux", "width": 360, "height": 740}
    _send(socket, REGISTER, {"session_id": resume, "page_name": "", "page": page})
    while True:
        packet = socket.recv(30, decode=False)
        if packet[0]:  # a message for the page, which can come between Flet's own
            continue
        action, body = msgpack.unpackb(packet[1:], strict_map_key=False)
        if action == REGISTER:
            return body["session_id"]


def _send(socket: ClientConnection, action: int, body: dict[str, Any]) -> None:
    socket.send(b"\0" + msgpack.packb([action, body]))
