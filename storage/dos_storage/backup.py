"""The backup file: everything the user made, as one JSON document."""

import json
from dataclasses import dataclass, replace
from typing import Any

from dos_rules import Game
from dos_storage import codec
from dos_storage.fields import at, each, maybe, need, one_of, unique, whole, wrong
from dos_storage.jsontext import read_json
from dos_storage.model import Draft, Player, Roster, Settings, Table
from dos_storage.problems import BadData, Fault
from dos_storage.store import Store

FORMAT = "dos-companion"
VERSION = 1


@dataclass(frozen=True)
class Backup:
    roster: Roster
    games: tuple[Game, ...]  # oldest first
    drafts: tuple[Draft, ...] = ()


def gather(store: Store, table: Table) -> Backup:
    games = list(store.games())[::-1]
    drafts = table.unsaved
    blank = table.blank
    if blank and table.draft(blank.id) in drafts and all(game.id != blank.id for game in games):
        games.append(blank)
    by_id = {game.id: game for game in games}
    fitted = (draft.fitted(by_id[draft.game_id]) for draft in drafts if draft.game_id in by_id)
    roster = store.roster()
    unnamed = {seat for game in games for seat in game.seats} - roster.players.keys()
    roster = roster.with_players(Player(seat, roster.name(seat)) for seat in sorted(unnamed))
    return Backup(replace(roster, last_backup=None), tuple(games), tuple(filter(None, fitted)))


def dump_backup(backup: Backup) -> bytes:
    """One game a line: small, and still easy to read and to compare."""

    def dumps(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    head = {
        "format": FORMAT,
        "version": VERSION,
        "players": [codec.dump_player(player) for player in backup.roster.players.values()],
        "settings": codec.dump_settings(backup.roster.settings),
        "half_entered": [codec.dump_draft(draft) for draft in backup.drafts],
    }
    games = ",\n".join(dumps(codec.dump_game(game)) for game in backup.games)
    return f'{dumps(head)[:-1]}, "games": [\n{games}\n]}}\n'.encode()


def load_backup(data: bytes) -> Backup:
    """Check the whole file. Raises `BadData` with the first fault and its place."""
    record = read_json(data)
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise BadData(Fault.OTHER_APP)
    if (version := need(record, "version", whole(1, 10**9))) > VERSION:
        raise BadData(Fault.NEWER, version=version)
    players = need(record, "players", codec.load_players)
    known = each(one_of(players, Fault.UNKNOWN_PLAYER))

    def load_game(game: Any) -> Game:
        need(game, "players", known)
        return codec.load_game(game)

    games = need(record, "games", each(load_game))
    unique([game.id for game in games], "games")
    by_id = {game.id: game for game in games}

    def load_draft(value: Any) -> Draft:
        draft = codec.load_draft(value)
        game = by_id[at("game", one_of(by_id), draft.game_id)]
        if (fitted := draft.fitted(game)) is None:
            raise wrong(value)
        # What it would save must be a round that this game can hold.
        codec.load_game(codec.dump_game(replace(game, rounds=(fitted.result,))))
        one_of(fitted.opponents(game), Fault.NOT_AT_TABLE)(fitted.hand)
        return fitted

    settings = maybe(record, "settings", codec.load_settings) or Settings()
    drafts = maybe(record, "half_entered", each(load_draft)) or ()
    return Backup(Roster(players, settings), games, drafts)
