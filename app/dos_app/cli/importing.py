"""The `import` command, which previews a file and stores its games."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from dos_app.cli.games import done, game_line, open_session
from dos_app.errors import UserError
from dos_app.paths import data_folder
from dos_app.session.imports import Import
from dos_app.words import files, imports
from dos_app.words.terminal import say
from dos_rules.names import plain_name
from dos_storage.errors import DataError, DataProblem
from dos_storage.exchange.any_file import check_file_size, read_file
from dos_storage.exchange.incoming import DateOrder, Options, Rows, Source
from dos_storage.formats.json_text import MAX_MEGABYTES
from dos_storage.merge.plan import Plan
from dos_storage.work import finish

_ROWS = "--rows games, --rows rounds or --rows totals"
_SETTLED_BY = {
    DataProblem.WHICH_DATES: "Give --dates dmy or --dates mdy.",
    DataProblem.WHICH_ROWS: f"Give {_ROWS}, and --target N unless you play to 200.",
    **dict.fromkeys(
        (DataProblem.PAST_TARGET, DataProblem.SHORT_OF_TARGET), f"Give --target N, or {_ROWS}."
    ),
    **dict.fromkeys(
        (DataProblem.TWO_SCORERS, DataProblem.NOT_A_RISE), f"Mend the row, or give {_ROWS}."
    ),
}


def run(args: Namespace) -> int:
    session = open_session()
    rows, dates = args.rows and Rows(args.rows), args.dates and DateOrder(args.dates)
    options = Options(rows, dates, args.target, frozenset(map(plain_name, args.skip)))
    try:
        incoming = finish(read_file(_read(args.file), options, session.now()))
    except DataError as error:
        said = f"{args.file}: {files.bad_file(error)} {_SETTLED_BY.get(error.problem, '')}"
        raise UserError(said.strip()) from None
    file = Path(args.file).resolve()
    job = Import(
        incoming,
        same_names=args.same_names,
        take_theirs=args.replace,
        stray_shelf=file.name if file.parent == data_folder().resolve() else None,
    )
    if args.dry_run:
        lines = _preview(job, finish(job.planning(session.stored)))
    else:
        lines = [" ".join(imports.restored(job.store(session)))]
    assert job.plan
    say(*lines, *_details(job, job.plan, args))
    return done(session)


def _preview(job: Import, plan: Plan) -> list[str]:
    result, roster = plan.result, plan.roster
    lines = [" ".join(["Dry run: nothing was written.", imports.would_add(result) + "."])]
    lines += [f"  {game_line(game, roster)}" for game in (*result.added, *result.extended)]
    lines += imports.beside_the_new(result)
    for player, other in job.answers.items():
        lines.append(f"  {job.people.name(player)} -> {roster.label(other) if other else 'new'}")
    return lines


def _details(job: Import, plan: Plan, args: Namespace) -> list[str]:
    incoming, people = job.incoming, job.people
    lines = [
        *filter(None, [imports.read_as(incoming.read_as)]),
        *imports.remarks(incoming.import_notes),
    ]
    lines += map(imports.several_called, people.unsure(job.answers))
    kept = plan.result.older + plan.result.conflicts
    roster = incoming.backup.roster if incoming.source is Source.BACKUP else plan.roster
    lines += [f"  {game.id!r} in the file: {game_line(game, roster)}" for game in kept]
    if kept:
        lines.append("To take the file's copies instead, import again with --replace.")
    if alike := [p for p, other in people.proposed().items() if job.answers.get(p, p) != other]:
        names = ", ".join(map(people.name, alike))
        lines.append(f"May be listed twice: {names}. To join them, import with --same-names.")
    return lines


def _read(file: str) -> bytes:
    too_much = MAX_MEGABYTES * 2**20 + 1
    try:
        if file == "-":
            return sys.stdin.buffer.read(too_much)
        with Path(file).open("rb") as stream:
            check_file_size(stream.peek(), size := os.fstat(stream.fileno()).st_size)
            return stream.read(size or too_much)  # a pipe has no size
    except OSError as error:
        raise UserError(f"cannot read {file}: {error.strerror}") from None
