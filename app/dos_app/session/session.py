"""Runs each change under the folder's lock, and notifies the open pages."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Concatenate, ParamSpec, TypeVar

from dos_storage import Folder, StoreReader
from dos_storage.formats.fields import FIRST_YEAR, LAST_YEAR
from dos_storage.model.change import Change, Edit
from dos_storage.work import Work
from dos_storage.writing.writer import StoreWriter

P = ParamSpec("P")
T = TypeVar("T")
C = TypeVar("C", bound=Change)

# A function of this package, which turns what is stored into a change.
MakeChange = Callable[Concatenate[StoreReader, P], C]


@dataclass(frozen=True)
class SaveFailure:
    """Why something that is on screen has not been stored, and how to try again."""

    error: OSError
    retry: Callable[[], object]


class Session:
    """One data folder, shared by every open page. All changes go through `apply`."""

    def __init__(self, folder: Folder, clock: Callable[[], datetime] | None = None) -> None:
        self._store = StoreWriter(folder)
        self._clock = clock or (lambda: datetime.now().astimezone())
        self._listeners: list[Callable[[], None]] = []
        self._host_failure: SaveFailure | None = None
        self.stored = self._store.stored

    @property
    def save_failure(self) -> SaveFailure | None:
        if error := self._store.write_error:
            return SaveFailure(error, lambda: self.apply(lambda _stored: Edit()))
        return self._host_failure

    @property
    def has_pages(self) -> bool:
        return bool(self._listeners)

    def now(self) -> datetime:
        """The time, kept within the years that the files allow, in case the clock was reset."""
        now = self._clock()
        year = min(max(now.year, FIRST_YEAR), LAST_YEAR)
        return now if year == now.year else now.replace(year=year, month=1, day=1)

    def apply(self, plan: MakeChange[P, C], /, *args: P.args, **options: P.kwargs) -> C:
        """Make the change on the latest stored state. If this raises, it has not happened."""
        try:
            with self._store.locked() as stored:
                change = plan(stored, *args, **options)
                self._store.commit(change)
            return change
        finally:
            self._notify()

    def read(self, reader: Callable[[StoreReader], T]) -> T:
        """Read under the lock, so that a backup never sees half of another process's change."""
        with self._store.locked() as stored:
            return reader(stored)

    def store_summaries(self) -> Work[None]:
        """Call after counting statistics. It changes nothing that a page shows."""
        return self._store.store_summaries()

    def refresh(self) -> None:
        """Pick up what another process has written."""
        stored = self.stored

        def state() -> object:
            return stored.table, stored.roster, stored.game, stored.version, stored.warnings

        before = state()
        stored.refresh()
        stored.look_for_problems()
        if state() != before:
            self._notify()

    def subscribe(self, listener: Callable[[], None]) -> Callable[[], None]:
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def report(self, failure: SaveFailure | None) -> None:
        """Set or clear a late failure to save, such as a browser's storage reports."""
        if failure or self._host_failure:
            self._host_failure = failure
            self._notify()

    def _notify(self) -> None:
        for listener in list(self._listeners):
            listener()
