"""What can be wrong with a file or a save, as data: the app words it in the user's language."""

import errno
from dataclasses import dataclass
from enum import Enum, auto

Place = tuple[str | int, ...]  # a path into the JSON: ("games", 2, "rounds", 0, "winner")


class DataProblem(Enum):
    """What is wrong with a file's contents. `dos_app.words.files` has a sentence for each."""

    EMPTY = auto()
    TOO_BIG = auto()
    NO_MEMORY = auto()
    TOO_DEEP = auto()
    NOT_TEXT = auto()
    CUT_SHORT = auto()
    NOT_JSON = auto()
    OTHER_APP = auto()
    NEWER = auto()
    MISSING = auto()
    WRONG_VALUE = auto()
    OUT_OF_RANGE = auto()
    TOO_LONG = auto()
    NOTE_TOO_LONG = auto()
    YEAR_OUT_OF_RANGE = auto()
    REPEATED = auto()
    UNKNOWN_PLAYER = auto()
    NOT_AT_TABLE = auto()
    PLAYER_COUNT = auto()
    NOT_A_RANK = auto()
    AGAINST_THE_RULES = auto()  # its `cause` is the `ChangeError` from the game's checks
    TOO_MANY_POINTS = auto()
    ROUNDS_AND_FINAL_SCORES = auto()
    TOO_MANY_GROUPS = auto()
    # In a link.
    NOT_A_LINK = auto()
    LINK_CUT_SHORT = auto()
    LINK_ALTERED = auto()
    LINK_TOO_BIG = auto()
    LINK_NEWER = auto()
    # In a spreadsheet, or a file from BG Stats.
    SHEET_TOO_BIG = auto()
    UNPACKS_TOO_BIG = auto()
    TOO_MANY_ROWS = auto()
    TOO_MANY_COLUMNS = auto()
    OTHER_WORKBOOK = auto()
    STRICT_WORKBOOK = auto()
    BAD_WORKBOOK = auto()
    BAD_ENCODING = auto()
    OPEN_QUOTE = auto()
    CELL_TOO_LONG = auto()
    NO_PLAYERS = auto()
    ONLY_HEADINGS = auto()
    NO_NAME = auto()
    UNPAIRED = auto()
    NOT_A_SCORE = auto()
    NO_SAVED_RESULT = auto()
    NOT_A_DATE = auto()
    MIXED_DATES = auto()
    UNNUMBERED_GAMES = auto()
    TWO_SCORERS = auto()
    NOT_A_RISE = auto()
    NOBODY_OUT = auto()
    NOT_WINS = auto()
    NOT_PLACES = auto()
    TOO_MANY_GAMES = auto()
    OTHER_WINNER = auto()
    TOTALS_DISAGREE = auto()
    NO_PLAYS = auto()
    # An option settles each of these.
    WHICH_COLUMN = auto()
    MAYBE_NAMES = auto()
    WHICH_DATES = auto()
    NO_DATE = auto()
    NO_YEAR = auto()
    WHICH_ROWS = auto()  # this and the next two have the `layouts` that would fit
    WHO_WINS = auto()
    RUNNING_WINS = auto()
    PAST_TARGET = auto()
    SHORT_OF_TARGET = auto()


class DataError(ValueError):
    """A file's contents cannot be used. It has the problem, its place, and facts to quote."""

    def __init__(self, problem: DataProblem, place: Place = (), /, **facts: object) -> None:
        super().__init__(f"{problem.name} at {place}: {facts}")
        self.problem = problem
        self.place = place
        self.facts = facts

    def inside(self, *outer: str | int) -> "DataError":
        return DataError(self.problem, (*outer, *self.place), **self.facts)


def column_letter(column: int) -> str:
    """The name that a spreadsheet program gives a column, where the first is 0."""
    first, last = divmod(column, 26)
    return (chr(ord("A") + first - 1) if first else "") + chr(ord("A") + last)


class FileProblem(Enum):
    """What is wrong with a file in the data folder."""

    UNREADABLE = auto()  # the system would not give its bytes, perhaps only for a moment
    DAMAGED = auto()
    SET_ASIDE = auto()  # damaged, and kept under this new name
    NEWER = auto()
    MISSING = auto()
    STRAY = auto()  # a copy of a shelf, as a sync tool leaves one


@dataclass(frozen=True)
class FileWarning:
    """A stored file that could not be opened, or not all of it."""

    file: str
    problem: FileProblem


class CannotRead(OSError):
    """A change needs this file, and so has not been made."""

    def __init__(self, warning: FileWarning) -> None:
        super().__init__(errno.EIO, f"{warning.file}: {warning.problem.name}")
        self.warning = warning


def is_full(error: OSError) -> bool:
    return error.errno in (errno.ENOSPC, errno.EFBIG, getattr(errno, "EDQUOT", errno.ENOSPC))


def is_read_only(error: OSError) -> bool:
    return error.errno in (errno.EROFS, errno.EACCES, errno.EPERM)
