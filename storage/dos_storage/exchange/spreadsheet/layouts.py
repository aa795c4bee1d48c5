"""Whether a sheet's rows are games, rounds or running totals, and the games that they make."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from dos_rules import HouseRules
from dos_rules.game import MAX_PLAYERS, MIN_PLAYERS
from dos_rules.scoring import PlayerId
from dos_storage.errors import DataError, DataProblem
from dos_storage.exchange.incoming import Options, Rows
from dos_storage.exchange.spreadsheet.lines import Line

MOST_IN_A_ROUND = HouseRules().deck_points


@dataclass
class Played:
    """One game's lines. It has no `rounds` if its line holds final scores."""

    lines: list[Line] = field(default_factory=list)
    rounds: list[tuple[PlayerId, int]] = field(default_factory=list)
    totals: dict[PlayerId, int] = field(default_factory=dict)


def read_layout(lines: Sequence[Line], options: Options) -> tuple[Rows, list[Played]]:
    target = options.target or HouseRules.target
    reader = _Reader(lines, target, is_told=options.target is not None)
    rows = options.rows or reader.guess()
    return rows, reader.read(rows)


class _Reader:
    """Groups a sheet's lines into games, under any of the three layouts."""

    def __init__(self, lines: Sequence[Line], target: int, is_told: bool) -> None:
        self._lines, self._target, self._is_told = lines, target, is_told
        self._starts = _numbered_starts(lines)

    def read(self, rows: Rows) -> list[Played]:
        if rows is Rows.GAMES:
            return [_final_scores(line) for line in self._lines]
        return self._by_rounds(_round if rows is Rows.ROUNDS else _rise, rows is Rows.TOTALS)

    def guess(self) -> Rows:
        """Pick the layout that most rows fit, so that one bad cell is named and not misread."""
        lines, count = self._lines, len(self._lines)
        reach = sum(max(line.scores.values()) >= self._target for line in lines)
        single = sum(len(_scorers(line)) <= 1 for line in lines)
        rising = [_one_rises(*pair) for pair in pairwise(lines)]
        if reach == count and not (rising[1:] and all(rising)):
            is_one_each = single == count and any(len(line.scores) == 1 for line in lines)
            return Rows.ROUNDS if is_one_each else Rows.GAMES
        if single == count:
            if any(rising) and self._differs_as_totals():
                raise DataError(DataProblem.WHICH_ROWS)
            return Rows.ROUNDS
        if len(_scorers(lines[0])) <= 1 and (2 * sum(rising) >= count or self._fits(Rows.TOTALS)):
            return Rows.TOTALS
        if 3 * single >= 2 * count and 2 * reach < count:
            return Rows.ROUNDS
        if 2 * sum(rising) < count and (2 * reach >= count or self._each_stands_alone()):
            return Rows.GAMES
        raise DataError(DataProblem.WHICH_ROWS)

    def _fits(self, rows: Rows) -> bool:
        try:
            self.read(rows)
        except DataError:
            return False
        return True

    def _differs_as_totals(self) -> bool:
        """Totals with gaps in them are believed only if they end a game."""
        if not self._fits(Rows.TOTALS):
            return False
        as_totals, as_rounds = self.read(Rows.TOTALS), self.read(Rows.ROUNDS)
        ends = any(max(game.totals.values()) >= self._target for game in as_totals)
        differs = [game.rounds for game in as_totals] != [game.rounds for game in as_rounds]
        return differs and (ends or all(len(game.totals) == 1 for game in as_totals))

    def _each_stands_alone(self) -> bool:
        """Each row has a day, or a game number, of its own."""
        days = {line.when and line.when.date() for line in self._lines}
        return len(self._lines) in (len(days), len({line.game for line in self._lines}))

    def _by_rounds(
        self, gain: Callable[[Line, Played], tuple[PlayerId, int] | None], are_totals: bool
    ) -> list[Played]:
        games, is_won = [Played()], False
        cut_short: Line | None = None
        for place, line in enumerate(self._lines):
            game = games[-1]
            goes_on = is_won and (
                place not in self._starts if self._starts else are_totals and _goes_on(line, game)
            )
            if goes_on and _scorers(line) and not (are_totals and _rise(line, game) is None):
                raise line.row.problem(None, DataProblem.PAST_TARGET, target=self._target)
            restarts = are_totals and bool(game.rounds) and _starts_again(line, game)
            if (is_won and not goes_on) or place in self._starts or restarts:
                if game.rounds and not is_won:
                    if restarts and not (place in self._starts or _other_day(line, game)):
                        raise line.row.problem(
                            None, DataProblem.SHORT_OF_TARGET, target=self._target
                        )
                    cut_short = cut_short or line
                games.append(game := Played())
            game.lines.append(line)
            if scored := gain(line, game):
                winner, points = scored
                if points > MOST_IN_A_ROUND:
                    raise line.row.problem(None, DataProblem.TOO_MANY_POINTS, most=MOST_IN_A_ROUND)
                game.rounds.append(scored)
                game.totals[winner] = game.totals.get(winner, 0) + points
            is_won = max(game.totals.values(), default=0) >= self._target
        games = [game for game in games if game.rounds]
        unfinished = sum(max(game.totals.values()) < self._target for game in games[:-1])
        if cut_short and not self._is_told and 2 * unfinished > len(games[:-1]):
            raise cut_short.row.problem(None, DataProblem.SHORT_OF_TARGET, target=self._target)
        return games


def _numbered_starts(lines: Sequence[Line]) -> set[int]:
    """Where the sheet's own game or round numbers begin a game. Some only count the rows."""
    pairs = list(enumerate(pairwise(lines), 1))
    by_game = {place for place, (before, line) in pairs if before.game != line.game}
    by_round = {
        place
        for place, (before, line) in pairs
        if before.round and line.round and (line.round == 1 or line.round < before.round)
    }
    return next((starts for starts in (by_game, by_round) if 0 < len(starts) < len(pairs)), set())


def _scorers(line: Line) -> list[PlayerId]:
    return [player for player, score in line.scores.items() if score]


def _one_rises(before: Line, line: Line) -> bool:
    steps = [score - before.scores.get(player, 0) for player, score in line.scores.items()]
    return min(steps) >= 0 and sum(map(bool, steps)) == 1 and bool(_scorers(before))


def _goes_on(line: Line, game: Played) -> bool:
    return len(_scorers(line)) > 1 and all(
        n >= game.totals.get(p, 0) for p, n in line.scores.items()
    )


def _starts_again(line: Line, game: Played) -> bool:
    falls = any(score < game.totals.get(player, 0) for player, score in line.scores.items())
    return falls and len(_scorers(line)) <= 1


def _other_day(line: Line, game: Played) -> bool:
    one, other = line.when, game.lines[-1].when
    return bool(one and other and one.date() != other.date())


def _final_scores(line: Line) -> Played:
    if not MIN_PLAYERS <= len(line.scores) <= MAX_PLAYERS:
        raise line.row.problem(None, DataProblem.PLAYER_COUNT, count=len(line.scores))
    return Played([line], [], line.scores)


def _round(line: Line, _game: Played) -> tuple[PlayerId, int] | None:
    if len(scorers := _scorers(line)) > 1:
        raise line.row.problem(None, DataProblem.TWO_SCORERS)
    return (scorers[0], line.scores[scorers[0]]) if scorers else None


def _rise(line: Line, game: Played) -> tuple[PlayerId, int] | None:
    """An empty cell is a total that has not changed."""
    steps = {player: score - game.totals.get(player, 0) for player, score in line.scores.items()}
    changed = [(player, step) for player, step in steps.items() if step]
    if len(changed) > 1 or min(steps.values()) < 0:
        raise line.row.problem(None, DataProblem.NOT_A_RISE)
    return changed[0] if changed else None
