"""Importing again, a sheet that has grown, and two phones with the same family."""

import random

import pytest

from dos_app.session import corrections, entry, games, players
from dos_app.session.corrections import Seat, Setup
from dos_rules import HouseRules
from dos_storage.model.players import Player
from tests.imports.sheets import SAMPLES, as_stored, sheet
from tests.support import (
    EVENING,
    MemoryFolder,
    contents,
    open_session,
    play_total,
    read,
    refused,
    start,
)

GAMES = "Date,Ana,Granny|2026-01-03,214,150|2026-01-03,214,150"
ROUNDS = "Date,Ana,Ben|2026-02-14,120,0|2026-02-14,0,37"


@pytest.fixture
def session():
    return open_session(MemoryFolder())


def take(session, text, **answers):
    return session.take(read(sheet(text)), **answers)


def family(prefix, *names):
    """A phone on which these were typed in, and the first has won a game."""
    session, seated = open_session(MemoryFolder()), [Player(prefix + n, n) for n in names]
    session.apply(games.start, seated, seated[0].id, HouseRules(), {}, session.now())
    play_total(session, seated[0].id, 200 + len(prefix))
    return session


def send(source, target, **answers):
    return target.take(read(source.backup()), **answers)


def people(session):
    roster = session.roster
    return {
        frozenset(other for other in roster.players if roster.person(other) == person.id)
        for person in roster.people
    }


def test_names_match_stored_players_whatever_their_case(session):
    start(session, "Ana Ben")
    result = session.take(read((SAMPLES / "games-excel.csv").read_bytes()))
    assert (len(result.added), result.new_players) == (3, 1)
    assert as_stored(session)[0]["totals"] == {"Ana": 214, "Ben": 150, "Chloé": 88}
    assert session.take(read((SAMPLES / "games.csv").read_bytes())).skipped == 3


def test_one_undo_takes_a_whole_import_back(session):
    play_total(start(session, "Ana Grandma"), "ana", 20)
    before = contents(session)
    take(session, GAMES + "|2026-01-04,1,200" * 60, Granny="grandma")
    assert (len(as_stored(session)), session.game) == (63, before["on the table"])
    session.undo()
    assert contents(session) == before
    session.redo()
    assert len(as_stored(session)) == 63


def test_an_answer_is_remembered_through_a_rename_and_a_grown_sheet_adds_the_new(session):
    start(session, "Ana Grandma")
    assert len(take(session, GAMES, Granny="grandma").added) == 2
    session.rename("ana", "Annie")
    steps = session.steps
    assert (take(session, GAMES).skipped, session.steps) == (2, steps)
    grown = "Date,Granny,Cy,Ana|2025-12-01,200,5,0|" + "2026-01-03,150,,214|" * 3
    result = take(session, grown)
    assert (len(result.added), result.skipped, result.new_players) == (2, 2, 1)
    assert as_stored(session)[0]["totals"] == {"Grandma": 200, "Cy": 5, "Annie": 0}


def test_two_who_played_together_cannot_be_one_stored_player(session):
    start(session, "Ana Ben")
    with refused("Granny and Ana have shared a table"):
        take(session, GAMES, Granny="ana")


@pytest.mark.parametrize("rounds", [ROUNDS, "Ana,Ben|120,0|0,37"], ids=["dated", "undated"])
def test_an_unfinished_game_gains_the_sheet_s_later_rounds(session, rounds):
    take(session, rounds)
    assert session.game is None
    day = "2026-02-15," if "Date" in rounds else ""
    result = take(session, f"{rounds}|{day}90,0|{day}0,4")
    assert (len(result.extended), len(result.added)) == (1, 1)
    assert sorted(game["totals"]["Ana"] for game in as_stored(session)) == [0, 210]
    assert take(session, rounds).skipped == 1


def test_a_respelled_name_is_no_conflict_and_new_dates_on_old_scores_are_pointed_out(session):
    take(session, ROUNDS)
    ben = next(player.id for player in session.roster.people if player.name == "Ben")
    assert take(session, ROUNDS.replace("Ben", "Benny") + "|2026-02-14,5,0", Benny=ben).extended
    take(session, "Ana,Ben|210,50")
    assert take(session, "Date,Ana,Ben|2025-01-01,210,50|2025-01-01,9,200").lookalikes == 1


def test_undated_games_of_two_sheets_that_begin_alike_are_two_games(session):
    for _again in range(2):
        take(session, "Ana,Ben|120,0|0,37")
        take(session, "Ana,Ben|120,0|0,9")
    assert (len(as_stored(session)), session.stored.copies()) == (2, {})


def test_a_sheet_undoes_no_correction_or_deletion_and_its_own_edit_is_a_choice(session):
    (game,) = take(session, ROUNDS).added
    assert len(take(session, ROUNDS.replace("37", "73")).conflicts) == 1
    session.undo()
    session.correct(0, game.id)
    session.on_keypad(entry.remove_digit)
    session.save_round()
    assert (take(session, ROUNDS).skipped, as_stored(session)[0]["totals"]["Ana"]) == (1, 12)
    session.delete_game(game.id)
    assert (take(session, ROUNDS).deleted, as_stored(session)) == (1, [])


def test_a_game_that_is_both_in_the_app_and_in_a_sheet_is_kept_once():
    typed, imported = family("a", "Ana", "Ben"), open_session(MemoryFolder())
    seats = [Seat(typed.roster.players["aAna"], 7), Seat(typed.roster.players["aBen"], 230)]
    typed.apply(corrections.add_past_game, Setup(seats, HouseRules(), EVENING.date()), "", EVENING)
    text = "Date,Ana,Ben|2026-03-01,7,230"
    assert (take(typed, text).skipped, len(take(imported, text).added)) == (1, 1)
    assert (send(imported, typed).skipped, send(typed, imported).replaced_sheet_games) == (1, 1)
    assert {game.id for game in typed.games()} == {game.id for game in imported.games()}


@pytest.mark.parametrize("seed", range(25))
def test_two_phones_that_swap_in_any_order_end_with_the_same_people_and_games(seed):
    rng = random.Random(seed)
    phones = [family("a", "Ana", "Ben", "Grandma"), family("bb", "ben", "ANA", "Granny", "Dee")]
    nicknames = [{"Granny": "aGrandma"}, {"Grandma": "bbGranny"}]
    for side in rng.sample([0, 1], rng.randint(0, 2)):
        take(phones[side], GAMES, **nicknames[side])
    sent = [[phone.backup()] for phone in phones]
    for side in [*rng.choices([0, 1], k=rng.randint(0, 5)), None, 0, 1, 0]:
        if side is None:
            sent = [[] for _phone in phones]
            continue
        sent[1 - side].append(phones[1 - side].backup())
        # The nickname is given only while the other phone's id for her is unknown.
        is_known = nicknames[1 - side][["Grandma", "Granny"][side]] in phones[side].roster.players
        answers = {} if is_known else nicknames[side]
        assert not phones[side].take(read(rng.choice(sent[1 - side])), **answers).conflicts
    assert people(phones[0]) == people(phones[1])
    assert [len(phone.roster.people) for phone in phones] == [4, 4]
    assert sorted(g.id for g in phones[0].games()) == sorted(g.id for g in phones[1].games())
    assert phones[1].roster.name("aGrandma") == "Granny"


def test_a_nickname_given_on_one_phone_is_known_on_the_other():
    one, other = family("a", "Ana", "Grandma"), family("bb", "Ana", "Granny")
    send(other, one, Granny="aGrandma")
    assert (send(one, other).new_players, people(other)) == (0, people(one))


def test_no_is_remembered_too():
    one, other = family("a", "Ana", "Sam"), family("bb", "Ana", "Sam")
    send(other, one, Sam=None)
    send(one, other)
    for _again in range(2):
        send(other, one)
    assert sorted(one.roster.labels.values()) == ["Ana", "Sam", "Sam (2)"]
    other.apply(players.separate, "aAna")
    send(one, other)
    assert other.roster.person("aAna") == "aAna"


def test_players_who_were_doubled_earlier_follow_a_merge_made_on_the_other_phone():
    one, other = family("a", "Ana", "Grandma"), family("bb", "Ana", "Granny")
    send(other, one)
    send(one, other)
    one.merge("bbGranny", "aGrandma")
    send(one, other)
    assert people(other) == people(one)
