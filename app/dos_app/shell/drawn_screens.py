"""The screens that are on the page: the top one, and those that stay drawn out of sight."""

import flet as ft

from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import screen_holder


def use_drawn_screens(ui: Ui) -> list[ft.Control]:
    """Draw the top screen, or the fault that takes its place, beside the hidden screens.

    Only the top screen is drawn again. Flet gets a hidden one's last controls, and skips them.
    """
    drawings: dict[Screen, ft.Control] = ft.use_memo(dict, [ui.display.fresh_starts])
    if ui.display.fault is None:
        try:
            top = ui.nav.top
            drawings[top] = top.draw()
            shown = [screen_holder(one, drawn, one is top) for one, drawn in drawings.items()]
            for screen in [one for one in drawings if not one.stays_drawn]:
                del drawings[screen]
            return shown
        except Exception as error:
            ui.display.fail(error)
    from dos_app.shell.fault_screen import fault_screen

    return [light.Container(fault_screen(ui, ui.display.fault or ""), expand=True, key="fault")]
