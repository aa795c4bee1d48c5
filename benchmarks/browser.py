"""Taps and starts in Chromium: the app against a bare Flet counter, hosted the same way.

Each figure is a median, and the two sides take turns so that both meet the same machine.
"""

import re
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from playwright.sync_api import Browser, Page

from benchmarks.report import Row
from dos_app.hosting.offline.bundle import make_bundle
from dos_app.hosting.offline.site import ENTRY, site_files, write_files
from tests.browser.harness import Server, StaticHost, chromium, open_tab, phone_profile
from tests.browser.hosts import wait_until_cached
from tests.browser.table import button, go_to, score_round, start_game, tap
from tests.first_release import unpack

BARE = Path(__file__).with_name("bare.py")
TAP_TARGET, START_TARGET, PREVIEW_TARGET = 1.3, 1.25, 0.25
STARTS = 15  # a single start varies by a third either way
KEYPAD = ["1", "3", "4", "5", "6", "7", "8", "9", "10"]
PICKER = ["Red 7", "Red 3", "Blue 4"]

# Flutter updates its accessibility tree in the frame that it draws, so the screen has changed
# when the words in that tree have. Both clocks are in the page: the driver's delays do not count.
_TIME_TAP = """() => {
    const tree = document.querySelector("flt-semantics-host");
    const words = () => tree.textContent +
        [...tree.querySelectorAll("[aria-label]")].map((node) => node.ariaLabel).join();
    const before = words();
    let lifted;
    const lift = (event) => (lifted = event.timeStamp);
    addEventListener("pointerup", lift, { once: true, capture: true });
    window.tapped = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error("the tap changed nothing")), 10000);
        new MutationObserver((_, observer) => {
            const now = performance.now();
            if (lifted === undefined || words() === before) return;
            observer.disconnect();
            resolve(now - lifted);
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
_TIME_PREVIEW = """
new MutationObserver((_, observer) => {
    const total = document.querySelector("#early-scores .total");
    total?.setAttribute("elementtiming", "total");
    if (total) observer.disconnect();
}).observe(document, { subtree: true, childList: true });
new PerformanceObserver((seen) => (window.previewed = seen.getEntries()[0].renderTime))
    .observe({ type: "element", buffered: true });
"""


@dataclass
class Side:
    page: Page
    url: str
    server: Server | None
    previews: list[tuple[float, float]] = field(default_factory=list)  # shown, and usable

    def start(self) -> float:
        """From the command, if there is a server, to a button that can be tapped."""
        self.page.goto("about:blank")
        launch = 0.0
        if self.server:
            self.server.kill()
            began = time.perf_counter()
            self.server.start()
            launch = (time.perf_counter() - began) * 1000
        self.page.goto(self.url, wait_until="commit")
        usable: float = self.page.evaluate("usable")
        self.page.wait_for_timeout(700)
        self.previews.append((self.page.evaluate("window.previewed") or usable, usable))
        self.page.goto("about:blank")
        return launch + usable

    def tap(self, name: str, pause_ms: int = 700) -> float:
        box = button(self.page, name).first.bounding_box()
        assert box
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.page.wait_for_timeout(pause_ms)  # by default, until the last tap's ripple has faded
        self.page.evaluate(_TIME_TAP)
        self.page.mouse.down()
        self.page.mouse.up()
        taken: float = self.page.evaluate("tapped")
        return taken


def measure(compare: Callable[..., Iterator[Row]], with_first_release: bool = False) -> list[Row]:
    rows: list[Row] = []
    with chromium() as browser:
        for way, host in (("served", served), ("offline", offline)):
            with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
                names = ["app", "bare", *["first"] * with_first_release]
                sides = [host(stack, browser, Path(scratch, name), name) for name in names]
                for side in (sides[0], *sides[2:]):
                    start_game(side.page, "Ana", "Ben", "Cy")
                    for winner in ("Ana", "Ben", "Cy"):
                        score_round(side.page, winner, "3 4", "DOS 9")
                rows += compare(way, *sides)
    return rows


def served(stack: ExitStack, browser: Browser, folder: Path, program: str) -> Side:
    if program == "first":
        unpack(source := folder.with_suffix(".source"))
        paths = [str(source / name) for name in ("app", "storage")]
        script = f"import sys; sys.path[:0] = {paths}; import dos_app.cli; dos_app.cli.main()"
        server = Server(folder, command=["-c", script, "--no-open"])
    else:
        server = Server(folder, command=[str(BARE)]) if program == "bare" else Server(folder)
    stack.enter_context(server)
    return Side(_open(stack, browser, folder, server.url), server.url, server)


def offline(stack: ExitStack, browser: Browser, folder: Path, program: str) -> Side:
    if program == "first":
        unpack(folder.with_suffix(".source"))("site", folder)
    else:
        write_files(
            folder, site_files(make_bundle(BARE.read_text() if program == "bare" else ENTRY))
        )
    with StaticHost(folder) as host:
        page = _open(stack, browser, folder, host.url)
        wait_until_cached(page)
    return Side(page, host.url, None)


def _open(stack: ExitStack, browser: Browser, folder: Path, url: str) -> Page:
    phone = stack.enter_context(phone_profile(browser, folder.with_suffix(".profile")))
    phone.add_init_script(_TIME_START)
    phone.add_init_script(_TIME_PREVIEW)
    return open_tab(phone, url)


def starts(way: str, app: Side, bare: Side, first: Side) -> Iterator[Row]:
    for side in (bare, first):
        side.page.goto("about:blank")
    turns = [[side.start() for side in (app, bare, first)] for _ in range(2 + STARTS)]
    ours, bare_times, first_times = zip(*turns[2:], strict=True)  # two warm the caches
    yield Row(f"Start, against a bare app, {way}", ours, bare_times, START_TARGET)
    yield Row(f"Start, against the first release, {way}", ours, first_times, 1)
    yield _row(f"Scores shown, against the first tap, {way}", app.previews[2:], PREVIEW_TARGET)


def single_taps(way: str, app: Side, bare: Side) -> Iterator[Row]:
    def taps(
        names: list[str], turns: int, between: Callable[[], None]
    ) -> list[tuple[float, float]]:
        pairs = []
        for _ in range(turns):
            pairs += [(app.tap(name), bare.tap("Add")) for name in names]
            between()
        return pairs

    def new_hand() -> None:
        tap(app.page, "Discard round")
        app.page.wait_for_timeout(700)
        tap(app.page, "Ana went out")

    def clear() -> None:
        tap(app.page, re.compile("^Clear"))

    go_to(app.page, "Referee")
    yield _row(f"Tap to changed screen, picker, {way}", taps(PICKER, 5, clear), TAP_TARGET)
    go_to(app.page, "Score")
    tap(app.page, "Ana went out")
    yield _row(f"Tap to changed screen, keypad, {way}", taps(KEYPAD, 5, new_hand), TAP_TARGET)


def _row(name: str, pairs: list[tuple[float, float]], target: float) -> Row:
    return Row(name, *zip(*pairs, strict=True), target)
