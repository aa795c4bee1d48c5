"""Ranking 10,000 games: against parsing their files, after one more round, and a tap's wait."""

import gc
import json
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from playwright.sync_api import expect

from benchmarks.files import PATIENCE_MS
from benchmarks.report import Limit, Row, side_by_side
from benchmarks.storage import FLAT, TURNS, longest_wait, milliseconds
from dos_app.ui.page.navigation import Tab
from dos_storage import DiskFolder
from tests.app.phone import Phone
from tests.browser.harness import chromium
from tests.browser.hosts import Offline, wait_until_cached
from tests.browser.table import go_to, middle, said, sees
from tests.built_site import built_site
from tests.keeper import Keeper
from tests.support import load_backup, many_games, play, start

PARSING, LONGEST_WAIT_MS = 3, 100
OFFLINE_TURNS = 3
COUNTED = "Place 1"
# A timer waits for Python's worker just as a tap does. The holds are noted from the first screen
# that Python sends, which answers the tap.
WATCH_WORKER = """() => {
    let last = performance.now();
    let hasAnswered = false;
    const send = postMessage;
    self.postMessage = (data, ...rest) => {
        hasAnswered ||= data.messages?.some((message) => typeof message !== "string");
        send(data, ...rest);
    };
    self.holds = [];
    setInterval(() => {
        const hold = performance.now() - last;
        if (hasAnswered) holds.push(hold);
        last += hold;
    }, 4);
}"""


def measure() -> Iterator[Row | Limit]:
    with tempfile.TemporaryDirectory() as scratch:
        few, many = (_folder(Path(scratch), count) for count in (100, 10_000))
        gc.collect()
        gc.freeze()  # as both hosts do once they have started
        waits: list[float] = []
        sides = (lambda: _rank(many, waits)), (lambda: milliseconds(lambda: _parse(many)))
        times = side_by_side(lambda timed: timed(), *sides, 11)
        yield Row("Rank 10,000 games, against parsing their files", *times, PARSING)
        yield Limit("A tap's longest wait behind that, in Python", waits, LONGEST_WAIT_MS)
        with closing(_ranked(many)) as big, closing(_ranked(few)) as small:
            times = side_by_side(_rank_again, big, small, TURNS)
        yield Row("Rank again after a round, 10,000 games against 100", *times, FLAT)
        yield from _offline(many)


def _folder(scratch: Path, games: int) -> Path:
    session = Keeper(DiskFolder(folder := scratch / str(games)))
    session.restore(load_backup(many_games(games)))
    play(start(session, target=99_999), "ana", ben="3 4", cy="5")
    return folder


def _parse(folder: Path) -> None:
    for shelf in folder.glob("games-*.json"):
        json.loads(shelf.read_bytes())


def _rank(folder: Path, waits: list[float]) -> float:
    """From the tap on All to the podium, in an app that has just started."""
    phone = Phone(Keeper(DiskFolder(folder)))
    phone.go_to(Tab.HISTORY)
    with longest_wait(phone, waits):
        taken = milliseconds(lambda: (phone.tap("All"), phone.wait_for(COUNTED)))
    phone.close()
    return taken


def _ranked(folder: Path) -> Phone:
    phone = Phone(Keeper(DiskFolder(folder)))
    phone.go_to(Tab.HISTORY)
    phone.tap("All")
    phone.wait_for(COUNTED)
    return phone


def _rank_again(phone: Phone) -> float:
    """From the tap on History to its podium. Any counting that Save round began is timed too."""
    phone.go_to(Tab.SCORE)
    phone.tap("Ana went out", "5", "Next player", "5")
    phone.event(dict(phone.buttons())["Save round"], "click")
    return milliseconds(lambda: (phone.go_to(Tab.HISTORY), phone.wait_for(COUNTED)))


def _offline(folder: Path) -> Iterator[Limit]:
    # A scoreboard would have counted the games before History is opened.
    (session := Keeper(DiskFolder(folder))).delete_game(session.game.id)
    own, waits, _seconds = zip(*(_holds(folder) for _ in range(OFFLINE_TURNS)), strict=True)
    yield Limit("A tap's longest wait behind the ranking, offline", waits, LONGEST_WAIT_MS)
    for file in folder.glob("summary-*"):
        file.unlink()
    _own, wait, seconds = _holds(folder)
    yield Limit("The same while all games are summarized", [wait], LONGEST_WAIT_MS)
    print(f"(Offline, the tap on All took {median(own):.0f} ms, summarizing {seconds:.0f} s.)")


def _holds(folder: Path) -> tuple[float, float, float]:
    """The ms in which Python answers All, its longest hold after that, and the count's seconds."""
    with chromium() as browser, closing(Offline(browser, folder, built_site())) as host:
        wait_until_cached(page := host.open())
        go_to(page, "History")
        spot = middle(page, "All")
        python = next(worker for worker in page.workers if "python" in worker.url)
        python.evaluate(WATCH_WORKER)
        page.mouse.click(*spot)
        sees(page, "All time")
        taken = milliseconds(
            lambda: expect(said(page, COUNTED)).to_be_attached(timeout=PATIENCE_MS)
        )
        own, *later = python.evaluate("holds")
        return own, max(later, default=0), taken / 1000
