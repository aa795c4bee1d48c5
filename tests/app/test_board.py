"""The scoreboard, Table view and the round log, with teams, penalties and round wins."""

import re
from dataclasses import replace

import flet as ft
import pytest

from dos_app.screens.score.board import FRESH_SECONDS
from dos_app.screens.shared.result.summary import summary
from dos_app.session import adjustments, seats
from dos_app.shell.early_scores import early_scores
from dos_app.words.standings import not_saved_yet, standings
from dos_rules import Adjustment, Scoring
from tests.app.phone import FOLLOW_SECONDS
from tests.support import EVENING, enter, play, play_total, start

FOUR, PAIRS = "Ana Ben Cy Dee", [("ana", "cy"), ("ben", "dee")]
FORM = "Game menu", re.compile("Penalty or bonus")
MINUS = "\N{MINUS SIGN}"


def facts(session):
    return [(s.distance, s.leads) for s in standings(session.stored.game, session.stored.roster)]


def log(phone):
    phone.wait(FOLLOW_SECONDS)
    names = (node.label or "" for node in phone.controls(ft.Semantics))
    return [name for name in names if re.match(r"Round \d+:|\w+, (Penalty|Bonus|Head)", name)]


@pytest.mark.parametrize("screen", [(), ("Game menu", re.compile("Table view"))])
def test_a_team_has_one_total_and_each_partner_a_button(session, open_phone, screen):
    play_total(start(session, FOUR, PAIRS), "cy", 42)
    session.on_table(seats.sit_out, "dee")
    phone = open_phone(session)
    phone.tap(*screen)
    assert {"Ana and Cy: 42", "Ben and Dee: 0"} <= set(phone.words)
    phone.tap("Dee: Come back", "Dee went out", "3", "Next player", "4", "Save round")
    assert phone.shows("Ben and Dee: 7")
    assert phone.shows("Tap who went out") != bool(screen)


def test_table_view_takes_a_round_of_the_plain_game_too(session, open_phone):
    phone = open_phone(start(session, "Ana Ben"))
    phone.tap("Game menu", re.compile("Table view"), "Ben went out", "9", "Save round")
    assert phone.shows("Ben: 9 Deals")


def test_table_view_scores_a_whole_game_and_the_rematch(session, open_phone):
    phone = open_phone(start(session, "Ana Ben", target=50), size=(1280, 800), facts={})
    phone.tap("Table view", "Ben went out", "9", "Back")
    assert phone.shows("Not saved yet: Ben went out, +9 so far.")
    phone.tap("Ben went out", "Save round", "Undo")
    assert phone.shows("Ben: 0")
    phone.press("1")
    assert phone.shows("On a keyboard")
    phone.tap("Wild #", "Wild DOS", "Save round")
    assert phone.shows("Ana wins!")
    phone.tap("Rematch")
    assert {"Round 1", "Ana: 0"} <= {words.removesuffix(" Deals") for words in phone.words}
    phone.tap("Back")
    assert sum("celebrate" in message for message in phone.received) == 1


def test_the_keypads_title_changes_the_winner_and_keeps_the_cards(session, open_phone):
    phone = open_phone(start(session))
    phone.tap("Ana went out", "9")
    assert not phone.shows("Who went out?")
    phone.tap("Change the winner", "Cy went out", "Ana's hand, 0 points", "4", "Save round")
    assert session.stored.game.totals == {"ana": 0, "ben": 0, "cy": 13}


@pytest.mark.parametrize(
    ("names", "size", "has_room"),
    [("Ana Ben", (390, 844), True), (FOUR, (360, 740), False), (FOUR, (1280, 800), True)],
)
def test_a_saved_round_brings_the_totals_the_chart_and_the_log_at_once(
    session, open_phone, names, size, has_room
):
    phone = open_phone(start(session, names), size=size)
    phone.tap("Ana went out", "Type a total", "9", "Save round")
    phone.tap("Ana went out", "Type a total", "4")
    phone.touch(dict(phone.buttons())["Save round"])
    first = [node.label or "" for node in phone.controls(ft.Semantics)]
    assert "Ana: 13" in first
    assert any(words.startswith("Round 2: Ana, 4 points.") for words in first)
    assert any(words.startswith("Chart of the race") for words in first) == has_room


def test_on_a_newly_opened_scoreboard_the_chart_and_the_log_follow_the_totals(session, open_phone):
    play_total(start(session, "Ana Ben"), "ana", 9)
    phone = open_phone(session, size=(390, 844))
    first = [node.label or "" for node in phone.controls(ft.Semantics)]
    assert "Ana: 9" in first
    assert not any(words.startswith(("Chart", "Round 1:")) for words in first)
    assert phone.shows("Chart of the race")
    assert log(phone) == ["Round 1: Ana, 9 points."]


def test_the_rounds_that_are_out_of_sight_follow_a_saved_round(session, open_phone):
    start(session, FOUR)
    for _ in range(11):
        play_total(session, "ana", 9)
    phone = open_phone(session)
    phone.tap("Ana went out", "Type a total", "4")
    phone.touch(dict(phone.buttons())["Save round"])
    assert len(log(phone)) == 6
    phone.wait(FRESH_SECONDS)
    assert len(log(phone)) == 12


def test_the_chart_names_every_partner(session, open_phone):
    teams = [("grandma", "mia", "leo"), ("dad", "mum", "priya")]
    play_total(start(session, "Grandma Dad Mia Mum Leo Priya", teams), "mia", 200)
    labels = [words.replace("\n", " ") for words in open_phone(session).words if "\n" in words]
    assert labels == ["Dad & Mum & Priya 0", "Grandma & Mia & Leo 200"]


@pytest.mark.parametrize(
    ("rules", "distances"),
    [({}, ["200 to go", "150 to go"]), ({"rounds": 3}, ["Yet to play"] * 2)],
)
def test_a_head_start_leads_nothing_before_the_first_round(session, rules, distances):
    start(session, "Ana Ben", head_starts={"ben": 50}, **rules)
    assert facts(session) == [(distance, False) for distance in distances]
    play_total(session, "ana", 10)
    assert [leads for _distance, leads in facts(session)] == [False, True]


def test_a_total_below_zero_or_past_the_target_reads_sensibly(session, open_phone):
    play_total(start(session, "Ana Ben"), "ana", 195)
    session.on_table(adjustments.give, "ana", 10, "")
    session.on_table(adjustments.give, "ben", -10, "")
    assert facts(session) == [("Target reached", True), ("210 to go", False)]
    assert {f"{MINUS}10", "Round 2"} <= set(open_phone(session).words)


def test_an_unsaved_round_counts_no_hand_of_a_partner(session):
    enter(start(session, FOUR, PAIRS), "ana", ben="3", dee="9")
    draft = session.table.open_draft
    both = replace(draft, round=replace(draft.round, typed={"cy": 30}))
    assert "+12 so far" in not_saved_yet(both, session.stored.game, session.stored.roster)


def test_a_penalty_is_given_corrected_deleted_and_undone(session, open_phone):
    play_total(start(session, FOUR, PAIRS), "ben", 42)
    phone = open_phone(session)
    phone.tap(*FORM, "Dee")
    assert phone.shows("Ben and Dee go from 42 to 32.")
    phone.type("Reason (optional)", "peeked")
    phone.tap("Give penalty")
    assert session.stored.game.adjustments == (Adjustment("dee", -10, 1, "peeked"),)
    phone.tap(f"Dee, Penalty: peeked, {MINUS}10", "Bonus", "Ana", "5")
    assert phone.shows("Ana and Cy go from 0 to 5. Ben and Dee go from 32 to 42.")
    phone.tap("Save correction", "Ana, Bonus: peeked, +5", "Delete")
    assert session.stored.game.adjustments == ()
    for totals in ((5, 42), (0, 32), (0, 42)):
        phone.tap("Undo")
        assert (session.stored.game.totals["ana"], session.stored.game.totals["ben"]) == totals


def test_a_typed_penalty_is_previewed_checked_and_hurts_when_the_lowest_wins(session, open_phone):
    phone = open_phone(start(session, scoring=Scoring.LOWEST))
    phone.tap(*FORM, "Ben")
    for bad, why in (("x", "Type a whole number."), ("0", "1 to"), ("9" * 30, "1 to")):
        phone.type("Another number", bad)
        phone.tap("Give penalty")
        assert phone.shows(why)
        assert not session.stored.game.adjustments
    phone.type("Another number", "7")
    assert phone.shows("Ben goes from 0 to 7.")
    phone.double_tap("Give penalty")
    assert session.stored.game.adjustments == (Adjustment("ben", 7, 0),)


def test_a_past_game_s_penalty_is_corrected_from_its_score_sheet(session, open_phone):
    start(session).on_table(adjustments.give, "ana", -5, "")
    past = play_total(session, "ben", 200)
    phone = open_phone(start(session))
    phone.go_to(3)
    phone.tap(re.compile("Ben won"), f"Ana, Penalty, {MINUS}5", "20", "Save correction")
    assert session.stored.find(past.id).totals["ana"] == -20


def test_the_form_closes_when_another_phone_deletes_its_penalty(session, open_phone):
    start(session).on_table(adjustments.give, "ana", -5, "")
    phone = open_phone(session)
    phone.tap(f"Ana, Penalty, {MINUS}5")
    session.on_table(adjustments.delete, session.stored.game.adjustments[0])
    assert phone.shows("Tap who went out")


def test_the_log_has_each_thing_in_its_place(session, open_phone):
    start(session, head_starts={"cy": 50})
    for points in (10, 20):
        session.on_table(adjustments.give, "ana", points, "")
        session.on_table(adjustments.give, "ben", -points, "")
        play_total(session, "ben", points)
    assert [line.split(".")[0] for line in log(open_phone(session))] == [
        "Round 2: Ben, 20 points",
        f"Ben, Penalty, {MINUS}20",
        "Ana, Bonus, +20",
        "Round 1: Ben, 10 points",
        f"Ben, Penalty, {MINUS}10",
        "Ana, Bonus, +10",
        "Cy, Head start, +50",
    ]


def test_the_log_shows_what_sitting_out_added(session, open_phone):
    start(session, scoring=Scoring.LOWEST).on_table(seats.sit_out, "cy")
    play(session, "ana", ben="9")
    words = open_phone(session).words
    assert words[words.index("Sat out") + 1] == "+9"


def test_round_wins_are_counted_in_wins_and_a_double_tap_is_one(session, open_phone):
    phone = open_phone(start(session, scoring=Scoring.WINS, target=3))
    phone.double_tap("Ben went out")
    assert {"Ben: 1", "2 wins to go", "3 wins to go"} <= set(phone.words)
    assert log(phone) == ["Round 1: Ben went out."]
    phone.tap(*FORM, "Ben", "Bonus")
    assert phone.shows("Ben goes from 1 to 2.")
    phone.tap("Give bonus", "Ben went out", "Play on")
    offers = [name for name, _box in phone.buttons() if name.startswith("Play to")]
    assert offers == ["Play to 4 wins", "Play to 5 wins", "Play to 7 wins"]


def test_the_early_scores_go_by_side(session):
    play_total(start(session, FOUR, PAIRS, {"dee": 50}), "cy", 42)
    session.on_table(adjustments.give, "ben", -10, "")
    early = early_scores(session.stored, "en")["en"]
    firsts = [early["players"][team[0]] for team in early["teams"]]
    assert early["teams"] == [[0, 2], [1, 3]]
    assert [(p["side"], p["total"], p["distance"], bool(p["trophy"])) for p in firsts] == [
        ("Ana and Cy", 42, "158 to go", True),
        ("Ben and Dee", 40, "160 to go", False),
    ]


def test_a_game_in_the_small_hours_is_listed_under_its_evening(session, open_phone):
    game = replace(start(session).game, started=EVENING.replace(2026, 1, 4, 1))
    open_phone(session).ui.device.use()
    lines, _said = summary(game, session.stored.roster, game.started)
    assert lines.controls[1].controls[1].value.startswith("Sat 3 Jan")
