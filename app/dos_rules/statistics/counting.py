"""Adds games up, oldest first, into every player's figures, series and records."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from copy import copy
from functools import cached_property
from itertools import permutations
from operator import add
from typing import NamedTuple

from dos_rules.scoring import PlayerId, Side
from dos_rules.statistics.player import PlayerStatistics
from dos_rules.statistics.records import SHORTEST_STREAK, Category, Record, Records
from dos_rules.statistics.summary import GameSummary, Kind, Rounds

_WON = Rounds._fields.index("won")


class Series(NamedTuple):
    """How one player stands against another, in the finished games in which they were opponents."""

    player: PlayerId
    rival: PlayerId
    won: int
    lost: int
    games: int  # also those that someone else won

    @property
    def keenness(self) -> tuple[int, int, int]:
        """A sort key for rivalries: each has beaten the other often, and they are close."""
        return min(self.won, self.lost), -abs(self.won - self.lost), self.games


def counts_for_group(players: Collection[PlayerId], members: Collection[PlayerId]) -> bool:
    """Whether more than half of a game's players are members, so that a guest spoils nothing."""
    return 2 * sum(player in members for player in players) > len(players)


class Statistics:
    """The statistics of some games. Every id that it gives out has had its merges followed."""

    def __init__(
        self,
        person: Callable[[PlayerId], PlayerId] = lambda player: player,
        members: Collection[PlayerId] | None = None,
    ) -> None:
        """`person` follows merges. With a group's `members`, only its games count, for them."""
        self.games: list[GameSummary] = []  # oldest first
        self.finished = 0
        self.players: dict[PlayerId, PlayerStatistics] = {}
        self.records = Records()
        self._person, self._members = person, members
        self._results = Counter[tuple[tuple[Side, ...], Side]]()  # games, by sides and winners

    def of(self, player: PlayerId) -> PlayerStatistics:
        return self.players.get(player) or PlayerStatistics()

    def add(self, game: GameSummary) -> None:
        """Count one more game, which is no older than any before it."""
        people = {seat: self._person(seat) for seat in game.seats}
        with_a_part = {seat for side in game.sides for seat in side}
        if (members := self._members) is not None:
            if not counts_for_group([people[seat] for seat in with_a_part or people], members):
                return
            with_a_part = {seat for seat in with_a_part if people[seat] in members}
        self.games.append(game)
        vars(self).pop("_every_series", None)
        if game.is_over:
            self.finished += 1
            self._results[game.sides, game.winners] += 1
        counted = [people[seat] for seat in with_a_part]
        for kind in (game.round_kind, game.race_kind):
            if kind:
                self.records.count_game(kind, counted)
        if game.is_over:
            self.records.count_game(None, counted)
        for seat, rounds, biggest in zip(game.seats, game.rounds, game.biggest_rounds, strict=True):
            if seat in with_a_part:
                self._add_player(people[seat], game, rounds, biggest, seat in game.winners)

    def series(self, player: PlayerId) -> list[Series]:
        """A player's series against each rival, the most played first."""
        own = (one for one in self._every_series if one.player == player)
        return sorted(own, key=lambda series: (-series.games, series.rival))

    def games_between(self, player: PlayerId, rival: PlayerId) -> Iterator[GameSummary]:
        """The games of their series, newest first."""
        for game in reversed(self.of(player).games):
            side_of = {self._person(seat): side for side in game.sides for seat in side}
            if side_of.get(rival, side_of[player]) != side_of[player]:
                yield game

    def best_rivalry(self, players: Collection[PlayerId]) -> Series | None:
        """The keenest series among these players, as its leader sees it. Each has won a game."""
        among = (
            one for one in self._every_series if one.player in players and one.rival in players
        )
        led = sorted(one for one in among if one.won >= one.lost > 0)
        return max(led, key=lambda series: series.keenness, default=None)

    def sat_with(self, player: PlayerId) -> set[PlayerId]:
        """This player and all who have shared a table with them, even with no part in the game."""
        tables = ({*map(self._person, seats)} for seats in {game.seats for game in self.games})
        return {player}.union(*(table for table in tables if player in table))

    def copy(self) -> "Statistics":
        """A copy to add more games to."""
        other = copy(self)
        other.games, other._results = self.games.copy(), self._results.copy()
        other.players = {player: figures.copy() for player, figures in self.players.items()}
        other.records = self.records.copy()
        return other

    def _add_player(
        self, player: PlayerId, game: GameSummary, rounds: tuple[int, ...], biggest: int, won: bool
    ) -> None:
        def offer(category: Category, figure: int, kind: Kind | None, side: Side) -> None:
            if self.records.would_keep(player, category, kind, figure):
                people, members = map(self._person, side), self._members
                holders = tuple(p for p in people if members is None or p in members)
                self.records.keep(
                    player, Record(category, figure, holders, game, kind, len(self.games))
                )

        figures = self.players.get(player) or self.players.setdefault(player, PlayerStatistics())
        figures.round_figures = tuple(map(add, figures.round_figures, rounds))
        if biggest:
            offer(Category.BIGGEST_ROUND, biggest, game.round_kind, (player,))
        if not game.is_over:
            figures.unfinished += 1
            return
        figures.add_result(game, won)
        figures.rounds_won_in_finished += rounds[_WON]
        if figures.streak >= SHORTEST_STREAK:
            offer(Category.STREAK, figures.streak, None, (player,))
        if won and game.race_kind:
            offer(Category.WIDEST_WIN, game.margin, game.race_kind, game.winners)
            offer(Category.NARROWEST_WIN, game.margin, game.race_kind, game.winners)
            if game.comeback:
                offer(Category.COMEBACK, game.comeback, game.race_kind, game.winners)

    @cached_property
    def _every_series(self) -> list[Series]:
        """Worked out when first asked for, since most screens show none."""
        met, beat = Counter[tuple[PlayerId, PlayerId]](), Counter[tuple[PlayerId, PlayerId]]()
        for (sides, winners), count in self._results.items():
            seats = [(self._person(seat), side, seat in winners) for side in sides for seat in side]
            for (player, side, has_won), (rival, other_side, _) in permutations(seats, 2):
                if side is not other_side:
                    met[player, rival] += count
                    beat[player, rival] += count * has_won
        return [
            Series(player, rival, beat[player, rival], beat[rival, player], games)
            for (player, rival), games in met.items()
            if player in self.players and rival in self.players
        ]
