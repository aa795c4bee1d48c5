"""Correcting how a game was set up, noting something about it, and adding one from the past."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import NamedTuple

from dos_app.session.games import check_seated_once, edit, find, with_players_seated
from dos_rules import Game, HouseRules, changes, corrections
from dos_rules.game import MAX_PLAYERS
from dos_rules.names import clean_note
from dos_rules.refusal import Refused, Why
from dos_rules.scoring import PlayerId
from dos_rules.seasons import evening_of
from dos_storage import Stored, subjects
from dos_storage.change import Change, Kind
from dos_storage.model import Player, new_id


class Seat(NamedTuple):
    player: Player
    score: int = 0  # starting, or final
    was: PlayerId | None = None  # whose seat it is in the stored game


@dataclass(frozen=True)
class Setup:
    """A game as it should have been entered."""

    seats: Sequence[Seat]
    rules: HouseRules
    day: date

    @property
    def owners(self) -> dict[PlayerId, PlayerId]:
        return {seat.was: seat.player.id for seat in self.seats if seat.was}

    @property
    def scores(self) -> dict[PlayerId, int]:
        return {seat.player.id: seat.score for seat in self.seats}


def corrected(game: Game, setup: Setup, now: datetime) -> Game:
    order = changes.check_seats([seat.player.id for seat in setup.seats])
    if setup.day != game.started.date():
        game = corrections.set_start(game, _on(setup.day, game.started, now))
    if game.final_scores:
        return corrections.set_final_scores(game, setup.rules, setup.scores)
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
    game = corrections.set_rules(corrections.reorder(game, order), rules, setup.scores)
    return changes.if_still_tied(before, game)


def correct(stored: Stored, game_id: str, setup: Setup, now: datetime) -> Change:
    game = find(stored, game_id)
    check_seated_once(stored, [seat.player.id for seat in setup.seats])
    if (after := corrected(game, setup, now)) == game:
        return Change()
    has_new_owners = any(was != owner for was, owner in setup.owners.items())
    for draft in stored.table.waiting_in(game.id, with_open=False):
        if has_new_owners or draft.updated_for(after) is None:
            raise Refused(Why.HALF_ENTERED)
    newcomers = [seat.player for seat in setup.seats if seat.player.id not in game.seats]
    staying = [seat for seat in after.seats if seat in game.seats]
    return with_players_seated(stored, newcomers, edit(Kind.GAME_CORRECTED, after), staying)


def set_note(stored: Stored, game_id: str, typed: str) -> Change:
    game = find(stored, game_id)
    noted = corrections.set_note(game, clean_note(typed))
    change = Change() if noted == game else edit(Kind.NOTE, noted)
    return replace(change, read=(subjects.note(game_id),))


def add_past_game(stored: Stored, setup: Setup, note: str, now: datetime) -> Change:
    players = [seat.player for seat in setup.seats]
    check_seated_once(stored, [player.id for player in players])
    started = _on(setup.day, now.replace(microsecond=0), now)
    game = changes.past_game(new_id("g"), started, setup.rules, setup.scores)
    change = edit(Kind.PAST_GAME, corrections.set_note(game, clean_note(note)))
    return replace(with_players_seated(stored, players, change), just_seated=())


def _on(day: date, time_of: datetime, now: datetime) -> datetime:
    if day > now.date():
        raise Refused(Why.FUTURE_DATE)
    when = datetime.combine(day, time_of.timetz())
    # In the small hours, it would count for the evening before the day that was typed.
    return when if day == now.date() or evening_of(when) == day else when.replace(hour=12)
