"""Tells a player's column of numbers from one that counts the rows or sums up the others.

A column is left out only if its numbers prove that it is no player's. If the heading and the
numbers disagree and neither is sure, it gets no role, and the user is asked.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from dos_storage.exchange.incoming import ImportTopic, Role
from dos_storage.exchange.spreadsheet.headings import Hint

SMALL = 12  # numbers that never pass this are wins, places or counts, and not points
RoleAndReason = tuple[Role | None, ImportTopic | None]  # the reason is why it is left out
_PLAYER: RoleAndReason = Role.PLAYER, None
_UNSURE: RoleAndReason = None, None

_COUNTERS = {Hint.GAME: Role.GAME, Hint.ROUND: Role.ROUND, Hint.NUMBER: Role.ROUND}
_NO_SCORE = (Hint.SUMMARY, Hint.MEASURE, Hint.POINTS, Hint.PLACE, Hint.NUMBER)
_Summary = Callable[[list[float]], float]
_PLAIN_SUMMARIES: tuple[_Summary, ...] = (sum, max, min)
_SUMMARIES: tuple[_Summary, ...] = (
    *_PLAIN_SUMMARIES,
    len,
    lambda row: sum(row) / len(row),
    lambda row: max(row) - min(row),
    lambda row: max(row) - sorted(row)[-2:][0],
)


@dataclass(eq=False)
class Figures:
    """The first rows of a column that holds numbers, with what its heading suggests."""

    hint: Hint | None
    cells: Sequence[float | None]
    is_hidden: bool = False

    @property
    def numbers(self) -> list[float]:
        return [cell for cell in self.cells if cell is not None]


def judge_figures(columns: Sequence[Figures], players: Sequence[Figures]) -> list[RoleAndReason]:
    """Judge each of `columns`. `players` are those that the user has already called players."""
    everything = [*columns, *players]
    if _are_places(everything):  # such a column can count up, or be a sum, by chance
        doubtful = (*_NO_SCORE, Hint.GAME, Hint.SESSION)
        return [_UNSURE if c.is_hidden or c.hint in doubtful else _PLAYER for c in columns]
    plain = (c for c in everything if not _counts_from_one(c.numbers) and c.hint not in _NO_SCORE)
    are_points = any(abs(number) > SMALL for column in plain for number in column.numbers)
    roles = {column: v for column in columns if (v := _as_counter(column, are_points))}
    # A total is tried before the columns that it adds up: it usually has a heading, and comes last.
    for column in reversed(sorted(columns, key=lambda column: column.hint in _NO_SCORE)):  # noqa: C413
        others = [other for other in everything if other is not column and other not in roles]
        if column not in roles and (found_role := _as_summary(column, others, are_points)):
            roles[column] = found_role
    if len(rest := [column for column in everything if column not in roles]) < 2:
        roles = {c: v for c, v in roles.items() if c.hint}  # a game needs two players
    return [
        roles.get(c) or _by_heading(c, [o for o in rest if o is not c], are_points) for c in columns
    ]


def numbers_games(column: Figures, rows_in_a_game: int) -> bool:
    """Whether the numbers could be those of games that each take at least so many rows."""
    runs = [number for number, _run in groupby(column.numbers)]
    if rows_in_a_game * len(runs) > len(column.cells):
        return False
    return _counts_from_one(runs) or (rows_in_a_game > 1 and len(set(runs)) == len(runs))


def keeps_total(column: Figures, scores: Figures) -> bool:
    """Whether the column is a running total of the scores, which may start again at any row."""
    so_far = 0.0
    for total, score in zip(column.cells, scores.cells, strict=True):
        so_far += score or 0
        if total is not None:
            if total not in (so_far, score or 0):
                return False
            so_far = total
    return True


def _as_counter(column: Figures, are_points: bool) -> RoleAndReason | None:
    numbers, hint = column.numbers, column.hint
    is_headed = hint in (*_COUNTERS, Hint.SESSION)
    left_out = Role.LEFT_OUT, ImportTopic.COUNTER
    as_headed: RoleAndReason = (_COUNTERS[hint], None) if hint in _COUNTERS else left_out
    is_full = 4 * len(numbers) >= 3 * len(column.cells)  # a row of totals has no number
    never_repeats = all(before != after or after == 1 for before, after in pairwise(numbers))
    is_long_run = is_full and len(numbers) >= 3 and _steps(numbers) in ({1}, {-1})
    if not _counts_from_one(numbers):
        if is_headed and are_points and _steps(numbers) in ({1}, {-1}, {0, 1}, {0, -1}):
            return as_headed if is_long_run else _UNSURE  # it may go on from an earlier sheet
        return None
    if not are_points:
        is_sure = is_long_run and (hint is not Hint.ROUND or len(numbers) > 4)
        return None if not is_headed else as_headed if is_sure else _UNSURE
    if hint is Hint.ROUND:
        is_rounds = is_full and never_repeats and (max(numbers) > 1 or len(numbers) == 1)
        return as_headed if is_rounds else _UNSURE
    if is_headed:
        return as_headed if column.cells[0] is not None else _UNSURE
    return left_out if is_long_run else _UNSURE if max(numbers) > 1 and is_full else None


def _as_summary(column: Figures, others: list[Figures], are_points: bool) -> RoleAndReason | None:
    is_headed = column.hint in _NO_SCORE or column.hint is Hint.WINNER
    if not (is_headed or are_points or column.is_hidden) or not any(column.numbers):
        return None
    likely_players = [other for other in others if other.hint not in _NO_SCORE]
    for players in (likely_players, others):
        summaries = _SUMMARIES if is_headed and are_points else _PLAIN_SUMMARIES
        if len(players) >= 2 and any(_follows(column, players, way) for way in summaries):
            # A few rows can fit by chance.
            needed = 1 if _follows(column, players, sum) else 2
            needed = needed if column.is_hidden or (is_headed and are_points) else 3
            is_sure = len(set(column.numbers) - {0}) >= needed
            return (Role.LEFT_OUT, ImportTopic.SUMMARY) if is_sure else _UNSURE
    return None


def _by_heading(column: Figures, others: list[Figures], are_points: bool) -> RoleAndReason:
    """Judge a column that neither counts nor sums up, beside the `others` that do neither."""
    numbers, hint = column.numbers, column.hint
    has_spare = len(others) >= 2
    if hint is Hint.YEAR and all(1970 <= number <= 2200 for number in numbers):
        return Role.LEFT_OUT, ImportTopic.NOT_POINTS
    if column.is_hidden or hint in _NO_SCORE:
        return _UNSURE
    if hint is None:
        is_small = has_spare and len(numbers) > 3 and all(0 < n <= SMALL for n in numbers)
        large = [n > SMALL for other in others for n in other.numbers if n] if is_small else []
        return _UNSURE if 4 * sum(large) > 3 * len(large) else _PLAYER
    could_be_days = are_points and all(0 < number <= 31 for number in numbers)
    is_lone = len(numbers) == 1 < len(column.cells)
    is_rising = hint in _COUNTERS and len(numbers) > 2 and min(_steps(numbers)) > 0
    is_unclear = could_be_days or is_lone or is_rising or hint is Hint.WINNER
    return _UNSURE if is_unclear and has_spare else _PLAYER


def _steps(numbers: list[float]) -> set[float]:
    return {after - before for before, after in pairwise(numbers)}


def _counts_from_one(numbers: list[float]) -> bool:
    """Whether the numbers count up, perhaps repeating or starting again, from either end."""
    return any(
        run[0] in (0, 1)
        and 0 not in run[1:]
        and (run[0] or run[-1] == len(run) - 1)  # a count from 0 is a program's, with no repeats
        and all(after - before in (0, 1) or after == 1 for before, after in pairwise(run))
        for run in (numbers, numbers[::-1])
    )


def _follows(column: Figures, players: list[Figures], summary: _Summary) -> bool:
    """Whether the column is that summary of the players' numbers, in nine rows of ten."""
    misses, allowed = 0, sum(map(bool, column.numbers)) // 10
    for row, number in enumerate(column.cells):
        if number is not None:
            scores = [score for player in players if (score := player.cells[row]) is not None]
            misses += not scores or abs(summary(scores) - number) > 0.5
            if misses > allowed:
                return False
    return True


def _are_places(columns: list[Figures]) -> bool:
    """Whether each row is an order of finishing, in which two players may share a place."""
    rows = zip(*(column.cells for column in columns), strict=True)
    places = [sorted(cell for cell in row if cell is not None) for row in rows]
    return all(place == row.index(place) + 1 for row in places for place in row)
