"""One page's WebSocket: Flet's own packets, and the web page's messages beside them."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import cache

import flet as ft
from flet_web.fastapi import FletApp, app_manager
from starlette.types import Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from dos_app.flet_patches import sender_to_page, skip_log_formatting
from dos_app.ui.page.browser import Browser, current_browser
from dos_app.ui.page.host import Host

Draw = Callable[[ft.Page, Host], None]

BUNDLE = b"\2"  # begins several packets, each behind its length. served.js unpacks them.


async def converse(draw: Draw, host: Host, scope: Scope, receive: Receive, send: Send) -> None:
    """Run a Flet session over one page's WebSocket.

    Flet files a session under its WebSocket's path, so only the same secret resumes it.
    """
    registered = has_page = False
    outbox: asyncio.Queue[bytes] = asyncio.Queue()

    def send_to_page(text: str) -> None:
        if has_page:  # a client without our web page gets only Flet's own messages
            send_in_turn(text)

    async def receive_for_flet() -> Message:
        nonlocal has_page
        message = await receive()
        while (text := message.get("text")) is not None:  # Flet's own packets are binary
            has_page = True
            await asyncio.sleep(0)  # taps that came first are handled first
            browser.receive(text)
            message = await receive()
        if message["type"] == "websocket.disconnect" and not registered:
            conversation.cancel()  # Flet would wait for ever on one that never began
        return message

    async def send_for_flet(message: Message) -> None:
        nonlocal registered
        if message["type"] == "websocket.send":
            registered = True
            outbox.put_nowait(message["bytes"])
        else:
            await send_unless_gone(message)

    async def empty_outbox() -> None:
        # A tap can redraw two parts. If the client got them one by one, it might draw a frame
        # between them, and the second would have to wait for that.
        while True:
            packets = [await outbox.get()]
            while has_page and not outbox.empty():
                packets.append(outbox.get_nowait())
            await send_unless_gone({"type": "websocket.send", "bytes": _bundled(packets)})

    async def send_unless_gone(message: Message) -> None:
        # If a send to a phone that has just left raised, Flet would never free its session.
        with suppress(OSError, RuntimeError):
            await send(message)

    connection = FletApp(asyncio.get_running_loop(), app_manager.executor, _entry(draw, host), None)
    skip_log_formatting(connection)
    send_in_turn = sender_to_page(connection)
    browser = Browser(send_to_page)
    current_browser.set(browser)
    conversation = asyncio.create_task(
        connection.handle(WebSocket(scope, receive_for_flet, send_for_flet))
    )
    sending = asyncio.create_task(empty_outbox())
    conversation.add_done_callback(lambda _done: sending.cancel())
    with suppress(asyncio.CancelledError):
        await conversation


@cache  # Flet keeps every entry point that it is given, so there is one for each role
def _entry(draw: Draw, host: Host) -> Callable[[ft.Page], None]:
    return lambda page: draw(page, host)


def _bundled(packets: list[bytes]) -> bytes:
    if len(packets) == 1:
        return packets[0]
    return BUNDLE + b"".join(len(packet).to_bytes(4, "big") + packet for packet in packets)
