"""The workbook, made in the offline app, where its library is loaded on demand."""

import io

from openpyxl import load_workbook

from tests.browser.harness import seen
from tests.browser.hosts import wait_until_cached
from tests.browser.table import download, open_backups
from tests.support import open_session, play_total, start


def test_the_workbook_is_made_with_no_connection(offline, data):
    session = start(open_session(data), "Ana Ștefan")
    session.rename("ana", "=Eve")
    play_total(session, "ana", 200)
    page = offline.open()
    wait_until_cached(page)
    with offline.host.switched_off():
        open_backups(page)
        file = download(page, "Export a spreadsheet")
    row = dict(zip(*load_workbook(io.BytesIO(file.read_bytes())).active.values, strict=True))
    assert (row["Game winner"], row["Player 2"], row["Points"]) == ("=Eve", "Ștefan", 200)
    assert row["Started"] == session.game.started.replace(tzinfo=None)
    assert seen(page).errors == []
