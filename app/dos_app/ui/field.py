"""A text field that shows its own error."""

from collections.abc import Callable
from typing import Any, TypeVar

import flet as ft

from dos_app.errors import Refusal
from dos_app.ui.look import colors, font_size
from dos_app.ui.widgets import Action, handler

T = TypeVar("T")


class ShownAtField(Exception):
    """Ends an action whose refusal is already on screen."""


class Field:
    """The text is read from the live control: redrawing on each key would drop fast typing."""

    def __init__(self, value: object = "", *, number: bool = False) -> None:
        self.error: str | None = None
        self._value = str(value)
        self._number = number
        self._control: ft.TextField | None = None

    @property
    def value(self) -> str:
        return self._control.value if self._control else self._value

    @value.setter
    def value(self, value: str) -> None:
        self._value, self._control, self.error = value, None, None

    def read(self, check: Callable[[str], T]) -> T:
        try:
            result = check(self.value)
        except Refusal as refusal:
            self.error = str(refusal)
            raise ShownAtField from None
        self.error = None
        return result

    def draw(self, label: str, submit: Action | None = None, **options: Any) -> ft.Control:
        palette = colors()
        self._control = ft.TextField(
            value=self.value,
            label=label,
            error=self.error,
            error_max_lines=6,
            on_change=handler(self._clear_error) if self.error else _keep_in_step,
            on_submit=handler(submit) if submit else None,
            keyboard_type=ft.KeyboardType.NUMBER if self._number else ft.KeyboardType.TEXT,
            capitalization=ft.TextCapitalization.WORDS,
            autocorrect=False,
            text_size=font_size(16),
            label_style=ft.TextStyle(size=font_size(16, 1.4), color=palette.muted),
            error_style=ft.TextStyle(size=font_size(13), color=palette.on_bad),
            border=ft.OutlineInputBorder(border_radius=14),
            filled=True,
            fill_color=palette.panel,
            **options,
        )
        return self._control

    async def focus(self) -> None:
        if self._control:
            await self._control.focus()  # type: ignore[no-untyped-call]

    def _clear_error(self) -> None:
        self.error = None


def _keep_in_step(_event: object) -> None:
    """The client reports each change of text only to a field that listens."""
