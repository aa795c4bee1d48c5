"""Faults and wishes from other score keepers' trackers, each on the real screens.

The two about large text and long names need real layout: see `tests/browser/test_layout.py`.
"""

import re

from tests.support import MemoryFolder, enter, load_backup, open_session, play, play_total, start

HISTORY = 3


def names(phone):
    return [label for label, _ in phone.buttons()]


def test_half_a_round_survives_a_turn_of_the_phone_and_a_reload(session, folder, open_phone):
    phone = open_phone(start(session))
    phone.tap("Ana went out", "3", "Next player", "Wild #")
    phone.resize(740, 360)
    for shown in (phone, open_phone(open_session(folder))):
        assert {"Remove Ben's 3", "Remove Cy's Wild #"} <= set(names(shown))


def test_a_rematch_then_a_kill_gives_one_new_game_and_none_empty(session, folder, open_phone):
    play_total(start(session), "ben", 200)
    finished = session.game
    open_phone(session).double_tap("Rematch")
    restarted = open_session(folder)
    assert (restarted.game.rounds, restarted.game.dealer) == ((), "ben")
    assert list(restarted.games()) == [finished]


def test_round_2_is_corrected_from_round_4(session, open_phone):
    play(start(session), "ana", ben="5", cy="5")
    play(session, "ben", ana="3 4", cy="9")
    play(session, "ana", ben="1", cy="1")
    phone = open_phone(session)
    phone.tap(re.compile("Round 2"), "Remove Ana's 3", "Wild #", "Save round")
    assert session.game.totals == {"ana": 12, "ben": 53, "cy": 0}
    phone.tap(re.compile("Round 2"), "Cy went out", "Save round")
    assert session.game.totals == {"ana": 12, "ben": 0, "cy": 53}
    assert session.game.dealers == ["ana", "ana", "cy", "ana"]


def test_five_rounds_running_are_five_rows(session, open_phone):
    start(session)
    for _ in range(5):
        play(session, "ana", ben="3")
    phone = open_phone(session)
    phone.go_to(HISTORY)
    phone.tap(re.compile("In progress"))
    rows = [name for name in names(phone) if name.startswith("Round")]
    assert rows == [f"Round {number}: Ana, 3 points." for number in range(1, 6)]
    assert phone.words.count("·") == 10


def test_removing_a_card_in_the_middle_changes_the_subtotal_and_total(session, open_phone):
    enter(start(session), "ana", ben="3 DOS 4", cy="10")
    phone = open_phone(session)
    phone.tap("Remove Ben's Wild DOS")
    assert {"Ben's hand, 7 points", "+17"} <= set(phone.words)


def test_raising_the_target_reopens_the_game(session, open_phone):
    play_total(start(session), "ana", 260)
    phone = open_phone(session)
    phone.tap("Play on")
    phone.type("Another target", "250", submit=True)
    assert phone.shows("above the top score, 260")
    phone.tap("Play to 300")
    assert phone.shows("40 to go")


def test_137_can_be_typed_as_one_number(session, open_phone):
    open_phone(start(session)).tap("Ana went out", "Type a total", "1", "3", "7", "Save round")
    assert session.game.totals["ana"] == 137


def test_the_log_shows_who_won_a_round_and_with_what(session, open_phone):
    play(start(session), "cy", ana="3 DOS", ben="#")
    assert open_phone(session).shows("Round 1: Cy, 63 points. Ana: 3 DOS · Ben: #")


def test_a_removed_player_s_games_stay_whole(session, open_phone):
    play_total(start(session), "ben", 200)
    phone = open_phone(session)
    phone.go_to(HISTORY)
    phone.tap("Who is best")
    phone.wait_for("Ben: 1 win")
    phone.tap(re.compile("Ben:"))
    phone.wait_for("Manage")
    phone.tap(re.compile("Remove from the list"), "Back")
    assert phone.shows("Ben won. Ben 200, Ana 0, Cy 0")
    phone.go_to(0)
    phone.tap("New game")
    assert (phone.shows("Ana deals first"), phone.shows("Ben")) == (True, False)
    phone.tap("Other players")
    assert {"Add Ana", "Add Ben"} & set(names(phone)) == {"Add Ana"}


def test_a_backup_restored_on_a_new_phone_has_every_game_and_player(seasoned):
    new = open_session(MemoryFolder())
    new.restore(load_backup(seasoned.backup()))
    assert (list(new.games()), new.roster.people) == (
        list(seasoned.games()),
        seasoned.roster.people,
    )


def test_date_and_time_tell_three_games_apart(session, open_phone):
    for _ in range(3):
        play_total(start(session), "ana", 200)
    phone = open_phone(session)
    phone.go_to(HISTORY)
    rows = {name for name in names(phone) if re.match(r"Ana won.* \d+ \w+, \d\d:\d\d", name)}
    assert len(rows) == 3


def test_a_question_about_an_empty_hand_is_answered(session, open_phone):
    enter(start(session), "ana", ben="3")
    open_phone(session).tap("Save round", "Save anyway")
    assert session.game.totals == {"ana": 3, "ben": 0, "cy": 0}


def test_the_referee_finds_the_best_turn(session, open_phone):
    phone = open_phone(session)
    phone.go_to(1)
    phone.tap("What can I play?", "Red 7", "Blue 3", "Red 3", "Red 4", "Green 9")
    phone.tap("Show my best turn")
    for words in ("You go out, with your bonus!", "Red 3 and Red 4 on Red 7", "draws 1 card"):
        assert phone.shows(words)


def test_a_corrected_seat_is_undone_and_redone_after_a_restart(session, folder, open_phone):
    play(start(session), "ben", ana="#", cy="5")
    phone = open_phone(session)
    phone.tap("Game menu", re.compile("Correct the game"), "Move Cy up", "Ben's seat")
    phone.type("Player's name", "Dee", submit=True)
    phone.tap(re.compile("Starting scores"))
    phone.type("Dee's score", "150")
    phone.tap("See what changes", "Save correction")

    phone = open_phone(open_session(folder))
    phone.tap("Undo")
    assert phone.shows("Ben: 45")
    phone.tap("Redo", "Dee went out", "4", "Next player", "1", "Save round")
    assert phone.shows("Dee wins!")
    assert phone.shows("Dee 200, Ana 0, Cy 0")


def test_a_deleted_game_is_brought_back_and_both_steps_are_undone(seasoned, open_phone):
    phone = open_phone(seasoned)
    phone.go_to(3)
    phone.tap("All", re.compile(r".* won\."), "Delete game")
    assert phone.shows("Game deleted.")
    phone.tap("Recently deleted", "Bring back")
    assert phone.shows("The game is back in History.")
    phone.tap("Undo", "Back")
    assert len(list(seasoned.games())) == 23
    assert phone.shows("Recently deleted")
    phone.tap("Undo")
    assert len(list(seasoned.games())) == 24


def test_two_phones_with_the_same_family_swap_backups(open_phone):
    def send(sender, receiver):
        phone = open_phone(receiver, facts={})
        phone.go_to(3)
        phone.tap("Backup")
        phone.pick_file(sender.backup())
        phone.wait(1)
        phone.tap(re.compile(r"(Add \d+ games?|Update \d+ games?|Continue|Done)$"))
        phone.wait(1)

    sessions = one, other = open_session(MemoryFolder()), open_session(MemoryFolder())
    for session, names in zip(sessions, (("Ana", "Ben"), ("Ben", "Ana")), strict=True):
        phone = open_phone(session)
        for name in names:
            phone.type("Player's name", name, submit=True)
        phone.tap("Start game", f"{names[0]} went out", *["Wild #"] * 5, "Save round")
    for sender, receiver in ((other, one), (one, other), (other, one)):
        send(sender, receiver)
    for session in sessions:
        phone = open_phone(session)
        phone.go_to(3)
        assert phone.shows("Place 1: Ana and Ben, skill 100")
        phone.tap("Who is best")
        assert phone.shows("Ana: 1 win in 2 games")
        assert phone.shows("Ben: 1 win in 2 games")
        assert not phone.shows("(2)")
