"""Every round as a row of CSV, for a spreadsheet."""

import codecs
import csv
import io
from collections.abc import Iterator
from typing import NamedTuple

from dos_rules import Game, Round
from dos_rules.game import USUAL_PLAYERS
from dos_storage.exchange.backup import Gathered
from dos_storage.model.players import Roster

_SEAT_COLUMNS = ("Player {}", "Player {} cards left", "Player {} total")
_USUAL_CELLS = USUAL_PLAYERS * len(_SEAT_COLUMNS)


def header(seats: int = USUAL_PLAYERS) -> list[str]:
    """The columns' titles. Seats past the fourth come last, so the other columns never move."""
    by_seat = [column.format(seat + 1) for seat in range(seats) for column in _SEAT_COLUMNS]
    first = ["Game", "Started", "Target", "Round", "Dealer", "Went out", "Points"]
    return [*first, *by_seat[:_USUAL_CELLS], "Game winner", *by_seat[_USUAL_CELLS:]]


class GameRows(NamedTuple):
    """A game's rows as CSV, without the empty cells that a larger table in the file adds."""

    seats: int
    rows: list[bytes]


def game_rows(game: Game, roster: Roster) -> GameRows:
    return GameRows(max(USUAL_PLAYERS, len(game.seats)), list(map(_as_csv, _rows(game, roster))))


def dump_sheet(gathered: Gathered[GameRows]) -> bytes:
    """Write the CSV as UTF-8 with a byte-order mark, without which Excel misreads accents."""
    seats = max((game.seats for game in gathered.games), default=USUAL_PLAYERS)
    parts = [codecs.BOM_UTF8, ",".join(header(seats)).encode(), b"\r\n"]
    for game in gathered.games:
        ending = b',""' * len(_SEAT_COLUMNS) * (seats - game.seats) + b"\r\n"
        parts.append(ending.join([*game.rows, b""]))
    return b"".join(parts)


def _as_csv(row: list[object]) -> bytes:
    line = io.StringIO()
    # Always quoted: LibreOffice also splits at a bare semicolon or tab.
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC, lineterminator="").writerow(row)
    return line.getvalue().encode()


def _rows(game: Game, roster: Roster) -> Iterator[list[object]]:
    names = {seat: _as_text(roster.label(seat)) for seat in game.seats}
    started = f"{game.started:%Y-%m-%d}" if game.final_scores else f"{game.started:%Y-%m-%d %H:%M}"
    rules, winner = game.stated_rules, names.get(game.winner or "", "")
    about = [_as_text(game.id), started, "" if rules.rounds else rules.target]

    def row(cells: list[object], number: int, played: Round | None) -> list[object]:
        totals, seats = game.running_totals[number], list[object]()
        for seat in game.seats:
            seats += [names[seat], _hand(played, seat) if played else "", totals[seat]]
        seats += [""] * (_USUAL_CELLS - len(seats))
        return [*about, *cells, *seats[:_USUAL_CELLS], winner, *seats[_USUAL_CELLS:]]

    for number, played in enumerate(game.rounds, 1):
        dealer = names[game.dealers[number - 1]]
        yield row([number, dealer, names[played.winner], played.points(game.rules)], number, played)
    if not game.rounds:
        yield row([""] * 4, 0, None)


def _hand(played: Round, seat: str) -> str:
    if seat in played.typed:
        return f"{played.typed[seat]} points"
    return "+".join(played.left.get(seat, ()))  # with spaces, Excel takes "3 4 5" for a date


def _as_text(value: str) -> str:
    """Put an apostrophe before text that a spreadsheet would otherwise run as a formula."""
    return f"'{value}" if value.lstrip()[:1] in "=+-@＝＋－＠" or value[0] in "\t\r\n" else value
