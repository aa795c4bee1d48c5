"""A shelf is named `games-<time>-<tag>.json`, and none of its games started after that time."""

import os
import re
from datetime import UTC, datetime, timedelta

SHELF_NAME = re.compile(r"games-\d{8}T\d{6}-[0-9a-f]{8}\.json")


def name_prefix(when: datetime) -> str:
    return f"games-{when.astimezone(UTC):%Y%m%dT%H%M%S}"


def shelf_name(until: datetime, tag: str | None = None) -> str:
    return f"{name_prefix(until)}-{tag or os.urandom(4).hex()}.json"


def summary_name(shelf: str) -> str:
    """The name of the file with the summaries of a shelf's games."""
    return f"summary-{shelf.removeprefix('games-').removesuffix('.json')}.cache"


def end_of_month(when: datetime) -> datetime:
    first = when.astimezone(UTC).replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    return (first + timedelta(days=32)).replace(day=1) - timedelta(seconds=1)
