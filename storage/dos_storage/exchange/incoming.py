"""What every reader of a file takes and gives: the user's answers, and the games and notes."""

import hashlib
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, StrEnum, auto
from typing import NamedTuple, cast

from dos_rules import Game, HouseRules, Scoring
from dos_rules.scoring import PlayerId, Side
from dos_storage.errors import DataError, DataProblem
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

    GAMES = auto()  # one game's final scores
    ROUNDS = auto()
    TOTALS = auto()  # after a round
    WINS = auto()  # how many games each player won
    PLACES = auto()  # in one game


class Layout(NamedTuple):
    """One way to read the numbers of a score sheet."""

    rows: Rows
    scoring: Scoring = HouseRules.scoring


class DateOrder(StrEnum):
    """Whether a date such as 03/04/2026 has the day or the month first."""

    DMY = auto()
    MDY = auto()


class Role(Enum):
    """What a column of a score sheet is taken for."""

    PLAYER = auto()
    DATE = auto()
    TIME = auto()
    GAME = auto()  # its number or its name
    ROUND = auto()
    WINNER = auto()
    NOTE = auto()
    NAMES = auto()  # where each player has a row
    SCORES = auto()  # of the player whom that row names
    LEFT_OUT = auto()


class Spot(NamedTuple):
    """A row of a sheet, or with no number a whole tab. A CSV file's one tab has no name."""

    tab: str
    row: int = 0


@dataclass(frozen=True)
class Options:
    """The user's answers to what a sheet leaves open. None lets the reader work it out."""

    rows: Rows | None = None
    dates: DateOrder | None = None
    target: int | None = None
    scoring: Scoring | None = None
    day: date | None = None  # for games with no date
    year: int | None = None  # for dates with none
    encoding: str | None = None
    code_page: str = "cp1252"  # the encoding of a file that is not Unicode, unless one is given
    roles: Mapping[str, Role] = field(default_factory=dict)  # by the column's `plain_name`
    taken: Mapping[Spot, bool] = field(default_factory=dict)  # a tab goes by its `plain_name`


class ImportTopic(Enum):
    """The kinds of `ImportNote`. `dos_app.words.imports` has a sentence for each."""

    # Why a column, a tab or a row is left out.
    AS_ASKED = auto()
    HIDDEN = auto()
    SUMMARY = auto()
    COUNTER = auto()
    NOT_POINTS = auto()
    TITLE = auto()
    NO_SCORES = auto()
    OTHER_GAME = auto()
    # Why a play is left out. The note is about its date.
    IGNORED = auto()
    NO_RESULT = auto()
    BAD_SCORE = auto()
    PLAYER_COUNT = auto()
    TEAMS = auto()
    DAMAGED = auto()
    # Something to check in what was taken.
    FUTURE = auto()  # about a date
    NOTE_CUT = auto()  # about its game's date
    SEVERAL_DAYS = auto()  # about the first row of a game that goes on over them
    ROUNDS_RUN_ON = auto()  # about the row at which a game begins, though the round numbers go on
    ON_TWO_TABS = auto()  # about the date of a game that is counted once
    PENALTY = auto()  # about a row of rounds that takes points away


class ImportNote(NamedTuple):
    """Something that the preview tells the user. One with a `spot` says why that is left out."""

    kind: ImportTopic
    about: str = ""
    spot: Spot | None = None


class Column(NamedTuple):
    """A column of a score sheet, and what it is taken for. With no role, the user must say."""

    name: str  # its heading, or else its letter
    samples: tuple[str, ...]
    role: Role | None
    reason: ImportTopic | None = None  # why it is left out
    player: PlayerId | None = None


@dataclass(frozen=True)
class Incoming:
    """A file that has been read and checked, and is ready to be merged."""

    backup: Backup
    source: Source
    import_notes: tuple[ImportNote, ...] = ()
    read_as: Options = field(default_factory=Options)  # each is None unless the file needed it
    undated: frozenset[str] = frozenset()  # the games whose day the user gave
    columns: tuple[Column, ...] = ()
    tabs: tuple[str, ...] = ()  # that were read, if the workbook has several
    given: Options = field(default_factory=Options)  # the answers that a sheet was read with
    is_link: bool = False  # a backup of some games, which came inside a link


class SheetError(DataError):
    """A sheet cannot be read as it stands. `so_far` has no games, but says how it was read."""

    def __init__(self, error: DataError, so_far: Incoming) -> None:
        super().__init__(error.problem, error.place, **error.facts)
        self.so_far = so_far

    @property
    def layouts(self) -> list[Layout]:
        """Those that would fit, if the question is which one is meant."""
        return cast(list[Layout], self.facts.get("layouts", []))

    @property
    def row(self) -> int | None:
        """The number of the row with the problem, if leaving that row out would settle it."""
        is_of_sheet = self.problem in (
            DataProblem.NO_NAME,
            DataProblem.REPEATED,
            DataProblem.NO_PLAYERS,
        )
        if is_of_sheet or "rows" not in self.place or not self.so_far.columns:
            return None
        return int(self.place[-1 if self.place[-2] == "rows" else -3]) + 1


def digest(*parts: object) -> str:
    """Make an id from a file's contents, so that every device gives its games the same ids."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def revisions(stages: Iterable[object], note: str = "") -> tuple[str, ...]:
    """Make a revision for each stage of a game, so a longer copy descends from a shorter one."""
    tags = [""]
    for stage in stages:
        tags.append(IMPORT_MARK + digest(tags[-1], stage)[:7])
    return (*([IMPORT_MARK + digest(note)[:7]] if note else ()), *tags[1:])


def spelling_for_id(name: str) -> str:
    """A name as it goes into a `digest`. Stored ids depend on this, so it must never change."""
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    kept = (c for c in spaced if unicodedata.category(c) not in ("Cc", "Cs"))
    return "".join(kept).strip("\ufeff\u200b ")[:MAX_TEXT]


def once_a_team(
    totals: Mapping[PlayerId, int | None], teams: Iterable[Side]
) -> dict[PlayerId, int | None]:
    """Final scores from totals that partners share, which a game would otherwise add up."""
    return {**totals, **{partner: None for team in teams for partner in team[1:]}}


def as_backup(games: Iterable[Game], players: Iterable[Player]) -> Backup:
    ordered = tuple(sorted(games, key=lambda game: game.started))
    seated = {seat for game in ordered for seat in game.seats}
    return Backup(Roster().with_players(p for p in players if p.id in seated), ordered)
