"""The rows of a score sheet that hold scores, each read and checked."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from dos_rules.scoring import PlayerId
from dos_storage.errors import DataProblem
from dos_storage.exchange.incoming import ImportNote, ImportTopic
from dos_storage.exchange.spreadsheet.columns import Columns, Role, means_totals, repeats, words_of
from dos_storage.exchange.spreadsheet.dates import Dates, is_date
from dos_storage.exchange.spreadsheet.grid import Row
from dos_storage.exchange.spreadsheet.scores import is_blank, read_score, resembles_score

_TIME_OF_DAY = re.compile(r"^(1\d|2[0-3]):[0-5]\d|[ap]\.?m", re.IGNORECASE)
LAST_ROWS = 4  # among which a totals row is looked for, where rows have no date or number


@dataclass(frozen=True)
class Line:
    """A row that holds scores, with the date and the game that it belongs to."""

    row: Row
    scores: dict[PlayerId, int]  # without the empty cells
    when: datetime | None  # its own date, or else the last one above it
    game: str
    round: int | None
    note: str


def score_rows(rows: Sequence[Row], columns: Columns) -> list[Row]:
    """The rows that are not titles, totals or other games. Each one left out gets a note."""
    body = [row for row in rows if row.number > columns.heading.number]
    game = columns.others.get(Role.GAME)
    names_games = any("dos" in words_of(row.cell(game)) for row in body)
    is_summary, kept = _summaries(body, columns), []
    for row in body:
        if repeats(row, columns.heading) or _is_totals(row, columns):
            continue
        if _is_text(row, columns) or is_summary(row):
            columns.import_notes.append(ImportNote(ImportTopic.ROW, str(row.number)))
        elif names_games and "dos" not in (words_of(row.cell(game)) or ["dos"]):
            columns.import_notes.append(ImportNote(ImportTopic.OTHER_GAME, str(row.number)))
        else:
            kept.append(row)
    return kept


def read_lines(rows: Sequence[Row], columns: Columns, dates: Dates) -> Iterator[Line]:
    others, when, game = columns.others, None, ""
    sums, clock = _Sums(columns, rows), others.get(Role.TIME)
    if not any(_TIME_OF_DAY.search(row.cell(clock)) for row in rows):  # it is a duration
        clock = None
    for row in rows:
        if sums.have_ended:
            columns.import_notes.append(ImportNote(ImportTopic.ROW, str(row.number)))
            continue
        when = dates.read(row, clock) or when
        game = row.cell(others.get(Role.GAME)) or game
        if not (scores := _scores(row, columns)):
            continue
        if sums.are_in(row, scores):
            columns.import_notes.append(ImportNote(ImportTopic.ROW, str(row.number)))
            continue
        note = " · ".join(filter(None, map(row.cell, columns.notes)))
        number = read_score(row.cell(others.get(Role.ROUND)).split(" ")[-1])
        yield Line(row, scores, when, game, number, note)


def _scores(row: Row, columns: Columns) -> dict[PlayerId, int]:
    scores = {}
    for column, player in columns.players.items():
        if not is_blank(cell := row.cell(column)):
            if (score := read_score(cell)) is None:
                raise row.problem(column, DataProblem.NOT_A_SCORE)
            scores[player.id] = score
    return scores


def _is_totals(row: Row, columns: Columns) -> bool:
    labels = (cell for n, cell in enumerate(row.cells) if n not in columns.players or n == 0)
    is_formula = any(row.cell(column).upper().startswith("=SUM(") for column in columns.players)
    return is_formula or means_totals(next(filter(None, labels), ""))


def _summaries(body: Sequence[Row], columns: Columns) -> Callable[[Row], bool]:
    """Make a test for a summary row, which has a word such as "Best" among the numbers."""

    def has_digit(cell: str) -> bool:
        return any(map(str.isdecimal, cell))

    after: dict[int | None, int] = {}
    for role in (Role.DATE, Role.ROUND, Role.GAME):
        column = columns.others.get(role)
        if numbered := [row.number for row in body if has_digit(row.cell(column))]:
            after[column] = numbered[-1] if role is Role.DATE else numbered[0]

    def is_summary(row: Row) -> bool:
        words = (row.cell(column) for column, number in after.items() if row.number > number)
        return any(
            w[1:2].isalpha() and not has_digit(w) and "dos" not in words_of(w) for w in words
        )

    return is_summary


def _is_text(row: Row, columns: Columns) -> bool:
    """A subheading or a footer: words in the first cell, and nothing else."""
    (first, *rest) = row.cells
    if rest or resembles_score(first) or is_blank(first):
        return False
    return not (columns.others.get(Role.DATE) == 0 and is_date(first))


class _Sums:
    """Recognizes a totals row that has no label, by adding up the rows above it."""

    def __init__(self, columns: Columns, rows: Sequence[Row]) -> None:
        self._labels = [n for role, n in columns.others.items() if role is not Role.OTHER]
        self.have_ended = False  # the last totals row has been seen, and only its like can follow
        labelled = [row.number for row in rows if any(map(row.cell, self._labels))]
        self._last_labelled = labelled[-1] if labelled else 0
        self._last_rows = rows[-LAST_ROWS:]
        self._rows: list[dict[PlayerId, int]] = []  # since the last such row
        self._all, self._since = Counter[PlayerId](), Counter[PlayerId]()
        self._are_labelled = True

    def are_in(self, row: Row, scores: dict[PlayerId, int]) -> bool:
        has_label, points = any(map(row.cell, self._labels)), +Counter(scores)
        if not has_label and self._could_be(row) and points in (self._all, self._since):
            self._rows, self._since = [], Counter()
            self.have_ended = row.number > self._last_labelled and row in self._last_rows
            return True
        self._are_labelled &= has_label
        self._rows.append(scores)
        self._all += points
        self._since += points
        return False

    def _could_be(self, row: Row) -> bool:
        if self._are_labelled:
            return len(self._rows) > 1 or (bool(self._rows) and row == self._last_rows[-1])
        # Where nothing sets it apart, it must be at the end, and hold more than one round could.
        is_at_end = row in self._last_rows and len(self._rows) > 1
        return is_at_end and len(self._all) > 1 and self._falls()

    def _falls(self) -> bool:
        """Whether the rows are not running totals, which can equal their own sum by chance."""
        return any(not Counter(one) <= Counter(other) for one, other in pairwise(self._rows))
