"""The statistics of a period or a group, counted again only from where the games have changed."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import lru_cache

from dos_rules.periods import Period, Span
from dos_rules.scoring import PlayerId
from dos_rules.statistics.counting import Statistics
from dos_rules.statistics.summary import GameSummary
from dos_storage.reading.reader import StoreReader
from dos_storage.work import Work

# Games change at the new end of the list, so the count of all but this many is kept.
UNSETTLED_GAMES = 10
GAMES_A_STEP = 50


@dataclass
class _Settled:
    """Some games, oldest first, and their statistics. Both are replaced, and never changed."""

    games: list[GameSummary] = field(default_factory=list)
    statistics: Statistics | None = None


def statistics_of(
    stored: StoreReader, period: Period, members: frozenset[PlayerId] | None = None
) -> Work[Statistics]:
    """Count a period's games. With a group's `members`, count only that group's."""
    roster = stored.roster
    if period.span is Span.ALL:
        games = yield from stored.summaries()
    else:  # an evening goes on into the next day
        games = yield from stored.summaries(period.first, period.last + timedelta(days=1))
        games = [game for game in games if period.first <= game.evening <= period.last]
    merges = frozenset((p.id, p.merged_into) for p in roster.players.values() if p.merged_into)
    settled = _settled(stored, period.first, period.last, members, merges)
    statistics, counted = settled.statistics, len(settled.games)
    if statistics is None or games[:counted] != settled.games:
        statistics, counted = Statistics(lru_cache(None)(roster.person), members), 0
    if (older := len(games) - UNSETTLED_GAMES) > counted:
        statistics = yield from _with_games(statistics, games[counted:older])
        settled.games, settled.statistics, counted = games[:older], statistics, older
    return (yield from _with_games(statistics, games[counted:]))


@lru_cache(maxsize=6)
def _settled(_stored: StoreReader, _first: date, _last: date, *_whose: object) -> _Settled:
    return _Settled()


def _with_games(statistics: Statistics, games: list[GameSummary]) -> Work[Statistics]:
    statistics = statistics.copy()
    for number, game in enumerate(games, 1):
        statistics.add(game)
        if number % GAMES_A_STEP == 0:
            yield number / len(games)
    return statistics
