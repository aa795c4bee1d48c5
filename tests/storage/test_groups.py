"""Groups in the data folder and in backups."""

import json
from datetime import timedelta

import pytest

from dos_app.errors import UserError
from dos_app.session import backups, groups, players
from dos_app.words.files import what_is_wrong
from dos_app.words.imports import restored
from dos_storage.errors import DataError
from dos_storage.model.players import MAX_GROUPS, Group
from tests.support import MemoryFolder, load_backup, open_session, play_total, read, start

FAMILY = {"id": "f", "name": "Family", "players": ["p1", "p2"]}


def file_with(*listed, version=3):
    people = [{"id": "p1", "name": "Ana"}, {"id": "p2", "name": "Ben"}, {"id": "p3", "name": "Zoe"}]
    head = {"format": "dos-companion", "version": version, "players": people, "games": []}
    return json.dumps(head | {"groups": listed}).encode()


def device(names="Ana Ben Cy Dee"):
    session = open_session(MemoryFolder())
    play_total(start(session, names), "ana", 200)
    return session


def save(session, members, name="Family", group_id="g"):
    session.apply(groups.save, Group(group_id, name, tuple(members.split())))


def shown(session):
    roster = session.roster
    return {g.name: " ".join(map(roster.label, roster.members(g))) for g in roster.groups.values()}


def test_a_group_is_made_changed_deleted_and_undone_across_restarts():
    folder = MemoryFolder()
    session = start(open_session(folder))
    save(session, "cy ana", " Fam\u202eily ")
    save(session, "cy ana ben", "Home")
    session.apply(groups.delete, "g")
    for expected in ({}, {"Home": "Cy Ana Ben"}, {"Family": "Cy Ana"}):
        session = open_session(folder)
        assert shown(session) == expected
        session.undo()
    assert shown(session) == {}
    session.redo()
    assert shown(session) == {"Family": "Cy Ana"}


@pytest.mark.parametrize(
    ("members", "name", "why"),
    [("ana", "Two", "at least two"), ("ana ben", "FAMILY", "already a group called Family")],
)
def test_a_group_needs_two_players_and_a_name_of_its_own(members, name, why):
    save(session := device(), "ana ben")
    with pytest.raises(UserError, match=why):
        save(session, members, name, "other")


def test_a_group_follows_a_merge_and_a_separation():
    session = device("Ana Ben")
    play_total(start(session, "Annie Cy"), "cy", 200)
    save(session, "annie ben ana")
    session.merge("annie", "ana")
    assert shown(session) == {"Family": "Ana Ben"}
    session.apply(players.separate, "annie")
    assert shown(session) == {"Family": "Annie Ben Ana"}


def test_a_file_with_only_a_group_is_imported_once_and_written_back_as_it_was():
    session = open_session(MemoryFolder())
    session.take(read(file_with()))
    assert restored(session.take(read(file_with(FAMILY)))) == ["Added the group Family."]
    steps = session.steps
    assert not session.take(read(file_with(FAMILY))).groups
    assert session.steps == steps
    assert json.loads(session.backup())["groups"] == [FAMILY]


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_version_s_groups_are_ignored(version):
    assert not load_backup(file_with("anything", version=version)).roster.groups


@pytest.mark.parametrize(
    ("listed", "said"),
    [
        ([FAMILY | {"players": ["p1", "p9"]}], 'group 1, player 2: "p9" is not among'),
        ([FAMILY | {"players": ["p1", "p1"]}], 'group 1, player 2: "p1" appears twice'),
        ([FAMILY, FAMILY], 'group 2: "f" appears twice'),
        ([FAMILY | {"name": None}], "group 1, name: It is missing"),
        ([7], "group 1: 7 is not a valid"),
        ([FAMILY] * 101, "groups: There can be up to 100 groups"),
    ],
)
def test_a_bad_group_is_refused_with_its_place(listed, said):
    with pytest.raises(DataError) as caught:
        read(file_with(*listed))
    assert said in what_is_wrong(caught.value)


def test_members_follow_who_is_who_and_go_with_an_undone_import():
    session = device()
    session.take(read(file_with(FAMILY | {"players": ["p1", "p2", "p3"]})), Ben="cy")
    assert shown(session) == {"Family": "Ana Cy Zoe"}
    session.undo()
    assert not load_backup(session.backup()).roster.groups
    session.redo()
    assert shown(session) == {"Family": "Ana Cy Zoe"}


def test_a_member_whom_the_list_has_lost_spoils_neither_the_folder_nor_a_backup():
    folder = MemoryFolder()
    open_session(folder).take(read(file_with(FAMILY | {"players": ["p1", "p3", "p2"]})))
    tables = json.loads(folder.files["players.json"])
    del tables["players"]["3"]
    folder.files["players.json"] = json.dumps(tables).encode()
    session = open_session(folder)
    assert (shown(session), session.warnings) == ({"Family": "Ana Ben"}, [])
    assert load_backup(session.backup()).roster.groups["f"].players == ("p1", "p2")


def test_two_phones_that_each_made_family_end_with_one_and_pass_on_changes():
    one, other = device(), device()
    save(one, "ana ben")
    save(other, "ben cy", "family", "h")
    first = other.backup()
    assert "Added the file's players to the group Family." in restored(one.take(read(first)))
    other.take(read(one.backup()))
    assert shown(one) == shown(other) == {"Family": "Ana Ben Cy"}
    save(other, "ana dee", "Home", "h")
    one.take(read(other.backup()))
    one.take(read(first))
    assert shown(one) == {"Home": "Ana Dee"}


def test_an_older_backup_takes_back_no_change_deletion_or_undo():
    save(session := device(), "ana ben cy")
    first = session.backup()
    save(session, "ana ben", "Home")
    second = session.backup()
    assert "stored one was kept" in restored(session.take(read(first)))[-1]
    assert shown(session) == {"Home": "Ana Ben"}
    session.undo()
    session.take(read(second))
    assert shown(session) == {"Family": "Ana Ben Cy"}
    session.apply(groups.delete, "g")
    assert "stays deleted" in restored(session.take(read(second)))[-1]
    assert shown(session) == {}


def test_two_groups_of_one_name_in_a_file_stay_two():
    session = device()
    twins = file_with(FAMILY, FAMILY | {"id": "f2", "players": ["p2", "p3"]})
    session.take(read(twins))
    session.take(read(twins))
    assert shown(session) == {"Family": "Ana Ben", "Family (2)": "Ben Zoe"}


def test_an_import_stops_at_the_limit_so_that_the_next_backup_reads():
    save(session := device(), "ana ben")
    many = (FAMILY | {"id": f"g{n}", "name": f"G{n}"} for n in range(MAX_GROUPS))
    assert "Left out the group G99" in restored(session.take(read(file_with(*many))))[-1]
    assert len(load_backup(session.backup()).roster.groups) == MAX_GROUPS


def test_a_new_group_counts_for_the_backup_reminder():
    session = device()
    session.apply(backups.note_backup, backups.backup_mark(session.stored, session.now()))
    later = session.now() + timedelta(days=31)
    assert not backups.is_due(session.stored, 10, later)
    save(session, "ana ben")
    assert backups.is_due(session.stored, 10, later)
