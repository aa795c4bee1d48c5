"""Two phones may score one game at once, or two games that happen to come out alike."""

from datetime import timedelta

import pytest

from dos_app.session import entry
from dos_rules import Scoring
from tests.support import EVENING, MemoryFolder, load_backup, open_session, start


def phone_with_round_wins(minutes):
    times = (EVENING + timedelta(minutes=minutes + 3 * n) for n in range(99))
    session = open_session(MemoryFolder(), lambda: next(times))
    start(session, "Ana Ben", scoring=Scoring.WINS, target=3)
    for winner in ("ana", "ben", "ana", "ana"):
        session.on_table(entry.win_round, winner, session.now())
    return session


@pytest.mark.parametrize(("minutes_apart", "games"), [(1, 1), (40, 2)])
def test_games_of_round_wins_are_one_only_if_they_were_played_at_once(minutes_apart, games):
    ours, theirs = phone_with_round_wins(0), phone_with_round_wins(minutes_apart)
    ours.restore(load_backup(theirs.backup()))
    assert len(list(ours.games())) == games
