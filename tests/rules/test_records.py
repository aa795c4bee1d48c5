"""Which games may hold a record, and when one is announced."""

from dataclasses import replace

import pytest

from dos_rules import Adjustment, HouseRules, Scoring
from dos_rules.statistics.records import Category
from tests.support import game_of, statistics_of

SEATS = "ana ben cy di"
USUAL = [
    game_of(SEATS, ("ben", 90), ("ana", 100 + n), ("ana", 100), id=f"usual{n}") for n in range(4)
]


def best(games, player=None):
    found = statistics_of(games).records.best(player)
    return {one.category: (one.figure, one.game.id) for one in found if one.kind}


def news(games):
    fallen = statistics_of(games).records.set_in(games[-1].id)
    return [
        (record.category.name, record.players, record.figure, beaten.figure, is_personal)
        for record, beaten, is_personal in fallen
    ]


@pytest.mark.parametrize(
    "odd",
    [
        game_of(SEATS, ("cy", 900), teams=(("ana", "cy"), ("ben", "di"))),
        game_of(SEATS, ("cy", 900), rules=HouseRules(wild_number=500)),
        game_of(SEATS, ("cy", 900), rules=HouseRules(edition=2)),
        game_of(SEATS, *[("cy", 100)] * 5, rules=HouseRules(target=500)),
        game_of(SEATS, ("cy", 1), rules=HouseRules(scoring=Scoring.WINS, target=1)),
        game_of(SEATS, ("ben", 1), ("cy", 100), ("cy", 100), head_starts={"ben": 198}),
        game_of(SEATS, ("cy", 10), adjustments=(Adjustment("cy", 900, 0),)),
        game_of(f"{SEATS} eli flo gus", ("cy", 400)),
        game_of(SEATS, ("cy", 1), ended_early=True),
        game_of(SEATS, named_winners=("cy",)),
        game_of(SEATS, final_scores={"ana": 3, "cy": 4}),
    ],
)
def test_an_odd_game_takes_no_record_from_the_usual_ones(odd):
    assert best([*USUAL, odd]) == best(USUAL)
    assert best(USUAL) == {
        Category.BIGGEST_ROUND: (103, "usual3"),
        Category.COMEBACK: (90, "usual0"),
        Category.WIDEST_WIN: (113, "usual3"),
        Category.NARROWEST_WIN: (110, "usual0"),
    }


def test_a_table_that_mostly_plays_partners_has_its_records_from_those_games():
    pairs = [replace(game, teams=(("ana", "cy"), ("ben", "di"))) for game in USUAL]
    records = statistics_of([game_of(SEATS, ("di", 900)), *pairs]).records.best()
    assert [(record.figure, record.players) for record in records][:2] == [
        (103, ("ana",)),
        (90, ("ana", "cy")),
    ]


def test_a_record_is_announced_only_when_it_is_beaten_and_enough_came_before():
    assert news([*USUAL, game_of(SEATS, ("cy", 104))]) == [
        ("BIGGEST_ROUND", ("cy",), 104, 103, False)
    ]
    assert news([*USUAL, game_of(SEATS, ("ben", 103))]) == [
        ("BIGGEST_ROUND", ("ben",), 103, 90, True)
    ]
    assert news([*USUAL, game_of(SEATS, ("ana", 103))]) == []
    assert news([*USUAL[:2], game_of(SEATS, ("cy", 150))]) == []


def test_a_record_is_measured_against_a_game_from_long_ago():
    games = [game_of(SEATS, ("ana", 180), id="old"), *USUAL * 50, game_of(SEATS, ("ana", 170))]
    assert news(games) == []


@pytest.mark.parametrize(("points", "beaten"), [(150, [103]), (103, [])])
def test_a_resumed_game_is_measured_against_later_games_too(points, beaten):
    games = [game_of(SEATS, ("ana", points), id="resumed"), *USUAL]
    assert [new.beaten.figure for new in statistics_of(games).records.set_in("resumed")] == beaten


def test_a_guest_holds_none_of_a_group_s_records():
    pairs = game_of(SEATS, ("di", 200), teams=(("ana", "di"), ("ben", "cy")))
    records = statistics_of([pairs], members={"ana", "ben", "cy"}).records.best()
    assert {record.players for record in records} == {("ana",)}
