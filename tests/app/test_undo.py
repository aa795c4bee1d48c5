import re

import flet as ft
import pytest

from dos_app.session import entry, games, players, seats
from dos_app.words.steps import caption, description
from dos_rules import Rank
from dos_storage.model.change import MAX_STEPS, Step, StepKind
from dos_storage.model.players import Player
from tests.support import (
    EVENING,
    SIMULATED,
    MemoryFolder,
    contents,
    enter,
    load_backup,
    open_session,
    play,
    play_total,
    refused,
    start,
)

HISTORY = 3


def correct_round_1(session):
    session.correct(0)
    session.add_card(Rank.TEN)
    session.save_round()


def past_game(session):
    return next(game.id for game in session.games() if game.is_over)


CHANGES = {
    "a round": lambda s: play(s, "cy", ana="9"),
    "a correction": correct_round_1,
    "a deleted round": lambda s: s.delete_round(0),
    "a rematch": lambda s: s.rematch(past_game(s)),
    "a new game": lambda s: start(s, "Zoe Yan"),
    "playing on": lambda s: s.apply(games.set_target, past_game(s), 300),
    "the end": lambda s: s.on_table(games.end_early),
    "a latecomer": lambda s: s.join(Player("eli", "Eli"), "ana", 50),
    "sitting out": lambda s: s.on_table(seats.sit_out, "cy"),
    "a deleted game": lambda s: s.delete_game(past_game(s)),
    "deleting the game on the table": lambda s: s.delete_game(s.game.id),
    "a merge": lambda s: s.merge("anna", "ana"),
    "a rename": lambda s: s.rename("ana", "Anita"),
    "a removal": lambda s: s.apply(players.remove, "dee"),
    "an import": lambda s: s.restore(load_backup(SIMULATED.read_bytes())),
}


@pytest.fixture
def evening(session):
    """A finished game, and another of two rounds on the table."""
    play_total(start(session, "Anna Dee"), "anna", 200)
    play(start(session), "ana", ben="3")
    play(session, "ben", ana="4")
    return session


@pytest.mark.parametrize("change", CHANGES)
def test_undo_and_redo_each_last_across_a_restart(evening, folder, change):
    before = contents(evening)
    CHANGES[change](evening)
    after = contents(evening)
    assert after != before
    open_session(folder).undo()
    assert contents(open_session(folder)) == before
    open_session(folder).redo()
    assert contents(open_session(folder)) == after


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_cut_off_at_any_write_has_not_happened(evening, folder, change):
    files, before = dict(folder.files), contents(evening)["games"]
    steps = evening.steps
    for writes in range(99):
        folder.files, folder.writes_left = dict(files), writes
        try:
            CHANGES[change](open_session(folder))
            break
        except OSError:
            restarted = open_session(folder)
            assert (contents(restarted)["games"], restarted.steps) == (before, steps)
            folder.writes_left = None
            restarted.rename("ben", "Benny")
            assert contents(open_session(folder))["games"] == before
            assert not restarted.warnings
    assert writes > 3
    assert open_session(folder).steps != steps


def test_the_latest_hundred_steps_are_kept_and_no_more_files(session, folder):
    start(session, target=999)
    for _ in range(MAX_STEPS + 5):
        play_total(session, "ana", 1)
    assert sum(name.startswith("step-") for name in folder.files) == MAX_STEPS
    while session.steps.done:
        session.undo()
    assert len(session.game.rounds) == 5
    play_total(session, "ana", 1)
    assert sum(name.startswith("step-") for name in folder.files) == 1


def test_what_undo_has_no_place_for_comes_back_with_redo(evening):
    evening.join(Player("eli", "Eli"), "ana")
    enter(evening, "ana", eli="7")
    before = contents(evening)
    evening.undo()
    assert evening.table.half_entered == ()
    evening.redo()
    assert contents(evening) == before


def test_undoing_a_latecomer_keeps_the_other_hands_and_redo_adds_theirs(session):
    start(session).join(Player("eli", "Eli"), "ana")
    enter(session, "ana", eli="7", ben="3 4")
    session.undo()
    assert session.entry[0].round.left == {"ben": ("3", "4")}
    session.add_card(Rank.NINE, "cy")
    session.redo()
    assert session.entry[0].round.left == {"ben": ("3", "4"), "cy": ("9",), "eli": ("7",)}


def test_undo_says_when_it_puts_a_half_entered_round_away(session, open_phone):
    start(session).join(Player("eli", "Eli"), "ana")
    phone = open_phone(session)
    phone.tap("Eli went out", "7", "Back", "Undo")
    assert phone.shows("Redo brings back the half-entered round too.")
    phone.tap("Redo")
    assert phone.shows("Eli went out, +7 so far")


def test_a_discarded_round_and_a_deleted_game_s_round_come_back(evening):
    enter(evening, "ana", ben="7")
    before = contents(evening)["half entered"]
    evening.on_keypad(entry.discard)
    evening.undo()
    evening.delete_game(game_id := evening.game.id)
    evening.apply(games.bring_back, game_id)
    assert contents(evening)["half entered"] == before


def test_a_step_whose_file_is_lost_is_refused(evening, folder):
    del folder.files[f"{evening.steps.done[-1].id}.json"]
    with refused("no longer remembers that step"):
        evening.undo()
    assert len(evening.game.rounds) == 2


@pytest.mark.parametrize("kind", StepKind)
def test_every_step_has_words(kind):
    step = Step(kind, "g", EVENING, 3, ("Ana", "Ben"))
    assert caption(step)
    assert "{" not in description(step, "g", EVENING)


def hints(phone):
    named = phone.controls(ft.Semantics)
    return {node.label: node.hint for node in named if node.label in ("Undo", "Redo")}


def test_the_buttons_say_what_they_will_take_back(evening, folder, open_phone):
    correct_round_1(evening)
    phone = open_phone(open_session(folder))
    assert phone.shows("Correction")
    assert hints(phone) == {"Undo": "the correction of round 1", "Redo": None}
    phone.tap("Undo")
    assert phone.shows("Undone: the correction of round 1.")
    assert hints(phone) == {"Undo": "round 2", "Redo": "the correction of round 1"}


def test_a_rematch_is_undone_and_the_game_played_on(session, open_phone):
    play_total(start(session), "ana", 200)
    phone = open_phone(session)
    phone.tap("Rematch", "Undo")
    assert phone.shows("Ana wins!")
    phone.tap("Rematch", "Ben went out", "5", "Next player", "5", "Save round")
    phone.go_to(HISTORY)
    phone.tap(re.compile("Ana won"), "Play on", "Play to 250")
    assert phone.shows("50 to go")
    assert len(list(session.games())) == 2


def test_recently_deleted_brings_back_either_of_two_games(evening, folder, open_phone):
    phone = open_phone(evening)
    phone.go_to(HISTORY)
    phone.tap(re.compile("Anna won"), "Delete game", re.compile("In progress"), "Delete game")
    phone = open_phone(open_session(folder))
    phone.go_to(HISTORY)
    phone.tap("Recently deleted")
    phone.press_on([box for name, box in phone.buttons() if name == "Bring back"][1])
    assert phone.shows("Ben 4, Ana 3")
    phone.tap("Back")
    assert phone.shows("Anna won")


def test_a_screen_has_one_undo_wherever_a_change_is_made(evening, open_phone):
    phone = open_phone(evening)
    phone.go_to(HISTORY)
    for taps in (["Correct this round", "Dee went out", "Save round"], ["Delete game"]):
        phone.tap(*([re.compile("Anna won")] if len(taps) > 1 else []), *taps)
        assert [name for name, _ in phone.buttons()].count("Undo") == 1
        phone.tap("Undo")
        assert phone.shows("Anna won")


def test_a_round_stays_undone_after_its_game_has_been_in_and_out_of_recently_deleted(evening):
    game = past_game(evening)
    evening.delete_game(game)
    evening.apply(games.bring_back, game)
    evening.delete_round(0, game)
    backup = load_backup(evening.backup())
    for _ in range(3):
        evening.undo()
    evening.restore(backup)
    assert evening.stored.find(game).is_over


def test_redoing_an_import_and_what_followed_reports_no_missing_file(session, folder):
    other = start(open_session(MemoryFolder()))
    game = play_total(other, "ana", 201)
    session.restore(load_backup(other.backup()))
    session.apply(games.resume, game.id)
    for go in (session.undo, session.undo, session.redo, session.redo):
        go()  # Redo puts the game on a new shelf
    assert session.game == game
    assert not session.warnings
    assert not open_session(folder).warnings
