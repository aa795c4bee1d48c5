"""Undo and Redo. Each names the step that its button showed."""

from dataclasses import replace

from dos_rules.refusal import Refused, Why
from dos_storage import Stored, subjects
from dos_storage.change import Edit, Step


def undo(stored: Stored, step: Step) -> Edit:
    return _reverse(stored, step, undo=True)


def redo(stored: Stored, step: Step) -> Edit:
    return _reverse(stored, step, undo=False)


def _reverse(stored: Stored, step: Step, undo: bool) -> Edit:
    if stored.steps.next(undo) != step:
        raise Refused(Why.OTHER_STEP)
    return replace(stored.reverse_of(step), depends_on=(subjects.STEPS,))
