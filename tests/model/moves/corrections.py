"""Moves that correct how a game was set up."""

from copy import deepcopy

from dos_app.session import corrections
from dos_rules import HouseRules
from dos_storage.model.players import Player
from tests.model import plain
from tests.model.moves import pick
from tests.model.moves.games import any_past_day, any_rules, any_starting_scores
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
    correct = rng.choice(
        [_change_the_day, *([_change_the_final_scores] if game["final"] else ways)]
    )
    is_waiting = bool(side.session.table.waiting_in(game_id, with_open=False))
    if is_waiting and correct not in (_give_a_seat_away, _reorder, _change_the_day):
        return  # the model does not know whether the half-entered round would still fit
    allowed = correct(rng, game, owners) and side.can_sit_together(game["seats"])
    allowed &= not (is_waiting and correct is _give_a_seat_away)
    allowed &= bool(game["rules"]["rounds"]) or all(
        score < game["rules"]["target"] for score in game["starting"].values()
    )

    was, scores = {new: old for old, new in owners.items()}, game["final"] or game["starting"]
    table = [corrections.Seat(Player(s, s), scores.get(s, 0), was.get(s)) for s in game["seats"]]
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
    for seat in seats.difference(*tables, *merges):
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
    allowed = all(len(plain.present(game, {seat, *absent})) > 1 for absent in absences)
    allowed &= all(seat not in (played["winner"], *plain.hands(played)) for played in rounds)
    game["dealer"] = plain.first_present(game, game["dealer"], {seat})
    game["next"] = None if game["next"] == seat else game["next"]
    game["seats"].remove(seat)
    game["starting"].pop(seat, None)
    del owners[seat]
    for people in (game["late"], *absences):
        people.discard(seat)
    for played in rounds:
        played["dealer"] = None
    if allowed:
        plain.keep_dealers(game, dealt)
    return allowed


def _change_the_rules(rng, game, _owners):
    old, new = game["rules"], any_rules(rng)
    stated = plain.unextended(game)["rules"] if plain.tie_being_settled(game) else old
    if (new["target"], new["rounds"]) == (stated["target"], stated["rounds"]):
        new["rounds"] = old["rounds"]  # a tie-break stays
    if (new["target"], new["rounds"]) != (old["target"], old["rounds"]):
        game |= {"raised from": None, "extended from": None}
    game |= {"rules": new, "starting": any_starting_scores(rng, game["seats"])}

    def fits(played):
        in_deck = all(
            plain.copies_held(played, card) <= n * new["decks"] for card, n in plain.COPIES.items()
        )
        if new["scoring"] != "lowest" or old["scoring"] == "lowest":
            return in_deck
        is_pooled = len(plain.hands(played)) == 1 < len(plain.present(game, played["absent"])) - 1
        return in_deck and played["total"] is None and not is_pooled

    return all(map(fits, game["rounds"]))


def _change_the_day(rng, game, _owners):
    game["day"] = any_past_day(rng)
    return True


def _change_the_final_scores(rng, game, _owners):
    game["final"][rng.choice(game["seats"])] += 65
    game["rules"] = any_rules(rng)
    return True
