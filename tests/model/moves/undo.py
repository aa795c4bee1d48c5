"""Moves that go back and forth: Undo, Redo and a restart."""

from dos_app.session import undo
from tests.support import contents


def undo_and_redo(side, rng):
    for back in [True] * rng.randint(1, 3) + [False] * rng.randint(0, 2):
        _go(side, back)


def undo_then_redo_changes_nothing(side, _rng):
    if side.model.done:
        before = contents(side.session)
        _go(side, back=True)
        _go(side, back=False)
        assert contents(side.session) == before


def _go(side, back):
    if step := side.session.steps.next(back):
        side.apply(True, undo.undo if back else undo.redo, step)
        side.model.go(back)


def restart(side, _rng):
    side.mend(restart=True)
