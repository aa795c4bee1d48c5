"""History and backups, on the real screens."""

import re

import flet as ft
import pytest

from dos_app.session import backups, entry
from dos_app.ui.page.host import Host
from tests.support import (
    MemoryFolder,
    enter,
    load_backup,
    many_games,
    open_session,
    play,
    play_total,
    start,
)

SCORE, HISTORY = 0, 3


def test_a_latecomer_a_break_and_bedtime_all_show_in_history(session, open_phone):
    play(start(session), "ana", ben="3")
    phone = open_phone(session)
    phone.tap("Game menu", re.compile("Players and dealer"), "Ben: Sit out", "Add a latecomer")
    phone.type("Player's name", "Dee")
    phone.type("Starting score, if not 0", "40")
    phone.tap(
        "Join the game", "Game menu", re.compile("Players and dealer"), "Cy deals next", "Done"
    )
    phone.tap("Ana went out", "5", "Next player", "5", "Save round")
    phone.tap("Game menu", re.compile("End game now"))
    assert phone.shows("Dee wins!")
    phone.go_to(HISTORY)
    phone.tap(re.compile("Dee won"))
    for fact in ("Dee joined in round 2, on 40.", "ended early", "Cy dealt", "Sat out: Ben."):
        assert phone.shows(fact)


def test_a_past_game_is_corrected_shared_and_deleted_while_another_goes_on(session, open_phone):
    play_total(start(session), "ana", 200)
    enter(start(session), "ben", cy="9")
    phone = open_phone(session)
    phone.go_to(HISTORY)
    phone.tap(re.compile("Ana won"), "Correct this round", "Cy went out", "Save round", "Share")
    assert phone.shows("DOS: Cy won")
    phone.tap("Back", "Delete game")
    assert phone.shows("No games yet")
    phone.tap("Undo")
    assert phone.shows("Cy 200")
    phone.go_to(SCORE)
    assert phone.shows("Remove Cy's 9")


def test_history_loads_a_page_at_a_time_and_filters_by_player(session, open_phone):
    session.restore(load_backup(many_games(100)))
    phone = open_phone(session)

    def rows():
        return [label for label, _ in phone.buttons() if " · " in label]

    phone.go_to(HISTORY)
    phone.tap("All")
    assert len(rows()) == 15
    (scrolling,) = (column for column in phone.controls(ft.Column) if column.on_scroll)
    extents = {"min_scroll_extent": 0, "max_scroll_extent": 900, "viewport_dimension": 600}
    phone.event(scrolling, "scroll", {"event_type": "update", "pixels": 800, **extents})
    assert len(rows()) == 30
    phone.tap("Find", "Dan")
    phone.wait_for("Show older games")
    assert len(rows()) == 15
    assert all("Dan" in row for row in rows())


def test_a_right_to_left_name_does_not_reorder_the_score_after_it(session, open_phone):
    play(start(session, "Ana Ben"), "ana", ben="3 4")
    session.rename("ben", "שרה לוי")
    phone = open_phone(session)
    phone.go_to(HISTORY)
    assert phone.shows("שרה לוי\N{LEFT-TO-RIGHT MARK} 0")


def test_the_chance_to_undo_a_delete_outlives_a_stray_tap(session, open_phone):
    play_total(start(session), "ana", 200)
    phone = open_phone(session)
    phone.go_to(HISTORY)
    phone.tap(re.compile("Ana won"), "Delete game", "Backup", "Undo")
    assert len(list(session.games())) == 1
    assert not phone.shows("Game deleted")


def test_an_unsaved_correction_of_a_past_game_is_pointed_out(session, open_phone):
    play_total(start(session), "ana", 200)
    phone = open_phone(start(session))
    phone.go_to(HISTORY)
    phone.tap(re.compile("Ana won"), "Correct this round", "Ben went out", "Back")
    assert phone.shows("Not saved yet: a correction to round 1.")
    phone.tap("Continue", "Save round")
    assert phone.shows("Ben won")


def test_merged_players_can_be_separated_later(session, open_phone):
    play_total(start(session, "Anna Dee"), "anna", 200)
    start(session).merge("anna", "ana")
    phone = open_phone(session)
    phone.go_to(HISTORY)
    phone.tap("Who is best")
    phone.wait_for("Ana: 1 win")
    phone.tap(re.compile("Ana:"), "Separate Anna again")
    assert session.roster.name("anna") == "Anna"


@pytest.mark.parametrize(("in_browser", "suggested"), [(True, True), (False, False)])
def test_a_backup_is_suggested_sooner_in_a_browser(session, open_phone, in_browser, suggested):
    for _ in range(3):
        play_total(start(session), "ana", 200)
    phone = open_phone(session, host=Host(in_browser_storage=in_browser))
    phone.go_to(HISTORY)
    assert phone.shows("Make one?") is suggested
    session.apply(backups.note_backup, backups.backup_mark(session.stored, session.now()))
    assert not phone.shows("Make one?")
    phone.tap("Backup")
    assert phone.shows("Last backup")


def test_an_open_history_follows_an_import_that_extends_a_past_game(session, folder, open_phone):
    play_total(start(session), "ana", 20)
    (other := open_session(MemoryFolder())).restore(load_backup(session.backup()))
    play_total(other, "ben", 200)
    phone = open_phone(start(session))
    phone.go_to(HISTORY)
    open_session(folder).restore(load_backup(other.backup()))
    session.refresh()
    assert phone.shows("Ben won")


def test_an_older_backup_s_copy_is_shown_beside_ours_and_taking_it_is_undone(session, open_phone):
    play_total(start(session), "ana", 20)
    backup = session.backup()
    session.correct(0)
    session.on_keypad(entry.remove_digit)
    session.save_round()
    play_total(session, "ben", 30)
    phone = open_phone(session)
    phone.go_to(HISTORY)
    phone.tap("Backup")
    phone.pick_file(backup)
    phone.wait_for("Older in the file: Keep mine")
    phone.tap("Continue")
    phone.wait_for("Nothing new")
    phone.tap("Compare the copies")
    assert phone.shows("Ana 2. Ben 30. Cy 0. Round 1: Ana, 2 points.")
    assert phone.shows("Ana 20. Ben 0. Cy 0. Round 1: Ana, 20 points.")
    phone.tap("Take the imported copy")
    assert session.game.totals["ben"] == 0
    phone.tap("Undo", "Keep this device's copy")
    assert (session.game.totals["ben"], phone.shows("All settled")) == (30, True)


def test_with_no_players_yet_the_next_step_is_a_new_game(session, open_phone):
    (phone := open_phone(session)).go_to(3)
    phone.tap("Who is best")
    assert phone.shows("No players yet")
    phone.tap("New game")
    assert phone.shows("Start game")
