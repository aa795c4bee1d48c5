"""Backups, and the choice between two copies of a game."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from dos_rules import Game
from dos_rules.refusal import Refused, Why
from dos_storage import Stored
from dos_storage.backup import dump_backup, gather
from dos_storage.change import Change
from dos_storage.problems import Trouble
from dos_storage.restore import plan_choice
from dos_storage.sheet import dump_sheet


def backup_file(stored: Stored) -> bytes:
    return dump_backup(gather(stored))


def sheet_file(stored: Stored) -> bytes:
    backup = gather(stored)
    return dump_sheet(backup.games, backup.roster)


def is_incomplete(stored: Stored) -> bool:
    """Whether a backup made now lacks something that could not be read."""
    return any(
        notice.file.startswith("games-") or notice.trouble in (Trouble.UNREADABLE, Trouble.NEWER)
        for notice in stored.notices
    )


def last_backup(stored: Stored, now: datetime) -> datetime | None:
    """One dated in the future was made with a wrong clock, and says nothing."""
    last = stored.roster.last_backup
    return last if last and last - now < timedelta(days=1) else None


def is_due(stored: Stored, newest: Iterable[Game], after_games: int, now: datetime) -> bool:
    """Whether that many of the newest games, or any a month old, are in no backup."""
    last = last_backup(stored, now)
    fresh = [game for game in newest if last is None or game.started > last]
    month_ago = now - timedelta(days=30)
    return len(fresh) >= after_games or any(game.started < month_ago for game in fresh)


def note_backup(_stored: Stored, made: datetime) -> Change:
    return Change(last_backup=made.replace(microsecond=0))


def dismiss(_stored: Stored, *files: str) -> Change:
    """Say no more of these missing or stray shelves."""
    return Change(dismissed=files)


def choose(stored: Stored, pairs: Sequence[tuple[Game, Game]], take_theirs: bool) -> Change:
    """Each pair is a stored game, as the user saw it, and the file's copy."""
    if any(stored.find(ours.id) != ours for ours, _theirs in pairs):
        raise Refused(Why.GAME_CHANGED)
    return plan_choice(stored, pairs, take_theirs)
