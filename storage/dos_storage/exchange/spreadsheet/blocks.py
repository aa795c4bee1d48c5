"""Finds the headings of a tab, and splits it into the blocks of rows under each."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from dos_storage.errors import DataError, DataProblem
from dos_storage.exchange.incoming import Options, Role
from dos_storage.exchange.spreadsheet.columns import Columns, find_columns, numbered_hint, repeats
from dos_storage.exchange.spreadsheet.dates import is_date
from dos_storage.exchange.spreadsheet.grid import MAX_COLUMNS, Grid, Row
from dos_storage.exchange.spreadsheet.headings import Hint, hint_of, means_totals, player_id
from dos_storage.exchange.spreadsheet.scores import (
    MARKS,
    has_digit,
    is_blank,
    is_formula,
    read_score,
    resembles_score,
)

TITLE_ROWS = 30  # the heading is among the first so many
_FIRST_LOOK = 60  # rows, which are enough to learn who the players are


@dataclass(frozen=True)
class Block:
    """The rows under one heading, and any titles above it."""

    tab: str
    titles: Sequence[Row]
    columns: Columns
    rows: Sequence[Row]


def blocks(grid: Grid, options: Options) -> Iterator[Block]:
    """Raises `DataError` if the tab has no heading with scores under it."""
    grid = _turned(_with_marks_as_numbers(grid))
    rows, start, top = grid.rows, 0, _heading(grid.rows)

    def columns_of(heading: int, end: int) -> Columns:
        return find_columns(rows[heading], rows[heading + 1 : end], grid.hidden_columns, options)

    while top < len(rows):
        is_heading = _like_heading(columns_of(top, top + _FIRST_LOOK))
        end = next((n for n in range(top + 1, len(rows)) if is_heading(rows[n])), len(rows))
        # A date or a title just above the next heading belongs to that one.
        last = end
        while top + 1 < last < len(rows) and _is_title(rows[last - 1]):
            last -= 1
        yield Block(grid.name, rows[start:top], columns_of(top, last), rows[top + 1 : last])
        start, top = last, end


def _is_title(row: Row) -> bool:
    filled = [cell for cell in row.cells if cell]
    return len(filled) == 1 and read_score(filled[0]) is None


def _heading(rows: Sequence[Row]) -> int:
    """The row with the most names, of those that are followed by scores and have none.

    Failing that, it is a row with a name right above a score, whatever else it has. A list of
    winners has no scores, so its heading is known by a word.
    """

    def names(place: int) -> int:
        return sum(map(_is_name, rows[place].cells))

    def scores_below(place: int, within: int) -> list[Row]:
        later = [row for row in rows[place + 1 : place + 9] if row.cells[1:] or _has_scores(row, 0)]
        return [row for row in later[:within] if _has_scores(row, 0)]

    def heads(place: int, within: int) -> bool:
        below = scores_below(place, within)
        return bool(below) and not _are_alike(rows[place], below[0])

    def names_a_score(place: int) -> bool:
        return any(
            _is_name(above) and read_score(below) is not None
            for row in scores_below(place, 5)[:1]
            for above, below in zip(rows[place].cells, row.cells, strict=False)
        )

    worded = [place for place in range(min(len(rows), TITLE_ROWS)) if names(place) >= 2]
    named = [place for place in worded if not _has_scores(rows[place], 1)]
    for places, within in ((named, 1), (named, 5), (list(filter(names_a_score, worded))[:1], 5)):
        if candidates := [place for place in places if heads(place, within)]:
            return max(candidates, key=names)
    is_blank_sheet = named and all(_is_title(row) for row in rows[named[0] + 1 :])
    for place in () if is_blank_sheet else named:
        if Hint.WINNER in map(hint_of, rows[place].cells):
            return place
    raise DataError(DataProblem.ONLY_HEADINGS if is_blank_sheet else DataProblem.NO_PLAYERS)


def _is_name(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not resembles_score(cell) and cell.lower() != "n/a"


def _are_alike(row: Row, scored: Row) -> bool:
    """Whether the row is dated or numbered as a row of scores is, and so is no heading."""
    return any(
        (is_date(cell) and is_date(other)) or (place == 0 and cell.isdecimal() and cell == other)
        for place, (cell, other) in enumerate(zip(row.cells, scored.cells, strict=False))
    )


def _has_scores(row: Row, first: int) -> bool:
    return any(read_score(cell) is not None or is_formula(cell) for cell in row.cells[first:])


def _like_heading(columns: Columns) -> Callable[[Row], bool]:
    """Make a test for a new heading, as a sheet has where other people sit down."""
    known = {player.id for player in columns.players.values()}
    heading, dates = columns.heading, columns.having(Role.DATE)

    def is_heading(row: Row) -> bool:
        if has_digit("".join(row.cells)) or repeats(row, heading):
            return False
        names = [name for place in columns.players if not is_blank(name := row.cell(place))]
        is_dated = any(
            row.cell(place) and row.cell(place) == heading.cell(place) for place in dates
        )
        return len(names) > 1 and (is_dated or any(player_id(name) in known for name in names))

    return is_heading


def _with_marks_as_numbers(grid: Grid) -> Grid:
    """On a sheet with no scores, a tick or a W is one win."""
    if any(_has_scores(row, 1) for row in grid.rows):
        return grid
    top = next((n for n, row in enumerate(grid.rows) if not _is_title(row)), 0) + 1

    def as_numbers(row: Row) -> Row:
        return row._replace(cells=tuple(MARKS.get(cell.lower(), cell) for cell in row.cells))

    return replace(grid, rows=[*grid.rows[:top], *map(as_numbers, grid.rows[top:])])


def _turned(grid: Grid) -> Grid:
    """Turn a sheet on its side if it has the players down it, and the rounds or games across."""
    rows = [row for row in grid.rows[: MAX_COLUMNS + TITLE_ROWS] if not _is_title(row)]
    if not (3 <= len(rows) <= MAX_COLUMNS and _numbers_the_columns(rows[0])):
        return grid
    names = [row.cell(0) for row in rows[1:]]
    is_name = (name and not (has_digit(name) and not hint_of(name)) for name in names)
    if len(set(names)) < len(names) or not all(is_name):
        return grid
    numbers = tuple(row.number for row in rows)
    columns = [[row.cell(n) for row in rows] for n in range(max(len(row.cells) for row in rows))]
    if hint_of(columns[0][0]) is Hint.NAMES:
        columns[0][0] = ""  # it would otherwise head the rounds' numbers
    turned = [Row(n, tuple(cells), numbers) for n, cells in enumerate(columns, 1) if any(cells)]
    titles = [row for row in grid.rows[:TITLE_ROWS] if row.number < numbers[0]]
    return replace(grid, rows=titles + turned, hidden_columns=frozenset())


def _numbers_the_columns(heading: Row) -> bool:
    """Whether the headings after the first are "Round 1", "Round 2", bare numbers or dates."""
    titles = [cell for cell in heading.cells[1:] if cell and not means_totals(cell)]
    counts = list(map(read_score, titles)) == list(range(1, len(titles) + 1))
    if counts:  # after a name, they could be that player's scores
        return bool(titles) and hint_of(heading.cell(0)) is not None
    return all(numbered_hint(title) or is_date(title) for title in titles)
