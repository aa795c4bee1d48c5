"""The web application: the guard first, then Flet's WebSocket or the client's files."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket

from dos_app.hosting.server.guard import Guard
from dos_app.hosting.server.static import StaticFiles
from dos_app.i18n import _, best_language, speaking
from dos_app.ui.page.host import Host

PageData = Callable[[Host, list[str]], object]  # for a visitor, and their browser's languages
Converse = Callable[[Host, Scope, Receive, Send], Awaitable[None]]  # holds one page's WebSocket


class WebApp:
    """The ASGI application that the server runs."""

    def __init__(self, ready: Awaitable[Converse], guard: Guard, page_data: PageData) -> None:
        """Files are served while `ready` is still loading."""
        self._ready = ready
        self._guard = guard
        self._page_data = page_data
        self._static = StaticFiles()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        admitted = None
        if self._guard.trusts(request.headers.get("host", ""), request.headers.get("origin")):
            client = request.client.host if request.client else ""
            admitted = self._guard.admit(scope["path"], client)
        if scope["type"] == "http":
            response = await self._respond(request, *admitted) if admitted else _refusal(request)
            await response(scope, receive, send)
        elif admitted and admitted[1] == "/ws":
            converse = await asyncio.shield(self._ready)
            await converse(admitted[0], scope, receive, send)
        else:
            await WebSocket(scope, receive, send).close()

    async def _respond(self, request: HTTPConnection, host: Host, path: str) -> Response:
        if request.scope["method"] not in ("GET", "HEAD"):
            return PlainTextResponse("Method not allowed", 405, {"Allow": "GET, HEAD"})
        if not path:
            return RedirectResponse(request.scope["path"] + "/")
        page_data = partial(self._page_data, host, _languages(request))
        return await self._static.respond(path[1:], request.headers, page_data)


def _languages(request: HTTPConnection) -> list[str]:
    return [tag.partition(";")[0] for tag in request.headers.get("accept-language", "").split(",")]


def _refusal(request: HTTPConnection) -> Response:
    with speaking(best_language(_languages(request))):
        text = _("This link does not open the table. Use the one that the computer shows.")
    return PlainTextResponse(text, 403)
