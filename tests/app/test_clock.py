"""Dates follow what was played, and reminders what was changed. A wrong clock does no harm."""

import re
from datetime import UTC, date, datetime, time, timedelta

import pytest

from dos_app.session import backups, corrections, games
from dos_app.session.corrections import Seat, Setup
from dos_rules import HouseRules
from dos_storage.model.players import Player
from tests.support import enter, load_backup, many_games, open_session, play, play_total, start

HISTORY = 3
MARCH = datetime(2026, 3, 31, 20, 0, tzinfo=UTC)
WEEK, YEAR = timedelta(days=7), timedelta(days=365)


class Clock:
    now = MARCH


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def session(folder, clock):
    return open_session(folder, lambda: clock.now)


def back_up(session):
    session.apply(backups.note_backup, backups.backup_mark(session.stored, session.now()))


def is_due(session):
    return backups.is_due(session.stored, 3, session.now())


def test_a_rematch_played_a_week_later_counts_for_that_day(session, folder, clock, open_phone):
    play_total(start(session), "ana", 200)
    session.rematch()
    clock.now += WEEK
    session = open_session(folder, lambda: clock.now)
    play_total(session, "ben", 200)
    assert [game.started for game in session.games()] == [MARCH + WEEK, MARCH]
    phone = open_phone(session)
    phone.go_to(HISTORY)
    phone.tap("Tonight")
    assert (phone.shows("Ben won"), phone.shows("Ana won")) == (True, False)
    session.undo()
    assert session.game.started == MARCH


def test_a_first_round_that_follows_the_start_keeps_the_game_s_length(session, clock):
    start(session)
    clock.now += timedelta(minutes=12)
    assert (play_total(session, "ana", 200).started, session.game.minutes) == (MARCH, 12)


def test_a_keypad_left_open_does_not_date_the_game(session, clock):
    enter(start(session), "ana", ben="3")
    clock.now += WEEK
    assert session.save_round().started == MARCH + WEEK


def test_a_date_that_the_user_set_stays(session, folder, clock):
    game = start(session).game
    seats = [Seat(session.roster.players[seat], was=seat) for seat in game.seats]
    session.apply(corrections.correct, game.id, Setup(seats, game.rules, date(2026, 3, 2)), MARCH)
    played = play_total(open_session(folder, lambda: clock.now), "ana", 20)
    assert played.started.date() == date(2026, 3, 2)


def test_a_past_game_that_is_played_on_keeps_its_date(session):
    seats = [Seat(Player("ana", "Ana"), 200), Seat(Player("ben", "Ben"), 90)]
    setup = Setup(seats, HouseRules(), date(2026, 3, 2))
    (game_id,) = session.apply(corrections.add_past_game, setup, "", MARCH).games
    session.apply(games.set_target, game_id, 300)
    assert play_total(session, "ana", 20).started.date() == date(2026, 3, 2)


def test_an_untouched_scoreboard_lets_tonight_end(session, clock, open_phone):
    play_total(start(session), "ana", 200)
    phone = open_phone(session)
    phone.tap("Rematch")
    assert phone.shows("Tonight: Ana 1")
    clock.now += WEEK
    phone.wait(3)
    assert not phone.shows("Tonight")


def test_the_reminder_counts_imported_and_corrected_games_of_any_date(session):
    play_total(start(session), "ana", 200)
    back_up(session)
    assert not is_due(session)
    session.restore(load_backup(many_games(100)))
    assert is_due(session)
    back_up(session)
    for number, game_id in enumerate(("m97", "m98", "m99", "m99")):
        assert is_due(session) is (number == 3)
        session.apply(corrections.set_note, game_id, f"Note {number}")


def test_one_change_is_worth_a_reminder_after_a_month_and_none_is_not(session, clock):
    play_total(start(session), "ana", 200)
    back_up(session)
    clock.now += timedelta(days=31)
    assert not is_due(session)
    session.undo()
    assert is_due(session)


def test_a_change_made_while_the_file_is_being_saved_is_not_backed_up(session):
    play_total(start(session), "ana", 200)
    mark = backups.backup_mark(session.stored, session.now())
    session.restore(load_backup(many_games(3)))
    session.apply(backups.note_backup, mark)
    assert is_due(session)


def delete_a_game(session):
    session.delete_game(play(start(session), "ana", ben="3").id)


def test_a_jump_of_the_clock_purges_no_deleted_game(session, clock):
    for _ in range(40):
        delete_a_game(session)
    clock.now += YEAR
    delete_a_game(session)
    assert len(session.stored.deleted()) == 41


def test_a_deleted_game_goes_once_others_were_deleted_on_over_thirty_days(session, clock):
    for _ in range(40):
        delete_a_game(session)
        clock.now += timedelta(days=1)
    oldest = next(iter(session.stored.deleted().values()))
    assert (len(session.stored.deleted()), (clock.now - oldest.when).days) == (32, 32)


@pytest.mark.parametrize("span", ["Tonight", "Month", "Year"])
def test_the_arrows_reach_games_in_the_future(session, clock, open_phone, span):
    for winner in ("ana", "ben", "cy"):
        play_total(start(session), winner, 200)
        clock.now += YEAR
    clock.now = MARCH
    phone = open_phone(session)
    phone.go_to(HISTORY)
    phone.tap(span)
    seen = []
    for arrow in ("Later period", "Later period", "Earlier", "Earlier"):
        phone.tap(arrow)
        seen += [name[:3] for name, _ in phone.buttons() if re.match(r"\w+ won", name)]
    assert seen == ["Ben", "Cy ", "Ben", "Ana"]


def test_a_corrected_day_keeps_the_time_that_the_form_shows(session, clock):
    clock.now = MARCH.replace(hour=2, minute=41)
    game = play_total(start(session), "ana", 200)
    seats = [Seat(session.roster.players[seat], was=seat) for seat in game.seats]
    setup = Setup(seats, game.rules, date(2026, 3, 27), time(2, 41))
    session.apply(corrections.correct, game.id, setup, clock.now)
    assert session.game.started == clock.now.replace(day=27)
