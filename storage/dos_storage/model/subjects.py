"""Names for the parts of what is stored, by which a change says what it read.

A subject is a path, so a whole round overlaps each of its hands, and two hands do not overlap.
"""

from dos_rules.scoring import PlayerId
from dos_storage.model.draft import RoundKey

Subject = tuple[str, ...]

STEPS: Subject = ("steps",)  # what Undo and Redo would take
TABLE: Subject = ("table",)  # which game is on the scoreboard


def game(game_id: str) -> Subject:
    return "game", game_id


def note(game_id: str) -> Subject:
    return "note", game_id


def player(player_id: PlayerId) -> Subject:
    return "player", player_id


def group(group_id: str) -> Subject:
    return "group", group_id


def draft(key: RoundKey) -> Subject:
    """All of a round that is being entered."""
    return "draft", *key


def outline(key: RoundKey) -> Subject:
    """That round apart from its hands: who went out, who played, and any typed total."""
    return *draft(key), "outline"


def hand(key: RoundKey, seat: PlayerId) -> Subject:
    return *draft(key), "hand", seat


def overlap(one: Subject, other: Subject) -> bool:
    return one[: len(other)] == other[: len(one)]
