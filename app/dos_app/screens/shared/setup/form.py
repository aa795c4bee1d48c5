"""What the forms share: asking before entries are lost, and sections that fold away."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import flet as ft

from dos_app.i18n import _
from dos_app.ui.page.screen import Screen
from dos_app.ui.widgets.basics import (
    BOLD,
    column,
    icon,
    panel,
    row,
    scroll_key,
    text,
)
from dos_app.ui.widgets.buttons import card_button, pressable
from dos_app.ui.widgets.field import ShownAtField
from dos_app.ui.widgets.look import TOUCH, colors, look


class Form(Screen):
    """A screen whose entries are stored only by its last tap.

    Going back asks first if anything was entered, since Undo could not bring that back.
    """

    @property
    def is_edited(self) -> bool:
        raise NotImplementedError

    def finish(self) -> None:
        if self.is_edited:
            nav = self.ui.nav
            question = _("Your changes are not saved yet. Discard them?")
            self.ui.messages.ask(
                question, _("Discard"), partial(nav.close, self), lambda: nav.top is self
            )
            raise ShownAtField


class Setting(NamedTuple):
    """A row that shows its value, and opens on the choices."""

    key: str
    title: str
    value: str
    inside: Callable[[], ft.Control]


class Folds:
    """Draws a form's folding sections, and remembers which are open."""

    def __init__(self) -> None:
        self.reveal: str | None = None  # for the scroller: the fold that was last opened
        self._open: set[str] = set()

    def settings(self, title: str, settings: Sequence[Setting]) -> ft.Control:
        """Draw rows under a heading, which opens or closes them all."""
        keys = [setting.key for setting in settings]
        arrow = ft.Icons.UNFOLD_LESS if self._open.issuperset(keys) else ft.Icons.UNFOLD_MORE
        words = text(title, 14, colors().muted, BOLD, max_scale=1.6, expand=True)
        top = pressable(
            row([words, icon(arrow, size=20)]),
            partial(self._toggle, *keys),
            height=TOUCH,
            padding=ft.Padding.only(left=4, right=16),
            border_radius=18,
        )
        return column([top, self.rows(settings)], 0, key="settings")

    def rows(self, settings: Sequence[Setting]) -> ft.Control:
        rows: list[ft.Control] = []
        for key, name, value, inside in settings:
            line = ft.Container(height=1, bgcolor=colors().line, margin=ft.Margin(14, 0, 14, 0))
            rows += [line, self._fold(key, _name_and_value(name, value), inside)]
        return panel(column(rows[1:], 0), padding=0, key="rows")

    def _fold(
        self, key: str, words: list[ft.Control], inside: Callable[[], ft.Control]
    ) -> ft.Control:
        is_open = key in self._open
        arrow = icon(ft.Icons.EXPAND_LESS if is_open else ft.Icons.EXPAND_MORE)
        padding = ft.Padding.only(left=14, right=14, bottom=14)
        parts = [
            card_button(row([*words, arrow]), partial(self._toggle, key)),
            ft.Container(inside(), padding=padding) if is_open else None,
        ]
        return column(parts, 0, key=scroll_key(key))

    @contextmanager
    def reading(self, key: str, field: str | None = None) -> Iterator[None]:
        """Wrap the reading of a section's fields, so that it opens if a value is refused.

        In a tall section, `field` is the `scroll_key` of the field to bring into view.
        """
        try:
            yield
        except ShownAtField:
            self._open.add(key)
            self.reveal = field or key
            raise

    def _toggle(self, *keys: str) -> None:
        opens = not self._open.issuperset(keys)
        self._open = self._open.union(keys) if opens else self._open.difference(keys)
        self.reveal = keys[0] if opens else None


def _name_and_value(name: str, value: str) -> list[ft.Control]:
    title = text(name, max_scale=1.6)
    if look().large:
        shown = text(value, weight=BOLD, max_scale=1.6) if value else None
        return [column([title, shown], 0, expand=True)]
    return [title, text(value, weight=BOLD, text_align=ft.TextAlign.END, expand=True)]
