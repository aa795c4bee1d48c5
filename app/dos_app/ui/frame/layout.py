"""The shape that all screens share: a header, a part that scrolls, and a fixed foot."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import flet as ft

from dos_app.i18n import _
from dos_app.ui.frame.strip import messages
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import (
    BOLD,
    Action,
    centered,
    column,
    current_taps,
    icon,
    row,
    spoken,
    text,
)
from dos_app.ui.widgets.buttons import icon_button, pressable
from dos_app.ui.widgets.look import TOUCH, colors, look, sized

Controls = Sequence[ft.Control | None]
MARGIN = 12


def header(
    title: str,
    subtitle: str = "",
    back: Action | None = None,
    actions: Controls = (),
    on_title: tuple[Action, str] | None = None,
) -> ft.Control:
    """With `on_title`, an action and its spoken name, the title is a button with a chevron."""
    subtitle = re.sub(r" (?=\d+$)", "\N{NO-BREAK SPACE}", subtitle)  # no number alone on a line
    # The header does not scroll, so it grows only a little with the text size.
    short = look().short
    buttons = len([*filter(None, [back, *actions])])
    is_crowded = buttons > 3 and look().width < sized(350, 1.1)
    tight = (
        short
        or (is_crowded and look().narrow)
        or len(title) > 22
        or bool(on_title and look().narrow)
    )
    roomy = not (tight or is_crowded or look().large)
    words = column(
        [
            text(
                title,
                22 if roomy else 18,
                weight=BOLD,
                max_scale=1.05 if tight else 1.3,
                lines=3,
            ),
            text(subtitle, 12 if short else 14, colors().muted, max_scale=1.15, lines=3)
            if subtitle
            else None,
        ],
        0,
    )
    named = spoken(words, header=True, expand=True)
    if on_title:
        shown = words.controls[0]
        shown.expand = shown.expand_loose = True
        words.controls[0] = row([shown, light.Icon(ft.Icons.EXPAND_MORE, colors().ink, 22)], 2)
        button = pressable(light.Container(), *on_title, border_radius=12)
        over = light.Container(button, left=0, top=0, right=0, bottom=0)
        named = ft.Stack([row([light.Container(height=TOUCH), named], 0), over], expand=True)
    arrow = icon_button(ft.Icons.ARROW_BACK, _("Back"), back) if back else None
    return light.Container(
        row([arrow, named, *actions], 2),
        padding=ft.Padding.only(left=0 if back else 4, top=4 if look().short else 8),
    )


@ft.component
def scroller(
    controls: Controls, reveal: str | float | None = None, again: object = None, **options: Any
) -> ft.Control:
    """A column that scrolls.

    `reveal` is the `ScrollKey` to bring into view whenever it changes, or a first offset. It is
    brought into view once more whenever `again` changes. Do not give a list a new key just to
    scroll it: its buttons would be replaced, and a tap on its way to one would be lost.
    """
    listed = column([*controls, light.Container()], scroll=ft.ScrollMode.AUTO, **options)
    # A tap during the wait draws the list anew, and only the newest one can scroll.
    newest = ft.use_ref(listed)
    newest.current = listed
    at_first = ft.use_memo(lambda: again, [])
    has_changed = ft.use_ref(False)
    has_changed.current = has_changed.current or again != at_first

    taps = current_taps.get()

    async def bring_into_view() -> None:
        with suppress(RuntimeError, OSError):  # the screen was left meanwhile
            if isinstance(reveal, str):
                await taps.device.until_drawn()  # the client cannot scroll to what is not laid out
                assert newest.current
                await newest.current.scroll_to(scroll_key=reveal, duration=120)
            elif reveal or has_changed.current:
                await listed.scroll_to(offset=reveal or 0)

    key = reveal if isinstance(reveal, str) else None
    # It also runs on a return, as the client forgets how far a hidden screen was scrolled.
    ft.use_effect(bring_into_view, [key, again, taps.nav.screen_changes])
    return listed


def frame(
    ui: Ui,
    top: ft.Control | None,
    body: Controls,
    foot: Controls = (),
    *,
    side: Controls = (),
    side_scrolling: Mapping[str, Any] | None = None,
    **scrolling: Any,
) -> ft.Control:
    """Lay out a screen. `side` stands beside the body if there is room, and otherwise under it."""
    side_scrolling = side_scrolling or {}
    if side and look().two_panes:
        middle: ft.Control = panes(scrolls(body, **scrolling), scrolls(side, **side_scrolling))
    else:
        middle = scrolls([*body, *side], **scrolling, **side_scrolling)
    # Messages come between the list and the foot, so they cover nothing and move no button.
    bottom = [messages(ui), *foot]
    is_used = any(control and control.visible for control in bottom)
    if side and look().two_panes:
        narrow = column(bottom, width=616)
        bottom = [light.Container(narrow, alignment=ft.Alignment.CENTER, visible=is_used)]
    whole = column([top, middle, *bottom, light.Container(visible=is_used)])
    return limited(whole, 1100 if side and look().two_panes else 640)


def scrolls(controls: Controls, **scrolling: Any) -> ft.Control:
    return light.Container(scroller(controls, **scrolling), expand=True)


def panes(*sides: ft.Control) -> ft.Control:
    return row(sides, MARGIN, expand=True, vertical_alignment=ft.CrossAxisAlignment.STRETCH)


def grid(tiles: Sequence[ft.Control], across: int) -> list[ft.Control]:
    cells = [light.Container(tile, expand=True) for tile in tiles]
    cells += [light.Container(expand=True) for _blank in range(-len(tiles) % across)]
    stretch = ft.CrossAxisAlignment.STRETCH
    return [
        row(cells[start : start + across], intrinsic_height=True, vertical_alignment=stretch)
        for start in range(0, len(cells), across)
    ]


def limited(content: ft.Control, width: float) -> ft.Control:
    """Center the content, and keep it no wider than `width`."""
    return light.Container(
        light.Container(content, width=width, padding=ft.Padding.symmetric(horizontal=MARGIN)),
        alignment=ft.Alignment.TOP_CENTER,
        expand=True,
    )


def tabs(captions: Sequence[str], chosen: int, choose: Callable[[int], object]) -> ft.Control:
    def tab(index: int, caption: str) -> ft.Control:
        selected = index == chosen
        ink = colors().on_accent if selected else colors().muted
        return pressable(
            text(caption, 14, ink, BOLD, max_scale=1.1, lines=2, text_align=ft.TextAlign.CENTER),
            lambda: choose(index),
            selected=selected,
            expand=1,
            height=44,
            padding=ft.Padding.symmetric(horizontal=6),
            alignment=ft.Alignment.CENTER,
            bgcolor=colors().accent if selected else None,
            border_radius=22,
        )

    strip = row([tab(index, caption) for index, caption in enumerate(captions)], 0)
    return light.Container(
        strip, bgcolor=colors().bar, border_radius=22, margin=ft.Margin.only(top=6)
    )


def empty_state(symbol: ft.IconData, title: str, about: str) -> ft.Control:
    words = [
        icon(symbol, colors().accent, 56),
        centered(title, 22, weight=BOLD, max_scale=1.5),
        centered(about, 16, colors().muted),
    ]
    return spoken(
        light.Container(column(words), padding=ft.Padding.symmetric(horizontal=20, vertical=32))
    )


def numbered(steps: Sequence[str | ft.Control]) -> ft.Control:
    def step(number: int, words: str | ft.Control) -> ft.Control:
        size = sized(24, 1.25)
        mark = light.Container(
            text(number, 14, colors().on_soft, BOLD, max_scale=1.25),
            width=size,
            height=size,
            alignment=ft.Alignment.CENTER,
            bgcolor=colors().soft,
            border_radius=size,
        )
        line = [
            mark,
            light.Container(text(words, 16) if isinstance(words, str) else words, expand=True),
        ]
        return spoken(row(line, 10, vertical_alignment=ft.CrossAxisAlignment.START))

    return column([step(number, words) for number, words in enumerate(steps, 1)], 10)
