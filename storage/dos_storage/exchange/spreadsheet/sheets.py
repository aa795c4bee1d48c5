"""Reads each tab of a spreadsheet, joins their games, and accounts for all that is left out."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from dos_rules import Game, HouseRules
from dos_rules.corrections import give_seats
from dos_rules.names import plain_name
from dos_rules.scoring import PlayerId
from dos_storage.errors import DataError, DataProblem
from dos_storage.exchange.backup import Backup
from dos_storage.exchange.incoming import (
    Column,
    ImportNote,
    ImportTopic,
    Incoming,
    Layout,
    Options,
    Rows,
    SheetError,
    Source,
    Spot,
    as_backup,
)
from dos_storage.exchange.spreadsheet.blocks import Block, blocks
from dos_storage.exchange.spreadsheet.dates import Dates
from dos_storage.exchange.spreadsheet.grid import MAX_ROWS, Grid, read_csv
from dos_storage.exchange.spreadsheet.headings import means_totals, words_of
from dos_storage.exchange.spreadsheet.layouts import read_layout
from dos_storage.exchange.spreadsheet.lines import Line, LineReader
from dos_storage.exchange.spreadsheet.own_sheet import OwnSheet, own_heading
from dos_storage.exchange.spreadsheet.score_sheet import GameMaker, doubts
from dos_storage.exchange.spreadsheet.which_layout import LayoutFinder
from dos_storage.model.players import Player
from dos_storage.work import Work, collect

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"  # also an xlsx with a password
_NOTHING_TO_READ = (DataProblem.NO_PLAYERS, DataProblem.ONLY_HEADINGS)


def read_sheets(data: bytes, options: Options, now: datetime) -> Work[Incoming]:
    """Raises `SheetError` where the user may be able to settle the problem with an option."""
    if data.startswith(_OLD_EXCEL):
        raise DataError(DataProblem.OTHER_WORKBOOK)
    if data.startswith(b"PK\x03\x04"):
        from dos_storage.exchange.spreadsheet.workbook import read_workbook

        grids = yield from read_workbook(data)
    else:
        try:
            grids = [(yield from read_csv(data, options))]
        except DataError as error:
            if error.problem is DataProblem.BAD_ENCODING:
                raise SheetError(error, Incoming(as_backup((), ()), Source.SHEET)) from None
            raise
    if not (grids := [grid for grid in grids if grid.rows]):
        raise DataError(DataProblem.EMPTY)
    reader = _SheetReader(grids, options)
    try:
        yield from reader.read(now)
    except DataError as error:
        raise SheetError(error, replace(reader.incoming(), backup=as_backup((), ()))) from None
    return reader.incoming()


class _Lines(NamedTuple):
    """The lines of one block, with its players."""

    tab: str
    lines: list[Line]
    everyone: list[PlayerId]
    is_winner_list: bool = False


class _SheetReader:
    """Reads one file's tabs, and keeps the account of how it did so."""

    def __init__(self, grids: list[Grid], options: Options) -> None:
        self._grids, self._options = grids, options
        self._read_as = Options(encoding=grids[0].encoding)
        self._notes: list[ImportNote] = []
        self._columns: dict[tuple[str, object], Column] = {}  # one of each that several tabs have
        self._tabs: list[str] = []
        self._players: dict[PlayerId, Player] = {}
        self._games: dict[str, Game] = {}
        self._maker = GameMaker(options.day)

    def incoming(self) -> Incoming:
        return Incoming(
            _with_one_spelling(as_backup(self._games.values(), self._players.values())),
            Source.SHEET,
            tuple(self._notes),
            self._read_as,
            frozenset(self._maker.undated),
            tuple(self._columns.values()),
            tuple(self._tabs) if self._grids[1:] else (),
            self._options,
        )

    def read(self, now: datetime) -> Work[None]:
        found = self._find_blocks()
        parts = []
        for grid, block in found:
            with self._on_tab(grid.name):
                if block is None:
                    yield from self._read_own_sheet(grid)
                else:
                    parts.append((yield from self._read_lines(block)))
        parts = [part for part in parts if part.lines]
        layouts = iter(self._layouts([part for part in parts if not part.is_winner_list]))
        for part in parts:
            layout = Layout(Rows.PLACES) if part.is_winner_list else next(layouts)
            with self._on_tab(part.tab):
                yield from self._read_games(part, layout)
        if not self._games:
            raise DataError(DataProblem.ONLY_HEADINGS if found else DataProblem.NO_PLAYERS)
        last = max(game.started for game in self._games.values())
        if last.date() > now.date():
            self._notes.append(ImportNote(ImportTopic.FUTURE, f"{last:%F}"))

    @contextmanager
    def _on_tab(self, name: str) -> Iterator[None]:
        try:
            yield
        except DataError as error:
            if not self._grids[1:]:
                raise
            raise DataError(error.problem, (name, *error.place), **error.facts, tab=name) from None

    def _find_blocks(self) -> list[tuple[Grid, Block | None]]:
        """The blocks of each tab that is to be read. The app's own spreadsheet needs none."""
        found: list[tuple[Grid, Block | None]] = []
        for grid in self._grids:
            reason = self._reason_to_leave_out(grid)
            if reason is None:
                on_tab = [None] if own_heading(grid) else self._blocks_of(grid)
                found += ((grid, block) for block in on_tab)
                reason = None if on_tab else ImportTopic.NO_SCORES
            if reason is None:
                self._tabs.append(grid.name)
            elif self._grids[1:]:
                self._notes.append(ImportNote(reason, spot=Spot(grid.name)))
        return found

    def _reason_to_leave_out(self, grid: Grid) -> ImportTopic | None:
        if (choice := self._options.taken.get(Spot(plain_name(grid.name)))) is not None:
            return None if choice else ImportTopic.AS_ASKED
        if grid.is_hidden:
            return ImportTopic.HIDDEN
        names = [other.name for other in self._grids if not other.is_hidden]
        if "uno" in words_of(grid.name) and any("dos" in words_of(name) for name in names):
            return None if "dos" in words_of(grid.name) else ImportTopic.OTHER_GAME
        is_summary = means_totals(grid.name) and not all(map(means_totals, names))
        return ImportTopic.SUMMARY if is_summary else None

    def _blocks_of(self, grid: Grid) -> list[Block | None]:
        try:
            found = list(blocks(grid, self._options))
        except DataError as error:
            if error.problem not in _NOTHING_TO_READ or not self._grids[1:]:
                raise
            return []
        is_read = not self._grids[1:] or any(block.columns.has_scores for block in found)
        for column in (column for block in found for column in block.columns.by_place.values()):
            if is_read or column.reason is ImportTopic.AS_ASKED:  # so that it can be taken back
                self._columns.setdefault((plain_name(column.name), column.role), column)
        return list(found) if is_read else []

    def _read_own_sheet(self, grid: Grid) -> Work[None]:
        sheet = OwnSheet(grid, self._options, self._notes)
        games = yield from collect(sheet.games(), len(grid.rows))
        self._games |= {game.id: game for game in games}
        self._players |= sheet.players
        self._note_dates(sheet.dates)

    def _read_lines(self, block: Block) -> Work[_Lines]:
        if not block.rows:  # a heading at the foot of the sheet, ready for the next game
            return _Lines(block.tab, [], [])
        block.columns.check()
        if not block.columns.has_scores:
            raise block.columns.heading.problem(None, DataProblem.NO_PLAYERS)
        reader = LineReader(block, self._options, self._notes)
        lines = yield from collect(reader.lines(), len(block.rows))
        self._players |= reader.players | self._players  # the first spelling of a name stays
        self._note_dates(reader.dates)
        return _Lines(block.tab, lines, list(reader.players), block.columns.is_winner_list)

    def _note_dates(self, dates: Dates) -> None:
        self._read_as = replace(self._read_as, dates=dates.order or self._read_as.dates)
        if dates.lacked_year:
            self._read_as = replace(self._read_as, year=self._options.year)

    def _layouts(self, parts: list[_Lines]) -> list[Layout]:
        """The user's answer is for the blocks that leave it open, or if none does, for all."""
        finders = [LayoutFinder(part.lines, part.everyone, self._options) for part in parts]
        found: list[Layout | None] = []
        for part, finder in zip(parts, finders, strict=True):
            try:
                with self._on_tab(part.tab):
                    found.append(finder.find())
            except DataError:
                if self._options.rows is None:
                    raise
                found.append(None)
        layouts = []
        for part, finder, layout in zip(parts, finders, found, strict=True):
            if self._options.rows and (layout is None or None not in found):
                with self._on_tab(part.tab):
                    layout = finder.as_told(self._options.rows)
            assert layout
            layouts.append(layout)
        return layouts

    def _read_games(self, part: _Lines, layout: Layout) -> Work[None]:
        options = self._options
        rules = HouseRules(options.target or HouseRules.target, scoring=layout.scoring)
        if not part.is_winner_list and (self._read_as.rows is None or layout.rows is options.rows):
            self._read_as = replace(self._read_as, **layout._asdict(), target=rules.target)
        read = read_layout(part.lines, part.everyone, layout, options.target)
        played = yield from collect(read, len(part.lines))
        made = (self._maker.game(each, part.everyone, rules, part.tab) for each in played)
        for game in (yield from collect(made, len(played))):
            if self._games.setdefault(game.id, game) is not game:
                self._notes.append(ImportNote(ImportTopic.ON_TWO_TABS, f"{game.started:%F}"))
        if len(self._games) > MAX_ROWS:
            raise DataError(DataProblem.TOO_MANY_GAMES, most=MAX_ROWS)
        self._notes += doubts(played, knows_target=options.target is not None)
        if self._maker.lacked_a_day:
            self._read_as = replace(self._read_as, day=options.day)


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
