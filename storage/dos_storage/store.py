"""The data folder: `players.json`, `table.json` and the shelves of games."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any, TypeVar

from tinydb import TinyDB

from dos_rules import Game
from dos_rules.scoring import PlayerId
from dos_storage import codec
from dos_storage.database import editing, open_database
from dos_storage.fields import Json, each, flag, keyed, maybe, moment, text, wrong
from dos_storage.folder import Folder
from dos_storage.model import Player, Roster, Table
from dos_storage.problems import BadData, Fault, Notice
from dos_storage.shelves import SHELF_NAME, Shelves

PLAYERS = "players.json"
TABLE = "table.json"

T = TypeVar("T")


def is_store_file(name: str) -> bool:
    return name in (PLAYERS, TABLE) or bool(SHELF_NAME.fullmatch(name))


class Store:
    """Reading never changes a file. To write, hold `lock()` from the read to the write."""

    def __init__(self, folder: Folder) -> None:
        self.notices: dict[str, Notice] = {}
        self._folder = folder
        self._shelves = Shelves(folder, self.notices)
        self._recalled = False
        self._read: dict[str, tuple[bytes | None, Any]] = {}

    def lock(self) -> AbstractContextManager[object]:
        return self._folder.lock()

    def roster(self) -> Roster:
        roster = self._load(PLAYERS, _load_roster) or Roster()
        if not roster.players and not self._recalled:
            self._recalled = True
            deque(self.games(), maxlen=0)  # the list is lost or new: the games still hold the names
        names = self._shelves.names
        lost = [Player(player, names[player]) for player in names.keys() - roster.players.keys()]
        return roster.with_players(lost) if lost else roster

    def save_roster(self, roster: Roster) -> None:
        self._set_aside_if_unreadable(PLAYERS, _load_roster)
        with editing(self._folder, PLAYERS) as database:
            database.table("players").insert_multiple(
                map(codec.dump_player, roster.players.values())
            )
            last_backup = roster.last_backup and roster.last_backup.isoformat()
            settings = codec.dump_settings(roster.settings) | {"last_backup": last_backup}
            database.table("settings").insert(settings)

    def table(self) -> Table:
        table = self._load(TABLE, self._load_table)
        if table is None:
            newest = next(self.games(), None)
            return Table(newest.id if newest and not newest.is_over else None)
        return table

    def save_table(self, table: Table) -> None:
        self._set_aside_if_unreadable(TABLE, self._load_table)
        if table.blank:
            # Chosen now, so that its first round is found even if this file is not written again.
            self._shelves.place(table.blank)
        places = self._shelves.places
        games = {table.game_id, *(draft.game_id for draft in table.drafts)}
        with editing(self._folder, TABLE) as database:
            database.table("table").insert(
                {
                    "game": table.game_id,
                    "shelves": {game: places[game] for game in games if game and game in places},
                    "blank": table.blank and codec.dump_game(table.blank),
                    "drafts": [codec.dump_draft(draft) for draft in table.drafts],
                    "entering": table.entering,
                    "pooling": table.pooling,
                }
            )

    def games(self) -> Iterator[Game]:
        """Every shelved game, newest first, read as it is asked for."""
        return self._shelves.newest_first()

    def seatings(self) -> Iterator[tuple[PlayerId, ...]]:
        """Who sat at each game: much quicker than reading the games."""
        return self._shelves.seatings()

    def shelf_count(self) -> int:
        """Rises whenever a restore adds games."""
        return len(self._shelves.all())

    def game(self, game_id: str, table: Table) -> Game | None:
        """A game that this store has listed, or that the table names."""
        blank = table.blank if table.blank and table.blank.id == game_id else None
        return self._shelves.get(game_id) or blank

    def save_games(self, games: list[Game], roster: Roster) -> None:
        self._shelves.put(games, roster)

    def add_games(self, games: list[Game], roster: Roster) -> None:
        self._shelves.add_many(games, roster)

    def delete_game(self, game_id: str) -> None:
        self._shelves.remove(game_id)

    def leave_game(self, table: Table, next_id: str | None, roster: Roster) -> Table:
        """The table with another game on it. A blank game is kept only for its draft."""
        game = self.game(table.game_id, table) if table.game_id else None
        if game and game.is_blank and table.draft(game.id) in table.unsaved:
            self.save_games([game], roster)
        elif game and game.is_blank:
            self.delete_game(game.id)
        return replace(table.closed(), game_id=next_id, blank=None)

    def _load(self, name: str, load: Callable[[TinyDB], T]) -> T | None:
        """Parse a file only when its bytes have changed: this runs before every tap."""
        try:
            data = self._folder.read(name)
            if name not in self._read or self._read[name][0] != data:
                self._read[name] = (data, load(open_database(data)))
        except (BadData, OSError) as error:
            newer = isinstance(error, BadData) and error.fault is Fault.NEWER
            self.notices.setdefault(name, Notice(name, newer))
            return None
        value: T = self._read[name][1]
        return value

    def _set_aside_if_unreadable(self, name: str, load: Callable[[TinyDB], object]) -> None:
        if self._load(name, load) is None and (data := self._folder.read(name)) is not None:
            notice = self.notices[name]
            aside = f"{name}.{'newer' if notice.newer else 'damaged'}-{os.urandom(4).hex()}"
            self._folder.write(aside, data)
            self.notices[name] = replace(notice, set_aside_as=aside)

    def _load_table(self, database: TinyDB) -> Table:
        record = _only(database, "table")
        self._shelves.places.update(maybe(record, "shelves", keyed(text, _shelf_name)) or {})
        return Table(
            game_id=maybe(record, "game", text),
            blank=maybe(record, "blank", codec.load_game),
            drafts=maybe(record, "drafts", each(codec.load_draft)) or (),
            entering=bool(maybe(record, "entering", flag)),
            pooling=maybe(record, "pooling", each(text)) or (),
        )


def _load_roster(database: TinyDB) -> Roster:
    settings = _only(database, "settings")
    return Roster(
        codec.load_players(database.table("players").all()),
        codec.load_settings(settings),
        maybe(settings, "last_backup", moment),
    )


def _only(database: TinyDB, table: str) -> Json:
    return next(iter(database.table(table)), None) or {}


def _shelf_name(value: Any) -> str:
    if not SHELF_NAME.fullmatch(text(value)):
        raise wrong(value)
    return str(value)
