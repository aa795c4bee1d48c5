"""What every reader of a file takes and gives: its options, its games and its notes."""

import hashlib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from dos_rules import Game
from dos_storage.exchange.backup import Backup
from dos_storage.formats.ancestry import IMPORT_MARK
from dos_storage.formats.fields import MAX_TEXT
from dos_storage.model.players import Player, Roster


class Source(Enum):
    """The kind of file that an import came from."""

    BACKUP = auto()
    SHEET = auto()
    BG_STATS = auto()


class Rows(StrEnum):
    """What one row of a score sheet is."""

    GAMES = auto()
    ROUNDS = auto()
    TOTALS = auto()


class DateOrder(StrEnum):
    """Whether a date such as 03/04/2026 has the day or the month first."""

    DMY = auto()
    MDY = auto()


@dataclass(frozen=True)
class Options:
    """The user's answers to what a sheet leaves open. None lets the reader work it out."""

    rows: Rows | None = None
    dates: DateOrder | None = None
    target: int | None = None
    left_out: frozenset[str] = frozenset()  # tabs and columns, by `plain_name`


class ImportTopic(Enum):
    """The kinds of `ImportNote`. Each comment says what the note's `about` holds."""

    UNDATED = auto()
    FUTURE = auto()  # a date
    ROW = auto()  # the number of one that was passed over
    COLUMN_AS_NOTES = auto()  # its heading
    COLUMN = auto()  # the heading of one that was passed over
    TAB = auto()  # the name of one that was passed over
    SEVERAL_DAYS = auto()  # the first row of a game that goes on over them
    ROUNDS_RUN_ON = auto()  # the row at which a game begins, though the round numbers go on
    OTHER_GAME = auto()  # a row's number
    NOTE_CUT = auto()  # its game's date
    # Plays that could not be taken, by their date.
    IGNORED = auto()
    NO_SCORES = auto()
    BAD_SCORE = auto()
    PLAYER_COUNT = auto()
    TEAMS = auto()
    OTHER_WINNER = auto()
    DAMAGED = auto()


class ImportNote(NamedTuple):
    """Something that the preview tells the user, such as a row that was passed over."""

    kind: ImportTopic
    about: str = ""


@dataclass(frozen=True)
class Incoming:
    """A file that has been read and checked, and is ready to be merged."""

    backup: Backup
    source: Source
    import_notes: tuple[ImportNote, ...] = ()
    read_as: Options = Options()  # each is None unless the file depended on it
    undated: frozenset[str] = frozenset()  # the games that were given today's date
    tabs: tuple[str, ...] = ()  # that were read, if there are several


def digest(*parts: object) -> str:
    """Make an id from a file's contents, so that every device gives its games the same ids."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def revisions(stages: Iterable[object]) -> tuple[str, ...]:
    """Make a revision for each stage of a game, so a longer copy descends from a shorter one."""
    tags = [""]
    for stage in stages:
        tags.append(IMPORT_MARK + digest(tags[-1], stage)[:7])
    return tuple(tags[1:])


def spelling_for_id(name: str) -> str:
    """A name as it goes into a `digest`. Stored ids depend on this, so it must never change."""
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    kept = (c for c in spaced if unicodedata.category(c) not in ("Cc", "Cs"))
    return "".join(kept).strip("\ufeff\u200b ")[:MAX_TEXT]


def as_backup(games: Iterable[Game], players: Iterable[Player]) -> Backup:
    ordered = tuple(sorted(games, key=lambda game: game.started))
    seated = {seat for game in ordered for seat in game.seats}
    return Backup(Roster().with_players(p for p in players if p.id in seated), ordered)
