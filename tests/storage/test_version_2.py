"""The backup fields that version 1 lacks."""

import json

import pytest

from dos_app.words.files import bad_file
from dos_storage.errors import DataError
from tests.storage.test_sheet import rows
from tests.support import CASES, MemoryFolder, load_backup, open_session, play, run, start

HOUSE_RULES = CASES / "format-2" / "house-rules.json"


def restored(data):
    session = open_session(MemoryFolder())
    session.restore(load_backup(data))
    return session


def test_a_released_backup_with_every_house_rule_opens_whole():
    session = restored(HOUSE_RULES.read_bytes())
    past, tied, large = session.games()
    assert (past.totals, past.winner, past.note) == ({"a": 214, "b": 150}, "a", "At the lake")
    assert (tied.totals, tied.winner, tied.is_over) == ({"a": 7, "b": 7, "c": 67}, None, True)
    assert (large.totals["f"], large.rules.decks, large.is_over) == (90, 2, False)
    assert session.roster.token("a") == ("teal", "owl")
    assert json.loads(session.backup())["version"] == 3


def test_history_and_the_spreadsheet_keep_their_fields_for_all_of_them(tmp_path):
    assert run("import", HOUSE_RULES).returncode == 0
    listed = json.loads(run("history", "--json").stdout)
    results = [(game["winner"], game["finished"], game["rounds"]) for game in listed]
    assert results == [("a", True, 0), (None, True, 2), (None, False, 1)]
    large, _first, tied, past = rows(run("export", "--csv", "-").stdout)
    assert list(large).index("Game winner") == 19
    assert (large["Player 6"], large["Player 6 total"]) == ("Fay", "90")
    assert (tied["Player 3 cards left"], tied["Player 3 total"]) == ("27 points", "67")
    assert (past["Round"], past["Player 1 total"], past["Game winner"]) == ("", "214", "Ana")


def test_a_backup_of_a_plain_game_is_in_the_current_version():
    play(session := start(open_session(MemoryFolder())), "ana", ben="3")
    assert json.loads(session.backup())["version"] == 3
    assert restored(session.backup()).game == session.game


def test_typed_hands_and_a_note_in_a_version_1_backup_open_whole():
    """The second release wrote this for the first to read."""
    backup = json.loads(HOUSE_RULES.read_bytes()) | {"version": 1}
    played = {"winner": "a", "total": 12, "by_hand": {"left": {"b": ["3"]}, "points": {"c": 9}}}
    rules = {"target": 200, "wild_dos": 20, "wild_number": 40, "deal": "winner"}
    seats = {"players": ["a", "b", "c"], "first_dealer": "a", "rules": rules}
    game = {"id": "g", "started": "2026-03-01T19:30:00+02:00", "note": "Kept", **seats}
    game = restored(json.dumps(backup | {"games": [game | {"rounds": [played]}]}).encode()).game
    assert (game.note, game.rounds[0].left, game.rounds[0].typed) == (
        "Kept",
        {"b": ("3",)},
        {"c": 9},
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"left": {"a": ["7"]}, "points": {"c": 27}', '"total": 34', "each hand counts"),
        ('"points": {"c": 27}', '"points": {"a": 27}', "both as cards and as points"),
        ('"points": {"c": 27}', '"points": {"b": 27}', "still holds cards"),
        ('"decks": 2', '"decks": 1', "only 8 copies of 10"),
        ('"decks": 2', '"decks": 3', "from 1 to 2"),
        ('"scoring": "lowest"', '"scoring": "low"', "not a valid value"),
        ('"rounds": [], "final', '"rounds": [{"winner": "a", "total": 1}], "final', "no rounds"),
        ('{"a": 214, "b": 150}', '{"a": 214}', "two to ten players, not 1"),
    ],
)
def test_a_bad_field_is_refused_with_its_cause(old, new, cause):
    text = HOUSE_RULES.read_text()
    assert old in text
    with pytest.raises(DataError) as caught:
        load_backup(text.replace(old, new).encode())
    assert cause in bad_file(caught.value)
