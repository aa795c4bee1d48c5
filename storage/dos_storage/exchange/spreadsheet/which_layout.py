"""Finds the one layout under which a block's numbers look like DOS. With none or two, it asks."""

from collections.abc import Sequence
from itertools import pairwise, product

from dos_rules import HouseRules, Scoring
from dos_rules.scoring import PlayerId
from dos_rules.variants import WAYS_WITH_POINTS, scoring_of
from dos_storage.errors import DataError, DataProblem
from dos_storage.exchange.incoming import Layout, Options, Rows
from dos_storage.exchange.spreadsheet.figures import SMALL
from dos_storage.exchange.spreadsheet.layouts import MOST_IN_A_ROUND, Played, read_layout, scorers
from dos_storage.exchange.spreadsheet.lines import Line

SAMPLE = 300  # lines, by which a layout is judged
_IN_ROUNDS = (Rows.ROUNDS, Rows.TOTALS)
# The way to score under which several players add points in one round.
_BY_HAND = next(way for way in Scoring if scoring_of(HouseRules(scoring=way)).needs_each_hand)
LAYOUTS = (
    *(Layout(*pair) for pair in product((Rows.GAMES, *_IN_ROUNDS), WAYS_WITH_POINTS)),
    *(Layout(Rows.WINS), Layout(Rows.PLACES)),
)


class LayoutFinder:
    """Judges the first lines of one block."""

    def __init__(
        self, lines: Sequence[Line], everyone: Sequence[PlayerId], options: Options
    ) -> None:
        self._lines, self._everyone, self._options = lines[:SAMPLE], everyone, options
        self._target = options.target or HouseRules.target

    def as_told(self, rows: Rows) -> Layout:
        """The layout with the rows that the user has named."""
        if rows is Rows.WINS and self._is_running_count(least_rows=4):
            raise self._question(DataProblem.RUNNING_WINS)
        if rows not in _IN_ROUNDS or self._options.scoring:
            return Layout(rows, self._options.scoring or Layout(rows).scoring)
        usual, lowest = Layout(rows), Layout(rows, _BY_HAND)
        if self._named_winners_never_score(rows):
            return lowest
        return lowest if self._fits(lowest) and not self._fits(usual) else usual

    def find(self) -> Layout:
        """The layout that most lines fit, so that one bad cell is named and not misread."""
        lines, count = self._lines, len(self._lines)
        if self._is_running_count(least_rows=3):
            raise self._question(DataProblem.RUNNING_WINS)
        if self._target > SMALL and all(
            abs(n) <= SMALL for line in lines for n in line.scores.values()
        ):
            raise self._question(DataProblem.WHICH_ROWS)
        tops = (max(line.scores.values()) - self._target for line in lines)
        ending = sum(0 <= past_target < MOST_IN_A_ROUND for past_target in tops)
        single = sum(len(scorers(line)) <= 1 for line in lines)
        rising = [_one_rises(*pair) for pair in pairwise(lines)]
        if ending == count and not (rising[1:] and all(rising)):
            is_one_each = single == count and any(len(line.scores) == 1 for line in lines)
            return self.as_told(Rows.ROUNDS) if is_one_each else self._as_games()
        if single == count:
            if any(rising) and self._differs_as_totals():
                raise self._question(DataProblem.WHICH_ROWS)
            return self.as_told(Rows.ROUNDS)
        begins_with_one = len(scorers(lines[0])) <= 1
        if begins_with_one and (2 * sum(rising) >= count or self._fits(Layout(Rows.TOTALS))):
            return self.as_told(Rows.TOTALS)
        if 3 * single >= 2 * count and 2 * ending < count:
            return self.as_told(Rows.ROUNDS)
        lowest = [Layout(rows, _BY_HAND) for rows in _IN_ROUNDS]
        lowest = [layout for layout in lowest if self._fits(layout)]
        if 3 * ending >= 2 * count:
            if not lowest and 2 * sum(rising) < count:
                return self._as_games()
        elif len(lowest) == 1 and self._options.scoring in (None, _BY_HAND):
            first = (self._games(lowest[0]) or [])[0]
            if max(first.totals.values()) >= self._target and not self._each_stands_alone():
                return lowest[0]
        raise self._question(DataProblem.WHICH_ROWS)

    def _as_games(self) -> Layout:
        """A race ends when one player reaches the target, so two who did played something else."""
        unnamed = [line for line in self._lines if line.winner is None]
        crowded = sum(sum(n >= self._target for n in line.scores.values()) > 1 for line in unnamed)
        if 10 * crowded > len(self._lines) and not self._options.scoring:
            raise self._question(DataProblem.WHO_WINS)
        return self.as_told(Rows.GAMES)

    def _question(self, problem: DataProblem) -> DataError:
        offered = [layout for layout in LAYOUTS if self._fits(layout, at_any_target=True)]
        if problem is DataProblem.WHO_WINS:
            offered = [layout for layout in offered if layout.rows is Rows.GAMES]
        elif self._is_running_count(least_rows=4):
            offered = []
        elif max(max(line.scores.values()) for line in self._lines) <= SMALL:
            offered = offered[::-1]  # places and wins are then the likely answers
        if problem is DataProblem.WHICH_ROWS and not offered:
            # An answer has the sheet read that way, and the row that does not fit is then named.
            offered = [Layout(rows) for rows in (Rows.GAMES, *_IN_ROUNDS)]
        return DataError(problem, layouts=offered, target=self._target)

    def _games(self, layout: Layout, at_any_target: bool = False) -> list[Played] | None:
        """The games under this layout. None if a line does not fit it."""
        try:
            return list(read_layout(self._lines, self._everyone, layout, self._options.target))
        except DataError as error:
            is_target = error.problem in (DataProblem.PAST_TARGET, DataProblem.SHORT_OF_TARGET)
            return [] if is_target and at_any_target else None

    def _fits(self, layout: Layout, at_any_target: bool = False) -> bool:
        return self._games(layout, at_any_target) is not None

    def _differs_as_totals(self) -> bool:
        """Totals with gaps in them are believed only if they end a game."""
        as_totals, as_rounds = self._games(Layout(Rows.TOTALS)), self._games(Layout(Rows.ROUNDS))
        if as_totals is None:
            return False
        ends = any(max(game.totals.values()) >= self._target for game in as_totals)
        differs = [game.rounds for game in as_totals] != [game.rounds for game in as_rounds or ()]
        return differs and (ends or all(len(game.totals) == 1 for game in as_totals))

    def _named_winners_never_score(self, rows: Rows) -> bool:
        """With two players, only the winners' column shows that the loser's hand is noted."""
        scored, before = [], dict[PlayerId, int]()
        for line in self._lines:
            if line.winner:
                score = line.scores.get(line.winner, 0)
                scored.append(score > (before.get(line.winner, 0) if rows is Rows.TOTALS else 0))
            before = line.scores
        return len(scored) > 1 and not any(scored)

    def _is_running_count(self, least_rows: int) -> bool:
        """Whether each line has exactly one more win than the line before."""
        steps = (
            sorted(filter(None, (n - before.scores.get(p, 0) for p, n in line.scores.items())))
            for before, line in pairwise(self._lines)
        )
        is_long = len(self._lines) >= least_rows and all(len(x.scores) > 1 for x in self._lines[1:])
        return is_long and all(step == [1] for step in steps)

    def _each_stands_alone(self) -> bool:
        """Whether each line has a day, or a game number, of its own."""
        days = {line.when and line.when.date() for line in self._lines}
        return len(self._lines) in (len(days), len({line.game for line in self._lines}))


def _one_rises(before: Line, line: Line) -> bool:
    steps = [score - before.scores.get(player, 0) for player, score in line.scores.items()]
    return min(steps) >= 0 and sum(map(bool, steps)) == 1 and bool(scorers(before))
