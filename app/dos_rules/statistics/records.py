"""The records: each player's best in five categories, and the best of them all.

Points are compared only between games of one `Kind`, so a night of partners or of a longer race
cannot take a record from the plain game. A list of records shows the kind that was played most.
"""

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum, auto
from typing import NamedTuple

from dos_rules.scoring import PlayerId, Side
from dos_rules.statistics.summary import GameSummary, Kind

LEAST_STREAK = 2  # wins
EARLIER_GAMES = 3  # that a record must have beaten to be announced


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
    """The best figure in a category. Whoever reached it first keeps it."""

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
    beaten: Record
    is_personal: bool  # the best of its players, but not of everyone


class Records:
    """Every player's records. `Statistics` fills them in."""

    def __init__(self) -> None:
        # Each player's best in a category and a kind, with the one of theirs that it beat.
        self._best: dict[tuple[Category, Kind | None], dict[PlayerId, Record]] = {}
        self._beaten: dict[tuple[Category, Kind | None, PlayerId], Record] = {}
        self._games: dict[Kind | None, Counter[PlayerId | None]] = {}  # None counts everyone's

    def count_game(self, kind: Kind | None, players: Iterable[PlayerId]) -> None:
        """Note one more game of a kind. Every finished game is also of the kind None."""
        games = self._games.get(kind) or self._games.setdefault(kind, Counter())
        for player in (None, *players):
            games[player] += 1

    def would_keep(
        self, player: PlayerId, category: Category, kind: Kind | None, figure: int
    ) -> bool:
        """Whether a figure is better than this player's best so far."""
        held = self._best.get((category, kind))
        if not (old := held and held.get(player)):
            return True
        return figure < old.figure if category is Category.NARROWEST_WIN else figure > old.figure

    def keep(self, player: PlayerId, record: Record) -> None:
        held = self._best.setdefault((record.category, record.kind), {})
        if player in held:
            self._beaten[record.category, record.kind, player] = held[player]
        held[player] = record

    def best(self, player: PlayerId | None = None) -> list[Record]:
        """One player's records, or everyone's, each from the kind of game that they played most."""
        found: dict[Category, Record] = {}
        for category, kind in sorted(self._best, key=lambda key: self._how_usual(key[1], player)):
            held = self._best[category, kind]
            if record := held.get(player) if player else _best_of(held.values()):
                found[category] = record
        return [found[category] for category in Category if category in found]

    def set_in(self, game_id: str) -> list[NewRecord]:
        """The records that fell in this game and still stand, with everyone's first."""
        news = []
        for (category, kind), held in self._best.items():
            here = {player: one for player, one in held.items() if one.game.id == game_id}
            own = {player: self._beaten.get((category, kind, player)) for player in here}
            games, top = self._games[kind], _best_of(held.values())
            beaten = _best_of(filter(None, (held | own).values()))
            if top and beaten and top.game.id == game_id and games[None] > EARLIER_GAMES:
                news.append(NewRecord(top, beaten, is_personal=False))
                here = {player: one for player, one in here.items() if player not in top.players}
            for player, one in here.items() if category in _PERSONAL_NEWS else ():
                if (old := own[player]) and games[player] > EARLIER_GAMES:
                    news.append(NewRecord(one._replace(players=(player,)), old, is_personal=True))
        return sorted(news, key=lambda new: (new.is_personal, new.record.category))

    def copy(self) -> "Records":
        other = Records()
        other._best = {key: held.copy() for key, held in self._best.items()}
        other._beaten = self._beaten.copy()
        other._games = {kind: games.copy() for kind, games in self._games.items()}
        return other

    def _how_usual(self, kind: Kind | None, player: PlayerId | None) -> tuple[object, ...]:
        return (self._games[kind][player], kind.is_plain, kind) if kind else (0,)


def _best_of(records: Iterable[Record]) -> Record | None:
    """The best of these. Players who reached it in the same game hold it together."""
    ranked = sorted(records, key=lambda record: record.merit, reverse=True)
    holders = (p for record in ranked if record.merit == ranked[0].merit for p in record.players)
    return ranked[0]._replace(players=tuple(dict.fromkeys(holders))) if ranked else None
