"""The checked changes to a game. Each returns a valid game, or raises `ChangeError`.

`Game`'s own `with_…` methods do the same steps without the checks.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count

from dos_rules.checks import (
    check_adjustment,
    check_enough_play,
    check_round,
    check_rules,
    check_score,
    check_scores,
    check_seats,
    check_target,
    check_teams,
)
from dos_rules.errors import ChangeError, ChangeProblem
from dos_rules.game import MAX_PLAYERS, Game
from dos_rules.periods import evening_of
from dos_rules.scoring import (
    Adjustment,
    HouseRules,
    Missed,
    PlayerId,
    Round,
    Side,
)
from dos_rules.variants import ending_of, for_new_game, scoring_of

LONGEST_ROUND = timedelta(hours=1)


def new_game(
    game_id: str,
    started: datetime,
    seats: Sequence[PlayerId],
    first_dealer: PlayerId,
    rules: HouseRules,
    starting_scores: Mapping[PlayerId, int],
    teams: Sequence[Side] = (),
    head_starts: Mapping[PlayerId, int] | None = None,
) -> Game:
    seated = check_seats(seats)
    if first_dealer not in seats:
        raise ChangeError(ChangeProblem.NOT_SEATED)
    game = Game(game_id, started, seated, first_dealer, check_rules(rules))
    game = replace(game, teams=check_teams(teams, seats))
    return with_start(game, starting_scores, head_starts or {})


def with_start(
    game: Game, starting_scores: Mapping[PlayerId, int], head_starts: Mapping[PlayerId, int]
) -> Game:
    """Give the game these points to begin with. No side may begin at the target."""
    game = replace(
        game,
        starting_scores=check_scores(starting_scores, game.seats, game.rules),
        head_starts=check_scores(head_starts, game.seats, game.rules),
    )
    for total in game.running_totals[0].values():
        check_score(total, game.rules)
    return game


def past_game(
    game_id: str,
    started: datetime,
    rules: HouseRules,
    final_scores: Mapping[PlayerId, int | None],
    winners: Collection[PlayerId] = (),
    teams: Sequence[Side] = (),
) -> Game:
    """Make a game of which only the end is known. With `winners`, any score may be None."""
    seats = check_seats(list(final_scores))
    known = {seat: score for seat, score in final_scores.items() if score is not None}
    scores = check_scores(known, seats, None)
    if not set(winners) <= set(seats):
        raise ChangeError(ChangeProblem.NOT_SEATED)
    game = Game(game_id, started, seats, seats[0], check_rules(rules), final_scores=scores)
    game = replace(game, teams=check_teams(teams, seats))
    is_complete = bool(scores) and len(game.known_totals) == len(seats)
    if not (winners or is_complete):
        raise ChangeError(ChangeProblem.NO_WINNER)
    if not winners or (is_complete and set(winners) == set(game.leaders)):
        return game
    return replace(game, named_winners=tuple(seat for seat in seats if seat in winners))


def rematch(game: Game, game_id: str, started: datetime, people: Sequence[PlayerId]) -> Game:
    """Start a new game with the same seats, rules, teams and head starts.

    `people` take the seats in order, since a player may have been merged into another by now.
    """
    person = dict(zip(game.seats, people, strict=True))
    teams = [tuple(map(person.__getitem__, team)) for team in game.teams]
    head_starts = {person[seat]: points for seat, points in game.head_starts.items()}
    dealer, rules = person[game.dealers[-1]], for_new_game(game.agreed_rules)
    again = new_game(game_id, started, people, dealer, rules, {}, teams, head_starts)
    return replace(again, sitting_out=frozenset(person[seat] for seat in game.sitting_out))


def add_round(game: Game, played: Round) -> Game:
    """Add the next round, with an id of its own.

    The first round also dates the game, which may have been set up days before.
    """
    if game.is_over:
        raise ChangeError(ChangeProblem.GAME_OVER)
    check_round(played, game.playing, game.rules, game.teams)
    if not played.id or game.index_of(played.id) is not None:
        ids = (f"r{number}" for number in count(len(game.rounds) + 1))
        played = replace(played, id=next(new for new in ids if game.index_of(new) is None))
    is_undated = not (game.rounds or game.date_set)
    if is_undated and played.at and not is_same_sitting(game.started, played.at):
        game = replace(game, started=played.at.replace(microsecond=0))
    return game.with_round(played)


def is_same_sitting(earlier: datetime, later: datetime) -> bool:
    """Whether the two times are close enough for one round to have lasted from one to the other."""
    return abs(later - earlier) <= LONGEST_ROUND and evening_of(earlier) == evening_of(later)


def correct_round(game: Game, played: Round) -> Game:
    """Replace the round that has the same id. Its dealer stays, if they took part."""
    index = _index(game, played.id)
    check_round(played, game.present(played.absent), game.rules, game.teams)
    dealer = game.rounds[index].dealer
    played = replace(played, dealer=None if dealer in played.absent else dealer)
    return if_still_tied(game, game.with_correction(index, played))


def delete_round(game: Game, round_id: str) -> Game:
    return if_still_tied(game, game.without_round(_index(game, round_id)))


def add_adjustment(game: Game, player: PlayerId, points: int, reason: str = "") -> Game:
    """Give a penalty or a bonus now. `points` are as they are added to the total."""
    if game.is_over:
        raise ChangeError(ChangeProblem.GAME_OVER)
    given = check_adjustment(Adjustment(player, points, len(game.rounds), reason), game)
    return replace(game, adjustments=(*game.adjustments, given))


def correct_adjustment(game: Game, old: Adjustment, new: Adjustment | None) -> Game:
    """Put `new` in the place of `old`, or with None take `old` away."""
    if old not in game.adjustments:
        raise ChangeError(ChangeProblem.ADJUSTMENT_GONE)
    index, given = game.adjustments.index(old), list(game.adjustments)
    given[index : index + 1] = [check_adjustment(new, game)] if new else []
    return if_still_tied(game, replace(game, adjustments=tuple(given)))


def if_still_tied(before: Game, after: Game) -> Game:
    """Give the corrected game, without its tie-break rounds if it is no longer tied."""
    tied, still = before.without_tie_break, after.without_tie_break
    if tied and not (still and still.ended_early == tied.ended_early):
        return replace(after.unextended, ended_early=tied.ended_early)
    return after


def set_target(game: Game, target: int) -> Game:
    game = _with_scores_to_go_on(game)
    raised = game.with_target(check_target(target, game.top_score))
    return replace(raised, rules=replace(raised.rules, rounds=None), extended_from=None)


def set_rounds(game: Game, rounds: int) -> Game:
    """End after this many rounds. One more than were played settles a tie, under any rules."""
    if rounds <= len(game.rounds):
        raise ChangeError(ChangeProblem.ROUNDS_PLAYED, count=len(game.rounds))
    extended_from = game.extended_from
    if game.is_over and extended_from is None:
        extended_from = game.rules.rounds or 0
    rules = check_rules(replace(game.rules, rounds=rounds))
    game = _with_scores_to_go_on(game)
    return replace(game, rules=rules, ended_early=False, extended_from=extended_from)


def end_early(game: Game) -> Game:
    if game.is_over:
        raise ChangeError(ChangeProblem.GAME_OVER)
    return replace(game, ended_early=True)


def reopen(game: Game) -> Game:
    """Go on with a game that was ended early."""
    if game.decided_in is not None or game.is_result_only:
        raise ChangeError(ChangeProblem.GAME_OVER)
    return replace(game, ended_early=False)


def set_dealer(game: Game, player: PlayerId) -> Game:
    if player not in game.playing:
        raise ChangeError(ChangeProblem.NOT_PLAYING)
    if player == game.dealers[-1]:
        return game
    if game.rounds:
        by_rule = replace(game, next_dealer=None)
        return by_rule if by_rule.dealers[-1] == player else replace(game, next_dealer=player)
    return replace(game, first_dealer=player, next_dealer=None)


def latecomer_score(game: Game) -> int:
    """The fair score for someone who joins on their own: level with whoever is last."""
    last = min(map(game.totals.__getitem__, game.ranking), key=scoring_of(game.rules).merit)
    return min(last, ending_of(game.rules).max_starting_score)


def join(
    game: Game, player: PlayerId, after: PlayerId, score: int, partner: PlayerId | None = None
) -> Game:
    """Seat a latecomer on the left of `after`, in the team of `partner` or else alone."""
    if player in game.seats:
        raise ChangeError(ChangeProblem.SEATED_TWICE, name=player)
    if len(game.seats) >= MAX_PLAYERS:
        raise ChangeError(ChangeProblem.TABLE_FULL)
    if after not in game.seats or partner not in (None, *game.seats):
        raise ChangeError(ChangeProblem.NOT_SEATED)
    if partner and score:  # it would count from the start, and could undo the rounds' results
        raise ChangeError(ChangeProblem.PARTNER_WITH_SCORE)
    joined = game.with_latecomer(player, after, check_score(score, game.rules), partner)
    return replace(joined, teams=check_teams(joined.teams, joined.seats))


def sit_out(game: Game, player: PlayerId, out: bool) -> Game:
    if player not in game.seats:
        raise ChangeError(ChangeProblem.NOT_SEATED)
    is_yet_to_play = player in game.latecomers and game.joined_after(player) == len(game.rounds)
    if out and is_yet_to_play and game.rules.missed is Missed.WORST:  # it would cost them nothing
        raise ChangeError(ChangeProblem.YET_TO_PLAY)
    sitting_out = game.sitting_out | {player} if out else game.sitting_out - {player}
    check_enough_play(game.present(sitting_out), game.teams)
    return replace(game, sitting_out=sitting_out)


def _with_scores_to_go_on(game: Game) -> Game:
    if not game.is_result_only:
        return game
    if game.lacks_scores:
        raise ChangeError(ChangeProblem.NO_SCORES)
    scores = {seat: score for seat, score in game.final_scores.items() if score}
    game = replace(game, date_set=True, named_winners=())  # it keeps the day that was given
    return replace(game, starting_scores=scores, final_scores={}, raised_from=game.rules.target)


def _index(game: Game, round_id: str) -> int:
    if (index := game.index_of(round_id)) is None:
        raise ChangeError(ChangeProblem.ROUND_GONE)
    return index
