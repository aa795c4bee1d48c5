"""The web page around the app: what it knows of the phone, and what only it can do.

The other end is assets/web/page/app-channel.js. A native build has no web page, so no `Browser`.
"""

import asyncio
import errno
import json
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from itertools import count
from typing import Any, TypeVar
from urllib.parse import quote

from dos_app.ui.widgets.double_tap import FINGER_PIXELS, MOUSE_PIXELS, Touch
from dos_storage.formats import player_records
from dos_storage.formats.fields import each, flag, maybe, text, whole
from dos_storage.model.players import Settings

T = TypeVar("T")

ANSWER_SECONDS = 60  # a phone may have to fetch a picked file from a cloud drive
NO_INSETS = (0, 0, 0, 0)


class Install(StrEnum):
    """How this browser puts the app on the home screen."""

    PROMPT = auto()
    IPHONE = auto()
    MENU = auto()
    INSTALLED = auto()


class Offline(StrEnum):
    """Whether the app's own files have been saved for use without a connection."""

    SAVING = auto()
    READY = auto()
    FAILED = auto()


class GestureResult(StrEnum):
    """How a copy, share, download or other job of the web page ended."""

    DONE = auto()
    UNKNOWN = auto()  # it has begun, and the device will not say how it ends
    CANCELLED = auto()
    FAILED = auto()


@dataclass(frozen=True)
class Facts:
    """What the web page reports about the phone and its browser."""

    languages: tuple[str, ...] = ()
    scale: float = 1  # by which the device enlarges all text
    # How much of the left, top, right and bottom a notch, the home indicator or an offer covers.
    insets: tuple[int, ...] = NO_INSETS
    fonts: int = 0  # how many have arrived for names in other scripts
    shares_text: bool = False
    shares_files: bool = False
    shares_json: bool = False
    vibrates: bool = False
    reduced_motion: bool = False
    starting: bool = False  # the early scores still cover the app
    install: Install | None = None  # None if a server runs the app
    installs_apart: bool = False  # the installed app does not see this tab's games
    offline: Offline | None = None
    address: str | None = None  # of the offline app, for links to games; None if a server runs it
    # Remembered by the phone itself.
    settings: Settings = field(default_factory=Settings)
    install_dismissed: bool = False
    by_wins: bool = False  # a guest's switch in Who is best
    given_address: str | None = None  # typed in Send, where the app has no `address`
    new_game: str = ""  # the New game form, until its game starts


class Browser:
    """Sends messages to one web page, and receives its facts, touches and answers."""

    def __init__(self, send: Callable[[str], None]) -> None:
        self.facts = Facts()
        self.has_sent_facts = False  # a client without our web page never does
        self.seen = 0  # the latest change from elsewhere that the phone has shown
        self.on_facts: Callable[[], None] = lambda: None
        self.on_touch: Callable[[Touch], None] = lambda _touch: None
        # The page keeps a link to a game, and sends it after each reload, until it gets `linkDone`.
        self.on_link: Callable[[str], None] = lambda _link: None
        self._send_text = send
        self._waiting: dict[str, Callable[[GestureResult], None]] = {}
        self._asked: dict[int, asyncio.Future[Any]] = {}
        self._numbers = count()

    def send(self, **message: object) -> None:
        self._send_text(json.dumps(message))

    def send_behind_screen(self, **message: object) -> None:
        """Send a message that must not overtake the screen which is being drawn.

        Flet sends a screen up to two turns of the loop after it was asked for, so this waits three.
        """
        soon = asyncio.get_running_loop().call_soon
        soon(soon, soon, lambda: self.send(**message))

    async def ask(self, job: str, read: Callable[[Any], T], **details: object) -> T:
        """Have transfer.js do a job. Raises `OSError` unless `read` takes its answer."""
        number = next(self._numbers)
        answer = self._asked[number] = asyncio.get_running_loop().create_future()
        self.send(ask={"number": number, "job": job, **details})
        try:
            return read((await asyncio.wait_for(answer, ANSWER_SECONDS))["value"])
        except (TimeoutError, ValueError, TypeError, KeyError) as error:
            raise OSError(errno.ECONNABORTED, f"The page did not do {job}") from error
        finally:
            self._asked.pop(number, None)

    def address(self, job: str, then: Callable[[GestureResult], None], words: str = "") -> str:
        """Make an address that has the web page do a job of gestures.js when a tap opens it.

        The web page reports the result to `then`.
        """
        self._waiting[job] = then
        return "dos-companion:" + quote(json.dumps({"job": job, "text": words}), safe="")

    def remember_measure(self, by_wins: bool) -> None:
        self.facts = replace(self.facts, by_wins=by_wins)
        self.send(prefer={"byWins": by_wins})

    def remember_address(self, address: str | None) -> None:
        self.facts = replace(self.facts, given_address=address)
        self.send(prefer={"address": address or ""})

    def remember_new_game(self, form: str) -> None:
        if form != self.facts.new_game:
            self.facts = replace(self.facts, new_game=form)
            self.send(prefer={"newGame": form})

    def dismiss_install(self) -> None:
        self.facts = replace(self.facts, install_dismissed=True)
        self.send(prefer={"installDismissed": True})

    def receive(self, message: str) -> None:
        react = None
        with suppress(ValueError, TypeError, KeyError, RecursionError):  # any phone can send it
            react = self._read(json.loads(message))
        if react:
            react()

    def _read(self, message: Any) -> Callable[[], object]:
        if "facts" in message:
            self.facts = _facts(message["facts"], message["preferences"])
            self.has_sent_facts = True
            return self.on_facts
        if "touch" in message:
            touch = _touch(message["touch"])
            return lambda: self.on_touch(touch)
        if "link" in message:
            return lambda: self.on_link(str(message["link"]))
        if "seen" in message:
            self.seen = whole(0, 10**12)(message["seen"])
            return lambda: None
        if "echo" in message:
            number = whole(0, 10**12)(message["echo"])
            return lambda: self.send_behind_screen(echo=number)
        if "answer" in message:
            answer = self._asked.pop(message["answer"])
            return lambda: None if answer.done() else answer.set_result(message)
        if "job" in message:
            then, outcome = self._waiting[message["job"]], GestureResult(message["outcome"])
            return lambda: then(outcome)
        return self.send  # the web page is asking whether the connection lives


# Set by a host, for the page that it is about to show or resume.
current_browser: ContextVar[Browser | None] = ContextVar("browser", default=None)


def _touch(touch: Any) -> Touch:
    spot = (float(touch["x"]), float(touch["y"])) if "x" in touch else None
    reach = MOUSE_PIXELS if touch.get("by") == "mouse" else FINGER_PIXELS
    return Touch(float(touch["time"]), spot, reach)


def _facts(facts: Any, preferences: Any) -> Facts:
    settings = Settings()
    with suppress(ValueError):
        settings = player_records.load_settings(
            {"language": preferences["language"], "text_size": preferences["textSize"]}
            if "textSize" in preferences
            else {}
        )
    scale = float(facts["scale"])
    left, top, right, bottom = maybe(facts, "insets", each(whole(0, 10_000))) or NO_INSETS
    return Facts(
        languages=maybe(facts, "languages", each(text)) or (),
        scale=round(scale, 2) if 0.25 <= scale <= 8 else 1,
        insets=(left, top, right, bottom),
        fonts=maybe(facts, "fonts", whole(0, 100)) or 0,
        shares_text=bool(maybe(facts, "sharesText", flag)),
        shares_files=bool(maybe(facts, "sharesFiles", flag)),
        shares_json=bool(maybe(facts, "sharesJson", flag)),
        vibrates=bool(maybe(facts, "vibrates", flag)),
        reduced_motion=bool(maybe(facts, "reducedMotion", flag)),
        starting=bool(maybe(facts, "starting", flag)),
        install=maybe(facts, "install", Install),
        installs_apart=bool(maybe(facts, "installsApart", flag)),
        offline=maybe(facts, "offline", Offline),
        address=maybe(facts, "address", str),
        settings=settings,
        install_dismissed=bool(maybe(preferences, "installDismissed", flag)),
        by_wins=bool(maybe(preferences, "byWins", flag)),
        given_address=maybe(preferences, "address", str) or None,
        new_game=maybe(preferences, "newGame", str) or "",
    )
