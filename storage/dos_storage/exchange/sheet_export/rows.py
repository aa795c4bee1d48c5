"""The spreadsheet's headings and rows, as plain values. Each round or penalty is a row."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from typing import NamedTuple

from dos_rules import Game, Round
from dos_rules.game import USUAL_PLAYERS
from dos_rules.names import AND
from dos_rules.scoring import PlayerId
from dos_rules.variants import scoring_of
from dos_storage.exchange.backup import Gathered, gather
from dos_storage.model.players import Roster
from dos_storage.reading.reader import StoreReader
from dos_storage.work import Work, and_then

Value = str | int | date  # an empty cell is "", and a date may be a `datetime`
Row = tuple[Value, ...]

_FIRST_COLUMNS = ("Game", "Started", "Target", "Round", "Dealer", "Went out", "Points")
_SEAT_COLUMNS = ("Player {}", "Player {} cards left", "Player {} total")
RULE_COLUMNS = {  # by the field of `HouseRules`
    "scoring": "Scoring",
    "edition": "Edition",
    "rounds": "Last round",
    "missed": "Missed rounds",
    "wild_dos": "Wild DOS",
    "wild_number": "Wild number",
    "decks": "Decks",
}
_LAST_COLUMNS = (
    *("Note", "Tied", "Teams", "Head starts", "Starting scores", *RULE_COLUMNS.values()),
    *("Sat out", "Yet to join", "Given to", "Penalty or bonus", "Reason", "After round"),
    *("Deal", "Deals next", "Sits out next", "Ended early"),
    *("Target before Play on", "Last round before Play on"),
)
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
    names, rules = {seat: roster.label(seat) for seat in game.seats}, game.unextended.rules
    clock = game.started.replace(second=0, microsecond=0, tzinfo=None)  # where it was played
    started = clock.date() if game.is_result_only else clock
    about: Row = game.id, started, "" if rules.rounds else rules.target
    winner = AND.join(names[seat] for seat in game.winners)
    numbers = {seat: number for number, seat in enumerate(game.seats, 1)}

    def by_number(seats: Iterable[PlayerId]) -> str:
        return "+".join(map(str, sorted(numbers[seat] for seat in seats)))

    def by_seat(points: Mapping[PlayerId, int]) -> str:
        return ", ".join(f"Player {numbers[s]}: {points[s]}" for s in game.seats if s in points)

    values = (getattr(game.rules, field) for field in RULE_COLUMNS)
    setup: Row = (
        by_number(game.leaders if game.is_over and not game.winner else []),
        " v ".join(map(by_number, game.teams)),
        by_seat(game.head_starts),
        by_seat(game.starting_scores),
        *(value if isinstance(value, int) else str(value or "") for value in values),
    )
    going_on: Row = (
        str(rules.deal),
        names[game.dealer] if game.dealer else "",
        by_number(game.sitting_out),
        "yes" if game.ended_early and not game.is_result_only else "",
        game.raised_from or "",
        game.extended_from or "",
    )
    rows: list[Row] = []

    def add_row(
        totals: Mapping[PlayerId, int],
        played: Round | None = None,
        first: Row = ("",) * 4,
        away: Row = ("",) * 2,
        given: Row = ("",) * 4,
    ) -> None:
        seats: list[Value] = []
        for seat in game.seats:
            seats += [names[seat], _hand(played, seat) if played else "", totals.get(seat, "")]
        seats += [""] * (_USUAL_CELLS - len(seats))
        seats.insert(_USUAL_CELLS, winner)
        note = "" if rows else game.note
        rows.append((*about, *first, *seats, note, *setup, *away, *given, *going_on))

    for number, totals in enumerate(game.running_totals):
        if number:
            played, dealer = game.rounds[number - 1], names[game.dealers[number - 1]]
            late = {seat for seat in played.absent if game.joined_after(seat) >= number}
            first = number, dealer, names[played.winner], points_of(game, number - 1)
            add_row(totals, played, first, (by_number(played.absent - late), by_number(late)))
        for one in game.adjustments_after(number):
            totals = game.plus(totals, (), [one])
            add_row(totals, given=(names[one.player], one.points, one.reason, number))
    if not rows:
        add_row(game.known_totals)
    return _GameRows(len(game.seats), rows)


def points_of(game: Game, index: int) -> int:
    """A round's `Points`: what was left in the hands that count, or else its one win."""
    return game.counted(index).points(game.rules) if scoring_of(game.rules).counts_hands else 1


def _hand(played: Round, seat: str) -> str:
    if seat in played.typed:
        return f"{played.typed[seat]} points"
    return "+".join(played.left.get(seat, ()))  # with spaces, Excel takes "3 4 5" for a date
