import json
import os

import pytest

from dos_app.cli import main
from tests.support import CASES, SIMULATED, open_session, play, run, start


@pytest.mark.parametrize(
    ("cards", "points"),
    [
        ("3 4 DOS", 27),
        ("1,4,#", 45),
        ("3+4 + d", 27),
        ("red 5 wild dos", 25),
        ("DOS --wild-dos 40 --wild-number 20", 40),
        ("3 --wild-number 20 #", 23),
    ],
)
def test_score(cli, cards, points):
    assert cli(f"score {cards}") == str(points)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("score", "CARD"),
        ("score 11", "'11' is not a card"),
        ("score ,", "no cards"),
        ("score" + " #" * 9, "only 8 copies of Wild #"),
        ("score 3 --wild-dos x", "'x' is not a whole number"),
        ("check R5", "then the one or two cards"),
        ("turn --row R7 R7 --hand R7", "only 2 copies of Red 7"),
        ("turn --row 7 --hand R7", "give 7 its color"),
        ("import nowhere.json", "cannot read nowhere.json"),
        ("--port 70000", "65535"),
        ("history extra", "extra"),
        ("export --csv backup.json", "leave out --csv"),
        ("export rounds.csv", "add --csv"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(cli, line, cause):
    assert cause in cli(line, status=2)


def test_check(cli):
    answer = json.loads(cli("check --json R5 R3 DOS"))
    assert "3 + 2 = 5, with Wild DOS as a red 2" in answer.pop("reason")
    assert answer == {"legal": True, "match": "double_color", "bonus_cards": 1, "opponents_draw": 1}
    assert cli("check 7 3 4") == "Double match: 3 + 4 = 7. A bonus depends on the colors."
    assert json.loads(cli("check --json R7 R1 R3 R3", status=1))["match"] is None


@pytest.mark.parametrize(
    ("play", "reason"),
    [
        ("R7 R3 B5", "3 + 5 is 8, not 7"),
        ("R10 R10 G#", "A Wild # is at least 1, so 10 + # is too much"),
        ("R7 R3", "Add a 4 or a Wild #"),
        ("R7 R5", "Add a Wild DOS or a Wild #"),
        ("R# R5 R6", "a Wild # is at most 10"),
        ("DOS R3", "A Wild DOS is always 2"),
    ],
)
def test_a_play_that_is_not_legal_gets_its_own_reason(cli, play, reason):
    assert reason in cli(f"check {play}", status=1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_one_play_a_line_goes_on_past_a_bad_line(encoding):
    done = run("check", "--json", "-", input="R5 R5\r\nR5 pink\r\n7 3".encode(encoding))
    first, second, third = map(json.loads, done.stdout.splitlines())
    assert (first["match"], third["legal"], done.returncode) == ("single_color", False, 2)
    assert "pink" in second["error"]


def test_turn(cli):
    answer = json.loads(cli("turn --json --row R7 B3 --hand R3 R4 G9"))
    double = {"center": "R7", "cards": ["R3", "R4"], "match": "double_color"}
    assert answer["matches"] == [double, {"center": "B3", "cards": ["R3"], "match": "single"}]
    assert answer["best"] == {
        "plays": [double],
        "cards_left": 0,
        "opponents_draw": 1,
        "points_left": 0,
    }
    stuck = json.loads(cli("turn --json --row R1 --hand R3 R4"))
    assert stuck == {
        "matches": [],
        "best": {"plays": [], "cards_left": 2, "opponents_draw": 0, "points_left": 7},
    }
    assert "Draw one card" in cli("turn --row R1 --hand R3")
    assert "DOS!" in cli("turn --row R1 --hand R3 R4")


def test_past_the_limit_the_matches_are_still_listed(cli):
    answer = json.loads(cli("turn --json --row R1 R3 R4 R5 R6 R7 R8 R9 R10 --hand B7"))
    assert (len(answer["matches"]), answer["best"]) == (1, None)
    assert "8 in the row" in answer["reason"]


def test_the_simulated_games_give_their_standings(cli):
    assert cli(f"import {SIMULATED}") == "Added 24 games. Added 6 players."
    expected = json.loads((CASES / "simulated-standings.json").read_bytes())
    listed = json.loads(cli("history --json"))
    assert [{key: game[key] for key in expected[0]} for game in listed] == expected
    assert cli(f"import {SIMULATED}") == "Skipped 24 games that are already here."


def test_a_refused_import_changes_nothing_and_a_disagreement_is_told(cli, data, tmp_path):
    session = start(open_session(data))
    play(session, "ana", ben="3")
    cli(f"export {tmp_path}/backup.json")
    (tmp_path / "sheet.csv").write_text("Ana,Ben\n200,x1\n")
    session.undo()
    play(session, "ana", ben="4")
    stored = {file: file.read_bytes() for file in data.iterdir()}
    assert "row 2, column B" in cli(f"import {tmp_path}/sheet.csv", status=2)
    assert "older in the file" in (report := cli(f"import {tmp_path}/backup.json"))
    assert "--replace" in report
    assert {file: file.read_bytes() for file in data.iterdir()} == stored
    assert "Updated 1 game" in cli(f"import --replace {tmp_path}/backup.json")
    assert "Ana 3" in cli("history")


def test_export_to_standard_output_and_to_nowhere(cli, data, tmp_path):
    play(start(open_session(data)), "ana", ben="3")
    assert json.loads(cli("export -"))["games"][0]["rounds"][0]["left"] == {"ben": ["3"]}
    assert "no/such.json" in cli(f"export {tmp_path}/no/such.json", status=3)
    assert "app's own files" in cli(f"export {data}/players.json", status=2)


def test_closed_streams_give_no_traceback(monkeypatch):
    for stream in ("stdin", "stdout"):
        monkeypatch.setattr(f"sys.{stream}", None)
    assert [main(line.split()) for line in ("history", "check --json -", "import -")] == [0, 0, 2]


def test_the_commands_that_do_not_draw_never_import_flet():
    done = run("history", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert b"dos_storage" in done.stderr
    assert b"flet" not in done.stderr


def test_two_decks_hold_twice_the_copies(cli):
    assert cli("score --decks 2" + " #" * 16) == "640"
    assert "only 16 copies" in cli("score --decks 2" + " #" * 17, 2)
    assert cli("turn --decks 2 --row R7 R7 --hand R7").startswith("You go out!")
