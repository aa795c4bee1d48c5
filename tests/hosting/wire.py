"""Just enough of a Flet client to talk to a server of ours without a browser."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

import msgpack
from websockets.sync.client import ClientConnection, connect

from dos_app.hosting.server.conversation import BUNDLE

REGISTER, EVENT = 1, 3
FOR_THE_PAGE = b"\1\0\0\0\0"  # begins a packet that is not Flet's
_seconds = count()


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


def new_buttons(socket: ClientConnection) -> dict[int, str]:
    """The buttons drawn in answer to all that was sent so far: each one's contents, by its id."""
    found = {}

    def note(control: dict) -> dict:
        if control.get("on_click"):
            found[control["_i"]] = repr(control)
        return control

    socket.send('{"echo": 0}')
    for packet in iter(_packets(socket).__next__, FOR_THE_PAGE + b'{"echo": 0}'):
        if not packet.startswith(FOR_THE_PAGE):
            msgpack.unpackb(packet[1:], strict_map_key=False, object_hook=note)
    return found


def first_buttons(socket: ClientConnection) -> dict[int, str]:
    """The buttons of a page that has just been visited."""
    while not (found := new_buttons(socket)):
        pass
    return found


def tap(socket: ClientConnection, control: int) -> dict[int, str]:
    """Tap a control by its id, which may be another page's. Returns the buttons that appear."""
    click(socket, control)
    return new_buttons(socket)


def click(socket: ClientConnection, control: int) -> None:
    touch = {"time": next(_seconds)}  # a second after the last, so it is no double tap
    socket.send(json.dumps({"touch": touch}))
    _send(socket, EVENT, {"target": control, "name": "click", "data": None})


def _register(socket: ClientConnection, resume: str) -> str:
    page = {"route": "/", "web": True, "platform": "linux", "width": 360, "height": 740}
    _send(socket, REGISTER, {"session_id": resume, "page_name": "", "page": page})
    # A message for the page can come between Flet's own.
    for_flet = (packet[1:] for packet in _packets(socket) if not packet.startswith(FOR_THE_PAGE))
    answers = (msgpack.unpackb(packet, strict_map_key=False) for packet in for_flet)
    return next(body["session_id"] for action, body in answers if action == REGISTER)


def _packets(socket: ClientConnection) -> Iterator[bytes]:
    while True:
        message = io.BytesIO(socket.recv(30, decode=False))
        if message.read(1) != BUNDLE:
            yield message.getvalue()
            continue
        while length := message.read(4):
            yield message.read(int.from_bytes(length, "big"))


def _send(socket: ClientConnection, action: int, body: dict[str, Any]) -> None:
    socket.send(b"\0" + msgpack.packb([action, body]))
