"""Reads the rows of a block. Each becomes a `Line` of scores, or is left out with its reason."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from dos_rules import HouseRules
from dos_rules.game import MAX_PLAYERS, as_teams
from dos_rules.names import clean_name, plain_name
from dos_rules.scoring import PlayerId, Side
from dos_storage.errors import DataProblem
from dos_storage.exchange.incoming import (
    ImportNote,
    ImportTopic,
    Options,
    Role,
    Spot,
    spelling_for_id,
)
from dos_storage.exchange.spreadsheet.blocks import Block
from dos_storage.exchange.spreadsheet.columns import numbered_hint, repeats
from dos_storage.exchange.spreadsheet.dates import DITTO, Dates, could_be_date, is_date, with_year
from dos_storage.exchange.spreadsheet.figures import SMALL
from dos_storage.exchange.spreadsheet.grid import Row
from dos_storage.exchange.spreadsheet.headings import (
    Hint,
    hint_of,
    means_totals,
    named_player,
    words_of,
)
from dos_storage.exchange.spreadsheet.scores import (
    MARKS,
    has_digit,
    is_blank,
    is_formula,
    read_number,
    read_score,
)
from dos_storage.exchange.spreadsheet.totals import RowsAbove
from dos_storage.exchange.spreadsheet.winner_list import names_in, sides_in
from dos_storage.model.players import Player

_TIME_OF_DAY = re.compile(r"^(1\d|2[0-3]):[0-5]\d|[ap]\.? ?m", re.IGNORECASE)
_SUMS_A_RANGE = re.compile(r"=(SUM|AVERAGE|MAX|MIN|COUNT\w*)\(.*:", re.IGNORECASE)
LAST_ROWS = 4  # among which a totals row is looked for, where rows have no date or number


@dataclass
class Line:
    """The scores of one row, with the date and the game that they belong to."""

    row: Row
    scores: dict[PlayerId, int]  # without the empty cells
    when: datetime | None  # its own date, or else the last one above it
    game: str
    round: int | None
    note: str
    winner: PlayerId | None  # whom the sheet names
    teams: tuple[Side, ...] = ()


class LineReader:
    """Reads one block's lines, and collects its players and the rows that it leaves out."""

    def __init__(self, block: Block, options: Options, left_out: list[ImportNote]) -> None:
        self._block, self._options, self._left_out = block, options, left_out
        self._columns = columns = block.columns
        self.players = {player.id: player for player in columns.players.values()}
        self._named = list(columns.pairs.items())
        results = (Role.WINNER,) if columns.is_winner_list else (Role.PLAYER, Role.SCORES)
        self._scored = columns.having(*results)
        self._game, self._round = columns.first(Role.GAME), columns.first(Role.ROUND)
        winners = [n for n in columns.pairs if hint_of(columns.heading.cell(n)) is Hint.WINNER]
        self._winner = next(iter(columns.having(Role.WINNER) or winners), None)
        self._notes = columns.having(Role.NOTE)
        self._labels = columns.having(Role.DATE, Role.GAME, Role.ROUND)
        self._above, self._are_labelled = RowsAbove(), True
        self._names_games = any("dos" in words_of(row.cell(self._game)) for row in block.rows)
        self._rows, self._date = _with_one_date_column(block)
        self.dates = Dates(
            [r for r in self._rows if self._choice(r) is not False], self._date, options
        )

    def lines(self) -> Iterator[Line]:
        for row in self._block.titles:
            if not _is_day(row):
                self._leave_out(row, ImportTopic.TITLE)
        lines = self._one_for_each_row()
        return _joined_by_game(lines, self._options) if len(self._named) == 1 else lines

    def _one_for_each_row(self) -> Iterator[Line]:
        clock, when, game = self._columns.first(Role.TIME), None, ""
        if not any(_TIME_OF_DAY.search(row.cell(clock)) for row in self._rows):  # it is a duration
            clock = None
        for row in self._rows:
            if repeats(row, self._columns.heading):
                continue
            reason = self._reason_to_leave_out(row)
            if reason is None or (reason is ImportTopic.NO_SCORES and self._has_date(row)):
                when = self.dates.read(row, clock) or when
            if reason in (None, ImportTopic.NO_SCORES):
                game = row.cell(self._game) or game
                game = row.cells[0] if numbered_hint(row.cells[0]) is Hint.GAME else game
            if reason is not None:
                if not _is_day(row):
                    self._leave_out(row, reason)
                continue
            is_listed = self._columns.is_winner_list
            scores, teams = self._places(row) if is_listed else (self._scores(row), ())
            self._above.add(scores)
            self._are_labelled &= any(map(row.cell, self._labels))
            note = " · ".join(filter(None, map(row.cell, self._notes)))
            number = read_score(re.sub(r"^\D+", "", row.cell(self._round)))
            yield Line(row, scores, when, game, number, note, self._winner_in(row, scores), teams)

    def _choice(self, row: Row) -> bool | None:
        """Whether the user has asked for the row to be taken, or left out."""
        taken = self._options.taken
        in_any_tab = taken.get(Spot("", row.number))
        return (
            taken.get(Spot(plain_name(self._block.tab), row.number), in_any_tab) if taken else None
        )

    def _has_date(self, row: Row) -> bool:
        return could_be_date(row.cell(self._date))

    def _reason_to_leave_out(self, row: Row) -> ImportTopic | None:
        if (choice := self._choice(row)) is False:
            return ImportTopic.AS_ASKED
        cells = [row.cell(place) for place in self._scored]
        if all(map(is_blank, cells)) or _is_subheading(row):
            return ImportTopic.NO_SCORES
        if choice:
            return None
        if not self._named and all(is_blank(cell) or read_score(cell) == 0 for cell in cells):
            return ImportTopic.NO_SCORES
        if self._names_games and "dos" not in (words_of(row.cell(self._game)) or ["dos"]):
            return ImportTopic.OTHER_GAME
        if self._is_summary(row, cells):
            self._above.start_again()
            return ImportTopic.SUMMARY
        return None

    def _is_summary(self, row: Row, cells: list[str]) -> bool:
        """Whether the row is totals or the like. A word in a note does not decide that."""
        labels = [label for label in map(row.cell, self._labels) if label not in ("", *DITTO)]
        untitled = (cell for n, cell in enumerate(row.cells) if not self._columns.heading.cell(n))
        is_numbered = any(has_digit(label) and not means_totals(label) for label in labels)
        if is_numbered and not any(map(means_totals, labels)):
            return False
        filled = [cell for cell in cells if cell]
        if any(map(means_totals, (*labels, *untitled, *cells))) or all(
            map(_SUMS_A_RANGE.match, filled)
        ):
            return True
        if self._named:
            return False
        above, players = self._above, self._columns.players
        figures = {player.id: read_number(row.cell(n)) or 0 for n, player in players.items()}
        if labels or not above.count:  # it has some other word, or follows the totals
            return not self._names_games and above.are_summed_up_in(figures)
        if not above.add_up_to(figures):
            return False
        if self._are_labelled and self._labels:
            return above.count > 1 or (row is self._rows[-1] and max(figures.values()) > SMALL)
        # Nothing sets it apart, so it must be at the end or have a note that says so.
        is_set_apart = row.number >= self._rows[-LAST_ROWS:][0].number
        is_set_apart |= any(means_totals(row.cell(place)) for place in self._notes)
        return is_set_apart and above.count > 1 and not above.could_be_totals and len(filled) > 1

    def _scores(self, row: Row) -> dict[PlayerId, int]:
        columns = [(place, player) for place, player in self._columns.players.items()]
        for names, place in self._named:
            if not is_blank(row.cell(place)):
                columns.append((place, self._player(row.cell(names), row, names)))
        scores = {}
        for place, player in columns:
            if not is_blank(cell := row.cell(place)):
                if (score := read_score(cell)) is None:
                    if is_formula(cell):
                        raise row.problem(place, DataProblem.NO_SAVED_RESULT)
                    raise row.problem(place, DataProblem.NOT_A_SCORE)
                if player.id in scores:
                    raise row.problem(None, DataProblem.REPEATED, value=player.name)
                scores[player.id] = score
        return scores

    def _places(self, row: Row) -> tuple[dict[PlayerId, int], tuple[Side, ...]]:
        """A row of a list of winners: 1 for those who won and 2 for the others, and any teams."""
        place = self._columns.having(Role.NAMES)[0]
        names = sides_in(row.cell(place)) or [[""]]
        sides = [[self._player(name, row, place).id for name in side] for side in names]
        seats = [seat for side in sides for seat in side]
        if twice := [seat for seat in seats if seats.count(seat) > 1]:
            raise row.problem(None, DataProblem.REPEATED, value=self.players[twice[0]].name)
        winners = {self._among(seats, name) for name in names_in(row.cell(self._winner))}
        if None in winners or not winners:
            raise row.problem(self._winner, DataProblem.NOT_AT_TABLE)
        return {seat: 1 if seat in winners else 2 for seat in seats}, as_teams(sides)

    def _player(self, name: str, row: Row, place: int) -> Player:
        if not clean_name(name):
            raise row.problem(place, DataProblem.MISSING)
        player = named_player(name, spelling_for_id(name))
        return self.players.setdefault(player.id, player)

    def _winner_in(self, row: Row, scores: dict[PlayerId, int]) -> PlayerId | None:
        """The player whom the winner's cell names or marks."""
        if not (cell := row.cell(self._winner)):
            return None
        if len(self._named) == 1 and read_score(MARKS.get(cell.lower(), cell)) == 1:
            return next(iter(scores))  # a mark, or the first place, in this player's own row
        return self._among(scores if self._named else self.players, cell)

    def _among(self, seated: Iterable[PlayerId], written: str) -> PlayerId | None:
        """The player who is named, in full or by a start that fits no other."""
        named = plain_name(written.strip("!.* "))
        names = {plain_name(self.players[player].name): player for player in seated}
        fitting = [player for name, player in names.items() if named and name.startswith(named)]
        is_own_row = len(self._named) == 1
        return names.get(named) or (fitting[0] if len(fitting) == 1 and not is_own_row else None)

    def _leave_out(self, row: Row, reason: ImportTopic) -> None:
        words = ", ".join(cell for cell in row.cells if cell)
        if has_digit(words) or reason is ImportTopic.AS_ASKED:
            spot = Spot(self._block.tab, row.number)
            self._left_out.append(ImportNote(reason, clean_name(words[:60]), spot))


def _only_cell(row: Row) -> str:
    filled = [cell for cell in row.cells if cell]
    return filled[0] if len(filled) == 1 else ""


def _is_day(row: Row) -> bool:
    """Whether the row is nothing but a date, which the rows under it then have."""
    return read_score(cell := _only_cell(row)) is None and is_date(cell)


def _is_subheading(row: Row) -> bool:
    """Whether the row is only words in its first cell, where a player's column may begin."""
    first = row.cells[0]
    return (
        not row.cells[1:]
        and read_number(first) is None
        and (len(first) > 4 or not has_digit(first))
    )


def _with_one_date_column(block: Block) -> tuple[Sequence[Row], int | None]:
    """Gather the dates in one column: from subheadings, the tab's name, or a day and a month."""
    columns, heading = block.columns, block.columns.heading
    if len(parts := columns.having(Role.DATE)) == 1:
        return block.rows, parts[0]
    order = {Hint.YEAR: 0, Hint.MONTH: 1}
    parts.sort(key=lambda place: order.get(hint_of(heading.cell(place)) or Hint.DATE, 2))
    above = [Row(0, (block.tab,)), *block.titles]
    waiting = next((_only_cell(row) for row in reversed(above) if _is_day(row)), "")
    column, dated = max(len(row.cells) for row in (heading, *block.rows)), []
    for row in block.rows:
        if _is_day(row):
            waiting = _only_cell(row)
            continue
        if parts and all(pieces := list(map(row.cell, parts))) and has_digit(pieces[-1]):
            if len(pieces) == 2 and hint_of(heading.cell(parts[0])) is Hint.YEAR:
                waiting = with_year(pieces[1], pieces[0])
            else:
                waiting = "-".join(pieces) if len(pieces) > 2 else ".".join(pieces[::-1])
        if waiting and not _is_subheading(row) and not repeats(row, heading):
            row, waiting = row._replace(cells=(*map(row.cell, range(column)), waiting)), ""
        dated.append(row)
    return dated, column


def _joined_by_game(lines: Iterator[Line], options: Options) -> Iterator[Line]:
    """Join the rows of a sheet that has one for each player. A name seen again starts anew."""
    joined: dict[object, list[Line]] = {}
    number = None
    for line in lines:
        line.round = number = line.round or number
        alike = joined.setdefault((line.when, line.game, line.round), [])
        if alike and alike[-1].scores.keys().isdisjoint(line.scores):
            last = alike[-1]
            last.scores |= line.scores
            if len(last.scores) > MAX_PLAYERS:
                raise line.row.problem(None, DataProblem.UNNUMBERED_GAMES)
            last.winner = last.winner or line.winner
            last.note = " · ".join(
                dict.fromkeys(filter(None, [*last.note.split(" · "), line.note]))
            )
        else:
            alike.append(line)
    target = options.target or HouseRules.target
    for alike in joined.values():
        for line in alike:
            # Four players of whom two reach the target may be two games of two.
            has_two_winners = sum(score >= target for score in line.scores.values()) > 1
            may_be_two = has_two_winners and len(line.scores) > 3 and not (line.game or line.round)
            if line.scores.keys() != alike[0].scores.keys() or (may_be_two and not options.scoring):
                raise line.row.problem(None, DataProblem.UNNUMBERED_GAMES)
        yield from alike
