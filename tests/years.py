"""A seeded year of games in two circles, among players of unequal strength and attendance."""

import random
from datetime import timedelta

FAMILY = ["Dad", "Mum", "Mia", "Leo", "Priya"]
OFFICE = ["Dad", "Omar", "Jules", "Kim"]
OTHERS = ["Grandma", "Ángel", "Bartholomew", "Zoe", "Sam", "Noor", "Wei", "Eli", "Ivy", "Raj"]
NAMES = [*FAMILY, *OFFICE[1:], *OTHERS, "Anna-Katharina", "Tom"]
STRENGTH = {"Priya": 1.4, "Kim": 1.5}  # the others have 1
RULES = {"target": 200, "wild_dos": 20, "wild_number": 40, "deal": "winner"}
RANKS = ["1", "3", "4", "5", "6", "7", "8", "9", "10", "DOS", "#"]
WORTH = {"DOS": 20, "#": 40}


def year_of_games(last, games=150, players=8):
    """A backup of games in the year of `last`, up to that time. Dad plays them all."""
    rng, names = random.Random(23), NAMES[:players]
    circles = [FAMILY, FAMILY, OFFICE] if players == 8 else [names]
    apart = (last - last.replace(month=1, day=1)) / games
    records = []
    for number in range(games):
        others = [name for name in circles[number % len(circles)] if name != "Dad"]
        seats = ["Dad", *rng.sample(others, min(len(others), rng.randint(2, 3)))]
        started = last - (games - 1 - number) * apart - timedelta(minutes=1)
        records.append(_game(rng, f"y{number}", started, seats))
    people = [{"id": name.lower(), "name": name} for name in names]
    return {"format": "dos-companion", "version": 3, "players": people, "games": records}


def _game(rng, game_id, started, names):
    seats, rounds = [name.lower() for name in names], []
    totals = dict.fromkeys(seats, 0)
    while max(totals.values()) < RULES["target"]:
        (winner,) = rng.choices(seats, [STRENGTH.get(name, 1) for name in names])
        left = {seat: rng.sample(RANKS, rng.randint(1, 3)) for seat in seats if seat != winner}
        totals[winner] += sum(WORTH.get(r) or int(r) for hand in left.values() for r in hand)
        rounds.append({"winner": winner, "left": left})
    game = {"id": game_id, "started": started.isoformat(), "players": seats}
    return game | {"first_dealer": seats[0], "rules": RULES, "rounds": rounds}
