"""Backups, and the choice between two copies of a game."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import islice

from dos_rules import Game
from dos_storage import StoreReader
from dos_storage.errors import FileProblem
from dos_storage.exchange.backup import dump_backup, game_line, gather
from dos_storage.exchange.sheet_export.csv_file import write_csv
from dos_storage.exchange.sheet_export.rows import gather_sheet
from dos_storage.merge.restore import plan_choice
from dos_storage.model.change import MAX_STEPS, Bookkeeping, Edit, Step, StepKind, Steps
from dos_storage.model.draft import Draft
from dos_storage.model.players import BackupMark
from dos_storage.work import Work, and_then, finish

_NOTHING_PLAYED = (StepKind.NEW_GAME, StepKind.REMATCH, StepKind.RESUME)


def making_backup(stored: StoreReader) -> Work[bytes]:
    """A backup of what is stored at the time of this call. The work needs no lock."""
    return and_then(gather(stored, game_line), dump_backup)


def making_sheet(stored: StoreReader) -> Work[bytes]:
    return write_csv(gather_sheet(stored))


def making_workbook(stored: StoreReader) -> Work[bytes]:
    """In the offline app, call `Host.load_sheet_libraries` first."""
    from dos_storage.exchange.sheet_export.workbook import write_workbook  # it loads openpyxl

    return write_workbook(gather_sheet(stored))


def backup_file(stored: StoreReader) -> bytes:
    return finish(making_backup(stored))


def sheet_file(stored: StoreReader) -> bytes:
    return finish(making_sheet(stored))


def workbook_file(stored: StoreReader) -> bytes:
    return finish(making_workbook(stored))


def is_incomplete(stored: StoreReader) -> bool:
    """Whether a backup made now lacks something that could not be read."""
    return any(
        warning.file.startswith("games-")
        or warning.problem in (FileProblem.UNREADABLE, FileProblem.NEWER)
        for warning in stored.warnings
    )


def last_backup(stored: StoreReader, now: datetime) -> datetime | None:
    """When the last backup was made. A time in the future is from a wrong clock, and ignored."""
    mark = stored.roster.last_backup
    return mark.time if mark and mark.time - now < timedelta(days=1) else None


def is_due(stored: StoreReader, after_games: int, now: datetime) -> bool:
    """Whether that many games have changed since the last backup, or anything has in a month."""
    mark, last = stored.roster.last_backup, last_backup(stored, now)
    steps = _steps_since(mark.step if mark else None, stored.steps)
    games = {step.game_id for step in steps if step.game_id and step.kind not in _NOTHING_PLAYED}
    oldest = last
    if mark is None or mark.step is None:  # there is no backup, or one that only has a time
        newest = islice(stored.listing(), after_games)
        unsaved = [game for game in newest if last is None or game.started > last]
        games |= {game.id for game in unsaved}
        oldest = last or min((game.started for game in unsaved), default=None)
    imported = sum(
        step.number or 1 for step in steps if step.kind in (StepKind.IMPORT, StepKind.CHOICE)
    )
    if len(games) + imported >= after_games or len(steps) == MAX_STEPS:
        return True
    return bool(games or steps) and oldest is not None and now - oldest > timedelta(days=30)


def _steps_since(step_id: str | None, steps: Steps) -> Sequence[Step]:
    """The steps made after this one, or taken back since it. All of them, if it is not there."""
    done, undone = ([step.id for step in some] for some in (steps.done, steps.undone))
    if step_id in done:
        return steps.done[done.index(step_id) + 1 :]
    return steps.undone[undone.index(step_id) :] if step_id in undone else steps.done


def backup_mark(stored: StoreReader, now: datetime) -> BackupMark:
    """Note how far a backup goes. Call it as the games are gathered, not once it is saved."""
    step = stored.steps.next(undo=True)
    return BackupMark(now.replace(microsecond=0), step.id if step else "")


def note_backup(_stored: StoreReader, mark: BackupMark) -> Bookkeeping:
    return Bookkeeping(last_backup=mark)


def dismiss(_stored: StoreReader, *files: str) -> Bookkeeping:
    """Stop warning about these missing or stray shelves."""
    return Bookkeeping(dismissed=files)


def conflicts(stored: StoreReader) -> list[tuple[Game, Game]]:
    """Each stored game that has a second copy from a file, with that copy."""
    found = ((stored.find(copy.id), copy) for copy in stored.copies().values())
    return [(ours, theirs) for ours, theirs in found if ours]


def choose(
    stored: StoreReader,
    pairs: Sequence[tuple[Game, Game]],
    take_theirs: bool,
    their_drafts: Sequence[Draft] = (),
) -> Edit:
    """Keep one copy of each pair: a stored game as the user saw it, and the file's copy."""
    return plan_choice(stored, pairs, take_theirs, their_drafts)
