"""One device beside its plain model, with a folder that can be made to fail."""

from itertools import count

from dos_rules.errors import ChangeError
from tests.model import plain
from tests.support import MemoryFolder, contents, open_session


class Side:
    def __init__(self):
        self.folder, self.model = MemoryFolder(), plain.Device()
        self.session = open_session(self.folder)

    state = property(lambda self: self.model.state)

    def attempt(self, fault, allowed, action):
        """A failure or a refusal must change nothing, and a retry must then work."""
        (kind, after), before, reads = fault, contents(self.session), count()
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
            return self.attempt(("", 0), allowed, action)
        self.mend(restart=False)
        assert (result is not None) == allowed
        assert allowed or contents(self.session) == before
        return result

    def mend(self, restart):
        self.folder.unreadable, self.folder.writes_left = lambda _name: False, None
        if restart:
            self.session = open_session(self.folder)
        elif self.session.save_failure:
            self.session.save_failure.retry()
        self.session.refresh()

    def apply(self, fault, allowed, plan, *args):
        return self.attempt(fault, bool(allowed), lambda: self.session.apply(plan, *args))

    def is_entering(self, game_id):
        draft = self.session.table.next_round(game_id)
        return bool(draft and draft.has_work)

    def leave_table(self, next_id, had_work):
        old = self.state.on_table
        if old not in (None, next_id) and plain.is_blank(self.state.games[old]) and not had_work:
            del self.state.games[old]
        self.state.on_table = next_id

    def listed(self):
        state = self.state
        return {
            i: g for i, g in state.games.items() if i != state.on_table or not plain.is_blank(g)
        }
