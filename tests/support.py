"""What several folders of tests share."""

import errno
import json
import subprocess
import sys
from contextlib import nullcontext
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

from dos_app.session import Session
from dos_rules import Game, HouseRules, Round, parse_cards
from dos_storage import DiskFolder, Store
from dos_storage.model import Player

CASES = Path(__file__).parent / "cases"
SIMULATED = CASES / "simulated-backup.json"
EVENING = datetime(2026, 3, 1, 19, 30, tzinfo=UTC)


class MemoryFolder:
    """A folder whose writes can be made to fail, after `writes_left` more."""

    def __init__(self):
        self.files = {}
        self.reads = []
        self.writes_left = None

    def names(self):
        return list(self.files)

    def read(self, name):
        self.reads.append(name)
        return self.files.get(name)

    def write(self, name, data):
        if self.writes_left == 0:
            raise OSError(errno.ENOSPC, "No space left on device")
        if self.writes_left:
            self.writes_left -= 1
        self.files[name] = data

    def lock(self):
        return nullcontext()


_minutes = count()


def open_session(folder):
    """As after a restart. Its clock moves on a minute each time it is read."""
    store = Store(DiskFolder(folder) if isinstance(folder, Path) else folder)
    return Session(store, lambda: EVENING + timedelta(minutes=next(_minutes)))


def ranks(text):
    return tuple(card.rank for card in parse_cards(text))


def game_of(seats="ana ben cy", *totals, **fields):
    """`totals` are (winner, points) pairs."""
    seated = tuple(seats.split())
    rounds = tuple(Round(winner, total=points) for winner, points in totals)
    return Game(
        **{"id": "g", "started": EVENING, "seats": seated, "first_dealer": seated[0]} | fields,
        rounds=rounds,
    )


def start(session, names="Ana Ben Cy", **rules):
    """Each player's id is their name in lower case."""
    players = [Player(name.lower(), name) for name in names.split()]
    session.start_game(players, players[0].id, HouseRules(**rules))
    return session


def enter(session, winner, **hands):
    session.went_out(winner)
    for player, cards in hands.items():
        session.pick_hand(player)
        for rank in ranks(cards):
            session.add_card(rank)


def play(session, winner, **hands):
    enter(session, winner, **hands)
    return session.save_round(allow_empty=True)


def play_total(session, winner, points):
    session.went_out(winner)
    session.type_total(True)
    for digit in str(points):
        session.add_digit(int(digit))
    return session.save_round()


def many_games(number, prefix="m"):
    """A backup of the simulated games, repeated under new ids, ten to an evening."""
    backup = json.loads(SIMULATED.read_bytes())
    sample = backup["games"]
    backup["games"] = [
        sample[n % len(sample)]
        | {"id": f"{prefix}{n}", "started": (EVENING - timedelta(hours=2.4 * n)).isoformat()}
        for n in range(number)
    ]
    return json.dumps(backup).encode()


COMMAND = [sys.executable, "-m", "dos_app"]


def run(*arguments, **options):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, **options)
