"""What several folders of tests share."""

import errno
import json
import subprocess
import sys
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

import pytest

from dos_app.session import entry, games
from dos_app.words.errors import reason
from dos_rules import Game, HouseRules, Round, parse_cards
from dos_rules.errors import ChangeError
from dos_rules.statistics.counting import Statistics
from dos_rules.statistics.summary import summarize
from dos_storage import DiskFolder
from dos_storage.exchange.any_file import read_file
from dos_storage.exchange.incoming import Options
from dos_storage.formats.shelf_names import SHELF_NAME
from dos_storage.model.players import Player
from dos_storage.work import finish
from tests.keeper import Keeper

CASES = Path(__file__).parent / "cases"
SIMULATED = CASES / "simulated-backup.json"
EVENING = datetime(2026, 3, 1, 19, 30, tzinfo=UTC)


class MemoryFolder:
    """Its writes fail after `writes_left` more, and so do the reads that `unreadable` picks."""

    def __init__(self, files=()):
        self.files = dict(files)
        self.reads = []
        self.writes_left = None
        self.unreadable = lambda name: False

    def names(self):
        self._check("the list of files")
        return list(self.files)

    def read(self, name):
        self.reads.append(name)
        self._check(name)
        return self.files.get(name)

    def stamp(self, name):
        self._check(name)
        return self.files.get(name)

    def write(self, name, data):
        self._count_write()
        self.files[name] = data

    def delete(self, name):
        self._count_write()
        self.files.pop(name, None)

    def lock(self):
        return nullcontext()

    def _check(self, name):
        if self.unreadable(name):
            raise OSError(errno.EIO, "Input/output error")

    def _count_write(self):
        if self.writes_left == 0:
            raise OSError(errno.ENOSPC, "No space left on device")
        if self.writes_left:
            self.writes_left -= 1


_ticks = count()


def open_session(folder, clock=None):
    """As after a restart. Its clock moves on a minute each time it is read."""
    folder = DiskFolder(folder) if isinstance(folder, Path) else folder
    return Keeper(folder, clock or (lambda: EVENING + timedelta(minutes=next(_ticks))))


@contextmanager
def refused(words):
    with pytest.raises(ChangeError) as caught:
        yield
    assert words in reason(caught.value)


def contents(session):
    """All that the user has made, in a form that can be compared."""
    stored = session.stored
    return {
        "games": {game.id: game for game in stored.games()},
        "on the table": stored.game,
        "half entered": {draft.key: draft.result for draft in stored.table.half_entered},
        "players": dict(stored.roster.players),
        "groups": {g.id: (g.name, g.players) for g in stored.roster.groups.values()},
        "settings": stored.roster.settings,
        "deleted": dict(stored.deleted()),
        "copies": dict(stored.copies()),
    }


def read(data, **options):
    return finish(read_file(data, Options(**options), EVENING))


def load_backup(data):
    return read(data).backup


def shelves(folder):
    return sorted(filter(SHELF_NAME.fullmatch, folder.files))


def ranks(text):
    return tuple(card.rank for card in parse_cards(text))


def game_of(seats="ana ben cy", *totals, **fields):
    """`totals` are (winner, points) pairs."""
    seated = tuple(seats.split())
    rounds = tuple(
        Round(winner, total=points, id=f"r{n}") for n, (winner, points) in enumerate(totals, 1)
    )
    return Game(
        **{"id": "g", "started": EVENING, "seats": seated, "first_dealer": seated[0]} | fields,
        rounds=rounds,
    )


def statistics_of(games, person=lambda player: player, members=None):
    """`games` are oldest first."""
    statistics = Statistics(person, members)
    for game in games:
        statistics.add(summarize(game))
    return statistics


def start(session, names="Ana Ben Cy", teams=(), head_starts=None, **rules):
    """Each player's id is their name in lower case."""
    players = [Player(name.lower(), name) for name in names.split()]
    session.apply(
        games.start,
        players,
        players[0].id,
        HouseRules(**rules),
        {},
        session.now(),
        teams,
        head_starts,
    )
    return session


def enter(session, winner, **hands):
    session.went_out(winner)
    for player, cards in hands.items():
        for rank in ranks(cards):
            session.add_card(rank, player)


def play(session, winner, **hands):
    enter(session, winner, **hands)
    return session.save_round()


def play_total(session, winner, points):
    session.went_out(winner)
    session.on_keypad(entry.type_total, True)
    for digit in str(points):
        session.on_keypad(entry.add_digit, int(digit))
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
