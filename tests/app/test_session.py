from datetime import UTC, datetime, timedelta, timezone

import pytest

from dos_app.errors import UserError
from dos_app.session import backups, entry, games, players, seats
from dos_app.session.typed import checked_name
from dos_app.ui.page.host import Host
from dos_app.words.errors import reason
from dos_rules import Rank, Round
from dos_rules.errors import ChangeError, ChangeProblem
from dos_storage.model.change import Edit
from dos_storage.model.players import Player
from tests.support import (
    MemoryFolder,
    enter,
    load_backup,
    open_session,
    play,
    play_total,
    ranks,
    refused,
    start,
)


def queried(session):
    return entry.hands_to_query(session.stored, *session.entry)


def test_more_copies_than_the_deck_holds_are_refused_across_hands(session):
    enter(start(session), "ana", ben="# # # # #", cy="# # #")
    with refused("only 8 copies of Wild #"):
        session.add_card(Rank.WILD_NUMBER)
    assert len(session.entry[0].round.cards) == 8


def test_an_empty_hand_is_queried_once_a_game(session, folder):
    enter(start(session), "ana", ben="3")
    assert queried(session) == ["cy"]
    session.on_keypad(entry.save, session.now(), True)
    enter(session := open_session(folder), "ana", ben="4")
    assert queried(session) == []
    session.on_keypad(entry.remove_last_card, "ben")
    assert queried(session) == ["ben", "cy"]
    enter(start(session), "ana", ben="3")
    assert queried(session) == ["cy"]


def test_a_rematch_has_the_first_target_and_every_seat(session):
    play_total(start(session, target=150), "ana", 160)
    session.on_table(games.set_target, 250)
    session.on_table(seats.sit_out, "cy")
    play_total(session, "ana", 100)
    session.rematch()
    game = session.game
    assert (game.rules.target, game.seats, game.sitting_out) == (150, ("ana", "ben", "cy"), {"cy"})


def test_a_lost_list_of_players_is_rebuilt_from_the_games(session, folder):
    play_total(start(session), "ana", 200)
    session.rematch()
    folder.files["players.json"] = b""
    assert [player.name for player in open_session(folder).roster.listed] == ["Ana", "Ben", "Cy"]


def test_two_saves_of_one_round_give_one_round(session, folder):
    enter(start(session), "ana", ben="3", cy="4")
    other = open_session(folder)
    session.save_round()
    with refused("just been saved"):
        other.save_round()
    assert len(other.game.rounds) == 1


def test_a_failed_save_keeps_what_was_entered_and_can_be_retried(session, folder):
    start(session)
    folder.writes_left = 0
    enter(session, "ana", ben="3", cy="4")
    with pytest.raises(OSError, match="No space"):
        session.save_round()
    session.refresh()
    folder.writes_left = None
    session.save_failure.retry()
    assert session.save_failure is None
    assert open_session(folder).entry[0].round.cards == list(ranks("3 4"))


def test_a_folder_that_cannot_be_locked_is_never_written(session, folder):
    def refuse():
        raise PermissionError(13, "Permission denied")

    start(session)
    stored, folder.lock = dict(folder.files), refuse
    enter(session, "ana", ben="3")
    assert isinstance(session.save_failure.error, PermissionError)
    assert b'"ben": ["3"]' in session.backup()
    assert folder.files == stored


def test_a_game_that_would_not_read_back_is_never_written(session, folder):
    game, stored = start(session).game, dict(folder.files)
    with refused("would damage the game"):
        session.apply(lambda _: Edit(games={game.id: game.with_round(Round("zoe", total=5))}))
    assert folder.files == stored


def test_a_new_game_keeps_the_unfinished_one_with_its_half_entered_round(session):
    enter(start(session), "ana", ben="3")
    first = session.game.id
    start(session, "Dee Eli").apply(games.resume, first)
    session.went_out("ana")
    assert session.entry[0].round.left == {"ben": ranks("3")}


def test_a_game_left_with_nothing_in_it_does_not_stay_in_history(session):
    enter(start(session), "ana", ben="3")
    first = session.game.id
    start(session).apply(games.resume, first)
    session.apply(entry.discard, session.table.next_round(first).key)
    assert list(start(session).games()) == []


def test_a_correction_leaves_the_half_entered_round_alone(session):
    play(start(session), "ana", ben="3")
    enter(session, "ben", cy="9")
    session.delete_round(0)
    session.went_out("ben")
    assert session.save_round().totals == {"ana": 0, "ben": 9, "cy": 0}


def test_a_correction_stays_with_its_round_among_identical_ones(session):
    for _ in range(3):
        play(start(session) if session.game is None else session, "ana", ben="5")
    session.correct(1)
    session.add_card(Rank.TEN)
    key = session.entry[0].key
    session.delete_round(0)
    session.join(Player("dee", "Dee"), "ana")
    session.apply(entry.carry_on, key)
    assert [len(played.cards) for played in session.save_round().rounds] == [2, 1]


def test_seats_change_only_between_rounds(session):
    play(start(session), "ana", ben="3")
    session.join(Player("dee", "Dee"), "ana", 50)
    enter(session, "ana", dee="4")
    for change in ((seats.sit_out, "dee"), (games.end_early,)):
        with refused("half-entered"):
            session.on_table(*change)
    assert session.save_round().seats == ("ana", "dee", "ben", "cy")


def test_a_latecomer_whose_joining_was_undone_elsewhere_cannot_sit_out(session, folder):
    play(start(session), "ana", ben="3")
    session.join(Player("dee", "Dee"), "ana")
    open_session(folder).undo()
    with refused("no longer at this table"):
        session.on_table(seats.sit_out, "dee")
    assert not open_session(folder).warnings


def test_a_tap_for_one_game_never_lands_in_the_next(session, folder):
    start(session)
    start(open_session(folder))
    with refused("The game has just changed"):
        session.went_out("ana")


def test_only_players_who_never_shared_a_table_merge(session):
    play_total(start(session, "Anna Dee"), "anna", 200)
    old = session.game
    play(start(session), "ana", ben="3")
    session.merge("anna", "ana")
    with refused("been in the same game"):
        session.merge("dee", "ana")
    session.rematch(old.id)
    assert session.game.seats == ("ana", "dee")


def test_a_deleted_game_does_not_come_back_while_its_two_players_are_merged(session):
    play_total(start(session, "Ana Anna"), "ana", 200)
    session.delete_game(game_id := session.game.id)
    session.merge("anna", "ana")
    with refused("Ana and Anna both play in this game, but have been merged"):
        session.apply(games.bring_back, game_id)
    session.apply(players.separate, "anna")
    session.apply(games.bring_back, game_id)
    session.rematch(game_id)
    assert session.game.seats == ("ana", "anna")


@pytest.mark.parametrize("through_a_backup", [False, True])
def test_whoever_was_merged_into_a_player_is_separated_with_them(session, folder, through_a_backup):
    for names in ("A X", "B X", "C X"):
        play_total(start(session, names), "x", 5)
    session.merge("a", "b")
    session.merge("b", "c")
    backup, session = session.backup(), open_session(folder)
    assert b'"name": "A", "merged_into": "c"' in backup  # all that format 1 can read
    if through_a_backup:
        (session := open_session(MemoryFolder())).restore(load_backup(backup))
    session.apply(players.separate, "b")
    assert [session.roster.person(player) for player in "abc"] == ["b", "b", "c"]


def test_a_rename_neither_splits_nor_merges(session):
    play(start(session, "Dee Eli"), "dee", eli="3")
    start(session).rename("dee", "Ana")
    assert (session.roster.name("dee"), session.roster.person("dee")) == ("Ana", "dee")
    with pytest.raises(UserError, match="already at this table"):
        session.rename("ben", "ANA")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [(" ", "Type a name"), ("\u200b", "Type a name"), ("x" * 41, "40"), ("chloe\u0301", "already")],
)
def test_bad_names(typed, cause):
    with pytest.raises(UserError, match=cause):
        checked_name(typed, ["Chloé"])


@pytest.mark.parametrize(
    "clock",
    [
        datetime(1969, 12, 31, 19, tzinfo=timezone(timedelta(hours=-5))),
        datetime(1970, 1, 1, tzinfo=timezone(timedelta(hours=9))),
        datetime(9999, 12, 31, tzinfo=UTC),
    ],
    ids=str,
)
def test_a_clock_that_is_wrong_and_stands_still_stops_nothing(folder, clock):
    session = start(open_session(folder, lambda: clock))
    for _ in range(2):
        play(session, "ana", ben="3")
    enter(session, "ben", cy="4")
    restarted = open_session(folder)
    assert (restarted.save_round().totals, restarted.warnings) == (
        {"ana": 6, "ben": 4, "cy": 0},
        [],
    )
    assert len(load_backup(restarted.backup()).games) == 1


def test_a_backup_made_with_the_clock_years_ahead_does_not_silence_the_reminder(session):
    play_total(start(session), "ana", 200)
    ahead = session.now() + timedelta(days=3000)
    session.apply(backups.note_backup, backups.backup_mark(session.stored, ahead))
    play_total(start(session), "ana", 200)
    assert backups.is_due(session.stored, 1, session.now())


def test_a_watcher_holds_nothing_that_can_write(session, open_phone):
    ui = open_phone(start(session), host=Host(can_score=False)).ui
    with pytest.raises(UserError, match="only watch"):
        ui.apply(games.end_early, session.game.id)
    assert not session.game.is_over


@pytest.mark.parametrize("why", ChangeProblem)
def test_every_refusal_has_a_sentence(why):
    facts = dict.fromkeys(("name", "one", "other", "most", "score", "target", "count", "number"), 7)
    facts |= {"player": "p1", "total": 5, "points": 7, "least": 0}
    rank = {"rank": Rank.TEN} if why is ChangeProblem.TOO_MANY_COPIES else {}
    assert reason(ChangeError(why, **facts, **rank)).endswith(".")
