"""Reads each tab of a spreadsheet, and joins their games."""

from collections import Counter
from dataclasses import replace
from datetime import datetime

from dos_rules.corrections import give_seats
from dos_rules.names import plain_name
from dos_storage.errors import DataError, DataProblem
from dos_storage.exchange.backup import Backup
from dos_storage.exchange.incoming import (
    ImportNote,
    ImportTopic,
    Incoming,
    Options,
    Source,
    as_backup,
)
from dos_storage.exchange.spreadsheet.blocks import blocks
from dos_storage.exchange.spreadsheet.columns import means_totals, words_of
from dos_storage.exchange.spreadsheet.grid import Grid, read_grids
from dos_storage.exchange.spreadsheet.own_sheet import own_heading, read_own_sheet
from dos_storage.exchange.spreadsheet.score_sheet import read_score_sheet
from dos_storage.work import Work


def read_sheets(data: bytes, options: Options, now: datetime) -> Work[Incoming]:
    grids = [grid for grid in (yield from read_grids(data)) if grid.rows]
    if not grids:
        raise DataError(DataProblem.EMPTY)
    read: dict[str, Incoming] = {}
    seen = Counter[tuple[str, str]]()
    for grid in _worth_reading(grids, options):
        try:
            read[grid.name] = yield from _read_tab(grid, options, now, seen)
        except DataError as error:
            if error.problem is not DataProblem.NO_PLAYERS:
                raise (error.inside(grid.name) if grids[1:] else error) from None
    # Beside tabs of dated games, one with no dates is a summary of them.
    dated = {name: tab for name, tab in read.items() if len(tab.undated) < len(tab.backup.games)}
    if not (taken := dated or read):
        raise DataError(DataProblem.NO_PLAYERS)
    passed_over = [
        ImportNote(ImportTopic.TAB, grid.name) for grid in grids if grid.name not in taken
    ]
    whole = _joined(list(taken.values()), passed_over)
    whole = replace(whole, backup=_with_one_spelling(whole.backup))
    return replace(whole, tabs=tuple(taken) if grids[1:] else ())


def _worth_reading(grids: list[Grid], options: Options) -> list[Grid]:
    wanted = [grid for grid in grids if plain_name(grid.name) not in options.left_out]
    if any("dos" in words_of(grid.name) for grid in wanted):
        wanted = [grid for grid in wanted if "uno" not in words_of(grid.name)]
    return [grid for grid in wanted if not means_totals(grid.name)] or wanted


def _read_tab(
    grid: Grid, options: Options, now: datetime, seen: Counter[tuple[str, str]]
) -> Work[Incoming]:
    if heading := own_heading(grid):
        return (yield from read_own_sheet(grid, heading, options))
    parts = []
    for rows, columns in blocks(grid, options.left_out):
        yield 0
        parts.append((yield from read_score_sheet(grid.name, rows, columns, options, now, seen)))
    return _joined(parts, [])


def _with_one_spelling(backup: Backup) -> Backup:
    """Two spellings of a name, as on two tabs, are one person, unless they played each other."""
    names = {player.id: plain_name(player.name) for player in backup.roster.players.values()}
    tables = (Counter(map(names.get, game.seats)) for game in backup.games)
    namesakes = {name for table in tables for name, seats in table.items() if seats > 1}
    first = {name: player for player, name in reversed(names.items()) if name not in namesakes}
    people = {player: first.get(name, player) for player, name in names.items()}
    if all(player == person for player, person in people.items()):
        return backup
    games = (give_seats(game, {seat: people[seat] for seat in game.seats}) for game in backup.games)
    return as_backup(games, backup.roster.players.values())


def _joined(parts: list[Incoming], import_notes: list[ImportNote]) -> Incoming:
    games = {game.id: game for part in parts for game in part.backup.games}
    players = {p.id: p for part in parts for p in part.backup.roster.players.values()}
    order = next(filter(None, (part.read_as.dates for part in parts)), None)
    return Incoming(
        as_backup(games.values(), players.values()),
        Source.SHEET,
        tuple(
            dict.fromkeys([*(note for part in parts for note in part.import_notes), *import_notes])
        ),
        replace(parts[0].read_as, dates=order),
        frozenset().union(*(part.undated for part in parts)),
    )
