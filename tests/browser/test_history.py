import re

from playwright.sync_api import expect

from tests.browser.harness import seen
from tests.browser.table import (
    button,
    download,
    go_to,
    open_backups,
    pick,
    restore,
    score_round,
    sees,
    tap,
)
from tests.support import SIMULATED, open_session, run, start


def test_a_finished_game_is_found_backed_up_and_restored_elsewhere(app, data, tmp_path):
    start(open_session(data), "Ana Ștefan", target=50)
    page = app.open()
    score_round(page, "Ștefan", "# DOS")
    go_to(page, "History")
    tap(page, re.compile("^Ștefan won"))
    sees(page, "Chart of the race to 50", "Ana dealt, Ștefan went out.")
    tap(page, "Back", "Backup")
    backup, sheet = download(page, "Back up"), download(page, "Export a spreadsheet")
    played = list(app.stored(page).games())

    app.move_to(tmp_path / "new phone")
    page = app.open()
    go_to(page, "History")
    sees(page, "No games yet")
    tap(page, "Backup")
    pick(page, sheet)
    sees(page, "Add 1 game?", "Ștefan 60, Ana 0")
    tap(page, "Back")
    restore(page, backup)
    sees(page, "Added 1 game. Added 2 players.")
    tap(page, "See the games")
    sees(page, "Ștefan 60, Ana 0")
    assert list(app.stored(page).games()) == played


def test_past_games_are_opened_deleted_and_counted(app):
    assert run("import", SIMULATED).returncode == 0
    page = app.open()
    go_to(page, "History")
    tap(page, re.compile(" won\\."))
    sees(page, "Chart of the race")
    tap(page, "Delete game")
    sees(page, "Game deleted.")
    tap(page, "Recently deleted", "Bring back")
    sees(page, "The game is back in History.")
    tap(page, "Undo")
    sees(page, "Undone: ")
    tap(page, "Back")
    expect(button(page, "Recently deleted")).to_be_attached()
    tap(page, "Undo", "Players", re.compile(" wins? in "))
    sees(page, "Head to head")
    go_to(page, "Rules")
    sees(page, "Wild DOS")
    assert len(list(app.stored(page).games())) == 24
    assert seen(page).errors == []


def test_a_file_nested_past_the_stack_is_refused_and_the_app_goes_on(offline, tmp_path):
    (deep := tmp_path / "deep.json").write_text("[" * 100_000)
    page = offline.open()
    open_backups(page)
    pick(page, deep)
    sees(page, "nested more than 32 levels")
    tap(page, "Pick another file")
    restore(page, SIMULATED)
    sees(page, "Added 24 games.")
