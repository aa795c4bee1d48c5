"""Real servers and a real Chromium, for the browser tests, the tools and the benchmarks."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit
from weakref import WeakKeyDictionary

from playwright.sync_api import Browser, BrowserContext, Page, Playwright, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
START_MS = 90_000
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    # Chromium keeps only the last such list, so this repeats some that Playwright turns off.
    # The WebUI ones spare each new window the browser's own hidden pages, which take 0.5 s.
    "--disable-features=DestroyProfileOnBrowserClose,HttpsUpgrades,MediaRouter,PaintHolding,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,OptimizationHints,NetworkTimeServiceQuerying,"
    "ThirdPartyStoragePartitioning,AvoidCorsURLLoaderRestartOnRedirect,PreconnectToSearch,"
    "HttpsFirstBalancedModeAutoEnable,LensOverlay,AimEnabled,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class Server:
    """`dos-companion --no-open` as a process of its own, started at once.

    For an earlier release's server, pass its `Release.python`.
    """

    def __init__(
        self,
        folder: Path,
        *options: str,
        command: Sequence[str] = ("-m", "dos_app", "--no-open"),
        python: Sequence[str] = (sys.executable,),
    ) -> None:
        self.folder = folder
        self.port = 0
        self._command = [*python, *command, *options]
        self.start()

    def start(self) -> None:
        # A file, as a pipe that nobody reads would fill and block the server.
        handle, name = tempfile.mkstemp(suffix=".log")
        self._log = Path(name)
        self.process = subprocess.Popen(
            [*self._command, "--port", str(self.port)],
            cwd=ROOT,
            env=os.environ | {"DOS_COMPANION_DATA": str(self.folder), "PYTHONUTF8": "1"},
            stdout=handle,
            stderr=handle,
        )
        os.close(handle)
        deadline = time.monotonic() + START_MS / 1000
        while "Ctrl-C" not in self.output:
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"the server did not start:\n{self.output}")
            time.sleep(0.02)
        self.url = self.link("running at")
        self.port = urlsplit(self.url).port or 0

    @property
    def output(self) -> str:
        """All that the latest process has printed."""
        return self._log.read_text("utf-8", "replace") if self._log.exists() else self._last_output

    def link(self, label: str) -> str:
        """The address printed after `label`, pointed at loopback."""
        port_and_path = re.findall(rf"{label}:? http://[\d.]+(\S+)", self.output)[0]
        return f"http://127.0.0.1{port_and_path}"

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        self._last_output = self.output
        self._log.unlink(missing_ok=True)

    def interrupt(self) -> int:
        """Press Ctrl-C, and return the exit status."""
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(30)

    def restart(self) -> None:
        """Kill the process, if it still runs, and start another on the same port."""
        self.kill()
        self.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()


class Ration:
    """The bytes that a host may still send."""

    def __init__(self, allowed: float) -> None:
        self._allowed, self.sent = allowed, 0
        self._changed = threading.Condition()

    def allow(self, total: float) -> None:
        with self._changed:
            self._allowed = total
            self._changed.notify_all()

    def take(self, size: int) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.sent < self._allowed, START_MS / 1000)
            self.sent += size


class StaticHost:
    """A plain file server, which records the paths asked of it.

    `types` has any endings for which it should send another type than the usual one.
    With a `ration`, it sends only as many bytes of its files as that allows, like a slow line.
    """

    def __init__(self, root: Path, port: int = 0) -> None:
        asked: list[str] = []
        types: dict[str, str] = {}
        self._is_off = is_off = threading.Event()

        self.ration: Ration | None = None
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def copyfile(self, source: Any, outputfile: Any) -> None:
                while part := source.read(65_536):
                    if host.ration:
                        host.ration.take(len(part))
                    outputfile.write(part)

            def handle(self) -> None:
                if not is_off.is_set():
                    super().handle()

            def guess_type(self, path: Any) -> str:
                return types.get(Path(path).suffix) or super().guess_type(path)

            def log_message(self, *_: Any) -> None:
                asked.append(self.path)

        self.asked, self.types = asked, types
        self._server = ThreadingHTTPServer(("127.0.0.1", port), partial(Handler, directory=root))
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}/"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    @contextmanager
    def switched_off(self) -> Iterator[None]:
        """Meanwhile it hangs up on every request."""
        self._is_off.set()
        try:
            yield
        finally:
            self._is_off.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()


class NoChromium(RuntimeError):
    pass


def find_chromium(playwright: Playwright) -> str:
    names = ("chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path)
    for name in names:
        if found := shutil.which(name):
            return found
    raise NoChromium("no Chromium: install it, or run `python -m playwright install chromium`")


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        with playwright.chromium.launch(executable_path=path, args=FLAGS) as browser:
            _executables[browser] = path
            yield browser


def phone_profile(browser: Browser, folder: Path) -> BrowserContext:
    """Another Chromium that keeps its storage in `folder`, so it can be closed and reopened."""
    return browser.browser_type.launch_persistent_context(
        folder,
        executable_path=_executables[browser],
        args=FLAGS,
        viewport={"width": 360, "height": 740},
        locale="en-US",
    )


@dataclass
class Seen:
    """What a page has done so far."""

    requests: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    @property
    def foreign_requests(self) -> list[str]:
        web = (url for url in self.requests if url.startswith(("http", "ws")))
        return [url for url in web if urlsplit(url).hostname != "127.0.0.1"]


_seen: WeakKeyDictionary[Page, Seen] = WeakKeyDictionary()
_executables: WeakKeyDictionary[Browser, str] = WeakKeyDictionary()

# Flutter builds its accessibility tree only on request. This asks on every load, reloads too.
_ENABLE_SEMANTICS = """addEventListener("flutter-first-frame", () =>
    document.querySelector("flt-semantics-placeholder")?.click())"""
# Holds back all that the page sends to Python, to find a test that does not wait for the screen.
_LAG = """for (const [{ prototype }, name] of [[Worker, "postMessage"], [WebSocket, "send"]]) {
    const send = prototype[name];
    prototype[name] = function (...message) { setTimeout(() => send.apply(this, message), MS) };
}"""


def seen(page: Page) -> Seen:
    return _seen[page]


def new_tab(context: BrowserContext) -> Page:
    """A blank page that is recorded, and has semantics enabled in whatever it loads."""
    page = context.new_page()
    record = _seen[page] = Seen()
    page.on("request", lambda request: record.requests.append(request.url))
    page.on("websocket", lambda socket: record.requests.append(socket.url))
    page.on("pageerror", lambda error: record.errors.append(str(error)))
    page.add_init_script(_ENABLE_SEMANTICS)
    if lag := os.environ.get("DOS_LAG_MS"):
        page.add_init_script(_LAG.replace("MS", lag))
    return page


def wait_for_app(page: Page) -> None:
    page.locator("#loading").wait_for(state="detached", timeout=START_MS)
    page.locator("flt-semantics[role=button]").first.wait_for(state="attached", timeout=START_MS)


def open_tab(context: BrowserContext, url: str) -> Page:
    page = new_tab(context)
    page.goto(url)
    wait_for_app(page)
    return page


def open_for_fingers(context: BrowserContext, url: str) -> Page:
    """With the accessibility tree off, as on most phones, so that a tap is only a position."""
    page = context.new_page()
    page.goto(url)
    page.locator("#loading").wait_for(state="detached", timeout=START_MS)
    return page


def enable_semantics(page: Page) -> None:
    page.evaluate("document.querySelector('flt-semantics-placeholder').click()")


def new_context(
    browser: Browser,
    *,
    size: tuple[int, int] = (360, 740),
    dark: bool = False,
    locale: str = "en-US",
    device_scale: float = 1,
    script: str = "",
    **options: Any,
) -> BrowserContext:
    """A phone with nothing stored. `script` runs first in each of its pages."""
    context = browser.new_context(
        viewport={"width": size[0], "height": size[1]},
        color_scheme="dark" if dark else "light",
        locale=locale,
        device_scale_factor=device_scale,
        **options,
    )
    if script:
        context.add_init_script(script)
    return context


def open_app(browser: Browser, url: str, **options: Any) -> Page:
    """The app in a fresh context. `seen(page)` has its requests and errors."""
    return open_tab(new_context(browser, **options), url)
