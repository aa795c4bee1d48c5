import re

from tests.browser.harness import Server, open_app
from tests.browser.table import go_to, score_round, sees, tap
from tests.support import open_session, start


def download(page, name):
    with page.expect_download() as saved:
        tap(page, re.compile(f"^{name}"))
    return saved.value.path()


def restore(page, file):
    with page.expect_file_chooser() as chooser:
        tap(page, re.compile("^Restore"))
    chooser.value.set_files(file)


def test_a_finished_game_is_found_backed_up_and_restored_elsewhere(browser, server, data, tmp_path):
    start(open_session(data), "Ana Ștefan", target=50)
    page = open_app(browser, server.url)
    score_round(page, "Ștefan", "# DOS")
    go_to(page, "History")
    tap(page, re.compile("^Ștefan won"))
    sees(page, "Chart of the race to 50", "Ana dealt, Ștefan went out.")
    tap(page, "Back", "Backup")
    backup, sheet = download(page, "Back up"), download(page, "Export a spreadsheet")

    with Server(tmp_path / "new phone") as new:
        page = open_app(browser, new.url)
        go_to(page, "History")
        sees(page, "No games yet")
        tap(page, "Backup")
        restore(page, sheet)
        sees(page, "Pick the backup")
        restore(page, backup)
        sees(page, "Added 1 game. Added 2 players.")
        tap(page, "Games")
        sees(page, "Ștefan 60, Ana 0")
    assert list(open_session(new.folder).games()) == list(open_session(data).games())
