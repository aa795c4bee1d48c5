"""The session against a model of lists and sums, through any order of taps and restarts."""

import copy
from collections import Counter

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from dos_app.errors import Refusal
from dos_rules import Rank
from dos_storage.model import Player
from tests.support import MemoryFolder, open_session, start

POINTS = {"1": 1, "7": 7, "10": 10, "DOS": 20, "#": 40}
COPIES = {"1": 12, "7": 8, "10": 8, "DOS": 12, "#": 8}
TARGET = 200
ANY = st.integers(0, 11)


def pick(options, number):
    return list(options)[number % len(options)]


class Scoring(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = MemoryFolder()
        self.session = start(open_session(self.folder), "Ana Ben")
        self.game = {"seats": ["ana", "ben"], "out": set(), "start": {}, "rounds": []}
        self.draft = None
        self.done, self.undone = [], []

    def playing(self):
        return [seat for seat in self.game["seats"] if seat not in self.game["out"]]

    def standings(self):
        totals = {seat: self.game["start"].get(seat, 0) for seat in self.game["seats"]}
        first = None
        for played in self.game["rounds"]:
            totals[played["winner"]] += sum(POINTS[card] for _, card in played["cards"])
            first = first or (played["winner"] if totals[played["winner"]] >= TARGET else None)
        return totals, first

    def changing(self):
        self.done, self.undone = [*self.done, copy.deepcopy(self.game)], []

    between_rounds = precondition(lambda self: not self.draft)
    in_play = precondition(lambda self: not self.draft and not self.standings()[1])
    entering = precondition(lambda self: self.draft)

    @in_play
    @rule(number=ANY)
    def went_out(self, number):
        winner = pick(self.playing(), number)
        self.session.went_out(winner)
        self.draft = {"winner": winner, "present": self.playing(), "cards": []}

    @entering
    @rule(number=ANY, cards=st.lists(st.sampled_from(list(POINTS)), min_size=1, max_size=4))
    def tap_cards(self, number, cards):
        seat = pick([s for s in self.draft["present"] if s != self.draft["winner"]], number)
        self.session.pick_hand(seat)
        for card in cards:
            if Counter(card for _, card in self.draft["cards"])[card] == COPIES[card]:
                with pytest.raises(Refusal):
                    self.session.add_card(Rank(card))
            else:
                self.session.add_card(Rank(card))
                self.draft["cards"].append((seat, card))

    @precondition(lambda self: self.draft and self.draft["cards"])
    @rule(number=ANY)
    def remove_card(self, number):
        place = number % len(self.draft["cards"])
        seat, card = self.draft["cards"].pop(place)
        position = sum(owner == seat for owner, _ in self.draft["cards"][:place])
        self.session.remove_card(seat, position, Rank(card))

    @entering
    @rule(disk_full=st.booleans())
    def save(self, disk_full):
        if disk_full:
            self.folder.writes_left = 0
            with pytest.raises(OSError, match="No space"):
                self.session.save_round(allow_empty=True)
            self.folder.writes_left = None
        self.session.save_round(allow_empty=True)
        self.session.save_round(allow_empty=True)
        self.changing()
        self.game["rounds"].append(self.draft)
        self.draft = None

    @precondition(lambda self: not self.draft and self.game["rounds"])
    @rule(number=ANY, other=ANY, delete=st.booleans())
    def correct(self, number, other, delete):
        index = number % len(self.game["rounds"])
        self.session.correct(self.session.game.id, index)
        self.changing()
        if delete:
            self.session.delete_round()
            del self.game["rounds"][index]
            return
        played = self.game["rounds"][index]
        old = played["winner"]
        new = played["winner"] = pick([seat for seat in played["present"] if seat != old], other)
        played["cards"] = [(old if seat == new else seat, card) for seat, card in played["cards"]]
        self.session.set_winner(new)
        self.session.save_round(allow_empty=True)

    @precondition(lambda self: not self.draft and (self.done or self.game["rounds"]))
    @rule()
    def undo(self):
        self.session.undo()
        self.undone.append(copy.deepcopy(self.game))
        self.game = (
            self.done.pop() if self.done else self.game | {"rounds": self.game["rounds"][:-1]}
        )

    @precondition(lambda self: not self.draft and self.undone)
    @rule()
    def redo(self):
        self.session.redo()
        self.done.append(copy.deepcopy(self.game))
        self.game = self.undone.pop()

    @precondition(lambda self: not self.draft and len(self.game["seats"]) < 4)
    @rule(number=ANY, score=st.sampled_from([0, 150]))
    def join(self, number, score):
        seat, after = f"p{len(self.game['seats'])}", pick(self.game["seats"], number)
        self.session.join(Player(seat, seat), after, score)
        self.changing()
        self.game["seats"].insert(self.game["seats"].index(after) + 1, seat)
        self.game["start"][seat] = score

    @between_rounds
    @rule(number=ANY)
    def leave_or_come_back(self, number):
        seat = pick(self.game["seats"], number)
        leaving = seat not in self.game["out"]
        if leaving and len(self.playing()) == 2:
            with pytest.raises(Refusal):
                self.session.sit_out(seat)
            return
        self.session.sit_out(seat, leaving)
        self.changing()
        self.game["out"] ^= {seat}

    @rule()
    def restart(self):
        self.session = open_session(self.folder)
        self.done, self.undone = [], []

    @invariant()
    def they_agree(self):
        game, (totals, winner) = self.session.game, self.standings()
        seats, rounds = self.game["seats"], self.game["rounds"]
        assert (list(game.seats), game.totals, game.winner) == (seats, totals, winner)
        due = seats.index(rounds[-1]["winner"] if rounds else "ana")
        dealer = next(seat for seat in seats[due:] + seats if seat in self.playing())
        assert game.dealer == (None if winner else dealer)
        assert self.session.can_redo == bool(self.undone)
        entry = self.session.entry
        assert bool(entry) == bool(self.draft)
        real = [*game.rounds, *([entry[0].round] if entry else [])]
        for played, model in zip(real, filter(None, [*rounds, self.draft]), strict=True):
            cards = [(seat, card) for seat, hand in played.left.items() for card in hand]
            assert (played.winner, sorted(cards)) == (model["winner"], sorted(model["cards"]))


TestScoring = Scoring.TestCase
TestScoring.settings = settings(max_examples=60, stateful_step_count=50)
