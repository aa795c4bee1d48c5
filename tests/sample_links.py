"""Links to games of every kind, for the tests and the benchmark of a guest's page."""

import zlib
from dataclasses import replace
from datetime import timedelta

from dos_rules import HouseRules, Scoring
from dos_storage.exchange.backup import Backup
from dos_storage.exchange.link import wrapping
from dos_storage.exchange.link.sending import as_link, parcel_of
from dos_storage.model.players import Player, Roster
from dos_storage.work import finish
from tests.support import EVENING, MemoryFolder, game_of, open_session

SEATS = "mia leo grandma dad"
ROUNDS = [("mia", 81), ("leo", 96), ("grandma", 43), ("mia", 61)]
TEAMS = (("mia", "grandma"), ("leo", "dad"))
KINDS = {
    "playing": game_of(SEATS, *ROUNDS),
    "not begun": game_of(SEATS),
    "won": game_of(SEATS, *ROUNDS, ("mia", 70)),
    "teams": game_of(SEATS, *ROUNDS, ("mia", 70), teams=TEAMS),
    "lowest": game_of(
        "mia leo",
        final_scores={"mia": 210, "leo": -5},
        rules=HouseRules(scoring=Scoring.LOWEST),
    ),
    "wins": game_of(
        "mia leo", *[("leo", None)] * 2, rules=HouseRules(target=3, scoring=Scoring.WINS)
    ),
    "fixed": game_of("mia leo", *ROUNDS[:2], rules=HouseRules(rounds=5)),
    "tied": game_of("mia leo dad", ("mia", 30), ("leo", 30), rules=HouseRules(rounds=2)),
    "no scores": game_of("mia leo", named_winners=("leo",)),
}


def link_to(address, *games, **names):
    """A player's name is their id with a capital, unless `names` has another."""
    games = [replace(game, id=f"g{number}") for number, game in enumerate(games)]
    seats = dict.fromkeys(seat for game in games for seat in game.seats)
    roster = Roster().with_players(Player(seat, names.get(seat, seat.title())) for seat in seats)
    (session := open_session(MemoryFolder())).restore(Backup(roster, tuple(games)))
    parcel = finish(parcel_of(session.stored, [game.id for game in games]))
    return as_link(parcel, address, EVENING + timedelta(minutes=71))


def link_holding(address, unpacked):
    """A whole link with these bytes inside, whatever they are and however many."""
    packed = zlib.compress(unpacked, 9, wbits=-zlib.MAX_WBITS)
    head = wrapping._HEAD.pack(len(packed), zlib.crc32(packed))
    return f"{address}#DOS1-{wrapping._spelled(head + packed)}"
