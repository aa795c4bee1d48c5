"""The ranking, series and records of a backup's games, counted with no code of the app's."""

from collections import Counter, defaultdict
from fractions import Fraction

from tests.rules.plain_count import count, gains, team_of

USUAL_RULES = {"scoring": "winner", "missed": "free", "rounds": None, "edition": 1}


def filled(game):
    """The game with every optional field that the plain count reads."""
    blank = {"starting_scores": {}, "head_starts": {}, "latecomers": [], "adjustments": []}
    rounds = [{"left": {}, "points": {}, "absent": []} | played for played in game["rounds"]]
    for played in rounds:
        if "total" in played:
            played["points"] = {"all the others": played["total"]}
    return blank | game | {"rules": USUAL_RULES | game["rules"], "rounds": rounds}


def plain_statistics(backup, members=None, wanted=lambda game: True):
    person = {player["id"]: player.get("merged_into", player["id"]) for player in backup["players"]}
    played, wins, chances, rounds_won, run = (Counter() for _ in range(5))
    series, results = defaultdict(lambda: [0, 0, 0]), defaultdict(list)
    figures = defaultdict(list)  # by player and category: (kind, figure, game), oldest first
    kinds = defaultdict(Counter)  # how many games of each kind, by player; None is everyone
    for game in map(filled, filter(wanted, backup["games"])):
        _totals, winners, decided, had_part = count(game)
        at_table = had_part or game["players"]
        if members and sum(person[seat] in members for seat in at_table) <= len(at_table) / 2:
            continue
        counted = [seat for seat in had_part if not members or person[seat] in members]
        feats = list(_feats(game, winners, decided))
        for kind in {kind for *_, kind, _figure in feats}:
            for player in (None, *(person[seat] for seat in counted)):
                kinds[player][kind] += 1
        for seat, category, kind, figure in feats:
            if seat in counted:
                figures[person[seat], category].append((kind, figure, game["id"]))
        sides = {frozenset(team_of(game, seat)) for seat in had_part}
        for seat in counted if decided else ():
            player, won = person[seat], seat in winners
            played[player] += 1
            wins[player] += won
            results[player].append(won)
            chances[player] += Fraction(1, len(sides)) if winners else 0
            rounds_won[player] += sum(one["winner"] == seat for one in game["rounds"])
            run[player] = run[player] + 1 if won else 0
            if run[player] > 1:
                figures[player, "STREAK"].append(((), run[player], game["id"]))
            for rival in set(counted) - set(team_of(game, seat)):
                for place, counts in enumerate((won, rival in winners, True)):
                    series[player, person[rival]][place] += counts
    merit = {p: (100 * Fraction(wins[p] + 3) / (chances[p] + 3), rounds_won[p]) for p in played}
    ranking = {
        p: (1 + sum(other > merit[p] for other in merit.values()), merit[p][0], results[p])
        for p in played
    }
    order = {game["id"]: number for number, game in enumerate(backup["games"])}
    return ranking, dict(series), _records(figures, kinds, order)


def _feats(game, winners, decided):
    """(seat, category, kind, figure) for all that could be a record, other than streaks."""
    rules, rounds = game["rules"], game["rounds"]
    kind = (*(rules[k] for k in ("scoring", "edition", "wild_dos", "wild_number")), "teams" in game)
    kind += (len(game["players"]) > 6,)
    for one in rounds if rules["scoring"] == "winner" else ():
        if points := gains(game, one, set())[one["winner"]]:
            yield one["winner"], "BIGGEST_ROUND", (*kind, 0, 0, False), points
    is_whole = decided == len(rounds) and not any(one["absent"] for one in rounds)
    if not (winners and is_whole) or game["adjustments"] or rules["scoring"] == "wins":
        return
    length = (0, rules["rounds"]) if rules["rounds"] else (rules["target"], 0)
    kind, sign = (*kind, *length, bool(game["head_starts"])), 1 - 2 * (rules["scoring"] == "lowest")
    leads = []
    for number in range(1, decided + 1):
        totals = count(game | {"rounds": rounds[:number]})[0]
        others = (sign * total for seat, total in totals.items() if seat not in winners)
        leads.append(sign * totals[min(winners)] - max(others))
    for seat in winners:
        yield seat, "WIDEST_WIN", kind, leads[-1]
        yield seat, "NARROWEST_WIN", kind, leads[-1]
        if min(leads) <= -20:
            yield seat, "COMEBACK", kind, -min(leads)


def _records(figures, kinds, order):
    """Each category's (figure, game) by player, and for everyone, from the most played kind."""
    everyone = defaultdict(list)
    for (_player, category), found in figures.items():
        everyone[None, category] += found
    records = {}
    for (player, category), found in (figures | everyone).items():
        plain = (
            "winner",
            1,
            20,
            40,
            False,
            False,
            0 if category == "BIGGEST_ROUND" else 200,
            0,
            False,
        )
        usual = max((kinds[player][kind], kind == plain, kind) for kind, *_ in found)[-1]
        sign = 1 if category == "NARROWEST_WIN" else -1
        best = min((sign * n, order[game], game) for kind, n, game in found if kind == usual)
        records[player, category] = abs(best[0]), best[2]
    return records
