"""Games that are only who played and who won, and scores below zero, on the real screens."""

import json
import re
from urllib.parse import unquote

import flet as ft
import flet.canvas as canvas
import pytest

from dos_app.errors import UserError
from dos_app.session import corrections, games
from dos_app.session.corrections import Seat, Setup
from dos_app.session.typed import signed_number
from dos_rules import HouseRules, Scoring
from dos_storage.exchange.bg_stats.link import bg_stats_link
from dos_storage.model.players import Player
from tests.support import EVENING, open_session, play_total, refused

HISTORY = 3
FINAL_SCORES = re.compile("Final scores")


def add_past(session, winners="", rules=None, **scores):
    seats = [
        Seat(Player(seat, seat.title()), score, won=seat in winners.split())
        for seat, score in scores.items()
    ]
    setup = Setup(seats, rules or HouseRules(), EVENING.date())
    (game,) = session.apply(corrections.add_past_game, setup, "", session.now()).games.values()
    return game


def in_history(phone):
    phone.go_to(HISTORY)
    return phone


def at_the_form(phone, names):
    in_history(phone).tap("Add a past game")
    for name in names.split():
        phone.type("Player's name", name, submit=True)
    return phone


def saved(folder):
    """The newest game's winners and known totals, by name, as read after a restart."""
    session = open_session(folder)
    game, name = next(session.games()), session.roster.name
    return [*map(name, game.leaders)], {name(s): n for s, n in game.known_totals.items()}


def zeros(phone):
    return [words for words in phone.words if re.search(r"(^|[a-z]:? |, )0( points|$|[,.])", words)]


def test_one_tap_says_who_won_and_another_moves_the_win(session, folder, open_phone):
    phone = at_the_form(open_phone(session), "Ana Ben Cy")
    phone.tap("Save game")
    assert phone.shows("Type every score, or choose who won.")
    phone.tap("Ana won", "Ben won", "Save game")
    assert saved(folder) == (["Ben"], {})
    assert phone.shows("against Ana and Cy")


def test_a_tie_needs_two_and_names_them(session, folder, open_phone):
    phone = at_the_form(open_phone(session), "Ana Ben Cy")
    phone.tap("A tie", "Ana tied", "Save game")
    assert phone.shows("Choose the players who tied.")
    phone.tap("Cy tied", "Save game")
    assert saved(folder) == (["Ana", "Cy"], {})
    assert phone.shows("Ana and Cy tied")


def test_a_winner_who_is_removed_must_be_chosen_again(session, open_phone):
    phone = at_the_form(open_phone(session), "Ana Ben Cy")
    phone.tap("Cy won", "Remove Cy", "Save game")
    assert phone.shows("choose who won")
    assert not list(session.games())


def test_level_scores_take_a_tie_break_winner_and_can_be_played_on(session, folder, open_phone):
    phone = at_the_form(open_phone(session), "Ana Ben")
    phone.type("Ana's score", "204")
    phone.type("Ben's score", "204")
    phone.tap("Ben won", "Save game", re.compile("Ben won"))
    assert saved(folder) == (["Ben"], {"Ana": 204, "Ben": 204})
    assert phone.shows("Ben won the tie-break.")
    assert not phone.shows("Winning margin")
    phone.tap("Play on", "Play to 250")
    assert (session.game.winner, [*session.game.totals.values()]) == (None, [204, 204])


@pytest.mark.parametrize("scoring", Scoring)
@pytest.mark.parametrize(("winners", "ben"), [("ana", None), ("ana", 85), ("ana cy", None)])
def test_no_screen_makes_up_a_score(session, open_phone, winners, ben, scoring):
    game = add_past(session, winners, HouseRules(scoring=scoring), ana=None, ben=ben, cy=None)
    session.apply(games.resume, game.id)
    phone = open_phone(session)

    def check(*taps):
        phone.tap(*taps)
        assert zeros(phone) == []
        assert not {"Play on", "One more round"} & dict(phone.buttons()).keys()

    check()
    assert phone.shows("Ana wins!" if game.winner else "It's a tie")
    assert phone.shows("85") == bool(ben)
    check("Game menu", re.compile("Table view"))
    phone.press("Escape")
    in_history(phone)
    check()
    check(re.compile("Ana (won|and Cy tied)"))
    check("Share")
    check("Back", "Delete game", re.compile("Recently deleted"))
    assert phone.shows("Bring back")
    with refused("no scores, so you cannot play on"):
        session.apply(games.bring_back, game.id)
        session.apply(games.set_target, game.id, 300)


def test_a_rematch_starts_from_nothing_and_is_undone(session, open_phone):
    add_past(session, "ben", ana=None, ben=None)
    phone = in_history(open_phone(session))
    phone.tap(re.compile("Ben won"), "Rematch")
    assert (session.game.is_blank, session.game.seats) == (True, ("ana", "ben"))
    phone.tap("Undo")
    assert session.game is None


def test_the_winner_the_seats_and_the_scores_are_corrected(session, folder, open_phone):
    add_past(session, "ana", ana=None, ben=None, cy=None)
    phone = in_history(open_phone(session))
    phone.tap(re.compile("Ana won"), "Correct the game", "See what changes")
    assert phone.shows("You have not changed anything yet.")
    phone.tap("Ben won", "Remove Cy", "See what changes")
    assert phone.shows("Ben now wins the game.")
    assert zeros(phone) == []
    phone.tap("Save correction", "Correct the game", "Ben's seat")
    phone.type("Player's name", "Bea", submit=True)
    phone.tap(FINAL_SCORES)
    phone.type("Ana's score", "90")
    phone.tap("See what changes")
    assert zeros(phone) == []
    phone.tap("Save correction")
    assert saved(folder) == (["Bea"], {"Ana": 90})

    phone.tap("Correct the game", FINAL_SCORES)
    phone.type("Bea's score", "210")
    phone.tap("See what changes", "Save correction")
    assert next(session.games()).named_winners == ()  # the scores now say it
    assert phone.shows("Winning margin")

    phone.tap("Correct the game", FINAL_SCORES, "Ana won")
    phone.type("Bea's score", "")
    phone.tap("See what changes")
    assert phone.shows("Bea, was 210")
    phone.tap("Save correction")
    assert saved(folder) == (["Ana"], {"Ana": 90})


def test_a_correction_closes_when_another_phone_changes_the_winner(session, open_phone):
    game = add_past(session, "ana", ana=None, ben=None)
    phone, other = (in_history(open_phone(session)) for _ in range(2))
    for each in (phone, other):
        each.tap(re.compile("Ana won"), "Correct the game")
    other.tap("Ben won", "See what changes", "Save correction")
    assert session.stored.find(game.id).winner == "ben"
    assert phone.shows("your correction was closed")


def test_the_commands_count_the_win_and_give_no_totals(data, cli):
    session = open_session(data)
    add_past(session, "ben", ana=None, ben=None)
    add_past(session, "ana cy", ana=None, ben=-5, cy=None)
    tie, win = json.loads(cli("history --json"))
    fields = "totals", "winner", "winners", "teams", "finished"
    assert [win[field] for field in fields] == [{}, "ben", ["ben"], None, True]
    assert [tie[field] for field in fields] == [{"ben": -5}, None, [], None, True]
    lines = [line.split("  ")[1] for line in cli("history").splitlines()]
    assert lines == ["Ana and Cy tied: Ana, Cy, Ben -5", "Ben won: Ben, Ana"]
    records = [(r["id"], r["wins"], r["games"]) for r in json.loads(cli("standings --json"))]
    assert sorted(records) == [("ana", 0, 2), ("ben", 1, 2), ("cy", 0, 1)]


@pytest.mark.parametrize("ana", [None, -5])
def test_bg_stats_is_sent_only_the_scores_that_are_known(session, ana):
    link = bg_stats_link(add_past(session, "ben", ana=ana, ben=None), session.roster)
    play = json.loads(unquote(link.partition("data=")[2]))
    assert play["game"]["noPoints"] is (ana is None)
    assert [player["winner"] for player in play["players"]] == [False, True]
    assert [p["score"] for p in play["players"] if "score" in p] == ([ana] if ana else [])


def test_a_minus_is_typed_or_tapped(session, folder, open_phone):
    phone = at_the_form(open_phone(session), "Ana Ben Cy Dee")
    for name, typed in {"Ana": "-20", "Ben": " −5", "Cy": "30", "Dee": "-1"}.items():
        phone.type(f"{name}'s score", typed)
    phone.tap("Plus or minus for Cy", "Plus or minus for Dee", "Save game")
    assert saved(folder) == (["Dee"], {"Ana": -20, "Ben": -5, "Cy": -30, "Dee": 1})


@pytest.mark.parametrize("typed", ["-", "--5", "5-", "-1.5", "-x"])
def test_a_sign_needs_a_whole_number(typed):
    with pytest.raises(UserError, match="whole number"):
        signed_number(typed)


def test_the_chart_keeps_a_line_below_zero_inside_it(session, open_phone):
    phone = open_phone(session)
    for name in ("Ana", "Ben"):
        phone.type("Player's name", name, submit=True)
    phone.tap(re.compile("Scores so far"))
    phone.type("Ben's score", "-9999999")
    phone.tap("Start game")
    assert phone.shows("The score must be from -999999 to 199.")
    phone.type("Ben's score", "-150")
    phone.tap("Start game")
    assert phone.shows("Ben: -150")
    assert phone.shows("350 to go")
    play_total(session, session.game.seats[0], 200)
    assert phone.shows("Ben started on -150.")
    phone.wait_for("Chart of the race")
    (chart,) = phone.controls(canvas.Canvas)
    paths = [shape for shape in chart.shapes if isinstance(shape, canvas.Path)]
    assert all(0 < step.y < chart.height for path in paths for step in path.elements)
    assert "0" in [text.value for text in phone.controls(ft.Text)]
