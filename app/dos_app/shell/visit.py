"""One open page: where it is in the app, and what its taps do."""

import asyncio
import logging
import traceback
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from dataclasses import replace
from enum import IntEnum
from typing import Any, cast

import flet as ft

from dos_app import i18n
from dos_app.errors import Refusal
from dos_app.i18n import _
from dos_app.session import Session
from dos_app.session.core import Watcher
from dos_app.shell.browser import Browser, Facts
from dos_app.shell.double_tap import DOUBLE_TAP_SECONDS, DoubleTapGuard
from dos_app.shell.host import Host
from dos_app.ui.field import ShownAtField
from dos_app.ui.look import Look, current_look
from dos_app.ui.messages import Message, failed_save
from dos_app.ui.screen import Screen
from dos_app.ui.widgets import Action, current_actor
from dos_storage.model import Settings

MESSAGE_SECONDS = 8
UNDO_SECONDS = 15


class Tab(IntEnum):
    SCORE = 0
    REFEREE = 1
    RULES = 2
    HISTORY = 3


class Visit:
    def __init__(
        self, page: ft.Page, session: Session, host: Host, home: Callable[["Visit", Tab], Screen]
    ) -> None:
        self.page = page
        self.host = host
        self.session = session if host.can_score else cast(Session, Watcher(session))
        self.tab = Tab.SCORE
        self.message: Message | None = None
        self.settling = False  # the second tap of a double tap may be about to land
        self.device_language = "en"
        self.device_scale = 1.0
        self.browser: Browser | None = None
        self.trouble: str | None = None  # the details of a fault, shown in place of the screen
        self.faults = 0
        self.new_game: Screen | None = None  # kept until the game starts: Back loses nothing
        self.changed = ft.Observable()
        self._home = home
        self._guard = DoubleTapGuard()
        self._context = copy_context()
        self._loop = asyncio.get_running_loop()
        self._stacks: dict[Tab, list[Screen]] = {}
        self._guest_settings = Settings()
        self._takes_taps = True
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def stack(self) -> list[Screen]:
        if self.tab not in self._stacks:
            self._stacks[self.tab] = [self._home(self, self.tab)]
        stack = self._stacks[self.tab]
        while len(stack) > 1 and stack[-1].gone:
            stack.pop()
        return stack

    @property
    def depth(self) -> int:
        """How many times Back can be pressed before it leaves the app."""
        if self.trouble:
            return 1
        return len(self.stack) - 1 + (self.tab is not Tab.SCORE)

    @property
    def settings(self) -> Settings:
        return self.session.roster.settings if self.host.keeps_settings else self._guest_settings

    @property
    def facts(self) -> Facts:
        return self.browser.facts if self.browser else Facts()

    def attach(self, browser: Browser) -> None:
        """Each load of the page is a new `Browser`, which may resume this visit."""
        self.browser, browser.on_facts = browser, self.redraw
        self.device_language = i18n.best_language(browser.facts.languages)
        self.device_scale = browser.facts.scale
        self._guest_settings = browser.facts.settings
        browser.tell(starting=True)

    def change_settings(self, **changes: Any) -> None:
        settings = replace(self.settings, **changes)
        if self.host.keeps_settings:
            self.session.save_settings(settings)
        else:
            self._guest_settings = settings

    def enter(self) -> None:
        """Make this the page that words, sizes and handlers are made for."""
        page, settings = self.page, self.settings
        language = i18n.best_language([settings.language or "", self.device_language])
        dark = page.platform_brightness is ft.Brightness.DARK
        i18n.language.set(language)
        current_actor.set(self)
        scale = min(2, max(settings.text_size / 100, self.device_scale))
        size = (page.width or 360, page.height or 740)
        current_look.set(Look(dark, scale, *size, language, self.device_scale))

    def touch(self, x: float, y: float) -> None:
        self._guard.touch(x, y, self._loop.time())

    def act(self, action: Action) -> None:
        with self._guard.tap(self._scene) as is_stray:
            if self._takes_taps and not is_stray:
                self._run(action)

    def follow_up(self, action: Action) -> None:
        """Like `act`, for the late result of an earlier tap."""
        self._context.copy().run(self._run, action)

    @contextmanager
    def taking_no_taps(self) -> Iterator[None]:
        self._takes_taps = False
        try:
            yield
        finally:
            self._takes_taps = True

    def fail(self, error: Exception) -> None:
        logging.getLogger("dos_app").error("A screen failed", exc_info=error)
        if self.trouble is None:  # the first fault is the cause, and a second must not loop
            self.trouble = "".join(traceback.format_exception(error))
            self.faults += 1
            self.message = None
            self._loop.call_soon(self.redraw)

    def start_again(self) -> None:
        """Leave a failed screen, with none of the state that it may have failed on."""
        self._stacks.clear()
        self.tab, self.trouble, self.new_game = Tab.SCORE, None, None
        if self.host.can_score:
            self.session.close_entry()

    def _scene(self) -> object:
        """Changes whenever other buttons come to lie under the finger."""
        if self.trouble:
            return self.trouble
        game = self.session.game
        return self.stack[-1], self.session.table.entering, game and (game.id, game.is_over)

    def _run(self, action: Action) -> None:
        message = self.message
        if message and (action is message.action or self._loop.time() >= message.lasts_until):
            self.message = None
        self.enter()
        try:
            action()
        except Refusal as refusal:
            self.say(str(refusal), bad=True)
        except ShownAtField:
            pass
        except OSError as error:
            self.message = failed_save(error, action)
        except Exception as error:
            self.fail(error)
        self.redraw()

    def redraw(self) -> None:
        # Flet redraws the page of the current context, which may be another phone's.
        self._context.copy().run(self.changed.notify)

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = self._loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and isinstance(error := task.exception(), Exception):
            self.fail(error)

    def say(self, words: str, *, bad: bool = False) -> None:
        message = self.message = Message(words, bad)

        def expire() -> None:
            if self.message is message:
                self.message = None
                self.redraw()

        self._loop.call_later(max(MESSAGE_SECONDS, len(words) / 8), expire)

    def ask(self, question: str, caption: str, action: Action) -> None:
        """Any other tap is the answer no."""
        self.message = Message(question, False, caption, action)

    def offer_undo(self, words: str, action: Action, caption: str = "") -> None:
        """It outlives stray taps for a while, and then waits for the next one."""
        until = self._loop.time() + UNDO_SECONDS
        self.message = Message(words, False, caption or _("Undo"), action, until)

    def settle(self) -> None:
        """Hold back the navigation bar for a moment: it takes the place of a button just tapped."""

        def settled() -> None:
            self.settling = False
            self.redraw()

        self.settling = True
        self._loop.call_later(DOUBLE_TAP_SECONDS, settled)

    def open(self, screen: Screen) -> None:
        if type(self.stack[-1]) is not type(screen):  # a double tap opens it once
            self.stack.append(screen)

    def back(self) -> None:
        if self.trouble:
            self.start_again()
        elif len(self.stack) > 1:
            self.stack.pop().leave()
        else:
            self.tab = Tab.SCORE

    def switch(self, tab: Tab) -> None:
        """Each tab keeps its place; tapping the open one goes to its top."""
        if self.trouble:
            self.start_again()
        elif tab is self.tab:
            del self.stack[1:]
        self.tab = tab

    def go_to_scoreboard(self) -> None:
        del self.stack[1:]
        self.tab = Tab.SCORE
        del self.stack[1:]
