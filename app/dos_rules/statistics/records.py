"""The records: each player's best in five categories, and the best of them all.

Points are compared only between games of one `Kind`, so a night of partners or of a longer race
cannot take a record from the plain game. A list of records shows the kind that was played most.
"""

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum, auto
from itertools import chain
from typing import NamedTuple

from dos_rules.scoring import PlayerId, Side
from dos_rules.statistics.summary import GameSummary, Kind

SHORTEST_STREAK = 2  # wins
OTHER_GAMES = 3  # of its kind that a record needs beside it to be announced
EVERYONE = None  # in place of a player


class Category(IntEnum):
    """What a record is for. A streak's figure is wins in a row, and the others' are points."""

    BIGGEST_ROUND = auto()
    COMEBACK = auto()
    STREAK = auto()
    WIDEST_WIN = auto()
    NARROWEST_WIN = auto()


# A player's own widest and narrowest wins fall too often to be news.
_PERSONAL_NEWS = Category.BIGGEST_ROUND, Category.COMEBACK, Category.STREAK


class Record(NamedTuple):
    """The best figure in a category. Of two games with that figure, the earlier has it."""

    category: Category
    figure: int
    players: Side  # several for a team's
    game: GameSummary  # for a streak, its last game
    kind: Kind | None  # a streak has none, as wins are alike in every game
    number: int  # the game's place among those counted

    @property
    def merit(self) -> tuple[int, int]:
        is_low = self.category is Category.NARROWEST_WIN
        return -self.figure if is_low else self.figure, -self.number


class NewRecord(NamedTuple):
    """A record that a game set and still holds."""

    record: Record
    beaten: Record  # the best of all other games
    is_personal: bool  # the best of its players, but not of everyone


class Records:
    """Every player's records. `Statistics` fills them in."""

    def __init__(self) -> None:
        # Each player's two best games in a category and a kind, the better one first.
        self._best: dict[tuple[Category, Kind | None], dict[PlayerId, tuple[Record, ...]]] = {}
        self._games: dict[Kind | None, Counter[PlayerId | None]] = {}  # by kind, then by player

    def count_game(self, kind: Kind | None, players: Iterable[PlayerId]) -> None:
        """Note one more game of a kind. Streaks have no kind, so for them it is None."""
        games = self._games.get(kind) or self._games.setdefault(kind, Counter())
        for player in (EVERYONE, *players):
            games[player] += 1

    def would_keep(
        self, player: PlayerId, category: Category, kind: Kind | None, figure: int
    ) -> bool:
        """Whether a figure is one of this player's two best so far."""
        by_player = self._best.get((category, kind))
        if len(two := by_player.get(player, ()) if by_player else ()) < 2:
            return True
        second = two[1].figure
        return figure < second if category is Category.NARROWEST_WIN else figure > second

    def keep(self, player: PlayerId, record: Record) -> None:
        by_player = self._best.setdefault((record.category, record.kind), {})
        by_player[player] = (*_best_first([*by_player.get(player, ()), record])[:2],)

    def best(self, player: PlayerId | None = EVERYONE) -> list[Record]:
        """One player's records, or everyone's, each from the kind of game that they played most."""
        found: dict[Category, Record] = {}
        for category, kind in sorted(self._best, key=lambda key: self._how_usual(key[1], player)):
            if record := _best_of(self._candidates(category, kind, player)):
                found[category] = record
        return [found[category] for category in Category if category in found]

    def set_in(self, game_id: str) -> list[NewRecord]:
        """The records in which this game beats all others, with everyone's first."""
        news = []
        for (category, kind), by_player in self._best.items():
            overall = self._set_in(game_id, category, kind, EVERYONE)
            news += [overall] if overall else []
            named = overall.record.players if overall else ()
            for player in by_player if category in _PERSONAL_NEWS else ():
                if player not in named and (own := self._set_in(game_id, category, kind, player)):
                    news.append(own._replace(record=own.record._replace(players=(player,))))
        return sorted(news, key=lambda new: (new.is_personal, new.record.category))

    def copy(self) -> "Records":
        other = Records()
        other._best = {key: by_player.copy() for key, by_player in self._best.items()}
        other._games = {kind: games.copy() for kind, games in self._games.items()}
        return other

    def _candidates(
        self, category: Category, kind: Kind | None, whose: PlayerId | None
    ) -> list[Record]:
        by_player = self._best[category, kind]
        return [*(by_player.get(whose, ()) if whose else chain.from_iterable(by_player.values()))]

    def _set_in(
        self, game_id: str, category: Category, kind: Kind | None, whose: PlayerId | None
    ) -> NewRecord | None:
        candidates = self._candidates(category, kind, whose)
        best = _best_of(candidates)
        if best is None or best.game.id != game_id or self._games[kind][whose] <= OTHER_GAMES:
            return None
        beaten = _best_of(record for record in candidates if record.game.id != game_id)
        is_clear = beaten and beaten.figure != best.figure
        return NewRecord(best, beaten, whose is not EVERYONE) if beaten and is_clear else None

    def _how_usual(self, kind: Kind | None, player: PlayerId | None) -> tuple[object, ...]:
        return (self._games[kind][player], kind.is_plain, kind) if kind else (0,)


def _best_first(records: Iterable[Record]) -> list[Record]:
    return sorted(records, key=lambda record: record.merit, reverse=True)


def _best_of(records: Iterable[Record]) -> Record | None:
    """The best of these. Players who reached it in the same game hold it together."""
    ranked = _best_first(records)
    holders = (p for record in ranked if record.merit == ranked[0].merit for p in record.players)
    return ranked[0]._replace(players=tuple(dict.fromkeys(holders))) if ranked else None
