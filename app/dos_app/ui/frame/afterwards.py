"""Leaves what is slow to draw, or out of sight, until the rest of its screen has been shown."""

from collections.abc import Callable
from contextlib import suppress

import flet as ft

from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import part

Build = Callable[[], ft.Control]


def afterwards(
    ui: Ui, build: Build, meanwhile: Build = light.Container, *, key: str, at_once: bool = False
) -> ft.Control:
    """`meanwhile()` in a screen's first frame, and `build()` from then on."""
    return part(_afterwards, ui, build, meanwhile, at_once, key=key)


def _afterwards(ui: Ui, build: Build, meanwhile: Build, at_once: bool) -> ft.Control:
    is_due, set_due = ft.use_state(at_once)

    async def wait_for_the_rest() -> None:
        if not is_due:
            with suppress(RuntimeError, OSError):  # the connection was lost meanwhile
                await ui.device.until_drawn()
            set_due(True)

    ft.use_effect(wait_for_the_rest, [])
    is_starting = ui.device.facts.starting  # the first tap must not wait for it either
    return build() if is_due and not is_starting else meanwhile()
