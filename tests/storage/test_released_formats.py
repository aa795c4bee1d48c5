"""Files that a released version wrote. Every later version must open them: never rewrite them."""

import json
import shutil

import pytest

from dos_app.session import entry, games
from dos_storage.model.players import Settings
from tests.support import (
    CASES,
    MemoryFolder,
    contents,
    load_backup,
    open_session,
    ranks,
    read,
    shelves,
)

FORMAT_3_GAMES = "teams", "lowest", "wins", "winner", "tie"


@pytest.mark.parametrize("source", ["data folder", "backup"])
def test_format_1_opens_whole(source, data):
    if source == "data folder":
        shutil.copytree(CASES / "format-1" / "data", data)
    session = open_session(data)
    if source == "backup":
        session.restore(load_backup((CASES / "format-1" / "backup.json").read_bytes()))

    current, ended, oldest = session.games()
    assert not session.warnings
    assert (oldest.totals, oldest.winner) == ({"anna": 227, "ștefan": 0}, "anna")
    assert (oldest.dealers[:2], oldest.raised_from) == (["anna", "ștefan"], 200)
    assert (ended.totals, ended.winner) == ({"ana": 51, "dee": 55, "ben": 50, "li": 0}, "dee")
    assert (ended.dealers[:2], ended.joined_after("dee")) == (["ben", "dee"], 1)
    assert [played.absent for played in ended.rounds] == [{"dee"}, {"li"}]
    assert (session.game, current.dealer) == (current, "ana")
    assert [draft.round.left for draft in session.table.drafts] == [
        {"ana": ranks("9 7")},
        {"ben": ranks("3 #")},
    ]
    assert [player.name for player in session.roster.listed] == ["Ana", "Ben", "Dee", "Ștefan"]
    assert (session.roster.name("anna"), session.roster.name("li")) == ("Ana", "李雷")
    assert session.roster.settings == Settings("ro", 150)
    session.went_out("ana")
    assert session.save_round().totals == {"ana": 43, "ben": 9}


def format_1_files():
    return {file.name: file.read_bytes() for file in (CASES / "format-1" / "data").iterdir()}


def test_format_1_is_upgraded_whole_or_not_at_all_and_its_files_are_kept():
    old = format_1_files()
    before = contents(open_session(MemoryFolder(old)))
    for writes in range(99):
        folder = MemoryFolder(old)
        folder.writes_left = writes  # and with it the power to roll back, as after a kill
        try:
            open_session(folder).save_round()
            break
        except OSError:
            assert contents(open_session(folder)) == before
            assert all(data in folder.files.values() for data in old.values())
            folder.writes_left = None
            assert open_session(folder).save_round().totals == {"ana": 43, "ben": 9}
    assert writes > 5
    folder.writes_left = None
    open_session(folder).rename("ben", "Benny")
    assert {name: folder.files[f"{name}.v1"] for name in old} == old
    assert {json.loads(folder.files[name])["format"]["1"]["version"] for name in old} == {3}


def test_format_1_s_game_with_no_round_yet_opens_with_its_half_entered_one():
    folder = MemoryFolder(format_1_files())
    tables = json.loads(folder.files["table.json"])
    table = tables["table"]["1"]
    (record,) = (
        game
        for game in json.loads(folder.files[shelves(folder)[0]])["games"].values()
        if game["id"] == table["game"]
    )
    table |= {"game": "new", "blank": record | {"id": "new", "rounds": []}}
    table |= {"shelves": {"new": "games-20260430T235959-00000000.json"}}
    table["drafts"] = [table["drafts"][1] | {"game": "new"}]
    folder.files["table.json"] = json.dumps(tables).encode()
    session = open_session(folder)
    assert not session.warnings
    session.on_keypad(entry.remove_last_card, "ben")
    assert open_session(folder).save_round().totals == {"ana": 3, "ben": 0}


def test_a_draft_that_format_1_saved_just_before_a_crash_is_not_scored_twice():
    folder = MemoryFolder(format_1_files())
    (shelf,) = shelves(folder)
    tables, table = (
        json.loads(folder.files[shelf]),
        json.loads(folder.files["table.json"])["table"]["1"],
    )
    (record,) = (game for game in tables["games"].values() if game["id"] == table["game"])
    record["rounds"] = [draft["round"] for draft in table["drafts"]][1:] + record["rounds"]
    folder.files[shelf] = json.dumps(tables).encode()
    session = open_session(folder)
    assert [draft.original is not None for draft in session.table.drafts] == [True]


@pytest.mark.parametrize("source", ["data folder", "backup"])
def test_format_2_opens_whole(source, data):
    if source == "data folder":
        shutil.copytree(CASES / "format-2" / "data", data)
    session = open_session(data)
    if source == "backup":
        session.restore(load_backup((CASES / "format-2" / "backup.json").read_bytes()))

    current, oldest = session.games()
    assert not session.warnings
    assert (session.game, current.totals) == (current, {"ana": 27, "ben": 9, "cy": 0})
    assert (oldest.totals, len(oldest.revisions)) == ({"a": 200, "x": 0}, 3)
    assert [draft.round.left for draft in session.table.half_entered] == [
        {"ana": ranks("9 7")},
        {"ben": ranks("3 #")},
    ]
    assert [session.roster.players[player].merged_into for player in "ab"] == ["b", "ana"]
    if source == "backup":
        return
    (theirs,), (deleted,) = session.stored.copies().values(), session.stored.deleted()
    assert theirs.totals == {"ana": 27, "ben": 0, "cy": 5}
    session.redo()
    assert session.roster.name("cy") == "Chloé"
    session.apply(games.bring_back, deleted)
    assert session.stored.find(deleted).totals == {"b": 0, "x": 40}
    while session.steps.done:
        session.undo()
    assert (list(session.games()), session.game.seats) == ([], ("a", "x"))


def check_format_3_s_past_games(session):
    teams, lowest, wins, winner, tie = map(session.stored.find, FORMAT_3_GAMES)
    assert (teams.totals["cy"], teams.totals["li"], teams.winners) == (215, -10, ("ana", "cy"))
    assert (teams.adjustments[0].reason, teams.note) == ("Peeked", "At the lake 🏕")
    assert (lowest.totals, lowest.winner) == ({"ana": 5, "ben": 50, "cy": 30}, "ana")
    assert (wins.totals, wins.winner, wins.rules.edition) == ({"anna": 1, "ben": 3}, "ben", 2)
    assert (winner.winner, winner.known_totals) == ("li", {"ana": -20})
    assert (tie.is_over, tie.winners, tie.known_totals) == (True, (), {})
    assert (session.roster.name("anna"), session.roster.name("li")) == ("Ana", "李雷")
    (family,) = session.roster.groups.values()
    assert (family.name, session.roster.members(family)) == ("Family", ("ana", "ben", "cy"))
    for unknown_field in (b'"weather": "rain"', b'"mood": "tense"'):
        assert unknown_field in session.backup()


def check_format_3_s_game_in_progress(session):
    assert session.game.totals == {"ana": 27, "ben": 10, "cy": 0}
    assert [draft.round.left for draft in session.table.half_entered] == [{"ana": ranks("9 7")}]
    assert not session.warnings


@pytest.mark.parametrize("source", ["data folder", "backup"])
def test_format_3_opens_whole(source, data):
    if source == "data folder":
        shutil.copytree(CASES / "format-3" / "data", data)
    session = open_session(data)
    if source == "backup":
        session.restore(load_backup((CASES / "format-3" / "backup.json").read_bytes()))

    check_format_3_s_past_games(session)
    check_format_3_s_game_in_progress(session)
    (theirs,) = session.stored.copies().values()
    assert theirs.totals == {"ana": 27, "ben": 0, "cy": 6}
    assert (set(session.stored.ever_deleted()), session.roster.settings) == (
        {"deleted", "gone"},
        Settings("de", 150),
    )
    session.apply(games.bring_back, "deleted")
    assert session.stored.find("deleted").winner == "ben"
    while session.steps.done:
        session.undo()
    assert (list(session.games()), dict(session.roster.groups)) == ([], {})


@pytest.mark.parametrize("name", ["in-progress", "group"])
def test_link_1_opens_whole(name):
    session = open_session(MemoryFolder())
    session.take(read((CASES / "link-1" / f"{name}.txt").read_bytes()))
    if name == "group":
        check_format_3_s_past_games(session)
        session.apply(games.resume, next(session.games()).id)
    check_format_3_s_game_in_progress(session)
