import json

import pytest

from dos_storage.errors import FileProblem, FileWarning
from tests.support import (
    MemoryFolder,
    enter,
    load_backup,
    many_games,
    open_session,
    play,
    shelves,
    start,
)


def stocked(number):
    folder = MemoryFolder()
    open_session(folder).restore(load_backup(many_games(number)))
    return folder


def test_games_come_newest_first_however_they_arrived():
    folder = stocked(60)
    open_session(folder).restore(load_backup(many_games(40, prefix="other")))
    play(start(open_session(folder)), "ana", ben="3")
    times = [game.started for game in open_session(folder).games()]
    assert len(times) == 101
    assert times == sorted(times, reverse=True)


def test_resuming_saving_and_listing_read_as_few_files_with_many_games_as_with_few():
    def files_read(number):
        folder = stocked(number)
        play(start(open_session(folder)), "ana", ben="3")
        folder.reads.clear()
        session = open_session(folder)
        play(session, "ben", ana="4")
        assert len(list(zip(range(15), session.games(), strict=False))) == 15
        return len(set(folder.reads))

    assert files_read(1000) == files_read(100) <= 10


def test_games_played_in_one_month_fill_new_shelves():
    session = open_session(folder := MemoryFolder())
    for _ in range(60):
        play(start(session), "ana", ben="3")
    assert len(list(session.games())) == 60
    assert len(shelves(folder)) >= 3


def newer(data):
    return json.dumps(json.loads(data) | {"format": {"1": {"version": 4}}}).encode()


SPOILERS = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "binary": lambda data: b"\xff\x00\xfe" * 50,
    "another shape": lambda data: b"[1, 2]",
    "no version": lambda data: b"{}",
    "deep": lambda data: b"[" * 100_000,
}


@pytest.mark.parametrize("spoiler", SPOILERS)
@pytest.mark.parametrize(
    "file", ["players.json", "table.json", "steps.json", "shelves.json", "shelf"]
)
def test_a_damaged_file_is_kept_and_reported_and_the_rest_opens(file, spoiler):
    folder = stocked(30)
    play(start(open_session(folder)), "ana", ben="3")
    name = shelves(folder)[-1] if file == "shelf" else file
    spoiled = folder.files[name] = SPOILERS[spoiler](folder.files[name])

    session = open_session(folder)
    assert session.warnings == [FileWarning(name, FileProblem.DAMAGED)]
    if file != "shelf":
        assert session.game.totals["ana"] == 3
        assert session.roster.name("ana") == "Ana"
    play(start(session, "Dee Eli"), "dee", eli="4")
    assert len(list(session.games())) == (31 if file == "shelf" else 32)
    assert spoiled in folder.files.values()
    assert all(player.name != "?" for player in load_backup(session.backup()).roster.people)


def test_one_damaged_game_stays_in_its_file_and_its_neighbours_open():
    session = open_session(folder := MemoryFolder())
    play(start(session), "ana", ben="3")
    play(start(session), "ben", ana="4")
    (shelf,) = shelves(folder)
    folder.files[shelf] = folder.files[shelf].replace(b'["3"]', b'["33"]')
    session = open_session(folder)
    play(session, "ben", ana="5")
    assert [game.totals["ben"] for game in session.games()] == [9]
    assert session.warnings
    assert b'["33"]' in folder.files[shelf]


def test_a_stored_file_cannot_point_outside_the_folder():
    session = open_session(folder := MemoryFolder())
    play(start(session), "ana", ben="3")
    folder.files["table.json"] = folder.files["table.json"].replace(b'"games-', b'"../games-')
    enter(open_session(folder), "ana", ben="4")
    assert not any("/" in name for name in [*folder.reads, *folder.files])


def test_a_game_is_found_whether_or_not_it_was_listed_first():
    folder = stocked(80)
    listed = {game.id: game for game in open_session(folder).games()}
    assert {game_id: open_session(folder).stored.find(game_id) for game_id in listed} == listed
    assert open_session(folder).stored.find("r1") is None


def test_an_older_list_of_players_gives_the_same_names_whatever_was_read_first():
    play(start(session := open_session(folder := MemoryFolder())), "ana", ben="3")
    older = folder.files["players.json"]
    play(start(session, "Dee Eli"), "dee", eli="3")
    play(start(session), "ana", ben="3")
    folder.files["players.json"] = older
    assert open_session(folder).roster.name("dee") == "Dee"


def test_a_new_game_and_its_undo_read_as_few_files_with_many_games_as_with_few():
    def files_read(number):
        session = open_session(folder := stocked(number))
        folder.reads.clear()
        start(session, "Yan Zoe").undo()
        return len(set(folder.reads))

    assert files_read(1000) == files_read(100)
