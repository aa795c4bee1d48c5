"""A reminder for each round or correction that was left half entered."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.score.entry import EntryScreen, discard
from dos_app.shell.visit import Visit
from dos_app.ui.look import colors
from dos_app.ui.widgets import MEDIUM, Tone, button, column, flow, panel, spoken, text
from dos_app.words.games import Names
from dos_rules import Game
from dos_storage.model import Draft


def unsaved_rounds(visit: Visit, game: Game, names: Names) -> list[ft.Control]:
    """A watcher has no keypad, and follows the round here from its first tap."""
    drafts = (draft for draft in visit.session.table.drafts if draft.game_id == game.id)
    shown = (draft for draft in drafts if draft.has_work or not visit.host.can_score)
    return [_reminder(visit, game, names, draft) for draft in shown]


def _reminder(visit: Visit, game: Game, names: Names, draft: Draft) -> ft.Control:
    facts = {"name": names[draft.round.winner], "points": draft.result.points(game.rules)}
    if draft.index is None:
        said = _("Not saved yet: {name} went out, +{points} so far.").format(**facts)
    else:
        said = _("Not saved yet: a correction to round {number}.").format(number=draft.index + 1)
    words = spoken(text(said, 15, colors().on_gold, MEDIUM, most=1.5))
    buttons = [
        button(_("Continue"), partial(_carry_on, visit, draft), Tone.MAIN, most=1.4),
        button(_("Discard"), partial(discard, visit, draft), most=1.4),
    ]
    return panel(column([words, flow(buttons) if visit.host.can_score else None]), colors().gold)


def _carry_on(visit: Visit, draft: Draft) -> None:
    if draft.index is None:  # a new round is entered at the table
        visit.session.resume(draft.game_id)
        visit.go_to_scoreboard()
    visit.session.reopen(draft)
    visit.open(EntryScreen(visit))
