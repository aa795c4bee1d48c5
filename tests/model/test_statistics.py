"""Random histories give the ranking, series and records of a plain count, also after a restart."""

import json
import random
import re
from contextlib import suppress
from datetime import date, datetime, timedelta

import pytest

from dos_app.session import players
from dos_rules.errors import ChangeError
from dos_rules.periods import Period, Span
from dos_rules.statistics.ranking import Measure, ranking
from dos_storage.reading.statistics import statistics_of
from dos_storage.work import finish
from tests.rules.plain_count import random_game
from tests.rules.plain_statistics import plain_statistics
from tests.support import EVENING, MemoryFolder, load_backup, open_session, play_total, start

RULES = {"target": 60, "wild_dos": 20, "wild_number": 40, "deal": "winner", "scoring": "winner"}
RULES |= {"missed": "free", "rounds": None, "decks": 1, "edition": 1}
OTHER_RULES = [{"target": 200}, {"scoring": "lowest"}, {"scoring": "wins", "target": 3}]
OTHER_RULES += [{"rounds": 3}, {"edition": 2}, {"wild_dos": 40, "wild_number": 20}, {}, {}, {}]
IDS = [f"{letter}{n}" for letter in "pq" for n in range(10)]  # q3 is p3 under another name
FEBRUARY = Period.around(Span.MONTH, date(2026, 2, 1))


def some_games(rng, number):
    games = []
    for _ in range(number):
        rules = RULES | rng.choice(OTHER_RULES)
        game = random_game(rng, rules, rng.choice([2, 3, 3, 4, 4, 5, 7]), f"g{rng.getrandbits(40)}")
        game["started"] = (EVENING - timedelta(hours=rng.randint(0, 1500))).isoformat()
        if rng.random() < 0.6:  # or few games would be whole enough to hold a margin
            whole = [played for played in game["rounds"] if not played["absent"]]
            game |= {"rounds": whole[: rng.randint(2, 4)], "adjustments": [], "latecomers": []}
        games.append(re.sub(r'"p(\d)"', rng.choice([r'"p\1"', r'"q\1"']), json.dumps(game)))
    people = [{"id": player, "name": player} for player in IDS]
    backup = {"format": "dos-companion", "version": 3, "players": people}
    return load_backup(json.dumps(backup | {"games": list(map(json.loads, games))}).encode())


def change_something(rng, session):
    game, number = rng.choice(list(session.games())), rng.randrange(10)
    match rng.choice(["import", "correct", "delete", "merge", "separate", "play", "undo", "redo"]):
        case "import":
            session.restore(some_games(rng, rng.choice([1, 30])))
        case "correct" if game.rounds:
            session.delete_round(rng.randrange(len(game.rounds)), game.id)
        case "delete":
            session.delete_game(game.id)
        case "merge":
            session.merge(f"q{number}", f"p{number}")
        case "separate":
            for player in [p for p in session.roster.players.values() if p.merged_into][:1]:
                session.apply(players.separate, player.id)
        case "play":
            play_total(start(session, "P1 P2 P3", target=60), "p1", rng.randint(1, 59))
            check(session, Period(), None)
            play_total(session, rng.choice(["p1", "p2"]), rng.randint(1, 90))
        case "undo" if len(session.steps.done) > 1:
            session.undo()
        case "redo" if session.steps.undone:
            session.redo()


def check(session, period, members):
    def in_period(game):
        return (datetime.fromisoformat(game["started"]) - timedelta(hours=5)).date() in period

    statistics = finish(statistics_of(session.stored, period, members))
    places = ranking(statistics.players, session.roster.labels, Measure.SKILL)
    assert (
        {player: (place, figures.skill, figures.results) for place, player, figures in places},
        {(p, one.rival): list(one[2:]) for p in statistics.players for one in statistics.series(p)},
        {
            (player, record.category.name): (record.figure, record.game.id)
            for player in (None, *statistics.players)
            for record in statistics.records.best(player)
        },
    ) == plain_statistics(json.loads(session.backup()), members, in_period)


@pytest.mark.parametrize("seed", range(4))
def test_a_random_history_agrees_with_a_plain_count(seed):
    rng, session = random.Random(seed), open_session(folder := MemoryFolder())
    session.restore(some_games(rng, 110))  # enough for their summaries to be stored
    group = frozenset(IDS[:6])
    for step in range(20):
        with suppress(ChangeError):
            change_something(rng, session)
        check(session, Period(), None)
        check(session, *rng.choice([(FEBRUARY, None), (Period(), group), (FEBRUARY, group)]))
        if step % 7 == 6:
            finish(session.store_summaries())
            check(session := open_session(folder), Period(), None)
