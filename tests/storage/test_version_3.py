"""What version 3 adds: unknown fields, a backup that holds everything, and the upgrade."""

import json

import pytest

from dos_app.session import backups, corrections, games
from dos_app.words import files
from dos_storage.errors import DataError
from tests.support import CASES, MemoryFolder, contents, open_session, play_total, read, start

LATER = {"leagues": [["a"], ["b"]], "odd": "\ud800 é"}


def backup_with(version=3, on_game=LATER, on_others=LATER, **fields):
    rules = {"target": 200, "wild_dos": 20, "wild_number": 40, "deal": "winner"} | on_others
    game = {"id": "g", "started": "2026-01-03T19:00:00+00:00", "players": ["a", "b"]}
    game |= {"first_dealer": "a", "rules": rules, "revisions": ["r1"]}
    game |= {"rounds": [{"winner": "a", "total": 30} | on_others]} | on_game
    players = [{"id": "a", "name": "Ana"} | on_others, {"id": "b", "name": "Ben"}]
    whole = {"format": "dos-companion", "version": version, "players": players, "games": [game]}
    return json.dumps(whole | fields).encode()


def has_later_fields(session):
    written = json.loads(session.backup())
    (game,), (ana,) = written["games"], (p for p in written["players"] if p["id"] == "a")
    return [
        LATER.items() <= record.items() for record in (game, game["rules"], game["rounds"][0], ana)
    ]


def test_unknown_fields_outlast_changes_undo_deletion_and_a_restart():
    session = open_session(folder := MemoryFolder())
    session.take(read(backup_with()))
    play_total(session, "b", 5)
    session.correct(0)
    session.save_round()
    session.rename("a", "Annie")
    session.apply(corrections.set_note, "g", "Rain")
    session.undo()
    session.delete_game("g")
    session.apply(games.bring_back, "g")
    assert has_later_fields(open_session(folder)) == [True] * 4


@pytest.mark.parametrize("order", [(False, True), (True, False)], ids=["stripped", "whole"])
def test_a_copy_that_lost_its_unknown_fields_never_replaces_the_whole_one(order):
    session = open_session(MemoryFolder())
    for is_whole in order:
        assert not session.take(
            read(backup_with() if is_whole else backup_with(2, {}, {}))
        ).conflicts
    assert has_later_fields(session) == [True] * 4


def test_a_later_change_to_only_an_unknown_field_is_taken():
    session = open_session(MemoryFolder())
    session.take(read(backup_with(on_game={"leagues": "old"})))
    session.take(read(backup_with(on_game=LATER | {"revisions": ["r1", "r2"]})))
    assert has_later_fields(session) == [True] * 4


@pytest.mark.parametrize(
    ("value", "words"), [("[" * 20 + "]" * 20, "more than 16 levels"), ("NaN", "not a valid value")]
)
def test_an_unknown_field_that_could_not_be_written_back_is_refused(value, words):
    with pytest.raises(DataError) as caught:
        read(backup_with(on_game={"odd": json.loads(value)}))
    assert words in files.bad_file(caught.value)


def test_version_3_s_names_mean_nothing_in_an_older_file():
    backup = read(backup_with(2, {"winners": "Ana"}, deleted="none", copies=2)).backup
    assert (backup.games[0].named_winners, backup.deleted, backup.copies) == ((), (), ())


def test_a_file_may_give_only_a_winner_and_only_a_deleted_game_s_id():
    session = open_session(MemoryFolder())
    session.take(read(backup_with(on_game={"rounds": [], "winners": ["b"]}, deleted=[{"id": "h"}])))
    assert [(game.winner, game.known_totals) for game in session.games()] == [("b", {})]
    assert not session.take(read(backup_with(on_game={"id": "h"}))).added
    assert json.loads(session.backup())["deleted"] == [{"id": "h"}]


def format_2_files():
    return {file.name: file.read_bytes() for file in (CASES / "format-2" / "data").iterdir()}


def test_a_new_phone_gets_the_deleted_games_and_the_copies_that_wait():
    old, new = open_session(MemoryFolder(format_2_files())), open_session(MemoryFolder())
    new.take(read(old.backup()))
    assert all(contents(old)[part] for part in ("deleted", "copies"))
    assert contents(new) == contents(old)
    new.apply(backups.choose, backups.conflicts(new.stored), False)
    for source, target in ((old, new), (new, old)):
        target.take(read(source.backup()))
        assert target.stored.copies() == {}


def test_format_2_is_upgraded_whole_or_not_at_all_and_its_files_are_kept():
    old = format_2_files()
    before = contents(open_session(MemoryFolder(old)))

    def change(folder):
        session = open_session(folder)
        session.delete_game(session.game.id)

    for writes in range(99):
        folder = MemoryFolder(old)
        folder.writes_left = writes  # and with it the power to roll back, as after a kill
        try:
            change(folder)
            break
        except OSError:
            assert contents(open_session(folder)) == before
            folder.writes_left = None
            change(folder)
            assert len(open_session(folder).stored.deleted()) == 2
    assert writes > 5
    changed = [name for name, data in old.items() if folder.files.get(name, data) != data]
    assert {"table.json", "deleted.json", "players.json"} <= set(changed)
    assert all(folder.files[f"{name}.v2"] == old[name] for name in changed)


def test_someone_whom_version_2_seated_twice_is_two_people_again():
    session = open_session(folder := MemoryFolder())
    play_total(start(session, "Ana Ben"), "ana", 200)
    play_total(start(session, "Cy Dee"), "cy", 200)
    session.merge("dee", "ben")
    tables = json.loads(folder.files["players.json"]) | {"format": {"1": {"version": 2}}}
    next(p for p in tables["players"].values() if p["id"] == "ana")["merged_into"] = "ben"
    folder.files["players.json"] = json.dumps(tables).encode()
    for _restart in range(2):
        session = open_session(folder)
        assert [session.roster.person(player) for player in ("ana", "dee")] == ["ana", "ben"]
        session.rematch()
    assert b'"version":3' in folder.files["players.json"]
