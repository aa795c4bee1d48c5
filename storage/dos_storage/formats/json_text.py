"""Turns a file that a user brings into JSON, or says why it is not."""

import json
import re
import sys
from collections import Counter
from itertools import accumulate
from typing import Any

from dos_storage.errors import DataError, DataProblem
from dos_storage.formats.fields import wrong
from dos_storage.work import Work, finish

MAX_MEGABYTES = 256
MAX_DEPTH = 32

_CHECKED_AT_ONCE = 2**18  # bytes
_NOT_SPACE = re.compile(r"[^ \t\n\r]")
_UNFINISHED_TOKEN = re.compile(r"[\w\\.+-]{0,12}\s*")
_DEPTH_STEPS = dict(zip(b"[{]}", (1, 1, -1, -1), strict=True))
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[{]}"'))


def check_depth(utf_8: bytes) -> None:
    """Refuse deep nesting before parsing: in a browser, running out of stack ends Python."""
    finish(_checking_depth(utf_8))


def _checking_depth(utf_8: bytes) -> Work[None]:
    unescaped = utf_8.replace(b"\\\\", b"").replace(b'\\"', b"")
    depth = in_string = 0
    for start in range(0, len(unescaped), _CHECKED_AT_ONCE):
        marks = unescaped[start : start + _CHECKED_AT_ONCE].translate(None, _NOT_STRUCTURE)
        brackets = b"".join(marks.replace(b'""', b"").split(b'"')[in_string::2])
        depths = list(accumulate(map(_DEPTH_STEPS.__getitem__, brackets), initial=depth))
        if max(depths) > MAX_DEPTH:
            raise DataError(DataProblem.TOO_DEEP, most=MAX_DEPTH)
        depth, in_string = depths[-1], (in_string + marks.count(b'"')) % 2
        yield 0


def read_json(data: bytes) -> Work[Any]:
    try:
        text = data.decode(json.detect_encoding(data), "surrogatepass")  # as `json.loads` does
        yield from _checking_depth(text.encode(errors="ignore"))
        return (yield from _Parser(text).document())
    except json.JSONDecodeError as error:
        raise _not_json(error) from None
    except UnicodeDecodeError as error:
        raise _not_text(error) from None


class _Parser:
    """Parses as `json.loads` does, but a game at a time: one call would hold up the page.

    It walks the two outer levels, such as a backup and its list of games, and leaves each value
    inside them to the `json` module.
    """

    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0
        self._decoder = json.JSONDecoder(object_pairs_hook=_object, parse_int=_integer)

    def document(self) -> Work[Any]:
        value = yield from self._value(levels=2)
        if self._next_mark():
            raise self._error("Extra data")
        return value

    def _value(self, levels: int) -> Work[Any]:
        closer = {"{": "}", "[": "]"}.get(self._next_mark())
        if not (levels and closer):
            yield self._at / max(1, len(self._text))
            return self._whole_value()
        self._at += 1
        keys, values = [], list[Any]()
        while self._next_mark() != closer:
            if values:
                self._pass(",")
            if closer == "}":
                if self._next_mark() != '"':
                    raise self._error("Expecting a name")
                keys.append(self._whole_value())
                self._pass(":")
            values.append((yield from self._value(levels - 1)))
        self._at += 1
        return _object(list(zip(keys, values, strict=True))) if closer == "}" else values

    def _whole_value(self) -> Any:
        value, self._at = self._decoder.raw_decode(self._text, self._at)
        return value

    def _next_mark(self) -> str:
        """Moves to the next character that is not a space, and gives it; "" at the end."""
        found = _NOT_SPACE.search(self._text, self._at)
        self._at = found.start() if found else len(self._text)
        return found[0] if found else ""

    def _pass(self, mark: str) -> None:
        if self._next_mark() != mark:
            raise self._error(f"Expecting {mark}")
        self._at += 1

    def _error(self, what: str) -> json.JSONDecodeError:
        return json.JSONDecodeError(what, self._text, self._at)


def _not_json(error: json.JSONDecodeError) -> DataError:
    text = error.doc
    if not text.strip():
        return DataError(DataProblem.EMPTY)
    if not text.lstrip().startswith(("{", "[")) and '"dos-companion"' not in text:
        return DataError(DataProblem.OTHER_APP)
    at_end = error.msg != "Extra data" and _UNFINISHED_TOKEN.fullmatch(text, error.pos)
    if at_end or (error.msg.startswith("Unterminated") and '"' not in text[error.pos + 1 :]):
        return _at_end(DataProblem.CUT_SHORT, text.rstrip())
    return DataError(DataProblem.NOT_JSON, line=error.lineno, column=error.colno)


def _not_text(error: UnicodeDecodeError) -> DataError:
    data = error.object
    text = data[: error.start].decode(error.encoding, "ignore").lstrip("\ufeff")
    if not text.lstrip().startswith("{"):
        return DataError(DataProblem.OTHER_APP)
    cut = error.reason in ("unexpected end of data", "truncated data")
    return _at_end(DataProblem.CUT_SHORT if cut else DataProblem.NOT_TEXT, text)


def _at_end(problem: DataProblem, text: str) -> DataError:
    return DataError(problem, line=text.count("\n") + 1, column=len(text) - text.rfind("\n"))


def _integer(digits: str) -> int | float:
    # Python refuses very long integers with an error of its own; none of ours is long.
    return int(digits) if len(digits) < 20 else float(digits)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = {sys.intern(key): value for key, value in pairs}  # every game has the same keys
    if len(record) < len(pairs):
        # A second "games" would silently hide the first.
        raise wrong(Counter(key for key, _ in pairs).most_common(1)[0][0], DataProblem.REPEATED)
    return record
