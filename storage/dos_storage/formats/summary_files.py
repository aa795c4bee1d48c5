"""The file that holds the summaries of one shelf's games. It only saves time, and may be deleted.

Its first line is a checksum of the shelf, the summaries and their version. So a file that is out of
date, damaged or from another version is never used, and one that is used needs no other check.
"""

import json
import zlib
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from sys import intern
from typing import Any

from dos_rules.statistics.summary import SUMMARY_VERSION, GameSummary, Kind

# So few shelves take no longer to summarize than a screen takes to draw.
SHELVES_WORTH_STORING = 4


def dump_summaries(games: Iterable[GameSummary], shelf: bytes) -> bytes:
    body = json.dumps(list(games), separators=(",", ":"), default=date.toordinal).encode()
    return _checksum(shelf, body) + b"\n" + body


def load_summaries(data: bytes, shelf: bytes) -> list[GameSummary] | None:
    """The summaries, or None if they are not those of a shelf with these bytes."""
    checksum, _, body = data.partition(b"\n")
    return [_load(*row) for row in json.loads(body)] if checksum == _checksum(shelf, body) else None


def _checksum(shelf: bytes, body: bytes) -> bytes:
    return b"%d %d %d %d" % (SUMMARY_VERSION, len(shelf), zlib.crc32(shelf), zlib.crc32(body))


def _load(*row: Any) -> GameSummary:
    game_id, time, day, evening, is_over, seats, sides, winners, *figures = row
    rounds, round_kind, biggest_rounds, race_kind, comeback, margin = figures
    return GameSummary(
        game_id,
        time,
        _day(day),
        _day(evening),
        is_over,
        _ids(*seats),
        tuple([_ids(*side) for side in sides]),
        _ids(*winners),
        tuple(map(tuple, rounds)),
        round_kind and _kind(*round_kind),
        tuple(biggest_rounds),
        race_kind and _kind(*race_kind),
        comeback,
        margin,
    )


# Thousands of games share these few values, which saves both time and memory.
_day, _kind = lru_cache(64)(date.fromordinal), lru_cache(64)(Kind)


@lru_cache(1024)
def _ids(*players: str) -> tuple[str, ...]:
    return tuple(map(intern, players))
