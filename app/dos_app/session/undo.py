"""Undo and Redo. Each names the step that its button showed."""

from dos_rules.refusal import Refused, Why
from dos_storage import Stored
from dos_storage.change import Change, Step


def undo(stored: Stored, step: Step) -> Change:
    if stored.steps.next(undo=True) != step:
        raise Refused(Why.OTHER_STEP)
    return stored.reverse_of(step)


def redo(stored: Stored, step: Step) -> Change:
    if stored.steps.next(undo=False) != step:
        raise Refused(Why.OTHER_STEP)
    return stored.reverse_of(step)
