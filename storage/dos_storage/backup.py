"""The backup file: everything the user made, as one JSON document."""

import json
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from dos_rules import Game
from dos_storage import codec, format_1, roster_codec
from dos_storage.database import as_database
from dos_storage.draft import Draft
from dos_storage.fields import at, each, keyed, maybe, need, one_of, text, unique, whole, wrong
from dos_storage.model import Player, Roster, Settings
from dos_storage.problems import BadData, Fault
from dos_storage.stored import Stored
from dos_storage.work import Work, collect

FORMAT = "dos-companion"
VERSION = 2


@dataclass(frozen=True)
class Backup:
    roster: Roster
    games: tuple[Game, ...]  # oldest first
    drafts: tuple[Draft, ...] = ()


def gather(stored: Stored) -> Backup:
    games = list(stored.games())[::-1]
    entries = [stored.entry(draft.key) for draft in stored.table.half_entered]
    drafts = tuple(entry[0] for entry in entries if entry)
    blank = stored.game if stored.game and stored.game.is_blank else None
    if blank and any(draft.game_id == blank.id for draft in drafts):
        games.append(blank)
    roster = stored.roster
    unnamed = {seat for game in games for seat in game.seats} - roster.players.keys()
    roster = roster.with_players(Player(seat, roster.name(seat)) for seat in sorted(unnamed))
    return Backup(replace(roster, last_backup=None), tuple(games), drafts)


def dump_backup(backup: Backup) -> bytes:
    """One game a line: small, and still easy to read and to compare."""

    def dumps(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    def dump_game(game: Game) -> str:
        record = codec.dump_game(game)
        return dumps(format_1.to_version_1(record, game) if version == 1 else record)

    # Version 1 where it will do, so that a phone which has not updated can read it.
    entered = (r for draft in backup.drafts for r in (draft.round, draft.original) if r)
    is_plain = all(map(format_1.fits, backup.games)) and not any(r.typed for r in entered)
    version = 1 if is_plain else VERSION
    head = {
        "format": FORMAT,
        "version": version,
        "players": roster_codec.dump_players(backup.roster),
        "settings": roster_codec.dump_settings(backup.roster.settings),
        "half_entered": [codec.dump_draft(draft) for draft in backup.drafts],
    }
    games = ",\n".join(map(dump_game, backup.games))
    return f'{dumps(head)[:-1]}, "games": [\n{games}\n]}}\n'.encode()


def read_backup(record: Any) -> Work[Backup]:
    """Check the whole file. Raises `BadData` with the first fault and its place."""
    if isinstance(record, dict) and isinstance(record.get("format"), dict) and "games" in record:
        return _load_shelf(record)
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise BadData(Fault.OTHER_APP)
    if (version := need(record, "version", whole(1, 10**9))) > VERSION:
        raise BadData(Fault.NEWER, version=version)
    players = need(record, "players", roster_codec.load_players)
    known = each(one_of(players, Fault.UNKNOWN_PLAYER))

    def load_game(game: Any) -> Game:
        need(game, "players", known)
        if version == 1:
            format_1.from_version_1(game)
        return codec.load_game(game)

    records = need(record, "games", each(lambda game: game))
    loading = (at("games", partial(at, n, load_game), game) for n, game in enumerate(records))
    games = tuple((yield from collect(loading, len(records))))
    unique([game.id for game in games], "games")
    by_id = {game.id: game for game in games}

    def load_draft(value: Any) -> Draft:
        draft = codec.load_draft(value)
        game = by_id[at("game", one_of(by_id), draft.game_id)]
        if (placed := draft.matched_to(game).updated_for(game)) is None:
            raise wrong(value)
        # What it would save must be a round that this game can hold.
        codec.load_game(codec.dump_game(replace(game, rounds=(placed.result,))))
        one_of(placed.opponents(game), Fault.NOT_AT_TABLE)(placed.hand)
        return placed

    settings = maybe(record, "settings", roster_codec.load_settings) or Settings()
    drafts = maybe(record, "half_entered", each(load_draft)) or ()
    return Backup(Roster(players, settings), games, drafts)


def _load_shelf(record: Any) -> Backup:
    """A file of games from a data folder, such as the copy that a sync tool has left."""
    records = as_database(record).table("games").all()
    games = at("games", each(codec.load_game), records)
    unique([game.id for game in games], "games")
    names = {seat: "?" for game in games for seat in game.seats}
    for shelved in records:
        names |= maybe(shelved, "names", keyed(text, text)) or {}
    return Backup(Roster().with_players(Player(*player) for player in names.items()), games)
