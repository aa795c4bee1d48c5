"""What the scoreboard, the win screen and a game's page say about rivals and records."""

import re
import subprocess
import sys
from datetime import timedelta

import flet as ft
import pytest

from dos_app.session import games, players
from dos_rules import HouseRules
from dos_storage.exchange.backup import Backup
from dos_storage.model.players import Player, Roster
from tests.support import EVENING, game_of, play_total, start

COUNTED = 1  # second, by which the scoreboard has its news
BEN_WINS = ("ana", 50), ("ben", 100), ("ben", 100)
ANA_WINS = ("ben", 60), ("ana", 80), ("ana", 120)


def with_past(session, *past, seats="ana ben", **fields):
    played = (
        game_of(seats, *rounds, id=f"g{n}", started=EVENING - timedelta(days=20 - n), **fields)
        for n, rounds in enumerate(past)
    )
    roster = Roster().with_players(Player(seat, seat.title()) for seat in seats.split())
    session.restore(Backup(roster, tuple(played)))
    return session


@pytest.fixture
def rivals(session):
    """Ana leads 3 to 2. Her biggest round is 120, and Ben's is 100."""
    return start(with_past(session, ANA_WINS, BEN_WINS, ANA_WINS, BEN_WINS, ANA_WINS), "Ana Ben")


def counted(phone):
    phone.wait(COUNTED)
    return phone


def spoken_at_once(phone):
    return [
        node.label.replace("\xa0", " ") for node in phone.controls(ft.Semantics) if node.live_region
    ]


def went_out_buttons(phone):
    return [box._i for name, box in phone.buttons() if name.endswith("went out")]


def test_old_rivals_hear_their_series_after_the_screen_is_drawn(rivals, open_phone):
    phone = open_phone(rivals)
    buttons = went_out_buttons(phone)
    assert len(buttons) == 2
    assert not phone.shows("Old rivals")
    assert counted(phone).shows("Old rivals: Ana leads Ben 3–2")
    assert went_out_buttons(phone) == buttons
    play_total(rivals, "ana", 10)
    assert not phone.shows("Old rivals")
    assert not counted(phone).shows("Old rivals")


def test_four_meetings_make_no_rivals(session, open_phone):
    start(with_past(session, *[ANA_WINS, BEN_WINS] * 2), "Ana Ben")
    assert not counted(open_phone(session)).shows("Old rivals")


def test_partners_are_not_rivals_tonight(session, open_phone):
    with_past(session, *[ANA_WINS, BEN_WINS] * 3)
    phone = open_phone(start(session, "Ana Cy Ben Di", teams=(("ana", "ben"), ("cy", "di"))))
    assert not counted(phone).shows("Old rivals")
    start(session, "Ana Ben Cy Di", teams=(("ana", "cy"), ("ben", "di")))
    assert counted(phone).shows("Old rivals: Ana and Ben are level at 3–3")


def test_the_news_stays_while_it_is_counted_again(rivals, open_phone):
    phone = counted(open_phone(rivals))
    rivals.apply(players.rename, "ana", "Anna")
    assert phone.shows("Anna leads Ben 3–2")
    rivals.apply(games.delete, "g1", rivals.now())
    assert phone.shows("Old rivals")
    assert not counted(phone).shows("Old rivals")


def test_a_record_round_is_announced_until_undo_or_the_next_round(rivals, open_phone):
    phone = open_phone(rivals)
    play_total(rivals, "ben", 130)
    buttons = went_out_buttons(phone)
    said = "Biggest round ever! Ben: 130 points, beating 120"
    assert said in spoken_at_once(counted(phone))
    assert went_out_buttons(phone) == buttons
    rivals.undo()
    assert not phone.shows("Biggest round")
    rivals.redo()
    assert counted(phone).shows(said)
    play_total(rivals, "ana", 130)  # only equal to Ben's
    assert not counted(phone).shows("Biggest round ever")
    rivals.undo()
    play_total(rivals, "ana", 140)
    assert counted(phone).shows("Ana: 140 points, beating 130")
    play_total(rivals, "ana", 5)
    assert not counted(phone).shows("beating")


def test_a_personal_best_is_announced_and_can_be_closed(rivals, open_phone):
    phone = open_phone(rivals)
    play_total(rivals, "ben", 110)
    assert counted(phone).shows("Ben's biggest round yet! 110 points, beating 100")
    phone.tap("Close")
    assert not counted(phone).shows("beating")
    play_total(rivals, "ana", 150)
    assert counted(phone).shows("Biggest round ever!")


def test_a_smaller_personal_best_does_not_share_the_biggest_round_s_title(rivals, open_phone):
    play_total(rivals, "ben", 110)
    play_total(rivals, "ana", 115)
    play_total(rivals, "ben", 95)
    phone = counted(open_phone(rivals))
    assert phone.shows("Personal best. Biggest round. Ben: 110 points")
    assert phone.shows("Biggest round of the game. Ana: 115 points in round 2")


def test_table_view_announces_records_during_the_game_and_at_its_end(rivals, open_phone):
    phone = open_phone(rivals)
    phone.tap("Game menu", re.compile("Table view"))
    play_total(rivals, "ben", 130)
    assert counted(phone).shows("Biggest round ever! Ben: 130 points, beating 120")
    play_total(rivals, "ana", 210)
    assert counted(phone).shows("Ana: 210 points, beating")


def test_a_correction_takes_the_announcement_away(rivals, open_phone):
    phone = open_phone(rivals)
    play_total(rivals, "ben", 130)
    assert counted(phone).shows("Biggest round ever!")
    rivals.delete_round(0)
    assert not phone.shows("Biggest round")
    assert not counted(phone).shows("Biggest round")


def test_records_lead_the_awards_and_nothing_is_said_twice(rivals, open_phone):
    phone = open_phone(rivals)
    play_total(rivals, "ana", 210)
    records = [
        "Record. Biggest round. Ana: 210 points, beating 120",
        "Record. Widest win. Ana: by 210, beating 150",
    ]
    said = [words for words in counted(phone).words if re.search(r"\. Ana: ", words)]
    assert said == records
    assert {*records} <= {*spoken_at_once(phone)}
    assert not phone.shows("Winning margin")
    assert not phone.shows("Biggest round ever")
    phone.tap("Share")
    assert phone.shows(records[0])


def test_a_record_follows_its_holder_into_a_merge(rivals, open_phone):
    play_total(with_past(rivals, seats="anna"), "ana", 210)
    phone = counted(open_phone(rivals))
    rivals.apply(players.merge, "ana", "anna")
    assert phone.shows("Biggest round. Anna: 210 points")
    assert counted(phone).shows("Record. Biggest round. Anna: 210 points")


def test_a_games_page_shows_the_records_that_it_still_holds(rivals, open_phone):
    play_total(rivals, "ben", 210)
    phone = open_phone(rivals)
    phone.go_to(3)
    phone.tap(re.compile("Ben won. Ben 210"))
    assert phone.shows("Record. Biggest round. Ben: 210 points, beating 120")
    assert not any("Record" in words for words in spoken_at_once(phone))
    play_total(start(rivals, "Ana Ben"), "ben", 220)
    assert not counted(phone).shows("Record")
    assert phone.shows("Biggest round. Ben: 210 points in round 1")


def test_a_record_under_house_rules_says_which_games_it_is_among(session, open_phone):
    longer = HouseRules(target=500)
    with_past(session, *[[("ben", 400), ("ana", 500)]] * 4, rules=longer)
    play_total(start(session, "Ana Ben", target=500), "ben", 500)
    assert counted(open_phone(session)).shows("Ben: by 500, beating 100 · Games to 500")


def test_the_scoreboard_is_drawn_without_importing_statistics():
    check = (
        "import sys, dos_app.screens.score.home;"
        "assert 'dos_rules.statistics.counting' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", check], check=True)
