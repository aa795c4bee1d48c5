"""Splits a sheet at each new heading, and finds dates that stand outside a date column."""

from collections.abc import Iterator, Sequence

from dos_rules.names import folded
from dos_storage.exchange.spreadsheet.columns import Columns, Role, find_columns, player_id, repeats
from dos_storage.exchange.spreadsheet.dates import is_date
from dos_storage.exchange.spreadsheet.grid import Grid, Row
from dos_storage.exchange.spreadsheet.scores import read_score

_DATE_PARTS = (
    ("year", "ano", "jahr", "an"),
    ("month", "mes", "monat", "luna"),
    ("day", "dia", "tag", "zi"),
)


def blocks(grid: Grid, left_out: frozenset[str]) -> Iterator[tuple[list[Row], Columns]]:
    """The rows under each heading, with what their columns hold."""
    rows, start = grid.rows, 0
    while start < len(rows):
        first = find_columns(rows[start : start + 60], left_out)
        later = range(start + 1, len(rows))
        end = next((n for n in later if _is_new_heading(rows[n], first)), len(rows))
        columns = find_columns(rows[start:end], left_out)
        yield _dated(rows[start:end], columns, grid.name), columns
        start = end


def _is_new_heading(row: Row, columns: Columns) -> bool:
    if row.number <= columns.heading.number or any(map(str.isdecimal, "".join(row.cells))):
        return False
    known = {player.id for player in columns.players.values()}
    names = [cell for cell in row.cells if cell]
    is_alike = any(player_id(name) in known for name in names) and len(names) > 1
    return is_alike and not repeats(row, columns.heading)


def _dated(rows: Sequence[Row], columns: Columns, tab: str) -> list[Row]:
    """Gives the rows a date column, from subheadings, the tab's name, or a day, month and year."""
    if Role.DATE in columns.others:
        return list(rows)
    titles = [folded(cell) for cell in columns.heading.cells]
    parts = [next((titles.index(w) for w in words if w in titles), None) for words in _DATE_PARTS]
    column, dated = max(len(row.cells) for row in rows), []
    waiting = tab if _is_day(tab) else ""
    for row in rows:
        filled = [cell for cell in row.cells if cell]
        if len(filled) == 1 and _is_day(filled[0]):
            waiting = filled[0]
            continue
        if row.number > columns.heading.number:
            if all(pieces := [row.cell(part) for part in parts]) and pieces[0].isdecimal():
                waiting = "-".join(pieces)
            if waiting:
                columns.others[Role.DATE] = column
                row = Row(row.number, (*map(row.cell, range(column)), waiting))
            waiting = waiting if len(filled) == 1 else ""
        dated.append(row)
    return dated


def _is_day(cell: str) -> bool:
    return read_score(cell) is None and is_date(cell)
