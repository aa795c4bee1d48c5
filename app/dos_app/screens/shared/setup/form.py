"""What the forms share: asking before entries are lost, and sections that fold away."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.ui.page.screen import Screen
from dos_app.ui.widgets.basics import MEDIUM, column, icon, note, panel, row, scroll_key, text
from dos_app.ui.widgets.buttons import card_button
from dos_app.ui.widgets.field import ShownAtField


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


class Folds:
    """Draws a form's folding sections, and remembers which are open."""

    def __init__(self) -> None:
        self.reveal: str | None = None  # for the scroller: the fold that was last opened
        self._open: set[str] = set()

    def draw(
        self, key: str, title: str, about: str, inside: Callable[[], ft.Control]
    ) -> ft.Control:
        is_open = key in self._open
        lines = [text(title, weight=MEDIUM, max_scale=1.6), note(about, max_scale=1.6)]
        arrow = icon(ft.Icons.EXPAND_LESS if is_open else ft.Icons.EXPAND_MORE)
        padding = ft.Padding.only(left=14, right=14, bottom=14)
        parts = [
            card_button(row([column(lines, 0, expand=True), arrow]), partial(self._toggle, key)),
            ft.Container(inside(), padding=padding) if is_open else None,
        ]
        return panel(column(parts, 0), padding=0, key=scroll_key(key))

    @contextmanager
    def reading(self, key: str) -> Iterator[None]:
        """Wrap the reading of a section's fields, so that it opens if a value is refused."""
        try:
            yield
        except ShownAtField:
            self._open.add(key)
            self.reveal = key
            raise

    def _toggle(self, key: str) -> None:
        self._open ^= {key}
        self.reveal = key if key in self._open else None
