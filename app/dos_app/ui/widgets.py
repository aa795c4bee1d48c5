"""Text, buttons and panels."""

import re
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from enum import Enum, auto
from typing import Any, Protocol

import flet as ft

from dos_app.ui.look import TOUCH, Look, colors, font_size, look, sized

Action = Callable[[], object]
BOLD, MEDIUM = ft.FontWeight.W_700, ft.FontWeight.W_500
CENTER = ft.Alignment.CENTER
CAPTIONED_WIDTH = 60

# Unless it is marked, a Hebrew or Arabic name pulls the numbers after it to its left.
_RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_END_OF_RIGHT_TO_LEFT = re.compile(rf"(?<={_RIGHT_TO_LEFT})(?![\s'.\u200c-]*{_RIGHT_TO_LEFT})")


class Actor(Protocol):
    """The page being drawn."""

    def act(self, action: Action) -> None:
        """Run it, show any refusal, and redraw."""

    def touch(self, x: float, y: float) -> None:
        """A finger has come down here."""

    def fail(self, error: Exception) -> None:
        """Log it, and show the screen that says so."""


current_actor: ContextVar[Actor] = ContextVar("actor")


def handler(action: Action) -> Callable[[Any], None]:
    actor = current_actor.get()
    return lambda _event: actor.act(action)


def only_gesture() -> None:
    """The action of a button whose `gesture` does it all."""


def _touch_handler() -> Callable[[ft.TapEvent[ft.Container]], None]:
    actor = current_actor.get()
    return lambda event: actor.touch(spot.x, spot.y) if (spot := event.global_position) else None


@ft.component
def _part(build: Callable[..., ft.Control], _look: Look, *args: object) -> ft.Control:
    try:
        return build(*args)
    except Exception as error:  # Flet builds a part after its screen has returned
        current_actor.get().fail(error)
        return ft.Container()


def part(build: Callable[..., ft.Control], *args: object, key: str | None = None) -> ft.Control:
    """`build(*args)`, rebuilt only when the arguments change. This is what keeps taps quick."""
    built: ft.Control = ft.memo(_part)(build, look(), *args, key=key)  # type: ignore[no-untyped-call]
    return built


def text(
    value: object,
    size: float = 16,
    color: str | None = None,
    weight: ft.FontWeight | None = None,
    *,
    max_scale: float = 2,
    lines: int | None = None,
    **layout: Any,
) -> ft.Text:
    return ft.Text(
        _END_OF_RIGHT_TO_LEFT.sub("\N{LEFT-TO-RIGHT MARK}", str(value)),
        size=font_size(size, max_scale),
        color=color or colors().ink,
        weight=weight,
        max_lines=lines,
        overflow=ft.TextOverflow.ELLIPSIS if lines else ft.TextOverflow.CLIP,
        **layout,
    )


def centered(*args: Any, **options: Any) -> ft.Text:
    return text(*args, text_align=ft.TextAlign.CENTER, **options)


def unbroken(facts: str) -> str:
    """Facts joined by dots, which wrap only at a dot. In large text only numbers are held fast."""
    if look().large:
        return re.sub(r"(?<=\d) (?=\w)|(?<=#) ", "\N{NO-BREAK SPACE}", facts)
    return " · ".join(fact.replace(" ", "\N{NO-BREAK SPACE}") for fact in facts.split(" · "))


def scroll_key(name: str) -> ft.ScrollKey:
    """Marks a control that a scroller can reveal."""
    return ft.ScrollKey(name)  # type: ignore[call-arg]


def note(value: str, **layout: Any) -> ft.Text:
    return text(value, 14, colors().muted, **layout)


def remark(value: str) -> ft.Control:
    """A note that stands between panels."""
    return spoken(note(value, margin=ft.Margin.symmetric(horizontal=4)))


def heading(value: str) -> ft.Control:
    title = text(value, 14, colors().muted, BOLD)
    return spoken(ft.Container(title, padding=ft.Padding.only(left=4, top=8)), header=True)


def icon(name: ft.IconData, color: str | None = None, size: float = 24) -> ft.Icon:
    return ft.Icon(name, color=color or colors().muted, size=sized(size, 1.25))


def spoken(content: ft.Control, label: str | None = None, **traits: Any) -> ft.Control:
    """One stop for a screen reader: these words, or else the content's own."""
    return ft.Semantics(
        content=content, label=label, container=True, exclude_semantics=bool(label), **traits
    )


def column(controls: Sequence[ft.Control | None], spacing: float = 8, **layout: Any) -> ft.Column:
    layout.setdefault("horizontal_alignment", ft.CrossAxisAlignment.STRETCH)
    return ft.Column([c for c in controls if c is not None], spacing=spacing, **layout)


def row(controls: Sequence[ft.Control | None], spacing: float = 8, **layout: Any) -> ft.Row:
    return ft.Row([c for c in controls if c is not None], spacing=spacing, **layout)


def flow(controls: Sequence[ft.Control | None], spacing: float = 8, **layout: Any) -> ft.Row:
    """A row that wraps."""
    return row(controls, spacing, wrap=True, run_spacing=spacing, **layout)


def panel(content: ft.Control, color: str | None = None, **layout: Any) -> ft.Container:
    layout.setdefault("padding", 14)
    return ft.Container(content, bgcolor=color or colors().panel, border_radius=18, **layout)


def badge(label: str, fill: str | None = None, ink: str | None = None, **fit: Any) -> ft.Container:
    return ft.Container(
        text(label, 12, ink or colors().on_gold, BOLD, **fit),
        bgcolor=fill or colors().gold,
        border_radius=10,
        padding=ft.Padding.symmetric(horizontal=8, vertical=2),
    )


@ft.control("Semantics")  # type: ignore[arg-type]
class Named(ft.Semantics):
    hint: str | None = None  # Flet sends `hint_text`, which its client does not read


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
    **box: Any,
) -> ft.Control:
    """Anything that can be tapped. With no action it is disabled.

    A `gesture` runs in the client, inside the tap: Safari opens no file picker otherwise.
    """
    traits: dict[str, Any] = {"button": True, "selected": selected, "disabled": action is None}
    box |= {"action": gesture, "ink": ink}
    if action is only_gesture:  # a tap would clear the gesture's report, which can come first
        box["on_click"] = only_gesture
    elif action:
        box |= {"on_click": handler(action), "on_tap_down": _touch_handler()}
    if label is None:
        return ft.Semantics(
            content=ft.Container(content, **box), container=True, expand=expand, **traits
        )
    # Named from inside: hiding the content from outside would hide its tap and focus too.
    named = Named(content=content, label=label, hint=hint, exclude_semantics=True, **traits)
    return ft.MergeSemantics(content=ft.Container(named, **box), expand=expand)


class Tone(Enum):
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
    words = text(caption, 15, ink, MEDIUM, max_scale=max_scale, text_align=ft.TextAlign.CENTER)
    picture = icon(symbol, ink, 20) if symbol else picture
    words.expand = words.expand_loose = picture is not None
    middle = ft.MainAxisAlignment.CENTER
    content = row([picture, words], tight=True, alignment=middle) if picture else words
    options.setdefault("padding", ft.Padding.symmetric(horizontal=16, vertical=12))
    return pressable(content, action, label, bgcolor=fill, border_radius=24, **options)


def big_button(
    caption: str, action: Action | None, tone: Tone = Tone.MAIN, **options: Any
) -> ft.Control:
    """The next step, at the foot of a screen. Its height is fixed so that nothing moves."""
    fixed: dict[str, Any] = {
        "height": 48 if look().short else 52,
        "alignment": CENTER,
        "max_scale": 1.15 if "expand" in options else 1.6,
    }
    return button(
        caption, action, tone, padding=ft.Padding.symmetric(horizontal=8), **fixed, **options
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
    name: ft.IconData, caption: str, label: str, action: Action, hint: str | None = None
) -> ft.Control:
    """An icon that would be unclear without a word under it."""
    words = centered(caption, 10.5, colors().muted, MEDIUM, max_scale=1, lines=1)
    middle = ft.MainAxisAlignment.CENTER
    both = column([ft.Icon(name, color=colors().ink, size=24), words], 0, alignment=middle)
    return pressable(
        both, action, label, hint=hint, width=CAPTIONED_WIDTH, height=TOUCH, border_radius=14
    )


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


def progress(value: float, color: str) -> ft.Control:
    filled = round(max(0, min(1, value)) * 1000)
    bar = ft.Container(bgcolor=color, border_radius=4, expand=filled) if filled else None
    rest = ft.Container(expand=1000 - filled) if filled < 1000 else None
    return ft.Container(row([bar, rest], 0), height=8, bgcolor=colors().line, border_radius=4)
