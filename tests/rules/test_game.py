from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from dos_rules import Deal, HouseRules, Rank, Round
from dos_rules.game import highest_draw
from tests.strategies import games
from tests.support import game_of, ranks, statistics_of

LEFT = HouseRules(deal=Deal.LEFT)


def test_the_winner_deals_or_the_deal_passes_left():
    rounds = ("cy", 10), ("cy", 10)
    assert game_of("ana ben cy", *rounds).dealers == ["ana", "cy", "cy"]
    assert game_of("ana ben cy", *rounds, rules=LEFT).dealers == ["ana", "ben", "cy"]
    assert game_of("ana ben cy", *rounds).plays_first == "ana"


def test_the_first_to_the_target_wins_whatever_comes_later():
    game = game_of("ana ben", ("ana", 200), ("ben", 300))
    assert (game.winner, game.decided_in, game.dealer) == ("ana", 1, None)
    assert game.totals == {"ana": 200, "ben": 300}
    assert game_of("ana ben", ("ana", 199)).winner is None


def test_ending_early_gives_the_leader_the_win_and_a_tie_none():
    assert game_of("ana ben", ("ben", 5), ended_early=True).winner == "ben"
    tie = game_of("ana ben", ("ben", 5), ("ana", 5), ended_early=True)
    assert (tie.winner, tie.is_over) == (None, True)


def test_the_deal_skips_whoever_sits_out():
    game = game_of("ana ben cy", ("ben", 5), sitting_out=frozenset({"ben"}))
    assert (game.dealer, game.plays_first) == ("cy", "ana")


def test_an_overridden_dealer_deals_once_and_the_deal_goes_on_from_there():
    game = game_of("ana ben cy", ("ana", 5), rules=LEFT, next_dealer="cy")
    assert game.with_round(Round("ben", total=5)).dealers == ["ana", "cy", "ana"]


def test_a_new_winner_trades_hands_with_the_old():
    played = Round("ana", {"ben": ranks("3"), "cy": ranks("4")}).won_by("ben")
    assert played == Round("ben", {"ana": ranks("3"), "cy": ranks("4")})


def test_the_draw_for_the_deal():
    assert highest_draw({"a": Rank.WILD_NUMBER, "b": Rank.ONE, "c": Rank.WILD_DOS}) == ["b"]
    assert highest_draw({"a": Rank.TEN, "b": Rank.NINE, "c": Rank.TEN}) == ["a", "c"]


@given(games())
def test_every_point_goes_to_exactly_one_player(game):
    scored = sum(played.points(game.rules) for played in game.rounds)
    assert sum(game.totals.values()) == scored + sum(game.starting_scores.values())
    assert (game.dealer is None) == game.is_over
    assert game.dealers[-1] in game.playing


@given(games().filter(lambda game: len(game.seats) < 4), st.integers(0, 1))
def test_a_latecomer_leaves_earlier_rounds_as_they_were(game, seat):
    joined = game.with_latecomer("late", game.seats[seat])
    assert joined.dealers[:-1] == game.dealers[:-1]
    assert joined.totals == game.totals | {"late": 0}
    assert joined.joined_after("late") == len(game.rounds)


def test_a_player_s_figures():
    cards = Round("ana", {"ben": ranks("# 5"), "cy": ranks("3")})
    pooled = Round("ana", {"ben": ranks("# #")})
    newest_first = [
        replace(game_of("ana ben cy"), rounds=(cards, pooled)),
        game_of("ana ben", ("ana", 200)),
        game_of("ana ben", ("ben", 250)),
        game_of("anna ben", ("anna", 200)),
        game_of("ana cy", ("ana", 200)),
    ]
    statistics = statistics_of(newest_first[::-1], lambda p: "ana" if p == "anna" else p)
    ana, ben = statistics.of("ana"), statistics.of("ben")
    assert (ana.finished, ana.unfinished, ana.wins, ana.win_rate) == (4, 1, 3, 0.75)
    assert (ana.streak, ben.streak, ana.rounds.won, ana.average_round) == (1, 0, 5, 728 / 5)
    assert statistics.series("ana")[0] == ("ana", "ben", 2, 1, 3)
    assert ben.average_left == 45
