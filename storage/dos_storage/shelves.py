"""Games, kept in small files called shelves so that no step costs more as they add up.

A shelf is named `games-<time>-<tag>.json`: none of its games started after that time. Listing
the newest games therefore opens only the last shelves, with no index to fall out of step.
"""

import heapq
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from tinydb import where

from dos_rules import Game
from dos_rules.scoring import PlayerId
from dos_storage.codec import dump_game, load_game
from dos_storage.database import editing, open_database
from dos_storage.fields import Json, each, keyed, maybe, moment, text
from dos_storage.folder import Folder
from dos_storage.model import Roster
from dos_storage.problems import BadData, Fault, Notice

SHELF_SIZE = 25
SHELF_NAME = re.compile(r"games-\d{8}T\d{6}-[0-9a-f]{8}\.json")


def _stamp(when: datetime) -> str:
    return f"games-{when.astimezone(UTC):%Y%m%dT%H%M%S}"


def _new_name(until: datetime) -> str:
    return f"{_stamp(until)}-{os.urandom(4).hex()}.json"


def _end_of_month(when: datetime) -> datetime:
    first = when.astimezone(UTC).replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    return (first + timedelta(days=32)).replace(day=1) - timedelta(seconds=1)


def _record(game: Game, roster: Roster) -> Json:
    # With the names, a game stays whole even if the list of players is damaged.
    names = {seat: roster.name(seat) for seat in game.seats if seat in roster.players}
    return dump_game(game) | {"names": names}


class Shelves:
    def __init__(self, folder: Folder, notices: dict[str, Notice]) -> None:
        self.places: dict[str, str] = {}  # the shelf of each game that has been seen
        self.names: dict[PlayerId, str] = {}  # of each player in those games
        self._folder = folder
        self._notices = notices
        self._recent: dict[str, tuple[bytes | None, Game | None]] = {}

    def get(self, game_id: str) -> Game | None:
        """A game from the shelf it was last seen on."""
        shelf = self.places.get(game_id)
        if shelf is None:
            return None
        try:
            data = self._folder.read(shelf)
        except OSError:
            data = None
        # Every tap asks for its game, so it is parsed only when the shelf has changed.
        if game_id not in self._recent or self._recent[game_id][0] != data:
            records = (record for record in self._records(shelf) if record.get("id") == game_id)
            record = next(records, None)
            if len(self._recent) > 8:
                self._recent.clear()
            self._recent[game_id] = (data, self._game(shelf, record) if record else None)
        return self._recent[game_id][1]

    def newest_first(self) -> Iterator[Game]:
        shelves = self.all()
        waiting: list[tuple[float, int, str, Json]] = []
        seen = set()
        count = 0
        while shelves or waiting:
            if shelves and (not waiting or shelves[-1] > self._floor(-waiting[0][0])):
                shelf = shelves.pop()
                for record in reversed(self._records(shelf)):
                    count += 1
                    heapq.heappush(waiting, (-_started(record), count, shelf, record))
                continue
            *_, shelf, record = heapq.heappop(waiting)
            # A crash while a replaced game changes shelf can leave its older copy behind.
            if str(record.get("id")) not in seen and (game := self._game(shelf, record)):
                seen.add(game.id)
                yield game

    @staticmethod
    def _floor(timestamp: float) -> str:
        return _stamp(datetime.fromtimestamp(timestamp, UTC))

    def seatings(self) -> Iterator[tuple[PlayerId, ...]]:
        for shelf in self.all():
            for record in self._records(shelf):
                with suppress(BadData):
                    yield maybe(record, "players", each(text)) or ()

    def place(self, game: Game) -> str:
        """The shelf that this game is on, or is to go on."""
        shelf = self.places.get(game.id)
        if shelf is None or shelf < _stamp(game.started) or not self._writable(shelf):
            until = _end_of_month(game.started)
            month = (name for name in self.all() if name.startswith(_stamp(until)))
            roomy = (n for n in month if len(self._records(n)) < SHELF_SIZE and self._writable(n))
            shelf = self.places[game.id] = next(roomy, None) or _new_name(until)
        return shelf

    def put(self, games: Iterable[Game], roster: Roster) -> None:
        """Store or replace games, with one write for each shelf."""
        by_shelf: dict[str, list[Game]] = {}
        moved = []
        for game in games:
            old = self.places.get(game.id)
            by_shelf.setdefault(shelf := self.place(game), []).append(game)
            if old and old != shelf and self._writable(old):
                moved.append((old, game.id))
        for shelf, shelved in by_shelf.items():
            with editing(self._folder, shelf, self._folder.read(shelf)) as database:
                table = database.table("games")
                for game in shelved:
                    table.remove(where("id") == game.id)
                table.insert_multiple(_record(game, roster) for game in shelved)
        for old, game_id in moved:
            self._take_off(old, game_id)

    def add_many(self, games: Iterable[Game], roster: Roster) -> None:
        """Store new games on shelves of their own, each covering a short stretch of time."""
        ordered = sorted(games, key=lambda game: game.started)
        for start in range(0, len(ordered), SHELF_SIZE):
            shelved = ordered[start : start + SHELF_SIZE]
            shelf = _new_name(shelved[-1].started)
            with editing(self._folder, shelf) as database:
                database.table("games").insert_multiple(_record(game, roster) for game in shelved)
            self.places.update(dict.fromkeys((game.id for game in shelved), shelf))

    def remove(self, game_id: str) -> None:
        if self.get(game_id):
            self._take_off(self.places[game_id], game_id)

    def _take_off(self, shelf: str, game_id: str) -> None:
        with editing(self._folder, shelf, self._folder.read(shelf)) as database:
            database.table("games").remove(where("id") == game_id)

    def all(self) -> list[str]:
        """Oldest first."""
        try:
            return sorted(filter(SHELF_NAME.fullmatch, self._folder.names()))
        except OSError:
            self._notices["games-*.json"] = Notice("games-*.json")
            return []

    def _writable(self, shelf: str) -> bool:
        try:
            open_database(self._folder.read(shelf))
        except BadData:
            return False
        return True

    def _records(self, shelf: str) -> list[Json]:
        try:
            return list(open_database(self._folder.read(shelf)).table("games"))
        except BadData as error:
            self._notices[shelf] = Notice(shelf, newer=error.fault is Fault.NEWER)
        except OSError:
            self._notices[shelf] = Notice(shelf)
        return []

    def _game(self, shelf: str, record: Json) -> Game | None:
        try:
            game = load_game(record)
            self.names.update(maybe(record, "names", keyed(text, text)) or {})
        except BadData:  # the record stays in its file, and the others open
            self._notices[shelf] = Notice(shelf)
            return None
        self.places[game.id] = shelf
        return game


def _started(record: Json) -> float:
    try:
        return moment(record.get("started")).timestamp()
    except BadData:
        return 0
