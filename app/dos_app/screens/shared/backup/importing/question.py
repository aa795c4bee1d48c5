"""What is shown when a sheet cannot be read as it stands: the cause, and the ways to settle it."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.backup.importing.choosing import Answer, answer_rows
from dos_app.screens.shared.backup.importing.left_out import left_out_row
from dos_app.screens.shared.backup.importing.reading import Reading
from dos_app.screens.shared.backup.importing.who_is_who import WhoIsWho, role_answers
from dos_app.screens.shared.backup.report import Mood, Report
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.buttons import Tone, big_button
from dos_app.words import files, sheets
from dos_storage.errors import DataProblem
from dos_storage.exchange.incoming import Role, SheetError, Spot

_TYPED = {
    DataProblem.NO_DATE: "day",
    DataProblem.NO_YEAR: "year",
    DataProblem.PAST_TARGET: "target",
    DataProblem.SHORT_OF_TARGET: "target",
}
_PICKED = {DataProblem.WHICH_DATES: "dates", DataProblem.BAD_ENCODING: "encoding"}


def _question(problem: DataProblem) -> str | None:
    """None for a problem that is a mistake in the sheet, and not a matter of how to read it."""
    questions = {
        DataProblem.WHICH_COLUMN: _("What does this column hold?"),
        DataProblem.MAYBE_NAMES: _("What does this column hold?"),
        DataProblem.WHICH_DATES: _("Which comes first, the day or the month?"),
        DataProblem.NO_DATE: _("When were these games played?"),
        DataProblem.NO_YEAR: _("In which year were these games played?"),
        DataProblem.WHICH_ROWS: _("What is each row?"),
        DataProblem.WHO_WINS: _("Who wins?"),
        DataProblem.PAST_TARGET: _("What score do you play to?"),
        DataProblem.SHORT_OF_TARGET: _("What score do you play to?"),
    }
    return questions.get(problem)


class Question:
    """Draws one problem. The columns stay in view, as one that was mistaken may be the cause."""

    def __init__(self, ui: Ui, reading: Reading, error: SheetError) -> None:
        self._ui, self._reading, self._error = ui, reading, error
        self._entry = reading.entry(_TYPED[error.problem]) if error.problem in _TYPED else None
        self._columns = WhoIsWho(ui, reading, error.so_far, None)

    def draw(self, name: str) -> ft.Control:
        ui, error, entry = self._ui, self._error, self._entry
        question, cause = _question(error.problem), files.what_is_wrong(error)
        report = Report(question or _("Not imported"), [cause], Mood.OPEN if question else Mood.BAD)
        body = [report.draw(), *([ft.Container(), entry.draw()] if entry else ())]
        body += answer_rows([*self._answers(), *self._ways_around(is_mistake=not question)])
        side = [
            *self._columns.draw(),
            self._reading.settings(error.so_far.read_as),
            left_out_row(ui, self._reading, error.so_far),
        ]
        foot = [] if question else [big_button(_("Pick another file"), ui.nav.back, Tone.SOFT)]
        foot += [big_button(_("Continue"), entry.submit)] if entry else []
        return frame(ui, header(_("Import"), name, ui.nav.back), body, foot, side=side)

    def _answers(self) -> list[Answer]:
        error, reading = self._error, self._reading
        if error.problem in _PICKED:
            return reading.answers(_PICKED[error.problem], error.so_far.read_as)
        if column := next(
            (c for c in error.so_far.columns if c.name == error.facts.get("name")), None
        ):
            by_row = any(other.role is Role.NAMES for other in error.so_far.columns)
            role = Role.SCORES if by_row else Role.PLAYER
            role = Role.NAMES if error.problem is DataProblem.MAYBE_NAMES else role
            return role_answers(reading, column, [role, Role.LEFT_OUT])
        return [
            Answer(*sheets.layout_words(layout), partial(reading.answer, **layout._asdict()))
            for layout in error.layouts
        ]

    def _ways_around(self, is_mistake: bool) -> list[Answer]:
        """Offer to leave out the row or the tab that has the problem."""
        tab, row = str(self._error.facts.get("tab", "")), self._error.row
        spots = [Spot(tab, row)] if is_mistake and row else []
        return [
            Answer(
                _("Leave out"),
                sheets.spot_name(spot),
                partial(self._reading.take, spot, False),
                picture=ft.Icons.BLOCK,
            )
            for spot in spots + ([Spot(tab)] if tab else [])
        ]
