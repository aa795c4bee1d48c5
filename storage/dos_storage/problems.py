"""What can be wrong with a file or a save, as data: the app words it in the user's language."""

import errno
from dataclasses import dataclass
from enum import Enum, auto

Place = tuple[str | int, ...]  # a path into the JSON: ("games", 2, "rounds", 0, "winner")


class Fault(Enum):
    EMPTY = auto()
    TOO_BIG = auto()
    TOO_DEEP = auto()
    NOT_TEXT = auto()
    CUT_SHORT = auto()
    NOT_JSON = auto()
    SPREADSHEET = auto()
    OTHER_APP = auto()
    NEWER = auto()
    MISSING = auto()
    WRONG_VALUE = auto()
    OUT_OF_RANGE = auto()
    REPEATED = auto()
    UNKNOWN_PLAYER = auto()
    NOT_AT_TABLE = auto()
    PLAYER_COUNT = auto()
    NOT_A_RANK = auto()
    TOO_MANY_COPIES = auto()
    WINNER_HOLDS_CARDS = auto()
    TOTAL_DISAGREES = auto()


class BadData(ValueError):
    def __init__(self, fault: Fault, place: Place = (), /, **facts: object) -> None:
        super().__init__(f"{fault.name} at {place}: {facts}")
        self.fault = fault
        self.place = place
        self.facts = facts

    def inside(self, *outer: str | int) -> "BadData":
        return BadData(self.fault, (*outer, *self.place), **self.facts)


@dataclass(frozen=True)
class Notice:
    """A stored file that could not be opened, or not all of it."""

    file: str
    newer: bool = False
    set_aside_as: str | None = None


def is_full(error: OSError) -> bool:
    return error.errno in (errno.ENOSPC, errno.EFBIG, getattr(errno, "EDQUOT", errno.ENOSPC))


def is_read_only(error: OSError) -> bool:
    return error.errno in (errno.EROFS, errno.EACCES, errno.EPERM)
