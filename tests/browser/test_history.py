import re

from tests.browser.table import (
    download,
    go_to,
    open_backups,
    pick,
    restore,
    score_round,
    sees,
    tap,
)
from tests.support import SIMULATED, open_session, start


def test_a_finished_game_is_found_backed_up_and_restored_elsewhere(offline, data, tmp_path):
    start(open_session(data), "Ana Ștefan", target=50)
    page = offline.open()
    score_round(page, "Ștefan", "# DOS")
    go_to(page, "History")
    tap(page, re.compile("^Ștefan won"))
    sees(page, "Chart of the race to 50", "Ana dealt, Ștefan went out.")
    tap(page, "Back", "Backup")
    backup, sheet = download(page, "Back up"), download(page, "Export a spreadsheet")
    played = list(offline.stored(page).games())

    offline.move_to(tmp_path / "new phone")
    page = offline.open()
    go_to(page, "History")
    sees(page, "No games yet")
    tap(page, "Backup")
    pick(page, sheet)
    sees(page, "Add 1 game?")
    tap(page, re.compile("^New:"))
    sees(page, "Ștefan 60, Ana 0")
    tap(page, "Done")
    sees(page, "Add 1 game?")
    tap(page, "Back")
    restore(page, backup)
    sees(page, "Added 1 game. Added 2 players.")
    tap(page, "See the games")
    sees(page, "Ștefan 60, Ana 0")
    assert list(offline.stored(page).games()) == played


def test_a_file_nested_past_the_stack_is_refused_and_the_app_goes_on(offline, tmp_path):
    (deep := tmp_path / "deep.json").write_text("[" * 100_000)
    page = offline.open()
    open_backups(page)
    pick(page, deep)
    sees(page, "nested more than 32 levels")
    tap(page, "Pick another file")
    restore(page, SIMULATED)
    sees(page, "Added 24 games.")
