"""A game as a plain dictionary, and what follows from it, worked out with no code of the app's."""

from copy import deepcopy

COPIES = {"1": 12, "7": 8, "DOS": 12, "#": 8}  # in one deck, of the cards that the model plays


def new_game(seats, rules, dealer, day, out=(), starting=(), final=()):
    people = {"seats": list(seats), "out": set(out), "late": set(), "dealer": dealer, "next": None}
    scores = {"starting": dict(starting), "final": dict(final), "rounds": []}
    ending = {"ended": False, "raised from": None, "extended from": None}
    return {"rules": dict(rules), "day": day, "note": "", **people, **scores, **ending}


def present(game, absent):
    return [seat for seat in game["seats"] if seat not in absent]


def playing(game):
    return present(game, game["out"])


def hands(played):
    return {*played["cards"], *played["typed"]}


def copies_held(played, card):
    return sum(cards.count(card) for cards in played["cards"].values())


def totals(game, after_round=None):
    rules = game["rules"]
    worth = {"1": 1, "7": 7, "DOS": rules["wild_dos"], "#": rules["wild_number"]}
    counted = {seat: (game["final"] or game["starting"]).get(seat, 0) for seat in game["seats"]}
    for played in game["rounds"][:after_round]:
        counted[played["winner"]] += played["total"] or 0
        for seat in hands(played):
            points = played["typed"].get(seat) or sum(map(worth.get, played["cards"][seat]))
            counted[seat if rules["scoring"] == "lowest" else played["winner"]] += points
    return counted


def last_round(game):
    """The number of the round that ended the game, or None."""
    rules = game["rules"]
    for number in range(1, len(game["rounds"]) + 1):
        top = max(totals(game, number).values())
        if number == rules["rounds"] or (not rules["rounds"] and top >= rules["target"]):
            return number
    return None


def is_over(game):
    return bool(game["ended"] or game["final"] or last_round(game))


def is_blank(game):
    return not (game["rounds"] or is_over(game) or game["note"] or game["starting"])


def winner(game):
    """None for a tie, and for a game that goes on."""
    rounds = game["rounds"][: last_round(game)]
    took_part = {*game["final"], *game["starting"]}.union(
        *(present(game, played["absent"]) for played in rounds)
    )
    scores = {seat: n for seat, n in totals(game, len(rounds)).items() if seat in took_part}
    best = (min if game["rules"]["scoring"] == "lowest" else max)(scores.values(), default=0)
    leaders = [seat for seat in scores if scores[seat] == best]
    return leaders[0] if is_over(game) and len(leaders) == 1 else None


def dealers(game):
    """Who dealt each round, and last, who deals the next."""
    due, dealt = game["dealer"], []
    for played in game["rounds"]:
        dealt.append(first_present(game, played["dealer"] or due, played["absent"]))
        seats = game["seats"]
        left = seats[(seats.index(dealt[-1]) + 1) % len(seats)]
        due = left if game["rules"]["deal"] == "left" else played["winner"]
    return [*dealt, first_present(game, game["next"] or due, game["out"])]


def first_present(game, seat, absent):
    clockwise = (game["seats"] * 2)[game["seats"].index(seat) :]
    return next(other for other in clockwise if other not in absent)


def keep_dealers(game, dealt):
    """After a change of seats, note each earlier dealer whom the rule would no longer name."""
    for index, played in enumerate(game["rounds"]):
        if dealers(game)[index] != dealt[index] and dealt[index] in game["seats"]:
            played["dealer"] = dealt[index]


def seat_late(game, seat):
    game["seats"].append(seat)
    game["late"] |= {seat} if game["rounds"] else set()
    for played in game["rounds"]:
        played["absent"] |= {seat}


def unextended(game):
    """The game without any extra rounds that were granted."""
    if game["extended from"] is None:
        return game
    rules = game["rules"] | {"rounds": game["extended from"] or None}
    return game | {"rules": rules, "extended from": None}


def tie_being_settled(game):
    """How the tie came about for which the game was extended: "played", "ended" or None."""
    if game["extended from"] is None:
        return None
    before, granted = unextended(game), game["rules"]["rounds"]
    if last_round(before) and not winner(before):
        return "ended" if game["ended"] else "played"
    if granted > len(game["rounds"]) + 1 or game["raised from"] == game["rules"]["target"]:
        return None
    ended = before | {"rounds": game["rounds"][: granted - 1], "ended": True}
    return None if last_round(ended) or winner(ended) else "ended"


def corrected(before, after):
    """A correction that takes a tie away also takes away the rounds granted to settle it."""
    if (tie := tie_being_settled(before)) and tie != tie_being_settled(after):
        return unextended(after) | {"ended": tie == "ended"}
    return after


def renamed(value, names):
    """A copy of a game, or of a part of one, with these players in place of others."""
    if isinstance(value, dict):
        return {names.get(key, key): renamed(part, names) for key, part in value.items()}
    if isinstance(value, list | set):
        return type(value)(renamed(part, names) for part in value)
    return names.get(value, deepcopy(value))
