"""A tap at a full shared table, against the same tap alone."""

import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median

from websockets.exceptions import ConnectionClosed

from benchmarks.browser import KEYPAD, Side
from benchmarks.report import Row
from tests.browser.harness import Server, chromium, open_app
from tests.browser.table import tap
from tests.hosting.wire import read_until, visit
from tests.support import open_session, play, start

SCORERS, WATCHERS = 4, 20
PAUSE_MS = 150  # so that a tap arrives while the others are still being drawn


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser, ExitStack() as stack:
        sides = []
        for name in ("full", "alone"):
            session = start(open_session(Path(scratch, name)), "Ana Ben Cy Dee", target=999)
            for _ in range(5):
                play(session, "ben", ana="7 8", cy="DOS", dee="3")
            session.went_out("ana")
            server = stack.enter_context(Server(Path(scratch, name), "--lan"))
            sides.append(Side(open_app(browser, server.link("Keep score")), server.url, server))
        for link in ["Keep score"] * (SCORERS - 1) + ["Watch only"] * WATCHERS:
            socket, _session = stack.enter_context(visit(sides[0].server.link(link)))
            read_until(socket, "Dee")
            threading.Thread(target=_listen, args=(socket,), daemon=True).start()
        waits: list[list[float]] = [[], []]
        for _hand in range(3):
            for side, times in zip(sides, waits, strict=True):
                times += [side.tap(name, PAUSE_MS) for name in KEYPAD]
                tap(side.page, "Next player")
                side.page.wait_for_timeout(1000)
        name = f"Tap with {SCORERS} scorers and {WATCHERS} watchers, against alone"
        yield Row(name, *map(median, waits), 2)


def _listen(socket) -> None:
    with suppress(ConnectionClosed):
        while True:
            socket.recv(decode=False)
