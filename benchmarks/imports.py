"""Importing 10,000 rows against 1,000, and opening a month with few and many games stored."""

import json
import random
import tempfile
import time
import tracemalloc
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

from benchmarks.report import Row, side_by_side
from benchmarks.storage import FLAT, TURNS, longest_wait, milliseconds
from dos_app.ui.page.navigation import Tab
from dos_storage import DiskFolder
from tests.app.phone import Phone
from tests.imports.sheets import as_csv, as_xlsx
from tests.keeper import Keeper
from tests.support import EVENING, load_backup, many_games, read

LINEAR = 12


def measure() -> Iterator[Row]:
    for kind, write in (("CSV", as_csv), ("xlsx", lambda rows: as_xlsx(Games=rows))):
        files = [write(_rows(count)) for count in (10_000, 1_000)]
        waits: list[float] = []
        times = side_by_side(lambda data, waits=waits: _import(data, waits), *files, 5)
        yield Row(f"Import, {kind}, 10,000 rows against 1,000", *times, LINEAR)
        memory = side_by_side(_memory, *files, 1)
        yield Row(f"Its memory, {kind}", *memory, LINEAR, "MB")
        print(f"(While importing, the longest that a tap could wait was {max(waits):.0f} ms.)")
    with tempfile.TemporaryDirectory() as scratch:
        folders = [_with_an_old_month(Path(scratch, str(n)), n) for n in (10_000, 100)]
        yield Row(
            "Open a month, 10,000 games against 100", *side_by_side(_month, *folders, TURNS), FLAT
        )


def _rows(count: int) -> list[list[object]]:
    rng, first = random.Random(1), date(2018, 1, 1)
    games = (
        [first + timedelta(days=n // 4), *rng.sample([220, *rng.choices(range(200), k=3)], 4)]
        for n in range(count)
    )
    return [["Date", "Ana", "Ben", "Cy", "Dee"], *games]


def _import(data: bytes, waits: list[float]) -> float:
    """From picking the file, through the preview, to the report."""
    with tempfile.TemporaryDirectory() as scratch:
        phone = Phone(Keeper(DiskFolder(Path(scratch))))
        phone.go_to(Tab.HISTORY)
        phone.tap("Backup")
        began = time.perf_counter()
        with longest_wait(phone, waits):
            phone.pick_file(data)
            phone.wait_for("Each row is")
            phone.press_on(phone.buttons()[-1][1])
            phone.wait_for("Imported")
        phone.close()
        return (time.perf_counter() - began) * 1000


def _memory(data: bytes) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        tracemalloc.start()
        Keeper(DiskFolder(Path(scratch))).take(read(data))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return peak / 2**20


def _with_an_old_month(folder: Path, count: int) -> Path:
    """The same 30 games in the month before `EVENING`'s, with the rest half earlier, half later."""
    backup = json.loads(many_games(count))
    for n, game in enumerate(backup["games"]):
        hours = -24 * 2 - 20 * n if n < 30 else (24 * 40 + 2 * n) * (1 if n % 2 else -1)
        game["started"] = (EVENING + timedelta(hours=hours)).isoformat()
    Keeper(DiskFolder(folder)).restore(load_backup(json.dumps(backup).encode()))
    return folder


def _month(folder: Path) -> float:
    phone = Phone(Keeper(DiskFolder(folder), lambda: EVENING))
    taken = milliseconds(lambda: phone.go_to(Tab.HISTORY))
    assert phone.shows("February · 30 games")
    phone.close()
    return taken
