"""Games, kept in small files called shelves so that no step costs more as they add up.

A shelf is named `games-<time>-<tag>.json`: none of its games started after that time. Listing
the newest games therefore opens only the last shelves. The inventory has each one's first day, so
listing an earlier month opens none of the later ones.
"""

import heapq
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cached_property

from dos_rules import Game
from dos_rules.scoring import PlayerId
from dos_storage.codec import load_game
from dos_storage.fields import Json, each, keyed, maybe, moment, text
from dos_storage.files import File, Files, FilesAsTheyWere
from dos_storage.problems import BadData, CannotRead, Notice, Trouble

SHELF_SIZE = 25
SHELF_NAME = re.compile(r"games-\d{8}T\d{6}-[0-9a-f]{8}\.json")
REMEMBERED = 8  # shelves and games stay parsed


def name_prefix(when: datetime) -> str:
    return f"games-{when.astimezone(UTC):%Y%m%dT%H%M%S}"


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
        with suppress(BadData):
            return maybe(self.record, "players", each(text)) or ()
        return ()


class Shelves:
    def __init__(self, files: Files) -> None:
        self.places: dict[str, str] = {}  # the shelf of each game that has been seen
        self.names: dict[PlayerId, str] = {}  # of each player in those games
        self.first_days: dict[str, str] = {}  # of each shelf that has been listed
        self._files = files
        self._open: dict[str, File[list[Json]]] = {}
        self._games: dict[str, tuple[Json, Game]] = {}

    def all(self) -> list[str]:
        """Oldest first. Raises `CannotRead`."""
        return sorted(filter(SHELF_NAME.fullmatch, self._files.names()))

    def as_of_now(self) -> "Shelves":
        """A copy that later changes leave alone. It parses nothing yet. Raises `CannotRead`."""
        copy = Shelves(FilesAsTheyWere(self._files, self.all()))
        copy.names = self.names
        return copy

    def file(self, shelf: str) -> File[list[Json]]:
        file = self._open.pop(shelf, None) or self._new_file(shelf)
        self._open[shelf] = file
        if len(self._open) > REMEMBERED:
            del self._open[next(iter(self._open))]
        return file

    def has_room(self, shelf: str) -> bool:
        file = self.file(shelf)
        with self._files.optional_reads():  # a new shelf will do as well
            return len(file.read()) < SHELF_SIZE and shelf not in self._files.notices
        return False

    def record(self, game_id: str) -> Json | None:
        """Of a game whose shelf has been noted in `places`. Raises `CannotRead`."""
        if game_id not in self.places:
            return None
        for shelf in self._where_to_look(game_id):
            for record in self.file(shelf).read():
                if record.get("id") == game_id:
                    self.places[game_id] = shelf
                    return record
        del self.places[game_id]
        return None

    def get(self, game_id: str) -> Game | None:
        """Raises `CannotRead`."""
        if (record := self.record(game_id)) is None:
            return None
        # Every tap asks for its game, so it is parsed only when its record has changed.
        known, game = self._games.get(game_id, (None, None))
        if known is not record and known != record:
            game = self._load(self.places[game_id], record)
        if game:
            self.remember(record, game)
        return game

    def remember(self, record: Json, game: Game) -> None:
        if len(self._games) > REMEMBERED:
            self._games.clear()
        self._games[game.id] = (record, game)
        self._note_names(record)

    def newest_first(self, until: date, first_days: Mapping[str, str]) -> Iterator[Listed]:
        """Without the shelves that begin after `until`, or that cannot be read and get a notice."""
        shelves, last, known = [], until.isoformat(), {**self.first_days, **first_days}
        with suppress(CannotRead):
            shelves = [shelf for shelf in self.all() if known.get(shelf, "") <= last]
        waiting: list[tuple[float, int, str, Json]] = []
        seen = set()
        count = 0
        while shelves or waiting:
            newest = datetime.fromtimestamp(-waiting[0][0], UTC) if waiting else None
            if shelves and (newest is None or shelves[-1] > name_prefix(newest)):
                shelf = shelves.pop()
                with suppress(CannotRead):
                    if records := self._records(shelf):
                        self.first_days[shelf] = first_day(records)
                    for record in reversed(records):
                        count += 1
                        when = -_started(record).timestamp()
                        heapq.heappush(waiting, (when, count, shelf, record))
                continue
            *_, shelf, record = heapq.heappop(waiting)
            # A sync tool, or a crash in format 1, can leave a game on two shelves.
            if (game_id := str(record.get("id"))) not in seen:
                listed = self._listed(game_id, shelf, record)
                # If the first copy is damaged, one that was restored beside it must still show.
                if shelf not in self._files.notices or listed.game:
                    seen.add(game_id)
                    yield listed

    def _where_to_look(self, game_id: str) -> Iterator[str]:
        yield self.places[game_id]
        yield from reversed(self.all())  # another process has moved it, or removed it

    def _listed(self, game_id: str, shelf: str, record: Json) -> Listed:
        return Listed(game_id, record, lambda: self._load(shelf, record))

    def _records(self, shelf: str) -> list[Json]:
        """Without keeping it parsed: a long list would push out the shelves that taps need."""
        return (self._open.get(shelf) or self._new_file(shelf)).read()

    def _new_file(self, shelf: str) -> File[list[Json]]:
        return File(self._files, shelf, lambda database: list(database.table("games")), [])

    def _load(self, shelf: str, record: Json) -> Game | None:
        try:
            game = load_game(record)
        except BadData:  # the record stays in its file, and the others open
            self._files.notices[shelf] = Notice(shelf, Trouble.DAMAGED)
            return None
        self.places[game.id] = shelf
        self._note_names(record)
        return game

    def _note_names(self, record: Json) -> None:
        with suppress(BadData):
            self.names.update(maybe(record, "names", keyed(text, text)) or {})


def first_day(records: list[Json]) -> str:
    """Of the earliest game, by its own clock."""
    return min((_started(record).date() for record in records), default=date.max).isoformat()


def _started(record: Json) -> datetime:
    try:
        return moment(record.get("started"))
    except BadData:
        return datetime.fromtimestamp(0, UTC)
