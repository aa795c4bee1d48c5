"""Every round as a row of CSV, for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator

from dos_rules import Game
from dos_rules.game import MAX_PLAYERS
from dos_storage.model import Roster

_SEAT_COLUMNS = ("Player {}", "Player {} cards left", "Player {} total")
HEADER = [
    *("Game", "Started", "Target", "Round", "Dealer", "Went out", "Points"),
    *(column.format(seat + 1) for seat in range(MAX_PLAYERS) for column in _SEAT_COLUMNS),
    "Game winner",
]


def dump_sheet(games: Iterable[Game], roster: Roster) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel misreads accents."""
    sheet = io.StringIO()
    csv.writer(sheet).writerow(HEADER)
    # Always quoted: LibreOffice also splits at a bare semicolon or tab.
    writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    for game in games:
        writer.writerows(_rows(game, roster))
    return sheet.getvalue().encode("utf-8-sig")


def _rows(game: Game, roster: Roster) -> Iterator[list[object]]:
    names = {seat: _as_text(roster.name(seat)) for seat in game.seats}
    for number, played in enumerate(game.rounds, 1):
        row: list[object] = [_as_text(game.id), f"{game.started:%Y-%m-%d %H:%M}"]
        row += [game.rules.target, number, names[game.dealers[number - 1]], names[played.winner]]
        row.append(played.points(game.rules))
        totals = game.running_totals[number]
        for seat in game.seats:
            # Joined by "+": with spaces, Excel takes "3 4 5" for a date.
            row += [names[seat], "+".join(played.left.get(seat, ())), totals[seat]]
        row += [""] * len(_SEAT_COLUMNS) * (MAX_PLAYERS - len(game.seats))
        yield [*row, names[game.winner] if game.winner else ""]


def _as_text(value: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the cell as a formula."""
    return f"'{value}" if value.lstrip()[:1] in "=+-@＝＋－＠" or value[0] in "\t\r\n" else value
