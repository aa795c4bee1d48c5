"""Defines the commands and their flags."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from datetime import date
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from dos_app.cli import launch
from dos_app.errors import UserError
from dos_rules import HouseRules
from dos_rules.scoring import MAX_TARGET, MAX_WILD_POINTS


class _Parser(ArgumentParser):
    """An argument parser that raises `UserError`, where argparse would print and exit."""

    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message} (see '{self.prog} --help')")


def _up_to(most: int, least: int = 0) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not text.isdecimal() or len(text) > 9 or not least <= int(text) <= most:
            raise ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")
        return int(text)

    return read


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a date written as 2026-03-31") from None


def _row(text: str) -> tuple[str, int]:
    tab, _colon, number = text.rpartition(":")
    return tab, _up_to(2**20, 1)(number)


def _encoding(name: str) -> str:
    try:
        b"a".decode(name, "ignore")
    except (LookupError, ValueError):
        raise ArgumentTypeError(f"{name!r} is not an encoding, such as utf-8 or cp1250") from None
    return name


def _later(module: str, function: str = "run") -> Callable[[Namespace], int]:
    """Name a command's function without importing it yet, so that the app starts sooner."""
    return lambda args: getattr(import_module(f"dos_app.cli.{module}"), function)(args)


def parse(argv: Sequence[str] | None) -> Namespace:
    parser = _Parser(
        prog="dos-companion",
        description="Score keeper and referee for DOS. With no command, opens the app.",
        epilog="DOS_COMPANION_DATA names the data folder.",
    )
    parser.add_argument("--port", type=_up_to(65535), metavar="N", help="serve on this port")
    parser.add_argument("--no-open", action="store_true", help="do not open the browser")
    parser.add_argument("--version", action="store_true", help="print the version")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--window", action="store_true", help="open a desktop window instead")
    where.add_argument("--lan", action="store_true", help="also serve phones on this network")
    parser.set_defaults(run=launch.app)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, run: Callable[[Namespace], int], about: str) -> ArgumentParser:
        added = commands.add_parser(name, help=about, description=about)
        added.set_defaults(run=run)
        if name in ("check", "turn", "history", "standings"):
            added.add_argument("--json", action="store_true", help="print JSON")
        return added

    score = command("score", _later("referee", "score"), "add up leftover cards")
    score.add_argument("cards", nargs="+", metavar="CARD", help="as in 3 4 DOS '#'")

    check = command("check", _later("referee", "check"), "judge one match")
    check.add_argument(
        "cards",
        nargs="+",
        metavar="CARD",
        help="the Center Row card, then those played on it; or - to read one play a line",
    )

    turn = command("turn", _later("referee", "turn"), "list the legal matches and the best turn")
    for flag in ("--row", "--hand"):
        turn.add_argument(flag, nargs="+", action="extend", required=True, metavar="CARD")

    points, usual = _up_to(MAX_WILD_POINTS), HouseRules()
    for counting in (score, turn):
        for flag, n in (("--wild-dos", usual.wild_dos), ("--wild-number", usual.wild_number)):
            counting.add_argument(flag, type=points, default=n, metavar="N", help=f"({n})")
        counting.add_argument("--decks", type=int, choices=(1, 2), default=1, help="(1)")

    command("history", _later("games", "history"), "list every game, newest first")

    standings = command("standings", _later("standings"), "rank the players, best first")
    for flag, end in (("--from", "first"), ("--to", "last")):
        about = f"the {end} day that counts, as in 2026-03-31"
        standings.add_argument(flag, dest=end, type=_day, metavar="DATE", help=about)
    about = "most wins, the default; or skill, which is wins against those that chance would give"
    standings.add_argument("--by", choices=("wins", "skill"), default="wins", help=about)
    standings.add_argument("--group", metavar="NAME", help="only this group's games and members")

    export = command("export", _later("games", "export"), "write a backup, or a sheet of rounds")
    kinds = export.add_mutually_exclusive_group()
    for kind, about in (("xlsx", "write a spreadsheet"), ("csv", "write it as CSV instead")):
        kinds.add_argument(f"--{kind}", action="store_const", dest="kind", const=kind, help=about)
    export.set_defaults(kind="json")
    export.add_argument("file", metavar="FILE", help="- is standard output")

    restore = command("import", _later("importing"), "add a backup, link, sheet or BG Stats file")
    for flag, about in (
        ("--dry-run", "say what would happen, and write nothing"),
        ("--replace", "where copies differ the file wins, and its deleted games come back"),
        ("--deletions", "move to Recently deleted the games that the file says were deleted"),
        ("--same-names", "take a backup's unknown player for the stored one of that name"),
    ):
        restore.add_argument(flag, action="store_true", help=about)
    for flag, choices, about in (
        ("--dates", ("dmy", "mdy"), "whether a sheet has the day or the month first"),
        ("--rows", ("games", "rounds", "totals", "wins", "places"), "what a row of a sheet is"),
        ("--scoring", ("winner", "lowest"), "whether a sheet's highest or lowest score wins"),
    ):
        restore.add_argument(flag, type=str.lower, choices=choices, help=about)
    for flag, about in (
        ("--skip", "leave out a sheet's column or tab"),
        ("--player", "take a column for a player"),
        ("--tab", "take a tab that would be left out"),
    ):
        restore.add_argument(flag, action="append", default=[], metavar="NAME", help=about)
    for flag, about in (("--skip-row", "leave out a row"), ("--row", "take a row of scores")):
        restore.add_argument(
            flag, action="append", default=[], type=_row, metavar="[TAB:]N", help=about
        )
    about = "the day for games that have none, and the year for dates without one"
    restore.add_argument("--date", type=_day, metavar="DATE", help=about)
    restore.add_argument("--encoding", type=_encoding, metavar="NAME", help="such as cp1250")
    target = _up_to(MAX_TARGET, 1)
    restore.add_argument("--target", type=target, metavar="N", help="of a sheet's games (200)")
    restore.add_argument("file", metavar="FILE", help="or a link; - is standard input")

    link = command("link", _later("link"), "print a link that holds some games")
    link.add_argument("address", metavar="ADDRESS", help="of the offline app that is to open it")
    link.add_argument("games", nargs="+", metavar="GAME_ID", help="as 'history --json' gives it")

    site = command("site", launch.site, "write the offline phone app as a static site")
    site.add_argument("folder", type=Path, metavar="FOLDER")
    site.add_argument("--address", help="where it will be, so that every chat can show its icon")

    args, rest = parser.parse_known_args(argv)
    # argparse ends a list of cards at the first flag; people put flags anywhere.
    if rest and (not hasattr(args, "cards") or any(word.startswith("-") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if rest:
        args.cards += rest
    return args
