"""Reads JSON values and checks them. Each error names the place of the bad value."""

import json
import re
from collections.abc import Callable, Collection
from datetime import datetime
from typing import Any, TypeVar

from dos_storage.errors import DataError, DataProblem

T = TypeVar("T")
Json = dict[str, Any]
Reader = Callable[[Any], T]

MAX_TEXT = 200
FIRST_YEAR, LAST_YEAR = 1970, 9000


def need(record: Any, key: str, read: Reader[T]) -> T:
    if mapping(record).get(key) is None:
        raise DataError(DataProblem.MISSING, (key,))
    return at(key, read, record[key])


def maybe(record: Any, key: str, read: Reader[T]) -> T | None:
    value = mapping(record).get(key)
    return None if value is None else at(key, read, value)


def at(step: str | int, read: Reader[T], value: Any) -> T:
    try:
        return read(value)
    except DataError as error:
        raise error.inside(step) from None


def wrong(value: Any, problem: DataProblem = DataProblem.WRONG_VALUE, **facts: object) -> DataError:
    if isinstance(value, list | dict) and value:
        shown = "[…]" if isinstance(value, list) else "{…}"
    else:
        shown = json.dumps(value, ensure_ascii=False).encode(errors="replace").decode()
    end = '…"' if isinstance(value, str) else "…"
    return DataError(problem, value=shown if len(shown) <= 40 else shown[:40] + end, **facts)


def mapping(value: Any) -> Json:
    if not isinstance(value, dict):
        raise wrong(value)
    return value


def each(read: Reader[T]) -> Reader[tuple[T, ...]]:
    def read_all(values: Any) -> tuple[T, ...]:
        if not isinstance(values, list):
            raise wrong(values)
        return tuple([at(index, read, value) for index, value in enumerate(values)])

    return read_all


def keyed(read_key: Reader[str], read: Reader[T]) -> Reader[dict[str, T]]:
    return lambda record: {read_key(k): at(k, read, v) for k, v in mapping(record).items()}


def text(value: Any) -> str:
    if not isinstance(value, str) or not value.strip():
        raise wrong(value)
    if len(value) > MAX_TEXT:
        raise wrong(value, DataProblem.TOO_LONG, most=MAX_TEXT)
    try:
        value.encode()
    except UnicodeEncodeError:  # half of a surrogate pair
        raise wrong(value) from None
    return value


def file_name(value: Any) -> str:
    """Read a stored file name, which must not lead out of the folder."""
    if not re.fullmatch(r"\w[\w.-]*", text(value)):
        raise wrong(value)
    return str(value)


def flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise wrong(value)
    return value


def whole(least: int, most: int) -> Reader[int]:
    def read(value: Any) -> int:
        if type(value) is float and value.is_integer():
            value = int(value)
        if type(value) is not int or not least <= value <= most:
            raise wrong(value, DataProblem.OUT_OF_RANGE, least=least, most=most)
        return value

    return read


def one_of(allowed: Collection[str], problem: DataProblem = DataProblem.WRONG_VALUE) -> Reader[str]:
    def read(value: Any) -> str:
        if not isinstance(value, str) or value not in allowed:
            raise wrong(value, problem)
        return value

    return read


def moment(value: Any) -> datetime:
    """An ISO 8601 time. One with no offset is taken as local."""
    try:
        when = datetime.fromisoformat(value)
        if FIRST_YEAR <= when.year <= LAST_YEAR:
            return when if when.tzinfo else when.astimezone()
    except (TypeError, ValueError, OSError):
        raise wrong(value) from None
    raise wrong(value, DataProblem.YEAR_OUT_OF_RANGE, least=FIRST_YEAR, most=LAST_YEAR)


def unique(values: Collection[str], *place: str) -> None:
    seen = set()
    for index, value in enumerate(values):
        if value in seen:
            raise wrong(value, DataProblem.REPEATED).inside(*place, index)
        seen.add(value)


def without_blanks(**fields: object) -> Json:
    """Keep only the optional fields that say something."""
    return {key: value for key, value in fields.items() if value}
