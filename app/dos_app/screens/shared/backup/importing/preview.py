"""What an import will do: its games, who is who, how the sheet is read, and what is left out."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.backup.importing.choosing import value_row
from dos_app.screens.shared.backup.importing.games import FileGames
from dos_app.screens.shared.backup.importing.half_entered import half_entered
from dos_app.screens.shared.backup.importing.left_out import left_out_row
from dos_app.screens.shared.backup.importing.one_game import game_card
from dos_app.screens.shared.backup.importing.reading import Reading
from dos_app.screens.shared.backup.importing.who_is_who import WhoIsWho
from dos_app.session.imports import Import
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import MEDIUM, Action, column, heading, note, panel, spoken, text
from dos_app.ui.widgets.buttons import Tone, big_button
from dos_app.ui.widgets.look import colors
from dos_app.ui.widgets.rows import grouped
from dos_app.words import arrivals, imports, sheets
from dos_app.words.cards import with_commas
from dos_app.words.dates import date_and_time, day_of, months_between
from dos_app.words.games import games_count, scores
from dos_app.words.groups import some_names, will_be_done
from dos_app.words.names import names_of
from dos_storage.merge.comparing import Status
from dos_storage.merge.groups import GroupVerdict
from dos_storage.merge.plan import Plan
from dos_storage.merge.verdicts import Verdict
from dos_storage.model.players import Roster


class Preview:
    """Draws an import's plan, with the button that stores it."""

    def __init__(self, ui: Ui, job: Import, reading: Reading) -> None:
        self._ui, self._job, self._reading = ui, job, reading
        self._who = WhoIsWho(ui, reading, job.incoming, job)

    def draw(self, name: str, store: Action) -> ft.Control:
        ui, job, plan = self._ui, self._job, self._job.plan
        assert plan
        found, incoming = plan.result, job.incoming
        if found.only_game:
            return self._one_game(name, found.only_game, plan, store)
        if caption := imports.main_action(found):
            # Translators: a button's caption as a question, as in "Add 3 games?".
            title = _("{action}?").format(action=caption)
        else:
            title = _("Nothing to add") if found.games(Status.NEW) else _("No new games")
            caption = _("Continue") if plan.change.step or found.older else _("Done")
        if days := [game.started.date() for game in (*found.added, *found.updated)]:
            name += " · " + months_between(min(days), max(days))
        notes = [
            *imports.lookalikes(found),
            *sheets.remarks(incoming.import_notes),
            *map(imports.several_called, job.people.unsure(job.answers)),
        ]
        by_status = ([v for v in found.verdicts if v.status is status] for status in Status)
        games = [self._games_row(verdicts, plan) for verdicts in by_status if verdicts]
        added = {game.id for game in found.added}  # their half-entered rounds are no news
        drafts = [half_entered(job, d, plan.roster) for d in found.drafts if d.game.id not in added]
        groups = [_group_row(verdict, plan.roster) for verdict in found.groups]
        body = [
            _notes(notes) if notes else None,
            *([heading(_("Games")), grouped(games)] if games else ()),
            *drafts,
            *([heading(_("Groups")), grouped(groups)] if groups else ()),
            left_out_row(ui, self._reading, incoming),
        ]
        side = [*self._who.draw(), self._reading.settings(incoming.read_as)]
        top, foot = header(title, name, ui.nav.back), [big_button(caption, store)]
        return frame(ui, top, body, foot, side=side)

    def _one_game(self, name: str, verdict: Verdict, plan: Plan, store: Action) -> ft.Control:
        """Draw a link to one game as that game, with only the questions that it raises."""
        ui, job, found = self._ui, self._job, plan.result
        title, caption = arrivals.question(found, verdict)

        def finish(switch: bool) -> None:
            job.choose_table(switch)
            store()

        foot, notes = [big_button(caption, store)], []
        if found.under_way:
            names = names_of(found.under_way.seats, plan.roster)
            words = _(
                "Another game is in progress here: {scores}. The one that you don't play now"
                " waits in History."
            )
            notes.append(words.format(scores=with_commas(scores(found.under_way, names))))
            foot = [
                big_button(caption, partial(finish, True)),
                big_button(_("Stay with my game"), partial(finish, False), Tone.SOFT),
            ]
        # The last tap says all there is to say, unless the game may be another than it seems.
        is_plain = verdict.status in (Status.NEW, Status.HERE) or bool(found.conflicts)
        is_plain = is_plain and not verdict.could_be_another
        if found.conflicts:
            notes.append(_("Your copy has changed too. Next you see both, and pick one."))
        if verdict.later_copy:
            notes.append(_("The link is older than your copy. These are your scores."))
        body = [
            _notes(notes) if notes else None,
            game_card(verdict.later_copy or verdict.game, plan.roster),
            *(half_entered(job, draft, plan.roster) for draft in found.drafts),
            None if is_plain else grouped([self._games_row([verdict], plan)]),
        ]
        when = date_and_time(verdict.game.started, ui.now())
        if verdict.game.is_result_only:  # its time of day is not known
            when = day_of(verdict.game.started, ui.now())
        top = header(title, f"{name} · {when}", ui.nav.back)
        return frame(ui, top, body, foot, side=self._who.draw())

    def _games_row(self, verdicts: list[Verdict], plan: Plan) -> ft.Control:
        status, choices = verdicts[0].status, {verdict.choice for verdict in verdicts}
        is_link = plan.result.is_link
        # Translators: some of these games are imported, and some are not.
        value = _("Some") if len(choices) > 1 else ""
        value = value or imports.choice_name(status, verdicts[0].choice, is_link)
        about = [] if plan.result.only_game else [games_count(len(verdicts))]
        if status is Status.NEW:
            about.append(imports.who_won((v.game for v in verdicts if v.adds), plan.roster))
        show = partial(self._show_games, verdicts, plan)
        return value_row(
            imports.status_name(status, is_link), value, show, "\n".join(filter(None, about))
        )

    def _show_games(self, verdicts: list[Verdict], plan: Plan) -> None:
        self._ui.nav.open(FileGames(self._ui, self._job, verdicts, plan.roster))


def _group_row(verdict: GroupVerdict, roster: Roster) -> ft.Control:
    members = some_names(roster.members(verdict.group), roster)
    lines = [
        text(verdict.group.name, 16, weight=MEDIUM, max_scale=1.5),
        note(will_be_done(verdict), max_scale=1.4),
        note(members, max_scale=1.4) if verdict.is_taken else None,
    ]
    return spoken(ft.Container(column(lines, 0), padding=ft.Padding(14, 9, 14, 9)))


def _notes(notes: list[str]) -> ft.Control:
    lines = [spoken(text(words, 14, colors().on_gold, max_scale=1.6)) for words in notes]
    return panel(column(lines, 4), colors().gold, key="notes")
