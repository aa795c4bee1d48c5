"""Holds the user's answers about how to read a sheet, and asks for each of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import flet as ft

from dos_app.i18n import _, code_page, language
from dos_app.screens.shared.backup.importing.choosing import Answer, Chooser, value_row
from dos_app.screens.shared.setup.day import DayForm
from dos_app.session.typed import checked_year, whole_number
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.buttons import big_button
from dos_app.ui.widgets.field import Field
from dos_app.ui.widgets.rows import grouped
from dos_app.words import sheets
from dos_app.words.scoring import scoring_words
from dos_rules import HouseRules
from dos_rules.checks import check_target
from dos_rules.names import plain_name
from dos_rules.variants import WAYS_WITH_POINTS
from dos_storage.exchange.incoming import Column, Options, Role, Spot


@dataclass
class Entry:
    """The fields for an answer that is typed."""

    draw: Callable[[], ft.Control]
    submit: Callable[[], None]


class Reading:
    """The answers so far. The sheet is read again whenever one changes."""

    def __init__(self, ui: Ui, read: Callable[[Options], None]) -> None:
        self.options = Options(code_page=code_page(language.get()))
        self._ui, self._read = ui, read

    def answer(self, **options: Any) -> None:
        self.options = replace(self.options, **options)
        self._read(self.options)

    def set_role(self, column: Column, role: Role) -> None:
        self.answer(roles={**self.options.roles, plain_name(column.name): role})

    def take(self, spot: Spot, is_taken: bool) -> None:
        self.answer(taken={**self.options.taken, Spot(plain_name(spot.tab), spot.row): is_taken})

    def settings(self, read_as: Options) -> ft.Control | None:
        """Draw a row for each option that the sheet needed, with its value."""
        rows = [
            value_row(title, value, partial(self._ask, option, title, read_as))
            for option, (title, value) in sheets.settings(read_as).items()
        ]
        return grouped(rows) if rows else None

    def answers(self, option: str, read_as: Options) -> list[Answer]:
        """The values to pick from for one of the `Options`. There are none if it is typed."""
        ways = {
            way: (scoring_words(way).name, scoring_words(way).about) for way in WAYS_WITH_POINTS
        }
        offered: dict[str, dict[Any, tuple[str, str]]] = {
            "rows": sheets.row_meanings(),
            "scoring": ways,
            "dates": sheets.date_orders(),
            "encoding": sheets.encodings(),
        }
        # Another way to score must not have the rows guessed at again.
        kept = {"rows": read_as.rows} if option == "scoring" else {}
        return [
            Answer(
                *words,
                partial(self.answer, **{option: value}, **kept),
                value == getattr(read_as, option),
            )
            for value, words in offered.get(option, {}).items()
        ]

    def entry(self, option: str) -> Entry:
        """Make the fields for the day, the year or the target."""
        today, options = self._ui.now().date(), self.options
        if option == "day":
            form = DayForm(self._ui, options.day or today)
            return Entry(form.draw, lambda: self.answer(day=form.day))
        label, value = _("Year"), options.year or today.year
        if option == "target":
            # Translators: a field for the target score.
            label, value = _("A game is played to"), options.target or HouseRules.target
        field = Field(value, number=True)

        def read(typed: str) -> int:
            number = whole_number(typed)
            return check_target(number) if option == "target" else checked_year(number)

        return Entry(partial(field.draw, label), lambda: self.answer(**{option: field.read(read)}))

    def _ask(self, option: str, title: str, read_as: Options) -> None:
        ui, answers = self._ui, partial(self.answers, option, read_as)
        ui.nav.open(
            Chooser(ui, title, "", answers) if answers() else _Typing(ui, title, self.entry(option))
        )


class _Typing(Screen):
    """The screen on which one answer is typed."""

    full = True

    def __init__(self, ui: Ui, title: str, entry: Entry) -> None:
        super().__init__(ui)
        self._title, self._entry = title, entry

    def draw(self) -> ft.Control:
        top, body = header(self._title, back=self.ui.nav.back), self._entry.draw()
        return frame(self.ui, top, [ft.Container(), body], [big_button(_("Done"), self._submit)])

    def _submit(self) -> None:
        self._entry.submit()
        self.ui.nav.close(self)
