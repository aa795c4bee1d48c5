"""The one component: the top screen, with the navigation around it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import flet as ft

from dos_app.i18n import _
from dos_app.score.entry import follow_entry
from dos_app.shell.back import BackButton
from dos_app.shell.preview import page_preferences
from dos_app.shell.visit import Tab, Visit
from dos_app.ui.look import BAR_HEIGHT, colors, look
from dos_app.ui.widgets import CENTER, MEDIUM, column, icon, part, pressable, row, text


@ft.component
def root(visit: Visit, _changed: ft.Observable) -> list[ft.View]:
    visit.enter()
    body, full = _body(visit)
    back = ft.use_memo(lambda: BackButton(visit), [])
    ft.use_effect(back.keep_up, [visit.depth])
    _follow_on_device(visit)

    navigation = None if full else part(_navigation, visit, visit.tab, visit.settling)
    wide = look().wide
    whole = row([navigation, body], 0) if wide else column([body, navigation], 0)
    layers = [part(_text_gauge, visit), whole]
    # After a fault the client may lack what was last drawn, so the key has it all sent anew.
    key = f"faults-{visit.faults}"
    view = ft.View(
        [ft.SafeArea(ft.Stack(layers, fit=ft.StackFit.EXPAND), expand=True, key=key)],
        padding=0,
        bgcolor=colors().page,
        can_pop=visit.page.web or visit.depth == 0,
        on_confirm_pop=back.on_system_back,
    )
    return [view]


def _body(visit: Visit) -> tuple[ft.Control, bool]:
    """The top screen, and whether it hides the navigation."""
    if visit.trouble is None:
        try:
            follow_entry(visit)
            screen = visit.stack[-1]
            # The key gives each screen its own controls, so a late tap cannot hit its successor's.
            return ft.Container(screen.draw(), expand=True, key=f"screen-{id(screen)}"), screen.full
        except Exception as error:
            visit.fail(error)
    from dos_app.shell.trouble import trouble_screen

    return ft.Container(
        trouble_screen(visit, visit.trouble or ""), expand=True, key="trouble"
    ), False


def _text_gauge(visit: Visit) -> ft.Control:
    """Flet does not tell the device's text scale, so it is read off one unseen letter."""

    def measured(event: ft.LayoutSizeChangeEvent[ft.LayoutControl]) -> None:
        if event.height and (scale := round(event.height / 16, 2)) != visit.device_scale:
            visit.device_scale = scale
            visit.redraw()

    style = ft.TextStyle(height=1)
    letter = ft.Text("x", size=16, style=style, opacity=0, on_size_change=measured)
    return ft.Column([ft.Row([letter])])


def _follow_on_device(visit: Visit) -> None:
    """Keeps the screen awake during a game, and the page's own words in the app's language."""
    game, browser = visit.session.game, visit.browser
    playing = game is not None and not game.is_over
    wakelock = ft.use_memo(lambda: None if browser else ft.Wakelock(), [])

    async def follow() -> None:
        if browser:
            browser.tell(awake=playing, prefer=page_preferences(visit.settings))
        elif wakelock:
            switch: Callable[[], Awaitable[None]] = wakelock.enable if playing else wakelock.disable
            with suppress(RuntimeError, TimeoutError):  # a device may say no; the game goes on
                await switch()

    ft.use_effect(follow, [playing, visit.settings, browser])
    ft.use_effect(lambda: browser.tell(drawn=True) if browser else None, [browser])


def _navigation(visit: Visit, tab: Tab, settling: bool) -> ft.Control:
    places = [
        (ft.Icons.SCOREBOARD_OUTLINED, _("Score")),
        (ft.Icons.SPORTS, _("Referee")),
        (ft.Icons.MENU_BOOK, _("Rules")),
        (ft.Icons.HISTORY, _("History")),
    ]
    if look().wide:
        stops = [_rail_stop(visit, Tab(n), *place, n == tab) for n, place in enumerate(places)]
        rail = column(stops, 4, alignment=ft.MainAxisAlignment.CENTER)
        return ft.Container(rail, width=80, padding=4, bgcolor=colors().bar)
    bar = ft.NavigationBar(
        destinations=[
            ft.NavigationBarDestination(icon=name, label=label) for name, label in places
        ],
        selected_index=int(tab),
        on_change=lambda event: visit.act(lambda: visit.switch(Tab(event.control.selected_index))),
        bgcolor=colors().bar,
        height=BAR_HEIGHT,
        animation_duration=150,
    )
    return ft.Container(None if settling else bar, bgcolor=colors().bar, height=BAR_HEIGHT)


def _rail_stop(visit: Visit, tab: Tab, name: ft.IconData, label: str, chosen: bool) -> ft.Control:
    ink = colors().on_soft if chosen else colors().muted
    words = text(label, 12, ink, MEDIUM, most=1.15, lines=1, text_align=ft.TextAlign.CENTER)
    return pressable(
        column([icon(name, ink), words], 2, tight=True),
        lambda: visit.switch(tab),
        selected=chosen,
        height=64,
        alignment=CENTER,
        bgcolor=colors().soft if chosen else None,
        border_radius=16,
    )
