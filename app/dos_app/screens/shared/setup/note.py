"""The field and the screen for a game's note."""

import flet as ft

from dos_app.i18n import _
from dos_app.session import corrections
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.buttons import big_button
from dos_app.ui.widgets.field import Field
from dos_rules import Game


def note_field(field: Field) -> ft.Control:
    return field.draw(
        _("Note"),
        multiline=True,
        min_lines=2,
        keyboard_type=ft.KeyboardType.MULTILINE,
        capitalization=ft.TextCapitalization.SENTENCES,
        autocorrect=True,
        key="note",
    )


class NoteScreen(Screen):
    """The screen that edits a game's note."""

    def __init__(self, ui: Ui, game: Game) -> None:
        super().__init__(ui)
        self._id = game.id
        self._seen = game.note
        self._field = Field(game.note)
        ui.display.spawn(self._field.focus_when_drawn())

    @property
    def gone(self) -> bool:
        return self.stored.find(self._id) is None

    def draw(self) -> ft.Control:
        top = header(_("Note"), _("Anything worth remembering"), self.ui.nav.back)
        body = [ft.Container(height=2), note_field(self._field)]
        return frame(self.ui, top, body, [big_button(_("Save note"), self.ui.nav.back)])

    def finish(self) -> None:
        """Save the note, whether the user tapped Save note or Back."""
        ui = self.ui
        if self._field.value == self._seen:  # another phone may have written one meanwhile
            return
        change = self._field.read(lambda typed: ui.apply(corrections.set_note, self._id, typed))
        if change.step:
            ui.messages.say(_("Note saved."), step=change.step)
