"""Flet's commonest controls, with only the fields that most uses need.

A control has about 60 fields. Flet sets each of them, walks them all when the control appears, and
again when it goes. That is most of the time that a new screen takes.

Give a handler when the control is made: one that is set afterwards may have no field here.
"""

import dataclasses
from collections.abc import Callable
from typing import Any, ClassVar, ParamSpec, TypeVar

import flet as ft

P = ParamSpec("P")
C = TypeVar("C", bound=ft.Control)


def _light(kind: Callable[P, C], usual: str) -> Callable[P, C]:
    """Makes a subclass with just the `usual` fields, or `kind` itself if another field is given."""
    whole: Any = kind
    kept = {"key", "data", *usual.split()}
    # To a dataclass, a field that is declared again as a `ClassVar` is no longer a field.
    dropped = {
        field.name: ClassVar
        for field in dataclasses.fields(whole)
        if field.name not in kept and field.init and field.default is not dataclasses.MISSING
    }
    body = {"__annotations__": dropped, "__doc__": "A lighter control.", "__module__": __name__}
    subclass: Any = ft.control(type(whole.__name__, (whole,), body))

    def make(*first: P.args, **fields: P.kwargs) -> C:
        is_usual = len(first) <= 1 and kept.issuperset(fields)
        made: C = (subclass if is_usual else kind)(*first, **fields)
        return made

    return make


@ft.control("Semantics")  # type: ignore[arg-type]
class _Hinted(ft.Semantics):
    """A Flet `Semantics` control whose hint reaches the client."""

    hint: str | None = None  # Flet sends `hint_text`, which its client does not read


_LINE = "controls spacing expand alignment tight"

Text = _light(
    ft.Text,
    "value size color weight max_lines overflow text_align no_wrap expand width font_family style",
)
Container = _light(
    ft.Container,
    "content expand width height padding alignment bgcolor border border_radius"
    " gradient ink action on_click on_tap_down on_size_change",
)
Row = _light(ft.Row, f"{_LINE} vertical_alignment wrap run_spacing")
Column = _light(ft.Column, f"{_LINE} horizontal_alignment visible")
Icon = _light(ft.Icon, "icon color size")
Semantics = _light(
    _Hinted,
    "content expand label hint container exclude_semantics header button selected disabled",
)
