"""Reads the app's own spreadsheet back, and works out the house rules from its figures."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import pairwise, product

from dos_rules import Deal, Game, HouseRules, Rank, Round, Scoring, parse_cards
from dos_rules.changes import past_game
from dos_rules.corrections import with_dealers
from dos_rules.errors import ChangeError
from dos_rules.names import clean_name
from dos_rules.scoring import PlayerId
from dos_rules.variants import leaders_by_scoring
from dos_storage.errors import DataError, DataProblem
from dos_storage.exchange.incoming import (
    ImportNote,
    ImportTopic,
    Options,
    Spot,
    revisions,
    spelling_for_id,
)
from dos_storage.exchange.spreadsheet.blocks import TITLE_ROWS
from dos_storage.exchange.spreadsheet.columns import repeats
from dos_storage.exchange.spreadsheet.dates import Dates
from dos_storage.exchange.spreadsheet.grid import Grid, Row
from dos_storage.exchange.spreadsheet.headings import means_totals, named_player, words_of
from dos_storage.exchange.spreadsheet.layouts import check_player_count
from dos_storage.exchange.spreadsheet.scores import has_digit, read_score
from dos_storage.formats.game_records import dump_game, load_game
from dos_storage.model.draft import default_round_id
from dos_storage.model.players import Player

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
        if rows[1:] and len(in_rounds) < len(rows):  # a game with no rounds has one row
            raise rows[-1].problem(self._titles["game"], DataProblem.REPEATED)
        in_rounds.sort(key=lambda row: self._number(row, "round"))
        totals = [
            {
                seat: self._number(row, f"{name} total")
                for seat, name in seats.items()
                if in_rounds or self._cell(row, f"{name} total")
            }
            for row in in_rounds or rows[:1]
        ]
        dealers = [self._seat(r, "dealer", seats) for r in in_rounds if self._cell(r, "dealer")]
        bare = Game(
            self._cell(first, "game"), started, (*seats,), next(iter([*dealers, *seats]), "")
        )
        try:
            game = self._with_rounds(bare, in_rounds, seats, totals) if in_rounds else bare
            game = self._ended(game, first, totals[-1], seats)
            if len(dealers) == len(game.rounds):
                game = _dealt_by(game, dealers)
            stages = [*(sorted(after.items()) for after in totals), *game.named_winners]
            game = replace(game, note=self._cell(first, "note"), revisions=revisions(stages))
            return load_game(dump_game(game))
        except ChangeError as error:
            raise first.problem(None, DataProblem.AGAINST_THE_RULES, cause=error) from None
        except DataError as error:
            if error.place[:1] == ("rows",):
                raise
            raise first.problem(None, error.problem, **error.facts) from None

    def _with_rounds(
        self,
        game: Game,
        rows: list[Row],
        seats: dict[PlayerId, str],
        totals: list[dict[PlayerId, int]],
    ) -> Game:
        """Add the rounds, under the first house rules that give the sheet's points and totals."""
        points = [self._number(row, "points") for row in rows]
        rounds = [self._round(row, index, seats) for index, row in enumerate(rows)]
        fitting = []
        for rules, played in _readings(rounds, points):
            gains = replace(game, rules=rules, rounds=played[:1]).totals
            start = {seat: totals[0][seat] - gains[seat] for seat in seats}
            read = replace(game, rules=rules, rounds=played, starting_scores=start)
            if read.running_totals[1:] == totals:
                fitting.append(read)
        if fitting:  # one round fits any way to score, but the wrong one needs a start below 0
            return max(fitting, key=lambda read: min(*read.starting_scores.values(), 0))
        gained = (sum(b.values()) - sum(a.values()) for a, b in pairwise(totals))
        odd = (row for row, n, due in zip(rows[1:], gained, points[1:], strict=True) if n != due)
        raise next(odd, rows[0]).problem(None, DataProblem.TOTALS_DISAGREE)

    def _round(self, row: Row, index: int, seats: dict[PlayerId, str]) -> Round:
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
        return Round(winner, left, typed=typed, id=default_round_id(index))

    def _ended(
        self, game: Game, row: Row, totals: dict[PlayerId, int], seats: dict[PlayerId, str]
    ) -> Game:
        winner = self._player(row, "game winner") if self._cell(row, "game winner") else None
        if self._cell(row, "target"):
            rules = replace(game.rules, target=self._number(row, "target"))
        else:  # fixed rounds, of which an unfinished game has at least one more
            is_tied = len(game.leaders) > 1 and bool(game.rounds)
            rules = replace(game.rules, rounds=max(1, len(game.rounds) + (not (winner or is_tied))))
        if game.rounds:
            game = replace(game, rules=rules)
            return replace(game, ended_early=bool(winner) and not game.is_over)
        tied = [f"player {number}" for number in re.findall(r"\d+", self._cell(row, "tied"))]
        winners = [winner] if winner else [seat for seat, name in seats.items() if name in tied]
        if not winners and len(totals) == len(seats) and max(totals.values()) < rules.target:
            return replace(game, rules=rules, starting_scores=totals)
        scored = {seat: total for seat, total in totals.items() if total or seat in winners}
        fitting = (way for way, best in leaders_by_scoring(scored).items() if best & {*winners})
        rules = replace(rules, scoring=next(fitting, rules.scoring))
        scores = {seat: totals.get(seat) for seat in seats}
        return past_game(game.id, game.started, rules, scores, winners)

    def _cell(self, row: Row, title: str) -> str:
        return row.cell(self._titles.get(title))

    def _number(self, row: Row, title: str) -> int:
        if (number := read_score(self._cell(row, title))) is None:
            raise row.problem(self._titles.get(title, 0), DataProblem.NOT_A_SCORE)
        return number

    def _seat(self, row: Row, title: str, seats: dict[PlayerId, str]) -> PlayerId:
        if (seat := self._player(row, title)) not in seats:
            raise row.problem(self._titles[title], DataProblem.NOT_AT_TABLE)
        return seat

    def _player(self, row: Row, title: str) -> PlayerId:
        name = self._cell(row, title)
        player = named_player(name, spelling_for_id(name) or "?")
        return self.players.setdefault(player.id, player).id


def _readings(
    rounds: Sequence[Round], points: Sequence[int]
) -> Iterator[tuple[HouseRules, tuple[Round, ...]]]:
    copies = (Counter(played.cards).items() for played in rounds)
    decks = 1 + any(count > rank.copies for held in copies for rank, count in held)
    pairs = list(zip(rounds, points, strict=True))
    played = tuple(r if r.hands or not due else replace(r, total=due) for r, due in pairs)
    for scoring, wilds in product(Scoring, ((20, 40), (40, 20))):
        rules = HouseRules(HouseRules.target, *wilds, scoring=scoring, decks=decks)
        if [r.points(rules) for r in played] == points:
            yield rules, played
    # The wilds had other values, so only each round's total is sure.
    yield HouseRules(), tuple(Round(r.winner, total=due, id=r.id) for r, due in pairs)


def _dealt_by(game: Game, dealers: list[PlayerId]) -> Game:
    passing = replace(game, rules=replace(game.rules, deal=Deal.LEFT))
    if game.dealers[:-1] != dealers and passing.dealers[:-1] == dealers:
        return passing
    return with_dealers(game, dealers)
