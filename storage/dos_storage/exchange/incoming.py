"""A file as it was read, and what its reader had to be told or wants to say."""

import hashlib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from dos_rules import Game
from dos_storage.exchange.backup import Backup
from dos_storage.formats.ancestry import READ_MARK
from dos_storage.formats.fields import MAX_TEXT
from dos_storage.model.players import Player, Roster


class Source(Enum):
    BACKUP = auto()
    SHEET = auto()
    BG_STATS = auto()


class Rows(StrEnum):
    """What one row of a score sheet is."""

    GAMES = auto()
    ROUNDS = auto()
    TOTALS = auto()


class DateOrder(StrEnum):
    DMY = auto()
    MDY = auto()


@dataclass(frozen=True)
class Options:
    rows: Rows | None = None
    dates: DateOrder | None = None
    target: int | None = None
    left_out: frozenset[str] = frozenset()  # tabs and columns, by `plain_name`


class ImportTopic(Enum):
    """Each comment says what a remark of this kind is about."""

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
    kind: ImportTopic
    about: str = ""


@dataclass(frozen=True)
class Incoming:
    backup: Backup
    source: Source
    remarks: tuple[ImportNote, ...] = ()
    read_as: Options = Options()  # each is None unless the file depended on it
    undated: frozenset[str] = frozenset()  # the games that were given today's date
    tabs: tuple[str, ...] = ()  # that were read, if there are several


def digest(*parts: object) -> str:
    """Ids come from the contents, so that every device gives a file's games the same ones."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def revisions(stages: Iterable[object]) -> tuple[str, ...]:
    """One for each stage of a game, so a copy with more rounds descends from one with fewer."""
    tags = [""]
    for stage in stages:
        tags.append(READ_MARK + digest(tags[-1], stage)[:7])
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
