"""A page's right to change things, and the one check that a change was not made too late.

A phone on a slow connection taps on an old screen. So each change from elsewhere gets a number,
which follows the new screen to the phone and comes back on the same line as its taps. A tap that
arrives before the number was made without seeing the change. It is refused if it read something
that the change touched, and counts otherwise.
"""

import asyncio
from itertools import product
from typing import ParamSpec, TypeVar

from dos_app.errors import UserError
from dos_app.i18n import _
from dos_app.session import Session
from dos_app.session.differences import differences
from dos_app.session.session import MakeChange, SaveFailure
from dos_app.ui.page.device import Device
from dos_rules.errors import ChangeError, ChangeProblem
from dos_storage import StoreReader
from dos_storage.model.change import Change
from dos_storage.model.subjects import Subject, overlap

P = ParamSpec("P")
C = TypeVar("C", bound=Change)

REACTION_SECONDS = 1


class Scorer:
    """Makes one page's changes, and refuses those that were tapped on an outdated screen."""

    def __init__(self, session: Session | None, device: Device) -> None:
        """A watcher has no session."""
        self._session = session
        self._device = device
        self._loop = asyncio.get_running_loop()
        self._table, self._steps = device.stored.table, device.stored.steps  # as last noted
        self._changed_at: dict[Subject, int] = {}  # of the latest change from elsewhere to each
        self._last_number = self._sent = 0
        self._just_changed: set[Subject] = set()
        self._unseen_until: dict[Subject, float] = {}  # until when each counts as unseen

    @property
    def session(self) -> Session:
        if self._session is None:
            raise UserError(
                _("With this link you can only watch. Ask for the score keeper's link.")
            )
        return self._session

    @property
    def save_failure(self) -> SaveFailure | None:
        return self._session.save_failure if self._session else None

    def apply(self, plan: MakeChange[P, C], /, *args: P.args, **options: P.kwargs) -> C:
        """Make a change, unless something that it read has changed since this phone showed it."""

        def checked(stored: StoreReader) -> C:
            self.note_changes(elsewhere=True)  # another process may have written just now
            change = plan(stored, *args, **options)
            unseen = self._unseen()
            if unseen and any(overlap(*pair) for pair in product(change.read, unseen)):
                raise ChangeError(ChangeProblem.CHANGED_ELSEWHERE)
            return change

        return self.session.apply(checked)

    def note_changes(self, elsewhere: bool) -> None:
        """Number what has just changed, if it came from `elsewhere`. Call after every change."""
        stored = self._device.stored
        is_news = elsewhere and self._session
        self._just_changed = differences(self._table, self._steps, stored) if is_news else set()
        self._table, self._steps = stored.table, stored.steps
        if self._just_changed:
            self._last_number += 1
            unseen = {subject: n for subject, n in self._changed_at.items() if n > self._seen}
            self._changed_at = unseen | dict.fromkeys(self._just_changed, self._last_number)

    def allow_time_to_react(self) -> None:
        """Count the latest change as unseen for a second: a finger may be on its way already."""
        self._unseen_until = dict.fromkeys(self._just_changed, self._loop.time() + REACTION_SECONDS)

    def send_change_number(self) -> None:
        """Call as the page is redrawn, to send the latest number behind the new screen."""
        if self._last_number > self._sent:
            self._sent = self._last_number
            if browser := self._device.browser:
                browser.send_behind_screen(change=self._sent)

    def mark_all_seen(self) -> None:
        """Count every change as seen, for a page that has just loaded again."""
        self._changed_at = {}

    @property
    def _seen(self) -> int:
        """The latest change that the phone has shown. With no web page, the latest one drawn."""
        browser = self._device.browser
        return browser.seen if browser and browser.has_sent_facts else self._sent

    def _unseen(self) -> list[Subject]:
        now = self._loop.time()
        not_shown = [subject for subject, number in self._changed_at.items() if number > self._seen]
        return not_shown + [subject for subject, until in self._unseen_until.items() if until > now]
