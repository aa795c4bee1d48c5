"""`dos-companion`: serves the app to this computer, and with `--lan` to phones near it."""

import asyncio
import errno
import gc
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import uvicorn

from dos_app.errors import UserError
from dos_app.hosting import keep_fresh
from dos_app.hosting.page import NAME
from dos_app.hosting.server.guard import Guard
from dos_app.hosting.server.web import Converse, PageData, WebApp
from dos_app.i18n import best_language
from dos_app.session import Session
from dos_app.shell.early_scores import early_scores, page_preferences
from dos_app.ui.page.host import Host
from dos_storage import DiskFolder

if TYPE_CHECKING:
    from dos_app.hosting.server.conversation import Draw

DEFAULT_PORT = 8222


def serve(folder: Path, port: int | None, open_browser: bool, lan: bool) -> None:
    with suppress(KeyboardInterrupt), listen(port, lan=lan) as listener:
        session = Session(DiskFolder(folder))

        def load() -> "Draw":
            from dos_app.shell.start import show_app

            return lambda page, host: show_app(page, session, host)

        def page_data(host: Host, languages: list[str]) -> object:
            session.refresh()
            stored = session.stored
            settings = page_preferences(stored.roster.settings) if host.keeps_settings else {}
            code = best_language([str(settings.get("language") or ""), *languages])
            return {"game": early_scores(stored, code, host.can_score), "preferences": settings}

        run(listener, load, page_data, refresh=session.refresh, open_browser=open_browser, lan=lan)


def listen(port: int | None, *, lan: bool = False) -> socket.socket:
    if port is not None and not 0 <= port <= 65535:
        raise UserError(f"{port} is not a port: choose one from 1 to 65535")
    address = "0.0.0.0" if lan else "127.0.0.1"
    try:
        listener = socket.create_server((address, DEFAULT_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0, lan=lan)
        why = "it is already in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise UserError(f"cannot serve on port {port}: {why}") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(
    listener: socket.socket,
    load: Callable[[], "Draw"],
    page_data: PageData = lambda _host, _languages: None,
    *,
    refresh: Callable[[], object] = lambda: None,
    open_browser: bool = False,
    lan: bool = False,
) -> None:
    """Serve the screens that `load` gives, until Ctrl-C."""
    port = listener.getsockname()[1]
    guard, url, links = Guard(), f"http://127.0.0.1:{port}/", ""
    if lan:
        import ifaddr

        from dos_app.hosting.server.lan import local_addresses, share_table

        guard, url, links = share_table(port, local_addresses(ifaddr.get_adapters()))

    async def main() -> None:
        ready = asyncio.create_task(_start_flet(load))
        config = uvicorn.Config(
            WebApp(ready, guard, page_data),
            lifespan="off",
            log_level="error",
            access_log=False,  # a path holds a secret
            proxy_headers=False,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        watcher = asyncio.create_task(keep_fresh(refresh))
        print(f"{NAME} is running at {url}\n{links}Press Ctrl-C to stop.", flush=True)
        if open_browser:  # in a thread, as a text-mode browser does not return
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        try:
            await uvicorn.Server(config).serve([listener])
        finally:
            watcher.cancel()
            if ready.done() and not ready.cancelled():
                ready.result()  # raises if Flet could not be loaded
                from flet_web.fastapi import app_manager

                await app_manager.shutdown()

    # Windows' default loop stops listening for good if a phone drops off while it connects.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(main())


async def _start_flet(load: Callable[[], "Draw"]) -> Converse:
    """Importing Flet takes most of a second, so it is done while the browser starts its engine."""

    def imported() -> Converse:
        gc.disable()  # imports make many objects and little garbage
        from dos_app.hosting.server.conversation import converse

        draw = load()
        gc.freeze()
        gc.enable()
        return partial(converse, draw)

    converse = await asyncio.to_thread(imported)
    from flet_web.fastapi import app_manager

    await app_manager.start()
    return converse
