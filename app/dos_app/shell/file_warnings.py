"""Tells the user of stored files that could not be read, until they dismiss the warning."""

from dos_app.i18n import _
from dos_app.ui.page.messages import Message
from dos_app.ui.page.screen import Ui
from dos_app.words import files
from dos_storage.errors import FileProblem, FileWarning


def file_warning(ui: Ui, dismissed: set[FileWarning]) -> Message | None:
    """Turn storage's warnings into one message, leaving out those that this page has `dismissed`.

    A stray shelf comes first, since the user can do something about it.
    """
    dismissed.intersection_update(current := ui.stored.warnings)
    warnings = [warning for warning in current if warning not in dismissed]
    if not (warnings and ui.can_score):
        return None
    first = min(warnings, key=lambda warning: warning.problem is not FileProblem.STRAY)
    words = files.warning(first) + (f" (+{len(warnings) - 1})" if warnings[1:] else "")

    def restore() -> None:
        from dos_app.screens.shared.backup.screen import open_backup
        from dos_app.ui.frame.transfer import PickedFile

        file = PickedFile.holding(first.file, ui.stored.stray_shelf(first))
        open_backup(ui).preview(file, is_stray_shelf=True)
        dismissed.add(first)

    def dismiss() -> None:
        from dos_app.session import backups  # it imports the merging, which a start does not need

        dismissed.update(warnings)
        if missing := [found.file for found in warnings if found.problem is FileProblem.MISSING]:
            ui.apply(backups.dismiss, *missing)

    if first.problem is FileProblem.STRAY:
        return Message(words, True, _("Restore"), restore)
    return Message(words, True, _("OK"), dismiss)
