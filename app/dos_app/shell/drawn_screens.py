"""The screens that are on the page: the top one, and those that stay drawn out of sight."""

import flet as ft

from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets import light


def use_drawn_screens(ui: Ui) -> list[ft.Control]:
    """Draw the top screen, or the fault that takes its place, beside the hidden screens.

    A hidden screen is handed to Flet as the very controls that it last had, which Flet skips.
    """
    kept: dict[Screen, ft.Control] = ft.use_memo(dict, [ui.display.fresh_starts])
    if ui.display.fault is None:
        try:
            top = ui.nav.top
            drawn = {**kept, top: top.draw()}
            kept.clear()
            kept |= {screen: drawn[screen] for screen in drawn if screen.stays_drawn}
            return [_holder(s, drawn[s], s is top) for s in drawn if s is top or s in kept]
        except Exception as error:
            ui.display.fail(error)
    from dos_app.shell.fault_screen import fault_screen

    return [light.Container(fault_screen(ui, ui.display.fault or ""), expand=True, key="fault")]


def _holder(screen: Screen, drawn: ft.Control, is_shown: bool) -> ft.Control:
    # The key gives each screen its own controls, so a late tap cannot hit its successor's.
    return ft.Container(drawn, expand=True, visible=is_shown, key=f"screen-{id(screen)}")
