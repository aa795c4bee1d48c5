"""Groups a block's lines into games, under any one `Layout`. A line that does not fit is named."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from dos_rules import HouseRules, Round
from dos_rules.game import MAX_PLAYERS, MIN_PLAYERS
from dos_rules.scoring import PlayerId
from dos_rules.variants import scoring_of
from dos_storage.errors import DataError, DataProblem
from dos_storage.exchange.incoming import Layout, Rows
from dos_storage.exchange.spreadsheet.grid import MAX_ROWS, Row
from dos_storage.exchange.spreadsheet.lines import Line

MOST_IN_A_ROUND = HouseRules().deck_points
MOST_WINS = 99  # of one player in one row


@dataclass
class Played:
    """One game's lines, and what they say: rounds, final scores, or only who played and won."""

    lines: list[Line] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    totals: dict[PlayerId, int] = field(default_factory=dict)
    penalties: dict[PlayerId, int] = field(default_factory=dict)  # points below 0 in its rounds
    seats: Sequence[PlayerId] = ()  # of a game with no scores
    winners: Sequence[PlayerId] = ()


def read_layout(
    lines: Sequence[Line], everyone: Sequence[PlayerId], layout: Layout, target: int | None
) -> Iterator[Played]:
    """`everyone` has a column in the block. With no `target`, most games must reach 200."""
    match layout.rows:
        case Rows.GAMES:
            return (Played([line], totals=_with_enough_players(line)) for line in lines)
        case Rows.PLACES:
            return map(_by_places, lines)
        case Rows.WINS:
            return _by_wins(lines, everyone)
        case Rows.ROUNDS | Rows.TOTALS:
            return _RoundReader(lines, everyone, layout, target).games()


def scorers(line: Line) -> list[PlayerId]:
    return [player for player, score in line.scores.items() if score > 0]


def check_player_count(row: Row, count: int) -> None:
    if not MIN_PLAYERS <= count <= MAX_PLAYERS:
        raise row.problem(None, DataProblem.PLAYER_COUNT, count=count)


def _with_enough_players(line: Line) -> dict[PlayerId, int]:
    check_player_count(line.row, len(line.scores))
    return line.scores


def _by_places(line: Line) -> Played:
    places = {player: place for player, place in line.scores.items() if place}
    check_player_count(line.row, len(places))
    if min(places.values()) != 1 or max(places.values()) > MAX_PLAYERS:
        raise line.row.problem(None, DataProblem.NOT_PLACES)
    return Played([line], seats=[*places], winners=[p for p, place in places.items() if place == 1])


def _by_wins(lines: Sequence[Line], everyone: Sequence[PlayerId]) -> Iterator[Played]:
    for line in lines:
        if not 0 <= min(line.scores.values()) <= max(line.scores.values()) <= MOST_WINS:
            raise line.row.problem(None, DataProblem.NOT_WINS, most=MOST_WINS)
    if sum(sum(line.scores.values()) for line in lines) > MAX_ROWS:
        raise DataError(DataProblem.TOO_MANY_GAMES, most=MAX_ROWS)
    # An empty cell did not play, unless the sheet never writes a 0 and has a winner on their own.
    blank_lost = all(all(line.scores.values()) for line in lines)
    blank_lost &= any(len(line.scores) == 1 for line in lines)
    for line in lines:
        seats = everyone if blank_lost else [*line.scores]
        check_player_count(line.row, len(seats))
        # The order of the games is unknown, so the winners take turns, which claims no streak.
        for turn in range(max(line.scores.values())):
            winners = (player for player, wins in line.scores.items() if wins > turn)
            yield from (Played([line], seats=seats, winners=[winner]) for winner in winners)


class _RoundReader:
    """Reads lines that are rounds or running totals, and finds where each game ends."""

    def __init__(
        self,
        lines: Sequence[Line],
        everyone: Sequence[PlayerId],
        layout: Layout,
        target: int | None,
    ) -> None:
        self._lines, self._everyone = lines, everyone
        self._are_totals, self._is_told = layout.rows is Rows.TOTALS, target is not None
        self._target = target or HouseRules.target
        self._by_hand = scoring_of(HouseRules(scoring=layout.scoring)).needs_each_hand
        self._starts = _numbered_starts(lines)

    def games(self) -> Iterator[Played]:
        game, ended, cut_short = Played(), 0, list[Line]()
        for place, line in enumerate(self._lines):
            if self._starts_a_game(place, line, game) and game.rounds:
                ended += 1
                cut_short += [] if self._is_won(game) else [line]
                yield game
                game = Played()
            self._add(line, game)
        if not self._is_told and 2 * len(cut_short) > ended:
            raise cut_short[0].row.problem(None, DataProblem.SHORT_OF_TARGET, target=self._target)
        if game.rounds:
            yield game
        elif game.lines:
            raise game.lines[0].row.problem(None, DataProblem.NOBODY_OUT)

    def _is_won(self, game: Played) -> bool:
        return max(game.totals.values(), default=0) >= self._target

    def _starts_a_game(self, place: int, line: Line, game: Played) -> bool:
        if place in self._starts:
            return True
        steps = self._steps(line, game).values()
        falls = self._are_totals and min(steps) < 0
        if self._is_won(game):
            is_same_game = self._starts or (
                self._are_totals and not falls and len(scorers(line)) > 1
            )
            if is_same_game and any(step > 0 for step in steps):
                raise line.row.problem(None, DataProblem.PAST_TARGET, target=self._target)
            return not is_same_game
        if not (
            falls and (0 in line.scores.values() if self._by_hand else len(scorers(line)) <= 1)
        ):
            return False
        last = game.lines[-1].when if game.lines else None
        if not (line.when and last and line.when.date() != last.date()):
            raise line.row.problem(None, DataProblem.SHORT_OF_TARGET, target=self._target)
        return True

    def _steps(self, line: Line, game: Played) -> dict[PlayerId, int]:
        """What the line adds to each total. An empty cell adds nothing."""
        before = game.totals if self._are_totals else {}
        return {player: score - before.get(player, 0) for player, score in line.scores.items()}

    def _add(self, line: Line, game: Played) -> None:
        game.lines.append(line)
        steps = self._steps(line, game)
        gains = {player: step for player, step in steps.items() if step > 0}
        if self._are_totals and (min(steps.values()) < 0 or (len(gains) > 1 and not self._by_hand)):
            raise line.row.problem(None, DataProblem.NOT_A_RISE)
        if sum(gains.values()) > MOST_IN_A_ROUND:
            raise line.row.problem(None, DataProblem.TOO_MANY_POINTS, most=MOST_IN_A_ROUND)
        if gains and self._by_hand:
            game.rounds.append(Round(self._who_went_out(line, steps), typed=gains))
        elif len(gains) > 1:
            raise line.row.problem(None, DataProblem.TWO_SCORERS)
        else:
            game.rounds += (Round(player, total=points) for player, points in gains.items())
        for player, step in steps.items():
            if step:
                game.totals[player] = game.totals.get(player, 0) + step
            if step < 0:
                game.penalties[player] = game.penalties.get(player, 0) + step

    def _who_went_out(self, line: Line, steps: dict[PlayerId, int]) -> PlayerId:
        """Where each player adds their own hand, the one who adds nothing went out."""
        out = [player for player, step in steps.items() if step <= 0]
        out = out or [player for player in self._everyone if player not in steps]
        if line.winner in out:
            return line.winner
        if len(out) != 1:
            raise line.row.problem(None, DataProblem.NOBODY_OUT)
        return out[0]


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
