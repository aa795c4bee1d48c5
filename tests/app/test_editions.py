"""Rules, the lesson and the referee never pass the first edition off as the Second."""

import re

from dos_app.session import adjustments
from dos_app.ui.page.navigation import Tab
from dos_rules import Scoring
from tests.support import start


def test_rules_tell_the_boxes_apart_with_a_way_on_for_each(session, open_phone):
    phone = open_phone(session)
    phone.go_to(Tab.RULES)
    assert phone.shows("Skip and Reverse cards? You have the Second Edition")
    phone.tap("Second Edition")
    assert {"What is known", "What was not found"} <= set(phone.words)
    assert not any(map(phone.shows, ("Center Row", "200", "Learn to play")))
    phone.tap("First edition", "Learn to play")
    phone.tap(re.compile(".*Skip and Reverse"))
    assert phone.shows("two discard piles")
    phone.tap("Back")
    assert phone.shows("For the first edition")


def test_rules_turn_to_the_edition_on_the_table(session, open_phone):
    phone = open_phone(start(session))
    phone.go_to(Tab.RULES)
    start(session, edition=2, scoring=Scoring.WINS, target=3)
    assert phone.shows("the first to reach 3 wins")
    assert not phone.shows("Center Row")
    phone.tap("First edition")
    assert phone.shows("The first to reach 200 wins")


def test_the_referee_gives_no_ruling_on_the_second_edition(session, open_phone):
    phone = open_phone(start(session))
    phone.go_to(Tab.REFEREE)
    assert phone.shows("For the first edition")
    phone.tap("What can I play?", "Red 7", "Blue 7", "Green 7", "Show my best turn")
    phone.wait_for("You go out")
    start(session, edition=2)
    assert phone.shows("The referee is for the first edition")
    phone.go_to(Tab.SCORE)
    phone.wait(1)  # the other phone's new game has been seen
    phone.tap("Ana went out", "Ask the referee")
    assert not phone.shows("Check a match")
    phone.tap("See the known rules")
    assert phone.shows("Every 2 is a Wild DOS.")
    phone.tap("Back", "Back", "7")
    assert phone.shows("Ben's hand, 7 points")


def test_rules_describe_only_what_this_game_has(session, open_phone):
    extras = ("Partners share", "A head start counts", "A penalty or bonus", "Whoever sits out")
    phone = open_phone(start(session))
    phone.go_to(Tab.RULES)
    assert not any(map(phone.shows, extras))
    start(session, "A B C D", [("a", "c"), ("b", "d")], {"b": 20}, scoring=Scoring.LOWEST)
    session.on_table(adjustments.give, "a", -10, "")
    assert all(map(phone.shows, extras))
    start(session, scoring=Scoring.WINS, target=3)
    assert phone.shows("Nobody counts cards")
    assert not any(map(phone.shows, ("Face value", "those cards count")))
