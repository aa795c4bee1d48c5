"""Two phones hand a game to and fro by links, on the real screens."""

import re

import pytest

from dos_app.session import entry, games
from dos_app.ui.page.host import Host
from dos_app.ui.page.navigation import Tab
from dos_rules import HouseRules
from dos_rules.periods import Period, Span
from dos_storage.exchange.link.sending import as_file, as_link, parcel_of, parcel_of_period
from dos_storage.model.players import Player
from dos_storage.work import finish
from tests.support import (
    EVENING,
    MemoryFolder,
    contents,
    enter,
    open_session,
    play,
    play_total,
    ranks,
    start,
)

ADDRESS = "https://example.org/dos/"


def link_of(session):
    parcel = finish(parcel_of(session.stored, [session.game.id]))
    return as_link(parcel, ADDRESS, session.now())


def period_link(session):
    parcel = finish(parcel_of_period(session.stored, Period(Span.ALL, EVENING.date()), None))
    return as_link(parcel, ADDRESS, session.now())


def half_enter(session, winner, **hands):
    """Enter some cards, and go back to the scoreboard."""
    enter(session, winner, **hands)
    session.on_keypad(entry.close)


def half_entered(session):
    return [dict(draft.round.left) for draft in session.table.half_entered]


def arrive(phone, link, *taps):
    phone.page_says(link=link)
    phone.wait_for("From a link ·")
    for name in taps:
        phone.tap(name)
        phone.wait(0.5)


def links_done(phone):
    return sum("linkDone" in message for message in phone.received)


@pytest.fixture
def mine(session):
    """Three rounds are played, and a fourth is half entered."""
    start(session)
    for winner, points in (("ana", 50), ("ben", 30), ("ana", 40)):
        play_total(session, winner, points)
    half_enter(session, "cy", ana="3 4")
    return session


@pytest.fixture
def yours():
    return open_session(MemoryFolder())


@pytest.fixture
def my_phone(open_phone, mine):
    return open_phone(mine, facts={})


@pytest.fixture
def your_phone(open_phone, yours):
    return open_phone(yours, facts={})


@pytest.fixture
def handed_over(mine, your_phone):
    arrive(your_phone, link_of(mine), "Take over the game")


def test_a_new_phone_takes_a_game_over_in_one_tap_and_writes_nothing_before(mine, open_phone):
    yours = open_session(folder := MemoryFolder())
    phone, before = open_phone(yours, facts={}), dict(folder.files)
    arrive(phone, link_of(mine))
    assert {"Ana: 90", "Ben: 30", "Round 4", "Cy went out · Ana: 3 4"} <= set(phone.words)
    assert not phone.shows("file")
    assert (folder.files, links_done(phone)) == (before, 0)
    phone.tap("Take over the game")
    phone.wait_for("Not saved yet: Cy went out, +7 so far.")
    assert (yours.game, links_done(phone)) == (mine.game, 1)
    phone.tap("Undo")
    assert (yours.game, [*yours.games()], half_entered(yours)) == (None, [], [])
    phone.tap("Redo")
    assert half_entered(yours) == half_entered(mine)


@pytest.mark.parametrize("has_own_ana", [False, True])
@pytest.mark.parametrize("begins_again", [False, True])
def test_a_game_is_finished_there_and_sent_back(
    mine, yours, my_phone, your_phone, has_own_ana, begins_again
):
    if has_own_ana:
        people = [Player("other-ana", "Ana"), Player("dee", "Dee")]
        yours.apply(games.start, people, "dee", HouseRules(), {}, yours.now())
        play_total(yours, "other-ana", 200)
    arrive(your_phone, link_of(mine))
    assert your_phone.shows("Ana: Ana") == has_own_ana
    your_phone.tap("Take over the game")
    your_phone.wait_for("You keep the score now.")
    if begins_again:  # the round is then saved under another id
        your_phone.tap("Discard")
        enter(yours, "cy", ana="4 3")
    play(yours, "cy", ben="5")
    play_total(yours, "ana", 120)

    arrive(my_phone, link_of(yours))
    assert not my_phone.shows("dropped")
    assert not my_phone.shows("Same people?")
    my_phone.tap("Update the game")
    my_phone.wait_for("Game over")
    assert [game.totals for game in mine.games()] == [{"ana": 210, "ben": 30, "cy": 12}]
    assert (mine.game, mine.table.drafts) == (yours.game, ())
    assert len([*yours.games()]) == 1 + has_own_ana
    for session in (mine, yours):
        assert [person.name for person in session.roster.people].count("Ana") == 1
    for phone, sender in ((my_phone, yours), (your_phone, mine)):
        arrive(phone, link_of(sender))
        assert phone.shows("You have this game already")
        phone.tap("Back")
    my_phone.tap("Undo")
    assert (len(mine.game.rounds), half_entered(mine)) == (3, [{"ana": ranks("3 4")}])


@pytest.mark.usefixtures("handed_over")
def test_an_old_link_does_not_bring_a_saved_round_back(mine, yours, your_phone):
    yours.apply(entry.discard, yours.table.half_entered[0].key)
    play(yours, "ben", ana="9", cy="1")
    before = contents(yours)
    arrive(your_phone, link_of(mine), "Done")
    assert contents(yours) == before


@pytest.mark.usefixtures("handed_over")
def test_a_round_that_has_only_grown_is_news(mine, yours, my_phone):
    half_enter(yours, "cy", ben="5")
    arrive(my_phone, link_of(yours), "Update the game")
    assert half_entered(mine) == [{"ana": ranks("3 4"), "ben": ranks("5")}]
    my_phone.tap("Undo")
    assert half_entered(mine) == [{"ana": ranks("3 4")}]


@pytest.mark.usefixtures("handed_over")
def test_a_file_brings_a_grown_round_too(mine, yours, my_phone):
    half_enter(yours, "cy", ben="5")
    my_phone.go_to(3)
    my_phone.tap("Backup")
    my_phone.pick_file(as_file(finish(parcel_of(yours.stored, [yours.game.id]))))
    my_phone.wait_for("Update 1 game?")
    my_phone.tap("Update 1 game")
    my_phone.wait_for("Took what is half entered for round 4.")
    assert half_entered(mine) == half_entered(yours)


@pytest.mark.usefixtures("handed_over")
def test_different_cards_are_shown_and_the_user_picks(mine, yours, my_phone):
    half_enter(yours, "cy", ben="5")
    half_enter(mine, "cy", ben="6")
    arrive(my_phone, link_of(yours))
    assert my_phone.shows("On this device. Cy went out · Ana: 3 4 · Ben: 6")
    my_phone.tap("Done")
    my_phone.wait_for("Not saved yet: Cy went out, +13 so far.")
    arrive(my_phone, link_of(yours), re.compile("In the link.*Ben: 5"), "Update the game")
    assert half_entered(mine) == half_entered(yours)
    my_phone.tap("Undo")
    assert half_entered(mine)[0]["ben"] == ranks("6")


@pytest.mark.usefixtures("handed_over")
def test_cards_that_a_saved_round_lacks_are_named_before_they_go(mine, yours, my_phone):
    play(yours, "cy", ben="5")
    half_enter(yours, "ana", ben="1")
    half_enter(mine, "cy", ben="6")
    arrive(my_phone, link_of(yours))
    assert my_phone.shows("you lose what you entered for round 4: Cy went out · Ana: 3 4 · Ben: 6.")
    assert my_phone.shows("Round 5 is half entered")
    my_phone.tap("Update the game")
    my_phone.wait_for("The game is up to date now.")
    assert half_entered(mine) == [{"ben": ranks("1")}]
    my_phone.tap("Undo")
    assert half_entered(mine) == [{"ana": ranks("3 4"), "ben": ranks("6")}]


@pytest.mark.usefixtures("handed_over")
@pytest.mark.parametrize("choice", ["Take the imported copy", "Keep this device's copy"])
def test_phones_that_both_played_on_compare_the_copies(mine, yours, my_phone, your_phone, choice):
    play(mine, "cy", ben="6")
    play(yours, "cy", ben="5")
    half_enter(yours, "ana", ben="1")
    arrive(my_phone, link_of(yours), "Compare the copies")
    assert my_phone.shows("Round 5 is half entered: Ana went out · Ben: 1")
    assert not my_phone.shows("file")
    my_phone.tap(choice, "Done")
    assert my_phone.shows("Tap who went out")
    assert bool(half_entered(mine)) == choice.startswith("Take")
    arrive(your_phone, link_of(mine), re.compile("Done|Update the game"))
    assert [game.totals for game in yours.games()] == [game.totals for game in mine.games()]
    assert mine.game.totals["cy"] == (12 if choice.startswith("Take") else 13)
    assert mine.stored.copies() == yours.stored.copies() == {}


@pytest.mark.parametrize("is_begun", [False, True])
@pytest.mark.parametrize("switches", [False, True])
def test_a_game_under_way_loses_nothing(mine, yours, your_phone, switches, is_begun):
    own = start(yours, "Dee Eve").game.id
    if is_begun:
        half_enter(yours, "dee", eve="7")
    arrive(your_phone, link_of(mine), "Switch to this game" if switches else "Stay with my game")
    assert yours.game.id == (mine.game.id if switches else own)
    assert your_phone.shows("Ana went out" if switches else "Dee went out")
    assert yours.stored.find(own)
    assert yours.stored.find(mine.game.id) == mine.game
    assert len(half_entered(yours)) == 1 + is_begun
    if not switches:  # the link still hands the game over, though it is stored by now
        arrive(your_phone, link_of(mine), "Switch to this game")
        assert yours.game == mine.game
    your_phone.tap("Undo")
    assert yours.game.id == own


@pytest.mark.parametrize("has_one_like_it", [False, True])
def test_a_game_with_no_rounds_is_handed_over(session, yours, your_phone, has_one_like_it):
    if has_one_like_it:
        start(yours)
    start(session, target=300)
    arrive(your_phone, link_of(session), re.compile("Take over the game|Switch to this game"))
    assert yours.game == session.game


def test_a_finished_game_lands_in_history_with_an_undo(session, yours, your_phone):
    play_total(start(session), "ben", 200)
    arrive(your_phone, link_of(session), "Keep the game")
    assert (your_phone.ui.nav.tab, yours.game) == (Tab.HISTORY, None)
    assert your_phone.shows("Ben won")
    your_phone.tap("Undo")
    assert not yours.stored.has_games()


def test_a_link_only_waits_while_a_round_is_entered(mine, yours, your_phone):
    start(yours, "Dee Eve")
    your_phone.tap("Dee went out", "7")
    keypad = your_phone.ui.nav.top
    your_phone.page_says(link=link_of(mine))
    your_phone.tap("8")
    assert your_phone.shows("A link is waiting.")
    your_phone.tap("Open")
    your_phone.wait_for("Another game is in progress here")
    assert links_done(your_phone) == 0
    your_phone.tap("Back", "9")
    assert (your_phone.ui.nav.top, links_done(your_phone)) == (keypad, 1)
    assert half_entered(yours) == [{"eve": ranks("7 8 9")}]
    your_phone.page_says(link=link_of(mine))
    your_phone.tap("Open", "Stay with my game", "1")
    assert {"eve": ranks("7 8 9 1")} in half_entered(yours)


def test_a_link_only_waits_while_a_form_is_filled_in(mine, your_phone):
    your_phone.type("Player's name", "Dee")
    your_phone.page_says(link=link_of(mine))
    your_phone.tap("Open", "Back", "Add player")
    assert your_phone.shows("Dee deals first")


def test_a_switch_leaves_the_keypad_but_not_a_form(mine, yours, your_phone):
    own = start(yours, "Dee Eve").game.id
    your_phone.tap("Dee went out", "7")
    your_phone.page_says(link=link_of(mine))
    your_phone.tap("Open", "Switch to this game")
    your_phone.wait_for("Tap who went out")
    your_phone.tap("Undo", "Game menu", "Note")
    your_phone.type("Note", "Half a thought")
    your_phone.page_says(link=link_of(mine))
    your_phone.tap("Open", "Switch to this game", "Back")
    assert (yours.game, yours.stored.find(own).note) == (mine.game, "Half a thought")
    assert {"eve": ranks("7")} in half_entered(yours)


def test_a_later_link_takes_the_place_of_an_open_one(mine, your_phone):
    arrive(your_phone, link := link_of(mine))
    arrive(your_phone, link)
    play(mine, "cy", ben="5")
    arrive(your_phone, link_of(mine))
    assert (your_phone.shows("Round 5"), links_done(your_phone)) == (True, 0)
    your_phone.tap("Back")
    assert (your_phone.shows("New game"), links_done(your_phone)) == (True, 1)


def test_a_watcher_and_a_bad_link_are_told_why_not(mine, yours, your_phone, open_phone):
    watcher = open_phone(yours, host=Host(can_score=False), facts={})
    for phone, link, cause in (
        (watcher, link_of(mine), "This phone only watches"),
        (your_phone, link_of(mine)[:-20], "The link is cut short"),
    ):
        phone.page_says(link=link)
        assert (phone.shows(cause), links_done(phone)) == (True, 1)
        phone.tap("OK")
        assert not phone.shows(cause)
    assert not yours.stored.has_games()


def test_a_link_is_pasted_inside_a_message_with_no_web_page(mine, yours, open_phone):
    phone = open_phone(yours)
    phone.go_to(3)
    phone.tap("Backup", "Paste a link")
    phone.type("Link", "see you at eight", submit=True)
    assert phone.shows("This is not a link to a game")
    phone.type("Link", f"My battery is low!\n{link_of(mine)} Thanks")
    phone.tap("Open the link", "Take over the game")
    phone.wait_for("Tap who went out")
    assert yours.game == mine.game


def test_a_newly_installed_iphone_app_offers_to_paste(mine, yours, open_phone):
    facts = {"install": "installed", "installsApart": True, "offline": "ready"}
    phone = open_phone(yours, facts=facts)
    phone.tap("Paste a link")
    phone.type("Link", link_of(mine), submit=True)
    phone.wait_for("Take over this game?")


def test_a_game_deleted_there_goes_only_when_asked(session, yours, your_phone):
    first = play_total(start(session), "ben", 200)
    play_total(start(session), "cy", 210)
    arrive(your_phone, period_link(session), "Add 2 games")
    session.delete_game(first.id)
    your_phone.page_says(link=period_link(session))
    your_phone.tap("Done")
    your_phone.wait_for("1 game was deleted on the other device, and stays here.")
    assert len([*yours.games()]) == 2
    your_phone.page_says(link=period_link(session))
    your_phone.wait_for("No new games")
    your_phone.tap(re.compile("Deleted on the other device: Keep"), "Delete", "Done")
    your_phone.tap("Delete 1 game")
    your_phone.wait_for("Moved 1 game to Recently deleted.")
    assert [*yours.stored.deleted()] == [first.id]


@pytest.mark.usefixtures("handed_over")
@pytest.mark.parametrize("has_moved_on", [False, True])
def test_an_old_link_shows_the_scores_that_count(mine, yours, your_phone, has_moved_on):
    play(yours, "cy", ben="5")
    if has_moved_on:
        start(yours, "Dee Eve")
    arrive(your_phone, link_of(mine))
    assert {"Round 5", "Cy: 12"} <= set(your_phone.words)
    assert your_phone.shows("The link is older than your copy.")
    assert your_phone.shows("Switch to this game" if has_moved_on else "You have a newer copy")


def test_a_period_fills_history_and_leaves_the_scoring_with_its_sender(session, yours, your_phone):
    play_total(start(session), "ben", 200)
    play_total(start(session), "cy", 20)
    arrive(your_phone, period_link(session))
    assert not your_phone.shows("Same people?")
    your_phone.tap("Add 2 games")
    your_phone.wait_for("Added 2 games.")
    assert (your_phone.ui.nav.tab, yours.game) == (Tab.HISTORY, None)
    assert yours.stored.find(session.game.id) == session.game


def test_a_guess_comes_first_and_stays_in_its_place_when_put_right(mine, yours, your_phone):
    def people():
        return [words for words in your_phone.words if re.search(": (Cy|New player)$", words)]

    own = [Player("other-cy", "Cy"), Player("dee", "Dee")]
    yours.apply(games.start, own, "dee", HouseRules(), {}, yours.now())
    play_total(yours, "dee", 200)
    arrive(your_phone, link_of(mine))
    assert people() == ["Cy: Cy", "Ana: New player", "Ben: New player"]
    your_phone.tap("Cy: Cy", "New player")
    your_phone.wait_for("Cy: New player")
    assert people()[0] == "Cy: New player"
    your_phone.tap("Take over the game")
    your_phone.wait_for("You keep the score now.")
    arrive(your_phone, link_of(mine))
    assert not your_phone.shows("Same people?")
    assert [person.name for person in yours.roster.people].count("Cy") == 2


@pytest.mark.usefixtures("handed_over")
def test_a_period_with_a_conflict_says_what_it_added_and_speaks_of_no_file(mine, yours, my_phone):
    play(mine, "cy", ben="6")
    play(yours, "cy", ben="5")
    play_total(start(yours), "ben", 200)
    arrive(my_phone, period_link(yours), "Add 1 game")
    my_phone.wait_for("Added 1 game. 1 game differs from the imported copy")
    my_phone.tap("Back", re.compile("Compare the copies"))
    assert my_phone.shows("Imported copy")
    assert not my_phone.shows("file")
