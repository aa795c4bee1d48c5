"""Importing, on the real screens and on the command line."""

import json
import os
import re

import flet as ft

from tests.imports.sheets import SAMPLES, as_stored, sheet
from tests.support import MemoryFolder, contents, open_session, play_total, run, start

GAMES = sheet("Date,ana,Granny,Uncle Jo|2026-01-03,150,214,|2026-02-10,200,171,40")


def picking(phone, data):
    phone.go_to(3)
    phone.tap("Backup")
    phone.pick_file(data)
    return phone


def test_the_preview_writes_nothing_and_a_tap_changes_who_is_who(session, folder, open_phone):
    play_total(start(session, "Ana Grandma"), "ana", 20)
    before, files = contents(session), dict(folder.files)
    phone = picking(open_phone(session), GAMES)
    phone.wait_for("Add 2 games?")
    assert phone.shows("January – February 2026")
    phone.tap("Granny: A new player", "Ana")
    assert phone.shows("Granny and ana have shared a table")
    phone.tap("Grandma")
    phone.wait_for("Grandma won, 214")
    phone.tap(re.compile("Grandma won"), "Back")
    assert (phone.shows("ana: Ana"), folder.files) == (True, files)
    phone.tap("Add 2 games")
    phone.wait_for("Added 2 games. Added 1 player.")
    phone.tap("Undo")
    assert contents(session) == before
    phone.tap("Redo")
    phone.pick_file(GAMES)
    phone.wait_for("2 games are already here, and are skipped.")
    assert phone.shows("Granny: Grandma")
    phone.tap("Done")
    phone.wait_for("Nothing new in this file")


def test_the_app_asks_what_a_sheet_leaves_open(session, open_phone):
    phone = picking(open_phone(session), sheet("Date,Ana,Ben|03/04/2025,45,0|03/04/2025,72,0"))
    phone.wait_for("could have the day or the month first")
    phone.tap(re.compile("The month comes first"))
    phone.wait_for("could be a game, a round or the totals")
    phone.tap(re.compile("A row is a round"))
    phone.wait_for("Ana 117")
    phone.tap(re.compile("How is it read"))
    phone.type("A game is played to", "100")
    phone.tap("Read again")
    phone.wait_for("Ana won, 117")
    phone.tap("Add 1 game")
    phone.wait_for("Imported")
    assert as_stored(session)[0]["date"] == "2025-03-04"


def test_a_column_that_is_no_player_is_left_out(session, open_phone, cli, tmp_path):
    (file := tmp_path / "s.csv").write_bytes(sheet("Ana,Ben,Biscuits|214,150,300"))
    phone = picking(open_phone(session), file.read_bytes())
    phone.wait_for("Biscuits won")
    phone.tap("Biscuits: A new player", re.compile("Not a player"))
    phone.wait_for("Ana won")
    phone.tap(re.compile("How is it read"), "Biscuits")
    phone.wait_for("Biscuits won")
    assert "Ana won" in cli(f"import --dry-run --skip biscuits {file}")


def test_a_bad_cell_and_a_full_disk_are_told_and_change_nothing(session, folder, open_phone):
    phone = picking(open_phone(session), GAMES.replace(b"171", b"17l"))
    phone.wait_for('At row 3, column C: "17l" is not a score')
    phone.tap("Pick another file")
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
    phone.wait_for("2 games are already here")
    assert len(as_stored(session)) == 2


def test_only_a_finished_game_is_offered_to_bg_stats_and_only_on_a_tap(session, open_phone):
    play_total(start(session), "ana", 200)
    play_total(start(session), "ana", 20)
    (phone := open_phone(session)).go_to(3)
    phone.tap(re.compile("Unfinished"), "Share")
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
    assert "get today's" in cli(f"import --rows totals --target 50 {file}")
    assert "Ana won: Ana 72" in cli("history")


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

    assert not re.search(b"openpyxl|dateutil|charset_normalizer", imported("bgstats.json"))
    assert (b"dateutil" in (csv := imported("games.csv")), b"openpyxl" in csv) == (True, False)
