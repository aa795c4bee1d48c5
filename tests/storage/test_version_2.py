"""The backup fields that version 1 lacks, and when a backup must use them."""

import json

import pytest

from dos_app.session import backups, corrections, entry
from dos_app.words.files import bad_file
from dos_rules import Scoring
from dos_storage.problems import BadData
from tests.first_release import unpack
from tests.storage.test_sheet import rows
from tests.support import CASES, MemoryFolder, enter, load_backup, open_session, play, run, start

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
    assert json.loads(session.backup())["version"] == 2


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


@pytest.mark.parametrize(
    ("names", "rules", "version"),
    [
        ("Ana Ben Cy Dee", {"target": 222}, 1),
        ("Ana Ben Cy Dee Eli", {}, 2),
        ("Ana Ben", {"decks": 2}, 2),
        ("Ana Ben", {"rounds": 3}, 2),
        ("Ana Ben", {"scoring": Scoring.LOWEST}, 2),
    ],
)
def test_a_backup_is_version_1_wherever_that_holds_it(names, rules, version):
    session = start(open_session(MemoryFolder()), names, **rules)
    play(session, "ana", ben="3")
    assert json.loads(session.backup())["version"] == version
    assert restored(session.backup()).game == session.game


def test_typed_hands_and_a_note_go_through_the_first_release_and_back(data, tmp_path):
    enter(session := start(open_session(data)), "ana", ben="3")
    session.on_keypad(entry.type_hand, "cy", True)
    session.on_keypad(entry.add_digit, 9, "cy")
    session.save_round()
    session.on_table(corrections.set_note, "Kept")
    game, first_release = session.game, unpack(tmp_path / "first release")
    assert restored(session.backup()).game == game
    (tmp_path / "new.json").write_bytes(session.backup())
    first_release("import", tmp_path / "new.json")
    assert json.loads(first_release("history", "--json").stdout)[0]["totals"] == game.totals
    assert session.restore(load_backup(first_release("export", "-").stdout)).skipped == 1
    assert (session.game, session.read(backups.sheet_file).count(b"9 points")) == (game, 1)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"left": {"a": ["7"]}, "points": {"c": 27}', '"total": 34', "each hand counts"),
        ('"points": {"c": 27}', '"points": {"a": 27}', "both as cards and as points"),
        ('"points": {"c": 27}', '"points": {"b": 27}', "still holds cards"),
        ('"decks": 2', '"decks": 1', "8 copies of 10, not 9"),
        ('"decks": 2', '"decks": 3', "from 1 to 2"),
        ('"scoring": "lowest"', '"scoring": "low"', "not a valid value"),
        ('"rounds": [], "final', '"rounds": [{"winner": "a", "total": 1}], "final', "no rounds"),
        ('{"a": 214, "b": 150}', '{"a": 214}', "two to ten players, not 1"),
    ],
)
def test_a_bad_field_is_refused_with_its_cause(old, new, cause):
    text = HOUSE_RULES.read_text()
    assert old in text
    with pytest.raises(BadData) as caught:
        load_backup(text.replace(old, new).encode())
    assert cause in bad_file(caught.value)
