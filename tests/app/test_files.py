"""Files on their way in and out, on a web page and in a native build."""

import json
import re
from itertools import islice

import pytest

from dos_app.session import backups
from dos_app.ui.frame.transfer import PIECE
from dos_app.ui.page.host import Host
from dos_storage.work import finish
from tests.support import load_backup, many_games, play_total, shelves, start

MB = 2**20
BACK_UP, CSV = re.compile("Back up"), "As CSV instead"


def at_backups(phone):
    phone.go_to(3)
    phone.tap("Backup")
    return phone


@pytest.mark.parametrize("facts", [{}, None], ids=["on a page", "native"])
@pytest.mark.parametrize(
    ("begins", "size", "host", "limit"),
    [
        (b"Ana,Ben\n", 20 * MB + 1, Host(), "a score sheet can have up to 20 MB"),
        (b"\0\0\0 ftypmp42", 4000 * MB, Host(), "a backup can have up to 256 MB"),
        (b'{"games": [', 32 * MB + 1, Host(largest_file_megabytes=32), "up to 32 MB"),
    ],
    ids=["a sheet", "a video", "a backup, offline"],
)
def test_a_file_past_its_limit_is_refused_unread(
    session, open_phone, facts, begins, size, host, limit
):
    phone = at_backups(open_phone(session, host=host, facts=facts))
    phone.pick_file(begins, size)
    phone.wait_for(limit)
    assert phone.files.bytes_read <= PIECE


def test_the_command_line_names_the_same_limits(cli, tmp_path):
    for size, limit in ((20 * MB + 1, "20 MB"), (256 * MB + 1, "256 MB")):
        with (file := tmp_path / "video.mp4").open("wb") as stream:
            stream.truncate(size)
        assert limit in cli(f"import {file}", status=2)


@pytest.mark.parametrize("facts", [{}, None], ids=["on a page", "native"])
def test_a_file_of_several_pieces_arrives_whole(session, open_phone, facts):
    data = many_games(300)
    assert len(data) > 2 * PIECE
    phone = at_backups(open_phone(session, facts=facts))
    phone.pick_file(data)
    phone.wait_for("Add 300 games?")


def test_a_file_that_cannot_be_read_or_saved_says_so(seasoned, open_phone):
    phone = at_backups(open_phone(seasoned, facts={}))
    phone.files.failing = {"readPiece", "download"}
    phone.pick_file(many_games(1))
    phone.wait_for("The file could not be read")
    phone.tap("Pick another file", BACK_UP)
    phone.wait_for("the browser did not take the file")
    assert phone.shows("No backup yet")


def test_a_watcher_s_page_cannot_hand_in_a_file(session, open_phone):
    phone = open_phone(start(session), host=Host(can_score=False), facts={})
    for tab in range(3):
        phone.go_to(tab)
        phone.pick_file(many_games(1))
        phone.page_says(answer=0, value={"name": "backup.json", "size": 1})
    assert {message["ask"]["job"] for message in phone.received if "ask" in message} <= {"draw"}


def test_files_saved_on_one_day_have_different_names(seasoned, open_phone):
    phone = at_backups(open_phone(seasoned, facts={}))
    for button in (BACK_UP, BACK_UP, CSV, CSV):
        phone.tap(button)
        phone.wait_for("Check your downloads")
    sheet = seasoned.read(backups.sheet_file)
    assert list(phone.files.downloads.values()) == [seasoned.backup()] * 2 + [sheet] * 2


def test_a_share_whose_end_is_unknown_counts_only_on_the_user_s_word(seasoned, open_phone):
    phone = at_backups(open_phone(seasoned, facts={"sharesFiles": True}))
    phone.tap(BACK_UP)
    phone.wait_for("The file is ready")
    phone.page_says(job="shareFile", outcome="unknown")
    assert phone.shows("Check that it arrived")
    assert seasoned.roster.last_backup is None
    phone.tap("I have the file")
    assert phone.shows("Last backup")


def test_a_backup_made_in_slices_holds_the_games_as_they_were_at_its_start(session):
    session.restore(load_backup(many_games(80)))
    play_total(start(session, "Eve Fay"), "eve", 20)
    before, making = session.backup(), session.read(backups.making_backup)
    assert len(list(islice(making, 10))) == 10
    play_total(session, "fay", 30)
    session.rename("eve", "Evelyn")
    session.delete_game("m70")
    assert finish(making) == before != session.backup()


@pytest.mark.parametrize("fault", ["damaged", "unreadable"])
def test_a_backup_that_lacks_a_shelf_says_so_and_does_not_count(session, folder, open_phone, fault):
    session.restore(load_backup(many_games(300)))
    phone = at_backups(open_phone(session, facts={}))
    oldest = shelves(folder)[0]
    if fault == "damaged":
        folder.files[oldest] = b"{"
    else:
        folder.unreadable = lambda name: name == oldest
    phone.tap(BACK_UP)
    phone.wait_for("is not in this file")
    phone.tap("I have the file")
    (backup,) = phone.files.downloads.values()
    assert (len(json.loads(backup)["games"]), session.roster.last_backup) == (275, None)
