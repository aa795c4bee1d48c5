"""Puts the app on a page, and follows the page's events."""

from contextlib import suppress

import flet as ft

from dos_app import i18n
from dos_app.score.entry import follow_entry
from dos_app.score.home import ScoreHome
from dos_app.session import Session
from dos_app.shell.browser import current_browser
from dos_app.shell.faults import survive_faults
from dos_app.shell.host import Host
from dos_app.shell.root import root
from dos_app.shell.theme import theme
from dos_app.shell.visit import Tab, Visit
from dos_app.ui.look import DARK, LIGHT
from dos_app.ui.screen import Screen


def show_app(page: ft.Page, session: Session, host: Host) -> None:
    visit = Visit(page, session, host, _home)
    survive_faults(page, visit.fail)
    page.title = "DOS Companion"
    page.theme, page.dark_theme = theme(LIGHT), theme(DARK)
    # Or text would slide from Flet's line height to ours, away from the page's preview.
    # With `no_animation()`, Flutter would rebuild its router, which then acts like Back.
    page.theme_animation_style = ft.AnimationStyle(duration=0)
    unsubscribe = session.subscribe(visit.redraw)
    page.on_close = lambda _event: unsubscribe()
    page.on_resize = lambda _event: visit.redraw()
    page.on_platform_brightness_change = lambda _event: visit.redraw()
    page.on_keyboard_event = _Keyboard(visit).on_key

    def speak(locales: list[ft.Locale]) -> None:
        language = i18n.best_language(locale.language_code for locale in locales)
        if language != visit.device_language:
            visit.device_language = language
            visit.redraw()

    async def ask_language() -> None:
        with suppress(RuntimeError, TimeoutError):
            if device := await page.get_device_info():
                speak(device.locales)

    def connected() -> None:
        if browser := current_browser.get():
            visit.attach(browser)
        else:
            visit.spawn(ask_language())
        visit.redraw()

    page.on_connect = connected
    page.on_locale_change = lambda event: speak(event.locales)
    connected()
    page.render_views(root, visit, visit.changed)


def _home(visit: Visit, tab: Tab) -> Screen:
    """The other tabs are imported when first opened, which shortens the start on a phone."""
    if tab is Tab.REFEREE:
        from dos_app.referee.home import RefereeHome

        return RefereeHome(visit)
    if tab is Tab.RULES:
        from dos_app.reference.page import RulesPage

        return RulesPage(visit)
    if tab is Tab.HISTORY:
        from dos_app.history.home import HistoryHome

        return HistoryHome(visit)
    return ScoreHome(visit)


class _Keyboard:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._tabbing = False

    def on_key(self, event: ft.KeyboardEvent) -> None:
        key = event.key.removeprefix("Numpad ")
        if key == "3" and event.shift and not self._visit.page.web:  # the web page does its own
            key = "#"
        if key == "Tab":
            self._tabbing = True
        if key == "Escape":
            self._visit.act(self._visit.back)
        if self._visit.trouble:
            return
        follow_entry(self._visit)  # the keypad may be open but not yet drawn
        # After Tab, Enter belongs to the button that has the focus.
        wanted = len(key) == 1 or key == "Backspace" or (key == "Enter" and not self._tabbing)
        screen = self._visit.stack[-1]
        if wanted and screen.takes_keys and not (event.ctrl or event.meta):
            self._tabbing = self._tabbing and key == " "
            self._visit.act(lambda: screen.on_key(key if len(key) > 1 else key.upper()))
