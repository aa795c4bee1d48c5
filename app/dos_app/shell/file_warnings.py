"""Tells the user of stored files that could not be read, until they dismiss the warning."""

from functools import partial

from dos_app.i18n import _
from dos_app.ui.page.messages import Message
from dos_app.ui.page.screen import Ui
from dos_app.words import files
from dos_storage.errors import FileProblem, FileWarning


class FileWarnings:
    """Turns storage's warnings into one message, and remembers which this page has dismissed."""

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._dismissed: set[FileWarning] = set()

    def message(self) -> Message | None:
        """A stray shelf comes first, since the user can do something about it."""
        self._dismissed.intersection_update(current := self._ui.stored.warnings)
        warnings = [warning for warning in current if warning not in self._dismissed]
        if not (warnings and self._ui.can_score):
            return None
        first = min(warnings, key=lambda warning: warning.problem is not FileProblem.STRAY)
        words = files.warning(first) + (f" (+{len(warnings) - 1})" if warnings[1:] else "")
        if first.problem is FileProblem.STRAY:
            return Message(words, True, _("Restore"), partial(self._restore, first))
        return Message(words, True, _("OK"), partial(self._dismiss, warnings))

    def _restore(self, stray: FileWarning) -> None:
        from dos_app.screens.shared.backup.screen import open_backup
        from dos_app.ui.frame.transfer import PickedFile

        file = PickedFile.holding(stray.file, self._ui.stored.stray_shelf(stray))
        open_backup(self._ui).preview(file, is_stray_shelf=True)
        self._dismissed.add(stray)

    def _dismiss(self, warnings: list[FileWarning]) -> None:
        from dos_app.session import backups  # it imports the merging, which a start does not need

        self._dismissed.update(warnings)
        if missing := [found.file for found in warnings if found.problem is FileProblem.MISSING]:
            self._ui.apply(backups.dismiss, *missing)
