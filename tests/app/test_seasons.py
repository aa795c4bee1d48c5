"""Tonight, a month, a year: the podium, the list, search and `standings`."""

import json
import re
from collections import Counter
from datetime import date, datetime

import pytest

from dos_app.session import corrections, groups
from dos_app.session.corrections import Seat, Setup
from dos_rules.periods import Period, Span
from dos_storage.model.players import Group
from dos_storage.reading.periods import listing_of
from tests.imports.sheets import sheet
from tests.support import (
    EVENING,
    MemoryFolder,
    load_backup,
    many_games,
    open_session,
    play_total,
    read,
    start,
)
from tests.years import OFFICE, year_of_games

YEARS = sheet(
    "Date,Ana,Ben,Cy,Notes|2024-07-01,200,1,2,Café by the sea|2025-12-31 23:30,1,200,2,"
    "|2026-01-01 00:40,1,200,,|2026-02-10,200,1,2,|2026-02-10,1,200,2,New deck"
)


@pytest.fixture
def phone(session, open_phone):
    session.take(read(YEARS))
    (phone := open_phone(session)).go_to(3)
    return phone


def rows(phone):
    return [name.split(".")[0] for name, _box in phone.buttons() if " won. " in name]


def test_history_opens_on_the_latest_month_and_steps_over_empty_ones(phone):
    assert phone.shows("February · 2 games")
    assert phone.shows("Place 1: Ana and Ben, skill 109. Place 3: Cy, skill 82")
    phone.tap("Earlier")
    assert phone.shows("December 2025 · 2 games"), "the game after midnight is in that evening"
    assert (phone.words.count("Wed 31 Dec 2025"), rows(phone)) == (1, ["Ben won"] * 2)
    phone.tap("Earlier")
    assert phone.shows("July 2024 · 1 game")
    assert "Earlier" not in dict(phone.buttons())
    phone.tap("Later period", "Later period", "Show older games")
    assert (phone.shows("All time · 5 games"), len(rows(phone))) == (True, 5)
    phone.tap(re.compile("(Today|Tonight)$"))
    assert (phone.shows("No games in this period"), rows(phone)) == (True, [])


def test_statistics_and_head_to_head_follow_the_period(phone):
    phone.tap("Year", "Earlier", "Who is best")
    assert phone.shows("Ben: 2 wins in 2 games. Place 1")
    phone.tap(re.compile("Ben:"))
    assert phone.shows("Against Ana: won 2, lost 0")
    phone.tap("All")
    assert phone.shows("Against Ana: won 3, lost 2")


def test_games_are_found_by_player_and_by_a_word_in_a_note(phone):
    phone.tap("Find", "Cy")
    assert len(rows(phone)) == 4
    phone.type("A name, date or word", "SEA cafe", submit=True)
    assert rows(phone) == ["Ana won"]
    phone.type("A name, date or word", "snow", submit=True)
    assert phone.shows("No game found")


def test_the_scoreboard_counts_tonight_s_wins_past_midnight(folder, open_phone):
    clock = ["2026-03-01T22:00+01:00"]
    session = open_session(folder, lambda: datetime.fromisoformat(clock[0]))
    phone = open_phone(start(session))
    assert not phone.shows("Tonight")
    for winner, time in (("ben", "01T23:50"), ("ana", "02T00:30"), ("ben", "02T01:00")):
        play_total(session, winner, 200)
        clock[0] = f"2026-03-{time}+01:00"
        session.rematch()
    assert phone.shows("Tonight: Ben 2, Ana 1")
    session.delete_game(next(session.games()).id)
    assert phone.shows("Tonight: Ana 1, Ben 1")
    clock[0] = "2026-03-02T19:00+01:00"
    play_total(session, "ana", 5)
    assert not phone.shows("Tonight")


def test_an_old_month_opens_no_later_shelf_and_follows_a_corrected_date():
    session = open_session(folder := MemoryFolder())
    session.restore(load_backup(many_games(1500)))
    month = Period.around(Span.MONTH, date(2025, 10, 9))
    newest = next(session.games())
    seats = [Seat(session.roster.players[seat], was=seat) for seat in newest.seats]
    setup = Setup(seats, newest.rules, date(2025, 10, 9))
    session.apply(corrections.correct, newest.id, setup, session.now())
    stored, folder.reads = open_session(folder).stored, []
    found = [listed.id for listed in listing_of(stored, month)]
    assert len(set(folder.reads)) <= len(found) / 25 + 4
    assert newest.id in found
    assert found == [listed.id for listed in listing_of(stored, Period()) if listed.id in found]
    assert len(found) == sum(
        datetime(2025, 10, 1, 5) <= game.started.replace(tzinfo=None) < datetime(2025, 11, 1, 5)
        for game in stored.games()
    )


def test_standings_agree_with_a_count_of_the_history(cli, data):
    open_session(data).restore(load_backup(many_games(120)))
    games, wins = Counter(), Counter()
    for game in json.loads(cli("history --json")):
        if game["finished"] and "2026-02-20" <= game["started"][:10] <= "2026-02-25":
            games.update(game["players"])
            wins[game["winner"]] += 1
    listed = json.loads(cli("standings --json --from 2026-02-20 --to 2026-02-25"))
    assert {p["id"]: (p["games"], p["wins"]) for p in listed} == {
        p: (games[p], wins[p]) for p in games
    }
    assert [p["wins"] for p in listed] == sorted((p["wins"] for p in listed), reverse=True)


def test_standings_share_places_and_go_by_the_calendar(cli, data):
    open_session(data).take(read(YEARS))
    listed = json.loads(cli("standings --json --from 2026-02-10"))
    assert [(p["place"], p["name"]) for p in listed] == [(1, "Ana"), (1, "Ben"), (3, "Cy")]
    assert "Ben: 1 win in 1 game" in cli("standings --from 2026-01-01 --to 2026-01-01")
    assert cli("standings --to 2020-01-01") == "No finished games."
    assert "not a date" in cli("standings --from 1/2/2026", 2)
    assert "is after" in cli("standings --from 2026-02-01 --to 2026-01-01", 2)


def test_standings_by_skill_and_for_a_group(cli, data):
    (session := open_session(data)).restore(
        load_backup(json.dumps(year_of_games(EVENING)).encode())
    )
    assert "Make one in the app" in cli("standings --group Office", 2)
    session.apply(groups.save, Group("o", "Office", tuple(name.lower() for name in OFFICE)))
    assert "The groups are: Office" in cli("standings --group Work", 2)
    assert cli("standings").startswith("1. Dad: ")
    listed = json.loads(cli("standings --json --by skill --group office"))
    assert (listed[0]["name"], {p["name"] for p in listed}) == ("Kim", set(OFFICE))
    assert sum(p["chance_wins"] for p in listed) == pytest.approx(50)
    for player in listed:
        wanted = 100 * (player["wins"] + 3) / (player["chance_wins"] + 3)
        assert player["skill"] == pytest.approx(wanted)
    assert re.match(r"1. \w+: skill 1\d\d, .*; chance gives ", cli("standings --by skill"))


def test_a_tie_puts_nobody_on_the_podium(session, open_phone):
    play_total(start(session, rounds=2), "ana", 50)
    play_total(session, "ben", 50)
    (phone := open_phone(session)).go_to(3)
    assert phone.shows("No wins yet")
    assert not phone.shows("Place 1")
    phone.tap("Share")
    assert phone.shows("Send these games")  # and no picture of a podium
