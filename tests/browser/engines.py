"""Starts Chromium, WebKit or Firefox on a profile folder, which outlives the process."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

from playwright.sync_api import Browser, Page
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.harness import ROOT, START_MS, phone_profile

os.environ["SE_OFFLINE"] = "true"  # or Selenium would fetch drivers and send statistics

WIDTH, HEIGHT = 360, 740
WEBKIT_WINDOW = Path(__file__).with_name("webkit_window.py")
GET_WEBKIT = "apt install webkit2gtk-driver gir1.2-webkit2-4.1 python3-gi xvfb"
GET_FIREFOX = (
    "apt install firefox-esr xvfb"
    " && micromamba create -p ./build/geckodriver -c conda-forge geckodriver"
)
FIREFOX_PREFERENCES = {
    "intl.accept_languages": "en-US",
    # With no names and no proxy, only the test's own host is in reach.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}


class NoEngine(RuntimeError):
    pass


class Window(Protocol):
    """The little that Playwright and Selenium must both do."""

    def open(self, url: str) -> None: ...

    def reload(self) -> None: ...

    def run(self, function: str, argument: Any = None) -> Any:
        """Call a JavaScript function in the page, and await its result."""

    def click(self, x: int, y: int) -> None: ...

    def screenshot(self) -> bytes:
        """The page as a PNG."""


@contextmanager
def open_chromium(browser: Browser, profile: Path) -> Iterator[Window]:
    with phone_profile(browser, profile) as context:
        yield _PlaywrightWindow(context.new_page())


@contextmanager
def open_webkit(profile: Path) -> Iterator[Window]:
    driver, xvfb = (_find(name, "WebKit", GET_WEBKIT) for name in ("WebKitWebDriver", "Xvfb"))
    bindings = ["/usr/bin/python3", "-c", "import gi; gi.require_version('WebKit2', '4.1')"]
    if not shutil.which(bindings[0]) or subprocess.run(bindings, capture_output=True).returncode:
        raise NoEngine(f"no WebKit, as its Python bindings are missing: {GET_WEBKIT}")
    options = webdriver.WebKitGTKOptions()
    options.set_capability("browserName", "WebKitGTK")
    options.binary_location = str(WEBKIT_WINDOW)
    for argument in (profile, WIDTH, HEIGHT):
        options.add_argument(str(argument))
    with _desktop(xvfb) as environment:
        service = webdriver.WebKitGTKService(driver, env=environment)
        with webdriver.WebKitGTK(options, service) as browser:
            yield _SeleniumWindow(browser)


@contextmanager
def open_firefox(profile: Path) -> Iterator[Window]:
    firefox = shutil.which("firefox-esr") or _find("firefox", "Firefox", GET_FIREFOX)
    driver, xvfb = (_find(name, "Firefox", GET_FIREFOX) for name in ("geckodriver", "Xvfb"))
    profile.mkdir(parents=True, exist_ok=True)
    options = webdriver.FirefoxOptions()
    options.binary_location = firefox
    options.add_argument("-profile")  # Selenium's own `profile` would run on a copy
    options.add_argument(str(profile))
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    with _desktop(xvfb) as environment:
        service = webdriver.FirefoxService(driver, env=environment)
        with webdriver.Firefox(options, service) as browser:
            browser.set_window_size(WIDTH, HEIGHT + 100)  # it keeps a least width of its own
            yield _SeleniumWindow(browser)


def _find(program: str, engine: str, advice: str) -> str:
    """On the path, or where .ci/run puts what Debian lacks."""
    if found := shutil.which(program) or shutil.which(ROOT / "build" / program / "bin" / program):
        return str(found)
    raise NoEngine(f"no {engine}, as {program} is missing: {advice}")


@contextmanager
def _desktop(xvfb: str) -> Iterator[dict[str, str]]:
    """An X server on a free display. Yields the environment that puts a browser on it."""
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            if not (number := server.stdout.readline().strip()):
                raise RuntimeError("Xvfb did not start")
            yield os.environ | {"DISPLAY": f":{number}", "GDK_BACKEND": "x11"}
        finally:
            server.terminate()


class _PlaywrightWindow:
    def __init__(self, page: Page) -> None:
        self.page = page
        page.set_default_timeout(START_MS)

    def open(self, url: str) -> None:
        self.page.goto(url)

    def reload(self) -> None:
        self.page.reload()

    def run(self, function: str, argument: Any = None) -> Any:
        return self.page.evaluate(function, argument)

    def click(self, x: int, y: int) -> None:
        self.page.mouse.click(x, y)

    def screenshot(self) -> bytes:
        return self.page.screenshot()


class _SeleniumWindow:
    def __init__(self, driver: WebDriver) -> None:
        self.driver = driver
        driver.set_page_load_timeout(START_MS / 1000)
        driver.set_script_timeout(START_MS / 1000)

    def open(self, url: str) -> None:
        self.driver.get(url)

    def reload(self) -> None:
        # In Firefox, WebDriver's refresh is a forced one, which goes round the service worker.
        self.run("() => { window.leaving = true; setTimeout(() => location.reload()); }")
        arrived = "() => !window.leaving && document.readyState === 'complete'"
        wait = WebDriverWait(self.driver, START_MS / 1000, ignored_exceptions=[WebDriverException])
        wait.until(lambda _: self.run(arrived), "the page did not reload")

    def run(self, function: str, argument: Any = None) -> Any:
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    def click(self, x: int, y: int) -> None:
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def screenshot(self) -> bytes:
        return self.driver.get_screenshot_as_png()
