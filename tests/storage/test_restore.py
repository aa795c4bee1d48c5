import json
from dataclasses import replace
from datetime import timedelta

import pytest

from dos_app.session import backups, entry
from dos_rules import HouseRules, Round
from dos_storage.exchange.backup import Backup
from dos_storage.merge.comparing import Status
from dos_storage.model.players import Player, Roster
from tests.support import (
    EVENING,
    MemoryFolder,
    contents,
    enter,
    game_of,
    load_backup,
    open_session,
    play,
    play_total,
    start,
)

ROSTER = Roster().with_players(Player(id, id.title()) for id in ("ana", "ben", "cy"))
SHORT = game_of("ana ben", ("ana", 10))
LONG = game_of("ana ben", ("ana", 10), ("ben", 20))
WON = game_of("ana ben", ("ana", 200))


def holding(*games):
    session = open_session(MemoryFolder())
    session.restore(Backup(ROSTER, games))
    return session


@pytest.mark.parametrize(
    ("shorter", "longer"),
    [
        (SHORT, LONG),
        (WON, WON.with_target(300).with_round(Round("ben", total=5))),
        (SHORT, SHORT.with_latecomer("cy", "ana", 7).with_round(Round("cy", total=5))),
    ],
    ids=["later rounds", "played on", "a latecomer"],
)
def test_a_copy_that_only_lacks_later_rounds_gives_way(shorter, longer):
    session = holding(shorter)
    assert session.restore(Backup(ROSTER, (longer,))).games(Status.LONGER) == [longer]
    assert session.restore(Backup(ROSTER, (shorter,)), take_theirs=True).skipped == 1
    assert list(session.games()) == [longer]


@pytest.mark.parametrize(
    "other",
    [
        game_of("ana ben", ("ana", 11), ("ben", 20)),
        replace(LONG, rules=HouseRules(wild_dos=40, wild_number=20)),
        replace(LONG, rules=HouseRules(target=222)),
        replace(SHORT, started=EVENING + timedelta(days=90)),
    ],
)
def test_where_copies_disagree_the_stored_one_stays_unless_replaced(other):
    session = holding(SHORT)
    assert session.restore(Backup(ROSTER, (other,))).conflicts == [other]
    assert list(session.games()) == [SHORT]
    session.restore(Backup(ROSTER, (other,)), take_theirs=True)
    assert list(session.games()) == [session.game] == [other]


def test_an_older_backup_does_not_reopen_a_game_that_was_ended():
    session = holding(replace(SHORT, ended_early=True))
    assert session.restore(Backup(ROSTER, (LONG,))).conflicts == [LONG]


def test_one_s_own_backup_adds_nothing_even_during_the_first_round():
    session = open_session(MemoryFolder())
    enter(start(session), "ana", ben="3")
    assert session.restore(load_backup(session.backup())).skipped == 1
    assert list(session.games()) == []


def test_players_keep_their_stored_name():
    session = holding(SHORT)
    session.rename("ana", "Anna")
    assert session.restore(Backup(ROSTER, (LONG,))).new_players == 0
    assert session.roster.name("ana") == "Anna"


def test_merged_players_who_turn_out_to_have_shared_a_table_are_parted():
    session = holding(SHORT)
    session.merge("cy", "ana")
    session.restore(Backup(ROSTER, (game_of("ana cy", ("cy", 5), id="other"),)))
    assert session.roster.person("cy") == "cy"


def test_the_app_opens_on_the_newest_imported_game_only_if_unfinished_and_none_is_in_progress():
    assert holding(SHORT).game == SHORT
    assert holding(SHORT, replace(WON, id="w", started=EVENING + timedelta(1))).game is None
    busy = open_session(MemoryFolder())
    play(start(busy), "cy", ben="3")
    busy.restore(Backup(ROSTER, (SHORT,)))
    assert busy.game.totals["cy"] == 3


def played(*points):
    session = start(open_session(MemoryFolder()), "Ana Ben")
    for score in points:
        play_total(session, "ana", score)
    return session


def backup_of(session):
    return load_backup(session.backup())


def scores(session):
    (game,) = session.games()
    return [played.total for played in game.rounds]


@pytest.mark.parametrize("way", ["deleted", "undone"])
@pytest.mark.parametrize("source", ["played here", "imported from format 1"])
def test_a_backup_does_not_bring_back_a_wrong_last_round(way, source):
    session = played(10, 190) if source == "played here" else holding(LONG)
    if way == "undone" and source != "played here":
        play_total(session, "ana", 190)
    backup, before = backup_of(session), scores(session)
    session.undo() if way == "undone" else session.delete_round(1)
    assert session.restore(backup).older == list(backup.games)
    assert scores(session) == before[:-1]


def test_a_correction_made_on_another_device_is_taken_and_can_be_undone():
    here, there = played(10, 20), open_session(MemoryFolder())
    there.restore(backup_of(here))
    there.delete_round(1)
    for _ in range(2):
        assert len(here.restore(backup_of(there)).games(Status.CHANGED)) == 1
        assert scores(here) == [10]
        here.undo()
        assert scores(here) == [10, 20]


@pytest.mark.parametrize("take_theirs", [False, True])
def test_two_branches_are_kept_until_one_is_picked_and_the_choice_travels(take_theirs):
    here, there = played(10, 20), open_session(MemoryFolder())
    there.restore(backup_of(here))
    here.delete_round(1)
    play_total(there, "ana", 30)  # by its rounds alone, this copy would seem to be the later one
    here.restore(backup_of(there))
    there.restore(backup_of(here))
    undecided = contents(here)
    (theirs,) = here.stored.copies().values()
    here.apply(backups.choose, [(here.game, theirs)], take_theirs)
    here.undo()
    assert contents(here) == undecided
    here.redo()
    there.restore(backup_of(here))
    assert scores(here) == scores(there) == ([10, 20, 30] if take_theirs else [10])
    assert here.stored.copies() == there.stored.copies() == {}


def test_a_deleted_game_comes_back_only_if_asked_and_with_the_rounds_that_the_backup_lacks():
    session = played(10)
    backup = backup_of(session)
    play_total(session, "ana", 20)
    session.delete_game(session.game.id)
    session.restore(backup)
    assert list(session.games()) == []
    session.restore(backup, take_theirs=True)
    assert (scores(session), session.stored.deleted()) == ([10, 20], {})


@pytest.mark.parametrize("other_phone", ["up to date", "on format 1"])
def test_a_half_entered_correction_outlives_a_restore_that_adds_a_latecomer(other_phone):
    here, there = played(10, 20), open_session(MemoryFolder())
    there.restore(backup_of(here))
    there.join(Player("cy", "Cy"), "ana")
    play_total(there, "cy", 5)
    backup = json.loads(there.backup())
    if other_phone == "on format 1":
        del backup["games"][0]["revisions"]
        for record in backup["games"][0]["rounds"]:
            del record["id"]
    here.correct(0)
    here.on_keypad(entry.add_digit, 1)
    assert len(here.restore(load_backup(json.dumps(backup).encode())).games(Status.LONGER)) == 1
    assert here.save_round().totals == {"ana": 121, "cy": 5, "ben": 0}


def test_a_backup_that_was_edited_by_hand_is_judged_by_its_rounds():
    session = played(10)
    backup = json.loads(session.backup())
    backup["games"][0]["rounds"] *= 2
    assert len(session.restore(load_backup(json.dumps(backup).encode())).games(Status.LONGER)) == 1
    session.delete_round(1)
    assert scores(session) == [10]
