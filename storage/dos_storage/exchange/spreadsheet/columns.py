"""Works out what each column of a sheet holds, from its cells first and its heading second."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from dos_rules.names import clean_name, plain_name
from dos_storage.errors import DataError, DataProblem, column_letter
from dos_storage.exchange.incoming import Column, ImportTopic, Options, Role
from dos_storage.exchange.spreadsheet.cells import Cells, Roles, having
from dos_storage.exchange.spreadsheet.dates import could_be_date, is_date, lacks_year
from dos_storage.exchange.spreadsheet.doubtful_players import doubtful_players
from dos_storage.exchange.spreadsheet.figures import judge_figures, keeps_total
from dos_storage.exchange.spreadsheet.grid import Row
from dos_storage.exchange.spreadsheet.headings import (
    TOTALS,
    Hint,
    hint_of,
    hint_within,
    means_totals,
    player_under,
)
from dos_storage.exchange.spreadsheet.named_in_rows import find_names, find_their_scores, pair_up
from dos_storage.exchange.spreadsheet.scores import (
    has_digit,
    is_blank,
    is_formula,
    resembles_score,
)
from dos_storage.exchange.spreadsheet.winner_list import find_winner_list
from dos_storage.formats.fields import FIRST_YEAR
from dos_storage.model.players import Player

SAMPLE = 200  # rows, by which the columns are judged
SHOWN = 3  # of a column's cells, in the preview
_NUMBERED = re.compile(r"([^\W\d_]+)[\s.#:-]*\d{1,4}")  # "Round 2", "R2"
_NUMBER_WITHIN = re.compile(r"([\u3040-\ud7af]*\d{1,4}[\u3040-\ud7af]+)")  # 第2回, with no spaces
_ROLES_OF_WORDS = {
    Hint.NOTE: Role.NOTE,
    Hint.WINNER: Role.WINNER,
    Hint.TIME: Role.TIME,
    Hint.ROUND: Role.ROUND,
    Hint.GAME: Role.GAME,
    Hint.DATE: Role.DATE,
    **dict.fromkeys((Hint.DETAIL, Hint.PLACE, Hint.SUMMARY, Hint.MEASURE), Role.LEFT_OUT),
    **dict.fromkeys((Hint.MONTH, Hint.YEAR, Hint.SESSION), Role.LEFT_OUT),
}
_LARGE = 5_000  # beside scores below this, a number such as 46025 is a spreadsheet's count of days
_DATE_PARTS = (Hint.YEAR, Hint.MONTH, Hint.DATE)


@dataclass(frozen=True)
class Columns:
    """A heading, and what each column under it is taken for. Empty columns are not listed."""

    heading: Row
    by_place: dict[int, Column]
    of_words: frozenset[int]  # the places of those that have no number
    is_winner_list: bool  # its one column of names has all who played a game in one cell

    def having(self, *roles: Role | None) -> list[int]:
        return [place for place, column in self.by_place.items() if column.role in roles]

    def first(self, role: Role) -> int | None:
        return next(iter(self.having(role)), None)

    @cached_property
    def players(self) -> dict[int, Player]:
        return {
            place: player_under(self.by_place[place].name) for place in self.having(Role.PLAYER)
        }

    @cached_property
    def pairs(self) -> dict[int, int]:
        """For each column of names, the column of their scores."""
        names, scores = (
            {place: self.heading.cell(place) for place in self.having(role)}
            for role in (Role.NAMES, Role.SCORES)
        )
        return pair_up(names, scores)

    @property
    def has_scores(self) -> bool:
        return len(self.having(Role.PLAYER, None)) >= 2 or bool(self.having(Role.NAMES))

    def check(self) -> None:
        """Raise `DataError` if the user must say what a column is, or mend its heading."""
        seen = set()
        for place, column in self.by_place.items():
            if column.role is None:
                is_named = bool(self.heading.cell(place))
                problem = DataProblem.WHICH_COLUMN if is_named else DataProblem.NO_NAME
                problem = DataProblem.MAYBE_NAMES if place in self.of_words else problem
                samples = ", ".join(column.samples)
                raise self.heading.problem(place, problem, name=column.name, samples=samples)
            if column.player in seen:
                raise self.heading.problem(place, DataProblem.REPEATED)
            seen |= {column.player} - {None}
        paired = {*self.pairs, *self.pairs.values()}
        for place in self.having(Role.NAMES, Role.SCORES):
            if place not in paired and not self.is_winner_list:
                name = self.by_place[place].name
                raise DataError(DataProblem.UNPAIRED, ("columns", place), heading=name)


def find_columns(
    heading: Row, body: Sequence[Row], hidden: frozenset[int], options: Options
) -> Columns:
    sample = _sample(heading, body)
    width = max(len(row.cells) for row in (heading, *sample))
    found = {
        n: Cells(heading.cell(n), [r.cell(n) for r in sample], n in hidden) for n in range(width)
    }
    found = {place: cells for place, cells in found.items() if cells.title or cells.filled}
    names = {n: cells.title or column_letter(n) for n, cells in found.items()}
    roles: Roles = {}
    worded = {plain_name(cells.title) for cells in found.values() if cells.has_words}
    for place, cells in found.items():
        player = player_under(names[place]).name  # "Ana" stands for "Ana's score" too
        for name in (names[place], *([] if plain_name(player) in worded else [player])):
            if role := options.roles.get(plain_name(name)):
                roles.setdefault(cells, (role, ImportTopic.AS_ASKED))
    columns = list(found.values())
    roles |= _dates([cells for cells in columns if cells not in roles], roles)
    roles |= (winner_list := find_winner_list([c for c in columns if c not in roles], roles))
    for find in (find_names, _words, find_their_scores, _numbers, _empty):
        roles |= find([cells for cells in columns if cells not in roles], roles)
    roles |= doubtful_players(roles)
    roles |= _misspelt_scores(columns, roles)

    def column(name: str, cells: Cells) -> Column:
        role, reason = roles[cells]
        shown = tuple(
            clean_name(cell).removesuffix(" 00:00:00")[:20] for cell in cells.filled[:SHOWN]
        )
        shown = shown[: SHOWN - 1] if len("".join(shown)) > 20 else shown  # to fit one line
        shown += ("…",) if cells.filled[len(shown) :] else ()
        player = player_under(name).id if role is Role.PLAYER else None
        return Column(name, shown, role, reason if role is Role.LEFT_OUT else None, player)

    by_place = {place: column(names[place], found[place]) for place in found}
    of_words = frozenset(n for n, cells in found.items() if not cells.figures.numbers)
    return Columns(heading, by_place, of_words, bool(winner_list))


def repeats(row: Row, heading: Row) -> bool:
    return list(map(str.casefold, row.cells)) == list(map(str.casefold, heading.cells))


def numbered_hint(cell: str) -> Hint | None:
    """Whether a cell such as "Game 3" or "R2" numbers a game or a round."""
    if not (found := _NUMBERED.fullmatch(cell) or _NUMBER_WITHIN.fullmatch(cell)):
        return None
    hint = {"r": Hint.ROUND, "g": Hint.GAME}.get(found[1].lower()) or hint_of(found[1])
    return hint if hint in (Hint.ROUND, Hint.GAME) else None


def _sample(heading: Row, body: Sequence[Row]) -> list[Row]:
    """The first rows, and the first few of any column that is empty until later."""
    sample, filled = list[Row](), [0] * max((len(row.cells) for row in body), default=0)
    for row in body:
        places = [place for place, cell in enumerate(row.cells) if not is_blank(cell)]
        if not places or (len(sample) >= SAMPLE and all(filled[n] >= 5 for n in places)):
            continue
        first = row.cells[places[0]]
        is_label = len(places) == 1 and not resembles_score(first)
        if not (is_label or means_totals(first) or repeats(row, heading)):
            sample.append(row)
            for place in places:
                filled[place] += 1
    return sample


def _dates(open_: list[Cells], known: Roles) -> Roles:
    """Find the column of dates, or else the columns for a day, a month and a year."""

    def is_dated(column: Cells) -> bool:
        if hint_within(column.title) is Hint.DATE:
            return column.mostly(could_be_date)
        if column.has_numbers and min(column.figures.numbers) > 25_000:
            is_alone = all(other is column for other in large)
            return (is_alone or column.hint is Hint.TIME) and column.mostly(could_be_date)
        return column.mostly(is_date)

    large = [
        column
        for column in (*open_, *having(known, Role.PLAYER))
        if not hint_within(column.title) and max(column.figures.numbers, default=0) > _LARGE
    ]
    dated = sorted(
        filter(is_dated, open_), key=lambda c: (c.hint is not Hint.DATE, c.mostly(lacks_year))
    )
    roles: Roles = dict.fromkeys(dated, (Role.LEFT_OUT, ImportTopic.NOT_POINTS))
    if having(known, Role.DATE):
        return roles
    if dated:
        years = [column for column in open_ if column.hint is Hint.YEAR and column.has_numbers]
        years = [column for column in years if min(column.figures.numbers) >= FIRST_YEAR]
        needed = years[:1] if dated[0].mostly(lacks_year) else []
        return roles | dict.fromkeys([dated[0], *needed], (Role.DATE, None))
    ranges = {Hint.YEAR: range(1970, 2200), Hint.MONTH: range(1, 13), Hint.DATE: range(1, 32)}
    parts = [
        column
        for column in open_
        if column.hint in _DATE_PARTS
        and all(number in ranges[column.hint] for number in column.figures.numbers)
    ]
    is_whole = {column.hint for column in parts} >= {Hint.MONTH, Hint.DATE}
    return dict.fromkeys(parts if is_whole else (), (Role.DATE, None))


def _words(open_: list[Cells], known: Roles) -> Roles:
    """Find what each column of text is. Any that says nothing else is a note."""
    roles: Roles = {}
    for column in (column for column in open_ if column.filled and not column.has_numbers):
        hint = column.hint or hint_within(column.title)
        if hint is Hint.DATE and not (column.hint or any(map(could_be_date, column.filled[:20]))):
            hint = Hint.DETAIL  # "Meta data"
        if column.mostly(numbered_hint):
            hint = next(filter(None, map(numbered_hint, column.filled)))
        role: Role | None = _ROLES_OF_WORDS.get(hint or Hint.NOTE, Role.NOTE)
        if column.mostly(is_formula):  # they have no saved results
            role = Role.LEFT_OUT if column.hint else Role.PLAYER
        elif column.hint is None and column.figures.numbers and role is not Role.GAME:
            role = None
        elif (role in (Role.DATE, Role.TIME) and not column.mostly(has_digit)) or (
            role is not Role.NOTE and having(known | roles, role)
        ):  # such as weekdays
            role = Role.LEFT_OUT
        roles[column] = role, ImportTopic.NOT_POINTS
    return roles


def _whose(column: Cells) -> str:
    return plain_name(player_under(column.title or "?").name)


def _numbers(open_: list[Cells], known: Roles) -> Roles:
    players = [c for c, (role, _reason) in known.items() if role is Role.PLAYER and c.has_numbers]
    columns = [column for column in open_ if column.filled]
    # "Ana total" and "Ana wins" say more about a player who has a column of her own.
    first: dict[str, Cells] = {}
    for column in sorted(
        [*players, *columns], key=lambda column: hint_within(column.title) is Hint.SUMMARY
    ):
        first.setdefault(_whose(column), column)
    roles: Roles = {
        column: (None, None)
        if TOTALS & column.terms and not keeps_total(column.figures, hers.figures)
        else (Role.LEFT_OUT, ImportTopic.SUMMARY)
        for column in columns
        if hint_within(column.title) is Hint.SUMMARY
        and (hers := first[_whose(column)]) is not column
    }
    columns = [column for column in columns if column not in roles]
    judged = judge_figures([c.figures for c in columns], [c.figures for c in players])
    # Of two columns that count, one headed "Round" is believed before one headed "No.".
    pairs = sorted(zip(columns, judged, strict=True), key=lambda pair: pair[0].hint is Hint.NUMBER)
    for column, (role, reason) in pairs:
        if role in (Role.GAME, Role.ROUND) and having(known | roles, role):
            role, reason = Role.LEFT_OUT, ImportTopic.COUNTER
        roles[column] = role if column.title or role is not Role.PLAYER else None, reason
    return roles


def _empty(open_: list[Cells], _known: Roles) -> Roles:
    """An empty column under a name is a player who has yet to score."""
    return {
        column: (Role.LEFT_OUT, ImportTopic.NO_SCORES)
        if hint_within(column.title) or column.is_hidden
        else (Role.PLAYER, None)
        for column in open_
    }


def _misspelt_scores(columns: list[Cells], known: Roles) -> Roles:
    """A word or two among the players is likelier a bad score than a note, so it is refused."""
    scored = [n for n, column in enumerate(columns) if known[column][0] is Role.PLAYER]
    have_scores = {_whose(column) for column in columns if column.has_numbers}
    return {
        column: (Role.PLAYER, None)
        for place, column in enumerate(columns)
        if known[column] == (Role.NOTE, ImportTopic.NOT_POINTS)
        and column.title
        and hint_within(column.title) is None
        and _whose(column) not in have_scores
        and scored
        and (
            any(map(resembles_score, column.filled))
            or (len(column.filled) < 3 and (scored[0] < place < scored[-1] or not scored[1:]))
        )
    }
