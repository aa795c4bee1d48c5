"""A tap at a full shared table against the same tap alone, and with ten players against four."""

import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from websockets.exceptions import ConnectionClosed

from benchmarks import browser as in_browser
from benchmarks.browser import KEYPAD, Side, Turns
from benchmarks.report import Row, in_turns
from tests.browser.harness import Server, chromium, open_app
from tests.browser.table import score_round, start_game, tap
from tests.hosting.wire import read_until, visit
from tests.support import open_session, play, start

SCORERS, WATCHERS = 4, 20


def measure() -> Iterator[Row]:
    yield from _crowd()
    yield from in_browser.measure(_ten_players, ["app", "app"])


def _ten_players(*sides: Side) -> Iterator[Turns]:
    for side, count in zip(sides, (10, 4), strict=True):
        side.page.bring_to_front()
        start_game(side.page, *"ABCDEFGHIJ"[:count])
        score_round(side.page, "B", *(f"{card} 1" for card in KEYPAD[: count - 1]))
        tap(side.page, "A went out")
        side.page.wait_for_timeout(1000)
    pairs = [in_turns(partial(Side.tap, name=name), sides) for name in KEYPAD]
    yield Turns("Tap with ten players against four", 1.25, pairs)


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
        pairs = []
        for _hand in range(3):
            pairs += zip(*in_turns(_enter_a_hand, sides), strict=True)
        name = f"Tap with {SCORERS} scorers and {WATCHERS} watchers, against alone"
        yield Row(name, *zip(*pairs, strict=True), 2)


def _enter_a_hand(side: Side) -> list[float]:
    """With no other side's taps between, so that each arrives while other phones are redrawn."""
    times = [side.tap(name, pause_ms=0) for name in KEYPAD]
    tap(side.page, "Next player")
    side.page.wait_for_timeout(1000)
    return times


def _listen(socket) -> None:
    with suppress(ConnectionClosed):
        while True:
            socket.recv(decode=False)
