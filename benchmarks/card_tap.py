"""What a card tap costs Python, against the release in which it redrew the whole page."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from benchmarks.report import Row, in_turns
from tests.releases import ROOT, SECOND, release
from tests.support import open_session, play, start

TAPPER = Path(__file__).with_name("tapper.py")
TARGET = 0.6
PROCESSES, ROUNDS = 5, 4  # for each side; and in each process
HANDS = [["7", "10", "3", "Wild DOS", "5"], ["4", "9", "1"], ["8", "6", "Wild #", "3"]]


def measure() -> Iterator[Row]:
    programs = [([sys.executable], ROOT), ((old := release(SECOND)).python, old.folder)]
    pairs = []
    for _ in range(PROCESSES):
        with ExitStack() as stack:
            tappers = [_start(stack, *program) for program in programs]
            _enter_a_round(tappers)  # once untimed, as it loads the keypad's code
            pairs += [pair for _ in range(ROUNDS) for pair in _enter_a_round(tappers)]
    name = f"Card tap, processor time in Python, against {SECOND}"
    yield Row(name, *zip(*pairs, strict=True), TARGET, sittings=PROCESSES)


def _start(stack: ExitStack, python: list[str], source: Path) -> subprocess.Popen[str]:
    data = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    session = start(open_session(data), "Ana Ben Cy Dee", target=999)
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


def _tap(tapper: subprocess.Popen[str], name: str) -> float:
    print(name, file=tapper.stdin, flush=True)
    return float(tapper.stdout.readline())
