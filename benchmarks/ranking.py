"""Ranking 10,000 games: against parsing their files, after one more round, and a tap's wait."""

import gc
import json
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.files import PATIENCE_MS, WATCH_HOLDS
from benchmarks.report import Limit, Row, side_by_side
from benchmarks.storage import FLAT, TURNS, longest_wait, milliseconds
from dos_app.ui.page.navigation import Tab
from dos_storage import DiskFolder
from tests.app.phone import Phone
from tests.browser.harness import chromium
from tests.browser.hosts import Offline, wait_until_cached
from tests.browser.table import go_to, said, sees, tap
from tests.browser.waiting import settle
from tests.built_site import built_site
from tests.keeper import Keeper
from tests.support import load_backup, many_games, play, start

PARSING, LONGEST_WAIT_MS = 3, 100
COUNTED = "Place 1"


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
        yield from _offline(few, many)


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


def _offline(few: Path, many: Path) -> Iterator[Limit]:
    for folder in (few, many):
        # A scoreboard would have counted the games before History is opened.
        (session := Keeper(DiskFolder(folder))).delete_game(session.game.id)
        wait, _seconds = _longest_hold(folder, with_the_tap=True)
        name = f"A tap's longest wait from the tap on All, offline, {int(folder.name):,} games"
        yield Limit(name, [wait], LONGEST_WAIT_MS)
    for file in many.glob("summary-*"):
        file.unlink()
    wait, seconds = _longest_hold(many, with_the_tap=False)
    yield Limit("A tap's longest wait while all are summarized, offline", [wait], LONGEST_WAIT_MS)
    print(f"(Offline, summarizing 10,000 games took {seconds:.0f} s.)")


def _longest_hold(folder: Path, with_the_tap: bool) -> tuple[float, float]:
    """The longest hold in ms until all time is ranked, and the seconds that it took."""
    with chromium() as browser, closing(Offline(browser, folder, built_site())) as host:
        wait_until_cached(page := host.open())
        go_to(page, "History")
        settle(page)
        page.evaluate(WATCH_HOLDS)
        tap(page, "All")
        sees(page, "All time")
        settle(page)
        if not with_the_tap:
            page.evaluate("longestHold = 0")
        taken = milliseconds(
            lambda: expect(said(page, COUNTED)).to_be_attached(timeout=PATIENCE_MS)
        )
        return page.evaluate("longestHold"), taken / 1000
