from dataclasses import replace
from datetime import timedelta

import pytest

from dos_rules import HouseRules, Round
from dos_storage.backup import Backup, load_backup
from dos_storage.model import Player, Roster
from tests.support import EVENING, MemoryFolder, enter, game_of, open_session, play, start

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
    assert session.restore(Backup(ROSTER, (longer,))).extended == [longer]
    assert session.restore(Backup(ROSTER, (shorter,)), replace_disagreeing=True).skipped == 1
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
    assert session.restore(Backup(ROSTER, (other,))).disagreeing == [other]
    assert list(session.games()) == [SHORT]
    session.restore(Backup(ROSTER, (other,)), replace_disagreeing=True)
    assert list(session.games()) == [session.game] == [other]


def test_an_older_backup_does_not_reopen_a_game_that_was_ended():
    session = holding(replace(SHORT, ended_early=True))
    assert session.restore(Backup(ROSTER, (LONG,))).disagreeing == [LONG]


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
