"""Asks what a score sheet leaves open: what a row is, the order of a date, and the target."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.backup.report import Mood, Report
from dos_app.session.typed import whole_number
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import flow, heading
from dos_app.ui.widgets.buttons import Tone, big_button, chip, menu_row
from dos_app.ui.widgets.field import Field
from dos_app.words import files, imports
from dos_rules import HouseRules
from dos_rules.changes import check_target
from dos_rules.names import plain_name
from dos_storage.errors import DataError, DataProblem
from dos_storage.exchange.incoming import Incoming, Options

_ABOUT_TARGET = (DataProblem.PAST_TARGET, DataProblem.SHORT_OF_TARGET)
_ABOUT_ROWS = (DataProblem.WHICH_ROWS, DataProblem.TWO_SCORERS, DataProblem.NOT_A_RISE)
QUESTIONS = (DataProblem.WHICH_DATES, *_ABOUT_ROWS, *_ABOUT_TARGET)


class HowToRead:
    """Holds the user's answers about a sheet, and has it read again when one changes."""

    def __init__(self, read: Callable[[Options], None]) -> None:
        self.is_open = False
        self._read = read
        self._chosen = self._shown = Options()
        self._parts: dict[str, str] = {}  # the tabs and the players' columns
        self._doubt: DataError | None = None
        self._target = Field(HouseRules.target, number=True)

    def open(self) -> None:
        self.is_open = True

    def ask(self, doubt: DataError) -> None:
        self.is_open, self._doubt, self._shown = True, doubt, self._chosen

    def settled(self, incoming: Incoming) -> None:
        self.is_open, self._doubt, self._shown = False, None, incoming.read_as
        if incoming.read_as.rows:
            names = (player.name for player in incoming.backup.roster.players.values())
            self._parts |= {plain_name(name): name for name in (*incoming.tabs, *names)}

    def leave_out(self, name: str) -> None:
        """Leave a tab or a column out, or take it in again if it was left out."""
        self._choose(left_out=self._chosen.left_out ^ {plain_name(name)})

    def close(self) -> None:
        self.is_open = False

    def draw(self, ui: Ui, name: str) -> ft.Control:
        doubt = self._doubt
        problem = doubt and doubt.problem
        body: list[ft.Control] = []
        if doubt:
            is_error = problem in (DataProblem.TWO_SCORERS, DataProblem.NOT_A_RISE)
            title = _("Not imported") if is_error else _("This can be read in more than one way")
            mood = Mood.BAD if is_error else Mood.OPEN
            body.append(Report(title, [files.what_is_wrong(doubt)], mood).draw())
        if problem is DataProblem.WHICH_DATES or (not doubt and self._shown.dates):
            body += [heading(_("Dates")), *self._choices("dates", imports.date_orders())]
        foot = []
        if problem is not DataProblem.WHICH_DATES and (doubt or self._shown.rows):
            rows = [heading(_("Rows")), *self._choices("rows", imports.row_meanings())]
            target = [
                ft.Container(height=6),
                self._target.draw(_("A game is played to"), self._choose, key="target"),
            ]
            body += target + rows if problem in _ABOUT_TARGET else rows + target
            tone = Tone.MAIN if problem in _ABOUT_TARGET else Tone.SOFT
            foot = [big_button(_("Read again"), partial(self._choose, is_target=True), tone)]
        if self._parts:
            chips = [
                chip(name, partial(self.leave_out, name), plain not in self._chosen.left_out)
                for plain, name in self._parts.items()
            ]
            body += [heading(_("Tabs and columns to read")), flow(chips, 6)]
        back = ui.nav.back if doubt else self.close
        return frame(ui, header(_("How is it read?"), name, back), body, foot)

    def _choices(self, option: str, choices: dict[Any, tuple[str, str]]) -> list[ft.Control]:
        chosen = getattr(self._shown, option)
        return [
            menu_row(
                ft.Icons.RADIO_BUTTON_CHECKED if value == chosen else ft.Icons.RADIO_BUTTON_OFF,
                title,
                partial(self._choose, **{option: value}),
                about,
                selected=value == chosen,
            )
            for value, (title, about) in choices.items()
        ]

    def _choose(self, is_target: bool = False, **chosen: Any) -> None:
        target = self._target.read(lambda typed: check_target(whole_number(typed)))
        if is_target or not chosen or target != (self._chosen.target or HouseRules.target):
            chosen["target"] = target
        self._chosen = replace(self._chosen, **chosen)
        self._read(self._chosen)
