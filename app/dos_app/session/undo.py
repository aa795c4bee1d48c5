"""Undo and Redo. Each is given the step that its button showed, and refuses any other."""

from dataclasses import replace

from dos_rules.errors import ChangeError, ChangeProblem
from dos_storage import StoreReader
from dos_storage.model import subjects
from dos_storage.model.change import Edit, Step


def undo(stored: StoreReader, step: Step) -> Edit:
    return _reverse(stored, step, undo=True)


def redo(stored: StoreReader, step: Step) -> Edit:
    return _reverse(stored, step, undo=False)


def _reverse(stored: StoreReader, step: Step, undo: bool) -> Edit:
    if stored.steps.next(undo) != step:
        raise ChangeError(ChangeProblem.OTHER_STEP)
    return replace(stored.reverse_of(step), depends_on=(subjects.STEPS,))
