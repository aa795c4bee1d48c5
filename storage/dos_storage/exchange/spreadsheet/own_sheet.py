"""Reads the app's own spreadsheet back.

An earlier release wrote no house rules in it, so those that it lacks are found from its figures.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import product

from dos_rules import Adjustment, Deal, Game, Rank, Round, parse_cards
from dos_rules.changes import past_game, set_dealer
from dos_rules.corrections import with_dealers
from dos_rules.errors import ChangeError
from dos_rules.names import AND, clean_name
from dos_rules.scoring import PlayerId
from dos_rules.variants import WAYS_WITH_POINTS, leaders_by_scoring, scoring_of
from dos_storage.errors import DataError, DataProblem
from dos_storage.exchange.incoming import (
    ImportNote,
    ImportTopic,
    Options,
    Spot,
    once_a_team,
    revisions,
    spelling_for_id,
)
from dos_storage.exchange.sheet_export.rows import RULE_COLUMNS, points_of
from dos_storage.exchange.spreadsheet.blocks import TITLE_ROWS
from dos_storage.exchange.spreadsheet.columns import repeats
from dos_storage.exchange.spreadsheet.dates import Dates
from dos_storage.exchange.spreadsheet.grid import Grid, Row
from dos_storage.exchange.spreadsheet.headings import means_totals, named_player, words_of
from dos_storage.exchange.spreadsheet.layouts import check_player_count
from dos_storage.exchange.spreadsheet.scores import MARKS, has_digit, read_score
from dos_storage.formats.game_records import dump_game, load_game
from dos_storage.model.draft import default_round_id
from dos_storage.model.players import Player

_Seats = dict[PlayerId, str]  # each player's heading, such as "player 2"
_Totals = dict[PlayerId, int]
_NEEDED = {"game", "started", "round", "went out", "points", "player 1", "player 1 total"}


def own_heading(grid: Grid) -> Row | None:
    return next((row for row in grid.rows[:TITLE_ROWS] if _titles(row).keys() >= _NEEDED), None)


def _titles(row: Row) -> dict[str, int]:
    def plain(cell: str) -> str:
        words = words_of(cell)
        return " ".join([*words[:1], *re.findall(r"\d+", cell), *words[1:]])

    return {plain(cell): column for column, cell in enumerate(row.cells)}


class OwnSheet:
    """Rebuilds each game of one tab from its rows."""

    def __init__(self, grid: Grid, options: Options, left_out: list[ImportNote]) -> None:
        self.players: dict[PlayerId, Player] = {}
        heading = own_heading(grid)
        assert heading
        self._titles, self._by_game = _titles(heading), dict[str, list[Row]]()
        self._at_one_time = Counter[datetime]()
        for row in (row for row in grid.rows if not repeats(row, heading)):
            is_title = row.number < heading.number or not row.cells[1:]
            if not (is_title or means_totals(row.cells[0])):
                self._by_game.setdefault(self._cell(row, "game"), []).append(row)
            elif has_digit(words := ", ".join(filter(None, row.cells))):
                reason = ImportTopic.TITLE if is_title else ImportTopic.SUMMARY
                left_out.append(
                    ImportNote(reason, clean_name(words[:60]), Spot(grid.name, row.number))
                )
        first_rows = [rows[0] for rows in self._by_game.values()]
        self.dates = Dates(first_rows, self._titles["started"], options)

    def games(self) -> Iterator[Game]:
        return map(self._game, self._by_game.values())

    def _game(self, rows: list[Row]) -> Game:
        first = rows[0]
        names = (f"player {number}" for number in range(1, 11))
        seats = {self._player(first, name): name for name in names if self._cell(first, name)}
        check_player_count(first, len(seats))
        if (started := self.dates.read(first)) is None:
            raise first.problem(self._titles["started"], DataProblem.NOT_A_DATE)
        self._at_one_time[started] += 1
        started += timedelta(milliseconds=self._at_one_time[started] - 1)
        in_rounds = [row for row in rows if self._cell(row, "round")]
        given = [row for row in rows if self._cell(row, "given to")]
        if rows[1:] and len(in_rounds + given) < len(rows):  # a game with neither has one row
            raise rows[-1].problem(self._titles["game"], DataProblem.REPEATED)
        in_rounds.sort(key=self._place)
        rows = sorted(rows, key=self._place)
        is_played = bool(in_rounds or given) or self._is_marked(first, "ended early")
        totals = [self._totals(row, seats, is_whole=is_played) for row in rows]
        dealers = [self._seat(r, "dealer", seats) for r in in_rounds if self._cell(r, "dealer")]
        bare = Game(self._cell(first, "game"), started, (*seats,), [*dealers, *seats][0])
        try:
            game = self._set_up(bare, first, seats)
            game = replace(game, adjustments=tuple(self._adjustment(row, seats) for row in given))
            if in_rounds:
                game = self._with_rounds(game, in_rounds, seats)
            if is_played and game.totals != totals[-1]:
                raise rows[-1].problem(None, DataProblem.TOTALS_DISAGREE)
            # Checked now, as dealers can be worked out only for rounds that could be played.
            game = load_game(dump_game(self._ended(game, first, totals[-1], seats)))
            if len(dealers) == len(game.rounds):
                game = _dealt_by(game, dealers, states_deal=bool(self._cell(first, "deal")))
            if self._cell(first, "deals next"):
                game = set_dealer(game, self._seat(first, "deals next", seats))
            stages = [*(sorted(after.items()) for after in totals), *game.named_winners]
            game = replace(game, note=self._cell(first, "note"), revisions=revisions(stages))
            return load_game(dump_game(game))
        except ChangeError as error:
            raise first.problem(None, DataProblem.AGAINST_THE_RULES, cause=error) from None
        except DataError as error:
            if error.place[:1] == ("rows",):
                raise
            raise first.problem(None, error.problem, **error.facts) from None

    def _place(self, row: Row) -> tuple[int, bool]:
        """Where a row comes in its game. A penalty or a bonus follows its round."""
        if self._cell(row, "given to"):
            return self._number(row, "after round"), True
        return self._number(row, "round") if self._cell(row, "round") else 0, False

    def _totals(self, row: Row, seats: _Seats, is_whole: bool = True) -> _Totals:
        titles = {seat: f"{name} total" for seat, name in seats.items()}
        return {
            s: self._number(row, t) for s, t in titles.items() if is_whole or self._cell(row, t)
        }

    def _set_up(self, game: Game, row: Row, seats: _Seats) -> Game:
        """Add all that the row states about its whole game, checked as a file's."""

        def by_seat(title: str) -> _Totals:
            points = dict(re.findall(r"(player \d+): ?(-?\d{1,9})", self._cell(row, title).lower()))
            return {seat: int(points[name]) for seat, name in seats.items() if name in points}

        record, teams = dump_game(game), self._cell(row, "teams").lower().split("v")
        for field, title in {"target": "Target", "deal": "Deal", **RULE_COLUMNS}.items():
            if cell := self._cell(row, title := title.lower()):
                is_word = isinstance(getattr(game.rules, field), str)
                record["rules"][field] = cell.lower() if is_word else self._number(row, title)
        record["teams"] = [_numbered(team, seats) for team in teams if team]
        record["head_starts"] = by_seat("head starts")
        record["starting_scores"] = by_seat("starting scores")
        record["sitting_out"] = _numbered(self._cell(row, "sits out next"), seats)
        record["ended_early"] = self._is_marked(row, "ended early")
        for field, title in (("raised_from", "target"), ("extended_from", "last round")):
            if self._cell(row, title := f"{title} before play on"):
                record[field] = self._number(row, title)
        return load_game(record)

    def _adjustment(self, row: Row, seats: _Seats) -> Adjustment:
        points, after = self._number(row, "penalty or bonus"), self._number(row, "after round")
        reason = clean_name(self._cell(row, "reason"))
        return Adjustment(self._seat(row, "given to", seats), points, after, reason)

    def _with_rounds(self, game: Game, rows: list[Row], seats: _Seats) -> Game:
        """Add the rounds, under the first house rules that give the sheet's points and totals."""
        points = [self._number(row, "points") for row in rows]
        totals = [self._totals(row, seats) for row in rows]
        rounds = tuple(self._round(row, index, seats) for index, row in enumerate(rows))
        late = frozenset(_numbered(self._cell(rows[0], "yet to join"), seats))
        game = replace(game, rounds=rounds, latecomers=late)

        def rows_that_agree(read: Game) -> int:
            pairs = enumerate(zip(read.running_totals[1:], totals, strict=True))
            return next((n for n, (ours, theirs) in pairs if ours != theirs), len(rows))

        readings = _readings(game, points, states_rules=bool(self._cell(rows[0], "scoring")))
        best = max(
            (_started_to_reach(totals[0], read, read.running_totals[1]) for read in readings),
            # One round fits any way to score, but the wrong one needs a start below 0.
            key=lambda read: (rows_that_agree(read), min([*read.starting_scores.values(), 0])),
        )
        if odd := rows[rows_that_agree(best) :]:
            raise odd[0].problem(None, DataProblem.TOTALS_DISAGREE)
        return best

    def _round(self, row: Row, index: int, seats: _Seats) -> Round:
        winner = self._seat(row, "went out", seats)
        left: dict[PlayerId, tuple[Rank, ...]] = {}
        typed = {}
        for seat, name in seats.items():
            hand = self._cell(row, title := f"{name} cards left")
            if found := re.fullmatch(r"(\d{1,6}) points", hand, re.IGNORECASE):
                typed[seat] = int(found[1])
            elif hand:
                try:
                    cards = parse_cards(re.sub(r"[.,]0+$", "", hand))
                except ValueError:
                    raise row.problem(self._titles[title], DataProblem.NOT_A_RANK) from None
                left[seat] = tuple(card.rank for card in cards)
        away = _numbered(f"{self._cell(row, 'sat out')} {self._cell(row, 'yet to join')}", seats)
        return Round(winner, left, absent=frozenset(away), typed=typed, id=default_round_id(index))

    def _ended(self, game: Game, row: Row, totals: _Totals, seats: _Seats) -> Game:
        winners = self._winners(game, row, seats) or _numbered(self._cell(row, "tied"), seats)
        rules, has_target = game.rules, bool(self._cell(row, "target"))
        if rules.rounds and has_target:  # a race that went on for so many rounds
            game = replace(game, extended_from=0)
        elif not (rules.rounds or has_target):  # an unfinished game has at least one more round
            is_tied = len(game.leaders) > 1 and bool(game.rounds)
            rules = replace(rules, rounds=max(1, len(game.rounds) + (not (winners or is_tied))))
        if game.rounds or game.adjustments or game.ended_early:
            game = replace(game, rules=rules)
            return replace(game, ended_early=True) if winners and not game.is_over else game
        if not winners and len(totals) == len(seats):
            begun = _started_to_reach(totals, replace(game, rules=rules), game.totals)
            if game.rules.rounds or max([0, *begun.starting_scores.values()]) < rules.target:
                return begun
        if not self._cell(row, "scoring"):
            scored = {seat: total for seat, total in totals.items() if total or seat in winners}
            fitting = (way for way, best in leaders_by_scoring(scored).items() if best & {*winners})
            rules = replace(rules, scoring=next(fitting, rules.scoring))
        scores = once_a_team({seat: totals.get(seat) for seat in seats}, game.teams)
        return past_game(game.id, game.started, rules, scores, winners, game.teams)

    def _winners(self, game: Game, row: Row, seats: _Seats) -> list[PlayerId]:
        """The side of the player with whose name the cell begins. A name may have an & in it."""
        if not (cell := self._cell(row, "game winner")):
            return []
        names = {self._cell(row, title): seat for seat, title in seats.items()}
        leading = [name for name in names if (cell + AND).startswith(name + AND)]
        first = names[max(leading, key=len)] if leading else self._player(row, "game winner")
        return [*game.side_of.get(first, [first])]

    def _cell(self, row: Row, title: str) -> str:
        return row.cell(self._titles.get(title))

    def _is_marked(self, row: Row, title: str) -> bool:
        return MARKS.get(self._cell(row, title).lower()) == "1"

    def _number(self, row: Row, title: str) -> int:
        if (number := read_score(self._cell(row, title))) is None:
            raise row.problem(self._titles.get(title, 0), DataProblem.NOT_A_SCORE)
        return number

    def _seat(self, row: Row, title: str, seats: _Seats) -> PlayerId:
        if (seat := self._player(row, title)) not in seats:
            raise row.problem(self._titles[title], DataProblem.NOT_AT_TABLE)
        return seat

    def _player(self, row: Row, title: str) -> PlayerId:
        name = self._cell(row, title)
        player = named_player(name, spelling_for_id(name) or "?")
        return self.players.setdefault(player.id, player).id


def _numbered(cell: str, seats: _Seats) -> list[PlayerId]:
    """The players whose seat numbers the cell has, as in "1+3"."""
    names = [f"player {number}" for number in re.findall(r"\d+", cell)]
    return [seat for seat, name in seats.items() if name in names]


def _started_to_reach(wanted: _Totals, game: Game, found: _Totals) -> Game:
    """The game with the starting scores that turn the totals `found` into those `wanted`."""
    start = dict(game.starting_scores)
    for seat, *_partners in game.sides:
        start[seat] = start.get(seat, 0) + wanted[seat] - found[seat]
    return replace(game, starting_scores=start)


def _readings(game: Game, points: Sequence[int], states_rules: bool) -> list[Game]:
    """The game under each set of house rules by which its rounds are worth these points."""
    copies = (Counter(played.cards).items() for played in game.rounds)
    needs_two = any(count > rank.copies for held in copies for rank, count in held)
    decks = max(game.rules.decks, 1 + needs_two)
    rules, pairs = replace(game.rules, decks=decks), list(zip(game.rounds, points, strict=True))
    if scoring_of(rules).counts_hands:
        played = tuple(r if r.hands or not due else replace(r, total=due) for r, due in pairs)
        game = replace(game, rounds=played)
    guesses = (
        replace(rules, scoring=scoring, wild_dos=dos, wild_number=number)
        for scoring, (dos, number) in product(WAYS_WITH_POINTS, ((20, 40), (40, 20)))
    )
    readings = (replace(game, rules=one) for one in ([rules] if states_rules else guesses))
    fitting = [r for r in readings if all(points_of(r, n) == due for n, due in enumerate(points))]
    # If none fits, the wilds had other values, so only each round's total is sure.
    totals_only = (replace(played, left={}, typed={}, total=due) for played, due in pairs)
    return fitting or [replace(game, rounds=tuple(totals_only))]


def _dealt_by(game: Game, dealers: list[PlayerId], states_deal: bool) -> Game:
    passing = replace(game, rules=replace(game.rules, deal=Deal.LEFT))
    if not states_deal and game.dealers[:-1] != dealers and passing.dealers[:-1] == dealers:
        return passing
    return with_dealers(game, dealers)
