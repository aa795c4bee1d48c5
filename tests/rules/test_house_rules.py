"""Every mix of house rules, against a plain count."""

import json
import random
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from dos_rules import HouseRules, Missed, Round, Scoring, changes
from tests.rules.plain_count import count, gains, random_game
from tests.support import (
    EVENING,
    MemoryFolder,
    game_of,
    load_backup,
    open_session,
    ranks,
    refused,
    statistics_of,
)

LOWEST = HouseRules(target=50, scoring=Scoring.LOWEST)
NEW_LOWEST = replace(LOWEST, missed=Missed.WORST)
WAYS = [("winner", "free"), ("lowest", "free"), ("lowest", "worst"), ("wins", "free")]
CARDS = [(1, 1, 20), (1, 2, 20), (1, 1, 40), (1, 2, 40), (2, 1, 20)]  # edition, decks, Wild DOS
MIXES = [
    {"scoring": scoring, "missed": missed, "rounds": rounds, "deal": deal}
    | {"edition": edition, "decks": decks, "wild_dos": wild, "wild_number": 60 - wild}
    | {"target": 3 if scoring == "wins" else 60}
    for (scoring, missed), rounds, deal, (edition, decks, wild) in product(
        WAYS, (None, 3), ("winner", "left"), CARDS
    )
]


@pytest.fixture(scope="module")
def records():
    rng = random.Random(11)
    tables = product(MIXES, range(2, 11))
    return [random_game(rng, rules, size, f"g{n}") for n, (rules, size) in enumerate(tables)]


def as_backup(records):
    players = [{"id": f"p{n}", "name": f"Player {n}"} for n in range(10)]
    backup = {"format": "dos-companion", "version": 3, "players": players, "games": records}
    return json.dumps(backup).encode()


def test_every_mix_gives_the_plain_count_also_through_a_backup(records):
    data = as_backup(records)
    for _device in range(2):
        session = open_session(MemoryFolder())
        session.restore(load_backup(data))
        games = {game.id: game for game in session.games()}
        for record in records:
            game = games[record["id"]]
            found = game.totals, set(game.winners), game.decided_in, set(game.taking_part)
            assert found == count(record), record
            assert game.is_over is (game.decided_in is not None)
        data = session.backup()
    outcomes = Counter((game.is_over, game.winner is None) for game in games.values())
    assert min(outcomes.values()) >= 10, "wins, ties and unfinished games must all occur"
    assert len(outcomes) == 3


def test_mixed_rules_give_the_plain_count_s_statistics(records):
    finished, wins, scored = Counter(), Counter(), Counter()
    statistics = statistics_of(load_backup(as_backup(records)).games)
    for record in records:
        _totals, winners, decided, had_part = count(record)
        finished.update(had_part if decided else ())
        wins.update(winners)
        if (record["rules"]["scoring"], record["rules"]["edition"]) == ("winner", 1):
            for played in record["rounds"]:
                scored.update(gains(record, played, set()))
    for player, found in statistics.players.items():
        wanted = finished[player], wins[player], scored[player]
        assert (found.finished, found.wins, found.rounds.points_won) == wanted


def test_a_tie_is_settled_by_one_more_round_and_a_rematch_has_the_agreed_rules():
    game = game_of(rules=LOWEST).with_round(Round("ana", typed={"ben": 50, "cy": 7}))
    game = replace(game, starting_scores={"ana": 7})
    assert (game.is_over, game.winner, game.leaders) == (True, None, ["ana", "cy"])
    game = changes.set_rounds(game, 2)
    assert not game.is_over
    game = changes.add_round(game, Round("cy", {"ana": ranks("1"), "ben": ranks("3")}))
    assert (game.winner, game.ranking) == ("cy", ["cy", "ana", "ben"])
    assert changes.rematch(game, "again", EVENING, game.seats).rules == NEW_LOWEST


def test_with_lowest_wins_someone_who_never_played_does_not_win():
    game = changes.join(game_of("ana ben", rules=LOWEST), "cy", "ben", 0)
    game = changes.sit_out(game, "cy", True)
    game = changes.add_round(game, Round("ana", typed={"ben": 9}))
    game = changes.add_round(game, Round("ben", typed={"ana": 50}))
    assert (game.winner, game.ranking) == ("ben", ["ben", "ana"])


def test_one_total_cannot_be_scored_when_the_lowest_wins():
    with refused("each hand counts"):
        changes.add_round(game_of(rules=LOWEST), Round("ana", total=20))


@pytest.mark.parametrize(("decks", "most"), [(1, 8), (2, 16)])
def test_a_round_holds_as_many_copies_as_the_decks_do(decks, most):
    game = game_of(rules=HouseRules(decks=decks))
    assert (
        changes.add_round(game, Round("ana", {"ben": ranks("7 " * most)})).totals["ana"] == 7 * most
    )
    with refused(f"only {most} copies of 7"):
        changes.add_round(game, Round("ana", {"ben": ranks("7 " * most), "cy": ranks("7")}))
