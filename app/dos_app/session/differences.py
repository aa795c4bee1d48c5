"""Finds which parts of what is stored have changed, whichever phone or program changed them."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from dos_rules.errors import ChangeError
from dos_rules.scoring import PlayerId
from dos_storage import StoreReader
from dos_storage.model import subjects
from dos_storage.model.change import Step, StepKind, Steps
from dos_storage.model.draft import Draft
from dos_storage.model.subjects import Subject
from dos_storage.model.table import Table


def differences(table: Table, steps: Steps, stored: StoreReader) -> set[Subject]:
    """What has changed since `table` and `steps` were the stored ones."""
    found: set[Subject] = set()
    if stored.table.game_id != table.game_id:
        found.add(subjects.TABLE)
    for draft in stored.table.drafts:
        if draft != (old := table.draft(draft.key)):
            found.update(_in_draft(old, draft))
    if stored.steps != steps:
        found.add(subjects.STEPS)
        done = set(stored.steps.done) - set(steps.done)
        undone = set(stored.steps.undone) - set(steps.undone)
        for step in done | undone:
            found.update(_in_step(step, stored))
    return found


def _in_step(step: Step, stored: StoreReader) -> tuple[Subject, ...]:
    if step.game_id:
        return ((subjects.note if step.kind is StepKind.NOTE else subjects.game)(step.game_id),)
    with suppress(ChangeError):  # its record is lost
        return stored.reverse_of(step).written
    return ()


def _in_draft(old: Draft | None, new: Draft) -> Iterator[Subject]:
    """List what differs in a draft. Opening one is no change, so two phones can both do that."""
    if old is None:
        yield from [subjects.draft(new.key)] if new.has_work else []
        return
    if _outline(old) != _outline(new):
        yield subjects.outline(new.key)
    before, after = _hands(old), _hands(new)
    for seat in {*before, *after}:
        if before.get(seat) != after.get(seat):
            yield subjects.hand(new.key, seat)


def _outline(draft: Draft) -> object:
    return draft.round.winner, draft.round.absent, draft.round.total, draft.total_counts


def _hands(draft: Draft) -> Mapping[PlayerId, object]:
    return {**draft.round.left, **draft.round.typed}
