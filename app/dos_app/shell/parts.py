"""Builds the parts of one page, and joins them to each other and to the session."""

import asyncio

import flet as ft

from dos_app.i18n import _
from dos_app.screens.score.home import ScoreHome
from dos_app.screens.shared.entry.opening import show_keypad
from dos_app.session import Session
from dos_app.shell.clock import follow_the_clock
from dos_app.shell.followers import followers
from dos_app.ui.page.device import Device
from dos_app.ui.page.display import Display
from dos_app.ui.page.host import Host
from dos_app.ui.page.messages import Messages
from dos_app.ui.page.navigation import Navigation, Tab
from dos_app.ui.page.scorer import Scorer
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.page.taps import Taps
from dos_app.words.steps import description
from dos_storage.errors import FileWarning
from dos_storage.model.change import Step


def build_ui(page: ft.Page, session: Session, host: Host) -> Ui:
    stored = session.stored

    def update() -> None:
        device.use()
        nav.drop_gone()
        nav.top.update()
        messages.update(stored.warnings)
        scorer.send_change_number()

    def open_backup(*, export: bool = False, stray_shelf: FileWarning | None = None) -> None:
        from dos_app.screens.shared.backup.screen import open_backup

        open_backup(ui, export, stray_shelf)

    def open_new_game() -> None:
        nav.go_to_scoreboard()
        if isinstance(home := nav.top, ScoreHome) and stored.game:  # with none, it is New game
            nav.open(home.new_game())

    device, display = Device(page, host, stored), Display(update)
    nav, messages = Navigation(lambda tab: _home(ui, tab)), Messages(display.redraw)
    scorer = Scorer(session if host.can_score else None, device)
    taps = Taps(device, display, messages, nav)
    ui = Ui(
        stored,
        session.now,
        scorer,
        device,
        display,
        nav,
        messages,
        taps,
        open_backup,
        open_new_game,
    )
    nav.start_again()
    draft = stored.table.open_draft
    # With another page open, a correction may be someone else's, and is not to be joined unasked.
    if host.can_score and draft and not (draft.original and session.has_pages):
        show_keypad(ui, draft.key)
    unsubscribe = session.subscribe(_Follower(ui).on_change)
    clock = follow_the_clock(ui)

    def close() -> None:
        unsubscribe()
        clock.cancel()

    page.on_close = close
    return ui


class _Follower:
    def __init__(self, ui: Ui) -> None:
        self._ui = ui
        self._loop = asyncio.get_running_loop()
        self._steps = ui.stored.steps

    def on_change(self) -> None:
        ui = self._ui
        ui.scorer.note_changes(elsewhere=not ui.taps.running)
        before, self._steps = self._steps, ui.stored.steps
        if ui.taps.running:
            return
        try:
            undone, redone = before.next(undo=True), before.next(undo=False)
            was_undone = undone is not None and undone in self._steps.undone
            if undone and was_undone and ui.can_score:
                ui.display.run(lambda: self._announce_undo(undone))
            if closed := ui.nav.drop_gone():
                ui.display.run(lambda: self._explain(closed))
            # Two people may both reach for Undo, and a finger may still be on the closed screen.
            if closed or was_undone or redone in self._steps.done:
                ui.scorer.allow_time_to_react()
        except Exception as error:  # this page's fault, not that of the phone that tapped
            ui.display.fail(error)
        followers(self._loop).add(ui.display.redraw, ui.can_score)

    def _announce_undo(self, step: Step) -> None:
        ui = self._ui
        ui.device.use()
        undone = description(step, ui.stored.table.game_id, ui.now())
        ui.messages.say(_("Undone on another phone: {step}.").format(step=undone))

    def _explain(self, closed: Screen) -> None:
        self._ui.device.use()
        if words := closed.why_gone():
            self._ui.messages.say(words)


def _home(ui: Ui, tab: Tab) -> Screen:
    """The other tabs are imported when first opened, which shortens the start on a phone."""
    if tab is Tab.REFEREE:
        from dos_app.screens.referee.home import RefereeHome

        return RefereeHome(ui)
    if tab is Tab.RULES:
        from dos_app.screens.rules.page import RulesPage

        return RulesPage(ui)
    if tab is Tab.HISTORY:
        from dos_app.screens.history.home import HistoryHome

        return HistoryHome(ui)
    return ScoreHome(ui)
