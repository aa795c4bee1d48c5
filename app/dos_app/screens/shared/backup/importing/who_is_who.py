"""The file's columns and names, each beside what it is taken for. One tap changes that."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.backup.importing.choosing import Answer, Chooser, value_row
from dos_app.screens.shared.backup.importing.reading import Reading
from dos_app.session.imports import Import
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import heading
from dos_app.ui.widgets.buttons import Tone, button
from dos_app.ui.widgets.people import avatar
from dos_app.ui.widgets.rows import grouped
from dos_app.words import sheets
from dos_rules.scoring import PlayerId
from dos_storage.exchange.incoming import Column, Incoming, Role, Source

FIRST_SHOWN = 12
_SYMBOLS = {
    Role.PLAYER: ft.Icons.PERSON_OUTLINE,
    Role.LEFT_OUT: ft.Icons.BLOCK,
    Role.DATE: ft.Icons.CALENDAR_TODAY,
    Role.NOTE: ft.Icons.NOTES,
    Role.WINNER: ft.Icons.EMOJI_EVENTS_OUTLINED,
    Role.GAME: ft.Icons.TAG,
    Role.ROUND: ft.Icons.TAG,
    Role.TIME: ft.Icons.SCHEDULE,
    Role.NAMES: ft.Icons.GROUP_OUTLINED,
    Role.SCORES: ft.Icons.SCOREBOARD_OUTLINED,
}


def role_answers(reading: Reading, column: Column, roles: list[Role]) -> list[Answer]:
    return [
        Answer(
            sheets.role_name(role),
            "",
            partial(reading.set_role, column, role),
            role is column.role,
            _SYMBOLS[role],
        )
        for role in roles
    ]


class WhoIsWho:
    """Draws the columns and the people. A sheet that is not read yet has no `job`."""

    def __init__(self, ui: Ui, reading: Reading, incoming: Incoming, job: Import | None) -> None:
        self._ui, self._reading, self._incoming, self._job = ui, reading, incoming, job
        self._count: int | None = FIRST_SHOWN
        self._asked: list[PlayerId] | None = None

    def draw(self) -> list[ft.Control]:
        columns = [c for c in self._incoming.columns if c.samples or c.reason is None]
        shown: list[ft.Control] = []
        if columns:
            shown += [heading(_("Columns")), grouped([self._column_row(c) for c in columns])]
        in_columns = {column.player for column in columns}
        players = [p for p in (self._people(self._job) if self._job else ()) if p not in in_columns]
        rows = [self._person_row(player) for player in players[: self._count]]
        if rest := len(players) - len(rows):
            rows.append(button(_("Show more ({count})").format(count=rest), self._more, Tone.PLAIN))
        return shown + ([heading(_("Same people?")), grouped(rows)] if rows else [])

    def _people(self, job: Import) -> list[PlayerId]:
        """Guesses come first, then new players. No row moves or goes when it is answered."""
        if self._asked is None:
            known, answers = self._ui.stored.roster.players, job.answers
            self._asked = sorted(answers, key=lambda p: (p in known, answers[p] is None))
            if self._incoming.is_link:
                self._asked = [p for p in self._asked if not job.people.is_settled(p, answers[p])]
        return self._asked

    def _column_row(self, column: Column) -> ft.Control:
        about = sheets.samples(column)
        if self._job and column.player in self._job.answers:
            assert column.player
            return self._person_row(column.player, column)
        ask = Chooser(
            self._ui,
            # Translators: {name} is the heading of a column.
            _("What is {name}?").format(name=column.name),
            about,
            partial(role_answers, self._reading, column, list(_SYMBOLS)),
        )
        about += f"\n{sheets.why_left_out(column.reason)}" if column.reason else ""
        return value_row(
            column.name, sheets.role_name(column.role), partial(self._ui.nav.open, ask), about
        )

    def _person_row(self, player: PlayerId, column: Column | None = None) -> ft.Control:
        assert self._job
        roster, other = self._ui.stored.roster, self._job.answers[player]
        return value_row(
            column.name if column else self._job.people.name(player),
            roster.label(other) if other else _("New player"),
            partial(self._ask_who, self._job, player, column),
            sheets.samples(column) if column else "",
            avatar(roster.token(other), 22) if other else None,
        )

    def _ask_who(self, job: Import, player: PlayerId, column: Column | None) -> None:
        def answers() -> list[Answer]:
            roster = self._ui.stored.roster
            people: list[tuple[PlayerId | None, str, ft.Control | ft.IconData]] = [
                (person.id, roster.label(person.id), avatar(roster.token(person.id), 28))
                for person in sorted(roster.people, key=lambda person: person.removed)
            ]
            if job.people.can_be_new(player):
                people.insert(0, (None, _("New player"), ft.Icons.PERSON_ADD_OUTLINED))
            chosen = job.answers.get(player)
            found = [
                Answer(name, "", partial(job.answer, player, person), person == chosen, picture)
                for person, name, picture in people
            ]
            if column is None:
                return found
            leave_out, *others = role_answers(self._reading, column, list(_SYMBOLS)[1:])
            return [found[0], leave_out, *found[1:], *others]

        about = _("The app remembers your answer")
        if self._incoming.source is not Source.BACKUP and job.plan and job.plan.result.skipped:
            about = _("Games that are already here stay as they are")
        words = _("Who or what is {name}?") if column else _("Who is {name}?")
        title = words.format(name=job.people.name(player))
        self._ui.nav.open(Chooser(self._ui, title, about, answers))

    def _more(self) -> None:
        self._count = None
