"""The backup file: everything the user made, as one JSON document."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any, Generic, TypeVar

from dos_rules import Game
from dos_rules.corrections import MAX_NOTE
from dos_storage.errors import DataError, DataProblem
from dos_storage.formats import draft_records, game_records, player_records
from dos_storage.formats.database import VERSION, as_database
from dos_storage.formats.documents import dump_deleted_game, load_deleted_game
from dos_storage.formats.fields import (
    at,
    each,
    keyed,
    maybe,
    need,
    one_of,
    text,
    unique,
    whole,
    wrong,
)
from dos_storage.formats.upgrade import upgrade_backup, upgrade_game
from dos_storage.model.draft import Draft
from dos_storage.model.players import Player, Roster, Settings
from dos_storage.model.table import Deleted, Gone
from dos_storage.reading.reader import StoreReader
from dos_storage.work import Work

T = TypeVar("T")

FORMAT = "dos-companion"


@dataclass(frozen=True)
class Backup:
    """All that a file holds."""

    roster: Roster
    games: tuple[Game, ...]  # oldest first
    drafts: tuple[Draft, ...] = ()
    deleted: tuple[Deleted | Gone, ...] = ()
    copies: tuple[Game, ...] = ()  # of its games, which wait for a choice


@dataclass(frozen=True)
class Gathered(Generic[T]):
    """What a backup or a spreadsheet is made from."""

    roster: Roster
    games: list[T]  # oldest first, each as it will be written
    drafts: tuple[Draft, ...] = ()
    deleted: tuple[Deleted | Gone, ...] = ()
    copies: tuple[Game, ...] = ()


def gather(stored: StoreReader, write: Callable[[Game, Roster], T]) -> Work[Gathered[T]]:
    """What is stored at the time of this call, however long the work then takes.

    Each game is written as it is read: thousands of `Game`s would take ten times the memory.
    """
    listed, shelved, most = stored.roster, stored.listing_as_of_now(), stored.max_games()
    entries = [stored.draft_and_game(draft.key) for draft in stored.table.half_entered]
    drafts = tuple(entry[0] for entry in entries if entry)
    deleted, copies = (*stored.ever_deleted().values(),), (*stored.copies().values(),)
    aside = [*(one.game for one in stored.deleted().values()), *copies]
    game = stored.game
    begun = [game] if game and game.is_blank and any(d.game_id == game.id for d in drafts) else []

    def work() -> Work[Gathered[T]]:
        roster, written = replace(listed, last_backup=None), []
        named = ((found.game, found.names) for found in shelved if found.game)
        for game, names in chain(((game, {}) for game in begun), named):
            roster = _with_players_of(game, names, roster)
            written.append(write(game, roster))
            yield len(written) / max(len(written), most)
        for game in aside:
            roster = _with_players_of(game, {}, roster)
        return Gathered(roster, written[::-1], drafts, deleted, copies)

    return work()


def _with_players_of(game: Game, names: Mapping[str, str], roster: Roster) -> Roster:
    """Add any of a game's players whom a damaged list has lost."""
    unlisted = [Player(s, names.get(s, "?")) for s in game.seats if s not in roster.players]
    return roster.with_players(unlisted) if unlisted else roster


def game_line(game: Game, _roster: Roster) -> bytes:
    return _dumps(game_records.dump_game(game))


def dump_backup(gathered: Gathered[bytes]) -> bytes:
    """Write one game a line, which is small, and still easy to read and to compare."""
    head = {
        "format": FORMAT,
        "version": VERSION,
        "players": player_records.dump_players(gathered.roster),
        "groups": player_records.dump_groups(gathered.roster),
        "settings": player_records.dump_settings(gathered.roster.settings),
        "half_entered": [draft_records.dump_draft(draft) for draft in gathered.drafts],
        "deleted": [dump_deleted_game(deleted) for deleted in gathered.deleted],
        "copies": [game_records.dump_game(copy) for copy in gathered.copies],
    }
    return b"".join([_dumps(head)[:-1], b', "games": [\n', b",\n".join(gathered.games), b"\n]}\n"])


def _dumps(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace")


def read_backup(record: Any) -> Work[Backup]:
    """Check the whole file. Raises `DataError` with the first problem and its place.

    It uses up `record`, which is many times the size of the file.
    """
    if isinstance(record, dict) and isinstance(record.get("format"), dict) and "games" in record:
        return (yield from _load_shelf(record))
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise DataError(DataProblem.OTHER_APP)
    if (version := need(record, "version", whole(1, 10**9))) > VERSION:
        raise DataError(DataProblem.NEWER, version=version)
    players = need(record, "players", player_records.load_players)
    upgrade_backup(record, version)
    known = each(one_of(players, DataProblem.UNKNOWN_PLAYER))

    def load_game(game: Any) -> Game:
        need(game, "players", known)
        upgrade_game(game, version)
        return game_records.load_game(game)

    records = list(need(record, "games", each(lambda game: game)))
    record["games"].clear()
    games = yield from _load_games(records, load_game)
    by_id = {game.id: game for game in games}

    def load_draft(value: Any) -> Draft:
        draft = draft_records.load_draft(value)
        game = by_id[at("game", one_of(by_id), draft.game_id)]
        if (placed := draft.matched_to(game).updated_for(game)) is None:
            raise wrong(value)
        # What it would save must be a round that this game can hold.
        with_only_it = replace(game, rounds=(placed.result,), adjustments=())
        game_records.load_game(game_records.dump_game(with_only_it))
        one_of(placed.opponents(game), DataProblem.NOT_AT_TABLE)(placed.hand)
        return placed

    def load_deleted(value: Any) -> Deleted | Gone:
        maybe(value, "game", lambda game: need(game, "players", known))
        return load_deleted_game(value)

    groups = maybe(record, "groups", partial(player_records.load_groups, players)) or {}
    settings = maybe(record, "settings", player_records.load_settings) or Settings()
    drafts = maybe(record, "half_entered", each(load_draft)) or ()
    deleted = maybe(record, "deleted", each(load_deleted)) or ()
    copies = maybe(record, "copies", each(load_game)) or ()
    return Backup(Roster(players, settings, groups=groups), games, drafts, deleted, copies)


def check_notes(backup: Backup) -> None:
    """Refuse a note that is longer than the app lets anyone type."""
    for index, game in enumerate(backup.games):
        if len(game.note) > MAX_NOTE:
            raise DataError(DataProblem.NOTE_TOO_LONG, ("games", index, "note"), most=MAX_NOTE)


def _load_games(records: list[Any], load: Callable[[Any], Game]) -> Work[tuple[Game, ...]]:
    """Turn records into games in place, so that memory never holds all of both."""
    for index, record in enumerate(records):
        records[index] = at("games", partial(at, index, load), record)
        yield index / len(records)
    unique([game.id for game in records], "games")
    return tuple(records)


def _load_shelf(record: Any) -> Work[Backup]:
    """Read a shelf from a data folder, such as the copy that a sync tool has left."""
    records = as_database(record).table("games").all()
    games = yield from _load_games(list(records), game_records.load_game)
    names = {seat: "?" for game in games for seat in game.seats}
    for shelved in records:
        names |= maybe(shelved, "names", keyed(text, text)) or {}
    return Backup(Roster().with_players(Player(*player) for player in names.items()), games)
