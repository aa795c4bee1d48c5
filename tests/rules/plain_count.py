"""Seeded games as a backup's records, and their results counted with no code of the app's."""

RANKS = ["1", "3", "4", "5", "6", "7", "8", "9", "10", "DOS", "#"]


def random_game(rng, rules, size, game_id):
    seats = [f"p{n}" for n in rng.sample(range(10), size)]
    game = {"id": game_id, "started": "2026-03-01T19:30:00+00:00", "players": seats}
    game |= {"first_dealer": rng.choice(seats), "rules": rules, "rounds": []}
    game["starting_scores"] = {s: rng.randint(1, 20) for s in seats if rng.random() < 0.15}
    ranks = rng.choice([RANKS, ["5", "10"]])  # few values make ties
    for _ in range(rng.randint(0, 9)):
        present = rng.sample(seats, size if rng.random() < 0.6 else rng.randint(2, size))
        played = {"winner": present[0], "left": {}, "points": {}}
        deck = [rank for rank in ranks for _ in range(8 * rules["decks"])]
        rng.shuffle(deck)
        for seat in present[1:]:
            if rng.random() < 0.2 or len(deck) < 2:
                played["points"][seat] = rng.choice([5, 10, 27])
            else:
                played["left"][seat] = [deck.pop() for _ in range(rng.randint(1, 2))]
        game["rounds"].append(played | {"absent": [s for s in seats if s not in present]})
    return game


def count(game):
    """The totals, the winner, the round that decided it, and who had a part."""
    rules, lowest = game["rules"], game["rules"]["scoring"] == "lowest"
    worth = {"DOS": rules["wild_dos"], "#": rules["wild_number"]}
    totals = {seat: game["starting_scores"].get(seat, 0) for seat in game["players"]}
    had_part, winner, decided = set(game["starting_scores"]), None, None
    for number, played in enumerate(game["rounds"], 1):
        had_part |= set(game["players"]) - set(played["absent"])
        hands = dict(played["points"])
        for seat, cards in played["left"].items():
            hands[seat] = sum(worth[card] if card in worth else int(card) for card in cards)
        for seat, points in hands.items():
            totals[seat if lowest else played["winner"]] += points
        if rules["rounds"]:
            ends = number == rules["rounds"]
        else:
            ends = any(total >= rules["target"] for total in totals.values())
        if ends and decided is None:
            best = (min if lowest else max)(totals[seat] for seat in had_part)
            first = [seat for seat in had_part if totals[seat] == best]
            decided, winner = number, first[0] if len(first) == 1 else None
    return totals, winner, decided, had_part
