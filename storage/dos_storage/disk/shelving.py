"""Puts the games that an edit changes on their shelves."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime

from tinydb import where
from tinydb.table import Table

from dos_rules import Game
from dos_storage.disk.files import Transaction
from dos_storage.disk.shelves import SHELF_SIZE, Shelved, Shelves, first_day
from dos_storage.formats.database import dump_database, new_database
from dos_storage.formats.fields import Json
from dos_storage.formats.game_records import dump_game, dump_round, load_game
from dos_storage.formats.shelf_names import end_of_month, name_prefix, shelf_name, summary_name
from dos_storage.model.change import NewShelves
from dos_storage.model.players import Roster
from dos_storage.work import Work, finish


def pack(games: Iterable[Game], roster: Roster) -> Work[NewShelves]:
    """Give several games shelves of their own, each of which covers a short stretch of time."""
    from dos_rules.statistics.summary import summarize  # not needed to resume a game
    from dos_storage.formats.summary_files import SHELVES_WORTH_STORING, dump_summaries

    new, ordered = NewShelves(), sorted(games, key=lambda game: game.started)
    if len(ordered) == 1:  # a single game goes on a shelf that has room
        return new
    for start in range(0, len(ordered), SHELF_SIZE):
        batch = ordered[start : start + SHELF_SIZE]
        records = [_with_names(dump_game(game), game, roster) for game in batch]
        shelf = shelf_name(batch[-1].started)
        new.files[shelf] = dump_database(new_database({"games": records}))
        if len(ordered) >= SHELVES_WORTH_STORING * SHELF_SIZE:
            # Copies are summarized, since a game keeps the totals that it has worked out.
            summaries = (summarize(replace(game)) for game in batch)
            new.files[summary_name(shelf)] = dump_summaries(summaries, new.files[shelf])
        new.first_days[shelf] = first_day(records)
        new.places.update((game.id, shelf) for game in batch)
        yield start / len(ordered)
    return new


class Shelving:
    """One edit's changes to the shelves."""

    def __init__(self, shelves: Shelves, transaction: Transaction, roster: Roster) -> None:
        self.places: dict[str, str] = {}  # where each changed game ends up
        self.shelved: list[Shelved] = []  # those that were put on a shelf one by one
        self._shelves, self._transaction, self._roster = shelves, transaction, roster
        self._edited: dict[str, Table] = {}
        self._packed_days: dict[str, str] = {}

    def add_shelves(self, new: NewShelves) -> None:
        self._transaction.put(new.files)
        self.places |= new.places
        self._packed_days |= new.first_days

    def put(
        self, games: Mapping[str, Game | None], old: Mapping[str, Shelved], check: bool
    ) -> None:
        """Shelve these games. With `check`, one that would not read back raises `DataError`."""
        homeless = []
        for game_id, game in games.items():
            if game_id in self.places:
                continue
            if before := old.get(game_id):
                self._games_on(before.shelf).remove(where("id") == game_id)
            if game is None:
                continue
            record = self._record(game, before, check)
            if before and before.shelf >= name_prefix(game.started):
                self._add(Shelved(game, record, before.shelf))
            else:
                homeless.append((game, record))
        if len(homeless) == 1:
            self._add(Shelved(*homeless[0], self._with_room(homeless[0][0].started)))
        else:
            self.add_shelves(finish(pack((game for game, _record in homeless), self._roster)))

    def first_days(self) -> dict[str, str | None]:
        """The first day of each shelf that was touched, or None for one that is now empty."""
        edited = {name: list[Json](games) for name, games in self._edited.items()}
        days = {name: first_day(records) if records else None for name, records in edited.items()}
        return days | self._packed_days

    def _record(self, game: Game, before: Shelved | None, check: bool) -> Json:
        """Make a game's record, reusing the rounds that have not changed: there can be hundreds."""
        kept = []
        if before and (before.game.seats, before.game.rules) == (game.seats, game.rules):
            rounds = zip(before.game.rounds, game.rounds, before.record["rounds"], strict=False)
            for old, new, record in rounds:
                if old is not new:
                    break
                kept.append(record)
        changed = [dump_round(r, n) for n, r in enumerate(game.rounds[len(kept) :], len(kept))]
        record = dump_game(game, [*kept, *changed])
        if check:  # loading raises if the new rounds would not read back
            # An adjustment's `after` is checked against the number of rounds, so it needs them all.
            rounds_read = [*kept, *changed] if game.adjustments else changed
            load_game(record | {"rounds": rounds_read, "revisions": None})
        return _with_names(record, game, self._roster)

    def _add(self, shelved: Shelved) -> None:
        self._games_on(shelved.shelf).insert(shelved.record)
        self.places[shelved.game.id] = shelved.shelf
        self.shelved.append(shelved)

    def _games_on(self, shelf: str) -> Table:
        if shelf not in self._edited:
            (file := self._shelves.file(shelf)).read()
            self._edited[shelf] = self._transaction.open(file).table("games")
        return self._edited[shelf]

    def _with_room(self, started: datetime) -> str:
        until = end_of_month(started)
        for shelf in self._shelves.all():
            if shelf.startswith(name_prefix(until)) and self._shelves.has_room(shelf):
                return shelf
        return shelf_name(until)


def _with_names(record: Json, game: Game, roster: Roster) -> Json:
    """Add the players' names to a record, in case the list of players is ever damaged."""
    players = roster.players
    return record | {"names": {seat: players[seat].name for seat in game.seats if seat in players}}
