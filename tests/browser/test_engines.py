"""One pass of the offline app in each engine, on the data that the first release stored."""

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

# Selenium's WebKitGTK class calls its own library in a deprecated way.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")

# Only Playwright can hand over a download, so the file is read as its link is made.
CATCH_DOWNLOADS = """() => {
    const link = URL.createObjectURL, reader = new FileReader();
    reader.onload = () => (window.saved = reader.result);
    URL.createObjectURL = (blob) => (reader.readAsDataURL(blob), link(blob));
    addEventListener("click", (event) => event.target.download && event.preventDefault(), true);
}"""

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
