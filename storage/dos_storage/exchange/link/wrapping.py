"""Turns a link's JSON into the letters after its `#`, and back. docs/formats.md has the layout.

Links sit in chats for years, so nothing about version 1 may change. The guest's page reads them
too, with assets/web/guest/unwrap.js.
"""

import json
import re
import struct
import zlib
from base64 import b32decode, b32encode
from collections.abc import Iterable

from dos_storage.errors import DataError, DataProblem

LINK_VERSION = 1
MAX_LINK = 8000  # characters, with the address; chats and browsers cut longer ones
MAX_UNPACKED_KB = 500

# Deflate starts as if it had just read this, so a link spends nothing on the format's own words.
DICTIONARY = (
    b'"merged_into":"groups":[{"id":"group-"deleted":[{"id":"s-"earlier_results":[{"day":"totals":'
    b'"final_scores":{"starting_scores":{"head_starts":{"teams":[["latecomers":["sitting_out":['
    b'"adjustments":[{"player":"points":-10,"after":"reason":"absent":["dealer":"winners":["note":"'
    b'"ended_early":true,"date_set":true,"raised_from":200,"scoring":"lowest","missed":"worst",'
    b'"scoring":"wins","edition":2,"half_entered":[{"game":"g-","round":{"winner":"},"hand":'
    b'"color":"teal","face":"penguin"},"color":"orange","face":"lion"},"color":"purple",'
    b'"face":"owl"},"color":"green","face":"frog"},"color":"red","face":"fox"},{"id":"p-'
    b'{"format":"dos-companion","version":3,"players":[{"id":\x0b,"name":"","color":"blue",'
    b'"face":"whale"}],"games":[{"id":"g-","started":"2027-01-01T19:30:00+01:00","players":['
    b'\x0b,\x0c,\r,\x0e],"first_dealer":\x0b,"rules":{"target":200,"wild_dos":20,"wild_number":40,'
    b'"deal":"winner"},"rounds":[{"winner":\x0b,"left":{\x0c:["DOS","#","10"],"total":"points":{'
    b'"]},"at":"20+00:00","id":"r-"}],"revisions":["]}],"sent":"20","scores":[{"result":"playing",'
    b'"result":"won","leading":1,"target":200,"race":true,"sides":[[[0],0],[[1],0],[[2],0],[[3],'
)
# Each of these bytes stands for one player's id, quotes and all. JSON never holds them itself.
_SHORTHANDS = [bytes([code]) for code in range(11, 32)]

_HEAD = struct.Struct(">HI")  # the length of the deflated bytes, and their CRC-32
_FRAGMENT = re.compile(r"(?:#|%23)DOS(\d{0,9})(-?)([^\s#]*)", re.IGNORECASE)
_LETTERS = re.compile("[A-Z2-7]*")
_MAX_UNPACKED = MAX_UNPACKED_KB * 1024
_RAW = -zlib.MAX_WBITS


def wrap(address: str, document: bytes, players: Iterable[str]) -> str | None:
    """The link, or None if it would be too long.

    Its letters are capitals and digits, which no chat takes for markup and a QR code packs best.
    """
    ids = [json.dumps(player).encode() for player in players][: len(_SHORTHANDS)]
    if len(document) + len(b"".join(ids)) >= _MAX_UNPACKED - len(ids):
        return None
    for player, shorthand in zip(ids, _SHORTHANDS, strict=False):
        document = document.replace(player, shorthand)
    packer = zlib.compressobj(9, wbits=_RAW, memLevel=9, zdict=DICTIONARY)
    packed = packer.compress(b"\n".join([*ids, document])) + packer.flush()
    if len(packed) >= MAX_LINK:
        return None
    letters = _spelled(_HEAD.pack(len(packed), zlib.crc32(packed)) + packed)
    link = f"{address}#DOS{LINK_VERSION}-{letters}"
    return link if len(link) < MAX_LINK else None


def begins_with_link(text: str) -> bool:
    found = _FRAGMENT.search(next(iter(text.split(maxsplit=1)), ""))
    return bool(found and found[1] and found[2])


def holds_link(text: str) -> bool:
    return _FRAGMENT.search(text) is not None


def unwrap(text: str) -> bytes:
    """The JSON of the first link in some text, such as a pasted message. Raises `DataError`."""
    # A message may have a hashtag such as #DOS before its link, so one with a version is preferred.
    if (
        found := max(
            _FRAGMENT.finditer(text), key=lambda one: bool(one[1] and one[2]), default=None
        )
    ) is None:
        raise DataError(DataProblem.NOT_A_LINK)
    version, dash, rest = found.groups()
    if not (dash or rest):
        raise DataError(DataProblem.LINK_CUT_SHORT)
    if dash and version and int(version) > LINK_VERSION:
        raise DataError(DataProblem.LINK_NEWER)
    if not (dash and version == str(LINK_VERSION)):
        raise DataError(DataProblem.LINK_ALTERED)
    # A mail program may have broken the link into lines.
    letters = re.sub(r"\s", "", text[found.start(3) :][: 4 * MAX_LINK]).upper()
    size, checksum = _HEAD.unpack_from(_bytes_of(letters, _HEAD.size))
    packed = _bytes_of(letters, _HEAD.size + size)[_HEAD.size :]
    if zlib.crc32(packed) != checksum:
        raise DataError(DataProblem.LINK_ALTERED)
    *ids, document = _inflated(packed).split(b"\n")
    players = dict(zip(_SHORTHANDS, ids, strict=False))
    _check_size(len(document) + sum(document.count(s) * (len(p) - 1) for s, p in players.items()))
    return re.sub(b"[\x0b-\x1f]", lambda short: players.get(short[0], b""), document)


def _spelled(data: bytes) -> str:
    return b32encode(data).decode().rstrip("=")


def _bytes_of(letters: str, count: int) -> bytes:
    """The first so many bytes that these letters spell."""
    wanted = letters[: (needed := -(-count * 8 // 5))]
    if len(wanted) < needed:
        raise DataError(DataProblem.LINK_CUT_SHORT)
    if not _LETTERS.fullmatch(wanted):
        raise DataError(DataProblem.LINK_ALTERED)
    return b32decode(wanted + "A" * (-needed % 8))[:count]


def _inflated(packed: bytes) -> bytes:
    unpacker = zlib.decompressobj(_RAW, zdict=DICTIONARY)
    try:
        unpacked = unpacker.decompress(packed, _MAX_UNPACKED + 1)
    except zlib.error:
        raise DataError(DataProblem.LINK_ALTERED) from None
    _check_size(len(unpacked))
    if not unpacker.eof:
        raise DataError(DataProblem.LINK_ALTERED)
    return unpacked


def _check_size(unpacked: int) -> None:
    if unpacked > _MAX_UNPACKED:
        raise DataError(DataProblem.LINK_TOO_BIG, most=MAX_UNPACKED_KB)
