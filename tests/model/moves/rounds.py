"""Moves that enter, save, discard, correct and delete rounds."""

from copy import deepcopy

from dos_app.session import entry
from dos_rules import Rank, Round
from dos_storage.model.draft import RoundKey
from tests.model import plain
from tests.model.moves import pick
from tests.model.side import plain_round


def enter_a_hand(side, rng):
    """Tap cards, or type a hand's points or the round's total. Returns the round so far."""
    if (game := side.game) is None or game["rules"]["scoring"] == "wins":
        return None
    winner, now = pick(rng, plain.playing(game)), side.session.now()
    if not side.apply(not plain.is_over(game), entry.went_out, side.game_id, winner, now):
        return None
    draft = side.session.entry[0]
    key, played = draft.key, plain_round(draft.result)  # an earlier move may have begun it
    hand, dice = pick(rng, plain.opponents(game, winner, game["out"])), rng.random()
    by_hand = game["rules"]["scoring"] == "lowest"
    if dice < 0.2 and not draft.has_work and side.apply(not by_hand, entry.type_total, key, True):
        played["total"] = 0
    elif dice > 0.8 and not draft.total_counts and hand not in plain.hands(played):
        played["typed"][hand] = 0
    _add_to_hand(side, rng, key, game, played, hand)
    assert played["winner"] == winner
    assert plain_round(side.session.entry[0].result) == played
    return played


def _add_to_hand(side, rng, key, game, played, hand):
    """Add a digit where the points are typed, and otherwise cards."""
    if played["total"] is not None:
        played["total"] = _type_a_digit(side, rng, key, None, played["total"])
    elif hand in played["typed"] or game["rules"]["edition"] == 2:
        if game["rules"]["edition"] == 2 and rng.random() < 0.2:
            side.apply(False, entry.add_card, key, hand, Rank("7"))
        played["typed"][hand] = _type_a_digit(side, rng, key, hand, played["typed"].get(hand, 0))
    else:
        is_past_one_deck = rng.random() < 0.04
        for card in ["7"] * 9 if is_past_one_deck else [pick(rng, plain.COPIES)]:
            in_deck = plain.copies_held(played, card) < plain.COPIES[card] * game["rules"]["decks"]
            if side.apply(in_deck, entry.add_card, key, hand, Rank(card)):
                played["cards"].setdefault(hand, []).append(card)


def _type_a_digit(side, rng, key, hand, points):
    if points > 9:
        side.apply(True, entry.remove_digit, key, hand)
        points //= 10
    side.apply(True, entry.add_digit, key, digit := rng.choice([1, 7]), hand)
    return points * 10 + digit


def play_a_round(side, rng):
    if (game := side.game) and game["rules"]["scoring"] == "wins":
        played = plain_round(Round(pick(rng, plain.playing(game))))
        won = side.game_id, played["winner"], side.session.now()
        if not side.apply(not plain.is_over(game), entry.win_round, *won):
            return
    elif played := enter_a_hand(side, rng):
        side.apply(True, entry.save, side.session.entry[0].key, side.session.now())
    else:
        return
    side.step(side.game_id)
    dealer = game["next"] and plain.dealers(game)[-1]
    game["rounds"].append(played | {"absent": set(game["out"]), "dealer": dealer})
    game["next"] = None


def discard_a_round(side, _rng):
    if side.is_entering(side.game_id):
        side.apply(True, entry.discard, side.session.table.next_round(side.game_id).key)
        side.step()


def correct_or_delete_a_round(side, rng):
    game_id = pick(rng, (i for i, game in side.listed().items() if game["rounds"]))
    if game_id is None:
        return
    before, game = side.state.games[game_id], deepcopy(side.state.games[game_id])
    index = rng.randrange(len(game["rounds"]))
    key = RoundKey(game_id, side.session.stored.find(game_id).rounds[index].id)
    side.apply(True, entry.correct, key)
    if rng.random() < 0.25:
        side.apply(True, entry.delete_round, key)
        del game["rounds"][index]
        for given in game["given"]:
            given[2] -= given[2] > index
    else:
        correct = rng.choice([_change_the_winner, _change_a_hand, _change_who_took_part])
        correct(side, rng, key, game, game["rounds"][index])
        side.apply(True, entry.save, key, side.session.now())
    if game != before:
        side.step(game_id)
        side.state.games[game_id] = plain.corrected(before, game)


def _change_the_winner(side, rng, key, game, played):
    new = pick(rng, plain.present(game, {played["winner"], *played["absent"]}))
    side.apply(True, entry.set_winner, key, new)
    for part in ("cards", "typed"):
        played[part] = plain.renamed(played[part], {new: played["winner"]})
    played["winner"] = new


def _change_a_hand(side, rng, key, game, played):
    hand = pick(rng, plain.opponents(game, played["winner"], played["absent"]))
    if hand in played["cards"] and rng.random() < 0.5:
        side.apply(True, entry.remove_card, key, hand, 0, Rank(played["cards"][hand].pop(0)))
        played["cards"] = {seat: cards for seat, cards in played["cards"].items() if cards}
    else:
        _add_to_hand(side, rng, key, game, played, hand)


def _change_who_took_part(side, rng, key, game, played):
    seat = pick(rng, plain.present(game, {played["winner"]}))
    absent = played["absent"] ^ {seat}
    if side.apply(plain.enough_play(game, absent), entry.set_absent, key, seat, seat in absent):
        played["absent"] = absent
        played["dealer"] = None if played["dealer"] in absent else played["dealer"]
        for part in ("cards", "typed"):
            played[part].pop(seat, None)
