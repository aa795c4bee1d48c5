"""Making groups, being offered one, and seating one in New game."""

import json
import re

import flet as ft

from dos_app.screens.score.home import open_new_game
from dos_app.screens.shared.groups import Groups
from dos_app.session import groups, players
from dos_app.ui.page.host import Host
from dos_storage.model.players import Group
from tests.storage.test_groups import FAMILY, file_with, save, shown
from tests.support import many_games, open_session, play_total, read, shelves, start

OFFER = "often play together"


def played(session, names="Ana Ben Cy", times=1, **setup):
    for _game in range(times):
        play_total(start(session, names, **setup), names.split()[0].lower(), 200)
    return session


def opening(phone, action):
    phone._run(phone._act(lambda: action(phone.ui)))
    return phone


def at_groups(phone):
    return opening(phone, lambda ui: ui.nav.open(Groups(ui)))


def seated(phone):
    names = (re.fullmatch("(.*) deals first", name) for name, _box in phone.buttons())
    return " ".join(name[1] for name in names if name)


def chosen(phone):
    marked = (node for node in phone.controls(ft.Semantics) if node.selected and not node.label)
    return [t.value for node in marked for t in phone.controls(ft.Text, node) if t.value != "Score"]


def test_a_group_is_made_changed_and_deleted_by_tapping(session, open_phone):
    phone = at_groups(open_phone(played(session)))
    phone.tap("New group", "Cy", "Save group")
    assert phone.shows("Type a name.")
    phone.tap("Family", "Save group")
    assert phone.shows("Pick at least two players.")
    phone.tap("Ana", "Save group")
    assert shown(session) == {"Family": "Cy Ana"}
    phone.tap(re.compile("Family"), "Cy", "Ben")
    phone.type("Group's name", "Home")
    phone.tap("Back")
    assert phone.shows("not saved yet")
    phone.tap("Save group")
    assert shown(session) == {"Home": "Ana Ben"}
    phone.tap(re.compile("Home"), "Delete group")
    assert phone.shows("No groups yet")
    phone.tap("Undo")
    assert shown(session) == {"Home": "Ana Ben"}


def test_the_form_keeps_what_another_phone_changed_meanwhile(session, open_phone):
    save(played(session, "Ana Ben Cy Dee"), "ana ben")
    phone = at_groups(open_phone(session))
    phone.tap(re.compile("Family"), "Cy")
    save(session, "ana dee", "Home")
    phone.wait(2)
    phone.tap("Save group")
    assert shown(session) == {"Home": "Ana Dee Cy"}
    phone.tap(re.compile("Home"))
    session.apply(groups.delete, "g")
    assert phone.shows("No groups yet")


def test_a_member_stays_when_a_correction_takes_away_their_only_game(session, open_phone):
    save(start(session), "ana cy")
    phone = open_phone(session)
    phone.tap("Game menu", re.compile("Correct the game"), "Remove Cy")
    phone.tap("See what changes", "Save correction")
    assert (session.game.seats, shown(session)) == (("ana", "ben"), {"Family": "Ana Cy"})


def test_new_game_shows_nothing_of_groups_to_someone_with_none(session, open_phone):
    phone = open_phone(session)
    assert not phone.shows("Last time")
    session.take(read(many_games(3)))  # the same form is still open
    opening(phone, open_new_game)
    assert phone.shows("Last time")
    assert not re.search("[Gg]roup", " ".join(phone.words))


def test_one_tap_seats_last_time_s_players_or_a_group(session, open_phone):
    played(session, "Eli Flo Gus")
    teams = ("ana", "cy"), ("ben", "dee")
    played(session, "Ana Ben Cy Dee", teams=teams, head_starts={"ben": 50})
    save(session, "gus ana flo eli")
    session.apply(players.remove, "flo")
    phone = opening(open_phone(session), open_new_game)
    phone.tap("Last time", "Family")
    assert (seated(phone), chosen(phone)) == ("Gus Ana Eli", ["Family"])
    assert not phone.shows("Team A")
    phone.tap("Move or remove Eli", "Remove Eli")
    assert chosen(phone) == []
    phone.tap("Add Eli")
    assert chosen(phone) == ["Family"]
    phone.tap("Last time", "Start game")
    game = session.game
    assert (game.seats, game.teams) == (("ana", "ben", "cy", "dee"), teams)
    assert (game.head_starts, game.rounds) == ({"ben": 50}, ())


def test_a_group_of_more_than_ten_offers_its_players_instead(session, open_phone):
    club = [f"P{number}" for number in range(14)]
    played(played(played(session, " ".join(club[:7])), " ".join(club[7:])))
    save(session, " ".join(club).lower(), "Club")
    phone = opening(open_phone(session), open_new_game)
    phone.tap("Last time", "Club")
    assert phone.shows("Club has more than ten players")
    assert [name[4:] for name, _box in phone.buttons() if re.match("Add [A-Z]", name)] == club
    phone.tap("Add P13", "Add P0", "Start game")
    assert session.game.seats == ("p13", "p0")


def test_regulars_are_offered_a_group_after_five_games(session, open_phone):
    phone = open_phone(played(played(session, "Dee Eli", 6), times=4))
    phone.go_to(3)
    assert not phone.shows(OFFER)
    played(session, "Cy Ana Ben")
    assert phone.shows(f"Cy, Ana and Ben {OFFER}")
    watcher = open_phone(session, host=Host(can_score=False))
    watcher.go_to(3)
    assert not watcher.shows(OFFER)
    phone.tap("Make a group", "Friends", "Save group")
    assert shown(session) == {"Friends": "Cy Ana Ben"}
    assert not phone.shows(OFFER)
    session.apply(groups.delete, *session.roster.groups)
    assert not phone.shows(OFFER)


def test_no_thanks_is_remembered_also_once_a_guest_joins(folder, session, open_phone):
    phone = open_phone(played(session, times=5))
    phone.go_to(3)
    phone.tap("No thanks")
    assert not phone.shows(OFFER)
    assert not groups.regulars(played(open_session(folder), "Ana Ben Cy Dee", 5).stored)
    again = played(open_session(folder), "Ana Eli Flo", 5)
    assert groups.regulars(again.stored) == ("ana", "eli", "flo")


def test_the_offer_reads_only_the_latest_games(folder, session):
    session.take(read(many_games(300)))
    stored = open_session(folder).stored
    folder.reads.clear()
    groups.regulars(stored)
    assert 1 <= len(set(folder.reads) & set(shelves(folder))) <= 2


def test_the_preview_and_the_report_name_a_file_s_groups(session, open_phone):
    session.take(read(file_with()))
    session.apply(groups.save, Group("w", "Work", ("p2", "p3")))
    phone = open_phone(session)
    phone.go_to(3)
    phone.tap("Backup")
    phone.pick_file(file_with(FAMILY))
    phone.wait_for("Import 1 group?")
    assert phone.shows("Ana and Ben")
    phone.tap("Import 1 group")
    phone.wait_for("Added the group Family.")
    assert shown(session) == {"Work": "Ben Zoe", "Family": "Ana Ben"}


def test_the_command_line_names_them_too(cli, tmp_path):
    (file := tmp_path / "backup.json").write_bytes(file_with(FAMILY))
    assert "Groups:\n  Family (new group): Ana, Ben" in cli(f"import {file} --dry-run")
    assert "Added the group Family." in cli(f"import {file}")
    cli(f"export {file}")
    assert json.loads(file.read_bytes())["groups"] == [FAMILY]
