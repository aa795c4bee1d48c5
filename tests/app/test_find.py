"""Find's words, and how History marks a removed player."""

import re

import pytest

from dos_app.session import players
from tests.app.test_who_is_best import in_history, read, sheet

GAMES = "Date,D'Arcy,Ben,Benny|2025-05-03,200,1,|2025-05-23,1,200,|2025-06-03,1,,200"


def named(session, name):
    return next(player.id for player in session.stored.roster.people if player.name == name)


@pytest.mark.parametrize(
    ("typed", "count"),
    [
        *((typed, 1) for typed in ("3 May", "may 3, 2025", "3.5.25", "2025-05-23", "5/23", "june")),
        ("May", 2),
        ("fri ben", 1),
        ("2025", 3),
        ("2024", 0),
        ("d’arcy", 3),
        ("benny", 3),
    ],
)
def test_a_game_is_found_by_its_date_or_any_name(session, open_phone, typed, count):
    session.take(read(sheet(GAMES)))
    session.apply(players.merge, named(session, "Benny"), named(session, "Ben"))
    (phone := in_history(session, open_phone)).tap("Find")
    phone.type("A name, date or word", typed, submit=True)
    assert sum(" won. " in name for name, _box in phone.buttons()) == count


def test_a_removed_player_is_marked(session, open_phone):
    session.take(read(sheet(GAMES)))
    session.apply(players.remove, named(session, "Benny"), True)
    (phone := in_history(session, open_phone)).tap("Find", "Benny · Removed", "Back", "Who is best")
    assert phone.words.count("Removed") == 1
    phone.tap(re.compile("Benny: .*Removed"))
    assert phone.shows("Removed · June")
