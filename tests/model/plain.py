"""A game as a plain dictionary, and what follows from it, worked out with no code of the app's."""

from collections import Counter
from copy import deepcopy

COPIES = {"1": 12, "7": 8, "DOS": 12, "#": 8}  # in one deck, of the cards that the model plays


def new_game(seats, rules, dealer, day, out=(), starting=(), final=(), teams=(), ahead=()):
    """Its `teams` leave out those who play alone, and `given` has the penalties and bonuses."""
    people = {"seats": list(seats), "out": set(out), "late": set(), "dealer": dealer, "next": None}
    scores = {"starting": dict(starting), "final": dict(final), "rounds": []}
    extras = {"teams": partnerships(teams), "ahead": dict(ahead), "given": []}
    ending = {"ended": False, "raised from": None, "extended from": None}
    return {"rules": dict(rules), "day": day, "note": "", **people, **scores, **extras, **ending}


def partnerships(teams):
    return {frozenset(team) for team in teams if len(team) > 1}


def team_of(game, seat):
    return next((team for team in game["teams"] if seat in team), frozenset([seat]))


def opponents(game, seat, absent):
    return present(game, {*absent, *team_of(game, seat)})


def enough_play(game, absent):
    return len({team_of(game, seat) for seat in present(game, absent)}) > 1


def helping(rules, points):
    """The points to add for an advantage of this size, or the other way round."""
    return -points if rules["scoring"] == "lowest" else points


def for_new_game(rules):
    return rules | {"missed": "worst" if rules["scoring"] == "lowest" else "free"}


def begins_below_target(game):
    points = [*game["starting"].values(), *game["ahead"].values(), *totals(game, 0).values()]
    return bool(game["rules"]["rounds"]) or max(points) < game["rules"]["target"]


def present(game, absent):
    return [seat for seat in game["seats"] if seat not in absent]


def playing(game):
    return present(game, game["out"])


def hands(played):
    return {*played["cards"], *played["typed"]}


def copies_held(played, card):
    return sum(cards.count(card) for cards in played["cards"].values())


def gains(game, index):
    rules, played = game["rules"], game["rounds"][index]
    worth = {"1": 1, "7": 7, "DOS": rules["wild_dos"], "#": rules["wild_number"]}
    partners = team_of(game, played["winner"])
    left = {
        seat: played["typed"].get(seat) or sum(map(worth.get, played["cards"][seat]))
        for seat in hands(played) - partners
    }
    if rules["scoring"] == "wins":
        return {played["winner"]: 1}
    if rules["scoring"] == "winner":
        return {played["winner"]: played["total"] or sum(left.values())}
    not_yet_joined = game["late"].intersection(*(r["absent"] for r in game["rounds"][: index + 1]))
    missed = played["absent"] - partners - not_yet_joined if rules["missed"] == "worst" else ()
    return left | dict.fromkeys(missed, max(left.values(), default=0))


def totals(game, after_round=None):
    """Each player's side's total now, or as that round ended and before any penalty after it."""
    own, rounds = Counter(game["final"] or game["starting"]), len(game["rounds"][:after_round])
    own.update(game["ahead"])
    for index in range(rounds):
        own.update(gains(game, index))
    for player, points, after, _reason in game["given"]:
        own[player] += points if after < rounds + (after_round is None) else 0
    return {seat: sum(own[member] for member in team_of(game, seat)) for seat in game["seats"]}


def took_part(game, rounds):
    partners = (member for seat in game["starting"] for member in team_of(game, seat))
    return {*game["final"], *game["starting"], *(game["ahead"] if rounds else partners)}.union(
        *(present(game, played["absent"]) for played in game["rounds"][:rounds])
    )


def last_round(game):
    """The number of the round that ended the game, or None."""
    rules = game["rules"]
    for number in range(1, len(game["rounds"]) + 1):
        top = max(map(totals(game, number).get, took_part(game, number)))
        if number == rules["rounds"] or (not rules["rounds"] and top >= rules["target"]):
            return number
    return None


def is_over(game):
    return bool(game["ended"] or game["final"] or last_round(game))


def is_blank(game):
    return not (
        is_over(game) or any(game[part] for part in ("rounds", "note", "starting", "given"))
    )


def winners(game):
    """There are none for a tie, or for a game that goes on."""
    final = totals(game, last := last_round(game))
    scores = {seat: final[seat] for seat in took_part(game, last or len(game["rounds"]))}
    best = (min if game["rules"]["scoring"] == "lowest" else max)(scores.values(), default=0)
    leaders = {seat for seat in scores if scores[seat] == best}
    is_one_side = len({team_of(game, seat) for seat in leaders}) == 1
    return leaders if is_over(game) and is_one_side else set()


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
    if last_round(before) and not winners(before):
        return "ended" if game["ended"] else "played"
    if granted > len(game["rounds"]) + 1 or game["raised from"] == game["rules"]["target"]:
        return None
    ended = before | {"rounds": game["rounds"][: granted - 1], "ended": True}
    given = game["given"]  # the last of them may have come after the early end
    for count in range(sum(one[2] < granted - 1 for one in given), len(given) + 1):
        if not (last_round(then := ended | {"given": given[:count]}) or winners(then)):
            return "ended"
    return None


def corrected(before, after):
    """A correction that takes a tie away also takes away the rounds granted to settle it."""
    if (tie := tie_being_settled(before)) and tie != tie_being_settled(after):
        return unextended(after) | {"ended": tie == "ended"}
    return after


def renamed(value, names):
    """A copy of a game, or of a part of one, with these players in place of others."""
    if isinstance(value, dict):
        return {names.get(key, key): renamed(part, names) for key, part in value.items()}
    if isinstance(value, list | set | frozenset):
        return type(value)(renamed(part, names) for part in value)
    return names.get(value, deepcopy(value))
