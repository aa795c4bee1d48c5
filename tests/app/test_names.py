"""Names and other text that users bring: cleaned, compared, sorted and shown."""

import json
import sys

import pytest

from dos_app.cli import main
from dos_app.session import backups, corrections
from dos_app.session.players import player_named
from dos_app.shell.early_scores import early_scores
from dos_app.words.direction import left_to_right
from dos_rules.names import STEERING, alphabetical, clean_name, plain_name
from dos_rules.statistics.ranking import Measure, ranking
from dos_storage.model.players import Player, Roster
from tests.imports.sheets import SAMPLES, as_csv, as_stored, as_xlsx
from tests.support import (
    MemoryFolder,
    enter,
    game_of,
    load_backup,
    open_session,
    play_total,
    read,
    start,
    statistics_of,
)

MARK = "\N{LEFT-TO-RIGHT MARK}"
CLEANED = {
    "Eve\u202e": "Eve",
    "\u2067Eve\u200f": "Eve",
    "Mary\nAnn": "Mary Ann",
    "Mary \x07 Ann\u2028": "Mary Ann",
    "\x1b[2JEve\x9b": "Eve",
    "\ufeffE\u200bve": "Eve",
    "\x1b[32mE\0ve\x1b[0m": "Eve",
    "Zoe\u0308": "Zoë",
}
KEPT = [
    "👩\u200d👩\u200d👧 Us",
    "❤\ufe0f Mum",
    "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f Isla",
    "علی\u200cرضا",
    "लक्\u200dष्मी",
    "അരുണ്\u200d",
    "D’Arcy",
]


def backup_with(name, **fields):
    rules = {"target": 200, "wild_dos": 20, "wild_number": 40, "deal": "winner"}
    game = {"id": "g", "started": "2026-01-03T19:00", "players": ["a", "b"], "first_dealer": "a"}
    game |= {"rules": rules, "rounds": [{"winner": "a", "total": 210}]} | fields
    players = [{"id": "a", "name": name}, {"id": "b", "name": "Ben"}]
    record = {"format": "dos-companion", "version": 2, "players": players, "games": [game]}
    return json.dumps(record).encode()


def sheet_with(name):
    return as_csv([["Date", name, "Ben"], ["2026-01-03", 210, 0]])


def bg_stats_with(name):
    scores = [{"playerRefId": 1, "score": "210"}, {"playerRefId": 2, "score": "0"}]
    play = {"gameRefId": 1, "playDate": "2026-01-03 19:00:00", "playerScores": scores}
    players = [{"id": 1, "name": name}, {"id": 2, "name": "Ben"}]
    record = {"games": [{"id": 1, "name": "DOS"}], "players": players, "plays": [play]}
    return json.dumps(record).encode()


@pytest.mark.parametrize(("name", "clean"), [*CLEANED.items(), *zip(KEPT, KEPT, strict=True)])
class TestEveryWayIn:
    def test_typed(self, name, clean):
        assert player_named(Roster(), name).name == clean

    @pytest.mark.parametrize("write", [backup_with, sheet_with, bg_stats_with])
    def test_from_a_file_and_back_through_the_spreadsheet(self, session, write, name, clean):
        session.take(read(write(name)))
        assert as_stored(session)[0]["totals"] == {clean: 210, "Ben": 0}
        exported, other = read(session.read(backups.sheet_file)), open_session(MemoryFolder())
        assert session.take(exported).added == []
        other.take(exported)
        assert as_stored(other) == as_stored(session)

    def test_stored_by_a_release(self, folder, session, name, clean):
        play_total(start(session, "Stand-in Ben"), "stand-in", 210)
        for file, data in folder.files.items():
            folder.files[file] = data.replace(b'"Stand-in"', json.dumps(name).encode())
        reopened = open_session(folder)
        assert (reopened.roster.name("stand-in"), reopened.warnings) == (clean, [])


def test_a_stored_name_of_which_nothing_shows_still_opens(session):
    session.restore(load_backup(backup_with("\u202e\x07")))
    assert session.roster.name("a") == "?"
    assert clean_name("\u200d \u200c") == ""


def test_a_note_keeps_its_lines_and_loses_what_steers(session):
    start(session).on_table(corrections.set_note, "One\u202e\x1b\r\n\ntwo\tthree ")
    assert session.game.note == "One\n\ntwo three"


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("Eve\u202e 210", "Eve 210"),
        ("שרה לוי 210, דנה 5", "שרה לוי| 210, דנה| 5"),
        ("Won by דנה. יוסי deals.", "Won by דנה|. יוסי| deals."),
        ("ש.\xa0לוי 3", "ש.\xa0לוי| 3"),
        ("דנה\nיוסי", "דנה|\nיוסי|"),
        ("علی\u200cرضا 12", "علی\u200cرضا| 12"),
        ("𞤀𞤥𞤢 12", "𞤀𞤥𞤢| 12"),
        (KEPT[0], KEPT[0]),
    ],
)
def test_a_name_reorders_nothing_around_it(words, shown):
    assert left_to_right(words) == shown.replace("|", MARK)


def test_the_screen_and_the_preview_mark_a_name_but_a_control_keeps_it_exact(session, open_phone):
    phone = open_phone(start(session, "דנה Ben"))
    assert "דנה went out" in [name for name, _box in phone.buttons()]
    enter(session, "דנה", ben="5")
    (waiting,) = early_scores(session.stored, "en")["en"]["halfEntered"]
    assert waiting == f"Not saved yet: דנה{MARK} went out, +5 so far."
    assert phone.shows(waiting)


def test_a_terminal_gets_marks_and_a_pipe_the_exact_name(cli, tmp_path, monkeypatch):
    (tmp_path / "sheet.csv").write_bytes(sheet_with("דנה"))
    cli(f"import {tmp_path}/sheet.csv")
    assert cli("history").endswith("דנה won: דנה 210, Ben 0")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert cli("history").endswith(f"דנה{MARK} won: דנה{MARK} 210, Ben 0")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such file name")
def test_no_text_from_a_file_or_its_name_reaches_the_terminal_raw(data, tmp_path, capsys):
    odd = "\x1b[2J\u202e\n\x9b"
    file, missing = tmp_path / f"a{odd}.csv", tmp_path / odd / "none"
    file.write_bytes(as_csv([["Date", "Ana", "Ben", f"Pub{odd}x"], ["2026-01-03", 210, 0, "Inn"]]))
    (bad := tmp_path / f"b{odd}").write_bytes(backup_with("Ana", starting_scores={odd: 1}))
    main(["import", str(file)])
    shelf = next(data.glob("games-*"))
    shelf.with_stem(shelf.stem + odd.replace("\n", "")).write_bytes(shelf.read_bytes())
    capsys.readouterr()
    for command in (
        ["import", "--dry-run", file],
        ["import", bad],
        ["import", missing],
        ["export", file],
        ["export", missing],
        ["export", tmp_path / f"c{odd}"],
        ["history"],
        ["history", odd],
    ):
        main(list(map(str, command)))
        printed = "".join(capsys.readouterr())
        assert r"\x1b[2J\u202e" in printed, command
        assert not STEERING.search(printed.replace("\n", "")), command
        assert "\u202e\n" not in printed.replace(r"\u202e", "\u202e"), command


@pytest.mark.parametrize(
    ("one", "other"),
    [("D'Arcy", "d’arcy"), ("D'Arcy", "D´Arcy"), ("Jean-Luc", "Jean–Luc"), ("Ana", "Ana\u200d")],
)
def test_typing_another_spelling_picks_the_same_person(one, other):
    assert player_named(Roster().with_players([Player("p", one)]), other).id == "p"


def test_an_accent_still_makes_another_name():
    assert plain_name("René") != plain_name("Rene")


def test_two_sheets_or_two_tabs_with_either_apostrophe_name_one_person(session):
    files = [(SAMPLES / f"apostrophe-{number}.csv").read_bytes() for number in (1, 2)]
    one, two = ([line.split(",") for line in file.decode().splitlines()] for file in files)
    for file in files:
        session.take(read(file))
    other = open_session(MemoryFolder())
    other.take(read(as_xlsx(One=one, Two=two)))
    for phone in (session, other):
        assert [game["winner"] for game in as_stored(phone)] == ["Ana", "D'Arcy"]
        assert [player.name for player in phone.roster.people] == ["Ana", "D'Arcy"]
        assert [phone.take(read(file)).added for file in files] == [[], []]


def test_a_sheet_that_a_release_imported_adds_nothing(session):
    """The backup was made by release 07e9506, just after it had imported the sheet."""
    session.restore(load_backup((SAMPLES / "odd-names-imported.json").read_bytes()))
    incoming = read((SAMPLES / "odd-names.csv").read_bytes())
    assert {game.id for game in incoming.backup.games} == {game.id for game in session.games()}
    result = session.take(incoming)
    assert (result.skipped, result.added, result.conflicts, result.new_players) == (2, [], [], 0)


def test_a_sheet_that_a_release_misread_as_windows_1252_adds_nothing(session):
    data = sheet_with("Eve\u202e")
    session.take(read(data.decode("cp1252").encode("utf-16")))
    assert [player.name for player in session.roster.people] == ["Ben", "Eveâ€®"]
    result = session.take(read(data))
    assert (result.skipped, result.added, result.new_players) == (1, [], 0)


def test_names_sort_with_their_letter_whatever_its_accent():
    names = ["Ángel", "anna", "Carl", "Łukasz", "Mia", "Øystein", "Ştefan", "Zoe"]
    assert sorted(set(names), key=alphabetical) == names
    roster = Roster().with_players(Player(name.lower(), name) for name in reversed(names))
    assert [player.name for player in roster.people] == names
    statistics = statistics_of([game_of("zoe carl ángel mia", ("mia", 200))])
    places = ranking(statistics.players, roster.labels, Measure.SKILL)
    assert [placed.player for placed in places] == ["mia", "ángel", "carl", "zoe"]


def test_namesakes_are_numbered_around_someone_who_is_really_called_so():
    names = {"a": "Sam", "b": "sam", "c": "Sam (2)", "d": "Sam", "e": "Sam (2)"}
    labels = Roster().with_players(Player(*player) for player in names.items()).labels
    assert list(labels.values()) == ["Sam", "sam (3)", "Sam (2)", "Sam (4)", "Sam (2) (2)"]
