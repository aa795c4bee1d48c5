"""Reads a list of winners: a sheet with no scores, on which one cell names all who played."""

import re

from dos_rules.names import plain_name
from dos_storage.exchange.incoming import ImportTopic, Role
from dos_storage.exchange.spreadsheet.cells import Cells, Roles, having
from dos_storage.exchange.spreadsheet.headings import Hint, hint_within
from dos_storage.exchange.spreadsheet.known_words import KNOWN


def _any_of(kind: str) -> str:
    return "|".join(map(re.escape, KNOWN[kind].split()))


# The words are in lower case only, since Y and V can be initials.
_AGAINST = re.compile(rf"\s(?:(?i:vs|versus)|{_any_of('against')})\.?\s")
_COMMA = re.compile(r"[,;/|\n\u3001\uff0c]")
_AND = re.compile(rf"[&+\uff06]|\s(?:{_any_of('and')})\s")


def names_in(cell: str) -> list[str]:
    names = re.split("|".join(mark.pattern for mark in (_AGAINST, _COMMA, _AND)), cell)
    return [name.strip() for name in names if plain_name(name)]


def sides_in(cell: str) -> list[list[str]]:
    """The names by side. "Ana & Cy v Ben" and "Ana & Cy, Ben & Di" have teams; a list has none."""
    if len(sides := _AGAINST.split(cell)) == 1:
        sides = _COMMA.split(cell)
        if sum(bool(_AND.search(side)) for side in sides) < 2:
            sides = names_in(cell)
    return list(filter(None, map(names_in, sides)))


def find_winner_list(open_: list[Cells], known: Roles) -> Roles:
    """Find the winners, and the column that lists them among others. Numbers are then no scores."""
    hints = {column: hint_within(column.title) for column in open_}
    told = [*having(known, Role.PLAYER), *having(known, Role.NAMES)]
    words = [column for column in (*told, *open_) if column.has_words]
    numbers = [column for column in (*told, *open_) if column.has_numbers]
    winners = having(known, Role.WINNER) or [c for c in words if hints.get(c) is Hint.WINNER]
    tables = [column for column in words if winners and _lists_them(column, winners[0])]
    has_scores = sum(hints.get(column) in (None, Hint.POINTS) for column in numbers) > 1
    has_rows_of_names = any(hints.get(c) is Hint.NAMES for c in words if c not in tables + winners)
    if not tables or has_scores or has_rows_of_names:
        return {}
    roles: Roles = dict.fromkeys(numbers, (Role.LEFT_OUT, ImportTopic.NOT_POINTS))
    return roles | {tables[0]: (Role.NAMES, None), winners[0]: (Role.WINNER, None)}


def _lists_them(column: Cells, winners: Cells) -> bool:
    """Whether at least half of the cells beside a winner have that name, and someone else's."""

    def people(cell: str) -> set[str]:
        return {*map(plain_name, names_in(cell.strip("!.* ")))}

    pairs = zip(winners.cells, column.cells, strict=True)
    fits = [people(won) < people(cell) for won, cell in pairs if people(won)]
    return 2 * sum(fits) >= len(fits) > 0
