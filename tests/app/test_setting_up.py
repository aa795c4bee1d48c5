"""Partners, head starts, round wins and the edition: chosen, corrected and joined on screen."""

import re

import pytest

from dos_app.session import games, seats
from dos_app.words.standings import standings
from dos_rules import HouseRules, Scoring
from dos_storage.model.players import Player
from tests.support import play, play_total, start

GAME, PARTNERS, CARDS, MORE, HEAD_STARTS, SCORES = (
    re.compile(f"{title} ")
    for title in ("Game(?! menu)", "Partners", "Cards", "More rules", "Head starts", ".* scores")
)
NEW, CORRECT = (["Game menu", re.compile(name)] for name in ("New game", "Correct the game"))
FOUR, PAIRS = "Ana Ben Cy Dee", (("ana", "cy"), ("ben", "dee"))
HISTORY = 3


def seated(phone, names):
    for name in names.split():
        phone.type("Player's name", name, submit=True)
    return phone


def buttons(phone):
    return [label for label, _ in phone.buttons()]


def teams(session):
    return [" ".join(map(session.stored.roster.name, team)) for team in session.game.teams]


def start_pairs(session, head_starts=None, **rules):
    players = [Player(name.lower(), name) for name in FOUR.split()]
    now = session.now()
    session.apply(games.start, players, "ana", HouseRules(**rules), {}, now, PAIRS, head_starts)
    return session


def test_partners_across_the_table_take_one_tap(session, open_phone):
    phone = seated(open_phone(session), "Ana Ben Cy")
    phone.tap(PARTNERS)
    assert "Across the table" not in buttons(phone)
    seated(phone, "Dee").tap("Across the table")
    assert [w for w in phone.words if w.startswith("Team")] == ["Team A", "Team B"] * 2
    phone.tap("Start game")
    assert teams(session) == ["Ana Cy", "Ben Dee"]


def test_any_split_will_do_but_not_one_team(session, open_phone):
    phone = seated(open_phone(session), "Ana Ben Cy")
    phone.tap(PARTNERS, "Choose teams", *(f"{n} in team A" for n in ("Ana", "Ben", "Cy")))
    phone.tap("Start game")
    assert phone.shows("Make at least two teams")
    phone.tap("Ben in team A", "Start game")
    assert teams(session) == ["Ana Cy", "Ben"]


def test_points_and_round_wins_each_keep_their_own_target(session, open_phone):
    phone = seated(open_phone(session), "Ana Ben")
    phone.tap(GAME, "222", "Round wins")
    assert "Game Round wins, to 3" in buttons(phone)
    assert {"1", "3", "5"} <= set(buttons(phone)) - {"200"}
    phone.tap("5", "Highest score")
    assert "Game First to 222" in buttons(phone)
    phone.tap("Round wins", "Start game")
    assert session.game.rules == HouseRules(5, scoring=Scoring.WINS)
    phone.tap(*NEW, GAME, "Lowest score")
    assert "Game Lowest wins, to 200" in buttons(phone)


def test_the_second_edition_is_told_apart_and_shows_nothing_of_the_first(session, open_phone):
    phone = open_phone(session)
    assert phone.shows("Skip and Reverse cards? That is the Second Edition.")
    phone.tap("I have the Second Edition")
    assert "Learn to play" not in buttons(phone)
    seated(phone, "Ana Ben Cy Dee Eli").tap("House rules")
    assert not re.search("Wild|[Dd]ecks|Draw cards|200", " ".join(phone.words))
    phone.tap("Start game")
    assert session.game.rules == HouseRules(3, scoring=Scoring.WINS, edition=2)


def test_the_table_must_set_the_second_editions_target_in_points(session, open_phone):
    phone = seated(open_phone(session), "Ana Ben")
    phone.tap(CARDS, "Second Edition", GAME, "Highest score")
    assert not phone.shows("200")
    phone.tap(GAME, "Start game")
    assert phone.shows("Type the target that your table plays to.")
    phone.type("Target", "150")
    phone.tap("Start game")
    assert session.game.rules == HouseRules(150, edition=2)


@pytest.mark.parametrize(("way", "added"), [("Highest score", 50), ("Lowest score", -50)])
def test_a_head_start_is_a_plain_number_that_helps(session, open_phone, way, added):
    phone = seated(open_phone(session), "Ana Ben")
    phone.tap(GAME, way, HEAD_STARTS)
    phone.type("Ben's head start", "-50")
    phone.tap(HEAD_STARTS, "Start game")
    assert phone.shows("Type a whole number.")
    phone.type("Ben's head start", "50", submit=True)
    assert phone.shows("Head start 50")
    phone.tap("Start game")
    assert (list(session.game.head_starts.values()), session.game.starting_scores) == ([added], {})


def test_new_game_starts_with_the_last_table_as_it_was(session, open_phone):
    before = start_pairs(session, {"ben": 50}).game
    phone = open_phone(session)
    phone.tap(*NEW, "Start game")
    game = session.game
    assert game.id != before.id
    assert (game.seats, game.teams, game.head_starts) == (before.seats, PAIRS, {"ben": 50})


@pytest.mark.parametrize(
    ("taps", "seats"),
    [([], ("eli", "fay")), (["Move or remove Cy", "Remove Cy"], ("ana", "ben"))],
    ids=["untouched", "changed"],
)
def test_only_an_untouched_form_follows_a_later_game(session, open_phone, taps, seats):
    phone = open_phone(start(session))
    phone.tap(*NEW, *taps, "Back")
    start(session, "Eli Fay", target=300)
    phone.tap(*NEW, "Start game")
    assert (session.game.seats, session.game.rules.target) == (seats, 200 if taps else 300)


def test_a_form_that_was_only_emptied_is_not_kept(session, open_phone):
    phone = open_phone(start(session), facts={})
    phone.tap(*NEW, "Ben deals first", "Other players")
    assert (phone.shows("deals first"), phone.browser.facts.new_game) == (False, "")
    phone.tap("Back", *NEW)
    assert phone.shows("Ana deals first")


def test_other_players_empties_a_form_that_has_outlasted_a_game(session, open_phone):
    play_total(start(session), "ana", 200)
    session.delete_game(start(session).game.id)  # so that the form is the first screen
    phone = open_phone(session)
    phone.tap("Ben deals first")
    play_total(start(session, "Eli Fay"), "eli", 200)
    session.delete_game(start(session, "Eli Fay").game.id)
    phone.tap("Other players")
    assert not phone.shows("deals first")


def test_the_last_table_can_be_emptied_after_a_reload(session, open_phone):
    phone = open_phone(start(session), facts={})
    phone.tap(*NEW, "Ben deals first")
    again = open_phone(session, facts={})
    again.page_says(facts={"scale": 1}, preferences={"newGame": phone.browser.facts.new_game})
    again.tap(*NEW)
    assert dict(again.buttons())["Ben deals first"].content.selected
    again.tap("Other players", "Add Cy", "Add Ana", "Start game")
    assert session.game.seats == ("cy", "ana")


def test_the_same_players_bring_their_teams_and_head_starts(session, open_phone):
    phone = open_phone(start_pairs(session, {"ben": 50}, scoring=Scoring.LOWEST))
    phone.tap(*NEW, "Other players", "Add Ana", "Add Ben", "Add Cy")
    assert (phone.shows("Head start 50"), phone.shows("Team A")) == (True, False)
    phone.tap("Add Dee")
    assert not seated(phone, "Eli").shows("Team A")
    phone.tap("Move or remove Eli", "Remove Eli", "Start game")
    assert (session.game.teams, session.game.head_starts) == (PAIRS, {"ben": -50})


@pytest.mark.parametrize(("taps", "target"), [([], 200), (["Play to 500: about 7 rounds"], 500)])
def test_a_large_table_is_offered_a_longer_race(session, open_phone, taps, target):
    phone = seated(open_phone(session), FOUR)
    assert not phone.shows("lasts about")
    seated(phone, "Eli Fay").tap("House rules")
    assert buttons(phone).count("Two decks") == 1
    assert phone.shows("At this table, 200 lasts about 2 rounds")
    phone.tap(*taps, "Start game")
    assert session.game.rules.target == target


@pytest.mark.parametrize("scoring", list(Scoring))
def test_a_correction_keeps_the_teams_and_head_starts(session, open_phone, scoring):
    phone = open_phone(start_pairs(session, {"ben": 2, "cy": -7}, scoring=scoring))
    before = session.game
    phone.tap(*CORRECT, "See what changes")
    assert phone.shows("You have not changed anything yet.")
    phone.tap("Move Dee up", "See what changes")
    assert not re.search("Partners|head start", " ".join(phone.words))
    phone.tap("Save correction")
    assert (session.game.teams, session.game.head_starts) == (PAIRS, before.head_starts)


def test_a_past_game_has_partners_which_a_correction_keeps(session, open_phone):
    (phone := open_phone(session)).go_to(HISTORY)
    phone.tap(re.compile("Add a past game"))
    seated(phone, FOUR).tap(PARTNERS, "Across the table", "Ben and Dee won", "Save game")
    (game,) = session.stored.games()
    assert game.winners == game.teams[1]
    phone.tap(re.compile("Ben and Dee won"), re.compile("Correct the game"), "See what changes")
    assert phone.shows("You have not changed anything yet.")


def test_the_review_says_who_wins_by_side(session, open_phone):
    start(session, FOUR, target=60)
    play(session, "ana", ben="#")
    play(session, "cy", dee="DOS")
    phone = open_phone(session)
    phone.tap(*CORRECT, PARTNERS, "Across the table", HEAD_STARTS)
    phone.type("Dee's head start", "15")
    phone.tap("See what changes")
    assert {
        "Ana and Cy now win the game.",
        "Teams: Ana & Cy · Ben & Dee.",
        "Dee has a head start of 15.",
        "Ana and Cy: 60",
        "Ben and Dee: 15",
    } <= set(phone.words)
    phone.tap("Save correction")
    assert session.game.winners == ("ana", "cy")


def test_a_correction_of_the_edition_keeps_the_scoring_and_refuses_cards(session, open_phone):
    phone = open_phone(start(session))
    phone.tap(*CORRECT, CARDS, "Second Edition", "See what changes", "Save correction")
    assert session.game.rules == HouseRules(edition=2)
    play(start(session), "ana", ben="5")
    phone = open_phone(session)
    phone.tap(*CORRECT, CARDS, "Second Edition", "See what changes")
    assert phone.shows("There is a problem with round 1. The Second Edition's card values")
    phone.tap("First edition", GAME, "Round wins", "1", "See what changes")
    assert phone.shows("Ana now wins the game.")


@pytest.mark.parametrize(
    ("taps", "score", "sides"),
    [([], [45], 3), ([PARTNERS, "Choose teams", "Eli in team A"], [], 2)],
)
def test_someone_added_starts_level_or_joins_a_team(session, open_phone, taps, score, sides):
    play(start_pairs(session, scoring=Scoring.LOWEST), "ana", ben="#", dee="5")
    phone = open_phone(session)
    phone.tap(*CORRECT, re.compile("Add a player"))
    seated(phone, "Eli").tap(*taps, "See what changes")
    assert phone.shows("Eli starts on 45.") == bool(score)
    phone.tap("Save correction")
    assert (list(session.game.starting_scores.values()), len(session.game.sides)) == (score, sides)


@pytest.mark.parametrize(
    ("choice", "team", "total"), [("Alone", "Eli", 45), ("With Ana and Cy", "Ana Cy Eli", 0)]
)
def test_a_latecomer_joins_a_team_or_plays_alone(session, open_phone, choice, team, total):
    play(start_pairs(session, scoring=Scoring.LOWEST), "ana", ben="#", dee="5")
    (phone := open_phone(session)).tap("Game menu", re.compile("Players and dealer"))
    assert phone.shows("as many points as the round's worst hand")
    phone.tap("Ben: Sit out", "Dee: Sit out")
    assert phone.shows("At least two teams must have someone playing.")
    phone.tap("Add a latecomer")
    seated(phone, "Eli").tap(choice, "Join the game")
    assert team in teams(session)
    assert session.game.totals[session.game.seats[-1]] == total


def test_a_second_edition_box_is_remembered_before_its_first_game(session, open_phone):
    open_phone(session).tap("I have the Second Edition")
    phone = open_phone(session)
    phone.tap("Known rules")
    assert phone.shows("What is known")
    phone.tap("Back")
    phone.go_to(1)
    assert "See the known rules" in buttons(phone)
    phone.go_to(2)
    assert phone.shows("What was not found")


def test_corrected_teams_name_the_hands_that_were_never_entered(session, open_phone):
    start(session, FOUR, PAIRS)
    for _ in range(2):
        play(session, "ana", ben="3", dee="4")
    phone = open_phone(session)
    phone.tap(*CORRECT, PARTNERS, "No partners", "See what changes")
    assert phone.shows("Cy's hand now counts, but was not entered.")
    assert phone.shows("until you correct rounds 1 and 2.")


def test_someone_who_sits_out_from_the_start_shows_no_total_until_they_come_back(session):
    start(session, scoring=Scoring.LOWEST).on_table(seats.sit_out, "cy")
    play(session, "ana", ben="9")
    assert standings(session.game, session.roster)[2].shown_total == "–"
    session.on_table(seats.sit_out, "cy", False)
    assert standings(session.game, session.roster)[2].shown_total == "9"
