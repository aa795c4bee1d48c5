"""Keeps the fields that this version does not know, so that a later version's data survives here.

They are held as JSON text, which can be compared and never changes.
"""

import json
from collections.abc import Set

from dos_storage.errors import DataError, DataProblem
from dos_storage.formats.fields import Json, wrong

# A game lies a few levels deeper in the data folder than in a backup, and must fit in both.
MAX_LEVELS = 16


def unknown_in(record: Json, known: Set[str]) -> Json:
    if record.keys() <= known:  # as in nearly every record
        return {}
    return {key: value for key, value in record.items() if key not in known}


def pack_unknown(fields: Json) -> str:
    if not fields:
        return ""
    if _levels(fields) > MAX_LEVELS:
        raise DataError(DataProblem.TOO_DEEP, most=MAX_LEVELS)
    try:
        return json.dumps(fields, sort_keys=True, allow_nan=False)
    except ValueError:  # NaN or Infinity, which JSON lacks
        raise wrong(fields) from None


def unpack_unknown(packed: str) -> Json:
    return dict(json.loads(packed)) if packed else {}


def _levels(value: object) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + max(map(_levels, value), default=0) if isinstance(value, list) else 0
