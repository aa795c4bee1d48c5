"""Turns what a family's own sheet says was played into games, each with an id of its own."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from itertools import pairwise

from dos_rules import Game, HouseRules, Scoring
from dos_rules.changes import past_game
from dos_rules.game import MAX_PLAYERS, MIN_PLAYERS
from dos_rules.scoring import PlayerId
from dos_rules.variants import leaders_by_scoring
from dos_storage.errors import DataProblem
from dos_storage.exchange.incoming import ImportNote, ImportTopic, digest, revisions
from dos_storage.exchange.spreadsheet.layouts import Played, check_player_count
from dos_storage.model.draft import default_round_id
from dos_storage.model.ids import SHEET_GAME


class GameMaker:
    """Makes the games of one file. It counts those that look alike, to tell them apart."""

    def __init__(self, day: date | None) -> None:
        """`day` is for games that have no date."""
        self.undated: set[str] = set()
        self.lacked_a_day = False
        self._noon = datetime.combine(day, time(12)).astimezone() if day else None
        self._with_key = Counter[str]()
        self._on_its_tab = Counter[tuple[str, str]]()
        self._ids: dict[
            tuple[str, int], str
        ] = {}  # by all that a game holds, and its turn on a tab
        self._at_one_time = Counter[tuple[str, datetime]]()

    def game(
        self, played: Played, everyone: Sequence[PlayerId], rules: HouseRules, tab: str
    ) -> Game:
        first = played.lines[0]
        if (started := first.when or self._noon) is None:
            raise first.row.problem(None, DataProblem.NO_DATE)
        self._at_one_time[tab, started] += 1  # a tick apart, so History keeps the sheet's order
        started += timedelta(milliseconds=self._at_one_time[tab, started] - 1)
        stages = _stages(played)
        # Scores tell an undated game from all others, whatever day it is given. A winner does not.
        day = f"{started:%F}" if first.when or played.winners else None
        whole = digest(day or tab, stages, played.winners and sorted(first.scores.items()))
        self._on_its_tab[whole, tab] += 1
        twin = whole, self._on_its_tab[whole, tab]
        if twin not in self._ids:  # or it is a copy of a game on an earlier tab, and gets its id
            key = digest(day, stages[0])  # only its first round, as the sheet may gain more
            self._with_key[key] += 1
            self._ids[twin] = f"{SHEET_GAME}{key}-{self._with_key[key]}"
        game_id = self._ids[twin]
        if day is None:
            self.undated.add(game_id)
        self.lacked_a_day |= first.when is None
        if played.rounds:
            game = _in_rounds(game_id, started, rules, played, _seats(played, everyone))
        elif played.winners:
            unknown = dict.fromkeys(played.seats)
            game = past_game(game_id, started, rules, unknown, played.winners, first.teams)
        else:
            game = _with_final_scores(game_id, started, rules, played)
            stages += game.named_winners
            stages += [] if game.rules.scoring is HouseRules.scoring else [game.rules.scoring.value]
        note = "\n".join(dict.fromkeys(line.note for line in played.lines if line.note))
        return replace(game, note=note, revisions=revisions(stages, note))


def doubts(games: Sequence[Played], knows_target: bool) -> Iterator[ImportNote]:
    """What the user should check in how rounds were grouped into games."""
    for game in games:
        first, last = game.lines[0], game.lines[-1]
        if first.when and last.when and (last.when.date() - first.when.date()).days > 1:
            yield ImportNote(ImportTopic.SEVERAL_DAYS, str(first.row.number))
        for line in game.lines if game.penalties else ():
            if min(line.scores.values()) < 0:
                yield ImportNote(ImportTopic.PENALTY, str(line.row.number))
    for before, game in pairwise(() if knows_target else games):
        last, first = before.lines[-1], game.lines[0]
        if game.rounds and last.round and first.round == last.round + 1 and first.game == last.game:
            yield ImportNote(ImportTopic.ROUNDS_RUN_ON, str(first.row.number))


def _stages(played: Played) -> list[object]:
    """What a game's id and revisions are made from. Stored games depend on these exact values."""
    if played.winners:
        return [(sorted(played.seats), sorted(played.winners))]
    if not played.rounds:
        return [sorted(played.totals.items())]
    rounds: list[object] = [(r.winner, r.total or sorted(r.typed.items())) for r in played.rounds]
    return [*rounds, *sorted(played.penalties.items())]


def _seats(played: Played, everyone: Sequence[PlayerId]) -> tuple[PlayerId, ...]:
    lines, went_out = played.lines, {each.winner for each in played.rounds}
    with_figures = went_out.union(*(line.scores for line in lines))
    written = [seat for seat in everyone if seat in with_figures]
    # Where the others have a figure in every row, an empty column is someone who did not play.
    is_complete = len(written) >= MIN_PLAYERS and all(len(x.scores) == len(written) for x in lines)
    by_hand = any(each.typed for each in played.rounds)
    seats = written if is_complete or by_hand or len(everyone) > MAX_PLAYERS else everyone
    check_player_count(lines[0].row, len(seats))
    return tuple(seats)


def _in_rounds(
    game_id: str, started: datetime, rules: HouseRules, played: Played, seats: tuple[PlayerId, ...]
) -> Game:
    rounds = tuple(
        replace(
            each,
            id=default_round_id(index),
            absent=frozenset(seats) - {each.winner, *each.typed} if each.typed else each.absent,
        )
        for index, each in enumerate(played.rounds)
    )
    return Game(game_id, started, seats, seats[0], rules, rounds, played.penalties)


def _with_final_scores(game_id: str, started: datetime, rules: HouseRules, played: Played) -> Game:
    """A named winner says whether the highest or the lowest wins, and settles a tie."""
    line = played.lines[0]
    if line.winner is None:
        return past_game(game_id, started, rules, played.totals)
    leaders = leaders_by_scoring(played.totals)
    fitting: list[Scoring] = [
        way for way in (rules.scoring, *leaders) if line.winner in leaders[way]
    ]
    if not fitting:
        raise line.row.problem(None, DataProblem.OTHER_WINNER)
    rules = replace(rules, scoring=fitting[0])
    return past_game(game_id, started, rules, played.totals, [line.winner])
