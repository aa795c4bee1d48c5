"""Loading, locking and saving around each verb, and telling the pages."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from datetime import datetime
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from dos_app.errors import Refusal
from dos_app.i18n import _
from dos_rules import Game
from dos_storage import Store
from dos_storage.model import Roster, Table
from dos_storage.problems import Notice
from dos_storage.shelves import SHELF_SIZE

S = TypeVar("S", bound="Core")
P = ParamSpec("P")
R = TypeVar("R")


@dataclass(frozen=True)
class Unsaved:
    """Work that is on screen but not yet in storage."""

    error: OSError
    retry: Callable[[], object]


def verb(method: Callable[Concatenate[S, P], R]) -> Callable[Concatenate[S, P], R]:
    """Run a change on the latest stored state, under the lock.

    A verb writes games and players itself, and if that fails with `OSError` it has not happened.
    It only assigns `table`, which is kept in memory when it cannot be written: no tap is lost.
    """

    @wraps(method)
    def run(session: S, /, *args: P.args, **kwargs: P.kwargs) -> R:
        with ExitStack() as stack:
            stack.callback(session.notify)
            session._take_lock(stack)
            session._load()
            before = session.table
            try:
                result = method(session, *args, **kwargs)
            except Exception:
                session.table = before
                raise
            if session.table != before or session._table_unsaved:
                session._save_table()
            session._load()
            return result

    run.is_verb = True  # type: ignore[attr-defined]
    return run


class Core:
    def __init__(self, store: Store, now: Callable[[], datetime] | None = None) -> None:
        self.now = now or (lambda: datetime.now().astimezone())
        self.table = Table()
        self.roster = Roster()
        self.game: Game | None = None
        self.revision = 0  # rises when a list of games or a record may be out of date
        self._store = store
        self._listeners: list[Callable[[], None]] = []
        self._lock_error: OSError | None = None
        self._table_unsaved: Unsaved | None = None
        self._host_unsaved: Unsaved | None = None
        self._dismissed: set[Notice] = set()
        self._shelves: int | None = None
        self._load()

    @property
    def unsaved(self) -> Unsaved | None:
        return self._table_unsaved or self._host_unsaved

    @property
    def notices(self) -> list[Notice]:
        return [notice for notice in self._store.notices.values() if notice not in self._dismissed]

    @property
    def lacks_games(self) -> bool:
        """Whether some stored games could not be read, and so are in no list or backup."""
        return any(file.startswith("games-") for file in self._store.notices)

    @property
    def has_games(self) -> bool:
        return self.game is not None or next(self.games(), None) is not None

    def games(self) -> Iterator[Game]:
        return self._store.games()

    def most_games(self) -> int:
        """No more than this many are stored. It opens no file."""
        return self._store.shelf_count() * SHELF_SIZE

    def find_game(self, game_id: str) -> Game | None:
        return self._store.game(game_id, self.table)

    def subscribe(self, listener: Callable[[], None]) -> Callable[[], None]:
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def notify(self) -> None:
        for listener in list(self._listeners):
            listener()

    def refresh(self) -> None:
        """Pick up what another process has written."""
        before = (self.table, self.roster, self.game)
        self._load()
        shelves, self._shelves = self._shelves, self._store.shelf_count()
        if (self.table, self.roster, self.game) != before or shelves not in (None, self._shelves):
            self.revision += 1
            self.notify()

    def reopen_store(self, store: Store) -> None:
        """For a host that has put its files back as they were."""
        self._store = store
        self._load()
        self.revision += 1
        self.notify()

    def report_unsaved(self, error: OSError, retry: Callable[[], object]) -> None:
        """For a host whose storage refuses a write only later."""
        self._host_unsaved = Unsaved(error, retry)
        self.notify()

    def report_saved(self) -> None:
        if self._host_unsaved:
            self._host_unsaved = None
            self.notify()

    @verb
    def retry(self) -> None:
        if self._host_unsaved:
            self._host_unsaved.retry()

    @verb
    def dismiss_notices(self) -> None:
        self._dismissed.update(self.notices)

    def _take_lock(self, stack: ExitStack) -> None:
        try:
            stack.enter_context(self._store.lock())
            self._lock_error = None
        except OSError as error:
            self._lock_error = error

    def _writer(self) -> Store:
        """The store, for a write to games or players."""
        if self._lock_error:
            raise self._lock_error
        self.revision += 1
        return self._store

    def _load(self) -> None:
        if not self._table_unsaved:
            self.table = self._store.table()
        self.game = self.find_game(self.table.game_id) if self.table.game_id else None
        draft = self.table.open_draft
        if draft and draft.game_id != self.table.game_id:
            corrected = self.find_game(draft.game_id)
            others = self.table.drafts[:-1]
            self.table = (
                self.table.fitted(corrected) if corrected else self.table.with_drafts(others)
            )
        if self.game:
            self.table = self.table.fitted(self.game)
        elif draft and draft.game_id == self.table.game_id:
            self.table = replace(self.table, entering=False)
        self.roster = self._store.roster()

    def _save_table(self) -> None:
        try:
            if self._lock_error:
                raise self._lock_error
            self._store.save_table(self.table)
            self._table_unsaved = None
        except OSError as error:
            self._table_unsaved = Unsaved(error, self.retry)

    def _save_roster(self, roster: Roster) -> None:
        if roster != self.roster or list(roster.players) != list(self.roster.players):
            self._writer().save_roster(roster)
            self.roster = roster

    def _current(self) -> Game:
        if self.game is None:
            raise Refusal(_("No game is in progress."))
        return self.game


class Watcher:
    """A session as a watching phone gets it: it can be read, and every verb is refused."""

    def __init__(self, session: Core) -> None:
        self._session = session

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._session, name)
        return _refuse if getattr(found, "is_verb", False) else found


def _refuse(*_args: object, **_kwargs: object) -> None:
    raise Refusal(_("This link can only watch. Ask for the score keeper's link."))
