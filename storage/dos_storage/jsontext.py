"""Turns a file that a user brings into JSON, or says why it is not."""

import json
import re
from itertools import accumulate
from typing import Any

from dos_storage.fields import wrong
from dos_storage.problems import BadData, Fault

MAX_BYTES = 256 * 2**20
MAX_DEPTH = 32

_UNFINISHED_TOKEN = re.compile(r"[\w\\.+-]{0,12}\s*")
_DEPTH_STEPS = dict(zip(b"[{]}", (1, 1, -1, -1), strict=True))
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[{]}"'))


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadData(Fault.TOO_BIG, most=MAX_BYTES // 2**20)


def check_depth(utf_8: bytes) -> None:
    """Before parsing: in a browser, a parser that runs out of stack ends Python for good."""
    marks = utf_8.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _NOT_STRUCTURE)
    outside_strings = b"".join(marks.replace(b'""', b"").split(b'"')[::2])
    if max(accumulate(map(_DEPTH_STEPS.__getitem__, outside_strings)), default=0) > MAX_DEPTH:
        raise BadData(Fault.TOO_DEEP, most=MAX_DEPTH)


def read_json(data: bytes) -> Any:
    check_size(len(data))
    try:
        text = data.decode(json.detect_encoding(data), "surrogatepass")  # as `json.loads` does
        check_depth(text.encode(errors="ignore"))
        return json.loads(text, object_pairs_hook=_object, parse_int=_integer)
    except json.JSONDecodeError as error:
        raise _not_json(error) from None
    except UnicodeDecodeError as error:
        raise _not_text(error) from None


def _not_json(error: json.JSONDecodeError) -> BadData:
    text = error.doc
    if not text.strip():
        return BadData(Fault.EMPTY)
    if not text.lstrip().startswith(("{", "[")) and '"dos-companion"' not in text:
        return BadData(Fault.OTHER_APP)
    at_end = error.msg != "Extra data" and _UNFINISHED_TOKEN.fullmatch(text, error.pos)
    if at_end or (error.msg.startswith("Unterminated") and '"' not in text[error.pos + 1 :]):
        return _at_end(Fault.CUT_SHORT, text.rstrip())
    return BadData(Fault.NOT_JSON, line=error.lineno, column=error.colno)


def _not_text(error: UnicodeDecodeError) -> BadData:
    data = error.object
    text = data[: error.start].decode(error.encoding, "ignore").lstrip("\ufeff")
    if not text.lstrip().startswith("{"):
        return BadData(Fault.OTHER_APP)
    cut = error.reason in ("unexpected end of data", "truncated data")
    return _at_end(Fault.CUT_SHORT if cut else Fault.NOT_TEXT, text)


def _at_end(fault: Fault, text: str) -> BadData:
    return BadData(fault, line=text.count("\n") + 1, column=len(text) - text.rfind("\n"))


def _integer(digits: str) -> int | float:
    # Python refuses very long integers with an error of its own; none of ours is long.
    return int(digits) if len(digits) < 20 else float(digits)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        # A second "games" would silently hide the first.
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise wrong(key, Fault.REPEATED)
            seen.add(key)
    return record
