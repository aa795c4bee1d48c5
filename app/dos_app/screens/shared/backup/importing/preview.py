"""What an import will do: who is who, the games as they were read, and what is left out."""

from collections.abc import Callable
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.backup.importing.same_people import SamePeople
from dos_app.screens.shared.result.score_sheet import ScoreSheet
from dos_app.screens.shared.result.summary import game_row
from dos_app.session.imports import Import
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import Action, column, heading, panel, spoken, text, unbroken
from dos_app.ui.widgets.buttons import Tone, big_button, button, menu_row
from dos_app.ui.widgets.long_list import LongList
from dos_app.ui.widgets.look import colors
from dos_app.words import imports
from dos_app.words.games import date_and_length, result
from dos_app.words.names import names_of
from dos_app.words.periods import months_between
from dos_rules import Game
from dos_storage.model.players import Roster

FIRST_SHOWN = 3


class Preview:
    """Draws an import's plan, with the button that stores it."""

    def __init__(self, ui: Ui, job: Import, leave_out: Callable[[str], None]) -> None:
        self._ui, self._job = ui, job
        self._people = SamePeople(ui, job, leave_out)
        self._shows_all = False
        self._rows = LongList(ui.display.redraw, row_height=70, above=900)

    def draw(self, name: str, store: Action, change_reading: Action) -> ft.Control:
        ui, job, plan = self._ui, self._job, self._job.plan
        assert plan
        found = plan.result
        games = [*found.added, *found.extended, *found.corrected, *found.conflicts]
        title = caption = imports.would_add(found)
        if found.added or found.extended or found.corrected:
            title = _("{action}?").format(action=title)
        else:
            caption = _("Continue") if plan.change.step or found.older else _("Done")
        if days := [game.started.date() for game in games]:
            name += " · " + months_between(min(days), max(days))
        notes = [
            *imports.beside_the_new(found),
            *imports.remarks(job.incoming.import_notes),
            *map(imports.several_called, job.people.unsure(job.answers)),
        ]
        shown = games if self._shows_all else games[:FIRST_SHOWN]
        rows = self._rows.draw(len(shown), lambda n: self._row(shown[n], plan.roster), 6)
        side = [heading(_("Games, as read")), rows] if games else []
        if len(shown) < len(games):
            more = _("Show more ({count})").format(count=len(games) - len(shown))
            side.append(button(more, self._show_all, Tone.PLAIN))
        if how := imports.read_as(job.incoming.read_as):
            side.append(menu_row(ft.Icons.TUNE, _("How is it read?"), change_reading, how))
        body = [_notes(notes) if notes else None, *self._people.draw()]
        return frame(
            ui,
            header(title, name, ui.nav.back),
            body,
            [big_button(caption, store)],
            side=side,
            side_scrolling=self._rows.scrolling(len(shown)),
        )

    def _row(self, game: Game, roster: Roster) -> ft.Control:
        show = partial(self._open, game, roster)
        return game_row(game, roster, self._ui.now(), show, dated=True)

    def _open(self, game: Game, roster: Roster) -> None:
        self._ui.nav.open(_AsRead(self._ui, game, roster))

    def _show_all(self) -> None:
        self._shows_all = True


def _notes(notes: list[str]) -> ft.Control:
    lines = [spoken(text(words, 14, colors().on_gold, max_scale=1.6)) for words in notes]
    return panel(column(lines, 4), colors().gold, key="notes")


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
