"""Turns a file that a user brings into JSON, or says why it is not."""

import codecs
import json
import re
from itertools import accumulate
from typing import Any

from dos_storage.fields import wrong
from dos_storage.problems import BadData, Fault

MAX_BYTES = 256 * 2**20
MAX_DEPTH = 32

_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?', re.DOTALL)
_STEPS = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_NOT_BRACKETS = bytes(set(range(256)) - set(_STEPS))
_UNFINISHED_TOKEN = re.compile(r"[\w\\.+-]{0,12}\s*")
_SHEET_HEADER = re.compile(r"""(sep=.\s+)?"?game"?[,;\t]"?started"?[,;\t]""", re.IGNORECASE)
_WORKBOOKS = (b"xl/", b"opendocument.spreadsheet")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadData(Fault.TOO_BIG, most=MAX_BYTES // 2**20)


def read_json(data: bytes) -> Any:
    check_size(len(data))
    if data.startswith(b"PK") and any(mark in data[:4096] for mark in _WORKBOOKS):
        raise BadData(Fault.SPREADSHEET)
    if _SHEET_HEADER.match(data[:80].replace(b"\0", b"").decode("ascii", "ignore")):
        raise BadData(Fault.SPREADSHEET)
    text = _decode(data).rstrip("\0\x1a")
    if not text.strip():
        raise BadData(Fault.EMPTY)
    brackets = _STRING.sub("", text).encode().translate(None, _NOT_BRACKETS)
    if any(depth > MAX_DEPTH for depth in accumulate(map(_STEPS.__getitem__, brackets))):
        raise BadData(Fault.TOO_DEEP, most=MAX_DEPTH)
    try:
        return json.loads(text, object_pairs_hook=_object, parse_int=_integer)
    except json.JSONDecodeError as error:
        if not text.lstrip().startswith(("{", "[")) and '"dos-companion"' not in text:
            raise BadData(Fault.OTHER_APP) from None
        at_end = error.msg != "Extra data" and _UNFINISHED_TOKEN.fullmatch(text, error.pos)
        if at_end or (error.msg.startswith("Unterminated") and '"' not in text[error.pos + 1 :]):
            raise _at_end(Fault.CUT_SHORT, text.rstrip()) from None
        raise BadData(Fault.NOT_JSON, line=error.lineno, column=error.colno) from None


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        # Not final: a character cut in half is dropped, and the file is then found cut short.
        return codecs.getincrementaldecoder(encoding)().decode(data).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        if not data.lstrip(codecs.BOM_UTF8 + b"\xff\xfe\0 \t\r\n").startswith(b"{"):
            raise BadData(Fault.OTHER_APP) from None
        raise _at_end(Fault.NOT_TEXT, data[: error.start].decode(encoding, "ignore")) from None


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
