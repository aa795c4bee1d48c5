"""Text and panels, and the parts that a screen is drawn in."""

import re
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import flet as ft

from dos_app.flet_patches import control_id
from dos_app.ui.widgets import light
from dos_app.ui.widgets.double_tap import Press
from dos_app.ui.widgets.look import BODY, Look, colors, font_size, look, sized
from dos_app.words.direction import left_to_right

if TYPE_CHECKING:
    from dos_app.ui.page.taps import Taps

T = TypeVar("T")

Action = Callable[[], object]
BOLD, MEDIUM = ft.FontWeight.W_700, ft.FontWeight.W_500
CENTER = ft.Alignment.CENTER


# The root component sets this, so that every control sends its taps to the page that drew it.
current_taps: ContextVar["Taps"] = ContextVar("taps")


def handler(action: Action, *, repeatable: bool = False) -> Callable[[Any], None]:
    """A control's tap handler. It acts once on a double tap, unless it is `repeatable`."""
    taps = current_taps.get()

    def pressed(event: Any) -> None:
        control = event.control
        press = Press(control_id(control), _name_of(control), _screen_of(control), repeatable)
        taps.press(press, action)

    return pressed


def screen_holder(screen: object, drawn: ft.Control, is_shown: bool) -> ft.Control:
    """What stands around a screen's controls, and tells each tap which screen it was made on."""
    # The key gives each screen its own controls, so a late tap cannot hit its successor's.
    return ft.Container(
        drawn, data=screen, expand=True, visible=is_shown, key=f"screen-{id(screen)}"
    )


def _screen_of(control: ft.BaseControl | None) -> object:
    """None for a control outside every `screen_holder`, such as a tab."""
    while control is not None and control.data is None:
        control = control.parent
    return control and control.data


def _name_of(control: object) -> str:
    """A control's spoken label, or else its first words."""
    if isinstance(control, ft.Text):
        return control.value
    if isinstance(control, ft.Semantics) and control.label:
        return control.label
    content = getattr(control, "content", None)
    inside = [content] if content else getattr(control, "controls", [])
    return next(filter(None, map(_name_of, inside)), "")


@ft.component
def _part(build: Callable[..., ft.Control], _look: Look, *args: object) -> ft.Control:
    try:
        return build(*args)
    except Exception as error:  # Flet builds a part after its screen has returned
        current_taps.get().display.fail(error)
        return light.Container()


def part(build: Callable[..., ft.Control], *args: object, key: str | None = None) -> ft.Control:
    """`build(*args)`, rebuilt only when the arguments change. This is what keeps taps quick."""
    built: ft.Control = ft.memo(_part)(build, look(), *args, key=key)  # type: ignore[no-untyped-call]
    return built


class Live(Generic[T]):
    """Holds the value of a `live_part`."""

    def __init__(self) -> None:
        self.changed = ft.Observable()
        self._held: tuple[T, ...] = ()  # empty until the first `set`

    @property
    def value(self) -> T:
        return self._held[0]

    def set(self, value: T) -> None:
        """If the value is new, this redraws its part and no other."""
        if self._held != (value,):
            self._held = (value,)
            self.changed.notify()  # type: ignore[no-untyped-call]


def live_part(build: Callable[..., ft.Control], live: Live[Any], *args: object) -> ft.Control:
    """`build(live.value, *args)`, which follows the value even if its screen is not redrawn."""
    # Flet rebuilds a part whenever an `Observable` among its arguments notifies it.
    return part(_build_live, live.changed, build, live, *args)


def _build_live(
    _changed: ft.Observable, build: Callable[..., ft.Control], live: Live[Any], *args: object
) -> ft.Control:
    return build(live.value, *args)


def use_reuse() -> Callable[..., ft.Control]:
    """Gives a part a `reuse(build, *args)`, for the small controls that stay in their places.

    It returns the very control of the part's last drawing, which Flet then skips altogether. Even a
    `part` costs as much to compare as a small control does.
    """
    drawn: ft.MutableRef[dict[object, ft.Control]] = ft.use_ref(dict)
    before, now = drawn.current or {}, dict[object, ft.Control]()
    drawn.current = now

    def reuse(build: Callable[..., ft.Control], *args: object) -> ft.Control:
        key = build, look(), args
        now[key] = before.get(key) or build(*args)
        return now[key]

    return reuse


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
    if size <= BODY and look().width < 340:  # or a long German word would break in the middle
        max_scale = min(max_scale, 30 / size)
    return light.Text(
        left_to_right(str(value)),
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
    """Facts joined by dots, which wrap only after a dot.

    In large text they wrap anywhere but between a number and its word.
    """
    if look().large:
        return re.sub(r"(?<=\d) (?=\w)|(?<=#) ", "\N{NO-BREAK SPACE}", facts)
    return re.sub(r"(?<!·) ", "\N{NO-BREAK SPACE}", facts)


def scroll_key(name: str) -> ft.ScrollKey:
    """Marks a control that a scroller can reveal."""
    return ft.ScrollKey(name)  # type: ignore[call-arg]


def note(value: str, **layout: Any) -> ft.Text:
    return text(value, 14, colors().muted, **layout)


def remark(value: str) -> ft.Control:
    """A note that stands between panels."""
    return spoken(note(value, max_scale=1.6, margin=ft.Margin.symmetric(horizontal=4)))


def heading(value: str) -> ft.Control:
    title = text(value, 14, colors().muted, BOLD, max_scale=1.6)
    return spoken(light.Container(title, padding=ft.Padding.only(left=4, top=8)), header=True)


def icon(name: ft.IconData, color: str | None = None, size: float = 24) -> ft.Icon:
    return light.Icon(name, color=color or colors().muted, size=sized(size, 1.25))


def spoken(content: ft.Control, label: str | None = None, **traits: Any) -> ft.Control:
    """One stop for a screen reader: these words, or else the content's own."""
    return light.Semantics(
        content=content, label=label, container=True, exclude_semantics=bool(label), **traits
    )


def column(controls: Sequence[ft.Control | None], spacing: float = 8, **layout: Any) -> ft.Column:
    layout.setdefault("horizontal_alignment", ft.CrossAxisAlignment.STRETCH)
    return light.Column([c for c in controls if c is not None], spacing=spacing, **layout)


def row(controls: Sequence[ft.Control | None], spacing: float = 8, **layout: Any) -> ft.Row:
    return light.Row([c for c in controls if c is not None], spacing=spacing, **layout)


def flow(controls: Sequence[ft.Control | None], spacing: float = 8, **layout: Any) -> ft.Row:
    """A row that wraps."""
    return row(controls, spacing, wrap=True, run_spacing=spacing, **layout)


def panel(content: ft.Control, color: str | None = None, **layout: Any) -> ft.Container:
    layout.setdefault("padding", 14)
    layout.setdefault("border_radius", 18)
    return light.Container(content, bgcolor=color or colors().panel, **layout)


def badge(
    label: str, fill: str | None = None, ink: str | None = None, zoom: float = 1, **fit: Any
) -> ft.Container:
    return light.Container(
        text(label, 12 * zoom, ink or colors().on_gold, BOLD, **fit),
        bgcolor=fill or colors().gold,
        border_radius=10 * zoom,
        padding=ft.Padding.symmetric(horizontal=8 * zoom, vertical=2 * zoom),
    )


def progress(value: float, color: str) -> ft.Control:
    filled = round(max(0, min(1, value)) * 1000)
    bar = light.Container(bgcolor=color, border_radius=4, expand=filled) if filled else None
    rest = light.Container(expand=1000 - filled) if filled < 1000 else None
    return light.Container(row([bar, rest], 0), height=8, bgcolor=colors().line, border_radius=4)
