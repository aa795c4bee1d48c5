"""The web application: the guard first, then Flet's WebSocket or the client's files."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import flet as ft
from flet_web.fastapi import FletApp, app_manager
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from dos_app.hosting.guard import Guard
from dos_app.hosting.static import StaticFiles
from dos_app.i18n import _, best_language, speaking
from dos_app.ui.browser import Browser, current_browser
from dos_app.ui.host import Host

Draw = Callable[[ft.Page, Host], None]
Preview = Callable[[Host], object]


class _Connection(FletApp):  # type: ignore[misc]
    def send_message(self, message: Any) -> None:
        """Flet formats each message for a log that is off, which can take longer than a tap."""
        super().send_message(_Unlogged(message.action, message.body))


@dataclass(repr=False)
class _Unlogged:
    action: object
    body: object


class WebApp:
    def __init__(self, load: Callable[[], Draw], guard: Guard, preview: Preview) -> None:
        self._load = load
        self._guard = guard
        self._preview = preview
        self._static = StaticFiles()
        # Flet keeps every entry point that it is given, so there is one for each role.
        self._entries: dict[Host, Callable[[ft.Page], None]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        admitted = None
        if self._guard.trusts(request.headers.get("host", ""), request.headers.get("origin")):
            client = request.client.host if request.client else ""
            admitted = self._guard.admit(scope["path"], client)
        if scope["type"] == "http":
            response = await self._respond(request, *admitted) if admitted else _refusal(request)
            await response(scope, receive, send)
            self._load()  # the screens are imported while the browser starts its engine
        elif admitted and admitted[1] == "/ws":
            await self._converse(admitted[0], scope, receive, send)
        else:
            await WebSocket(scope, receive, send).close()

    async def _respond(self, request: HTTPConnection, host: Host, path: str) -> Response:
        if request.scope["method"] not in ("GET", "HEAD"):
            return PlainTextResponse("Method not allowed", 405, {"Allow": "GET, HEAD"})
        if not path:
            return RedirectResponse(request.scope["path"] + "/")
        return await self._static.respond(path[1:], request.headers, partial(self._preview, host))

    async def _converse(self, host: Host, scope: Scope, receive: Receive, send: Send) -> None:
        """Flet files a session under its WebSocket's path, so only the same secret resumes it."""
        entry = self._entries.setdefault(host, lambda page: self._load()(page, host))
        registered = has_page = False

        def tell(text: str) -> None:
            # Through Flet's queue, so that "drawn" cannot overtake the picture.
            if has_page:  # a client without our page gets only Flet's own messages
                connection.send_data_channel_frame(0, text.encode())

        async def hear() -> Message:
            nonlocal has_page
            message = await receive()
            while (text := message.get("text")) is not None:  # Flet's own packets are binary
                has_page = True
                await asyncio.sleep(0)  # taps that came first are handled first
                browser.hear(text)
                message = await receive()
            if message["type"] == "websocket.disconnect" and not registered:
                conversation.cancel()  # Flet would wait for ever on one that never began
            return message

        async def say(message: Message) -> None:
            nonlocal registered
            registered = registered or message["type"] == "websocket.send"
            # If a send to a phone that has just left raised, Flet would never free its session.
            with suppress(OSError, RuntimeError):
                await send(message)

        connection = _Connection(asyncio.get_running_loop(), app_manager.executor, entry, None)
        browser = Browser(tell)
        current_browser.set(browser)
        conversation = asyncio.create_task(connection.handle(WebSocket(scope, hear, say)))
        with suppress(asyncio.CancelledError):
            await conversation


def _refusal(request: HTTPConnection) -> Response:
    tags = request.headers.get("accept-language", "").lower().split(",")
    with speaking(best_language(tag.strip()[:2] for tag in tags)):
        text = _("This link does not open the table. Use the one that the computer shows.")
    return PlainTextResponse(text, 403)
