"""The `import` command, which previews a file and stores its games."""

import os
import re
import sys
from argparse import Namespace
from pathlib import Path

from dos_app.cli.games import done, game_line, open_session
from dos_app.errors import UserError
from dos_app.i18n import code_page
from dos_app.paths import data_folder
from dos_app.session.imports import Import
from dos_app.words import files, groups, imports, sheets
from dos_app.words.games import games_count
from dos_app.words.terminal import say
from dos_rules import Scoring
from dos_rules.names import plain_name
from dos_storage.errors import DataError, DataProblem
from dos_storage.exchange.any_file import check_file_size, read_file
from dos_storage.exchange.incoming import DateOrder, Incoming, Options, Role, Rows, SheetError, Spot
from dos_storage.exchange.link.receiving import read_link
from dos_storage.exchange.link.wrapping import holds_link
from dos_storage.exchange.spreadsheet.headings import player_under
from dos_storage.formats.fields import FIRST_YEAR, LAST_YEAR
from dos_storage.formats.json_text import MAX_MEGABYTES
from dos_storage.merge.comparing import Status
from dos_storage.merge.plan import Plan
from dos_storage.merge.verdicts import Choice, Wishes, usual_choice
from dos_storage.work import finish

_ROWS = "--rows games, --rows rounds, --rows totals, --rows wins or --rows places"
_SCORING = "--scoring winner or --scoring lowest"
_THEIR_SCORES = "If these are the players' scores, give --player {name!r}; if not, --skip {name!r}."
_TOO_MANY = (
    "Give --skip NAME for each column that is no player. If each row is one player's, give"
    " --player NAME for the column of names, and for that of scores."
)
_SETTLED_BY = {
    DataProblem.WHICH_COLUMN: "Give --player {name!r} or --skip {name!r}.",
    DataProblem.MAYBE_NAMES: "If they are names, give --player {name!r}; if not, --skip {name!r}.",
    DataProblem.NO_NAME: "Add the name, or give --skip {name}.",
    DataProblem.UNPAIRED: "Give --player with the other's heading, or --skip {heading!r}.",
    DataProblem.WHICH_DATES: "Give --dates dmy or --dates mdy.",
    DataProblem.NO_DATE: "Give --date DATE, as in 2026-03-31.",
    DataProblem.NO_YEAR: "Give --date with any day of that year, as in 2026-03-31.",
    DataProblem.BAD_ENCODING: "Give --encoding NAME, such as cp1250.",
    DataProblem.WHO_WINS: f"Give {_SCORING}, and --target N unless you play to 200.",
    DataProblem.WHICH_ROWS: f"Give {_ROWS}; with points, also {_SCORING} and --target N.",
    DataProblem.UNNUMBERED_GAMES: f"If it is one game, give {_SCORING}.",
    DataProblem.RUNNING_WINS: "Then give --rows wins.",
    **dict.fromkeys(
        (DataProblem.PAST_TARGET, DataProblem.SHORT_OF_TARGET), f"Give --target N, or {_ROWS}."
    ),
    **dict.fromkeys(
        (DataProblem.TWO_SCORERS, DataProblem.NOT_A_RISE, DataProblem.NOBODY_OUT),
        f"Mend the row, or give {_ROWS}, and {_SCORING}.",
    ),
}
_ADDRESS = re.compile("https?://", re.IGNORECASE)
_DELETED = (Status.DELETED_THERE, Status.LEFT_OVER)
_REPLACED = (Status.CONFLICT, Status.OLDER, Status.DELETED)


def run(args: Namespace) -> int:
    session = open_session()
    options: Options | None = _options(args, code_page(session.stored.roster.settings.language))
    taken = [*(_REPLACED if args.replace else ()), *(_DELETED if args.deletions else ())]
    wishes = Wishes(args.same_names, by_status=dict.fromkeys(taken, Choice.TAKE))
    link = args.file if _ADDRESS.match(args.file) or holds_link(args.file) else None
    link = None if os.path.isfile(args.file) else link  # noqa: PTH113  (Path raises if too long)
    file = None if link else Path(args.file).resolve()
    stray_shelf = file.name if file and file.parent == data_folder().resolve() else None
    args.file = "the link" if link else args.file
    data = None
    while options:
        try:
            if link:
                incoming = finish(read_link(link))
            else:
                data = data or _read(args.file)
                incoming = finish(read_file(data, options, session.now()))
        except DataError as error:
            if isinstance(error, SheetError) and error.so_far.columns:
                _check_names(args, error.so_far)
            said = f"{args.file}: {files.bad_file(error)} {_way_out(error)}"
            raise UserError(said.strip()) from None
        _check_names(args, incoming)
        job = Import(incoming, wishes, session.now(), stray_shelf)
        plan = finish(job.planning(session.stored))
        options = job.as_read_before()
    if args.dry_run:
        lines = _preview(job, plan)
    else:
        lines = [" ".join(imports.restored(job.store(session)))]
    assert job.plan
    say(*lines, *_how_it_was_read(incoming), *_advice(job, job.plan))
    return done(session)


def _options(args: Namespace, usual_encoding: str) -> Options:
    if args.date and not FIRST_YEAR <= args.date.year <= LAST_YEAR:
        raise UserError(f"--date must be in a year from {FIRST_YEAR} to {LAST_YEAR}")
    skipped = [plain_name(name) for name in args.skip]
    taken = {Spot(name): False for name in skipped} | {Spot(plain_name(n)): True for n in args.tab}
    for rows, is_taken in ((args.skip_row, False), (args.row, True)):
        taken |= {Spot(plain_name(tab), number): is_taken for tab, number in rows}
    roles = dict.fromkeys(skipped, Role.LEFT_OUT)
    return Options(
        rows=args.rows and Rows(args.rows),
        dates=args.dates and DateOrder(args.dates),
        target=args.target,
        scoring=args.scoring and Scoring(args.scoring),
        day=args.date,
        year=args.date and args.date.year,
        encoding=args.encoding,
        code_page=usual_encoding,
        roles=roles | dict.fromkeys(map(plain_name, args.player), Role.PLAYER),
        taken=taken,
    )


def _check_names(args: Namespace, incoming: Incoming) -> None:
    """Refuse a --skip or a --player that did nothing, or a slip in one would go unnoticed."""
    headings = list(dict.fromkeys(column.name for column in incoming.columns))
    columns = [*headings, *(player_under(heading).name for heading in headings)]
    tabs = [note.spot.tab for note in incoming.import_notes if note.spot]
    for option, given, known in (
        ("--skip", args.skip, columns + tabs),
        ("--player", args.player, columns),
    ):
        for name in given:
            if plain_name(name) not in map(plain_name, known):
                listed = (
                    f" The columns go by these names: {', '.join(headings)}." if headings else ""
                )
                raise UserError(
                    f"{args.file}: {option} {name!r} matches no column that is read."
                    f" Nothing was changed.{listed}"
                )


def _way_out(error: DataError) -> str:
    said = _SETTLED_BY.get(error.problem, "").format(**error.facts)
    tab = error.facts.get("tab")
    if isinstance(error, SheetError) and (columns := error.so_far.columns):
        is_about_a_column = error.problem in (DataProblem.WHICH_COLUMN, DataProblem.NO_NAME)
        if is_about_a_column and any(column.role is Role.NAMES for column in columns):
            said = _THEIR_SCORES.format(**error.facts)
        elif error.problem is DataProblem.PLAYER_COUNT and error.facts["count"] in (0, 1):
            row = int(error.place[-1]) + 1
            said = f"To leave it out, give --skip-row {f'{tab}:{row}' if tab else row!r}."
        elif error.problem is DataProblem.PLAYER_COUNT:
            said = _TOO_MANY
    return f"{said} To leave the tab out, give --skip {tab!r}.".strip() if tab else said


def _preview(job: Import, plan: Plan) -> list[str]:
    result, roster = plan.result, plan.roster
    lines = [f"Dry run: nothing was written. {imports.main_action(result) or 'No new games'}."]
    for status in Status:
        if verdicts := [verdict for verdict in result.verdicts if verdict.status is status]:
            choice = imports.choice_name(status, verdicts[0].choice, result.is_link).lower()
            name = imports.status_name(status, result.is_link)
            lines.append(f"{name}: {games_count(len(verdicts))} ({choice})")
            lines += [f"  {game_line(verdict.game, roster)}" for verdict in verdicts]
    lines += ["Groups:"] if result.groups else []
    for verdict in result.groups:
        names = ", ".join(map(roster.label, roster.members(verdict.group)))
        lines.append(f"  {verdict.group.name} ({groups.will_be_done(verdict).lower()}): {names}")
    lines.append("Players:")
    for player, other in job.answers.items():
        lines.append(f"  {job.people.name(player)} -> {roster.label(other) if other else 'new'}")
    return lines


def _how_it_was_read(incoming: Incoming) -> list[str]:
    lines = [f"{title}: {value}." for title, value in sheets.settings(incoming.read_as).values()]
    if incoming.read_as.encoding:
        lines.append("If a name's letters are wrong, give --encoding NAME, such as cp1250.")
    if taken := [column for column in incoming.columns if column.reason is None]:
        roles = (f"{column.name} ({sheets.role_name(column.role).lower()})" for column in taken)
        lines.append(f"Columns: {', '.join(roles)}.")
    left_out = [
        (f"Column {column.name}", sheets.samples(column), column.reason)
        for column in incoming.columns
        if column.reason and column.samples
    ]
    left_out += [
        (sheets.spot_name(n.spot), n.about, n.kind) for n in incoming.import_notes if n.spot
    ]
    if left_out:
        lines.append("Left out (--player, --tab and --row take one after all):")
    for name, cells, reason in left_out:
        lines.append(f"  {name}{f' ({cells})' if cells else ''}: {sheets.why_left_out(reason)}.")
    return lines + sheets.remarks(incoming.import_notes, most=None)


def _advice(job: Import, plan: Plan) -> list[str]:
    people, result = job.people, plan.result
    lines = [*imports.lookalikes(result), *map(imports.several_called, people.unsure(job.answers))]
    kept = [
        v for v in result.verdicts if v.status in _REPLACED and v.choice is usual_choice(v.status)
    ]
    lines += [f"  {v.key!r} in the file: {game_line(v.game, plan.roster)}" for v in kept]
    if kept:
        lines.append("To take the file's copies instead, import again with --replace.")
    if result.games(*_DELETED, choice=Choice.LEAVE):
        lines.append("To delete them here too, import again with --deletions.")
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
