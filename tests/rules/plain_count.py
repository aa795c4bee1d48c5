"""Seeded games as a backup's records, and their results counted with no code of the app's."""

RANKS = ["1", "3", "4", "5", "6", "7", "8", "9", "10", "DOS", "#"]


def random_game(rng, rules, size, game_id):
    seats = [f"p{n}" for n in rng.sample(range(10), size)]
    game = {"id": game_id, "started": "2026-03-01T19:30:00+00:00", "players": seats}
    game |= {"first_dealer": rng.choice(seats), "rules": rules, "rounds": []}
    most = rules["target"] // 3
    for field in ("starting_scores", "head_starts"):
        given = {s: rng.randint(1, most) * rng.choice([1, 1, -1]) for s in seats}
        game[field] = {seat: points for seat, points in given.items() if rng.random() < 0.1}
    if size > 2 and rng.random() < 0.5:
        number = rng.randint(2, size - 1)
        places = rng.sample([n % number for n in range(size)], size)
        teams = [[s for s, n in zip(seats, places, strict=True) if n == t] for t in range(number)]
        game["teams"] = teams
    late = seats[-1] if size > 3 and rng.random() < 0.3 else None
    for number in range(rng.randint(0, 9)):
        here = [seat for seat in seats if seat != late or number > 1]
        present = rng.sample(here, len(here) if rng.random() < 0.6 else rng.randint(2, len(here)))
        if not set(present) <= set(team_of(game, present[0])):
            absent = [seat for seat in seats if seat not in present]
            game["rounds"].append(random_round(rng, rules, present) | {"absent": absent})
    game["latecomers"] = [late] if late else []
    game["adjustments"] = [
        {"player": rng.choice(seats), "points": rng.choice([-most, most, -1]), "after": after}
        for after in range(len(game["rounds"]) + 1)
        if rng.random() < 0.15
    ]
    return game


def random_round(rng, rules, present):
    if rules["scoring"] == "wins":
        return {"winner": present[0]}
    played = {"winner": present[0], "left": {}, "points": {}}
    ranks = rng.choice([RANKS, ["5", "10"]])  # few values make ties
    deck = [rank for rank in ranks for _ in range(8 * rules["decks"])]
    rng.shuffle(deck)
    for seat in present[1:]:  # a partner's hand too, which must count for nobody
        if rng.random() < 0.2 or len(deck) < 2 or rules["edition"] == 2:
            played["points"][seat] = rng.choice([5, 10, 27])
        else:
            played["left"][seat] = [deck.pop() for _ in range(rng.randint(1, 2))]
    return played


def team_of(game, seat):
    return next((team for team in game.get("teams", []) if seat in team), [seat])


def gains(game, played, not_yet_joined):
    """The points that a round gives to each player."""
    rules, partners = game["rules"], team_of(game, played["winner"])
    if rules["scoring"] == "wins":
        return {played["winner"]: 1}
    worth = {"DOS": rules["wild_dos"], "#": rules["wild_number"]}
    hands = dict(played["points"])
    for seat, cards in played["left"].items():
        hands[seat] = sum(worth[card] if card in worth else int(card) for card in cards)
    hands = {seat: points for seat, points in hands.items() if seat not in partners}
    if rules["scoring"] == "winner":
        return {played["winner"]: sum(hands.values())}
    if rules["missed"] == "worst":
        missing = set(played["absent"]) - set(partners) - not_yet_joined
        hands |= dict.fromkeys(missing, max(hands.values()))
    return hands


def count(game):
    """Each player's total, the winners, the round that decided it, and who had a part."""
    rules, seats = game["rules"], game["players"]
    own = {s: game["starting_scores"].get(s, 0) + game["head_starts"].get(s, 0) for s in seats}
    had_part, winners, decided = set(game["starting_scores"]), set(), None
    not_yet_joined = set(game["latecomers"])

    def totals():
        return {seat: sum(own[member] for member in team_of(game, seat)) for seat in seats}

    def adjust(after):
        for given in game["adjustments"]:
            own[given["player"]] += given["points"] if given["after"] == after else 0

    adjust(0)
    if not game["rounds"]:
        had_part = {member for seat in had_part for member in team_of(game, seat)}
    for number, played in enumerate(game["rounds"], 1):
        had_part |= set(seats) - set(played["absent"]) | set(game["head_starts"])
        not_yet_joined &= set(played["absent"])
        for seat, points in gains(game, played, not_yet_joined).items():
            own[seat] += points
        now = {seat: totals()[seat] for seat in had_part}
        ends = (
            number == rules["rounds"] if rules["rounds"] else max(now.values()) >= rules["target"]
        )
        if ends and decided is None:
            best = (min if rules["scoring"] == "lowest" else max)(now.values())
            first = {seat for seat in now if now[seat] == best}
            decided, winners = number, first if first <= set(team_of(game, min(first))) else set()
        adjust(number)
    return totals(), winners, decided, had_part
