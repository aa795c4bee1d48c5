"""Moves that start, end, resume and delete games, and change who sits at the table."""

from datetime import timedelta

from dos_app.session import corrections, games, seats
from dos_rules import HouseRules
from dos_rules.scoring import Deal, Missed, Scoring
from dos_storage.model.players import Player
from tests.model import plain
from tests.model.moves import pick
from tests.model.side import PEOPLE
from tests.support import EVENING

# The values of each house rule. Games are short, so that many of them end.
HOUSE_RULES = {
    "target": [40, 90],
    "wild_dos": [20, 7],
    "wild_number": [40, 50],
    "deal": list(Deal),
    "scoring": [*Scoring, Scoring.WINNER, Scoring.LOWEST],  # round wins need no keypad
    "rounds": [None, None, 1, 3],
    "decks": [1, 2],
    "missed": list(Missed),
    "edition": [1, 1, 1, 2],
}
TODAY = EVENING.date()


def any_rules(rng):
    rules = {rule: rng.choice(values) for rule, values in HOUSE_RULES.items()}
    return rules | ({"target": rng.choice([2, 3])} if rules["scoring"] == "wins" else {})


def any_teams(rng, seated):
    """Two or more sides, of which any may be one player. Half of the games have no teams."""
    if len(seated) < 3 or rng.random() < 0.5:
        return []
    shuffled, number = rng.sample(seated, len(seated)), rng.randint(2, len(seated) - 1)
    return [tuple(shuffled[first::number]) for first in range(number)]


def seat_in_form(game, seat, was=None):
    """A seat of the model's game, as the form for a correction or a past game gives it."""
    score = (game["final"] or game["starting"]).get(seat, 0)
    team = min(map(game["seats"].index, plain.team_of(game, seat)))
    ahead = plain.helping(game["rules"], game["ahead"].get(seat, 0))
    return corrections.Seat(Player(seat, seat), score, was, team=team, head_start=ahead)


def any_past_day(rng):
    return TODAY - timedelta(days=rng.choice([1, 40, 400]))


def any_first_points(rng, seated, rules):
    """Starting scores or head starts."""
    return {seat: 1 if rules["scoring"] == "wins" else 7 for seat in seated if rng.random() < 0.15}


def start(side, rng):
    seated, rules = rng.sample(PEOPLE, rng.choice([2, 3, 3, 4])), any_rules(rng)
    dealer, scores = rng.choice(seated), any_first_points(rng, seated, rules)
    teams, helps = any_teams(rng, seated), any_first_points(rng, seated, rules)
    people, had_work = [Player(seat, seat) for seat in seated], side.is_entering(side.game_id)
    setup = people, dealer, HouseRules(**rules), scores, side.session.now(), teams, helps
    ahead = {seat: plain.helping(rules, points) for seat, points in helps.items()}
    rules = plain.for_new_game(rules)
    game = plain.new_game(seated, rules, dealer, TODAY, starting=scores, teams=teams, ahead=ahead)
    if side.apply(
        side.can_sit_together(seated) and plain.begins_below_target(game), games.start, *setup
    ):
        if side.game or side.model.done or side.model.undone:
            side.step()
        side.state.tokens = side.tokens()
        side.put_on_list(seated)
        _begin(side, game, had_work)


def _begin(side, game, had_work):
    side.state.games[new := side.session.game.id] = game
    side.model.mark(new)
    side.leave_table(new, had_work)


def add_a_past_game(side, rng):
    scores = {seat: rng.choice([0, 30, 95]) for seat in rng.sample(PEOPLE, rng.choice([2, 3]))}
    seated, rules, day = list(scores), any_rules(rng), any_past_day(rng)
    game = plain.new_game(seated, rules, seated[0], day, final=scores, teams=any_teams(rng, seated))
    table = [seat_in_form(game, seat) for seat in seated]
    past = corrections.Setup(table, HouseRules(**rules), day), "", side.session.now()
    if side.apply(side.can_sit_together(seated), corrections.add_past_game, *past):
        side.step()
        side.put_on_list(seated)
        new = side.session.steps.next(undo=True).game_id
        side.state.games[new] = game
        side.model.mark(new)


def rematch(side, rng):
    if (game_id := pick(rng, side.listed())) is None:
        return
    game, had_work = side.state.games[game_id], side.is_entering(side.game_id)
    side.apply(True, games.rematch, game_id, side.session.now())
    side.step()
    rules = plain.unextended(game)["rules"]
    rules = plain.for_new_game(rules) | {"target": game["raised from"] or rules["target"]}
    again = plain.new_game(game["seats"], rules, plain.dealers(game)[-1], TODAY, game["out"])
    again |= {"teams": game["teams"], "ahead": game["ahead"]}
    people = {seat: side.state.person(seat) for seat in game["seats"]}
    _begin(side, plain.renamed(again, people), had_work)


def play_on(side, rng):
    """To a higher target, or for more rounds, which is also how a tie is settled."""
    if (game_id := pick(rng, side.listed())) is None:
        return
    game, had_work = side.state.games[game_id], side.is_entering(side.game_id)
    rules, raised_from, extended_from = game["rules"], game["raised from"], None
    if rng.random() < 0.5:
        stages = [None, *range(len(game["rounds"]) + 1)]
        reached = max(total for at in stages for total in plain.totals(game, at).values())
        side.apply(False, games.set_target, game_id, reached)
        rules = rules | {
            "target": max(rules["target"], reached) + (2 if rules["scoring"] == "wins" else 30)
        }
        rules["rounds"] = None
        side.apply(True, games.set_target, game_id, rules["target"])
        raised_from = raised_from or (plain.last_round(game) and game["rules"]["target"])
    else:
        rules = rules | {"rounds": len(game["rounds"]) + rng.choice([1, 1, 2])}
        side.apply(True, games.set_rounds, game_id, rules["rounds"])
        extended_from = game["extended from"]
        if plain.is_over(game) and extended_from is None:
            extended_from = game["rules"]["rounds"] or 0
    after = game | {"rules": rules, "ended": False}
    after |= {"raised from": raised_from, "extended from": extended_from}
    if game["final"]:
        scores = {seat: score for seat, score in game["final"].items() if score}
        after |= {"starting": scores, "final": {}, "raised from": game["rules"]["target"]}
    if after != game:
        side.step(game_id)
        side.state.games[game_id] = after
        side.leave_table(game_id, had_work)


def end_early(side, _rng):
    if game := side.game:
        allowed = not (side.is_entering(side.game_id) or plain.is_over(game))
        if side.apply(allowed, games.end_early, side.game_id):
            side.step(side.game_id)
            game["ended"] = True


def resume_or_reopen(side, rng):
    if (game_id := pick(rng, side.listed())) is None:
        return
    game, had_work = side.state.games[game_id], side.is_entering(side.game_id)
    if game["ended"]:
        if side.apply(not plain.last_round(game), games.reopen, game_id):
            side.step(game_id)
            game["ended"] = False
            side.leave_table(game_id, had_work)
    elif game_id != side.game_id and not game["final"]:
        side.apply(True, games.resume, game_id)
        side.step()
        side.leave_table(game_id, had_work)


def delete_or_bring_back(side, rng):
    state = side.state
    if rng.random() < 0.6 and (game_id := pick(rng, state.deleted)):
        if side.apply(not state.twice(state.deleted[game_id]["seats"]), games.bring_back, game_id):
            side.step()
            state.games[game_id] = state.deleted.pop(game_id)
    elif game_id := pick(rng, side.listed()):
        side.apply(True, games.delete, game_id, side.session.now())
        side.step()
        state.deleted[game_id] = state.games.pop(game_id)
        state.on_table = None if state.on_table == game_id else state.on_table


def join(side, rng):
    if (game := side.game) is None or game["final"]:
        return
    seat, score, state = rng.choice(PEOPLE), rng.choice([0, 0, 1]), side.state
    partner = rng.choice([None, rng.choice(game["seats"])])
    names = {state.players[state.person(other)][0] for other in game["seats"]}
    is_free = seat in state.players or seat not in names
    allowed = not side.is_entering(side.game_id) and side.can_sit_together([*game["seats"], seat])
    allowed &= not (partner and score)
    newcomer = Player(seat, seat), game["seats"][-1], score, partner
    if side.apply(allowed and is_free, seats.join, side.game_id, *newcomer):
        side.step(side.game_id)
        side.put_on_list([seat])
        plain.seat_late(game, seat)
        game["starting"] |= {seat: score} if score else {}
        if partner:
            team = plain.team_of(game, partner)
            game["teams"] = game["teams"] - {team} | {team | {seat}}


def sit_out_or_come_back(side, rng):
    if (game := side.game) is None or game["final"]:
        return
    seat = rng.choice([*sorted(game["out"]), *game["seats"], "eli"])
    out = game["out"] ^ {seat}
    allowed = not side.is_entering(side.game_id) and seat in game["seats"]
    yet_to_play = game["late"].intersection(*(played["absent"] for played in game["rounds"]))
    allowed &= not (seat in out & yet_to_play and game["rules"]["missed"] == "worst")
    enough = plain.enough_play(game, out)
    if side.apply(allowed and enough, seats.sit_out, side.game_id, seat, seat in out):
        side.step(side.game_id)
        game["out"] = out


def choose_the_dealer(side, rng):
    game, seat = side.game, rng.choice(PEOPLE)
    if game is None or game["final"] or seat == plain.dealers(game)[-1]:
        return
    if side.apply(seat in plain.playing(game), seats.set_dealer, side.game_id, seat):
        side.step(side.game_id)
        game["next"] = None
        if not game["rounds"]:
            game["dealer"] = seat
        elif plain.dealers(game)[-1] != seat:
            game["next"] = seat
