"""Puts the app on a page, and follows the page's events."""

from contextlib import suppress
from functools import partial

import flet as ft

from dos_app import i18n
from dos_app.flet_patches import report_lost_taps, set_themes, speed_up_taps, survive_faults
from dos_app.session import Session
from dos_app.shell.back import go_back
from dos_app.shell.parts import build_ui
from dos_app.shell.root import drawn_from, root
from dos_app.shell.theme import theme
from dos_app.ui.page.browser import current_browser
from dos_app.ui.page.host import Host
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.double_tap import Press
from dos_app.ui.widgets.look import DARK, LIGHT


def show_app(page: ft.Page, session: Session, host: Host) -> None:
    speed_up_taps()
    ui = build_ui(page, session, host)
    ui.display.drawn_from = partial(drawn_from, ui)
    survive_faults(page, ui.display.fail)
    report_lost_taps(page, ui.taps.press_of_gone_control)
    page.title = "DOS Companion"
    set_themes(page, theme(LIGHT), theme(DARK))
    # Or text would slide from Flet's line height to ours, away from the early scores.
    # With `no_animation()`, Flutter would rebuild its router, which then acts like Back.
    page.theme_animation_style = ft.AnimationStyle(duration=0)
    page.on_resize = lambda _event: ui.display.redraw()
    page.on_platform_brightness_change = lambda _event: ui.display.redraw()
    page.on_keyboard_event = _Keyboard(ui).on_key

    def speak(locales: list[ft.Locale]) -> None:
        language = i18n.best_language(locale.language_code for locale in locales)
        if language != ui.device.language:
            ui.device.language = language
            ui.display.redraw()

    async def ask_language() -> None:
        with suppress(RuntimeError, TimeoutError):
            if device := await page.get_device_info():
                speak(device.locales)

    def connected() -> None:
        if browser := current_browser.get():
            ui.device.attach(browser)
            ui.scorer.mark_all_seen()
            browser.on_facts, browser.on_touch = ui.display.redraw, ui.taps.touch
        else:
            ui.display.spawn(ask_language())
        ui.display.draw_anew()

    page.on_connect = connected
    page.on_locale_change = lambda event: speak(event.locales)
    connected()
    page.render_views(root, ui, ui.display.changed)


class _Keyboard:
    """Passes the keys of a real keyboard to the top screen."""

    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._tabbing = False

    def on_key(self, event: ft.KeyboardEvent) -> None:
        key = event.key.removeprefix("Numpad ")
        if key == "3" and event.shift and not self._ui.device.page.web:  # the web page does its own
            key = "#"
        if key == "Tab":
            self._tabbing = True
            if not self._ui.device.has_keyboard:
                self._ui.device.has_keyboard = True
                self._ui.display.redraw()
        if key == "Escape":
            self._ui.taps.act(lambda: go_back(self._ui))
        if self._ui.display.fault:
            return
        # After Tab, Enter belongs to the button that has the focus.
        wanted = len(key) == 1 or key == "Backspace" or (key == "Enter" and not self._tabbing)
        screen = self._ui.nav.top
        if wanted and screen.takes_keys and not (event.ctrl or event.meta):
            self._tabbing = self._tabbing and key == " "
            name = key if len(key) > 1 else key.upper()
            # Enter stands for a button. Each press of any other key is typing, and counts.
            press = Press(key if key == "Enter" else object(), name, screen, key != "Enter")
            self._ui.taps.press(press, partial(screen.on_key, name))
