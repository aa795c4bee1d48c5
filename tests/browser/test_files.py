"""Files through the real page, in both directions."""

import json

from tests.browser.harness import seen
from tests.browser.table import download, open_backups, pick, restore, sees, tap
from tests.support import load_backup, many_games

COUNT_BYTES_READ = """
window.bytesRead = 0;
const read = FileReader.prototype.readAsDataURL;
FileReader.prototype.readAsDataURL = function (blob) {
    bytesRead += blob.size;
    return read.call(this, blob);
};
"""


def test_a_video_is_refused_unread_and_a_backup_goes_in_and_out_whole(app, tmp_path):
    page = app.open(script=COUNT_BYTES_READ)
    open_backups(page)
    with (file := tmp_path / "picked").open("wb") as stream:
        stream.truncate(300 * 2**20)
    pick(page, file)
    sees(page, "The file is too big")
    assert 0 < page.evaluate("bytesRead") < 2**20
    tap(page, "Pick another file")

    file.write_bytes(b"")
    pick(page, file)
    sees(page, "The file is empty")
    tap(page, "Pick another file")

    backup = json.loads(many_games(300))
    backup["games"][0]["note"] = "Ștefan, 李雷 😀"
    file.write_text(json.dumps(backup, ensure_ascii=False), "utf-8")
    restore(page, file)
    saved = load_backup(download(page, "Back up").read_bytes())
    assert saved.games == load_backup(file.read_bytes()).games[::-1]
    assert seen(page).errors == []
