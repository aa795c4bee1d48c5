"""One real device beside its plain model, with a folder that can be made to fail."""

from dataclasses import asdict, astuple
from datetime import timedelta
from itertools import count

from dos_rules.errors import ChangeError
from tests.model import plain
from tests.model.plain_device import Device
from tests.support import EVENING, MemoryFolder, contents, open_session

PEOPLE = ["ana", "ben", "cy", "dee", "eli"]
NO_FAULT = ("", 0)


def plain_round(played):
    cards = {seat: [str(card) for card in hand] for seat, hand in played.left.items()}
    points = {"cards": cards, "typed": dict(played.typed), "total": played.total}
    return {"winner": played.winner, "absent": set(played.absent), "dealer": played.dealer} | points


def plain_game(game):
    setup = game.seats, asdict(game.rules), game.first_dealer, game.started.date()
    scores = game.starting_scores, game.final_scores, game.teams, game.head_starts
    return plain.new_game(*setup, game.sitting_out, *scores) | {
        "given": [list(astuple(given)) for given in game.adjustments],
        "rounds": list(map(plain_round, game.rounds)),
        "late": set(game.latecomers),
        "next": game.next_dealer,
        "ended": game.ended_early,
        "raised from": game.raised_from,
        "extended from": game.extended_from,
        "note": game.note,
    }


def two_sides():
    """They share a clock, which moves a second each time it is read, and their backup files."""
    seconds, backups = count(), []
    one, other = (Side(lambda: EVENING + timedelta(seconds=next(seconds)), backups) for _ in "12")
    one.other, other.other = other, one
    return one, other


class Side:
    def __init__(self, clock, backups):
        self.folder, self.model = MemoryFolder(), Device()
        self.clock, self.backups = clock, backups
        self.session = open_session(self.folder, clock)
        self.fault = NO_FAULT  # its kind, and how many reads or writes succeed before it
        self.kinds_of_step = set()

    state = property(lambda self: self.model.state)
    game_id = property(lambda self: self.state.on_table)
    game = property(lambda self: self.state.games.get(self.state.on_table))

    def attempt(self, allowed, action, fault=None):
        """A failure or a refusal must change nothing, and a retry must then work."""
        (kind, after), before, reads = fault or self.fault, contents(self.session), count()
        self.folder.unreadable = lambda _name: kind == "read" and next(reads) == after
        self.folder.writes_left = after if kind in ("write", "crash") else None
        try:
            result = action()
        except ChangeError:
            result = None
        except OSError:
            assert kind
            self.mend(restart=kind == "crash")
            assert contents(self.session) == before
            return self.attempt(allowed, action, NO_FAULT)
        self.mend(restart=False)
        assert (result is not None) == allowed
        assert allowed or contents(self.session) == before
        return result

    def mend(self, restart):
        self.folder.unreadable, self.folder.writes_left = lambda _name: False, None
        if restart:
            self.session = open_session(self.folder, self.clock)
        elif self.session.save_failure:
            self.session.save_failure.retry()
        self.session.refresh()

    def apply(self, allowed, plan, *args):
        """Make a change on the real device, which must refuse it unless it is `allowed`."""
        return self.attempt(bool(allowed), lambda: self.session.apply(plan, *args))

    def step(self, *touched, **details):
        """Note the step that the device has just made. Call this before changing the model."""
        self.model.step(*touched, **details)
        self.state.tokens = self.tokens()
        self.kinds_of_step.add(self.session.steps.next(undo=True).kind)

    def tokens(self):
        return {player.id: player.token for player in self.session.roster.players.values()}

    def is_entering(self, game_id):
        draft = self.session.table.next_round(game_id)
        return bool(draft and draft.has_work)

    def leave_table(self, next_id, had_work):
        if self.game_id not in (None, next_id) and plain.is_blank(self.game) and not had_work:
            del self.state.games[self.game_id]
        self.state.on_table = next_id

    def listed(self):
        games = self.state.games
        return {i: g for i, g in games.items() if i != self.game_id or not plain.is_blank(g)}

    def can_sit_together(self, seats):
        known = [seat for seat in seats if seat in self.state.players]
        return len(set(seats)) == len(seats) and not self.state.twice(known)

    def put_on_list(self, seats):
        for seat in seats:
            self.state.players.setdefault(seat, [seat, False, None])[1] = False

    def check(self):
        """What the device shows is what the model says, and is still there after a restart."""
        seen, fresh = contents(self.session), open_session(MemoryFolder(self.folder.files))
        assert contents(fresh) == seen
        assert not fresh.warnings
        assert {i: plain_game(game) for i, game in seen["games"].items()} == self.listed()
        assert (fresh.game and plain_game(fresh.game)) == self.game
        for game_id, game in seen["games"].items():
            model = self.state.games[game_id]
            assert (game.totals, game.dealers) == (plain.totals(model), plain.dealers(model))
            assert (game.is_over, {*game.winners}) == (plain.is_over(model), plain.winners(model))
        deleted = {i: plain_game(gone.game) for i, gone in seen["deleted"].items()}
        assert deleted == self.state.deleted
        people = {p.id: [p.name, p.removed, p.merged_into] for p in seen["players"].values()}
        assert (people, self.tokens()) == (self.state.players, self.state.tokens)
        assert seen["groups"] == self.state.groups
        for group in fresh.roster.groups.values():
            members = fresh.roster.members(group)
            assert sorted(members) == sorted({self.state.person(one) for one in group.players})
        assert len(fresh.steps.done) == len(self.model.done)
        assert len(fresh.steps.undone) == len(self.model.undone)
