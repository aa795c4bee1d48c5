"""The stored games of one period, found without reading those of others."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from functools import lru_cache
from itertools import takewhile

from dos_rules.periods import Period, Span, evening_of
from dos_rules.scoring import PlayerId
from dos_storage.disk.shelves import Listed
from dos_storage.reading.reader import StoreReader

# Games are in the order of real time, but dated by the clock where they were played.
_CLOCKS_DIFFER = timedelta(days=2)


def listing_of(stored: StoreReader, period: Period) -> Iterator[Listed]:
    """The games of a period, newest first."""
    if period.span is Span.ALL:
        yield from stored.listing()
        return
    for listed in stored.listing(until=period.last + timedelta(days=1)):
        if (evening := evening_of(listed.started)) in period:
            yield listed
        elif evening < period.first - _CLOCKS_DIFFER:
            return


def last_evening(stored: StoreReader, until: date) -> date | None:
    """The latest evening with a game, up to and including that day."""
    evenings = (evening_of(game.started) for game in stored.listing(until + timedelta(days=1)))
    return next((evening for evening in evenings if evening <= until), None)


def evenings_after(stored: StoreReader, after: date) -> Iterator[date]:
    """The evening of each game after that day, newest first. Each is read only when asked for."""
    evenings = (evening_of(game.started) for game in stored.listing())
    later = takewhile(lambda evening: evening > after - _CLOCKS_DIFFER, evenings)
    return (evening for evening in later if evening > after)


def wins_on(stored: StoreReader, evening: date) -> Counter[PlayerId]:
    """Each player's wins that evening. Saving a round does not have the other games read again."""
    game = stored.game
    winners = [*_other_winners(stored, evening, stored.version_of_past)]
    if game and game.winner and evening_of(game.started) == evening:
        winners += game.winners
    return Counter(map(stored.roster.person, winners))


@lru_cache(maxsize=1)
def _other_winners(stored: StoreReader, evening: date, _version: object) -> list[PlayerId]:
    listing = listing_of(stored, Period.around(Span.EVENING, evening))
    games = (listed.game for listed in listing if listed.id != stored.table.game_id)
    return [seat for game in games if game for seat in game.winners]
