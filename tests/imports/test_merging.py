"""Importing again, a sheet that has grown, and two phones with the same family."""

import random
from datetime import date, timedelta

import pytest

from dos_app.session import corrections, games, players
from dos_app.session.corrections import Seat, Setup
from dos_rules import HouseRules, Scoring
from dos_storage.exchange.incoming import Rows
from dos_storage.merge.comparing import Status
from dos_storage.merge.verdicts import Choice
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
    return session.take(read(sheet(text), day=EVENING.date()), **answers)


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
    with refused("Granny and Ana have been in the same game"):
        take(session, GAMES, Granny="ana")


@pytest.mark.parametrize("rounds", [ROUNDS, "Ana,Ben|120,0|0,37"], ids=["dated", "undated"])
def test_an_unfinished_game_gains_the_sheet_s_later_rounds(session, rounds):
    take(session, rounds)
    assert session.game is None
    day = "2026-02-15," if "Date" in rounds else ""
    result = take(session, f"{rounds}|{day}90,0|{day}0,4")
    assert (len(result.games(Status.LONGER)), len(result.added)) == (1, 1)
    assert sorted(game["totals"]["Ana"] for game in as_stored(session)) == [0, 210]
    assert take(session, rounds).skipped == 1


def test_a_respelled_name_is_no_conflict_and_new_dates_on_old_scores_are_pointed_out(session):
    take(session, ROUNDS)
    ben = next(player.id for player in session.roster.people if player.name == "Ben")
    assert take(session, ROUNDS.replace("Ben", "Benny") + "|2026-02-14,5,0", Benny=ben).updated
    take(session, "Ana,Ben|210,50")
    assert take(session, "Date,Ana,Ben|2025-01-01,210,50|2025-01-01,9,200").lookalikes == 1


def test_undated_games_of_two_sheets_that_begin_alike_are_two_games(session):
    for _again in range(2):
        take(session, "Ana,Ben|120,0|0,37|90,0")
        take(session, "Ana,Ben|120,0|0,9|0,210")
    assert (len(as_stored(session)), session.stored.copies()) == (2, {})


def totals(session):
    return [list(game["totals"].values()) for game in as_stored(session)]


def statuses(result):
    return [verdict.status for verdict in result.verdicts]


def type_in(session, day, **scores):
    """Add a past game, and give its id."""
    seats = [Seat(players.player_named(session.roster, name), n) for name, n in scores.items()]
    setup = Setup(seats, HouseRules(), date.fromisoformat(day))
    return session.apply(corrections.add_past_game, setup, "", session.now()).new_game


def correct(session, game_id, *scores):
    game = session.stored.find(game_id)
    seats = [Seat(session.roster.players[s], n, s) for s, n in zip(game.seats, scores, strict=True)]
    setup = Setup(seats, game.rules, game.started.date())
    session.apply(corrections.correct, game_id, setup, session.now())


BEFORE, AFTER = "Date,Ana,Ben|2025-03-01,210,79", "Date,Ana,Ben|2025-03-01,210,97"
OTHER = "|2025-02-01,5,230"


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (BEFORE, AFTER, [[210, 97]]),
        (BEFORE, "Date,Ana,Ben|2025-03-01,79,210", [[79, 210]]),
        (BEFORE + OTHER, BEFORE.replace("2025-03", "2024-03") + OTHER, [[210, 79], [5, 230]]),
        (ROUNDS, ROUNDS.replace("120", "102"), [[102, 37]]),
        (ROUNDS, ROUNDS.replace("37", "73"), [[120, 73]]),
        ("Ana,Ben|210,79|5,230", "Ana,Ben|210,97|5,230", [[210, 97], [5, 230]]),
    ],
    ids=["a score", "the columns", "the date", "the first round", "a later round", "undated"],
)
def test_a_mended_sheet_updates_its_game_and_the_old_sheet_does_not_undo_that(
    session, before, after, expected
):
    take(session, before)
    old = totals(session)
    assert len(take(session, after).updated) == 1
    session.undo()
    assert totals(session) == old
    for text in (after, before, after):
        take(session, text)
        assert (totals(session), session.stored.copies()) == (expected, {})


def test_a_mended_count_of_wins_moves_the_win(session):
    for text in ("Date,Ana,Ben|2026-01-03,3,1", "Date,Ana,Ben|2026-01-03,2,2"):
        session.take(read(sheet(text), rows=Rows.WINS))
    assert sorted(game["winner"] for game in as_stored(session)) == ["Ana", "Ana", "Ben", "Ben"]


def test_other_games_of_that_day_or_with_those_scores_are_not_taken_for_mended_ones(session):
    take(session, BEFORE)
    take(session, "Date,Ana,Ben|2025-03-01,205,60")
    take(session, "Date,Cy,Dee|2025-03-01,210,97")
    take(session, BEFORE.replace("03-01", "03-08"))
    assert len(totals(session)) == 4


def test_a_number_that_another_player_had_does_not_make_a_game_a_mended_one(session):
    take(session, "Date,Ana,Ben|2026-01-03,214,150")
    assert statuses(take(session, "Date,Ana,Ben|2026-01-03,150,203")) == [Status.NEW]


def test_sheets_of_wins_swallow_no_other_games_and_erase_no_scores(session):
    for day, cells in ((3, "3,2"), (7, "2,4")):
        session.take(read(sheet(f"Ana,Ben|{cells}"), rows=Rows.WINS, day=date(2026, 2, day)))
    assert len(totals(session)) == 11
    take(session, "Date,Ana,Ben|2026-01-02,214,9|2026-01-03,214,0")
    wins = read(sheet("Date,Ana,Ben|2026-01-02,1,0|2026-01-03,0,1"), rows=Rows.WINS)
    assert statuses(session.take(wins)) == [Status.HERE, Status.NEW]


def test_another_answer_changes_the_games_and_points_out_what_is_left_over(session):
    rounds = sheet("Date,Ana,Ben" + "".join(f"|2026-01-03,{r}" for r in ("120,0", "95,0", "0,60")))
    session.take(read(rounds))
    result = session.take(read(rounds, target=300), {Status.LEFT_OVER: Choice.TAKE})
    assert (statuses(result), totals(session)) == ([Status.LONGER, Status.LEFT_OVER], [[215, 60]])
    take(session, BEFORE)
    session.take(read(sheet(BEFORE), scoring=Scoring.LOWEST))
    take(session, BEFORE)
    assert as_stored(session)[0]["winner"] == "Ben"


def test_a_match_with_a_deleted_game_can_be_overruled(session):
    session.delete_game(take(session, BEFORE).added[0].id)
    take(session, AFTER, choices={Status.DELETED: Choice.ADD})
    assert (totals(session), len(session.stored.deleted())) == ([[210, 97]], 1)


def test_a_mended_note_is_taken_once_and_a_mended_winner_is_never_passed_over(session):
    old, new = (f"Date,Ana,Ben,Note|2025-03-01,210,79,{note}" for note in ("Rian", "Rain"))
    for text in (old, new, old):
        take(session, text)
    (game,) = session.games()
    assert game.note == "Rain"
    session.apply(corrections.set_note, game.id, "Snow")
    assert statuses(take(session, "Date,Ana,Ben|2025-03-01,79,210")) == [Status.CONFLICT]


def test_a_sheet_undoes_no_correction_and_a_game_mended_in_both_places_is_a_choice(session):
    (game,) = take(session, BEFORE).added
    correct(session, game.id, 210, 80)
    assert statuses(take(session, BEFORE)) == [Status.OLDER]
    assert statuses(take(session, AFTER)) == [Status.CONFLICT]
    assert (totals(session), len(session.stored.copies())) == ([[210, 80]], 1)


@pytest.mark.parametrize("imported_first", [True, False])
def test_a_past_game_that_was_corrected_is_not_added_again_by_a_sheet(session, imported_first):
    game_id = type_in(session, "2025-03-01", Ana=210, Ben=79)
    if imported_first:
        assert take(session, BEFORE).skipped == 1
    correct(session, game_id, 215, 97)
    take(session, BEFORE)
    assert (totals(session), session.stored.copies()) == ([[215, 97]], {})


def test_a_deleted_game_stays_deleted_for_good_unless_it_is_picked():
    days = iter(range(10**6))
    session = open_session(MemoryFolder(), lambda: EVENING + timedelta(days=next(days)))
    (game,) = take(session, BEFORE).added
    backup = session.backup()
    session.delete_game(game.id)
    for _day in range(32):
        session.delete_game(type_in(session, "2020-01-01", Ana=200, Ben=1))
    assert game.id not in session.stored.deleted()
    new_phone = open_session(MemoryFolder())
    send(session, new_phone)
    for phone in (session, new_phone):
        for data in (sheet(BEFORE), sheet(AFTER), backup):
            assert statuses(phone.take(read(data))) == [Status.DELETED]
        assert totals(phone) == []
        phone.take(read(backup), {Status.DELETED: Choice.TAKE})
        assert totals(phone) == [[210, 79]]


def test_a_deletion_on_another_phone_is_offered_and_never_made_unasked():
    one, other = family("a", "Ana", "Ben"), open_session(MemoryFolder())
    send(one, other)
    one.delete_game(one.game.id)
    assert (statuses(send(one, other)), len(totals(other))) == ([Status.DELETED_THERE], 1)
    send(one, other, choices={Status.DELETED_THERE: Choice.TAKE})
    assert (totals(other), len(other.stored.deleted())) == ([], 1)
    other.undo()
    assert (len(totals(other)), other.stored.deleted()) == (1, {})


def test_a_game_typed_on_two_phones_counts_once_and_a_correction_follows_it():
    one, other = open_session(MemoryFolder()), open_session(MemoryFolder())
    game_id = type_in(one, "2025-03-01", Ana=210, Ben=79)
    type_in(other, "2025-03-01", ben=79, Ana=210)
    assert statuses(send(one, other)) == statuses(send(other, one)) == [Status.HERE]
    correct(one, game_id, 210, 97)
    assert statuses(send(other, one)) == [Status.OLDER]
    assert statuses(send(one, other)) == [Status.CHANGED]
    assert totals(one) == totals(other) == [[210, 97]]


def test_the_user_can_say_that_they_are_two_games_and_the_other_phone_follows():
    one, other = open_session(MemoryFolder()), open_session(MemoryFolder())
    for phone in (one, other):
        type_in(phone, "2025-03-01", Ana=210, Ben=79)
    send(one, other, choices={Status.HERE: Choice.ADD})
    for _again in range(2):
        send(other, one)
        send(one, other)
    assert totals(one) == totals(other) == [[210, 79]] * 2


def test_a_game_scored_on_two_phones_at_once_counts_once():
    one, other = family("a", "Ana", "Ben"), family("bb", "Ana", "Ben")
    for phone, prefix in ((one, "a"), (other, "bb")):
        phone.rematch()
        play_total(phone, prefix + "Ben", 40)
        play_total(phone, prefix + "Ana", 215)
    assert statuses(send(one, other)) == [Status.NEW, Status.HERE]


def test_a_game_that_is_both_in_the_app_and_in_a_sheet_is_kept_once_as_it_was_played():
    played, imported = family("a", "Ana", "Ben"), open_session(MemoryFolder())
    text = f"Date,Ana,Ben|{played.game.started:%F},201,0"
    assert (take(played, text).skipped, len(take(imported, text).added)) == (1, 1)
    assert (send(imported, played).skipped, len(send(played, imported).updated)) == (1, 1)
    assert [len(game.rounds) for game in (*played.games(), *imported.games())] == [1, 1]
    wins = sheet(f"Date,Ana,Ben|{played.game.started:%F},1,1")
    assert statuses(played.take(read(wins, rows=Rows.WINS))) == [Status.HERE, Status.NEW]


def test_no_answer_can_seat_one_person_twice(session):
    play_total(start(session, "Ana Ben"), "ana", 200)
    play_total(start(session, "Cy Dee"), "cy", 200)
    backup = session.backup()
    session.merge("ana", "cy")
    with refused("have been in the same game"):
        session.take(read(backup), Cy="ben")


def test_an_answer_about_a_sheet_holds_for_the_backup_of_a_phone_that_gave_none(session):
    other, text = open_session(MemoryFolder()), "Date,Annie,Ben|2025-03-01,210,79"
    take(start(session, "Ana Ben"), text, Annie="ana")
    take(other, text)
    assert session.restore(read(other.backup()).backup).new_players == 0
    assert [player.name for player in session.roster.people] == ["Ana", "Ben"]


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
