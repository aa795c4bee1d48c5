"""The rows of a score sheet that hold scores, each read and checked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from dos_rules.scoring import PlayerId
from dos_storage.importers.columns import Columns, Role, means_totals, repeats, words_of
from dos_storage.importers.dates import Dates, is_date
from dos_storage.importers.grid import Row
from dos_storage.importers.incoming import Aside, Remark
from dos_storage.importers.scores import is_blank, read_score, resembles_score
from dos_storage.problems import Fault


@dataclass(frozen=True)
class Line:
    row: Row
    scores: dict[PlayerId, int]  # without the empty cells
    when: datetime | None  # its own date, or else the last one above it
    game: str
    round: int | None
    note: str


def score_rows(rows: Sequence[Row], columns: Columns) -> list[Row]:
    """Without titles, totals, and the rows of other games. Each one left out gets a remark."""
    body = [row for row in rows if row.number > columns.heading.number]
    game = columns.others.get(Role.GAME)
    names_games = any(words_of(row.cell(game)) == ["dos"] for row in body)
    kept = []
    for row in body:
        if repeats(row, columns.heading) or _is_totals(row, columns):
            continue
        if _is_text(row, columns):
            columns.remarks.append(Remark(Aside.ROW, str(row.number)))
        elif names_games and words_of(row.cell(game)) not in ([], ["dos"]):
            columns.remarks.append(Remark(Aside.OTHER_GAME, str(row.number)))
        else:
            kept.append(row)
    return kept


def read_lines(rows: Sequence[Row], columns: Columns, dates: Dates) -> Iterator[Line]:
    others, when, game = columns.others, None, ""
    sums = _Sums(columns, rows)
    for row in rows:
        when = dates.read(row, others.get(Role.TIME)) or when
        game = row.cell(others.get(Role.GAME)) or game
        if not (scores := _scores(row, columns)):
            continue
        if sums.are_in(row, scores):
            columns.remarks.append(Remark(Aside.ROW, str(row.number)))
            continue
        note = " · ".join(filter(None, map(row.cell, columns.notes)))
        number = read_score(row.cell(others.get(Role.ROUND)).split(" ")[-1])
        yield Line(row, scores, when, game, number, note)


def _scores(row: Row, columns: Columns) -> dict[PlayerId, int]:
    scores = {}
    for column, player in columns.players.items():
        if not is_blank(cell := row.cell(column)):
            if (score := read_score(cell)) is None:
                raise row.fault(column, Fault.NOT_A_SCORE)
            scores[player.id] = score
    return scores


def _is_totals(row: Row, columns: Columns) -> bool:
    labels = (cell for n, cell in enumerate(row.cells) if n not in columns.players or n == 0)
    return means_totals(next(filter(None, labels), ""))


def _is_text(row: Row, columns: Columns) -> bool:
    """A subheading or a footer: words in the first cell, and nothing else."""
    (first, *rest) = row.cells
    if rest or resembles_score(first) or is_blank(first):
        return False
    return not (columns.others.get(Role.DATE) == 0 and is_date(first))


class _Sums:
    """Knows a totals row that has no label."""

    def __init__(self, columns: Columns, rows: Sequence[Row]) -> None:
        self._labels = [n for role, n in columns.others.items() if role is not Role.OTHER]
        self._last = rows[-1] if rows else None
        self._rows: list[dict[PlayerId, int]] = []  # since the last such row
        self._all, self._since = Counter[PlayerId](), Counter[PlayerId]()
        self._are_labelled = True

    def are_in(self, row: Row, scores: dict[PlayerId, int]) -> bool:
        has_label, points = any(map(row.cell, self._labels)), +Counter(scores)
        if not has_label and self._could_be(row) and points in (self._all, self._since):
            self._rows, self._since = [], Counter()
            return True
        self._are_labelled &= has_label
        self._rows.append(scores)
        self._all += points
        self._since += points
        return False

    def _could_be(self, row: Row) -> bool:
        if self._are_labelled:
            return len(self._rows) > 1 or (bool(self._rows) and row is self._last is not None)
        # Where nothing sets it apart, it must be the last row, and hold more than one round could.
        return row is self._last and len(self._rows) > 1 and len(self._all) > 1 and self._falls()

    def _falls(self) -> bool:
        """Whether the rows are not running totals, which can equal their own sum by chance."""
        return not Counter(self._rows[0]) <= Counter(self._rows[1]) or len(self._rows) > 2
