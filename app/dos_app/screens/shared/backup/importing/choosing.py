"""The preview's rows, each of which shows a value, and the screen on which another is picked."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import flet as ft

from dos_app.ui.frame.layout import frame, header
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import BOLD, MEDIUM, Action, column, icon, note, row, text
from dos_app.ui.widgets.buttons import menu_row, pressable
from dos_app.ui.widgets.look import colors, look

SHORT_VALUE = 10  # letters


class Answer(NamedTuple):
    """One thing that the user can pick."""

    title: str
    about: str
    action: Action
    is_chosen: bool = False
    picture: ft.Control | ft.IconData | None = None


def answer_rows(answers: Sequence[Answer], then: Action = lambda: None) -> list[ft.Control]:
    """Draw a button for each answer. `then` runs after the answer's own action has worked."""

    def pick(answer: Answer) -> None:
        answer.action()
        then()

    ticks = {True: ft.Icons.RADIO_BUTTON_CHECKED, False: ft.Icons.RADIO_BUTTON_OFF}
    return [
        menu_row(
            answer.picture or ticks[answer.is_chosen],
            answer.title,
            partial(pick, answer),
            answer.about,
            label=". ".join(filter(None, [answer.title, answer.about])),
            selected=answer.is_chosen,
            border=ft.Border.all(2, colors().accent) if answer.is_chosen else None,
        )
        for answer in answers
    ]


class Chooser(Screen):
    """The screen that asks one question, and closes when an answer is tapped."""

    full = True

    def __init__(self, ui: Ui, title: str, about: str, answers: Callable[[], list[Answer]]) -> None:
        super().__init__(ui)
        self._title, self._about, self._answers = title, about, answers

    def draw(self) -> ft.Control:
        rows = answer_rows(self._answers(), partial(self.ui.nav.close, self))
        return frame(self.ui, header(self._title, self._about, self.ui.nav.back), rows)


def value_row(
    title: str, value: str, action: Action, about: str = "", picture: ft.Control | None = None
) -> ft.Control:
    """Draw a row that names something on the left, and shows its value on the right."""
    lines = [text(title, 16, weight=MEDIUM, max_scale=1.5, lines=2)]
    lines += [note(about, max_scale=1.4, lines=3)] if about else []
    shown = text(value, 14, weight=BOLD, max_scale=1.5, lines=2)
    shown.expand = shown.expand_loose = look().large or len(value) > SHORT_VALUE
    pill = ft.Container(
        row([picture, shown, icon(ft.Icons.EXPAND_MORE, size=18)], 6, tight=True),
        bgcolor=colors().soft,
        border_radius=18,
        padding=ft.Padding(6 if picture else 12, 6, 8, 6),
    )
    if look().large:
        content: ft.Control = column([*lines, row([_shrinking(pill)])], 4)
    else:
        is_short = len(value) <= SHORT_VALUE  # it then takes only the room that it needs
        right = (
            row([_shrinking(pill)], expand=1, alignment=ft.MainAxisAlignment.END)
            if not is_short
            else pill
        )
        content = row([column(lines, 0, expand=1), right])
    label = ". ".join(filter(None, [f"{title}: {value}", about]))
    return pressable(content, action, label, padding=ft.Padding(14, 9, 10, 9))


def _shrinking(control: ft.Control) -> ft.Control:
    control.expand = control.expand_loose = True
    return control
