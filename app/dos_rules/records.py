"""Players' records, gathered one game at a time so that no list of games is ever held."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from dos_rules.game import Game
from dos_rules.scoring import PlayerId
from dos_rules.variants import scoring_of


@dataclass
class Record:
    """One player's statistics over some games."""

    finished: int = 0
    unfinished: int = 0
    wins: int = 0
    rounds_played: int = 0
    rounds_won: int = 0
    rounds_scored: int = 0  # those won in games where going out scores
    points_won: int = 0
    biggest_round: int = 0
    hands_recorded: int = 0
    points_left: int = 0
    streak: int = 0  # wins in a row, up to the newest finished game
    best_streak: int = 0
    sat_with: set[PlayerId] = field(default_factory=set)
    met: Counter[PlayerId] = field(default_factory=Counter)  # finished games with each opponent
    beat: Counter[PlayerId] = field(default_factory=Counter)
    lost_to: Counter[PlayerId] = field(default_factory=Counter)
    _run: int = 0

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.finished if self.finished else None

    @property
    def average_round(self) -> float | None:
        return self.points_won / self.rounds_scored if self.rounds_scored else None

    @property
    def average_left(self) -> float | None:
        return self.points_left / self.hands_recorded if self.hands_recorded else None

    def count_result(self, won: bool) -> None:
        self.finished += 1
        self.wins += won
        self._run = self._run + 1 if won else 0
        self.best_streak = max(self.best_streak, self._run)
        if self.wins == self.finished:
            self.streak = self.wins


class Records:
    """Every player's `Record`, built up by adding games."""

    def __init__(self, person: Callable[[PlayerId], PlayerId] = lambda player: player) -> None:
        """`person` maps the ids of merged players to the one that stands for them."""
        self.of: defaultdict[PlayerId, Record] = defaultdict(Record)
        self.games = self.finished = 0
        self._person = person

    def add(self, game: Game) -> None:
        """Count one game. Add the newest first, or the current streak will be wrong."""
        self.games += 1
        self.finished += game.is_over
        people = {seat: self._person(seat) for seat in game.seats}
        self._add_rounds(game, {seat: self.of[person] for seat, person in people.items()})
        winner = game.winner
        for person in people.values():
            self.of[person].sat_with.update(other for other in people.values() if other != person)
        for seat in game.taking_part:
            record = self.of[people[seat]]
            others = [people[other] for other in game.taking_part if other != seat]
            if not game.is_over:
                record.unfinished += 1
                continue
            record.count_result(seat == winner)
            record.met.update(others)
            if seat == winner:
                record.beat.update(others)
            elif winner is not None:
                record.lost_to[people[winner]] += 1

    @staticmethod
    def _add_rounds(game: Game, records: dict[PlayerId, Record]) -> None:
        scoring = scoring_of(game.rules)
        for played in game.rounds:
            winner = records[played.winner]
            winner.rounds_won += 1
            if (points := scoring.gains(played, game.rules).get(played.winner)) is not None:
                winner.rounds_scored += 1
                winner.points_won += points
                winner.biggest_round = max(winner.biggest_round, points)
            present = game.present(played.absent)
            for seat in present:
                records[seat].rounds_played += 1
            # Pooled leftovers sit in one player's hand, and say nothing about that player.
            if len(played.hands) == len(present) - 1:
                for seat, points in played.hand_points(game.rules).items():
                    records[seat].hands_recorded += 1
                    records[seat].points_left += points
