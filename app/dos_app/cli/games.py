"""The `history` and `export` commands, which read the stored games."""

import errno
import json
import os
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from dos_app.errors import DONE, UserError
from dos_app.paths import data_folder
from dos_app.session import Session, backups
from dos_app.words import files
from dos_app.words.games import kind_of_game, result, scores
from dos_app.words.names import names_of
from dos_app.words.terminal import say, warn
from dos_rules import Game
from dos_rules.variants import has_usual_points
from dos_storage import DiskFolder
from dos_storage.disk.folder import write_atomically
from dos_storage.disk.layout import is_store_file
from dos_storage.model.players import Roster

_EXPORTS = {"json": backups.backup_file, "xlsx": backups.workbook_file, "csv": backups.sheet_file}


def history(args: Namespace) -> int:
    session = open_session()
    games = list(session.stored.games())
    roster = session.stored.roster  # after the games, which may hold names that it lacks
    if args.json:
        say(json.dumps([_standing(game, roster) for game in games]))
    else:
        say(*[game_line(game, roster) for game in games] or ["No games yet."])
    return done(session)


def _standing(game: Game, roster: Roster) -> dict[str, object]:
    return {
        "id": game.id,
        "totals": game.known_totals,
        "winner": game.winner,
        "winners": game.winners,
        "teams": game.teams or None,
        "dealer": game.dealer,
        "started": game.started.isoformat(),
        "players": game.seats,
        "names": {seat: roster.name(seat) for seat in game.seats},
        "rounds": len(game.rounds),
        "target": game.rules.target,
        "finished": game.is_over,
    }


def game_line(game: Game, roster: Roster) -> str:
    names = names_of(game.seats, roster)
    line = f"{game.started:%Y-%m-%d %H:%M}  {result(game, names)}: {', '.join(scores(game, names))}"
    return line if has_usual_points(game.rules) else f"{line} ({'; '.join(kind_of_game(game))})"


def export(args: Namespace) -> int:
    session = open_session()
    _check_suffix(args.file, args.kind)
    mark = backups.backup_mark(session.stored, session.now())
    data = session.read(_EXPORTS[args.kind])
    if args.file == "-":
        sys.stdout.buffer.write(data)
        sys.stdout.flush()
    else:
        _write(Path(args.file), data)
        say(f"Wrote {args.file}.")
    is_backup = args.kind == "json"
    if is_backup and session.stored.roster.players and not backups.is_incomplete(session.stored):
        with suppress(OSError):
            session.apply(backups.note_backup, mark)
    return done(session)


def _check_suffix(name: str, kind: str) -> None:
    """Refuse a name that promises another of the exports, which no program would then open."""
    suffix = Path(name).suffix.lower().removeprefix(".")
    if suffix == kind or suffix not in _EXPORTS:
        return
    if suffix == "json":
        fix = f"leave out --{kind} for a backup"
    else:
        fix = f"{'add' if kind == 'json' else 'use'} --{suffix} for a spreadsheet"
    raise UserError(f"{name} ends in .{suffix}: {fix}, or choose another name")


def _write(path: Path, data: bytes) -> None:
    if path.exists() and not path.is_file():  # a device or a pipe cannot be swapped
        path.write_bytes(data)
        return
    target = path.resolve()
    if target.parent == data_folder().resolve() and is_store_file(target.name):
        raise UserError(f"{path} is one of the app's own files: choose another name")
    try:
        write_atomically(target, data, target.with_name(f".dos-companion-{os.getpid()}.tmp"))
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def open_session() -> Session:
    folder = data_folder()
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(errno.ENOTDIR, "the data folder is a file", str(folder))
    return Session(DiskFolder(folder))


def done(session: Session) -> int:
    for warning in session.stored.warnings:
        warn(files.warning(warning))
    return DONE
