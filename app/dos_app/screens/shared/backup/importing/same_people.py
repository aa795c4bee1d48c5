"""Each name in the file, beside the stored player that it is taken for."""

from collections.abc import Callable
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.session.imports import Import
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import BOLD, column, heading, icon, panel, row, text
from dos_app.ui.widgets.buttons import Tone, button, menu_row, pressable
from dos_app.ui.widgets.look import colors, look
from dos_app.ui.widgets.people import avatar
from dos_rules.game import MIN_PLAYERS
from dos_rules.scoring import PlayerId
from dos_storage.exchange.incoming import Source

FIRST_SHOWN = 12


class SamePeople:
    """The preview's list of the file's players. Tapping one changes who they are taken for."""

    def __init__(self, ui: Ui, job: Import, leave_out: Callable[[str], None]) -> None:
        self._ui, self._job, self._leave_out = ui, job, leave_out
        self._count: int | None = FIRST_SHOWN

    def draw(self) -> list[ft.Control]:
        known = self._ui.stored.roster.players
        # Those who may need an answer come first.
        players = sorted(self._job.answers, key=known.__contains__)
        rows = [self._row(player) for player in players[: self._count]]
        if rest := len(players) - len(rows):
            rows.append(button(_("Show more ({count})").format(count=rest), self._more, Tone.PLAIN))
        listed = panel(column(rows, 0), padding=0, clip_behavior=ft.ClipBehavior.ANTI_ALIAS)
        return [heading(_("Same people?")), listed] if rows else []

    def _row(self, player: PlayerId) -> ft.Control:
        roster, other = self._ui.stored.roster, self._job.answers[player]
        name = self._job.people.name(player)
        taken_for = roster.label(other) if other else _("A new player")
        theirs = text(name, 16, weight=BOLD, max_scale=1.5, lines=2)
        ours = [
            icon(ft.Icons.ARROW_FORWARD, size=16),
            avatar(roster.token(other), 28) if other else None,
            text(taken_for, 16, max_scale=1.5, lines=2, expand=True),
            icon(ft.Icons.EXPAND_MORE),
        ]
        if look().large:
            content: ft.Control = column([theirs, row(ours)], 2)
        else:
            theirs.expand = 2
            content = row([theirs, row(ours, expand=4)])
        return pressable(
            content,
            lambda: self._ui.nav.open(_WhoIs(self._ui, self._job, player, self._leave_out)),
            f"{name}: {taken_for}",
            padding=ft.Padding(14, 10 if other else 12, 8, 10 if other else 12),
        )

    def _more(self) -> None:
        self._count = None


class _WhoIs(Screen):
    """The screen that asks which stored player a name in the file stands for."""

    full = True

    def __init__(
        self, ui: Ui, job: Import, player: PlayerId, leave_out: Callable[[str], None]
    ) -> None:
        super().__init__(ui)
        self._job, self._player, self._leave_out = job, player, leave_out
        self._has_old_games = bool(job.plan and job.plan.result.skipped)

    def draw(self) -> ft.Control:
        roster, people = self.stored.roster, self._job.people
        choices: list[tuple[PlayerId | None, ft.Control | ft.IconData, str]] = [
            (person.id, avatar(roster.token(person.id), 32), roster.label(person.id))
            for person in sorted(roster.people, key=lambda person: person.removed)
        ]
        if people.can_be_new(self._player):
            choices.insert(0, (None, ft.Icons.PERSON_ADD_OUTLINED, _("A new player")))
        chosen, edge = self._job.answers.get(self._player), ft.Border.all(2, colors().accent)
        rows = [
            menu_row(
                picture,
                name,
                partial(self._choose, person),
                label=name,
                selected=person == chosen,
                border=edge if person == chosen else None,
            )
            for person, picture, name in choices
        ]
        incoming, about = self._job.incoming, _("The answer is remembered")
        if incoming.read_as.rows and len(self._job.answers) > MIN_PLAYERS:
            out = _("Leaves this column out")
            rows.append(menu_row(ft.Icons.BLOCK, _("Not a player"), self._not_a_player, out))
        if incoming.source is not Source.BACKUP and self._has_old_games:
            about = _("Games that are already here stay as they are")
        title = _("Who is {name}?").format(name=people.name(self._player))
        return frame(self.ui, header(title, about, self.ui.nav.back), rows)

    def _choose(self, person: PlayerId | None) -> None:
        self._job.answer(self._player, person)
        self.ui.nav.back()

    def _not_a_player(self) -> None:
        self.ui.nav.back()
        self._leave_out(self._job.people.name(self._player))
