"""The figures that a player feels most, in about twenty minutes.

They are the first visit's bytes, the offline start, a card tap, and the three most used screens.
Today's app and the second release each have 30 past games, and a game of four in its sixth round.
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import browser
from benchmarks.browser import CARD_TARGET, KEYPAD, START_TARGET, Side, Turns
from benchmarks.report import Limit, Row, in_turns
from dos_app.hosting.offline.site import first_visit_bytes
from tests.browser.harness import ROOT
from tests.browser.table import go_to, tap
from tests.browser.waiting import settle
from tests.built_site import PATH, built_site, read_site
from tests.releases import SECOND, release

FIRST_VISIT_KB, SCREEN_TARGET = 13_000, 0.667
PROFILES, TURNS = 3, 5
# Chromium keeps some of the WebAssembly that it has optimized, and how much is luck for each site
# in each profile. An unlucky one starts about a third slower every time, whatever the program.
PROFILES_FOR_STARTS = 10
SCREENS = ("Save round", "History", "A game's page")
A_PAST_GAME = re.compile(r"\bwon\b")

# Each program's own test support runs this, so that its files are in its own format.
_STORE_GAMES = """
import sys
from pathlib import Path
from tests.support import load_backup, many_games, open_session, play, start

session = open_session(Path(sys.argv[1]))
session.restore(load_backup(many_games(30)))
start(session, "Ida Jo Kim Lou", target=999)
for _ in range(5):
    play(session, "ida", jo="3 4", kim="5", lou="DOS")
"""


def measure(profiles: int = PROFILES, turns: int = TURNS) -> Iterator[Row | Limit]:
    first, _rest = first_visit_bytes(read_site(built_site() / PATH))
    yield Limit("First visit, before the first tap", [first / 1000], FIRST_VISIT_KB, "KB")
    sides = ["app", "bare", "second"]
    yield from browser.measure(partial(_compare, turns), sides, profiles, _store_games)
    yield from browser.measure(_starts, sides, PROFILES_FOR_STARTS, _store_games, ["offline"])


def _store_games(program: str, folder: Path) -> None:
    if program != "bare":
        root = ROOT if program == "app" else release(SECOND).folder
        source = {"PYTHONPATH": os.pathsep.join(str(root / top) for top in ("app", "storage", ""))}
        command = [sys.executable, "-c", _STORE_GAMES, str(folder)]
        subprocess.run(command, cwd=root, env=os.environ | source, check=True)


def _compare(turns: int, app: Side, bare: Side, second: Side) -> Iterator[Turns]:
    yield _card_taps(turns * 3, app, bare)
    first, *later = (in_turns(_screens, [app, second]) for _ in range(1 + turns))
    for place, name in enumerate(SCREENS):
        # A screen may leave what is out of sight for a later frame.
        rows = ("", later, 0), (", to its last frame", later, 1), (", the first time", [first], 0)
        for when, timed, frame in rows:
            pairs = [(ours[place][frame], theirs[place][frame]) for ours, theirs in timed]
            yield Turns(f"{name}{when}, against {SECOND}", 1 if frame else SCREEN_TARGET, pairs)


def _starts(app: Side, bare: Side, second: Side) -> Iterator[Turns]:
    starts = browser.timed_starts(app, bare, second)
    yield Turns("Start, against a bare app", START_TARGET, [(a, b) for a, b, _ in starts])
    yield Turns(f"Start, against {SECOND}", 1, [(a, s) for a, _, s in starts])


def _card_taps(count: int, app: Side, bare: Side) -> Turns:
    app.page.bring_to_front()
    tap(app.page, "Ida went out")
    pairs = []
    for number in range(1 + count):
        if number and number % 6 == 0:  # a hand of the usual size
            _untimed(app, "Next player")
        card = KEYPAD[number % len(KEYPAD)]
        pairs.append(in_turns(lambda pair: Side.tap(*pair), [(app, card), (bare, "Add")]))
    _untimed(app, "Discard round")
    return Turns("Card tap to changed screen, against a bare app", CARD_TARGET, pairs[1:])


def _screens(side: Side) -> list[tuple[float, float]]:
    _untimed(side, "Ida went out", "3", "Next player", "4", "Next player", "5")
    times = [side.frames_after("Save round")]
    settle(side.page)
    times.append(side.frames_after("History", role="tab"))
    settle(side.page)
    times.append(side.frames_after(A_PAST_GAME))
    _untimed(side, "Back")
    go_to(side.page, "Score")
    return times


def _untimed(side: Side, *names: str) -> None:
    side.page.bring_to_front()
    tap(side.page, *names)
    settle(side.page)
