"""A player's page, with their form, their rivals and their records."""

import re

import pytest

from dos_app.screens.history.form_chart import form_of
from dos_app.screens.shared.result.chart import MAX_POINTS
from dos_app.session import games, players
from tests.app.test_game_news import ANA_WINS, BEN_WINS, with_past
from tests.support import game_of, statistics_of


@pytest.fixture
def page_of(session, open_phone):
    def opened(name, *past, **options):
        phone = open_phone(with_past(session, *past, **options))
        phone.go_to(3)
        phone.tap("All", "Who is best", re.compile(f"{name}:"))
        return phone

    return opened


def listed_games(phone):
    return [name for name, _box in phone.buttons() if re.match(r"\w+ won\.", name)]


def test_it_leads_with_skill_and_claims_little_on_few_games(page_of):
    phone = page_of("Ana", ANA_WINS, BEN_WINS, ANA_WINS, ANA_WINS)
    assert phone.shows("Skill: 120. Place 1 of 2")
    assert phone.shows("between 100 and 120, ending at 120")
    assert phone.shows("Too few games to tell skill from luck.")
    assert phone.shows("Rounds won: 7 / 12")
    assert not phone.shows("In progress")


def test_two_games_make_no_chart(page_of):
    phone = page_of("Ben", ANA_WINS, ANA_WINS)
    assert phone.shows("Skill: 75. Place 2 of 2")
    assert not phone.shows("Chart")


def test_thousands_of_games_are_thinned_out_but_end_on_the_skill():
    figures = statistics_of([game_of("ana ben", *ANA_WINS)] * 2003).of("ana")
    points = form_of(figures).points
    assert len(points) == MAX_POINTS + 1
    assert (points[0], points[-1]) == ((0, 100), (2003, pytest.approx(float(figures.skill))))


def test_a_rival_opens_their_series_and_each_of_its_games(session, page_of):
    phone = page_of("Ben", *[ANA_WINS] * 10, *[BEN_WINS] * 6, [("cy", 200)], seats="ana ben cy")
    phone.tap("Against Ana: won 6, lost 10, in 17 games")
    assert phone.shows("Ana leads Ben 10–6. 17 games as opponents, 1 won by neither")
    assert len(listed_games(phone)) == 15
    phone.tap("Show older games")
    assert len(listed_games(phone)) == 17
    assert "Show older games" not in dict(phone.buttons())
    phone.tap(re.compile("Cy won"), "Delete game")
    assert phone.shows("Ana leads Ben 10–6. 16 games as opponents")
    phone.tap(re.compile("(Today|Tonight)$"))
    assert phone.shows("They did not finish a game against each other in this period.")


def test_a_rivalry_closes_when_the_rival_is_merged(session, page_of):
    phone = page_of("Ana", ANA_WINS)
    with_past(session, seats="benny")
    phone.tap(re.compile("Against Ben"))
    session.apply(players.merge, "ben", "benny")
    assert phone.shows("Against Benny: won 1, lost 0")


def test_many_rivals_wait_behind_a_button(page_of):
    phone = page_of("Ana", ANA_WINS, seats="ana ben cy di ed flo gus hal")
    assert sum(words.startswith("Against") for words in phone.words) == 5
    phone.tap("Show all rivals")
    assert sum(words.startswith("Against") for words in phone.words) == 7


def test_a_personal_record_opens_its_game(session, page_of):
    phone = page_of("Ben", ANA_WINS, BEN_WINS)
    phone.tap(re.compile("Biggest round: 100 points"))
    assert phone.shows("Ben wins!")
    session.apply(games.delete, "g1", session.now())
    assert phone.shows("Biggest round: 60 points")


def test_it_leads_with_wins_when_the_ranking_does(page_of):
    phone = page_of("Ben", ANA_WINS, BEN_WINS, ANA_WINS)
    phone.tap("Back", "Wins", re.compile("Ben:"))
    assert phone.shows("Wins: 1. Place 2 of 2")
