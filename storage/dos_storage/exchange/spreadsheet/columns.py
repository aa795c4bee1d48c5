"""Works out what each column of a sheet holds, from its cells first and its heading second."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from dos_rules.names import clean_name, plain_name
from dos_storage.errors import DataProblem, column_letter
from dos_storage.exchange.incoming import Column, ImportTopic, Options, Role
from dos_storage.exchange.spreadsheet.dates import could_be_date, is_date, lacks_year
from dos_storage.exchange.spreadsheet.figures import Figures, RoleAndReason, judge_figures
from dos_storage.exchange.spreadsheet.grid import Row
from dos_storage.exchange.spreadsheet.headings import (
    Hint,
    hint_of,
    hint_within,
    means_totals,
    player_under,
    words_of,
)
from dos_storage.exchange.spreadsheet.scores import (
    has_digit,
    is_blank,
    is_formula,
    read_number,
    resembles_score,
)
from dos_storage.formats.fields import FIRST_YEAR
from dos_storage.model.players import Player

SAMPLE = 200  # rows, by which the columns are judged
SHOWN = 3  # of a column's cells, in the preview
_NUMBERED = re.compile(r"([^\W\d_]+)[\s.#:-]*\d{1,4}")  # "Round 2", "R2"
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
_DATE_PARTS = (Hint.YEAR, Hint.MONTH, Hint.DATE)


@dataclass(frozen=True)
class Columns:
    """A heading, and what each column under it is taken for. Empty columns are not listed."""

    heading: Row
    by_place: dict[int, Column]

    def having(self, *roles: Role | None) -> list[int]:
        return [place for place, column in self.by_place.items() if column.role in roles]

    def first(self, role: Role) -> int | None:
        return next(iter(self.having(role)), None)

    @cached_property
    def players(self) -> dict[int, Player]:
        return {
            place: player_under(self.by_place[place].name) for place in self.having(Role.PLAYER)
        }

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
                samples = ", ".join(column.samples)
                raise self.heading.problem(place, problem, name=column.name, samples=samples)
            if column.player in seen:
                raise self.heading.problem(place, DataProblem.REPEATED)
            seen |= {column.player} - {None}
        if len(self.having(Role.NAMES)) != len(self.having(Role.SCORES)):
            raise self.heading.problem(None, DataProblem.NO_PLAYERS)


@dataclass(eq=False)
class _Cells:
    """One column's heading and sample of cells, while its role is being worked out."""

    title: str
    cells: list[str]
    is_hidden: bool

    def __post_init__(self) -> None:
        self.hint = hint_of(self.title)
        self.filled = [cell for cell in self.cells if not is_blank(cell)]
        self.figures = Figures(self.hint, list(map(read_number, self.cells)), self.is_hidden)

    def mostly(self, test: Callable[[str], object]) -> bool:
        first = self.filled[:20]
        return 2 * sum(bool(test(cell)) for cell in first) > len(first)

    @property
    def has_numbers(self) -> bool:
        return 2 * len(self.figures.numbers) >= max(1, len(self.filled))


def find_columns(
    heading: Row, body: Sequence[Row], hidden: frozenset[int], options: Options
) -> Columns:
    sample = _sample(heading, body)
    width = max(len(row.cells) for row in (heading, *sample))
    found = {
        n: _Cells(heading.cell(n), [r.cell(n) for r in sample], n in hidden) for n in range(width)
    }
    found = {place: cells for place, cells in found.items() if cells.title or cells.filled}
    names = {n: cells.title or column_letter(n) for n, cells in found.items()}
    roles: dict[_Cells, RoleAndReason] = {}
    for place, cells in found.items():
        for name in (names[place], player_under(names[place]).name):
            if role := options.roles.get(plain_name(name)):
                roles.setdefault(cells, (role, ImportTopic.AS_ASKED))
    columns = list(found.values())
    for find in (_dates, _words, _row_for_each_player, _numbers, _empty):
        roles = find([cells for cells in columns if cells not in roles], roles) | roles
    roles |= _misspelt_scores(columns, roles)

    def column(name: str, cells: _Cells) -> Column:
        role, reason = roles[cells]
        shown = tuple(
            clean_name(cell).removesuffix(" 00:00:00")[:20] for cell in cells.filled[:SHOWN]
        )
        shown = shown[: SHOWN - 1] if len("".join(shown)) > 20 else shown  # to fit one line
        shown += ("…",) if cells.filled[len(shown) :] else ()
        player = player_under(name).id if role is Role.PLAYER else None
        return Column(name, shown, role, reason if role is Role.LEFT_OUT else None, player)

    return Columns(heading, {place: column(names[place], found[place]) for place in found})


def repeats(row: Row, heading: Row) -> bool:
    return list(map(str.casefold, row.cells)) == list(map(str.casefold, heading.cells))


def numbered_hint(cell: str) -> Hint | None:
    """Whether a cell such as "Game 3" or "R2" numbers a game or a round."""
    if not (found := _NUMBERED.fullmatch(cell)):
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


def _roles(known: dict[_Cells, RoleAndReason]) -> set[Role | None]:
    return {role for role, _reason in known.values()}


def _dates(open_: list[_Cells], known: dict[_Cells, RoleAndReason]) -> dict[_Cells, RoleAndReason]:
    """Find the column of dates, or else the columns for a day, a month and a year."""

    def is_dated(column: _Cells) -> bool:
        numbers = column.figures.numbers
        if column.has_numbers and min(numbers) > 25_000:  # a spreadsheet's own count of days
            return column.mostly(could_be_date)
        return column.mostly(could_be_date if hint_within(column.title) is Hint.DATE else is_date)

    dated = sorted(filter(is_dated, open_), key=lambda column: column.hint is not Hint.DATE)
    roles: dict[_Cells, RoleAndReason] = dict.fromkeys(
        dated, (Role.LEFT_OUT, ImportTopic.NOT_POINTS)
    )
    if Role.DATE in _roles(known):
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


def _words(open_: list[_Cells], known: dict[_Cells, RoleAndReason]) -> dict[_Cells, RoleAndReason]:
    """Find what each column of text is. Any that says nothing else is a note."""
    roles: dict[_Cells, RoleAndReason] = {}
    for column in (column for column in open_ if column.filled and not column.has_numbers):
        hint = column.hint or hint_within(column.title)
        if column.mostly(numbered_hint):
            hint = next(filter(None, map(numbered_hint, column.filled)))
        role: Role | None = _ROLES_OF_WORDS.get(hint or Hint.NOTE, Role.NOTE)
        if hint is Hint.NAMES and len(set(column.filled)) > 1:
            role = Role.NAMES
        elif column.mostly(is_formula):  # they have no saved results
            role = Role.LEFT_OUT if column.hint else Role.PLAYER
        elif column.hint is None and column.figures.numbers and role is not Role.GAME:
            role = None
        elif (role in (Role.DATE, Role.TIME) and not column.mostly(has_digit)) or (
            role not in (Role.NOTE, Role.NAMES) and role in _roles(known | roles)
        ):  # such as weekdays
            role = Role.LEFT_OUT
        roles[column] = role, ImportTopic.NOT_POINTS
    return roles


def _row_for_each_player(
    open_: list[_Cells], known: dict[_Cells, RoleAndReason]
) -> dict[_Cells, RoleAndReason]:
    """Where the players are named in the rows, find the scores that go with each name."""
    wanted = [role for role, _reason in known.values()].count(Role.NAMES)
    wanted -= [role for role, _reason in known.values()].count(Role.SCORES)
    if Role.NAMES not in _roles(known):
        return {}
    by_hint = {Hint.GAME: Role.GAME, Hint.NUMBER: Role.GAME, Hint.ROUND: Role.ROUND}
    by_hint |= {Hint.WINNER: Role.WINNER, Hint.PLACE: Role.WINNER}
    numbers = [column for column in open_ if column.has_numbers]
    rest = [column for column in numbers if column.hint not in by_hint]
    kinds = (
        [column for column in numbers if hint_within(column.title) is Hint.POINTS],
        [column for column in rest if "total" in words_of(column.title)],
        rest,
        [column for column in numbers if column.hint in (Hint.WINNER, Hint.PLACE)],
    )
    scores = next(filter(None, kinds), []) if wanted > 0 else []
    roles: dict[_Cells, RoleAndReason] = {}
    for column in open_:
        role = by_hint.get(column.hint, Role.LEFT_OUT) if column.hint else Role.LEFT_OUT
        if column in scores:
            roles[column] = Role.SCORES if len(scores) == wanted else None, None
        else:
            is_spare = role in _roles(known | roles)
            roles[column] = Role.LEFT_OUT if is_spare else role, ImportTopic.NOT_POINTS
    return roles


def _numbers(
    open_: list[_Cells], known: dict[_Cells, RoleAndReason]
) -> dict[_Cells, RoleAndReason]:
    players = [c for c, (role, _reason) in known.items() if role is Role.PLAYER and c.has_numbers]
    columns = [column for column in open_ if column.filled]
    # "Ana total" and "Ana wins" say more about a player who has a column of her own.
    first: dict[str, _Cells] = {}
    for column in sorted(
        [*players, *columns], key=lambda column: hint_within(column.title) is Hint.SUMMARY
    ):
        first.setdefault(player_under(column.title or "?").id, column)
    roles: dict[_Cells, RoleAndReason] = {
        column: (Role.LEFT_OUT, ImportTopic.SUMMARY)
        for column in columns
        if hint_within(column.title) is Hint.SUMMARY
        and first[player_under(column.title).id] is not column
    }
    columns = [column for column in columns if column not in roles]
    judged = judge_figures([c.figures for c in columns], [c.figures for c in players])
    # Of two columns that count, one headed "Round" is believed before one headed "No.".
    pairs = sorted(zip(columns, judged, strict=True), key=lambda pair: pair[0].hint is Hint.NUMBER)
    for column, (role, reason) in pairs:
        if role in (Role.GAME, Role.ROUND) and role in _roles(known | roles):
            role, reason = Role.LEFT_OUT, ImportTopic.COUNTER
        roles[column] = role if column.title or role is not Role.PLAYER else None, reason
    return roles


def _empty(open_: list[_Cells], _known: dict[_Cells, RoleAndReason]) -> dict[_Cells, RoleAndReason]:
    """An empty column under a name is a player who has yet to score."""
    return {
        column: (Role.LEFT_OUT, ImportTopic.NO_SCORES)
        if hint_within(column.title) or column.is_hidden
        else (Role.PLAYER, None)
        for column in open_
    }


def _misspelt_scores(
    columns: list[_Cells], known: dict[_Cells, RoleAndReason]
) -> dict[_Cells, RoleAndReason]:
    """A word or two among the players is likelier a bad score than a note, so it is refused."""
    scored = [n for n, column in enumerate(columns) if known[column][0] is Role.PLAYER]
    return {
        column: (Role.PLAYER, None)
        for place, column in enumerate(columns)
        if known[column] == (Role.NOTE, ImportTopic.NOT_POINTS)
        and column.title
        and hint_within(column.title) is None
        and scored
        and (
            any(map(resembles_score, column.filled))
            or (len(column.filled) < 3 and (scored[0] < place < scored[-1] or not scored[1:]))
        )
    }
