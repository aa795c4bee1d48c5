"""Partners, penalties, head starts and the Second Edition, in the rules alone."""

from dataclasses import replace

import pytest

from dos_rules import Adjustment, HouseRules, Missed, Round, Scoring, changes, corrections
from dos_rules.awards import Feat, awards
from dos_rules.errors import ChangeError, ChangeProblem
from dos_rules.game import across_the_table
from tests.support import EVENING, ranks, statistics_of

SEATS = ("ana", "ben", "cy", "di")
PAIRS = across_the_table(SEATS)
LOWEST = HouseRules(target=50, scoring=Scoring.LOWEST, missed=Missed.WORST)


def new_game(rules=None, teams=(), head_starts=None):
    return changes.new_game(
        "g", EVENING, SEATS, "ana", rules or HouseRules(), {}, teams, head_starts
    )


def play(game, winner, **hands):
    return changes.add_round(game, Round(winner, typed=hands))


def problem_of(change, *arguments):
    with pytest.raises(ChangeError) as raised:
        change(*arguments)
    return raised.value.problem


def test_a_team_scores_the_other_teams_hands_and_both_partners_win():
    game = play(new_game(teams=PAIRS), "cy", ben=120, di=85, ana=40)
    assert game.totals == {"ana": 205, "ben": 0, "cy": 205, "di": 0}
    assert (game.winners, game.ranked_sides) == (("ana", "cy"), [*PAIRS])
    assert game.dealers[-1] == "cy"
    statistics = statistics_of([game])
    assert [statistics.of(seat).wins for seat in SEATS] == [1, 0, 1, 0]
    assert statistics.series("ana") == [("ana", "ben", 1, 0, 1), ("ana", "di", 1, 0, 1)]
    assert statistics.series("di") == [("di", "ana", 0, 1, 1), ("di", "cy", 0, 1, 1)]
    assert statistics.records.best("cy")[0].figure == 205
    assert statistics.of("ana").rounds.hands_recorded == 0
    assert {award.feat: award.figure for award in awards(game)}[Feat.MARGIN] == 205


@pytest.mark.parametrize(
    "teams", [[SEATS], [SEATS[:2], SEATS[1:]], [SEATS[:2], SEATS[3:]], [SEATS, ()]]
)
def test_teams_hold_each_player_once(teams):
    assert problem_of(new_game, None, teams) is ChangeProblem.BAD_TEAMS


def test_a_whole_team_cannot_sit_out_against_only_one_other():
    game = changes.sit_out(new_game(teams=PAIRS), "ben", True)
    assert problem_of(changes.sit_out, game, "di", True) is ChangeProblem.ONE_TEAM_LEFT


def test_a_latecomer_joins_a_team_or_plays_alone():
    game = play(new_game(teams=PAIRS), "ana", ben=30, di=5)
    assert changes.join(game, "ed", "di", 0, "cy").totals["ed"] == 35
    assert changes.join(game, "ed", "di", 7).sides == (*PAIRS, ("ed",))
    assert problem_of(changes.join, game, "ed", "di", 7, "cy") is ChangeProblem.PARTNER_WITH_SCORE


def test_corrected_teams_count_the_rounds_again_but_lose_no_pooled_cards():
    game = play(new_game(), "ana", ben=30, cy=9, di=5)
    paired = corrections.set_rules(game, game.rules, {}, PAIRS)
    assert paired.totals["cy"] == 35
    assert corrections.set_rules(paired, game.rules, {}) == game
    pooled = play(new_game(), "ana", cy=44)
    assert problem_of(corrections.set_rules, pooled, game.rules, {}, PAIRS) is ChangeProblem.POOLED


def test_a_bonus_counts_at_once_but_only_a_round_ends_the_game():
    game = changes.add_adjustment(play(new_game(), "ana", ben=195), "ana", 10, "Called it")
    assert (game.totals["ana"], game.is_over, len(game.rounds)) == (205, False, 1)
    assert play(game, "ben", ana=3).winner == "ana"


def test_a_penalty_after_the_deciding_round_leaves_the_winner():
    game = replace(play(new_game(), "ana", ben=200), adjustments=(Adjustment("ana", -300, 1),))
    assert (game.totals["ana"], game.winner) == (-100, "ana")


def test_a_penalty_keeps_its_place_when_an_earlier_round_is_deleted():
    game = changes.add_adjustment(play(play(new_game(), "ana", ben=1), "ben", ana=2), "cy", -10)
    assert changes.delete_round(game, "r1").adjustments == (Adjustment("cy", -10, 1),)


def test_a_penalty_still_hurts_when_the_game_is_corrected_to_lowest_wins():
    game = changes.add_adjustment(new_game(), "cy", -10)
    assert corrections.set_rules(game, LOWEST, {}).totals["cy"] == 10


def test_a_rematch_keeps_teams_and_head_starts_and_nobody_leads_before_round_1():
    game = changes.add_adjustment(new_game(teams=PAIRS, head_starts={"ben": 50}), "ana", -5)
    again = changes.rematch(play(game, "di", ana=150), "again", EVENING, SEATS)
    assert (again.teams, again.totals["di"], again.totals["ana"]) == (PAIRS, 50, 0)
    assert (again.leaders, again.is_blank) == ([], True)


def test_partners_cannot_start_at_the_target_between_them():
    assert (
        problem_of(new_game, None, PAIRS, {"ana": 100, "cy": 100}) is ChangeProblem.SCORE_AT_TARGET
    )


@pytest.mark.parametrize(("missed", "winner"), [(Missed.WORST, "ben"), (Missed.FREE, "ana")])
def test_nobody_wins_a_new_game_by_going_to_bed(missed, winner):
    game = play(new_game(replace(LOWEST, missed=missed)), "ana", ben=5, cy=6, di=7)
    assert play(changes.sit_out(game, "ana", True), "ben", cy=48, di=9).winner == winner


def test_a_latecomer_pays_nothing_for_the_rounds_before_they_came():
    game = play(new_game(LOWEST), "ana", ben=5, cy=20, di=7)
    assert changes.join(game, "ed", "di", changes.latecomer_score(game)).totals["ed"] == 20


def test_the_second_edition_takes_points_past_the_first_s_deck_and_no_cards():
    game = new_game(HouseRules(edition=2, target=5000))
    assert play(game, "ana", ben=1500).totals["ana"] == 1500
    with_cards = Round("ana", {"ben": ranks("3")})
    assert problem_of(changes.add_round, game, with_cards) is ChangeProblem.NO_CARD_VALUES


def test_a_latecomer_cannot_sit_out_for_free_when_the_lowest_wins():
    game = changes.join(play(new_game(LOWEST), "ana", ben=5, cy=20, di=7), "ed", "di", 20)
    assert problem_of(changes.sit_out, game, "ed", True) is ChangeProblem.YET_TO_PLAY
    assert changes.sit_out(play(game, "ed", ana=1), "ed", True).sitting_out == {"ed"}


def test_a_latecomer_is_level_with_the_last_of_scores_carried_from_paper():
    game = changes.with_start(new_game(LOWEST), {"ana": 30, "ben": 45, "cy": 20}, {})
    assert changes.latecomer_score(game) == 45


def test_a_team_s_score_from_paper_gives_both_partners_the_win():
    game = changes.with_start(new_game(teams=PAIRS), {"ana": 150, "ben": 90}, {})
    assert changes.end_early(game).winners == ("ana", "cy")


def test_a_penalty_during_a_tie_break_leaves_it_a_tie_break():
    tied = changes.end_early(play(play(new_game(), "ana", ben=20), "ben", ana=20))
    game = changes.add_adjustment(changes.set_rounds(tied, 3), "ana", -5)
    assert game.stated_rules == HouseRules()


def test_a_bonus_in_points_is_not_turned_into_wins():
    game, wins = changes.add_adjustment(new_game(), "ben", 10), HouseRules(3, scoring=Scoring.WINS)
    assert problem_of(corrections.set_rules, game, wins, {}) is ChangeProblem.POINTS_OR_WINS
