"""Importing, on the real screens and on the command line."""

import json
import os
import re

import flet as ft
import pytest

from tests.imports.sheets import SAMPLES, as_stored, as_xlsx, sheet
from tests.support import MemoryFolder, contents, open_session, play_total, run, start

GAMES = sheet("Date,ana,Granny,Uncle Jo|2026-01-03,150,214,|2026-02-10,200,171,40")


def picking(phone, data):
    phone.go_to(3)
    phone.tap("Backup")
    phone.pick_file(data)
    return phone


def row(words):
    return re.compile(re.escape(words))


def test_the_preview_writes_nothing_and_a_tap_changes_who_is_who(session, folder, open_phone):
    play_total(start(session, "Ana Grandma"), "ana", 20)
    before, files = contents(session), dict(folder.files)
    phone = picking(open_phone(session), GAMES)
    phone.wait_for("Add 2 games?")
    assert phone.shows("January – February 2026")
    phone.tap("Granny: New player. 214, 171", "Ana")
    assert phone.shows("Granny and ana have been in the same game")
    phone.tap("Grandma")
    phone.wait_for("Wins: Grandma 1")
    phone.tap(row("New: Add"))
    assert phone.shows("Grandma won, 214")
    phone.tap("Done")
    assert (phone.shows("ana: Ana"), folder.files) == (True, files)
    phone.tap("Add 2 games")
    phone.wait_for("Added 2 games. Added 1 player.")
    phone.tap("Undo")
    assert contents(session) == before
    phone.tap("Redo")
    phone.pick_file(GAMES)
    phone.wait_for("Already here: Count once. 2 games")
    assert phone.shows("Granny: Grandma")
    phone.tap("Done")
    phone.wait_for("Nothing new in this file")


def answering(phone, *steps):
    """Each step is words to wait for, and then the start of the button to tap."""
    for words, button in steps:
        phone.wait_for(words)
        phone.tap(row(button))


def test_the_app_asks_what_a_sheet_leaves_open(session, open_phone):
    phone = picking(open_phone(session), sheet("Date,Ana,Ben|03/04,45,0|03/04,72,0"))
    answering(phone, ("the day or the month?", "The month comes first"))
    phone.wait_for("In which year")
    phone.type("Year", "2025")
    answering(
        phone, ("which year", "Continue"), ("What is each row?", "A round. Who wins: Highest")
    )
    answering(phone, ("Add 1 game?", "Target: 200"))
    phone.type("A game is played to", "100")
    answering(phone, ("Target", "Done"), ("Wins: Ana 1", "Add 1 game"))
    phone.wait_for("Imported")
    assert as_stored(session) == [
        {"date": "2025-03-04", "totals": {"Ana": 117, "Ben": 0}, "winner": "Ana"}
    ]


def test_places_on_a_tab_with_no_dates_are_asked_about_or_left_out(session, open_phone):
    dated = [["Date", "Ana", "Ben"], ["2026-01-03", 214, 150]]
    phone = picking(open_phone(session), as_xlsx(New=dated, Old=[["Ana", "Ben"], [2, 1], [2, 1]]))
    answering(phone, ("What is each row?", "Leave out. Tab Old"), ("Add 1 game?", "Left out: 1"))
    answering(phone, ("As you asked", "Include: Tab Old"), ("What is each row?", "The places"))
    answering(phone, ("When were these", "Continue"), ("Wins: Ben 2, Ana 1", "Add 3 games"))
    phone.wait_for("Added 3 games.")


def test_a_sheet_that_fits_no_layout_leads_to_its_bad_row(session, open_phone):
    text = "Date,Player 1,Score 1,Player 2,Score 2|2026-03-01,Ana,210,Ben,80|2026-03-02,Ana,,Ben,40"
    phone = picking(open_phone(session), sheet(text))
    answering(phone, ("What is each row?", "A game"), ("At row 3", "Leave out. Row 3"))
    phone.wait_for("Add 1 game?")


def test_a_column_is_left_out_or_made_a_player(session, open_phone, cli, tmp_path):
    text = "Date,Ana,Ben,Biscuits,Minutes|2026-01-03,190,150,300,35"
    (file := tmp_path / "s.csv").write_bytes(sheet(text))
    phone = picking(open_phone(session), file.read_bytes())
    answering(phone, ("What does this column hold?", "Leave out"), ("Wins: Biscuits 1", "Biscuits"))
    answering(phone, ("Who or what is Biscuits?", "Leave out"), ("What is each row?", "A game"))
    answering(phone, ("Wins: Ana 1", "Biscuits: Leave out"), ("What is Biscuits?", "Player"))
    phone.wait_for("Wins: Biscuits 1")
    assert "--player 'Minutes' or --skip 'Minutes'" in cli(f"import {file}", 2)
    said = cli(f"import --dry-run --skip biscuits --player minutes --rows games {file}")
    assert "Ana won: Ana 190, Ben 150, Minutes 35" in said
    assert "Column Biscuits (300): As you asked." in said


def test_any_game_can_be_left_out_and_a_deleted_one_taken(session, open_phone):
    phone = picking(open_phone(session), GAMES)
    answering(phone, ("Add 2 games?", "New: Add"), ("Granny won", "Leave out"), ("New", "Done"))
    answering(phone, ("New: Some", "Add 1 game"))
    phone.wait_for("Left out 1 game.")
    session.delete_game(next(session.games()).id)
    phone.pick_file(GAMES)
    answering(phone, ("Add 1 game?", "Deleted here: Leave out"), ("ana won", "Bring back"))
    answering(phone, ("Deleted here", "Done"), ("Add 2 games?", "Add 2 games"))
    phone.wait_for("Added 2 games.")


def test_the_romanian_app_reads_its_own_code_page_and_others_can_choose_it(session, open_phone):
    data = (SAMPLES / "ro-cp1250.csv").read_bytes()
    phone = picking(open_phone(session), data)
    answering(phone, ("ªtefan", "Letters: Western"), ("Turkish", "Central European"))
    phone.wait_for("Wins: Ştefan 1")
    phone.tap("Back")
    session.save_settings("ro")
    phone.pick_file(data)
    phone.wait_for("Ştefan")


def test_a_bad_cell_and_a_full_disk_are_told_and_change_nothing(session, folder, open_phone):
    phone = picking(open_phone(session), GAMES.replace(b"171", b"17l"))
    answering(phone, ('At row 3, column C: "17l" is not a score', "Leave out. Row 3"))
    answering(phone, ("Add 1 game?", "Back"))
    phone.pick_file(GAMES)
    phone.wait_for("Add 2 games?")
    folder.writes_left = 2
    phone.tap("Add 2 games")
    phone.wait_for("the storage is full")
    assert as_stored(open_session(folder)) == []
    folder.writes_left = None
    phone.tap("Retry")
    phone.wait_for("Added 2 games.")


def test_the_preview_follows_what_another_phone_imports_meanwhile(session, open_phone):
    phone, other = (picking(open_phone(session), GAMES) for _ in range(2))
    for each in (phone, other):
        each.wait_for("Add 2 games?")
    other.tap("Add 2 games")
    phone.wait_for("Already here")
    assert len(as_stored(session)) == 2


def test_only_a_finished_game_is_offered_to_bg_stats_and_only_on_a_tap(session, open_phone):
    play_total(start(session), "ana", 200)
    play_total(start(session), "ana", 20)
    (phone := open_phone(session)).go_to(3)
    phone.tap(re.compile("In progress"), "Share")
    assert not phone.shows("BG Stats")
    phone.tap("Back", "Back", re.compile("Ana won"), "Share")
    (box,) = (box for name, box in phone.buttons() if name.startswith("Send to BG Stats"))
    assert isinstance(box.action, ft.OpenUrl)
    assert box.action.url.startswith("https://app.bgstatsapp.com/createPlay.html?data=%7B")


def test_a_dry_run_writes_nothing_and_an_open_sheet_names_its_option(cli, data, tmp_path):
    said = cli(f"import --dry-run {SAMPLES}/games.csv")
    assert ("Add 3 games" in said, "Chloé won: Chloé 231" in said) == (True, True)
    assert "--dates dmy" in cli(f"import {SAMPLES}/ambiguous-dates.csv", 2)
    (file := tmp_path / "open.csv").write_bytes(sheet("Ana,Ben|45,0|72,0"))
    assert "--rows rounds" in cli(f"import {file}", 2)
    assert not data.exists()
    assert "Added 2 games" in cli(f"import --dates DMY {SAMPLES}/ambiguous-dates.csv")
    assert "--date DATE" in cli(f"import --rows totals --target 50 {file}", 2)
    cli(f"import --rows totals --target 50 --date 2025-06-01 {file}")
    assert "2025-06-01 12:00  Ana won: Ana 72" in cli("history")


@pytest.mark.parametrize(
    ("name", "named", "options", "said"),
    [
        ("places.csv", "--rows places", "--rows places", "Added 4 games"),
        ("no-year.csv", "--date", "--date 2025-06-01", "Added 2 games"),
        ("undated-tab.xlsx", "--skip 'Older games'", "--date 2025-06-01", "Added 4 games"),
        ("lowest-totals.csv", "--date", "--date 2025-06-01 --scoring lowest", "Lowest score"),
    ],
)
def test_the_command_names_the_option_that_settles_a_sheet(cli, name, named, options, said):
    assert named in cli(f"import {SAMPLES / name}", 2)
    assert said in cli(f"import {options} {SAMPLES / name}")


def test_the_command_takes_an_encoding_and_rows_and_lists_what_it_leaves_out(cli):
    assert "not an encoding" in cli(f"import --encoding hex {SAMPLES}/ro-cp1250.csv", 2)
    assert "Ştefan (player)" in cli(f"import --encoding cp1250 {SAMPLES}/ro-cp1250.csv")
    said = cli(f"import --skip-row 2 {SAMPLES}/session-column.csv")
    assert "Column Session (1, 1, 2, …): It only numbers the rows." in said
    assert "Row 2 (2026-01-03, 1, 214, 150): As you asked." in said


def test_the_command_deletes_and_brings_back_only_when_told(cli, data, tmp_path):
    play_total(other := start(open_session(MemoryFolder())), "ana", 200)
    (before := tmp_path / "before.json").write_bytes(other.backup())
    other.delete_game(other.game.id)
    (after := tmp_path / "after.json").write_bytes(other.backup())
    cli(f"import {before}")
    assert "--deletions" in cli(f"import {after}")
    assert "Moved 1 game to Recently deleted" in cli(f"import --deletions {after}")
    assert "stays deleted" in cli(f"import {before}")
    assert "Added 1 game" in cli(f"import --replace {before}")


def test_same_names_joins_a_backup_s_players_even_after_a_plain_import(cli, data, tmp_path):
    play_total(start(open_session(data), "Ana Ben"), "ana", 200)
    play_total(other := start(open_session(MemoryFolder()), "Ann Bo"), "ann", 200)
    other.rename("ann", "ANA")
    (file := tmp_path / "other.json").write_bytes(other.backup())
    assert "ANA. To join them, import with --same-names" in cli(f"import {file}")
    assert len(json.loads(cli("standings --json"))) == 4
    assert "--same-names" not in cli(f"import --same-names {file}") + cli(f"import {file}")
    assert cli("standings").startswith("1. Ana: 2 wins in 2 games, 100%\n 2. Ben")


def test_the_libraries_for_sheets_load_only_for_a_sheet():
    def imported(file):
        timed = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
        return run("import", "--dry-run", SAMPLES / file, env=timed).stderr

    assert not re.search(b"openpyxl|dateutil|chardet", imported("bgstats.json"))
    assert (b"dateutil" in (csv := imported("games.csv")), b"openpyxl" in csv) == (True, False)
