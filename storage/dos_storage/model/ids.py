"""Ids for games, rounds, players and steps."""

import os

SHEET_GAME = "s-"  # begins the id of a score sheet's game, whose time and first dealer are unknown
PLAY = "b-"  # begins the id of a game from BG Stats


def new_id(kind: str, size: int = 8) -> str:
    """Make a random id. It starts with a letter, so a spreadsheet never takes it for a number."""
    return f"{kind}-{os.urandom(size).hex()}"
