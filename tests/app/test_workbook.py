"""The spreadsheet as a workbook, and the columns that it shares with the CSV."""

import csv
import gc
import io
import re
import subprocess
import sys
import tempfile
from dataclasses import replace
from datetime import datetime

import pytest
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from dos_app.session import backups, corrections
from dos_app.ui.page.host import Host
from dos_storage.exchange.backup import Backup
from dos_storage.model.players import Player, Roster
from tests.app.test_files import at_backups
from tests.app.test_results_only import add_past
from tests.support import game_of, open_session, play, play_total, start

SPREADSHEET = re.compile("Export a spreadsheet")


def tab_of(data):
    (tab,) = load_workbook(io.BytesIO(data)).worksheets
    return tab


def cells(session):
    headings, *rows = tab_of(session.read(backups.workbook_file))
    return [dict(zip((cell.value for cell in headings), row, strict=True)) for row in rows]


def as_in_the_csv(cell):
    if cell.is_date:
        return f"{cell.value:%Y-%m-%d %H:%M}"[: len(cell.number_format)]
    return "" if cell.value is None else str(cell.value)


def test_both_files_have_the_same_rows_and_the_new_columns_come_last(seasoned):
    add_past(seasoned, "a c", a=None, b=-5, c=None, d=0, e=None, f=None)
    play(start(seasoned), "ana", ben="3 4 5")
    play_total(seasoned, "ben", 12)
    seasoned.on_table(corrections.set_note, 'Rain, "again"\nand snow')
    text = seasoned.read(backups.sheet_file).decode("utf-8-sig")
    headings, *rows = csv.reader(io.StringIO(text, newline=""))
    tab = tab_of(seasoned.read(backups.workbook_file))
    assert [[*map(as_in_the_csv, row)] for row in tab] == [headings, *rows]
    assert (headings[19], headings[25:28]) == ("Game winner", ["Player 6 total", "Note", "Tied"])
    (tie,) = (dict(zip(headings, row, strict=True)) for row in rows if "B" in row)
    assert [tie[f"Player {n} total"] for n in range(1, 7)] == ["", "-5", "", "0", "", ""]
    assert (tie["Game winner"], tie["Tied"]) == ("", "1+3")
    notes = [row[26] for row in rows if row[0] == seasoned.game.id]
    assert notes == ['Rain, "again"\nand snow', ""]


def test_dates_and_numbers_are_real_under_a_frozen_bold_heading(session):
    play(start(session), "ana", ben="3 4")
    (row,) = cells(session)
    assert row["Started"].value == session.game.started.replace(tzinfo=None)
    assert [row[title].value for title in ("Target", "Round", "Points")] == [200, 1, 7]
    tab = row["Game"].parent
    assert tab.freeze_panes == "A2"
    assert all(cell.font.bold for cell in tab[1])
    assert tab.column_dimensions["B"].width > len(f"{datetime.max:%Y-%m-%d %H:%M}")


@pytest.mark.parametrize(
    "words", ["=Eve", "007", "3/4", "#N/A", "TRUE", "<a&b>", "a\uffffb", "_x0041_", "李雷 😀"]
)
def test_names_and_notes_stay_text(session, words):
    play_total(start(session, "Ana Ben"), "ana", 5)
    session.rename("ana", words)
    session.on_table(corrections.set_note, words)
    (row,) = cells(session)
    for cell in (row["Went out"], row["Note"]):
        assert (unescape(cell.value), cell.data_type, cell.number_format) == (words, "s", "@")


def test_characters_that_xml_forbids_are_escaped(session):
    odd = "g\x01\x0b\r\ufffe"
    game = replace(game_of("ana ben", ("ana", 200)), id=odd)
    session.restore(Backup(Roster().with_players(Player(s, s) for s in game.seats), (game,)))
    assert unescape(cells(session)[0]["Game"].value) == odd


def test_with_no_games_there_are_only_headings(session):
    assert tab_of(session.read(backups.workbook_file)).max_row == 1


@pytest.mark.filterwarnings("error")
def test_each_row_is_a_step_and_giving_up_leaves_nothing(seasoned, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(scratch := tmp_path / "scratch"))
    scratch.mkdir()
    steps = len(list(seasoned.read(backups.making_workbook)))
    assert steps >= len(cells(seasoned)) > 50
    making = seasoned.read(backups.making_workbook)
    for _step in range(steps - 5):
        next(making)
    del making
    gc.collect()
    assert not [*scratch.iterdir()]


def test_the_screen_waits_for_the_library_and_says_if_it_cannot_be_had(seasoned, open_phone):
    answers = [True, False]

    async def load():
        return answers.pop()

    phone = at_backups(open_phone(seasoned, host=Host(load_sheet_libraries=load), facts={}))
    phone.tap(SPREADSHEET)
    phone.wait_for("Try again with a connection.")
    phone.tap(SPREADSHEET)
    phone.wait_for("Check your downloads")
    ((name, data),) = phone.files.downloads.items()
    assert (name[-5:], tab_of(data).max_row) == (".xlsx", len(cells(seasoned)) + 1)
    assert phone.shows("No backup yet")


@pytest.mark.parametrize(("takes_any", "then"), [(True, "is ready"), (False, "your downloads")])
def test_a_share_sheet_that_would_refuse_it_is_not_offered(seasoned, open_phone, takes_any, then):
    phone = at_backups(open_phone(seasoned, facts={"sharesFiles": True, "sharesJson": takes_any}))
    phone.tap(SPREADSHEET)
    phone.wait(1)
    assert phone.shows(then)


def test_the_command_writes_it_and_refuses_a_misleading_name(data, cli, tmp_path):
    play_total(start(open_session(data)), "ana", 5)
    cli(f"export --xlsx {tmp_path}/dos.xlsx")
    assert tab_of((tmp_path / "dos.xlsx").read_bytes())["G2"].value == 5
    assert open_session(data).roster.last_backup is None
    for flag, name, fix in (
        ("", "a.XLSX", "add --xlsx"),
        ("--csv", "a.xlsx", "use --xlsx"),
        ("--xlsx", "a.csv", "use --csv"),
        ("--xlsx", "a.json", "leave out --xlsx"),
        ("--xlsx --csv", "a.xlsx", "not allowed with"),
    ):
        assert fix in cli(f"export {flag} {tmp_path / name}", status=2)
        assert not (tmp_path / name).exists()


def test_backups_and_csv_do_not_load_the_library():
    check = "import sys, dos_app.screens.shared.backup.screen; assert 'openpyxl' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)
