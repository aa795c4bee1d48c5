"""Just enough of a Flet client to talk to a server of ours without a browser."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgpack
from websockets.sync.client import ClientConnection, connect

REGISTER = 1


@contextmanager
def visit(url: str, resume: str = "", **options: Any) -> Iterator[tuple[ClientConnection, str]]:
    """Connect to the page at `url`. Gives the socket, and the session that the server chose."""
    with connect(f"ws{url.removeprefix('http')}ws", max_size=None, proxy=None, **options) as socket:
        page = {"route": "/", "web": True, "platform": "linux", "width": 360, "height": 740}
        hello = {"session_id": resume, "page_name": "", "page": page}
        socket.send(b"\0" + msgpack.packb([REGISTER, hello]))
        _, reply = msgpack.unpackb(socket.recv(30, decode=False)[1:], strict_map_key=False)
        yield socket, reply["session_id"]


def read_until(socket: ClientConnection, text: str) -> bytes:
    heard = b""
    while text.encode() not in heard:
        heard += socket.recv(30, decode=False)
    return heard
