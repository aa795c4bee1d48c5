"""Reads each tab of a spreadsheet, and joins their games."""

from collections import Counter
from dataclasses import replace
from datetime import datetime

from dos_storage.importers.grid import read_grids
from dos_storage.importers.incoming import Aside, Incoming, Options, Remark, Source, as_backup
from dos_storage.importers.own_sheet import own_heading, read_own_sheet
from dos_storage.importers.score_sheet import read_score_sheet
from dos_storage.problems import BadData, Fault
from dos_storage.work import Work


def read_sheets(data: bytes, options: Options, now: datetime) -> Work[Incoming]:
    grids = [grid for grid in (yield from read_grids(data)) if grid.rows]
    if not grids:
        raise BadData(Fault.EMPTY)
    read: dict[str, Incoming] = {}
    seen = Counter[str]()
    for grid in grids:
        try:
            if heading := own_heading(grid):
                read[grid.name] = yield from read_own_sheet(grid, heading, options)
            else:
                read[grid.name] = yield from read_score_sheet(grid, options, now, seen)
        except BadData as error:
            if error.fault is not Fault.NO_PLAYERS:
                raise (error.inside(grid.name) if grids[1:] else error) from None
    # Beside tabs of dated games, one with no dates is a summary of them.
    dated = {name: tab for name, tab in read.items() if len(tab.undated) < len(tab.backup.games)}
    if not (taken := dated or read):
        raise BadData(Fault.NO_PLAYERS)
    passed_over = [Remark(Aside.TAB, grid.name) for grid in grids if grid.name not in taken]
    return _joined(list(taken.values()), passed_over)


def _joined(tabs: list[Incoming], remarks: list[Remark]) -> Incoming:
    games = {game.id: game for tab in tabs for game in tab.backup.games}
    players = [player for tab in tabs[::-1] for player in tab.backup.roster.players.values()]
    order = next(filter(None, (tab.read_as.dates for tab in tabs)), None)
    return Incoming(
        as_backup(games.values(), players),
        Source.SHEET,
        tuple(dict.fromkeys([*(remark for tab in tabs for remark in tab.remarks), *remarks])),
        replace(tabs[0].read_as, dates=order),
        frozenset().union(*(tab.undated for tab in tabs)),
    )
