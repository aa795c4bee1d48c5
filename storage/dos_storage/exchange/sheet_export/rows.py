"""The spreadsheet's headings and rows, as plain values. Each round is a row."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from dos_rules import Game, Round
from dos_rules.game import USUAL_PLAYERS
from dos_storage.exchange.backup import Gathered, gather
from dos_storage.model.players import Roster
from dos_storage.reading.reader import StoreReader
from dos_storage.work import Work, and_then

Value = str | int | date  # an empty cell is "", and a date may be a `datetime`
Row = tuple[Value, ...]

_FIRST_COLUMNS = ("Game", "Started", "Target", "Round", "Dealer", "Went out", "Points")
_SEAT_COLUMNS = ("Player {}", "Player {} cards left", "Player {} total")
_LAST_COLUMNS = ("Note", "Tied")
_USUAL_CELLS = USUAL_PLAYERS * len(_SEAT_COLUMNS)


class Sheet(NamedTuple):
    """The whole spreadsheet. Every row has a cell for each heading."""

    headings: list[str]
    rows: Iterator[Row]
    length: int  # in rows, without the headings


def gather_sheet(stored: StoreReader) -> Work[Sheet]:
    """The sheet of what is stored at the time of this call. The work needs no lock."""
    return and_then(gather(stored, _game_rows), _as_sheet)


def headings(seats: int = USUAL_PLAYERS) -> list[str]:
    """The columns' titles. Seats past the fourth follow the winner, who so keeps one column."""
    by_seat = [column.format(seat + 1) for seat in range(seats) for column in _SEAT_COLUMNS]
    usual, further = by_seat[:_USUAL_CELLS], by_seat[_USUAL_CELLS:]
    return [*_FIRST_COLUMNS, *usual, "Game winner", *further, *_LAST_COLUMNS]


class _GameRows(NamedTuple):
    """A game's rows, without the empty cells that a larger table in the sheet adds."""

    seats: int
    rows: list[Row]


def _as_sheet(gathered: Gathered[_GameRows]) -> Sheet:
    titles = headings(max([USUAL_PLAYERS, *(game.seats for game in gathered.games)]))
    last = -len(_LAST_COLUMNS)
    rows = (
        (*row[:last], *[""] * (len(titles) - len(row)), *row[last:])
        for game in gathered.games
        for row in game.rows
    )
    return Sheet(titles, rows, sum(len(game.rows) for game in gathered.games))


def _game_rows(game: Game, roster: Roster) -> _GameRows:
    names, rules = {seat: roster.label(seat) for seat in game.seats}, game.stated_rules
    clock = game.started.replace(second=0, microsecond=0, tzinfo=None)  # where it was played
    started = clock.date() if game.is_result_only else clock
    about: Row = game.id, started, "" if rules.rounds else rules.target
    winner = names.get(game.winner or "", "")
    level = game.leaders if game.is_over and not game.winner else []
    tied = "+".join(str(game.seats.index(seat) + 1) for seat in level)

    def row(cells: Row, number: int, played: Round | None) -> Row:
        totals = game.running_totals[number] if played else game.known_totals
        seats: list[Value] = []
        for seat in game.seats:
            seats += [names[seat], _hand(played, seat) if played else "", totals.get(seat, "")]
        seats += [""] * (_USUAL_CELLS - len(seats))
        note = game.note if number <= 1 else ""
        return *about, *cells, *seats[:_USUAL_CELLS], winner, *seats[_USUAL_CELLS:], note, tied

    rows = []
    for number, played in enumerate(game.rounds, 1):
        dealer, points = names[game.dealers[number - 1]], played.points(game.rules)
        rows.append(row((number, dealer, names[played.winner], points), number, played))
    return _GameRows(len(game.seats), rows or [row(("",) * 4, 0, None)])


def _hand(played: Round, seat: str) -> str:
    if seat in played.typed:
        return f"{played.typed[seat]} points"
    return "+".join(played.left.get(seat, ()))  # with spaces, Excel takes "3 4 5" for a date
