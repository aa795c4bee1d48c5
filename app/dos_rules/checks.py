"""What the rules allow, wherever a value comes from. Each check raises `ChangeError`."""

from collections import Counter
from collections.abc import Mapping, Sequence

from dos_rules.cards import Rank
from dos_rules.errors import ChangeError, ChangeProblem
from dos_rules.game import MAX_PLAYERS, MIN_PLAYERS, Game, as_teams
from dos_rules.scoring import (
    MAX_ROUNDS,
    MAX_TARGET,
    Adjustment,
    HouseRules,
    PlayerId,
    Round,
    Side,
)
from dos_rules.variants import ending_of, scoring_of

MAX_FINAL_SCORE = 999_999
MAX_REASON = 200  # characters
_FEWEST_COPIES = min(rank.copies for rank in Rank)


def check_enough_play(present: Sequence[PlayerId], teams: Sequence[Side]) -> None:
    """A round needs two players, who are not partners."""
    if len(present) < MIN_PLAYERS:
        raise ChangeError(ChangeProblem.TOO_FEW_LEFT)
    if any(set(present) <= set(team) for team in teams):
        raise ChangeError(ChangeProblem.ONE_TEAM_LEFT)


def check_round(
    played: Round, present: Sequence[PlayerId], rules: HouseRules, teams: Sequence[Side] = ()
) -> None:
    """Raise `ChangeError` unless the players who are present could have played this round.

    This is the only check of a round, whether it comes from the keypad, a file or a program.
    """
    hands, cards = played.hands, played.cards
    check_enough_play(present, teams)
    if cards and not rules.knows_cards:
        raise ChangeError(ChangeProblem.NO_CARD_VALUES)
    if not {played.winner, *hands}.issubset(present):
        raise ChangeError(ChangeProblem.NOT_PLAYING)
    if played.winner in hands:
        raise ChangeError(ChangeProblem.WINNER_HOLDS_CARDS)
    if len(cards) > _FEWEST_COPIES:  # counting is slow, and few rounds need it
        for rank, held in Counter(cards).items():
            if held > rank.copies * rules.decks:
                raise ChangeError(ChangeProblem.TOO_MANY_COPIES, rank=rank, decks=rules.decks)
    if played.total is None and not played.typed:
        return  # cards that the decks hold cannot be worth more than the decks
    if twice := played.left.keys() & played.typed.keys():
        raise ChangeError(ChangeProblem.HAND_TWICE, player=min(twice))
    points = rules.points(cards) + sum(played.typed.values())
    figures = points, played.total or 0, *played.typed.values()
    if min(figures) < 0 or max(figures) > rules.most_in_a_round:
        problem = ChangeProblem.TOO_MANY_POINTS if rules.knows_cards else ChangeProblem.HUGE_ROUND
        raise ChangeError(problem, most=rules.most_in_a_round)
    if played.total is not None and hands and played.total != points:
        raise ChangeError(ChangeProblem.TOTAL_DISAGREES, total=played.total, points=points)
    if played.total is not None and not hands and scoring_of(rules).needs_each_hand:
        raise ChangeError(ChangeProblem.NEEDS_EACH_HAND)


def check_seats(seats: Sequence[PlayerId]) -> tuple[PlayerId, ...]:
    if not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        raise ChangeError(ChangeProblem.PLAYER_COUNT)
    if twice := [seat for seat in seats if seats.count(seat) > 1]:
        raise ChangeError(ChangeProblem.SEATED_TWICE, name=twice[0])
    return tuple(seats)


def check_teams(teams: Sequence[Side], seats: Sequence[PlayerId]) -> tuple[Side, ...]:
    """Check the teams, and put them and their players in the order of the seats."""
    members = sorted(seat for team in teams for seat in team)
    if teams and (len(teams) < 2 or not all(teams) or members != sorted(seats)):
        raise ChangeError(ChangeProblem.BAD_TEAMS)
    in_order = (sorted(team, key=seats.index) for team in teams)
    return as_teams(sorted(in_order, key=lambda team: seats.index(team[0])))


def check_rules(rules: HouseRules) -> HouseRules:
    check_target(rules.target)
    if rules.rounds is not None:
        check_rounds(rules.rounds)
    return rules


def check_rounds(rounds: int) -> int:
    if not 1 <= rounds <= MAX_ROUNDS:
        raise ChangeError(ChangeProblem.ROUNDS_OUT_OF_RANGE, most=MAX_ROUNDS)
    return rounds


def check_target(target: int, top_score: int = 0) -> int:
    if not 1 <= target <= MAX_TARGET:
        raise ChangeError(ChangeProblem.TARGET_OUT_OF_RANGE, most=MAX_TARGET)
    if target <= top_score:
        raise ChangeError(ChangeProblem.TARGET_REACHED, score=top_score)
    return target


def check_score(score: int, rules: HouseRules | None) -> int:
    """Check a starting score under these rules, or with None a final score."""
    most = ending_of(rules).max_starting_score if rules else MAX_FINAL_SCORE
    if not -MAX_FINAL_SCORE <= score <= most:
        if rules and not rules.rounds and score > 0:
            raise ChangeError(ChangeProblem.SCORE_AT_TARGET, target=rules.target)
        raise ChangeError(ChangeProblem.SCORE_OUT_OF_RANGE, least=-MAX_FINAL_SCORE, most=most)
    return score


def check_scores(
    scores: Mapping[PlayerId, int], seats: Sequence[PlayerId], rules: HouseRules | None
) -> dict[PlayerId, int]:
    """Check each score. A starting score of 0 is dropped, but a final one is kept."""
    if not scores.keys() <= set(seats):
        raise ChangeError(ChangeProblem.NOT_SEATED)
    return {seat: check_score(n, rules) for seat, n in scores.items() if n or rules is None}


def check_adjustment(given: Adjustment, game: Game) -> Adjustment:
    if given.player not in game.seats:
        raise ChangeError(ChangeProblem.NOT_SEATED)
    if not 0 <= given.after <= len(game.rounds):
        raise ChangeError(ChangeProblem.ROUND_GONE)
    if not 1 <= abs(given.points) <= MAX_TARGET:
        raise ChangeError(ChangeProblem.BAD_ADJUSTMENT, most=MAX_TARGET)
    if len(given.reason) > MAX_REASON:
        raise ChangeError(ChangeProblem.REASON_TOO_LONG, most=MAX_REASON)
    return given
