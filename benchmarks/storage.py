"""The app with 10,000 stored games, against the same with few; and a very long game."""

import asyncio
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from benchmarks.report import Row
from dos_app.ui.navigation import Tab
from dos_storage import DiskFolder
from dos_storage.backup import load_backup
from tests.app.phone import Phone
from tests.browser.harness import Server, chromium, open_app
from tests.browser.table import go_to, score_round, sees
from tests.keeper import Keeper
from tests.support import enter, many_games, play, start

FLAT, LONG, LINEAR = 1.25, 2, 12
TURNS = 41


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        few, some, many = (Path(scratch, str(count)) for count in (100, 1_000, 10_000))
        for folder in (few, some, many):
            session = _session(folder)
            session.restore(load_backup(many_games(int(folder.name))))
            play(start(session), "ana", ben="3 4", cy="5")

        def side_by_side(timed: Callable[[Path], float], base: Path, turns: int) -> list[float]:
            pairs = [(timed(many), timed(base)) for _ in range(turns)]
            return [median(side) for side in zip(*pairs, strict=True)]

        for name, timed in (
            ("Save a round", _save),
            ("Undo", _undo),
            ("Resume", _resume),
            ("Open History", _history),
        ):
            yield Row(f"{name}, 10,000 games against 100", *side_by_side(timed, few, TURNS), FLAT)
        long, short = (_one_game(Path(scratch, f"{n} rounds"), n) for n in (500, 10))
        pairs = [(_save(long), _save(short)) for _ in range(TURNS)]
        yield Row(
            "Save a round, 500 rounds against 10", *map(median, zip(*pairs, strict=True)), LONG
        )
        memory = side_by_side(_memory, few, 1)
        yield Row("Server memory, 10,000 games against 100", *memory, FLAT, "MB")
        waits: list[float] = []
        counting = side_by_side(lambda folder: _statistics(folder, waits), some, 5)
        yield Row("Player statistics, 10,000 games against 1,000", *counting, LINEAR)
        print(f"(While counting, the longest that a tap could wait was {max(waits):.0f} ms.)")


def _session(folder: Path) -> Keeper:
    return Keeper(DiskFolder(folder))


def _milliseconds(work: Callable[[], object]) -> float:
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
    taken = _milliseconds(lambda: phone.event(box, "click"))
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
    taken = _milliseconds(lambda: phones.append(Phone(_session(folder))))
    phones[0].close()
    return taken


def _history(folder: Path) -> float:
    phone = Phone(_session(folder))
    taken = _milliseconds(lambda: phone.go_to(Tab.HISTORY))
    assert phone.shows("Show older games")
    phone.close()
    return taken


def _statistics(folder: Path, waits: list[float]) -> float:
    phone = Phone(_session(folder))
    phone.go_to(Tab.HISTORY)

    async def watch_the_loop() -> None:
        while True:
            began = time.perf_counter()
            await asyncio.sleep(0)
            waits.append((time.perf_counter() - began) * 1000)

    def count() -> None:
        watcher = phone.loop.create_task(watch_the_loop())
        phone.tap("Players")
        phone.wait_for(" wins in ")
        watcher.cancel()

    taken = _milliseconds(count)
    phone.close()
    return taken


def _memory(folder: Path) -> float:
    """Resident megabytes after a round, the list of games and the players' statistics."""
    with Server(folder) as server, chromium() as browser:
        page = open_app(browser, server.url)
        score_round(page, "Ana", "3", "4")
        go_to(page, "History")
        page.get_by_role("button", name="Players", exact=True).click()
        sees(page, " wins in ")
        return (
            int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)])) / 1024
        )
