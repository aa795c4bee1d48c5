"""Moves that give, correct and delete penalties and bonuses."""

from copy import deepcopy

from dos_app.session import adjustments
from dos_rules import Adjustment
from tests.model import plain
from tests.model.moves import pick


def _any_adjustment(rng, game):
    """Whom it is for, how much it helps them, and why. A large one passes the target."""
    size = rng.choice([1, 1, 7, 45])
    return rng.choice(game["seats"]), rng.choice([size, -size]), rng.choice(["", "Peeked"])


def give_a_penalty_or_bonus(side, rng):
    if (game := side.game) is None:
        return
    seat, helps, reason = chosen = _any_adjustment(rng, game)
    if side.apply(not plain.is_over(game), adjustments.give, side.game_id, *chosen):
        side.step(side.game_id)
        game["given"].append(
            [seat, plain.helping(game["rules"], helps), len(game["rounds"]), reason]
        )


def correct_or_delete_a_penalty(side, rng):
    if (game_id := pick(rng, (i for i, game in side.listed().items() if game["given"]))) is None:
        return
    before, game = side.state.games[game_id], deepcopy(side.state.games[game_id])
    index = game["given"].index(old := rng.choice(game["given"]))
    if rng.random() < 0.4:
        side.apply(True, adjustments.delete, game_id, Adjustment(*old))
        del game["given"][index]
    else:
        seat, helps, reason = chosen = _any_adjustment(rng, game)
        side.apply(True, adjustments.correct, game_id, Adjustment(*old), *chosen)
        game["given"][index] = [seat, plain.helping(game["rules"], helps), old[2], reason]
    if game != before:
        side.step(game_id)
        side.state.games[game_id] = plain.corrected(before, game)
