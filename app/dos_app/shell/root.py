"""The one component: the screens, with the navigation around them."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import flet as ft

from dos_app.i18n import _, has_catalog
from dos_app.shell.back import BackButton, depth, switch
from dos_app.shell.drawn_screens import use_drawn_screens
from dos_app.shell.early_scores import page_preferences
from dos_app.ui.frame.strip import messages_to_show
from dos_app.ui.page.navigation import Tab
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import CENTER, MEDIUM, column, current_taps, icon, part, row, text
from dos_app.ui.widgets.buttons import pressable
from dos_app.ui.widgets.double_tap import Press
from dos_app.ui.widgets.look import BAR_HEIGHT, BOARD, HIGHLIGHT, RAIL_WIDTH, colors, look


@ft.component
def root(ui: Ui, _changed: ft.Observable) -> list[ft.View]:
    ui.device.use()
    current_taps.set(ui.taps)
    screens = use_drawn_screens(ui)
    full = ui.display.fault is None and ui.nav.top.full
    back = ft.use_memo(lambda: BackButton(ui), [])
    ft.use_effect(back.keep_up, [depth(ui)])
    _follow_on_device(ui)
    ft.use_effect(partial(_fetch_language, ui, look().language), [look().language])

    navigation = None if full else part(_navigation, ui, ui.nav.tab, ui.taps.dropped)
    wide = look().wide
    whole = row([navigation, *screens], 0) if wide else column([*screens, navigation], 0)
    insets = ui.device.facts.insets  # on the web they come from the web page, not from Flutter
    # The backdrop is always there, so that the layers above it keep their places and their state.
    layers = [part(_behind_the_tabs, insets, not full), part(_text_gauge, ui), whole]
    stack = ft.Stack(layers, fit=ft.StackFit.EXPAND, clip_behavior=ft.ClipBehavior.NONE)
    key = f"start-{ui.display.fresh_starts}"  # a new key has everything built and sent anew
    view = ft.View(
        [ft.SafeArea(stack, minimum_padding=ft.Padding(*insets), expand=True, key=key)],
        padding=0,
        bgcolor=colors().page,
        can_pop=ui.device.page.web or depth(ui) == 0,
        on_confirm_pop=back.on_system_back,
    )
    return [view]


def drawn_from(ui: Ui) -> object:
    """All that `root` shows and a tap can change, but for the values of live parts.

    It is None for a screen that does not say what it is drawn from, which every tap redraws whole.
    """
    screen = ui.nav.top
    if screen.drawn_from is None:
        return None
    return (
        screen,
        screen.drawn_from,
        messages_to_show(ui),
        look(),
        ui.device.settings,
        ui.stored.game,
    )


def _behind_the_tabs(insets: tuple[int, ...], has_tabs: bool) -> ft.Control:
    """The place of the bar or the rail, stretched through the insets to the screen's edges."""
    left, top, right, bottom = insets
    backdrop = light.Container(
        bgcolor=colors().bar if has_tabs else None, left=-left, bottom=-bottom
    )
    if look().wide:
        backdrop.top, backdrop.width = -top, left + RAIL_WIDTH
    else:
        backdrop.right, backdrop.height = -right, bottom + BAR_HEIGHT
    return backdrop


def _text_gauge(ui: Ui) -> ft.Control:
    """Flet does not tell the device's text scale, so it is read off one unseen letter."""

    def measured(event: ft.LayoutSizeChangeEvent[ft.LayoutControl]) -> None:
        if event.height and (scale := round(event.height / 16, 2)) != ui.device.text_scale:
            ui.device.text_scale = scale
            ui.display.redraw()

    style = ft.TextStyle(height=1)
    letter = light.Text("x", size=16, style=style, opacity=0, on_size_change=measured)
    return light.Column([light.Row([letter])])


def _follow_on_device(ui: Ui) -> None:
    """Keeps the screen awake for a game or a code, and the web page in the app's language."""
    game, browser = ui.stored.game, ui.device.browser
    awake = (game is not None and not game.is_over) or ui.nav.top.stays_awake
    wakelock = ft.use_memo(lambda: None if browser else ft.Wakelock(), [])

    async def follow() -> None:
        if browser:
            browser.send(awake=awake, prefer=page_preferences(ui.device.settings))
        elif wakelock:
            switch: Callable[[], Awaitable[None]] = wakelock.enable if awake else wakelock.disable
            with suppress(RuntimeError, TimeoutError):  # a device may say no; the game goes on
                await switch()

    ft.use_effect(follow, [awake, ui.device.settings, browser])
    ft.use_effect(ui.device.localize_widgets, [look().language])
    ft.use_effect(lambda: browser.send(drawn=True) if browser else None, [browser])


def _fetch_language(ui: Ui, code: str) -> None:
    """For a language that came by another way than Settings, such as a restored backup."""

    async def fetch() -> None:
        if (load := ui.device.host.load_language) and await load(code):
            ui.display.draw_anew()

    if not has_catalog(code):
        ui.display.spawn(fetch())


def _navigation(ui: Ui, tab: Tab, _dropped_taps: int) -> ft.Control:
    """Flutter's bar moves its own mark, so a dropped tap must have it drawn again."""
    places = [
        # Translators: a noun: the tab with the scoreboard. About ten letters.
        (ft.Icons.SCOREBOARD_OUTLINED, _("Score")),
        (ft.Icons.SPORTS, _("Referee")),
        (ft.Icons.MENU_BOOK, _("Rules")),
        (ft.Icons.HISTORY, _("History")),
    ]
    if look().wide or not ui.device.browser:  # only a web page can report touches on the bar
        stops = [_rail_stop(ui, Tab(n), *place, n == tab) for n, place in enumerate(places)]
        if not look().wide:
            cells = [light.Container(stop, expand=True) for stop in stops]
            return light.Container(row(cells, 0), bgcolor=colors().bar, height=BAR_HEIGHT)
        rail = column(stops, 4, alignment=ft.MainAxisAlignment.CENTER)
        return light.Container(rail, width=RAIL_WIDTH, padding=4, bgcolor=colors().bar)

    def chosen(event: ft.Event[ft.NavigationBar]) -> None:
        new = Tab(event.control.selected_index)
        ui.taps.press(Press(new.name, places[new][1]), lambda: switch(ui, new))

    bar = ft.NavigationBar(
        destinations=[
            ft.NavigationBarDestination(icon=name, label=label, tooltip="")
            for name, label in places
        ],
        selected_index=int(tab),
        on_change=chosen,
        bgcolor=colors().bar,
        height=BAR_HEIGHT,
        animation_duration=150,
    )
    return light.Container(bar, bgcolor=colors().bar, height=BAR_HEIGHT)


def _rail_stop(ui: Ui, tab: Tab, name: ft.IconData, label: str, chosen: bool) -> ft.Control:
    ink = BOARD if chosen else colors().muted
    words = text(label, 12, ink, MEDIUM, max_scale=1.15, lines=1, text_align=ft.TextAlign.CENTER)
    return pressable(
        column([icon(name, ink), words], 2, tight=True),
        lambda: switch(ui, tab),
        selected=chosen,
        height=64,
        alignment=CENTER,
        bgcolor=HIGHLIGHT if chosen else None,
        border_radius=16,
    )
