"""Turns what versions 1 and 2 stored into today's format, as it is read.

Nothing else knows the old versions. Their players and shelves need no change, since each later
version only added optional fields to them.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tinydb import TinyDB, where

from dos_rules import Game
from dos_storage.errors import DataError
from dos_storage.formats import documents, game_records
from dos_storage.formats.database import (
    dump_database,
    new_database,
    only_record,
    open_database,
    version_of,
)
from dos_storage.formats.documents import TABLE_FILE
from dos_storage.formats.fields import maybe
from dos_storage.formats.shelf_names import end_of_month, shelf_name
from dos_storage.model.draft import Draft, default_round_id
from dos_storage.model.players import Roster

Read = Callable[[str], bytes | None]  # gives a file's bytes, or None if there is no such file

_CURRENT_STAMP = dump_database(new_database({})).removesuffix(b"}")


def upgrade_backup(record: dict[str, Any], version: int) -> None:
    """Bring a backup up to date in place, apart from its games."""
    if version < 3:  # unknown fields were ignored, so a later version's names may mean anything
        record |= {"deleted": None, "copies": None, "groups": None}


def upgrade_game(record: Any, version: int) -> None:
    """Bring a backup's game up to date, in place."""
    if version > 2 or not isinstance(record, dict):
        return
    for key in ("winners", "earlier_results", "teams", "head_starts", "adjustments"):
        record.pop(key, None)
    rules = record["rules"] if isinstance(record.get("rules"), dict) else {}
    for key in ("missed", "edition"):
        rules.pop(key, None)
    if version > 1:
        return
    record.pop("final_scores", None)
    for key in ("scoring", "rounds", "decks"):
        rules.pop(key, None)
    if not isinstance(record.get("note"), str):
        record.pop("note", None)
    for played in record["rounds"] if isinstance(record.get("rounds"), list) else ():
        if isinstance(played, dict):
            played.pop("points", None)
            if isinstance(
                hands := played.pop("by_hand", None), dict
            ):  # where typed hands were kept
                played |= {key: hands.get(key) for key in ("left", "points")}


def may_seat_twice(players_file: TinyDB | None, roster: Roster) -> bool:
    """Whether a merge in this list may have made one person of two who shared a table.

    An import could do that before version 3.
    """
    is_old = players_file is not None and version_of(players_file) < 3
    return is_old and any(player.merged_into for player in roster.players.values())


def upgrade_folder(table_file: bytes, read: Read) -> dict[str, bytes]:
    """The files that take the place of a version 1 `table.json`. Nothing for any other version."""
    if table_file.startswith(_CURRENT_STAMP):  # this runs after every tap, so it parses nothing
        return {}
    try:
        database = open_database(table_file)
        if version_of(database) > 1:
            return {}
        table, places = documents.load_table(database)
        blank = maybe(only_record(database, "table"), "blank", game_records.load_game)
    except DataError:  # the file is then read as it is, and its bytes are kept when it is written
        return {}
    games = {game_id: _game_on(shelf, game_id, read) for game_id, shelf in places.items()}
    new = {}
    if blank and games.get(blank.id) is None:  # a game stayed in this file until its first round
        tag = hashlib.sha256(blank.id.encode()).hexdigest()[:8]
        shelf = shelf_name(end_of_month(blank.started), tag)
        new[shelf] = {"games": [game_records.dump_game(blank)]}
        games[blank.id], places = blank, {**places, blank.id: shelf}
    drafts = tuple(_with_id(draft, games.get(draft.game_id)) for draft in table.drafts)
    files = new | {TABLE_FILE: documents.dump_table(replace(table, drafts=drafts), places)}
    return {name: dump_database(new_database(records)) for name, records in files.items()}


def _game_on(shelf: str, game_id: str, read: Read) -> Game | None:
    with suppress(DataError):
        record = open_database(read(shelf) or b"").table("games").get(where("id") == game_id)
        return game_records.load_game(record)
    return None


def _with_id(draft: Draft, game: Game | None) -> Draft:
    """Give a draft the round id that it lacks, even while its game's shelf is missing."""
    if game:
        return draft.matched_to(game)
    round_id = "r-unsaved" if draft.index is None else default_round_id(draft.index)
    return replace(draft, round=replace(draft.round, id=round_id))
