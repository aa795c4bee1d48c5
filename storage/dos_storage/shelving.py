"""Works out the new contents of each shelf that a change touches."""

import os
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta

from dos_rules import Game
from dos_storage.change import Packed
from dos_storage.codec import dump_game, dump_round, load_game
from dos_storage.database import dump_database
from dos_storage.fields import Json
from dos_storage.model import Roster
from dos_storage.shelves import SHELF_SIZE, Shelves, first_day, name_prefix
from dos_storage.work import Work, finish


def pack(games: Iterable[Game], roster: Roster) -> Work[Packed]:
    """An import gets shelves of its own, each covering a short stretch of time."""
    packed, ordered = Packed(), sorted(games, key=lambda game: game.started)
    for start in range(0, len(ordered) if ordered[1:] else 0, SHELF_SIZE):
        batch = ordered[start : start + SHELF_SIZE]
        records = [_named(dump_game(game), game, roster) for game in batch]
        shelf = _new_name(batch[-1].started)
        packed.files[shelf] = dump_database({"games": records})
        packed.first_days[shelf] = first_day(records)
        packed.places.update((game.id, shelf) for game in batch)
        yield start / len(ordered)
    return packed


class Shelving:
    def __init__(self, shelves: Shelves, roster: Roster, packed: Packed) -> None:
        self.places: dict[str, str | None] = {**packed.places}  # where each changed game ends up
        self._packed = [packed]
        self.records: dict[str, Json] = {}
        self._shelves = shelves
        self._roster = roster
        self._edited: dict[str, list[Json]] = {}

    def put(self, games: Mapping[str, Game | None], check: bool) -> None:
        """With `check`, raises `BadData` for a game that would not read back."""
        homeless = []
        for game_id, game in games.items():
            if game_id in self.places:
                continue
            before = self._shelves.get(game_id)
            old = self._shelves.record(game_id) if before else None
            shelf = self._shelves.places[game_id] if before else None
            self.places[game_id] = None
            if shelf and old:
                self._contents(shelf).remove(old)
            if game is None:
                continue
            self.records[game_id] = self._record(game, before, old, check)
            if shelf and shelf >= name_prefix(game.started):
                self._add(shelf, [game])
            else:
                homeless.append(game)
        if len(homeless) == 1:
            self._add(self._with_room(homeless[0].started), homeless)
        else:
            self._packed.append(finish(pack(homeless, self._roster)))
            self.places |= self._packed[-1].places

    def first_days(self) -> dict[str, str]:
        days = {shelf: first_day(records) for shelf, records in self._edited.items()}
        return days | {shelf: day for p in self._packed for shelf, day in p.first_days.items()}

    def files(self) -> dict[str, bytes | None]:
        files: dict[str, bytes | None] = {n: d for p in self._packed for n, d in p.files.items()}
        for shelf, records in self._edited.items():
            file = self._shelves.file(shelf)
            file.read()
            files |= file.replaced_by({"games": records} if records else None)
        return files

    def _record(self, game: Game, before: Game | None, old: Json | None, check: bool) -> Json:
        """Only rounds that have changed are written out and checked anew: a long game has many."""
        same = 0
        if before and old and (before.seats, before.rules) == (game.seats, game.rules):
            pairs = zip(before.rounds, game.rounds, strict=False)
            shortest = min(len(before.rounds), len(game.rounds))
            same = next((n for n, (one, other) in enumerate(pairs) if one is not other), shortest)
        changed = [dump_round(r, index) for index, r in enumerate(game.rounds[same:], same)]
        record = dump_game(game, [*(old["rounds"][:same] if old else ()), *changed])
        if check:
            load_game(record | {"rounds": changed, "revisions": None})
        return _named(record, game, self._roster)

    def _add(self, shelf: str, games: Iterable[Game]) -> None:
        for game in games:
            self._contents(shelf).append(self.records[game.id])
            self.places[game.id] = shelf

    def _contents(self, shelf: str) -> list[Json]:
        if shelf not in self._edited:
            self._edited[shelf] = list(self._shelves.file(shelf).read())
        return self._edited[shelf]

    def _with_room(self, started: datetime) -> str:
        until = _end_of_month(started)
        for shelf in self._shelves.all():
            if shelf.startswith(name_prefix(until)) and self._shelves.has_room(shelf):
                return shelf
        return _new_name(until)


def _named(record: Json, game: Game, roster: Roster) -> Json:
    """With the names, a game stays whole even if the list of players is damaged."""
    players = roster.players
    return record | {"names": {seat: players[seat].name for seat in game.seats if seat in players}}


def _new_name(until: datetime) -> str:
    return f"{name_prefix(until)}-{os.urandom(4).hex()}.json"


def _end_of_month(when: datetime) -> datetime:
    first = when.astimezone(UTC).replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    return (first + timedelta(days=32)).replace(day=1) - timedelta(seconds=1)
