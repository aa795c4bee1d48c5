"""What picking and saving a 9 MB backup cost a tab, and whether the offline app holds its limit."""

import re
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Browser, Page, expect

from benchmarks.report import Limit
from dos_app.hosting.offline.device import LARGEST_FILE_MEGABYTES
from tests.browser.harness import chromium, open_tab
from tests.browser.hosts import Offline, Served, wait_until_cached
from tests.browser.table import button, open_backups, pick, said, sees, tap
from tests.built_site import built_site
from tests.support import many_games

MEGABYTES = 9
MOST_MEMORY_MB, LONGEST_HOLD_MS, REFUSAL_MS = 200, 500, 1000
TURNS = 3
PATIENCE_MS = 600_000

# The app answers an empty message with another. That takes both the page's thread and Python's
# event loop, so the longest time between two answers is the longest that either was held.
WATCH_HOLDS = """() => {
    const hear = receiveFromApp;
    let last = performance.now();
    window.longestHold = 0;
    receiveFromApp = (text) => {
        longestHold = Math.max(longestHold, performance.now() - last);
        last = performance.now();
        hear(text);
    };
    setInterval(() => host.send("{}"), 20);
}"""


def measure() -> Iterator[Limit]:
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        folder = Path(scratch)
        www = built_site()
        backup = _backup_of(MEGABYTES, folder)
        with (video := folder / "video.mp4").open("wb") as stream:
            stream.truncate(300 * 2**20)
        for way in ("served", "offline"):
            costs = defaultdict(list)
            for turn in range(TURNS):
                data = folder / f"{way}-{turn}"
                served = way == "served"
                host = Served(browser, data) if served else Offline(browser, data, www)
                with closing(host):
                    for name, cost in _in_and_out(host, backup, video).items():
                        costs[name].append(cost)
            yield Limit(f"Refuse a 300 MB video, {way}", costs.pop("refuse"), REFUSAL_MS)
            for name, pairs in costs.items():
                memory, holds = zip(*pairs, strict=True)
                yield Limit(f"{name}, memory added, {way}", memory, MOST_MEMORY_MB, "MB")
                yield Limit(f"{name}, longest hold, {way}", holds, LONGEST_HOLD_MS)
        with closing(Offline(browser, folder / "largest", www)) as host:
            _largest(host, _backup_of(LARGEST_FILE_MEGABYTES, folder))


def _backup_of(megabytes: int, folder: Path) -> Path:
    """Just under that size."""
    games = int(0.995 * megabytes * 2**20 / len(many_games(2400)) * 2400)
    (file := folder / f"{megabytes}.json").write_bytes(many_games(games))
    return file


def _in_and_out(host: Served | Offline, backup: Path, video: Path) -> dict[str, object]:
    """Saving starts from a new load of the page, so that it cannot use what picking has freed."""
    page, costs = _open(host), {}
    pick(page, video)
    began = time.perf_counter()
    page.wait_for_function("document.body.textContent.includes('too big')", polling=10)
    costs["refuse"] = (time.perf_counter() - began) * 1000
    tap(page, "Pick another file")
    costs[f"Pick a {MEGABYTES} MB backup"] = _cost(host.browser, page, lambda: _pick(page, backup))
    costs["Store its games"] = _cost(host.browser, page, lambda: _store(page))
    page = _reopen(host, page)
    costs[f"Save a {MEGABYTES} MB backup"] = _cost(host.browser, page, lambda: _save(page))
    page.context.close()
    return costs


def _largest(host: Offline, backup: Path) -> None:
    page, began = _open(host), time.perf_counter()
    memory, _hold = _cost(host.browser, page, lambda: (_pick(page, backup), _store(page)))
    seconds = time.perf_counter() - began
    saved = _save(_reopen(host, page))
    assert saved.read_bytes().count(b'"started"') == backup.read_bytes().count(b'"started"')
    print(
        f"(Offline, importing {LARGEST_FILE_MEGABYTES} MB took {seconds:.0f} s and added"
        f" {memory:.0f} MB. After a restart, a backup had every game.)"
    )


def _open(host: Served | Offline) -> Page:
    page = host.open()
    if isinstance(host, Offline):
        wait_until_cached(page)
    open_backups(page)
    page.evaluate(WATCH_HOLDS)
    return page


def _reopen(host: Served | Offline, old: Page) -> Page:
    context = old.context
    old.close()
    page = open_tab(context, host.url)
    open_backups(page)
    page.evaluate(WATCH_HOLDS)
    return page


def _pick(page: Page, backup: Path) -> None:
    pick(page, backup)
    expect(button(page, re.compile(r"^Add \d+ games"))).to_be_attached(timeout=PATIENCE_MS)


def _store(page: Page) -> None:
    tap(page, re.compile(r"^Add \d+ games"))
    expect(said(page, "Imported")).to_be_attached(timeout=PATIENCE_MS)


def _save(page: Page) -> Path:
    with page.expect_download(timeout=PATIENCE_MS) as saved:
        tap(page, re.compile("^Back up"))
    sees(page, "Check your downloads")
    return saved.value.path()


def _cost(browser: Browser, page: Page, work: Callable[[], object]) -> tuple[float, float]:
    """The most megabytes that `work` added to the tab's process, and its longest hold in ms."""
    page.wait_for_timeout(1500)  # for the last screen to settle
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = [Path("/proc", str(p["id"])) for p in processes if p["type"] == "renderer"]
    tab = max(renderers, key=lambda process: _megabytes(process, "VmRSS"))
    (tab / "clear_refs").write_text("5")  # Linux then starts the peak again from here
    before = _megabytes(tab, "VmRSS")
    page.evaluate("longestHold = 0")
    work()
    page.wait_for_timeout(300)  # a hold counts once it has ended
    return _megabytes(tab, "VmHWM") - before, page.evaluate("longestHold")


def _megabytes(process: Path, field: str) -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", (process / "status").read_text())[0]) / 1024
