"""The one component: the top screen, with the navigation around it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import flet as ft

from dos_app.i18n import _
from dos_app.score.entry import follow_entry
from dos_app.shell.back import BackButton
from dos_app.shell.visit import Tab, Visit
from dos_app.ui.look import BAR_HEIGHT, colors, look
from dos_app.ui.widgets import CENTER, MEDIUM, column, icon, part, pressable, row, text


@ft.component
def root(visit: Visit, _changed: ft.Observable) -> list[ft.View]:
    visit.enter()
    follow_entry(visit)
    screen = visit.stack[-1]
    back = ft.use_memo(lambda: BackButton(visit), [])
    ft.use_effect(back.keep_up, [visit.depth])
    _stay_awake(visit)

    # The key gives each screen controls of its own, so a late tap cannot hit its successor's.
    body = ft.Container(screen.draw(), expand=True, key=f"screen-{id(screen)}")
    navigation = None if screen.full else part(_navigation, visit, visit.tab, visit.settling)
    wide = look().wide
    whole = row([navigation, body], 0) if wide else column([body, navigation], 0)
    layers = [part(_text_gauge, visit), whole]
    view = ft.View(
        [ft.SafeArea(ft.Stack(layers, fit=ft.StackFit.EXPAND), expand=True)],
        padding=0,
        bgcolor=colors().page,
        can_pop=visit.page.web or visit.depth == 0,
        on_confirm_pop=back.on_system_back,
    )
    return [view]


def _text_gauge(visit: Visit) -> ft.Control:
    """Flet does not tell the device's text scale, so it is read off one unseen letter."""

    def measured(event: ft.LayoutSizeChangeEvent[ft.LayoutControl]) -> None:
        if event.height and (scale := round(event.height / 16, 2)) != visit.device_scale:
            visit.device_scale = scale
            visit.redraw()

    style = ft.TextStyle(height=1)
    letter = ft.Text("x", size=16, style=style, opacity=0, on_size_change=measured)
    return ft.Column([ft.Row([letter])])


def _stay_awake(visit: Visit) -> None:
    game = visit.session.game
    playing = game is not None and not game.is_over
    wakelock = ft.use_memo(ft.Wakelock, [])

    async def follow() -> None:
        with suppress(RuntimeError, TimeoutError):  # a browser may say no; the game goes on
            switch: Callable[[], Awaitable[None]] = wakelock.enable if playing else wakelock.disable
            await switch()

    ft.use_effect(follow, [playing, visit.connections])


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
