"""One device as plain data: its games, its players and its undo steps, with no files."""

from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count

_changes = count()


@dataclass
class State:
    games: dict = field(default_factory=dict)
    deleted: dict = field(default_factory=dict)
    players: dict = field(default_factory=dict)  # [name, removed, merged into], by id
    groups: dict = field(default_factory=dict)  # (name, players), by id
    tokens: dict = field(default_factory=dict)  # as the app chose them, for Undo to give back
    on_table: str | None = None

    def person(self, player):
        while self.players[player][2]:
            player = self.players[player][2]
        return player

    def copy_of(self, game):
        return self.games.get(game) or self.deleted.get(game)

    def twice(self, seats):
        people = [self.person(seat) for seat in seats]
        return [seat for seat in seats if people.count(self.person(seat)) > 1]


@dataclass
class Step:
    """A copy of everything, from before the step or, once it is undone, from after."""

    state: State
    known: dict
    touched: set
    from_file: dict
    is_import: bool


@dataclass
class Device:
    state: State = field(default_factory=State)
    known: dict = field(default_factory=dict)  # the changes that each game has been through
    done: list = field(default_factory=list)
    undone: list = field(default_factory=list)

    def step(self, *touched, from_file=None, is_import=False):
        """Call before making the change."""
        step = Step(
            deepcopy(self.state), dict(self.known), set(touched), from_file or {}, is_import
        )
        self.done, self.undone = [*self.done, step], []
        for game in () if is_import else touched:
            self.mark(game)

    def mark(self, game):
        self.known[game] = self.known.get(game, frozenset()) | {next(_changes)}

    def go(self, back):
        source, target = (self.done, self.undone) if back else (self.undone, self.done)
        step, known = source.pop(), dict(self.known)
        for game in step.touched:
            if game in self.state.games and game in step.state.games:
                brought = step.from_file.get(game, frozenset())
                self.known[game] = known[game] - brought if back else known[game] | brought
                if not step.is_import:
                    self.mark(game)
            elif self.state.copy_of(game) == step.state.copy_of(game):
                pass  # it only moves in or out of Recently deleted
            elif game in step.known:
                self.known[game] = step.known[game]
        self.state, step.state, step.known = step.state, self.state, known
        target.append(step)
