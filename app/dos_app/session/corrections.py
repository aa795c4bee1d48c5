"""Correcting how a game was set up, noting something about it, and adding one from the past."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from itertools import chain
from typing import NamedTuple

from dos_app.session.games import check_seated_once, edit, find, with_new_game, with_players_seated
from dos_rules import Game, HouseRules, changes, corrections
from dos_rules.checks import check_seats
from dos_rules.errors import ChangeError, ChangeProblem
from dos_rules.game import MAX_PLAYERS, as_teams, sides_by_label
from dos_rules.names import clean_note
from dos_rules.periods import evening_of
from dos_rules.scoring import PlayerId, Side
from dos_rules.variants import advantage
from dos_storage import StoreReader
from dos_storage.model import subjects
from dos_storage.model.change import Bookkeeping, Edit, StepKind
from dos_storage.model.ids import new_id
from dos_storage.model.players import Player

NOON = time(12)


class Seat(NamedTuple):
    """One seat of a `Setup`."""

    player: Player
    score: int | None = 0  # starting, or final; None if none was typed
    was: PlayerId | None = None  # whose seat it is in the stored game
    won: bool = False  # was chosen as a winner, in a game with no rounds
    team: int | None = None  # partners have the same number
    head_start: int = 0  # as an advantage, whichever way the game is won


def teams_of(seats: Sequence[Seat]) -> list[Side]:
    return list(as_teams(sides_by_label((seat.player.id, seat.team) for seat in seats)))


@dataclass(frozen=True)
class Setup:
    """A game as it should have been entered."""

    seats: Sequence[Seat]
    rules: HouseRules
    day: date
    clock: time | None = None  # to the minute; None leaves the time of day as it is

    @property
    def owners(self) -> dict[PlayerId, PlayerId]:
        return {seat.was: seat.player.id for seat in self.seats if seat.was}

    @property
    def scores(self) -> dict[PlayerId, int | None]:
        return {seat.player.id: seat.score for seat in self.seats}

    @property
    def winners(self) -> list[PlayerId]:
        return [seat.player.id for seat in self.seats if seat.won]

    @property
    def teams(self) -> list[Side]:
        return teams_of(self.seats)

    @property
    def head_starts(self) -> dict[PlayerId, int]:
        """The head starts as they are added to the totals."""
        return {seat.player.id: advantage(seat.head_start, self.rules) for seat in self.seats}


def corrected(game: Game, setup: Setup, now: datetime) -> Game:
    order = check_seats([seat.player.id for seat in setup.seats])
    if (started := _corrected_start(game.started, setup, now)) != game.started:
        game = corrections.set_start(game, started)
    if game.is_result_only:
        return corrections.set_result(game, setup.rules, setup.scores, setup.winners, setup.teams)
    before = game
    gone = [seat for seat in game.seats if seat not in setup.owners]
    added = [seat.player.id for seat in setup.seats if seat.was is None]
    for seat in added:  # first where there is room, so that enough players stay
        if seat not in game.seats and len(game.seats) < MAX_PLAYERS:
            game = corrections.add_player(game, seat)
    for seat in gone:
        game = corrections.remove_player(game, seat)
    game = corrections.give_seats(game, setup.owners)
    for seat in added:
        game = game if seat in game.seats else corrections.add_player(game, seat)
    rules, stated = setup.rules, before.stated_rules
    if (rules.target, rules.rounds) == (stated.target, stated.rounds):  # a tie-break stays
        rules = replace(rules, rounds=before.rules.rounds)
    starting_scores = {seat: score or 0 for seat, score in setup.scores.items()}
    game = corrections.reorder(game, order)
    game = corrections.set_rules(game, rules, starting_scores, setup.teams, setup.head_starts)
    return changes.if_still_tied(before, game)


def checked_correction(stored: StoreReader, game: Game, setup: Setup, now: datetime) -> Game:
    """The corrected game. Raises `ChangeError` for anything that would stop it from being saved."""
    check_seated_once(stored, [seat.player.id for seat in setup.seats])
    after = corrected(game, setup, now)
    if any(was != owner for was, owner in setup.owners.items()):
        check_owners_can_change(stored, game.id)
    waiting = stored.table.waiting_in(game.id, with_open=False)
    if after != game and any(draft.updated_for(after) is None for draft in waiting):
        raise ChangeError(ChangeProblem.HALF_ENTERED)
    return after


def check_owners_can_change(stored: StoreReader, game_id: str) -> None:
    if stored.table.waiting_in(game_id, with_open=False):
        raise ChangeError(ChangeProblem.HALF_ENTERED)


def check_can_leave(stored: StoreReader, game: Game, player: PlayerId) -> None:
    corrections.check_removable(game, player)
    for draft in stored.table.waiting_in(game.id, with_open=False):
        if player in (draft.round.winner, *draft.round.hands):
            raise ChangeError(ChangeProblem.HALF_ENTERED)


def correct(stored: StoreReader, game_id: str, setup: Setup, now: datetime) -> Edit:
    game = find(stored, game_id)
    if (after := checked_correction(stored, game, setup, now)) == game:
        return Edit()
    newcomers = [seat.player for seat in setup.seats if seat.player.id not in game.seats]
    staying = [seat for seat in after.seats if seat in game.seats]
    change = with_players_seated(stored, newcomers, edit(StepKind.GAME_CORRECTED, after), staying)
    unused = _in_no_other_game(stored, set(game.seats) - set(after.seats), game.id)
    return replace(change, players={**change.players, **dict.fromkeys(unused)})


def _in_no_other_game(stored: StoreReader, players: set[PlayerId], game_id: str) -> set[PlayerId]:
    """Find which of these players have no other game and no group, and so can leave the list."""
    merges = ((p.id, p.merged_into) for p in stored.roster.players.values() if p.merged_into)
    unused = players.intersection(stored.roster.players).difference(*merges)
    unused.difference_update(*(group.players for group in stored.roster.groups.values()))
    aside = [*(gone.game for gone in stored.deleted().values()), *stored.copies().values()]
    tables = chain(
        (game.seats for game in aside),
        [stored.game.seats] if stored.game and stored.game.id != game_id else [],
        (listed.seats for listed in stored.listing() if listed.id != game_id),
    )
    while unused and (seats := next(tables, None)) is not None:
        unused.difference_update(seats)
    return set() if stored.warnings else unused  # a file that will not open may name them


def set_note(stored: StoreReader, game_id: str, typed: str) -> Edit:
    game = find(stored, game_id)
    noted = corrections.set_note(game, clean_note(typed))
    change = Edit() if noted == game else edit(StepKind.NOTE, noted)
    return replace(change, depends_on=(subjects.note(game_id),))


def add_past_game(stored: StoreReader, setup: Setup, note: str, now: datetime) -> Edit:
    players = [seat.player for seat in setup.seats]
    check_seated_once(stored, [player.id for player in players])
    started = _after_the_games_of(setup.day, stored, now)
    game = changes.past_game(
        new_id("g"), started, setup.rules, setup.scores, setup.winners, setup.teams
    )
    change = with_new_game(StepKind.PAST_GAME, corrections.set_note(game, clean_note(note)))
    return replace(with_players_seated(stored, players, change), bookkeeping=Bookkeeping())


def _corrected_start(started: datetime, setup: Setup, now: datetime) -> datetime:
    """The day and the time exactly as they were typed. An unchanged time keeps its seconds."""
    is_retimed = setup.clock is not None and setup.clock != time(started.hour, started.minute)
    clock = setup.clock if setup.clock is not None and is_retimed else started.time()
    when = datetime.combine(setup.day, clock, started.tzinfo)
    if when != started:
        _check_past(setup.day, now)
    if is_retimed and when > now:
        raise ChangeError(ChangeProblem.FUTURE_TIME)
    return when


def _after_the_games_of(day: date, stored: StoreReader, now: datetime) -> datetime:
    """A past game's start, chosen so that a day's games keep the order in which they came."""
    _check_past(day, now)
    if day == now.date():
        return now.replace(microsecond=0)
    noon = datetime.combine(day, NOON, now.tzinfo)
    starts = (listed.started for listed in stored.listing(until=day + timedelta(days=1)))
    latest = next((when for when in starts if evening_of(when) <= day), None)
    if latest is None or latest < noon:
        return noon
    later = latest + timedelta(minutes=1)
    return later if evening_of(later) == day and later < now else latest + timedelta(milliseconds=1)


def _check_past(day: date, now: datetime) -> None:
    if day > now.date():
        raise ChangeError(ChangeProblem.FUTURE_DATE)
