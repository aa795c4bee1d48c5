"""The app with 10,000 stored games, against the same with few; and a very long game."""

import asyncio
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.report import Row, side_by_side
from dos_app.ui.page.navigation import Tab
from dos_storage import DiskFolder
from tests.app.phone import Phone
from tests.browser.harness import Server, chromium, open_app
from tests.browser.table import go_to, score_round, sees, tap
from tests.keeper import Keeper
from tests.support import enter, load_backup, many_games, play, start

FLAT, LONG = 1.25, 2
TURNS = 41


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        few, many = (Path(scratch, str(count)) for count in (100, 10_000))
        for folder in (few, many):
            session = _session(folder)
            session.restore(load_backup(many_games(int(folder.name))))
            play(start(session), "ana", ben="3 4", cy="5")

        for name, timed in (
            ("Save a round", _save),
            ("Undo", _undo),
            ("Resume", _resume),
            ("Open History", _history),
        ):
            yield Row(
                f"{name}, 10,000 games against 100", *side_by_side(timed, many, few, TURNS), FLAT
            )
        long, short = (_one_game(Path(scratch, f"{n} rounds"), n) for n in (500, 10))
        yield Row(
            "Save a round, 500 rounds against 10", *side_by_side(_save, long, short, TURNS), LONG
        )
        memory = side_by_side(_memory, many, few, 1)
        yield Row("Server memory, 10,000 games against 100", *memory, FLAT, "MB")


def _session(folder: Path) -> Keeper:
    return Keeper(DiskFolder(folder))


def milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


def _one_game(folder: Path, rounds: int) -> Path:
    session = start(_session(folder), target=99_999)
    for _ in range(rounds):
        play(session, "ana", ben="3 4", cy="5")
    return folder


def _tap(phone: Phone, name: str) -> float:
    """From the tap to its screen, ready to send."""
    box = dict(phone.buttons())[name]
    taken = milliseconds(lambda: phone.event(box, "click"))
    phone.close()
    return taken


def _save(folder: Path) -> float:
    enter(session := _session(folder), "ben", ana="7 8", cy="DOS")
    taken = _tap(Phone(session), "Save round")
    _session(folder).undo()
    return taken


def _undo(folder: Path) -> float:
    play(session := _session(folder), "ben", ana="7 8", cy="DOS")
    return _tap(Phone(session), "Undo")


def _resume(folder: Path) -> float:
    """From an unopened folder to the scoreboard, ready to send."""
    phones = []
    taken = milliseconds(lambda: phones.append(Phone(_session(folder))))
    phones[0].close()
    return taken


def _history(folder: Path) -> float:
    phone = Phone(_session(folder))
    taken = milliseconds(lambda: phone.go_to(Tab.HISTORY))
    assert phone.shows("Show older games")
    phone.close()
    return taken


@contextmanager
def longest_wait(phone: Phone, waits: list[float]) -> Iterator[None]:
    """Notes how long each turn of the page's loop takes."""

    async def watch_the_loop() -> None:
        while True:
            began = time.perf_counter()
            await asyncio.sleep(0)
            waits.append((time.perf_counter() - began) * 1000)

    watcher = phone.loop.create_task(watch_the_loop())
    yield
    watcher.cancel()


def _memory(folder: Path) -> float:
    """Resident megabytes after a round, the list of games and the players' statistics."""
    with Server(folder) as server, chromium() as browser:
        page = open_app(browser, server.url)
        score_round(page, "Ana", "3", "4")
        go_to(page, "History")
        tap(page, "All", "Who is best")
        sees(page, " wins in ")
        return (
            int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)])) / 1024
        )
