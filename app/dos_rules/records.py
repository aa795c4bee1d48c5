"""Players' records, gathered one game at a time so that no list of games is ever held."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from dos_rules.game import Game
from dos_rules.scoring import PlayerId
from dos_rules.variants import sets_records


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
        for person in people.values():
            self.of[person].sat_with.update(other for other in people.values() if other != person)
        for seat in game.taking_part:
            record = self.of[people[seat]]
            others = [
                people[other] for other in game.taking_part if other not in game.side_of[seat]
            ]
            if not game.is_over:
                record.unfinished += 1
                continue
            record.count_result(seat in game.winners)
            record.met.update(others)
            if seat in game.winners:
                record.beat.update(others)
            else:
                winners = (other for other in game.winners if other not in game.side_of[seat])
                record.lost_to.update(people[other] for other in winners)

    @staticmethod
    def _add_rounds(game: Game, records: dict[PlayerId, Record]) -> None:
        has_points = sets_records(game.rules)
        for index, played in enumerate(game.rounds):
            winner = records[played.winner]
            winner.rounds_won += 1
            for seat in game.present(played.absent):
                records[seat].rounds_played += 1
            if not has_points:
                continue
            if (points := game.gains(index).get(played.winner)) is not None:
                winner.rounds_scored += 1
                winner.points_won += points
                winner.biggest_round = max(winner.biggest_round, points)
            # Pooled leftovers sit in one player's hand, and say nothing about that player.
            hands = game.counted(index).hand_points(game.rules)
            if len(hands) == len(game.opponents(played.winner, played.absent)):
                for seat, points in hands.items():
                    records[seat].hands_recorded += 1
                    records[seat].points_left += points
