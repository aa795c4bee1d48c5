"""Files that cannot be read for a while, that come from a later version, or that have gone."""

import json

import pytest

from dos_app.cli import main
from dos_app.session import backups
from dos_rules import Rank
from dos_storage.errors import CannotRead, FileProblem, FileWarning
from dos_storage.formats.database import VERSION
from tests.support import (
    SIMULATED,
    MemoryFolder,
    contents,
    enter,
    load_backup,
    open_session,
    play,
    play_total,
    shelves,
    start,
)

STRAY = " (conflicted copy 2026-03-02).json"


def fill(session):
    play_total(start(session, "Anna Dee"), "anna", 200)
    play(start(session), "ana", ben="3")
    session.merge("anna", "ana")
    session.save_settings("ro", 150)
    enter(session, "ben", cy="9")
    return session


@pytest.fixture
def folder():
    fill(open_session(folder := MemoryFolder()))
    return folder


def named(folder, file):
    return shelves(folder)[-1] if file == "shelf" else file


@pytest.mark.parametrize("from_the_start", [False, True])
@pytest.mark.parametrize(
    "file", ["players.json", "table.json", "steps.json", "journal.json", "shelf"]
)
def test_nothing_is_written_after_a_failed_read_and_the_notice_clears(folder, file, from_the_start):
    session = open_session(folder)
    name, files, before = named(folder, file), dict(folder.files), contents(session)
    game_id = session.game.id
    folder.unreadable = name.__eq__
    if from_the_start:
        session = open_session(folder)
    for change in (lambda: session.delete_game(game_id), lambda: session.merge("dee", "cy")):
        with pytest.raises(CannotRead):
            change()
    assert folder.files == files
    assert session.warnings == [FileWarning(name, FileProblem.UNREADABLE)]
    assert backups.is_incomplete(session.stored)
    folder.unreadable = lambda _: False
    session.refresh()
    assert (session.warnings, contents(session)) == ([], before)
    session.add_card(Rank.ONE)
    assert session.save_round().totals["ben"] == 10


def test_a_shelf_that_stays_unreadable_holds_up_no_new_game(folder):
    folder.unreadable = shelves(folder)[-1].__eq__
    session = open_session(folder)
    assert play(start(session, "Eli Fay"), "eli", fay="4").totals["eli"] == 4
    folder.unreadable = lambda _: False
    restarted = open_session(folder)
    assert (len(list(restarted.games())), len(restarted.table.half_entered)) == (3, 1)


def newer(data):
    return json.dumps(
        json.loads(data or "{}") | {"format": {"1": {"version": VERSION + 1}}}
    ).encode()


@pytest.mark.parametrize("file", ["players.json", "table.json", "steps.json", "journal.json"])
def test_a_folder_from_a_later_version_is_never_written(folder, file):
    folder.files[file] = newer(folder.files.get(file))
    files, session = dict(folder.files), open_session(folder)
    assert session.warnings == [FileWarning(file, FileProblem.NEWER)]
    for change in (start, lambda s: s.went_out("ana"), lambda s: s.save_settings("de", 100)):
        with pytest.raises(CannotRead):
            change(session)
    assert folder.files == files


def test_a_shelf_from_a_later_version_is_left_as_it_is(folder):
    shelf = shelves(folder)[-1]
    later = folder.files[shelf] = newer(folder.files[shelf])
    session = open_session(folder)
    play(start(session), "ana", ben="3")
    assert (folder.files[shelf], session.warnings) == (
        later,
        [FileWarning(shelf, FileProblem.NEWER)],
    )


def test_the_command_line_names_the_later_version(data, capsys):
    fill(open_session(data))
    (data / "table.json").write_bytes(newer(None))
    assert main(["import", str(SIMULATED)]) == 3
    assert "table.json is from a newer version" in capsys.readouterr().err


def test_every_file_that_is_written_carries_the_version(folder):
    session = open_session(folder)
    session.delete_game(session.game.id)
    assert {json.loads(data)["format"]["1"]["version"] for data in folder.files.values()} == {3}


def test_any_missing_shelf_is_told_of_until_it_is_back_or_given_up(folder):
    open_session(folder).restore(load_backup(SIMULATED.read_bytes()))
    for shelf in shelves(folder):
        data = folder.files.pop(shelf)
        session = open_session(folder)
        assert session.warnings == [FileWarning(shelf, FileProblem.MISSING)]
        folder.files[shelf] = data
        session.refresh()
        assert (session.warnings, session.game.totals["ana"]) == ([], 3)
    del folder.files[shelf]
    session.apply(backups.dismiss, shelf)
    assert open_session(folder).warnings == []


def test_a_conflicted_copy_is_told_of_and_can_be_imported(data, capsys):
    before = contents(fill(open_session(data)))["games"]
    for shelf in list(data.glob("games-*")):
        stray = shelf.rename(data / (shelf.stem + STRAY))
        assert main(["history"]) == 0
        assert f"{stray.name} is a stray copy" in capsys.readouterr().err
        assert main(["import", str(stray)]) == 0
    session = open_session(data)
    assert contents(session)["games"] == before
    assert FileProblem.STRAY not in {warning.problem for warning in session.warnings}
    session.went_out("ben")
    assert session.save_round().totals["ben"] == 9


@pytest.mark.parametrize(
    ("name", "stray"),
    [
        ("{}.sync-conflict-20260302-101010-ABCDEFG.json", True),
        ("{} 2.json", True),
        ("{}-LAPTOP.json", True),
        ("{}.json (conflicted)", True),
        ("Copy of {}.json", True),
        (".syncthing.{}.json.tmp", False),
        ("{}.json.v1", False),
    ],
)
def test_stray_copies_are_known_by_the_names_that_sync_tools_give(folder, name, stray):
    shelf = shelves(folder)[0]
    folder.files[name.format(shelf.removesuffix(".json"))] = folder.files[shelf]
    assert bool(open_session(folder).warnings) is stray
