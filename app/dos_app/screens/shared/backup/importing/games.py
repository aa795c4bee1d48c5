"""A file's games that all stand the same way, such as the new ones, each with its choices."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.result.score_sheet import ScoreSheet
from dos_app.screens.shared.result.summary import summary
from dos_app.session.imports import Import
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import column, flow, icon, note, panel, spoken, text, unbroken
from dos_app.ui.widgets.buttons import Tone, big_button, button, chip, pressable
from dos_app.ui.widgets.long_list import LongList
from dos_app.words import imports
from dos_app.words.games import date_and_length, games_count, result
from dos_app.words.names import names_of
from dos_rules import Game
from dos_storage.merge.comparing import Status
from dos_storage.merge.verdicts import Choice, Verdict
from dos_storage.model.players import Roster

_UNLIKE_OURS = (Status.LONGER, Status.CHANGED, Status.CONFLICT, Status.OLDER)


class FileGames(Screen):
    """The screen on which each of these games is taken or left out."""

    full = True

    def __init__(self, ui: Ui, job: Import, verdicts: list[Verdict], roster: Roster) -> None:
        super().__init__(ui)
        self._job, self._verdicts, self._roster = job, verdicts, roster
        self._status, self._is_link = verdicts[0].status, job.incoming.is_link
        self._rows = LongList(ui.display.redraw, row_height=130, above=60)

    def draw(self) -> ft.Control:
        ui, verdicts, count = self.ui, self._verdicts, len(self._verdicts)
        shared = [c for c in verdicts[0].choices if all(c in v.choices for v in verdicts)]
        for_all = [
            button(
                # Translators: a button that makes one choice, such as "Add", for all these games.
                _("All: {choice}").format(choice=self._name(choice)),
                partial(self._job.choose, verdicts, choice),
                Tone.SOFT,
            )
            for choice in shared
        ]
        body = [
            flow(for_all, 6) if count > 1 and shared[1:] else None,
            self._rows.draw(count, lambda place: self._row(verdicts[place]), 8),
        ]
        top = header(
            imports.status_name(self._status, self._is_link), games_count(count), ui.nav.back
        )
        foot = [big_button(_("Done"), ui.nav.back)]
        return frame(ui, top, body, foot, **self._rows.scrolling(count))

    def _row(self, verdict: Verdict) -> ft.Control:
        game, ui = verdict.game, self.ui
        lines, said = summary(game, self._roster, ui.now())
        shown = spoken(lines, said)
        if game.rounds:
            lines.controls.append(icon(ft.Icons.CHEVRON_RIGHT))
            shown = pressable(lines, lambda: ui.nav.open(_AsRead(ui, game, self._roster)), said)
        chips = [self._chip(verdict, choice) for choice in verdict.choices]
        ours = self._ours(verdict)
        shown = column([note(imports.where_from(self._is_link)), shown], 2) if ours else shown
        parts = [shown, ours, flow(chips, 6) if chips[1:] else None]
        return panel(column(parts), padding=12, key=verdict.key)

    def _ours(self, verdict: Verdict) -> ft.Control | None:
        if self._status not in _UNLIKE_OURS or (game := verdict.stored) is None:
            return None
        lines, said = summary(game, self._roster, self.ui.now())
        title = _("On this device")
        return spoken(column([note(title), lines], 2), f"{title}: {said}")

    def _chip(self, verdict: Verdict, choice: Choice) -> ft.Control:
        choose = partial(self._job.choose, [verdict], choice)
        is_chosen = self._job.choice_for(verdict) is choice
        return chip(self._name(choice), choose, is_chosen, max_scale=1.4)

    def _name(self, choice: Choice) -> str:
        return imports.choice_name(self._status, choice, self._is_link)


class _AsRead(Screen):
    """The screen that shows one game's score sheet as it was read from the file."""

    full = True

    def __init__(self, ui: Ui, game: Game, roster: Roster) -> None:
        super().__init__(ui)
        self._game, self._roster = game, roster
        self._opened: int | None = None
        self._rounds = LongList(ui.display.redraw, row_height=45)

    def draw(self) -> ft.Control:
        game, ui = self._game, self.ui
        title = result(game, names_of(game.seats, self._roster))
        top = header(title, unbroken(date_and_length(game, ui.now())), ui.nav.back)
        body = [
            ScoreSheet(game, self._roster, self._opened, self._toggle, None).draw(self._rounds),
            spoken(panel(text(game.note, 16, max_scale=1.6))) if game.note else None,
        ]
        return frame(ui, top, body, **self._rounds.scrolling(len(game.rounds)))

    def _toggle(self, index: int) -> None:
        self._opened = None if self._opened == index else index
