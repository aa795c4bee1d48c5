"""A page's right to change things, and whether it has seen what other phones have changed.

A phone on a slow connection taps on an old picture. So each change from elsewhere gets a number,
which follows the new picture to the phone and comes back on the same line as its taps. A tap that
arrives before the number was made without seeing the change.
"""

import asyncio
from collections.abc import Iterator

from dos_app.errors import Refusal
from dos_app.i18n import _
from dos_app.session import Session
from dos_app.session.session import SaveFailure
from dos_app.ui.device import Device
from dos_rules.scoring import PlayerId
from dos_storage.draft import Draft, RoundKey

REACTION_SECONDS = 1  # an Undo this soon after another phone's was meant for the same step

# What has changed: None for the games, a round, or one hand in it.
Subject = RoundKey | tuple[RoundKey, PlayerId] | None


class Scorer:
    def __init__(self, session: Session | None, device: Device) -> None:
        """A watcher has no session."""
        self._session = session
        self._device = device
        self._clock = asyncio.get_running_loop().time
        self._changed: dict[Subject, int] = {}
        self._count = self._told = 0
        self._undone_elsewhere = float("-inf")
        if session:
            self._table, self._steps = session.stored.table, session.stored.steps

    @property
    def session(self) -> Session:
        if self._session is None:
            raise Refusal(_("This link can only watch. Ask for the score keeper's link."))
        return self._session

    @property
    def save_failure(self) -> SaveFailure | None:
        return self._session.save_failure if self._session else None

    def note_change(self, elsewhere: bool) -> None:
        if self._session is None:
            return
        table, steps = self._session.stored.table, self._session.stored.steps
        subjects: list[Subject] = []
        if elsewhere and steps != self._steps:
            subjects.append(None)
            if steps.undone or steps.next(undo=True) in self._steps.undone:
                self._undone_elsewhere = self._clock()
        for draft in table.drafts if elsewhere else ():
            subjects += _changed_parts(self._table.draft(draft.key), draft)
        self._table, self._steps = table, steps
        if subjects and (browser := self._device.browser) and browser.has_spoken:
            self._count += 1
            unseen = {s: number for s, number in self._changed.items() if number > browser.seen}
            self._changed = unseen | dict.fromkeys(subjects, self._count)

    def tell_phone(self) -> None:
        """After the new picture has been sent."""
        if self._count > self._told and (browser := self._device.browser):
            self._told = self._count
            browser.tell(change=self._count)

    def forget(self) -> None:
        """For a page that has loaded again, and so shows everything."""
        self._changed = {}

    def check_in_step(self, subject: Subject = None) -> None:
        browser = self._device.browser
        if browser and self._changed.get(subject, 0) > browser.seen:
            raise Refusal(_("Another phone got there first, so that tap did not count."))

    def check_undo(self) -> None:
        if self._clock() - self._undone_elsewhere < REACTION_SECONDS:
            raise Refusal(_("Another phone got there first, so that tap did not count."))


def _changed_parts(old: Draft | None, new: Draft) -> Iterator[Subject]:
    if old and (old.round, old.typing) == (new.round, new.typing):
        return
    if old is None and not new.has_work:
        return
    yield new.key
    before, after = _hands(old) if old else {}, _hands(new)
    yield from (
        (new.key, hand) for hand in {*before, *after} if before.get(hand) != after.get(hand)
    )


def _hands(draft: Draft) -> dict[PlayerId, object]:
    return {**draft.round.left, **draft.round.typed}
