"""One pass in each engine: the offline app on the first release's data, and a guest's page."""

import base64
import os
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path

import pytest
from PIL import Image

from dos_app.i18n import _, speaking
from tests.browser.engines import NoEngine, open_chromium, open_firefox, open_webkit
from tests.browser.harness import ROOT, StaticHost
from tests.browser.player import Player
from tests.built_site import PATH
from tests.sample_links import KINDS, link_holding, link_to

# Selenium's WebKitGTK class calls its own library in a deprecated way.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")

# Only Playwright can hand over a download, so the file is read as its link is made.
CATCH_DOWNLOADS = """() => {
    const link = URL.createObjectURL, reader = new FileReader();
    reader.onload = () => (window.saved = reader.result);
    URL.createObjectURL = (blob) => (reader.readAsDataURL(blob), link(blob));
    addEventListener("click", (event) => event.target.download && event.preventDefault(), true);
}"""

ALL_STORED = """async () => [
    ...Object.keys(localStorage), ...Object.keys(sessionStorage), ...(await caches.keys()),
    ...(await indexedDB.databases()), ...(await navigator.serviceWorker.getRegistrations()),
    ...document.cookie,
].length"""
FOR_A_GUEST = re.compile(r"|guest\.js|manifest\.json|assets/fonts/faces\.woff2|icons/.*")

Launch = Callable[[], AbstractContextManager[Player]]


@pytest.fixture(params=["chromium", "webkit", "firefox"])
def launch(request: pytest.FixtureRequest, tmp_path: Path) -> Launch:
    """Each call starts a new process on the same profile."""
    if request.param == "chromium":
        open_engine = partial(open_chromium, request.getfixturevalue("launched"))
    else:
        open_engine = {"webkit": open_webkit, "firefox": open_firefox}[request.param]

    @contextmanager
    def start() -> Iterator[Player]:
        try:
            with open_engine(tmp_path / "profile") as window:
                yield Player(window)
        except NoEngine as missing:
            if os.environ.get("CI"):
                raise
            pytest.skip(str(missing))

    return start


def ro(message: str, **values: object) -> str:
    """The stored settings ask for Romanian."""
    with speaking("ro"):
        return _(message).format(**values)


def has_lines(chart: Image.Image) -> bool:
    """Only what belongs to a player is in color."""
    plot = chart.crop((0, 0, chart.width, chart.height * 2 // 3))
    saturation = plot.convert("HSV").getchannel("S").histogram()
    return sum(saturation[128:]) > 200


def test_a_stored_game_is_won_offline_and_outlives_the_browser(
    launch: Launch, www: Path, tmp_path: Path
) -> None:
    save = ro("Save round")
    with launch() as player:
        with StaticHost(www) as host:
            app = f"{host.url}games/dos/"
            player.window.open(host.url)
            player.store(ROOT / "tests/cases/format-1/data")
            player.window.open(app)
            player.wait_for_app()
            player.hears(ro("Ready to use offline"))
        player.window.reload()
        player.wait_for_app()

        # Two rounds were left half entered: a new one, and a correction to the first.
        player.tap(save)
        player.sees("Ana: 43", "Ben: 9")
        player.tap(ro("Continue"), save)
        player.sees("Ana: 43", "Ben: 16")
        player.tap(ro("{name} went out", name="Ana"), *[ro("Wild #")] * 4)
        player.sees("+160. " + ro("{name}: {total}, wins!", name="Ana", total=203))
        player.tap(save)
        player.sees(ro("{name} wins!", name="Ana"), re.compile("Ana 203, Ben 16"))
        player.window.run(CATCH_DOWNLOADS)
        player.tap(ro("Share"), ro("Save picture"))
        saved = player.until("the picture", lambda: player.window.run("() => window.saved"))
        (picture := tmp_path / "result.png").write_bytes(base64.b64decode(saved.partition(",")[2]))
        assert Image.open(picture).width >= 1000
        assert has_lines(Image.open(picture).convert("RGB"))

    with launch() as player:
        player.window.open(app)
        player.wait_for_app()
        player.tap(ro("History"))
        player.sees(re.compile("Dee 55, Ana 51, Ben 50, 李雷 0"), re.compile("Ana 227, Ștefan 0"))
        player.tap(re.compile(f"^{ro('{name} won', name='Ana')}. Ana 203, Ben 16"))
        chart = ro("Chart of the race to {target}: {scores}", target=200, scores="Ana 203, Ben 16")
        player.until("the chart's lines", lambda: has_lines(player.picture_of(chart)))
        sheet = ("1: Ben, 16 ", "2: Ana, 43 ", "3: Ana, 160 ")
        player.sees(*map(re.compile, sheet), "Ana 203, Ben 16")

        player.tap(ro("Referee"))
        player.tap(*(ro("{color} {rank}", color=ro("Red"), rank=rank) for rank in (7, 3, 4)))
        player.sees(re.compile(rf"^{ro('Double color match')}\. 3 \+ 4 = 7\."))


def test_a_guest_sees_the_scores_for_200_kb_and_nothing_is_stored(
    launch: Launch, www: Path
) -> None:
    def reads(words: str) -> None:
        page = "() => document.body.innerText.split(/\\s+/).join(' ')"
        player.until(repr(words), lambda: words in player.window.run(page))

    with launch() as player, StaticHost(www) as host:
        link = link_to(host.url + PATH, KINDS["playing"])
        player.window.open(link)
        reads("Mia 58 to go 142 Leo 104 to go 96 Grandma 157 to go 43 Dad 200 to go 0")
        player.window.run("async () => void (await document.fonts.ready)")
        assert player.window.run(ALL_STORED) == 0
        fetched = [path.removeprefix(f"/{PATH}") for path in host.asked]
        assert all(map(FOR_A_GUEST.fullmatch, fetched)), fetched
        sizes = [(www / PATH / (name or "index.html")).stat().st_size for name in fetched]
        assert sum(sizes) < 200_000

        too_big = link_holding(host.url + PATH, b" " * 3_000_000)
        for damaged, cause in ((link[:-9], "cut short"), (too_big, "too big")):
            player.window.open(host.url)
            player.window.open(damaged)
            reads(cause)
