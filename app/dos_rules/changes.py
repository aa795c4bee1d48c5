"""Every change to a game. Each returns a valid game, or raises `Refused`.

`Game`'s own `with_…` methods do the same steps unchecked.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from dos_rules.game import MAX_PLAYERS, MIN_PLAYERS, Game
from dos_rules.refusal import Refused, Why
from dos_rules.scoring import MAX_TARGET, HouseRules, PlayerId, Round


def new_game(
    game_id: str,
    started: datetime,
    seats: Sequence[PlayerId],
    first_dealer: PlayerId,
    rules: HouseRules,
    starting_scores: Mapping[PlayerId, int],
) -> Game:
    if not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        raise Refused(Why.PLAYER_COUNT)
    if twice := [seat for seat in seats if seats.count(seat) > 1]:
        raise Refused(Why.SEATED_TWICE, name=twice[0])
    if not {first_dealer, *starting_scores} <= set(seats):
        raise Refused(Why.NOT_SEATED)
    check_target(rules.target)
    scores = {seat: check_score(n, rules.target) for seat, n in starting_scores.items() if n}
    return Game(game_id, started, tuple(seats), first_dealer, rules, starting_scores=scores)


def rematch(game: Game, game_id: str, started: datetime, people: Sequence[PlayerId]) -> Game:
    """`people` take the seats in order: a player may have been merged into another since."""
    person = dict(zip(game.seats, people, strict=True))
    rules = replace(game.rules, target=game.raised_from or game.rules.target)
    again = new_game(game_id, started, people, person[game.dealers[-1]], rules, {})
    return replace(again, sitting_out=frozenset(person[seat] for seat in game.sitting_out))


def add_round(game: Game, played: Round) -> Game:
    if game.is_over:
        raise Refused(Why.GAME_OVER)
    check_round(played, game.playing, game.rules)
    return game.with_round(played)


def correct_round(game: Game, played: Round) -> Game:
    """Replaces the round that has the same id. Who dealt it and who was there stay."""
    index = _index(game, played.id)
    old = game.rounds[index]
    check_round(played, game.present(old.absent), game.rules)
    return game.with_correction(index, replace(played, dealer=old.dealer, absent=old.absent))


def delete_round(game: Game, round_id: str) -> Game:
    return game.without_round(_index(game, round_id))


def set_target(game: Game, target: int) -> Game:
    return game.with_target(check_target(target, max(game.totals.values())))


def end_early(game: Game) -> Game:
    if game.is_over:
        raise Refused(Why.GAME_OVER)
    return replace(game, ended_early=True)


def reopen(game: Game) -> Game:
    """Go on with a game that was ended early."""
    if game.won_in is not None:
        raise Refused(Why.GAME_OVER)
    return replace(game, ended_early=False)


def set_dealer(game: Game, player: PlayerId) -> Game:
    if player not in game.playing:
        raise Refused(Why.NOT_PLAYING)
    if player == game.dealers[-1]:
        return game
    if game.rounds:
        return replace(game, next_dealer=player)
    return replace(game, first_dealer=player, next_dealer=None)


def join(game: Game, player: PlayerId, after: PlayerId, score: int) -> Game:
    if player in game.seats:
        raise Refused(Why.SEATED_TWICE, name=player)
    if len(game.seats) >= MAX_PLAYERS:
        raise Refused(Why.TABLE_FULL)
    if after not in game.seats:
        raise Refused(Why.NOT_SEATED)
    return game.with_latecomer(player, after, check_score(score, game.rules.target))


def sit_out(game: Game, player: PlayerId, out: bool) -> Game:
    if player not in game.seats:
        raise Refused(Why.NOT_SEATED)
    sitting_out = game.sitting_out | {player} if out else game.sitting_out - {player}
    if len(game.present(sitting_out)) < MIN_PLAYERS:
        raise Refused(Why.TOO_FEW_LEFT)
    return replace(game, sitting_out=sitting_out)


def check_round(played: Round, present: Sequence[PlayerId], rules: HouseRules) -> None:
    if not {played.winner, *played.left} <= set(present):
        raise Refused(Why.NOT_PLAYING)
    if played.winner in played.left:
        raise Refused(Why.WINNER_HOLDS_CARDS)
    for rank, count in Counter(played.cards).items():
        if count > rank.copies:
            raise Refused(Why.TOO_MANY_COPIES, rank=rank)
    if not 0 <= (played.total or 0) <= rules.deck_points:
        raise Refused(Why.TOO_MANY_POINTS, most=rules.deck_points)


def check_target(target: int, top_score: int = 0) -> int:
    if not 1 <= target <= MAX_TARGET:
        raise Refused(Why.TARGET_OUT_OF_RANGE, most=MAX_TARGET)
    if target <= top_score:
        raise Refused(Why.TARGET_REACHED, score=top_score)
    return target


def check_score(score: int, target: int) -> int:
    if not 0 <= score < target:
        raise Refused(Why.SCORE_TOO_HIGH, target=target)
    return score


def _index(game: Game, round_id: str) -> int:
    if (index := game.index_of(round_id)) is None:
        raise Refused(Why.ROUND_GONE)
    return index
