import os
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from playwright.sync_api import Browser

from tests.browser.harness import NoChromium, Server, chromium
from tests.browser.hosts import Offline, Served


# Playwright keeps an event loop running, which must end before other packages' tests start theirs.
@pytest.fixture(scope="package")
def launched() -> Iterator[Browser]:
    with ExitStack() as stack:
        try:
            running = stack.enter_context(chromium())
        except NoChromium as missing:
            if os.environ.get("CI"):
                raise
            pytest.skip(str(missing))
        yield running


@pytest.fixture
def browser(launched: Browser) -> Iterator[Browser]:
    """Chromium, with every page that a test opened closed after it."""
    yield launched
    for context in launched.contexts:
        context.close()


@pytest.fixture
def server(tmp_path: Path) -> Iterator[Server]:
    """The app, serving an empty data folder."""
    with Server(tmp_path / "data") as running:
        yield running


@pytest.fixture
def served(browser: Browser, data: Path) -> Iterator[Served]:
    with closing(Served(browser, data)) as host:
        yield host


@pytest.fixture
def offline(browser: Browser, data: Path, www: Path) -> Iterator[Offline]:
    with closing(Offline(browser, data, www)) as host:
        yield host


@pytest.fixture(params=["served", "offline"])
def app(request: pytest.FixtureRequest) -> Served | Offline:
    """Each way of running the app in turn, for a test to which the host matters."""
    return request.getfixturevalue(request.param)
