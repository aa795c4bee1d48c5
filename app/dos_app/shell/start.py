"""Puts the app on a page, and follows the page's events."""

from contextlib import suppress
from functools import partial

import flet as ft

from dos_app import i18n
from dos_app.flet_patches import report_lost_taps, set_themes, speed_up_taps, survive_faults
from dos_app.screens.score.home import ScoreHome, open_new_game
from dos_app.screens.shared.entry.opening import show_keypad
from dos_app.session import Session
from dos_app.shell.ahead import import_ahead
from dos_app.shell.back import go_back
from dos_app.shell.file_warnings import file_warning
from dos_app.shell.following import Follower, follow_the_clock
from dos_app.shell.root import drawn_from, root
from dos_app.ui.page.browser import current_browser
from dos_app.ui.page.device import Device
from dos_app.ui.page.display import Display
from dos_app.ui.page.host import Host
from dos_app.ui.page.messages import Messages
from dos_app.ui.page.navigation import Navigation, Tab
from dos_app.ui.page.scorer import Scorer
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.page.taps import Taps
from dos_app.ui.widgets.double_tap import Press
from dos_app.ui.widgets.look import DARK, LIGHT
from dos_storage.errors import FileWarning


def show_app(page: ft.Page, session: Session, host: Host) -> None:
    speed_up_taps()
    ui = _build_ui(page, session, host)
    survive_faults(page, ui.display.fail)
    report_lost_taps(page, ui.taps.press_of_gone_control)
    page.title = "DOS Companion"
    set_themes(page, LIGHT.as_theme(), DARK.as_theme())
    # Or text would slide from Flet's line height to ours, away from the early scores.
    # With `no_animation()`, Flutter would rebuild its router, which then acts like Back.
    page.theme_animation_style = ft.AnimationStyle(duration=0)
    page.on_resize = lambda _event: ui.display.redraw()
    page.on_platform_brightness_change = lambda _event: ui.display.redraw()
    page.on_keyboard_event = lambda event: _on_key(ui, event)

    def speak(locales: list[ft.Locale]) -> None:
        language = i18n.best_language(locale.language_tag for locale in locales)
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
            browser.on_link = partial(_on_link, ui)
        else:
            ui.display.spawn(ask_language())
        ui.display.draw_anew()

    page.on_connect = connected
    page.on_locale_change = lambda event: speak(event.locales)
    connected()
    page.render_views(root, ui, ui.display.changed)


def _build_ui(page: ft.Page, session: Session, host: Host) -> Ui:
    """Build the parts of one page, and join them to each other and to the session."""
    stored, dismissed = session.stored, set[FileWarning]()

    def update() -> None:
        device.use()
        nav.drop_gone()
        nav.note_top()
        nav.top.update()
        messages.update(file_warning(ui, dismissed))
        scorer.send_change_number()

    device, display = Device(page, host, stored), Display(update, lambda: drawn_from(ui))
    nav, messages = Navigation(lambda tab: _home(ui, tab)), Messages(display.redraw)
    scorer = Scorer(session if host.can_score else None, device)
    taps = Taps(device, display, messages, nav)
    ui = Ui(stored, session.now, scorer, device, display, nav, messages, taps)
    nav.start_again()
    draft = stored.table.open_draft
    # With another page open, a correction may be someone else's, and is not to be joined unasked.
    if host.can_score and draft and not (draft.original and session.has_pages):
        show_keypad(ui, draft.key)
    unsubscribe = session.subscribe(Follower(ui).on_change)
    clock, importing = follow_the_clock(ui), display.spawn(import_ahead(ui))

    def close() -> None:
        unsubscribe()
        clock.cancel()
        importing.cancel()

    page.on_close = close
    return ui


def _home(ui: Ui, tab: Tab) -> Screen:
    """Make a tab's first screen. Its code is imported only now, which shortens the start."""
    if tab is Tab.REFEREE:
        from dos_app.screens.referee.home import RefereeHome

        return RefereeHome(ui)
    if tab is Tab.RULES:
        from dos_app.screens.rules import RulesPage

        return RulesPage(ui, partial(open_new_game, ui))
    if tab is Tab.HISTORY:
        from dos_app.screens.history.home import HistoryHome

        return HistoryHome(ui)
    return ScoreHome(ui)


def _on_link(ui: Ui, link: str) -> None:
    from dos_app.shell.links import receive_link  # it imports the merging, which a start does not

    try:
        ui.display.run(partial(receive_link, ui, link))
    except Exception as error:
        ui.display.fail(error)


def _on_key(ui: Ui, event: ft.KeyboardEvent) -> None:
    """Pass a key of a real keyboard to the top screen."""
    key, device, screen = event.key.removeprefix("Numpad "), ui.device, ui.nav.top
    if key == "3" and event.shift and not device.page.web:  # the web page does its own
        key = "#"
    # After Tab, Enter belongs to the button that has the focus.
    wanted = len(key) == 1 or key == "Backspace" or (key == "Enter" and not device.is_tabbing)
    if key == "Tab":
        device.is_tabbing = True
        if not device.has_keyboard:
            device.has_keyboard = True
            ui.display.redraw()
    elif key == "Escape":
        ui.taps.act(lambda: go_back(ui))
    elif wanted and not (ui.display.fault or event.ctrl or event.meta) and screen.takes_keys:
        device.is_tabbing = device.is_tabbing and key == " "
        name = key if len(key) > 1 else key.upper()
        # Enter, and a seat's number, stand for buttons. Each press of any other key is typing.
        is_button = key == "Enter" or screen.keys_are_buttons
        press = Press(key if is_button else object(), name, screen, not is_button)
        ui.taps.press(press, partial(screen.on_key, name))
