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
from dos_app.words.games import result, scores
from dos_app.words.names import names_of
from dos_app.words.terminal import say, warn
from dos_rules import Game
from dos_storage import DiskFolder
from dos_storage.disk.folder import write_atomically
from dos_storage.disk.layout import is_store_file
from dos_storage.model.players import Roster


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
        "totals": game.totals,
        "winner": game.winner,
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
    return f"{game.started:%Y-%m-%d %H:%M}  {result(game, names)}: {', '.join(scores(game, names))}"


def export(args: Namespace) -> int:
    session = open_session()
    suffix = Path(args.file).suffix.lower()
    if suffix == (".json" if args.csv else ".csv"):
        fix = "leave out --csv for a backup" if args.csv else "add --csv for a spreadsheet"
        raise UserError(f"{args.file} ends in {suffix}: {fix}, or choose another name")
    mark = backups.backup_mark(session.stored, session.now())
    data = session.read(backups.sheet_file if args.csv else backups.backup_file)
    if args.file == "-":
        sys.stdout.buffer.write(data)
        sys.stdout.flush()
    else:
        _write(Path(args.file), data)
        say(f"Wrote {args.file}.")
    if not args.csv and session.stored.roster.players and not backups.is_incomplete(session.stored):
        with suppress(OSError):
            session.apply(backups.note_backup, mark)
    return done(session)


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
