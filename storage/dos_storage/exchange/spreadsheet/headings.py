"""The words that families write over a column or beside a total, in each of the app's languages.

The words come from the catalogs, by way of `known_words.py`.
A word is only a hint, as it can be a name too: Memo and Ronda are people. `columns.py` and
`figures.py` believe a hint only where the cells bear it out.
"""

import re
import unicodedata
from collections.abc import Iterable
from enum import Enum, auto

from dos_rules.names import clean_name, folded
from dos_storage.exchange.incoming import digest, spelling_for_id
from dos_storage.exchange.spreadsheet.known_words import KNOWN
from dos_storage.model.players import Player


class Hint(Enum):
    """What a heading suggests. One with words of two kinds has the earlier: "Game date"."""

    DATE = auto()
    MONTH = auto()
    YEAR = auto()
    NOTE = auto()
    SUMMARY = auto()  # worked out from the scores
    WINNER = auto()
    PLACE = auto()  # in a game, or where it was played
    MEASURE = auto()  # a number that is no score
    DETAIL = auto()  # words that a game does not keep
    TIME = auto()
    ROUND = auto()
    SESSION = auto()
    GAME = auto()
    POINTS = auto()
    NAMES = auto()
    NUMBER = auto()  # "No.", "#" and the like


def _known(*kinds: str) -> set[str]:
    return {folded(word) for kind in kinds for word in KNOWN[kind].split()}


def _around_a_name(words: Iterable[str]) -> re.Pattern[str]:
    beside = "|".join([*map(re.escape, words), "running total"])
    return re.compile(
        rf"^(?:{beside})[\s_:-]+(?=\D)|(?:['’]s)?[\s_-]+\(?(?:{beside})\)?$|\s*:$", re.I
    )


WORDS = {hint: _known(hint.name.lower()) for hint in Hint}
WORDS[Hint.SUMMARY] |= _known("total", "wins")
TOTALS = _known("total")
_HINTS = {word: hint for hint in reversed(Hint) for word in WORDS[hint]}
_FILLERS = _known("fillers")
_SEATS = _known("seats")
_BESIDE_A_NAME = " ".join(KNOWN[kind] for kind in ("points", "total", "wins"))
_AROUND_A_NAME = _around_a_name(f"{_BESIDE_A_NAME} {folded(_BESIDE_A_NAME)}".split())
# Stored ids were made without these words and with all others, so this list must never change.
_NOT_IN_AN_ID = (
    "score scores points pts puntos puntuacion punkte puncte scor total wins victorias siege"
    " victorii"
)
_AROUND_AN_ID = _around_a_name(_NOT_IN_AN_ID.split())


def words_of(cell: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell)))


def terms_of(heading: str) -> set[str]:
    """A heading's words and numbers, by which "P1 score" is seen to be about "P1"."""
    return {*words_of(heading), *re.findall(r"\d+", heading)}


def hint_of(heading: str) -> Hint | None:
    """What the whole heading suggests. One with any other word in it is likely a name."""
    words = words_of(heading)
    if not words:
        return Hint.NUMBER if heading in ("", "#", "№") else None
    is_known = all(word in _HINTS or word in _FILLERS for word in words)
    return hint_within(heading) if is_known else None


def hint_within(heading: str) -> Hint | None:
    """What any word of the heading suggests, as in "Winner of the cup"."""
    return min(hints_within(heading), key=lambda hint: hint.value, default=None)


def hints_within(heading: str) -> set[Hint]:
    return {_HINTS[word] for word in words_of(heading) if word in _HINTS}


def names_a_seat(heading: str) -> bool:
    """Whether a heading such as "Home", "P2" or "Loser" is surely no person's name."""
    terms = terms_of(heading)
    return bool(hint_of(heading) or any(map(str.isdecimal, terms)) or terms & _SEATS)


def means_totals(cell: str) -> bool:
    """Whether a cell labels a summary, such as "Total:", "Total 2026" or "Games won" does."""
    hint = hint_of(cell)
    return hint is Hint.SUMMARY or (hint is Hint.WINNER and "won" in words_of(cell))


def player_under(heading: str) -> Player:
    """The player whom a heading such as "Ana" or "Ana's score" names."""

    def without(around: re.Pattern[str], words: str) -> str:
        return around.sub("", spelling_for_id(words)) or spelling_for_id(words)

    name = without(_AROUND_A_NAME, clean_name(heading))
    return named_player(name, without(_AROUND_AN_ID, heading))


def named_player(name: str, spelling: str) -> Player:
    """A sheet's player, whose id comes from `spelling`, the name's `spelling_for_id`."""
    # An earlier release read some UTF-8 sheets as Windows-1252, and so stored another id.
    misread = spelling_for_id(spelling.encode().decode("cp1252", "ignore"))
    return Player(player_id(spelling), name, known_as=(player_id(misread),))


def player_id(name: str) -> str:
    """Stored games' ids are made from this one, so unlike `plain_name` it must never change."""
    return "p-" + digest(unicodedata.normalize("NFKC", " ".join(name.split())).casefold())
