import pytest

from dos_app.errors import Refusal
from dos_app.session import Session
from dos_app.session.core import Watcher
from dos_app.session.entry import EmptyHands
from dos_app.session.typed import clean_name
from dos_rules import Rank
from dos_storage.backup import Backup
from dos_storage.model import Player, Roster
from tests.support import enter, game_of, open_session, play, play_total, ranks, start


def test_more_copies_than_the_deck_holds_are_refused_across_hands(session):
    enter(start(session), "ana", ben="# # # # #", cy="# # #")
    with pytest.raises(Refusal, match="only 8 copies of Wild #"):
        session.add_card(Rank.WILD_NUMBER)
    assert len(session.entry[0].round.cards) == 8


def test_an_empty_hand_is_queried_once_a_game(session, folder):
    enter(start(session), "ana", ben="3")
    with pytest.raises(EmptyHands):
        session.save_round()
    session.save_round(allow_empty=True)
    enter(session := open_session(folder), "ana", ben="4")
    assert session.save_round().after.totals["ana"] == 7
    enter(start(session), "ana", ben="3")
    with pytest.raises(EmptyHands):
        session.save_round()


def test_a_round_with_no_cards_at_all_is_always_queried(session):
    play(start(session), "ana", ben="3")
    play_total(session, "ana", 137)
    session.correct(session.game.id, 1)
    session.type_total(False)
    with pytest.raises(EmptyHands):
        session.save_round()
    session.went_out("ben")
    with pytest.raises(EmptyHands):
        session.save_round()


def test_each_game_keeps_its_own_undo(session):
    play(start(session), "ana", ben="3")
    play(session, "ben", ana="4")
    first = session.game
    session.correct(first.id, 0)
    session.delete_round()
    play(start(session), "cy", ana="5")
    session.resume(first.id)
    assert session.undo().after == first


def test_no_change_drops_an_unsaved_correction(session):
    play(start(session), "ana", ben="3")
    session.correct(session.game.id, 0)
    session.add_card(Rank.TEN)
    session.close_entry()
    for change in (session.undo, lambda: session.join(Player("dee", "Dee"), "ana")):
        with pytest.raises(Refusal, match="half-entered"):
            change()
    assert session.table.drafts[0].round.cards == list(ranks("3 10"))


def test_a_crash_cannot_apply_a_correction_to_an_identical_round(session, folder):
    roster = Roster().with_players([Player("ana", "Ana"), Player("ben", "Ben")])
    session.restore(Backup(roster, (game_of("ana ben", ("ana", 5), ("ana", 5)),)))
    session.correct("g", 0)
    session.add_digit(0)
    folder.writes_left = 1
    session.save_round()
    restarted = open_session(folder)
    assert (restarted.game.totals["ana"], restarted.entry) == (55, None)


def test_a_rematch_has_the_first_target_and_every_seat(session):
    play_total(start(session, target=150), "ana", 160)
    session.set_target(250)
    session.sit_out("cy")
    play_total(session, "ana", 100)
    session.rematch(session.game)
    game = session.game
    assert (game.rules.target, game.seats, game.sitting_out) == (150, ("ana", "ben", "cy"), {"cy"})


def test_a_lost_list_of_players_is_rebuilt_from_the_games(session, folder):
    play_total(start(session), "ana", 200)
    session.rematch(session.game)
    folder.files["players.json"] = b""
    assert [player.name for player in open_session(folder).roster.listed] == ["Ana", "Ben", "Cy"]


def test_two_saves_of_one_round_give_one_round(session, folder):
    enter(start(session), "ana", ben="3", cy="4")
    other = open_session(folder)
    assert session.save_round()
    assert (session.save_round(), other.save_round()) == (None, None)
    assert len(other.game.rounds) == 1


@pytest.mark.parametrize("earlier_rounds", [0, 1])
def test_a_crash_between_the_two_writes_of_a_save_scores_it_once(session, folder, earlier_rounds):
    start(session)
    for _ in range(earlier_rounds):
        play(session, "ben", ana="1")
    enter(session, "ana", ben="3", cy="4")
    folder.writes_left = 1
    session.save_round()
    restarted = open_session(folder)
    assert (restarted.game.totals["ana"], restarted.entry) == (7, None)


def test_a_failed_save_keeps_what_was_entered_and_can_be_retried(session, folder):
    start(session)
    folder.writes_left = 0
    enter(session, "ana", ben="3", cy="4")
    assert session.unsaved
    with pytest.raises(OSError, match="No space"):
        session.save_round()
    session.refresh()
    folder.writes_left = None
    session.retry()
    assert session.unsaved is None
    assert open_session(folder).entry[0].round.cards == list(ranks("3 4"))


def test_a_folder_that_cannot_be_locked_is_never_written(session, folder):
    def refuse():
        raise PermissionError(13, "Permission denied")

    start(session)
    stored, folder.lock = dict(folder.files), refuse
    enter(session, "ana", ben="3")
    assert isinstance(session.unsaved.error, PermissionError)
    assert b'"ben": ["3"]' in session.backup()
    assert folder.files == stored


def test_a_new_game_keeps_the_unfinished_one_with_its_half_entered_round(session):
    enter(start(session), "ana", ben="3")
    first = session.game.id
    start(session, "Dee Eli")
    session.resume(first)
    session.went_out("ana")
    assert session.entry[0].round.left == {"ben": ranks("3")}


def test_a_game_left_with_nothing_in_it_does_not_stay_in_history(session):
    enter(start(session), "ana", ben="3")
    first = session.game.id
    start(session).resume(first)
    session.discard(session.table.draft(first))
    assert list(start(session).games()) == []


def test_a_correction_leaves_the_half_entered_round_alone(session):
    play(start(session), "ana", ben="3")
    enter(session, "ben", cy="9")
    session.correct(session.game.id, 0)
    session.delete_round()
    session.went_out("ben")
    assert session.save_round(allow_empty=True).after.totals == {"ana": 0, "ben": 9, "cy": 0}


def test_undo_and_redo_cover_corrections_and_still_work_after_a_restart(session, folder):
    play(start(session), "ana", ben="3")
    play(session, "ben", ana="4")
    session.correct(session.game.id, 0)
    session.set_winner("cy")
    corrected = session.save_round().after
    assert session.undo().after.totals["ana"] == 3
    assert session.redo().after == corrected
    restarted = open_session(folder)
    restarted.undo()
    restarted.undo()
    assert (restarted.can_undo, list(restarted.games())) == (False, [])
    restarted.redo()
    assert restarted.redo().after == corrected


def test_seats_change_only_between_rounds(session):
    play(start(session), "ana", ben="3")
    session.join(Player("dee", "Dee"), "ana", 50)
    enter(session, "ana", dee="4")
    for change in (lambda: session.sit_out("dee"), session.undo, session.end_early):
        with pytest.raises(Refusal, match="half-entered"):
            change()
    assert session.save_round(allow_empty=True).after.seats == ("ana", "dee", "ben", "cy")


def test_a_deleted_game_comes_back_whole(session):
    play(start(session), "ana", ben="3")
    enter(session, "ben", cy="9")
    game, drafts = session.game, session.table.drafts
    deleted = session.delete_game(game.id)
    assert (session.game, list(session.games())) == (None, [])
    session.undelete(deleted)
    assert (session.game, session.table.drafts) == (game, drafts)


def test_only_players_who_never_shared_a_table_merge(session):
    play_total(start(session, "Anna Dee"), "anna", 200)
    old = session.game
    play(start(session), "ana", ben="3")
    session.merge("anna", "ana")
    with pytest.raises(Refusal, match="shared a table"):
        session.merge("dee", "ana")
    session.rematch(old)
    assert session.game.seats == ("ana", "dee")


def test_a_rename_neither_splits_nor_merges(session):
    play(start(session, "Dee Eli"), "dee", eli="3")
    start(session).rename("dee", "Ana")
    assert (session.roster.name("dee"), session.roster.person("dee")) == ("Ana", "dee")
    with pytest.raises(Refusal, match="already at this table"):
        session.rename("ben", "ANA")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [(" ", "Type a name"), ("\u200b", "Type a name"), ("x" * 41, "40"), ("chloe\u0301", "already")],
)
def test_bad_names(typed, cause):
    with pytest.raises(Refusal, match=cause):
        clean_name(typed, ["Chloé"])


def test_a_watcher_can_call_nothing_that_changes_anything(session):
    harmless = {"games", "find_game", "most_games", "backup_due", "player_named"}
    for_hosts = {"subscribe", "notify", "refresh", "report_saved", "report_unsaved", "reopen_store"}
    methods = {name for name in dir(Session) if name[0] != "_" and callable(getattr(Session, name))}
    for name in methods - harmless - for_hosts:
        with pytest.raises(Refusal, match="only watch"):
            getattr(Watcher(session), name)()
