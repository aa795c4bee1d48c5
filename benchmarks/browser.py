"""Taps and starts in Chromium: the app against a bare Flet counter, hosted the same way.

One browser profile can be a quarter slower than another. So all sides are tabs of one profile, in
which they take turns, and each measurement is repeated in several new profiles.
"""

import re
import shutil
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from playwright.sync_api import BrowserContext, Page

from benchmarks.report import Row, in_turns
from benchmarks.teams import TEAM_TAPS, TEAMS_TARGET, time_team_taps
from dos_app.hosting.offline.bundle import make_bundle
from dos_app.hosting.offline.site import site_files, write_files
from tests.browser.harness import Server, StaticHost, chromium, open_tab, phone_profile
from tests.browser.hosts import store_folder, wait_until_cached
from tests.browser.table import add_player, go_to, score_round, start_game, tap
from tests.browser.waiting import settle
from tests.built_site import PATH, built_site
from tests.releases import FIRST, SECOND, release

BARE = Path(__file__).with_name("bare.py")
CARD_TARGET, PICKER_TARGET, START_TARGET, EARLY_SCORES_TARGET = 1.2, 1.3, 1.15, 0.25
RELEASES = {"first": FIRST, "second": SECOND}
PROFILES = 3
STARTS, WARMING_STARTS = 3, 3  # in each profile
KEYPAD = ["1", "3", "4", "5", "6", "7", "8", "9", "10"]
HANDS = [KEYPAD[:5], KEYPAD[5:]]
PICKER = ["Red 7", "Red 3", "Blue 4"]
# Before each tap. A ripple or a hover color that is still fading would slow it down.
PAUSE_MS = 550

# Flutter updates its accessibility tree in the frame that it draws, so the screen has changed when
# the words in that tree have. It gives the first and the last frame of the answer. Both
# clocks are in the page, so the driver's delays do not count.
_TIME_TAP = """() => {
    const tree = document.querySelector("flt-semantics-host");
    const words = () => tree.textContent +
        [...tree.querySelectorAll("[aria-label]")].map((node) => node.ariaLabel).join();
    let shown = words(), lifted, first, quiet;
    const lift = (event) => (lifted = event.timeStamp);
    addEventListener("pointerup", lift, { once: true, capture: true });
    window.tapped = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error("the tap changed nothing")), 10000);
        new MutationObserver((_, observer) => {
            const now = performance.now();
            if (lifted === undefined || words() === shown) return;
            shown = words();
            clearTimeout(quiet);
            first ??= now - lifted;
            quiet = setTimeout(() => (observer.disconnect(), resolve([first, now - lifted])), 150);
        }).observe(tree, { subtree: true, childList: true, attributes: true, characterData: true });
    });
}"""
_TIME_START = """window.usable = new Promise((resolve) => {
    const look = setInterval(() => {
        const buttons = [...document.querySelectorAll("flt-semantics[role=button]")];
        const named = (node) => /^Add$|went out$/.test(node.ariaLabel ?? node.textContent);
        if (document.getElementById("loading") || !buttons.some(named)) return;
        clearInterval(look);
        resolve(performance.now());
    }, 10);
})"""
# The browser's own time for the frame in which a total reached the screen.
_TIME_EARLY_SCORES = """
new MutationObserver((_, observer) => {
    const total = document.querySelector("#early-scores .total");
    total?.setAttribute("elementtiming", "total");
    if (total) observer.disconnect();
}).observe(document, { subtree: true, childList: true });
new PerformanceObserver((seen) => (window.scoresShown = seen.getEntries()[0].renderTime))
    .observe({ type: "element", buffered: true });
"""


@dataclass
class Side:
    """One program in its tab."""

    page: Page
    url: str
    server: Server | None  # None for an offline app
    early_scores: list[tuple[float, float]] = field(default_factory=list)  # shown, and usable

    def start(self) -> float:
        """From the command, if there is a server, to a button that can be tapped."""
        self.page.bring_to_front()
        launch = 0.0
        if self.server:
            self.server.kill()
            began = time.perf_counter()
            self.server.start()
            launch = (time.perf_counter() - began) * 1000
        self.page.goto(self.url, wait_until="commit")
        usable: float = self.page.evaluate("usable")
        self.page.wait_for_timeout(700)
        self.early_scores.append((self.page.evaluate("window.scoresShown") or usable, usable))
        self.page.goto("about:blank")
        return launch + usable

    def tap(self, name: str, pause_ms: int = PAUSE_MS) -> float:
        """From the lifted pointer to the last frame of the answer."""
        return self.frames_after(name, pause_ms)[1]

    def frames_after(
        self,
        name: str | re.Pattern[str],
        pause_ms: int = PAUSE_MS,
        role: Literal["button", "tab"] = "button",
    ) -> tuple[float, float]:
        """Tap, and give the times of the answer's first frame and of its last."""
        self.page.bring_to_front()
        box = self.page.get_by_role(
            role, name=name, exact=isinstance(name, str)
        ).first.bounding_box()
        assert box
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.page.wait_for_timeout(pause_ms)
        self.page.evaluate(_TIME_TAP)
        self.page.mouse.down()
        self.page.mouse.up()
        first, last = self.page.evaluate("tapped")
        return first, last


class Turns(NamedTuple):
    """What one profile adds to a line of the table."""

    name: str
    target: float
    pairs: Sequence[Sequence[float]]


def measure(
    compare: Callable[..., Iterator[Turns]],
    programs: Sequence[str],
    profiles: int = PROFILES,
    fill: Callable[[str, Path], None] = lambda _program, _folder: None,
    ways: Sequence[str] = ("served", "offline"),
) -> Iterator[Row]:
    """Calls `compare` with a `Side` for each of the programs: "app", "bare", "first" or "second".

    `fill` writes the data folder that a program starts with.
    """
    with chromium() as browser, tempfile.TemporaryDirectory() as scratch:
        for way in ways:
            host, lines = _served if way == "served" else _offline, defaultdict(list)
            for _ in range(profiles):
                with ExitStack() as stack:
                    profile = Path(stack.enter_context(tempfile.TemporaryDirectory()))
                    phone = stack.enter_context(phone_profile(browser, profile))
                    phone.add_init_script(_TIME_START)
                    phone.add_init_script(_TIME_EARLY_SCORES)
                    sides = []
                    for program in programs:
                        fill(program, data := Path(tempfile.mkdtemp(dir=scratch)))
                        sides.append(stack.enter_context(host(phone, program, data)))
                    for name, target, pairs in compare(*sides):
                        lines[f"{name}, {way}", target] += pairs
            for (name, target), pairs in lines.items():
                yield Row(name, *zip(*pairs, strict=True), target, sittings=profiles)


@contextmanager
def _served(phone: BrowserContext, program: str, data: Path) -> Iterator[Side]:
    options = {"command": [str(BARE)]} if program == "bare" else {}
    if program in RELEASES:
        options = {"python": release(RELEASES[program]).python}
    with Server(data, **options) as server:
        yield Side(open_tab(phone, server.url), server.url, server)


@contextmanager
def _offline(phone: BrowserContext, program: str, data: Path) -> Iterator[Side]:
    site = data.with_name(program)
    if program == "bare" and not site.exists():
        write_files(site, site_files(make_bundle(BARE.read_text())))
    elif not site.exists():
        built = release(RELEASES[program]).site() if program in RELEASES else built_site() / PATH
        shutil.copytree(built, site)
    with StaticHost(site) as host:  # on a port of its own, so that no two sides share storage
        store_folder(phone, f"{host.url}version.json", data)
        page = open_tab(phone, host.url)
        wait_until_cached(page)
    yield Side(page, host.url, None)


def _play_a_round(side: Side) -> None:
    side.page.bring_to_front()  # or the name field would lose the keyboard
    start_game(side.page, "Ana", "Ben", "Cy")
    score_round(side.page, "Ben", "3 4", "DOS 9")


def timed_starts(*sides: Side) -> list[list[float]]:
    """Each turn's times, once the browser's caches are warm."""
    for side in sides:
        side.page.goto("about:blank")
    return [in_turns(Side.start, sides) for _ in range(WARMING_STARTS + STARTS)][WARMING_STARTS:]


def starts(app: Side, bare: Side, first: Side) -> Iterator[Turns]:
    for side in (app, first):
        _play_a_round(side)
    ours, bare_times, first_times = zip(*timed_starts(app, bare, first), strict=True)
    yield Turns("Start, against a bare app", START_TARGET, [*zip(ours, bare_times, strict=True)])
    yield Turns("Start, against the first release", 1, [*zip(ours, first_times, strict=True)])
    shown = app.early_scores[WARMING_STARTS:]
    yield Turns("Scores shown, against the first tap", EARLY_SCORES_TARGET, shown)


def taps(app: Side, bare: Side) -> Iterator[Turns]:
    def each(names: list[str]) -> list[list[float]]:
        return [in_turns(lambda pair: Side.tap(*pair), [(app, n), (bare, "Add")]) for n in names]

    _play_a_round(app)
    bare.tap("Add")  # untimed, as the app has had its first taps too
    cards, picks = [], []
    for _ in range(2):
        for next_step, hand in zip(("Ana went out", "Next player"), HANDS, strict=True):
            tap(app.page, next_step)
            settle(app.page)
            cards += each(hand)
        tap(app.page, "Discard round")
    yield Turns("Card tap to changed screen", CARD_TARGET, cards)
    go_to(app.page, "Referee")
    for _ in range(2):
        picks += each(PICKER)
        tap(app.page, re.compile("^Clear"))
        settle(app.page)
    yield Turns("Referee's card to changed screen", PICKER_TARGET, picks)


def team_taps(teams: Side, plain: Side) -> Iterator[Turns]:
    def untimed(side: Side, name: str | re.Pattern[str]) -> None:
        side.page.bring_to_front()
        tap(side.page, name)
        settle(side.page)

    for side, choices in ((teams, [re.compile("^Partners"), "Across the table"]), (plain, [])):
        side.page.bring_to_front()
        for name in ("Ana", "Ben", "Cy", "Dee"):
            add_player(side.page, name)
        for choice in (*choices, "Start game"):
            untimed(side, choice)
    # The first round is left out, as it loads the keypad's code.
    _first, *rounds = (time_team_taps([teams, plain], Side.tap, untimed) for _ in range(5))
    for name, pairs in zip(TEAM_TAPS, zip(*rounds, strict=True), strict=True):
        yield Turns(f"“{name}” with teams against without", TEAMS_TARGET, pairs)
