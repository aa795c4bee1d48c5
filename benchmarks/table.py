"""A tap at a full shared table against the same tap alone, and with ten players against four."""

import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

from websockets.exceptions import ConnectionClosed

from benchmarks.browser import KEYPAD, Side, offline, served
from benchmarks.report import Row
from tests.browser.harness import Server, chromium, open_app
from tests.browser.table import score_round, start_game, tap
from tests.hosting.wire import read_until, visit
from tests.support import open_session, play, start

SCORERS, WATCHERS = 4, 20
PAUSE_MS = 150  # so that a tap arrives while the others are still being drawn


def measure() -> Iterator[Row]:
    yield from _crowd()
    with chromium() as browser:
        for way, host in (("served", served), ("offline", offline)):
            with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
                sides = [host(stack, browser, Path(scratch, name), "app") for name in ("10", "4")]
                yield from _ten_players(way, sides)


def _ten_players(way: str, sides: list[Side]) -> Iterator[Row]:
    for side, count in zip(sides, (10, 4), strict=True):
        start_game(side.page, *"ABCDEFGHIJ"[:count])
        score_round(side.page, "B", *(f"{card} 1" for card in KEYPAD[: count - 1]))
        tap(side.page, "A went out")
    pairs = []
    for _hand in range(3):
        pairs += [[side.tap(name, 300) for side in sides] for name in KEYPAD]
        for side in sides:
            tap(side.page, "Next player")
    yield Row(f"Tap with ten players against four, {way}", *zip(*pairs, strict=True), 1.25)


def _crowd() -> Iterator[Row]:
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
        yield Row(name, *waits, 2)


def _listen(socket) -> None:
    with suppress(ConnectionClosed):
        while True:
            socket.recv(decode=False)
