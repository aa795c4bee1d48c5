"""What a tap costs Python: against the release that redrew the whole page, and with teams."""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from benchmarks.report import Row, in_turns
from dos_rules.game import across_the_table
from tests.releases import ROOT, SECOND, release
from tests.support import open_session, play, start

TAPPER = Path(__file__).with_name("tapper.py")
TARGET, TEAMS_TARGET = 0.6, 1.25
PROCESSES, ROUNDS = 5, 4  # for each side; and in each process
TEAMS = across_the_table(["ana", "ben", "cy", "dee"])
HANDS = [["7", "10", "3", "Wild DOS", "5"], ["4", "9", "1"], ["8", "6", "Wild #", "3"]]


def measure() -> Iterator[Row]:
    today, old = ([sys.executable], ROOT), release(SECOND)
    name = f"Card tap, processor time in Python, against {SECOND}"
    yield _compare(name, TARGET, _enter_a_round, today, (old.python, old.folder))
    name = "Tap with teams, processor time in Python, against a plain one"
    yield _compare(name, TEAMS_TARGET, _save_a_round, (*today, TEAMS), today)


def _compare(name: str, target: float, taps: Callable, *programs: tuple) -> Row:
    pairs = []
    for _ in range(PROCESSES):
        with ExitStack() as stack:
            tappers = [_start(stack, *program) for program in programs]
            taps(tappers)  # once untimed, as it loads the keypad's code
            pairs += [pair for _ in range(ROUNDS) for pair in taps(tappers)]
    return Row(name, *zip(*pairs, strict=True), target, sittings=PROCESSES)


def _start(stack: ExitStack, python: list[str], source: Path, teams=()) -> subprocess.Popen[str]:
    data = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    session = start(open_session(data), "Ana Ben Cy Dee", teams, target=999)
    for _ in range(3):
        play(session, "ben", ana="7 8", cy="DOS", dee="3")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return stack.enter_context(subprocess.Popen([*python, TAPPER, source, data], **pipes))


def _enter_a_round(tappers: list[subprocess.Popen[str]]) -> list[list[float]]:
    """The times of its card taps, each on both sides."""

    def tap(name: str) -> list[float]:
        return in_turns(lambda tapper: _tap(tapper, name), tappers)

    pairs = []
    tap("Ana went out")
    for hand in HANDS:
        pairs += map(tap, hand)
        tap("Next player")
    tap("Discard round")
    return pairs


def _save_a_round(tappers: list[subprocess.Popen[str]]) -> list[list[float]]:
    """The times of all its taps, those that leave and redraw the scoreboard among them."""
    names = ["Ana went out", "7", "Next player", "4", "Save round"]
    return [in_turns(partial(_tap, name=name), tappers) for name in names]


def _tap(tapper: subprocess.Popen[str], name: str) -> float:
    print(name, file=tapper.stdin, flush=True)
    return float(tapper.stdout.readline())
