"""What a tap costs Python: against the release that redrew the whole page, and with teams."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path

from benchmarks.report import Row, in_turns
from benchmarks.teams import TEAM_TAPS, TEAMS_TARGET, time_team_taps
from dos_rules.game import across_the_table
from tests.releases import ROOT, SECOND, release
from tests.support import open_session, play, start

TAPPER = Path(__file__).with_name("tapper.py")
TARGET = 0.6
PROCESSES, ROUNDS = 5, 4  # for each side; and in each process
TEAMS = across_the_table(["ana", "ben", "cy", "dee"])
HANDS = [["7", "10", "3", "Wild DOS", "5"], ["4", "9", "1"], ["8", "6", "Wild #", "3"]]


def measure() -> Iterator[Row]:
    today, old = ([sys.executable], ROOT), release(SECOND)
    rounds = _rounds(_enter_a_round, today, (old.python, old.folder))
    pairs = [pair for taps in rounds for pair in taps]
    name = f"Card tap, processor time in Python, against {SECOND}"
    yield Row(name, *zip(*pairs, strict=True), TARGET, sittings=PROCESSES)
    rounds = _rounds(_save_a_round, (*today, TEAMS), today)
    for tap, pairs in zip(TEAM_TAPS, zip(*rounds, strict=True), strict=True):
        name = f"“{tap}” with teams against without, processor time in Python"
        yield Row(name, *zip(*pairs, strict=True), TEAMS_TARGET, sittings=PROCESSES)


def _rounds(one_round: Callable, *programs: tuple) -> list[list[list[float]]]:
    rounds = []
    for _ in range(PROCESSES):
        with ExitStack() as stack:
            tappers = [_start(stack, *program) for program in programs]
            one_round(tappers)  # once untimed, as it loads the keypad's code
            rounds += [one_round(tappers) for _ in range(ROUNDS)]
    return rounds


def _start(stack: ExitStack, python: list[str], source: Path, teams=()) -> subprocess.Popen[str]:
    data = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    session = start(open_session(data), "Ana Ben Cy Dee", teams, target=999)
    for _ in range(3):
        play(session, "ben", ana="7 8", cy="DOS", **({} if teams else {"dee": "3"}))
    if source != ROOT:  # that release refuses version 3, of which a plain game needs nothing
        for file in data.glob("*.json"):
            file.write_bytes(re.sub(rb'"version": ?3', b'"version":2', file.read_bytes()))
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
    return time_team_taps(tappers, _tap, _tap)


def _tap(tapper: subprocess.Popen[str], name: str) -> float:
    print(name, file=tapper.stdin, flush=True)
    return float(tapper.stdout.readline())
