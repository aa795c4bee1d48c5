"""The preview's half-entered rounds: those that come, give way, or need a choice."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.backup.importing.choosing import Answer, answer_rows
from dos_app.session.imports import Import
from dos_app.ui.widgets.basics import MEDIUM, column, heading, panel, spoken, text
from dos_app.ui.widgets.look import colors
from dos_app.words import arrivals, imports
from dos_storage.merge.half_entered import DraftVerdict
from dos_storage.model.players import Roster


def half_entered(job: Import, verdict: DraftVerdict, roster: Roster) -> ft.Control:
    ours, theirs, game = verdict.ours, verdict.theirs, verdict.game
    if theirs is None:
        return _notice(arrivals.what_gives_way(verdict, roster))
    title, cards = arrivals.draft_title(theirs, game), arrivals.draft_cards(theirs, game, roster)
    if not (ours and verdict.is_a_choice):
        return _notice(cards, title)
    copies = {
        False: (_("On this device"), arrivals.draft_cards(ours, game, roster)),
        True: (imports.where_from(job.incoming.is_link), cards),
    }
    answers = [
        Answer(*words, partial(job.choose_cards, verdict, take), take == verdict.is_taken)
        for take, words in copies.items()
    ]
    return column(
        # Translators: {round} is as in "Round 3 is half entered".
        [heading(_("{round}, with other cards").format(round=title)), *answer_rows(answers)]
    )


def _notice(words: str, title: str = "") -> ft.Control:
    ink = colors().on_gold
    lines = [
        text(title, 16, ink, MEDIUM, max_scale=1.5) if title else None,
        text(words, 14, ink, max_scale=1.6),
    ]
    return panel(spoken(column(lines, 2), f"{title}. {words}" if title else words), colors().gold)
