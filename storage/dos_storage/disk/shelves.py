"""Finds and lists games, which are kept in small files called shelves.

A shelf holds about 25 games, so saving a round costs the same however many games there are. The
shelves' names sort by time, so listing the newest games opens only the last few.
"""

import heapq
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cached_property, partial
from typing import NamedTuple

from tinydb import where
from tinydb.table import Table

from dos_rules import Game
from dos_rules.scoring import PlayerId
from dos_storage.disk.files import File, Files, FilesAsTheyWere
from dos_storage.errors import CannotRead, DataError, FileProblem, FileWarning
from dos_storage.formats.database import new_database
from dos_storage.formats.fields import Json, each, keyed, maybe, moment, text
from dos_storage.formats.game_records import load_game
from dos_storage.formats.shelf_names import SHELF_NAME, name_prefix

SHELF_SIZE = 25
KEPT_PARSED = 8  # shelves, and games
KEPT_LISTED = 2  # a list's first shelves stay parsed, as one screen may ask for several lists

_ID = re.compile(rb'"id"\s*:\s*("(?:[^"\\]|\\.)*")')


@dataclass(frozen=True)
class Listed:
    """A game in a list. Most of the cost of reading it waits until `game` is asked for."""

    id: str
    record: Json
    load: Callable[[], Game | None]

    @cached_property
    def game(self) -> Game | None:
        """None if it is damaged."""
        return self.load()

    @property
    def started(self) -> datetime:
        return _started(self.record)

    @property
    def seats(self) -> tuple[PlayerId, ...]:
        with suppress(DataError):
            return maybe(self.record, "players", each(text)) or ()
        return ()

    @property
    def names(self) -> Mapping[PlayerId, str]:
        """Its players' names, as they were when it was last saved."""
        with suppress(DataError):
            return maybe(self.record, "names", keyed(text, text)) or {}
        return {}


class Shelved(NamedTuple):
    """A game, with its record and the name of its shelf."""

    game: Game
    record: Json
    shelf: str


class Shelves:
    """All the shelves of one data folder."""

    def __init__(self, files: Files) -> None:
        # Where each game was last seen. This only saves a search: a wrong entry does no harm.
        self.places: dict[str, str] = {}
        self.first_days: dict[str, str] = {}  # of each shelf that has been listed
        self._files = files
        self._open: dict[str, File[Table]] = {}
        self._found: dict[str, tuple[Table | None, Shelved]] = {}
        self._index: Mapping[bytes, list[str]] | None = None
        self._names: list[str] | None = None

    def refresh(self) -> None:
        self._index = self._names = None

    def all(self) -> list[str]:
        """Their names, oldest first, as first seen since `refresh`. Raises `CannotRead`."""
        if self._names is None:
            self._names = sorted(filter(SHELF_NAME.fullmatch, self._files.names()))
        return self._names.copy()

    def as_of_now(self) -> "Shelves":
        """A copy that later changes leave alone. It parses nothing yet. Raises `CannotRead`."""
        contents = {}
        for shelf in self.all():
            with suppress(CannotRead):  # it has left a warning
                contents[shelf] = self._files.read(shelf)
        return Shelves(FilesAsTheyWere(self._files, contents))

    def on(self, shelf: str) -> list[Listed]:
        """The games on one shelf. Raises `CannotRead`."""
        return [self._listed(shelf, record) for record in self._records(shelf)]

    def file(self, shelf: str) -> File[Table]:
        file = self._open.pop(shelf, None) or self._new_file(shelf)
        self._open[shelf] = file
        if len(self._open) > KEPT_PARSED:
            del self._open[next(iter(self._open))]
        return file

    def has_room(self, shelf: str) -> bool:
        with self._files.optional_reads():  # a new shelf will do as well
            return len(self.file(shelf).read()) < SHELF_SIZE and shelf not in self._files.warnings
        return False

    def find(self, game_id: str) -> Shelved | None:
        """The game with that id, or None if no shelf has it undamaged. Raises `CannotRead`."""
        was_in, known = self._found.get(game_id, (None, None))
        for shelf in self._where_to_look(game_id):
            games = self.file(shelf).read()
            if known and games is was_in:  # every tap asks for its game, which seldom changes
                self.places[game_id] = shelf
                return known
            if not isinstance(record := games.get(where("id") == game_id), dict):
                continue
            game = known.game if known and known.record == record else self._load(shelf, record)
            if game:
                self.remember(found := Shelved(game, record, shelf), games)
                return found
        self.places.pop(game_id, None)
        return None

    def remember(self, found: Shelved, games: Table | None = None) -> None:
        """Keep a game parsed, for as long as its record stays the same."""
        if len(self._found) > KEPT_PARSED:
            self._found.clear()
        self._found[found.game.id], self.places[found.game.id] = (games, found), found.shelf

    def newest_first(self, until: date, first_days: Mapping[str, str]) -> Iterator[Listed]:
        """List the games, but not those on shelves that begin after `until` or cannot be read."""
        shelves, last, known = [], until.isoformat(), {**self.first_days, **first_days}
        with suppress(CannotRead):
            shelves = [shelf for shelf in self.all() if known.get(shelf, "") <= last]
        waiting: list[tuple[float, int, str, Json]] = []
        seen = set()
        count, latest = 0, shelves[-KEPT_LISTED:]
        while shelves or waiting:
            newest = datetime.fromtimestamp(-waiting[0][0], UTC) if waiting else None
            if shelves and (newest is None or shelves[-1] > name_prefix(newest)):
                shelf = shelves.pop()
                with suppress(CannotRead):
                    if shelf in latest:
                        self.file(shelf)  # which keeps it parsed
                    if records := self._records(shelf):
                        self.first_days[shelf] = first_day(records)
                    for record in reversed(records):
                        count += 1
                        when = -_started(record).timestamp()
                        heapq.heappush(waiting, (when, count, shelf, record))
                continue
            *_, shelf, record = heapq.heappop(waiting)
            # A sync tool can leave a game on two shelves. If the first copy is damaged, one that
            # was restored beside it must still show.
            listed = self._listed(shelf, record)
            if listed.id not in seen and (shelf not in self._files.warnings or listed.game):
                seen.add(listed.id)
                yield listed

    def _listed(self, shelf: str, record: Json) -> Listed:
        return Listed(str(record.get("id")), record, partial(self._load, shelf, record))

    def _where_to_look(self, game_id: str) -> Iterator[str]:
        if game_id in self.places:
            yield self.places[game_id]
        if self._index is None:
            self._index = self._search()
        for spelling in {json.dumps(game_id), json.dumps(game_id, ensure_ascii=False)}:
            yield from self._index.get(spelling.encode(), ())

    def _search(self) -> Mapping[bytes, list[str]]:
        """The shelves on which each id appears. Parsing them all would be far slower."""
        index = defaultdict(list)
        for shelf in reversed(self.all()):
            with self._files.optional_reads():  # or one bad shelf would hold up every import
                for found in _ID.findall(self._files.read(shelf) or b""):
                    index[found].append(shelf)
        return index

    def _records(self, shelf: str) -> list[Json]:
        """Read a shelf without keeping it: a long list would push out those that taps need."""
        return list((self._open.get(shelf) or self._new_file(shelf)).read())

    def _new_file(self, shelf: str) -> File[Table]:
        return File(self._files, shelf, lambda database: database.table("games"), _NO_GAMES)

    def _load(self, shelf: str, record: Json) -> Game | None:
        try:
            game = load_game(record)
        except DataError:  # the record stays in its file, and the others open
            self._files.warnings[shelf] = FileWarning(shelf, FileProblem.DAMAGED)
            return None
        self.places.setdefault(game.id, shelf)
        return game


_NO_GAMES = new_database({}).table("games")


def first_day(records: list[Json]) -> str:
    """The date of the earliest of these games, by the clock where it was played."""
    return min((_started(record).date() for record in records), default=date.max).isoformat()


def _started(record: Json) -> datetime:
    try:
        return moment(record.get("started"))
    except DataError:
        return datetime.fromtimestamp(0, UTC)
