"""Everything that can be tapped."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any

import flet as ft

from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import (
    BOLD,
    CENTER,
    MEDIUM,
    Action,
    centered,
    column,
    current_taps,
    flow,
    handler,
    icon,
    note,
    row,
    spoken,
    text,
)
from dos_app.ui.widgets.look import TOUCH, colors, look


def only_gesture() -> None:
    """The action of a button whose `gesture` does it all."""


def _touch_handler() -> Callable[[ft.TapEvent[ft.Container]], None] | None:
    taps = current_taps.get()
    if taps.device.browser:  # the web page reports every touch itself
        return None
    return lambda event: taps.touch_at(spot.x, spot.y) if (spot := event.global_position) else None


def pressable(
    content: ft.Control,
    action: Action | None,
    label: str | None = None,
    *,
    hint: str | None = None,
    selected: bool | None = None,
    expand: int | None = None,
    gesture: ft.ClientAction | list[ft.ClientAction] | None = None,
    ink: bool = True,
    repeatable: bool = False,
    **box: Any,
) -> ft.Control:
    """Anything that can be tapped. With no action it is disabled.

    A `gesture` runs in the client, inside the tap: Safari opens no file picker otherwise.
    """
    traits: dict[str, Any] = {"button": True, "selected": selected, "disabled": action is None}
    box |= {"action": gesture, "ink": ink or look().has_keyboard}  # only ink can take the focus
    if action is only_gesture:  # a tap would clear the gesture's report, which can come first
        box["on_click"] = only_gesture
    elif action:
        on_click = handler(action, repeatable=repeatable)
        box |= {"on_click": on_click, "on_tap_down": _touch_handler()}
    if label is None:
        return light.Semantics(
            content=light.Container(content, **box), container=True, expand=expand, **traits
        )
    # Named from inside: hiding the content from outside would hide its tap and focus too.
    named = light.Semantics(
        content=content, label=label, hint=hint, exclude_semantics=True, **traits
    )
    return ft.MergeSemantics(content=light.Container(named, **box), expand=expand)


def key(content: ft.Control, action: Action | None, label: str, **box: Any) -> ft.Control:
    """A keypad's key, which counts every press. A ripple would double the time that one takes."""
    taps = current_taps.get()

    def press() -> None:
        assert action
        taps.device.vibrate()
        action()

    pressed = press if action else None
    return pressable(content, pressed, label, expand=1, ink=False, repeatable=True, **box)


class Tone(Enum):
    """How much a button stands out."""

    MAIN = auto()
    SOFT = auto()
    PLAIN = auto()


def button(
    caption: str,
    action: Action | None,
    tone: Tone = Tone.SOFT,
    *,
    label: str | None = None,
    symbol: ft.IconData | None = None,
    picture: ft.Control | None = None,
    max_scale: float = 1.6,
    size: float = 14,
    **options: Any,
) -> ft.Control:
    palette = colors()
    fill, ink = {
        Tone.MAIN: (palette.accent, palette.on_accent),
        Tone.SOFT: (palette.soft, palette.on_soft),
        Tone.PLAIN: (None, palette.accent),
    }[tone]
    if action is None:
        fill, ink = fill and palette.line, palette.muted
    words = text(
        caption,
        size,
        ink,
        MEDIUM if tone is Tone.SOFT else BOLD,
        max_scale=max_scale,
        text_align=ft.TextAlign.CENTER,
    )
    picture = icon(symbol, ink, 20) if symbol else picture
    words.expand = words.expand_loose = picture is not None
    middle = ft.MainAxisAlignment.CENTER
    content = row([picture, words], tight=True, alignment=middle) if picture else words
    options.setdefault("padding", ft.Padding.symmetric(horizontal=16, vertical=13))
    return pressable(content, action, label, bgcolor=fill, border_radius=24, **options)


def big_button(
    caption: str, action: Action | None, tone: Tone = Tone.MAIN, **options: Any
) -> ft.Control:
    """The next step, at the foot of a screen. Its height is fixed so that nothing moves."""
    fixed: dict[str, Any] = {
        "height": 48 if look().short else 52,
        "alignment": CENTER,
        "size": 16,
        "max_scale": 1.15 if "expand" in options else 1.6,
    }
    return button(
        caption, action, tone, padding=ft.Padding.symmetric(horizontal=8), **(fixed | options)
    )


def icon_button(
    name: ft.IconData,
    label: str,
    action: Action | None,
    color: str | None = None,
    width: float = TOUCH,
) -> ft.Control:
    shade = (color or colors().ink) if action else ft.Colors.with_opacity(0.45, colors().edge)
    return pressable(icon(name, shade), action, label, width=width, height=TOUCH, border_radius=22)


def captioned_button(
    name: ft.IconData,
    caption: str,
    label: str,
    action: Action,
    hint: str | None = None,
    width: float = 60,
) -> ft.Control:
    """An icon that would be unclear without a word under it."""
    words = centered(caption, 11, colors().muted, MEDIUM, max_scale=1, lines=1)
    middle = ft.MainAxisAlignment.CENTER
    both = column([light.Icon(name, color=colors().ink, size=24), words], 0, alignment=middle)
    return pressable(both, action, label, hint=hint, width=width, height=TOUCH, border_radius=14)


def chip(caption: str, action: Action, selected: bool | None = None, **options: Any) -> ft.Control:
    """One of a few choices. The chosen one has a tick, not only a color."""
    tone = Tone.MAIN if selected else Tone.SOFT
    options.setdefault("symbol", ft.Icons.CHECK if selected else None)
    return button(caption, action, tone, selected=selected, **options)


def choices(title: str, chips: Sequence[ft.Control]) -> ft.Control:
    return column([spoken(text(title, 14, colors().muted, MEDIUM)), flow(chips)])


def menu_row(
    name: ft.IconData | ft.Control, title: str, action: Action, about: str = "", **options: Any
) -> ft.Control:
    words = column(
        [
            text(title, 16, weight=MEDIUM, max_scale=1.6),
            note(about, max_scale=1.6) if about else None,
        ],
        0,
        expand=True,
    )
    picture = name if isinstance(name, ft.Control) else icon(name, colors().accent)
    return card_button(row([picture, words], 14), action, **options)


def card_button(
    content: ft.Control, action: Action | None, label: str | None = None, **options: Any
) -> ft.Control:
    options.setdefault("padding", 14)
    return pressable(content, action, label, bgcolor=colors().panel, border_radius=18, **options)
