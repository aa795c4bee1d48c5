"""A text field that shows its own error."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import flet as ft

from dos_app.errors import UserError
from dos_app.ui.widgets.basics import Action, current_taps
from dos_app.ui.widgets.look import colors, font_size
from dos_app.words.errors import reason
from dos_rules.errors import ChangeError

T = TypeVar("T")

DRAWING_SECONDS = 0.3
# Flet puts each word's first letter in upper case. Georgian has capitals only for whole words.
_GEORGIAN_INITIAL = re.compile("[\u1c90-\u1cbf](?=[\u10d0-\u10ff])")


class ShownAtField(Exception):
    """Raised to end an action whose error is already on screen, such as under a field."""


class Field:
    """A text field's value and error, kept between redraws.

    The text is read from the live control, because redrawing on each key would drop fast typing.
    """

    def __init__(self, value: object = "", *, number: bool = False, is_live: bool = False) -> None:
        """With `is_live`, each key updates the screen, which needs a `drawn_from` to stay quick."""
        self._is_live = is_live
        self._value = str(value)
        self.error: str | None = None
        self._number = number
        self._control = ft.Ref[ft.TextField]()
        self._outdated: ft.TextField | None = None  # it holds the old text until it is redrawn

    @property
    def value(self) -> str:
        control = self._control.current
        typed = self._value if control is None or control is self._outdated else control.value
        return _GEORGIAN_INITIAL.sub(lambda initial: initial[0].lower(), typed)

    def set(self, value: object = "") -> None:
        self._value, self._outdated, self.error = str(value), self._control.current, None

    def read(self, check: Callable[[str], T]) -> T:
        try:
            result = check(self.value)
        except (UserError, ChangeError) as error:
            self.error = reason(error)
            raise ShownAtField from None
        self.error = None
        return result

    def draw(self, label: str, submit: Action | None = None, **options: Any) -> ft.Control:
        palette, taps = colors(), current_taps.get()

        def typed(event: ft.Event[ft.TextField]) -> None:
            self._value = event.control.value  # for when the control has gone
            taps.nav.top.on_typing()
            if self.error or self._is_live:
                taps.act(self._clear_error)

        def submitted(_event: ft.Event[ft.TextField]) -> None:
            assert submit
            taps.act(submit)
            if self.error:  # Enter takes the focus away
                self._focusing = asyncio.create_task(self.focus())

        keys = ft.KeyboardType.NUMBER if self._number else ft.KeyboardType.TEXT
        options.setdefault("keyboard_type", keys)
        options.setdefault("capitalization", ft.TextCapitalization.WORDS)
        options.setdefault("autocorrect", False)
        return ft.TextField(
            ref=self._control,
            value=self.value,
            label=label,
            error=self.error,
            error_max_lines=6,
            on_change=typed,
            on_submit=submitted if submit else None,
            text_size=font_size(16),
            label_style=ft.TextStyle(size=font_size(16, 1.4), color=palette.muted),
            error_style=ft.TextStyle(size=font_size(13), color=palette.on_bad),
            border=ft.OutlineInputBorder(border_radius=14),
            filled=True,
            fill_color=palette.panel,
            **options,
        )

    async def focus(self) -> None:
        if control := self._control.current:
            with suppress(RuntimeError, TimeoutError):  # the screen was left meanwhile
                await control.focus()  # type: ignore[no-untyped-call]

    async def focus_when_drawn(self) -> None:
        """Focus the field. With the accessibility tree on, `autofocus` alone is not enough."""
        await asyncio.sleep(DRAWING_SECONDS)
        await self.focus()

    def _clear_error(self) -> None:
        self.error = None
