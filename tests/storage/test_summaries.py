"""Stored summaries only save time: the games always have the last word."""

import zlib

import pytest

from dos_rules.periods import Period
from dos_rules.statistics.summary import SUMMARY_VERSION, summarize
from dos_storage.formats.summary_files import dump_summaries
from dos_storage.reading.statistics import statistics_of
from dos_storage.work import finish
from tests.support import (
    SIMULATED,
    MemoryFolder,
    load_backup,
    many_games,
    open_session,
    play_total,
    shelves,
    start,
)

GAMES = load_backup(many_games(150))


@pytest.fixture
def folder():
    open_session(folder := MemoryFolder()).restore(GAMES)
    return folder


def summary_files(folder):
    return {name: data for name, data in folder.files.items() if name.startswith("summary-")}


def are_true(session):
    return finish(session.stored.summaries()) == [*map(summarize, session.games())][::-1]


def steps_to_count(session):
    return len(list(statistics_of(session.stored, Period())))


def test_an_import_stores_summaries_and_its_undo_removes_them(folder):
    session = open_session(folder)
    assert len(summary_files(folder)) == 6
    assert steps_to_count(session) < 10  # a game that has to be summarized takes a step
    assert are_true(session)
    session.undo()
    assert (summary_files(folder), finish(session.stored.summaries())) == ({}, [])


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: None,
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"true", b"false"),
        lambda data: b"9" + data,  # another version
    ],
)
def test_a_missing_or_spoiled_summary_is_made_again(folder, spoil):
    whole = summary_files(folder)
    folder.files |= {name: spoil(data) for name, data in whole.items()}
    session = open_session(folder)
    assert are_true(session)
    finish(session.store_summaries())
    assert (summary_files(folder), session.warnings) == (whole, [])


def test_a_shelf_that_is_edited_behind_the_app_is_counted_as_it_now_is(tmp_path):
    (session := open_session(tmp_path)).restore(GAMES)
    before = finish(statistics_of(session.stored, Period())).finished
    shelf = min(tmp_path.glob("games-*"))
    shelf.write_bytes(shelf.read_bytes().replace(b'"target":2', b'"target":9'))
    version = session.stored.version
    session.refresh()
    assert session.stored.version != version  # so History counts again
    for one in (session, open_session(tmp_path)):
        assert finish(statistics_of(one.stored, Period())).finished < before
        assert are_true(one)


def test_a_damaged_game_is_reported_after_every_start(folder):
    for shelf in shelves(folder):
        folder.files[shelf] = folder.files[shelf].replace(b'"target":', b'"goal":', 1)
    for _start in range(2):
        session = open_session(folder)
        assert (len(finish(session.stored.summaries())), len(session.warnings)) == (144, 6)
        finish(session.store_summaries())


def test_summaries_that_cannot_be_read_or_written_trouble_nobody(folder):
    folder.unreadable, folder.writes_left = lambda name: name.startswith("summary-"), 0
    session = open_session(folder)
    assert are_true(session)
    finish(session.store_summaries())
    assert (session.warnings, session.save_failure) == ([], None)


def test_one_more_round_reads_one_shelf_and_summarizes_one_game(folder):
    play_total(session := start(open_session(folder)), "ana", 10)
    steps_to_count(session)
    play_total(session, "ben", 10)
    folder.reads.clear()
    assert steps_to_count(session) == 2
    assert len(set(folder.reads).intersection(shelves(folder))) == 1


def test_a_change_to_summaries_comes_with_a_new_version():
    games = load_backup(SIMULATED.read_bytes()).games
    body = dump_summaries(map(summarize, games), b"").partition(b"\n")[2]
    assert (SUMMARY_VERSION, zlib.crc32(body)) == (2, 553370004)
