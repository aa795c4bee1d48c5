"""Hypothesis strategies for games, with everything that can happen in one."""

from dataclasses import replace
from datetime import datetime, timedelta, timezone

from hypothesis import strategies as st

from dos_rules import Deal, Game, HouseRules, Rank, Round

PLAYERS = ["p1", "p2", "../p3", "π 4", "p5"]
ZONES = st.sampled_from([timezone(timedelta(hours=hours)) for hours in (-11, 0, 2, 5.75)])
TIMES = st.datetimes(datetime(2020, 1, 1), datetime(2030, 1, 1), timezones=ZONES)
WORDS = st.text(min_size=1, max_size=20).filter(str.strip)


@st.composite
def games(draw):
    seats = tuple(draw(st.lists(st.sampled_from(PLAYERS), min_size=2, max_size=4, unique=True)))
    seat = st.sampled_from(seats)
    wilds = draw(st.permutations([20, 40]))
    rules = HouseRules(draw(st.sampled_from([50, 200, 222])), *wilds, draw(st.sampled_from(Deal)))
    scores = draw(st.dictionaries(seat, st.integers(1, 49), max_size=2))
    game = Game(draw(WORDS), draw(TIMES), seats, draw(seat), rules, (), scores)
    hand = st.lists(st.sampled_from(Rank), min_size=1, max_size=2).map(tuple)
    for _ in range(draw(st.integers(0, 5))):
        out = draw(st.frozensets(seat, max_size=len(seats) - 2))
        game = replace(game, sitting_out=out, next_dealer=draw(st.none() | seat))
        winner, *others = draw(st.permutations(game.playing))
        total = draw(st.none() | st.integers(0, 300))
        left = draw(st.dictionaries(st.sampled_from(others), hand)) if total is None else {}
        game = game.with_round(Round(winner, left, total, at=draw(st.none() | TIMES)))
    if len(seats) < 4 and draw(st.booleans()):
        newcomer = next(player for player in PLAYERS if player not in seats)
        game = game.with_latecomer(newcomer, draw(seat), draw(st.integers(0, 49)))
    return replace(game, ended_early=draw(st.booleans()))
