"""Writes score sheets as families do, and says what an import made of them."""

import csv
import io

from openpyxl import Workbook

from tests.support import CASES

SAMPLES = CASES / "imports"


def as_csv(rows, separator=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(**tabs):
    book = Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append([None if cell == "" else cell for cell in row])
    book.save(data := io.BytesIO())
    return data.getvalue()


def sheet(text):
    """Rows are parted by bars."""
    return text.replace("|", "\n").encode()


def results(games, roster):
    """Oldest first, as in expected.json."""
    return [
        {
            "date": f"{game.started:%F}",
            "totals": {roster.name(seat): total for seat, total in game.known_totals.items()},
            "winner": game.winner and roster.name(game.winner),
        }
        for game in sorted(games, key=lambda game: game.started)
    ]


def as_read(incoming):
    return results(incoming.backup.games, incoming.backup.roster)


def as_stored(session):
    return results(session.games(), session.roster)
