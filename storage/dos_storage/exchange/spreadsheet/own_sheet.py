"""Reads the app's own spreadsheet back, and works out the house rules from its figures."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import pairwise, product

from dos_rules import Deal, Game, HouseRules, Rank, Round, Scoring, parse_cards
from dos_rules.corrections import with_dealers
from dos_rules.scoring import PlayerId
from dos_rules.variants import leaders_by_scoring
from dos_storage.errors import DataError, DataProblem
from dos_storage.exchange.incoming import (
    Incoming,
    Options,
    Source,
    as_backup,
    revisions,
    spelling_for_id,
)
from dos_storage.exchange.spreadsheet.columns import (
    TITLE_ROWS,
    means_totals,
    named_player,
    repeats,
    words_of,
)
from dos_storage.exchange.spreadsheet.dates import Dates
from dos_storage.exchange.spreadsheet.grid import Grid, Row
from dos_storage.exchange.spreadsheet.scores import read_score
from dos_storage.formats.game_records import dump_game, load_game
from dos_storage.model.draft import default_round_id
from dos_storage.model.players import Player
from dos_storage.work import Work, collect

_NEEDED = {"game", "started", "round", "went out", "points", "player 1", "player 1 total"}


def own_heading(grid: Grid) -> Row | None:
    return next((row for row in grid.rows[:TITLE_ROWS] if _titles(row).keys() >= _NEEDED), None)


def read_own_sheet(grid: Grid, heading: Row, options: Options) -> Work[Incoming]:
    titles, by_game = _titles(heading), dict[str, list[Row]]()
    for row in grid.rows:
        is_text = not row.cells[1:] or means_totals(row.cells[0]) or repeats(row, heading)
        if row.number > heading.number and not is_text:
            by_game.setdefault(row.cell(titles["game"]), []).append(row)
    dates = Dates([rows[0] for rows in by_game.values()], titles["started"], options.dates)
    reader = _Reader(titles, dates)
    games = yield from collect(map(reader.game, by_game.values()), len(by_game))
    backup = as_backup(games, reader.players.values())
    return Incoming(backup, Source.SHEET, read_as=Options(dates=dates.order))


def _titles(row: Row) -> dict[str, int]:
    def plain(cell: str) -> str:
        words = words_of(cell)
        return " ".join([*words[:1], *re.findall(r"\d+", cell), *words[1:]])

    return {plain(cell): column for column, cell in enumerate(row.cells)}


class _Reader:
    """Rebuilds each game from its rows."""

    def __init__(self, titles: dict[str, int], dates: Dates) -> None:
        self.players: dict[PlayerId, Player] = {}
        self._titles, self._dates = titles, dates
        self._at_one_time = Counter[datetime]()

    def game(self, rows: list[Row]) -> Game:
        first = rows[0]
        names = (f"player {number}" for number in range(1, 11))
        seats = {self._player(first, name): name for name in names if self._cell(first, name)}
        if (started := self._dates.read(first)) is None:
            raise first.problem(self._titles["started"], DataProblem.NOT_A_DATE)
        self._at_one_time[started] += 1
        started += timedelta(milliseconds=self._at_one_time[started] - 1)
        in_rounds = [row for row in rows if self._cell(row, "round")]
        in_rounds.sort(key=lambda row: self._number(row, "round"))
        totals = [
            {seat: self._number(row, f"{name} total") for seat, name in seats.items()}
            for row in in_rounds or rows[:1]
        ]
        dealers = [self._seat(r, "dealer", seats) for r in in_rounds if self._cell(r, "dealer")]
        bare = Game(
            self._cell(first, "game"), started, (*seats,), next(iter([*dealers, *seats]), "")
        )
        try:
            game = self._with_rounds(bare, in_rounds, seats, totals) if in_rounds else bare
            game = self._ended(game, first, totals[-1])
            if len(dealers) == len(game.rounds):
                game = _dealt_by(game, dealers)
            scores = (sorted(after.items()) for after in totals)
            game = replace(game, revisions=revisions(scores))
            return load_game(dump_game(game))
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
        for rules, played in _readings(rounds, points):
            gains = replace(game, rules=rules, rounds=played[:1]).totals
            start = {seat: totals[0][seat] - gains[seat] for seat in seats}
            read = replace(game, rules=rules, rounds=played, starting_scores=start)
            if min(start.values()) >= 0 and read.running_totals[1:] == totals:
                return read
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

    def _ended(self, game: Game, row: Row, totals: dict[PlayerId, int]) -> Game:
        winner = self._player(row, "game winner") if self._cell(row, "game winner") else None
        if self._cell(row, "target"):
            rules = replace(game.rules, target=self._number(row, "target"))
        else:  # fixed rounds, of which an unfinished game has at least one more
            is_tied = len(game.leaders) > 1 and bool(game.rounds)
            rules = replace(game.rules, rounds=max(1, len(game.rounds) + (not (winner or is_tied))))
        if game.rounds:
            game = replace(game, rules=rules)
            return replace(game, ended_early=bool(winner) and not game.is_over)
        if winner is None and max(totals.values(), default=0) < rules.target:
            return replace(game, rules=rules, starting_scores=totals)
        scored = {seat: total for seat, total in totals.items() if total or seat == winner}
        fitting = (way for way, best in leaders_by_scoring(scored).items() if winner in best)
        rules = replace(rules, scoring=next(fitting, rules.scoring))
        return replace(game, rules=rules, final_scores=totals)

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
