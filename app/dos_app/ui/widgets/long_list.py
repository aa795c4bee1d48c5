"""A list of which only the rows near the view are drawn. Empty space stands in for the others."""

from collections.abc import Callable
from functools import partial
from typing import Any

import flet as ft

from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import column
from dos_app.ui.widgets.look import look

WHOLE_UP_TO = 45  # rows; a longer game than any that is played to 200
GROUP = 5  # rows are drawn, and measured, this many at a time


class LongList:
    """Remembers a list's scroll position and row heights, to know which rows to draw."""

    def __init__(self, redraw: Callable[[], None], row_height: float, above: float = 0) -> None:
        """`row_height` is a first guess, and `above` the most that stands before the list."""
        self.offset = 0.0
        self._redraw = redraw
        self._row_height = row_height
        self._above = above
        self._heights: dict[int, float] = {}

    def draw(self, count: int, row: Callable[[int], ft.Control], spacing: float = 0) -> ft.Control:
        """Draw the rows near the view."""
        near = self._near(count, look().height, look().scale)
        groups = range(-(-count // GROUP))

        def space(skipped: range, key: str) -> ft.Control:
            return light.Container(
                height=sum(self._height(n, look().scale) for n in skipped), key=key
            )

        def group(number: int) -> ft.Control:
            rows = [row(n) for n in range(number * GROUP, min(count, (number + 1) * GROUP))]
            return light.Container(
                column(rows, spacing),
                padding=ft.Padding.only(bottom=spacing),
                on_size_change=partial(self._measured, number),
                key=f"group-{number}",
            )

        before, after = space(groups[: near.start], "before"), space(groups[near.stop :], "after")
        return column([before, *map(group, near), after], 0)

    def scrolling(self, count: int, at_end: Callable[[], None] | None = None) -> dict[str, Any]:
        """Options for the scroller that holds the list. It comes back to where it was left."""
        height, scale = look().height, look().scale

        def scrolled(event: ft.OnScrollEvent) -> None:
            drawn = self._near(count, height, scale)
            self.offset = event.pixels
            if at_end and event.extent_after < event.viewport_dimension:
                at_end()
            if self._near(count, height, scale) != drawn:
                self._redraw()

        return {"reveal": self.offset, "on_scroll": scrolled, "scroll_interval": 100}

    def _near(self, count: int, screen: float, scale: float) -> range:
        groups = -(-count // GROUP)
        if count <= WHOLE_UP_TO:
            return range(groups)
        start = self.offset - screen - self._above * scale
        end = self.offset + screen * (2.5 if self.offset else 1)
        first, top = 0, 0.0
        for number in range(groups):
            if top > end:
                return range(first, number)
            first = number if top <= start else first
            top += self._height(number, scale)
        return range(first, groups)

    def _height(self, group: int, scale: float) -> float:
        return self._heights.get(group) or self._row_height * GROUP * scale

    def _measured(self, group: int, event: ft.LayoutSizeChangeEvent[ft.LayoutControl]) -> None:
        self._heights[group] = event.height
