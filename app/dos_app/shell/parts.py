"""Builds the parts of one page, and joins them to each other and to the session."""

from functools import partial

import flet as ft

from dos_app.screens.score.home import ScoreHome, open_new_game
from dos_app.screens.shared.entry.opening import show_keypad
from dos_app.session import Session
from dos_app.shell.file_warnings import FileWarnings
from dos_app.shell.following import Follower, follow_the_clock
from dos_app.ui.page.device import Device
from dos_app.ui.page.display import Display
from dos_app.ui.page.host import Host
from dos_app.ui.page.messages import Messages
from dos_app.ui.page.navigation import Navigation, Tab
from dos_app.ui.page.scorer import Scorer
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.page.taps import Taps


def build_ui(page: ft.Page, session: Session, host: Host) -> Ui:
    stored = session.stored

    def update() -> None:
        device.use()
        nav.drop_gone()
        nav.top.update()
        messages.update(file_warnings.message())
        scorer.send_change_number()

    device, display = Device(page, host, stored), Display(update)
    nav, messages = Navigation(lambda tab: _home(ui, tab)), Messages(display.redraw)
    scorer = Scorer(session if host.can_score else None, device)
    taps = Taps(device, display, messages, nav)
    ui = Ui(stored, session.now, scorer, device, display, nav, messages, taps)
    file_warnings = FileWarnings(ui)
    nav.start_again()
    draft = stored.table.open_draft
    # With another page open, a correction may be someone else's, and is not to be joined unasked.
    if host.can_score and draft and not (draft.original and session.has_pages):
        show_keypad(ui, draft.key)
    unsubscribe = session.subscribe(Follower(ui).on_change)
    clock = follow_the_clock(ui)

    def close() -> None:
        unsubscribe()
        clock.cancel()

    page.on_close = close
    return ui


def _home(ui: Ui, tab: Tab) -> Screen:
    """Make a tab's first screen. Its code is imported only now, which shortens the start."""
    if tab is Tab.REFEREE:
        from dos_app.screens.referee.home import RefereeHome

        return RefereeHome(ui)
    if tab is Tab.RULES:
        from dos_app.screens.rules.page import RulesPage

        return RulesPage(ui, partial(open_new_game, ui))
    if tab is Tab.HISTORY:
        from dos_app.screens.history.home import HistoryHome

        return HistoryHome(ui)
    return ScoreHome(ui)
