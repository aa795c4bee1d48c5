"""The ways into the lesson and practice, whose code is loaded only then."""

from dos_app.ui.page.screen import Ui


def open_lesson(ui: Ui) -> None:
    from dos_app.screens.shared.lesson.screen import Lesson

    ui.nav.open(Lesson(ui))


def open_practice(ui: Ui) -> None:
    from dos_app.screens.shared.lesson.practice import Practice

    ui.nav.open(Practice(ui))
