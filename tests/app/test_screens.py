import re
from itertools import pairwise

from dos_app.session import backups
from dos_app.ui.page.host import Host
from dos_rules import Deal, HouseRules
from tests.support import (
    enter,
    open_session,
    play_total,
    shelves,
    start,
)

SCORE, REFEREE, RULES, HISTORY = range(4)


def seat(phone, *names):
    for name in names:
        phone.type("Player's name", name, submit=True)


def test_a_new_game_with_everything_set(session, open_phone):
    phone = open_phone(session)
    seat(phone, "Ana", "ana")
    assert phone.shows("ana is already at this table.")
    seat(phone, "Ben", "Cy")
    phone.tap(
        "Move or remove Cy",
        "Move Cy up",
        re.compile("First deal"),
        "Draw cards",
        "9",
        "Wild #",
        "9",
    )
    assert phone.shows("A tie: Ana and Ben draw again.")
    phone.tap("Wild DOS", "1", re.compile("House rules"), "Other", "To the left")
    phone.tap("Wild DOS 40, Wild # 20", re.compile("Scores so far"))
    phone.type("Target", "150")
    phone.type("Cy's score", "150")
    phone.tap("Start game")
    assert phone.shows("below the target, 150")
    phone.type("Cy's score", "90")
    phone.tap("Start game")
    game, name = session.game, session.roster.name
    assert [(name(s), game.totals[s]) for s in game.seats] == [("Ana", 0), ("Cy", 90), ("Ben", 0)]
    assert (name(game.dealer), game.rules) == ("Ben", HouseRules(150, 40, 20, Deal.LEFT))


def test_back_from_a_new_game_keeps_who_was_seated(session, open_phone):
    phone = open_phone(start(session))
    phone.tap("Game menu", "New game", "Other players", "Add Cy", "Back", "Game menu", "New game")
    assert (phone.shows("Cy deals first"), phone.shows("Ana deals first")) == (True, False)


def test_four_players_and_eight_cards_take_twelve_taps(session, open_phone):
    taps = ["Ana went out", *"134", "Next player", *"567", "Next player", *"89", "Save round"]
    open_phone(start(session, "Ana Ben Cy Dee")).tap(*taps)
    assert (len(taps), session.game.totals["ana"]) == (12, 43)


def test_a_correction_says_when_it_moves_or_undoes_the_win(session, open_phone):
    play_total(start(session), "ana", 19)
    play_total(session, "ana", 30)
    play_total(session, "ben", 200)
    phone = open_phone(session)
    phone.tap(re.compile("Round 1"), "0", "Save round")
    assert phone.shows("Ana reached 200 in round 2. The later rounds are kept.")
    phone.tap("Undo", re.compile("Round 3"), "Delete round")
    assert phone.shows("the game is open again")
    assert phone.shows("Round 3")


def test_a_failed_save_is_shown_and_retried(session, folder, open_phone):
    enter(start(session), "ana", ben="3", cy="4")
    phone = open_phone(session)
    folder.writes_left = 0
    phone.tap("5", "Save round")
    assert phone.shows("the storage is full")
    folder.writes_left = None
    phone.tap("Retry")
    assert open_session(folder).game.totals["ana"] == 12
    assert not phone.shows("Could not save")


def test_a_damaged_file_is_told_of(folder, open_phone):
    folder.files["table.json"] = b"{"
    assert open_phone(open_session(folder)).shows("table.json is damaged")


def test_the_screen_stays_awake_only_during_a_game(session, open_phone):
    phone = open_phone(start(session))
    phone.tap("Ana went out", "Type a total", "2", "0", "0", "Save round")
    assert [call for call in phone.client.calls if "able" in call] == ["enable", "disable"]


def test_the_referee_leaves_a_half_entered_round_untouched(session, open_phone):
    enter(start(session), "ana", ben="3")
    phone, before = open_phone(session), session.table
    phone.tap("Ask the referee", "Red 7", "Red 3", "Blue 5")
    assert phone.shows("3 + 5 is 8, not 7")
    phone.tap("Remove Red 7 from the row", "Green Wild #")
    assert phone.shows("Double match. 3 + 5 = 8, with the row's Wild # as 8.")
    phone.tap("What can I play?", "Red 7", "Red 7", "Red 7")
    assert phone.shows("only 2 copies of Red 7")
    phone.go_to(SCORE)
    assert session.table == before
    assert phone.shows("Remove Ben's 3")


def test_the_referee_takes_cards_from_a_keyboard(session, open_phone):
    phone = open_phone(session)
    phone.go_to(REFEREE)
    phone.press("R", "5", "4", "Backspace", "3", "D")
    assert phone.shows("Double color match. 3 + 2 = 5")


def test_a_name_typed_on_two_phones_is_one_player(session, open_phone):
    first, second = open_phone(session), open_phone(session)
    for phone in (first, second):
        seat(phone, "Ana", "Ben")
    first.tap("Start game")
    second.tap("Game menu", "New game", "Start game")
    assert [player.name for player in session.roster.people] == ["Ana", "Ben"]


def test_a_backup_that_lacks_unreadable_games_is_known_to(session, folder):
    play_total(start(session), "ana", 200)
    (shelf,) = (name for name in folder.files if name.startswith("games-"))
    folder.files[shelf] = b"{"
    session.backup()
    assert backups.is_incomplete(session.stored)


def test_each_example_in_the_rules_is_the_match_that_its_words_describe(session, open_phone):
    (phone := open_phone(session)).go_to(RULES)
    words = phone.words
    for title, about in [
        ("Single match", "One card of the same number. No bonus."),
        ("Double match", "Exactly two cards that add up"),
        ("Single color match", "A single match in the same color. Lay one bonus card"),
        ("Double color match", "A double match, all in the same color. Lay one bonus card"),
        ("Double color match", "Wild DOS is a 2 of any color."),
        ("Single color match", "Wild # is any number from 1 to 10"),
        ("Double match", "Whoever makes the match says"),
        ("Not a match", "A Wild # is never 0."),
    ]:
        assert next(above for above, line in pairwise(words) if line.startswith(about)) == title


def test_the_rules_show_the_points_and_target_of_the_game_in_progress(session, open_phone):
    phone = open_phone(start(session, target=222, wild_dos=40, wild_number=20))
    phone.go_to(RULES)
    for fact in ("Wild DOS: 40 points", "Wild #: 20 points", "reach 222"):
        assert phone.shows(fact)


def test_a_watcher_follows_the_round_and_has_nothing_to_change_it_with(session, open_phone):
    scorer = open_phone(start(session))
    watcher = open_phone(session, host=Host(can_score=False, keeps_settings=False), facts={})
    scorer.tap("Ana went out", "9")
    assert watcher.shows("Ana went out, +9 so far")
    assert [label for label, _ in watcher.buttons()] == ["Table view", "Send", "Game menu"]
    watcher.tap("Game menu", re.compile("Settings"), "200%")
    assert (watcher.ui.device.settings.text_size, scorer.ui.device.settings.text_size) == (200, 100)


def test_a_stray_shelf_is_restored_from_its_notice(session, folder, open_phone):
    play_total(start(session), "ana", 200)
    (shelf,) = shelves(folder)
    folder.files[shelf.replace(".json", " (conflicted copy).json")] = folder.files.pop(shelf)
    phone = open_phone(open_session(folder))
    assert phone.shows("is a stray copy")
    phone.tap("Restore")
    phone.wait_for("Add 1 game?")
    phone.tap("Add 1 game")
    phone.wait_for("Added 1 game.")
    phone.tap("OK")
    assert [game.winner for game in open_session(folder).games()] == ["ana"]
    assert open_session(folder).warnings == []
