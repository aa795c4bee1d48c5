"""Moves that correct how a game was set up."""

from copy import deepcopy

from dos_app.session import corrections
from dos_rules import HouseRules
from tests.model import plain
from tests.model.moves import pick
from tests.model.moves.games import (
    any_first_points,
    any_past_day,
    any_rules,
    any_teams,
    seat_in_form,
)
from tests.model.side import PEOPLE


def write_a_note(side, rng):
    if game_id := pick(rng, side.listed()):
        side.apply(True, corrections.set_note, game_id, note := f"Note {rng.getrandbits(40)}")
        side.step(game_id)
        side.state.games[game_id]["note"] = note


def correct_a_game(side, rng):
    """Each correction below changes a copy of the game, and returns whether the app allows that."""
    if (game_id := pick(rng, side.listed())) is None:
        return
    before, game = side.state.games[game_id], deepcopy(side.state.games[game_id])
    owners = {seat: seat for seat in game["seats"]}  # who has each of the old seats
    ways = [_give_a_seat_away, _reorder, _change_the_rules, _add_a_player, _remove_a_player]
    ways = [_change_the_final_scores] if game["final"] else ways
    correct = rng.choice([_change_the_day, _change_the_teams, *ways])
    is_waiting = bool(side.session.table.waiting_in(game_id, with_open=False))
    if is_waiting and correct not in (_give_a_seat_away, _reorder, _change_the_day):
        return  # the model does not know whether the half-entered round would still fit
    allowed = correct(rng, game, owners) and side.can_sit_together(game["seats"])
    allowed &= not (is_waiting and correct is _give_a_seat_away)
    allowed &= bool(game["final"]) or plain.begins_below_target(game)

    was = {new: old for old, new in owners.items()}
    table = [seat_in_form(game, seat, was.get(seat)) for seat in game["seats"]]
    setup = corrections.Setup(table, HouseRules(**game["rules"]), game["day"])
    if side.apply(allowed, corrections.correct, game_id, setup, side.session.now()):
        game = plain.corrected(before, game)
        if game != before:
            side.step(game_id)
            side.state.games[game_id] = game
            side.put_on_list(seat for seat in game["seats"] if seat not in before["seats"])
            _forget_if_unused(side, set(before["seats"]) - set(game["seats"]))


def _forget_if_unused(side, seats):
    """Someone who was only ever a mistake in this game leaves the list of players."""
    state = side.state
    tables = [game["seats"] for game in (state.games | state.deleted).values()]
    tables += [copy.seats for copy in side.session.stored.copies().values()]
    merges = [(one, player[2]) for one, player in state.players.items() if player[2]]
    groups = [members for _name, members in state.groups.values()]
    for seat in seats.difference(*tables, *merges, *groups):
        del state.players[seat]


def _give_a_seat_away(rng, game, owners):
    """To someone new, or in a trade with another at the table."""
    old = rng.choice(game["seats"])
    new = rng.choice([person for person in PEOPLE if person != old])
    owners |= {old: new, new: old} if new in owners else {old: new}
    game |= plain.renamed(game, owners)
    return True


def _reorder(rng, game, _owners):
    dealt = plain.dealers(game)
    rng.shuffle(game["seats"])
    plain.keep_dealers(game, dealt)
    return True


def _add_a_player(rng, game, _owners):
    if seat := pick(rng, (person for person in PEOPLE if person not in game["seats"])):
        dealt = plain.dealers(game)
        plain.seat_late(game, seat)
        plain.keep_dealers(game, dealt)
    return True


def _remove_a_player(rng, game, owners):
    seat, rounds, dealt = rng.choice(game["seats"]), game["rounds"], plain.dealers(game)
    absences = [game["out"], *(played["absent"] for played in rounds)]
    allowed = all(plain.enough_play(game, {seat, *absent}) for absent in absences)
    allowed &= all(seat not in (played["winner"], *plain.hands(played)) for played in rounds)
    game["dealer"] = plain.first_present(game, game["dealer"], {seat})
    game["next"] = None if game["next"] == seat else game["next"]
    game["seats"].remove(seat)
    game["starting"].pop(seat, None)
    game["ahead"].pop(seat, None)
    game["given"] = [given for given in game["given"] if given[0] != seat]
    game["teams"] = plain.partnerships(team - {seat} for team in game["teams"])
    del owners[seat]
    for people in (game["late"], *absences):
        people.discard(seat)
    for played in rounds:
        played["dealer"] = None
    if allowed:
        plain.keep_dealers(game, dealt)
    return allowed


def _change_the_rules(rng, game, _owners):
    before, old, new = deepcopy(game), game["rules"], any_rules(rng)
    is_rescored = new["scoring"] != old["scoring"]
    new = plain.for_new_game(new) if is_rescored else new | {"missed": old["missed"]}
    stated = plain.unextended(game)["rules"] if plain.tie_being_settled(game) else old
    if (new["target"], new["rounds"]) == (stated["target"], stated["rounds"]):
        new["rounds"] = old["rounds"]  # a tie-break stays
    if (new["target"], new["rounds"]) != (old["target"], old["rounds"]):
        game |= {"raised from": None, "extended from": None}
    starting, helps = (any_first_points(rng, game["seats"], new) for _each in range(2))
    ahead = {seat: plain.helping(new, points) for seat, points in helps.items()}
    game |= {"rules": new, "starting": starting, "ahead": ahead}
    for given in game["given"]:  # a penalty stays a penalty
        given[1] = plain.helping(new, plain.helping(old, given[1]))
    if game["given"] and (new["scoring"] == "wins") != (old["scoring"] == "wins"):
        return False
    return all(_still_fits(played, before, game) for played in game["rounds"])


def _change_the_teams(rng, game, _owners):
    before = dict(game)
    game["teams"] = plain.partnerships(any_teams(rng, game["seats"]))
    fitting = (_still_fits(played, before, game) for played in game["rounds"])
    return plain.enough_play(game, game["out"]) and all(fitting)


def _still_fits(played, before, game):
    """Whether the round could have been played like this, and its points are still known."""
    rules, hands, winner = game["rules"], plain.hands(played), played["winner"]
    decks = rules["decks"] if rules["edition"] == 1 else 0
    in_deck = all(plain.copies_held(played, card) <= n * decks for card, n in plain.COPIES.items())
    opponents = plain.opponents(before, winner, played["absent"])
    is_pooled = len(hands) == 1 < len(opponents)
    if rules["scoring"] == "lowest" != before["rules"]["scoring"]:
        is_unknown = is_pooled or played["total"] is not None
    else:  # the pile lies in the hand of someone who is now a partner
        is_lost = hands <= plain.team_of(game, winner).intersection(opponents)
        is_unknown = is_pooled and is_lost and rules["scoring"] != "wins"
    return in_deck and plain.enough_play(game, played["absent"]) and not is_unknown


def _change_the_day(rng, game, _owners):
    game["day"] = any_past_day(rng)
    return True


def _change_the_final_scores(rng, game, _owners):
    game["final"][rng.choice(game["seats"])] += 65
    game["rules"] = any_rules(rng)
    return True
