"""Totals, the race to the target, who deals, and the round log."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.score.round_log import round_log
from dos_app.score.standings import finish, player_panels
from dos_app.score.unsaved import unsaved_rounds
from dos_app.shell.visit import Visit
from dos_app.ui.layout import frame, grid, header
from dos_app.ui.look import look
from dos_app.ui.widgets import (
    Tone,
    big_button,
    column,
    icon_button,
    part,
    remark,
    row,
    spoken,
)
from dos_app.words.games import (
    Names,
    consequence,
    first_to,
    names_of,
    remarks,
    round_name,
    round_news,
    undone,
)
from dos_rules import Game


def scoreboard(visit: Visit, game: Game) -> ft.Control:
    session, can_score = visit.session, visit.host.can_score
    names = names_of(game.seats, session.roster)
    title = _("Game over") if game.is_over else round_name(len(game.rounds) + 1)
    actions = [icon_button(ft.Icons.MORE_VERT, _("Game menu"), partial(_open_menu, visit))]
    if can_score:
        undo = partial(_step, visit, undoing=True) if session.can_undo else None
        redo = partial(_step, visit, undoing=False) if session.can_redo else None
        actions[:0] = [
            icon_button(ft.Icons.UNDO, _("Undo"), undo),
            icon_button(ft.Icons.REDO, _("Redo"), redo),
        ]
    if game.is_over:
        body = [finish(game, names), *(remark(said) for said in remarks(game, names))]
    else:
        body = player_panels(visit, game, names)
    log = part(round_log, visit, game, names)
    # On a phone on its side, two abreast keeps every total in view.
    abreast = look().short and not look().large and not game.is_over
    if abreast:
        body = [*grid(body, 2), log]
    return frame(
        visit,
        column([header(title, first_to(game.rules), actions=actions), _announcer(game, names)], 0),
        [*unsaved_rounds(visit, game, names), *body],
        _what_next(visit, game) if game.is_over and can_score and not visit.settling else (),
        side=[] if abreast else [log],
    )


def _announcer(game: Game, names: Names) -> ft.Control | None:
    """Unseen: a screen reader speaks each new score, whichever phone entered it."""
    if not game.rounds:
        return None
    return spoken(ft.Container(height=1), round_news(game, names), live_region=True)


def _open_menu(visit: Visit) -> None:
    from dos_app.score.menu import GameMenu

    visit.open(GameMenu(visit))


def _step(visit: Visit, undoing: bool) -> None:
    change = visit.session.undo() if undoing else visit.session.redo()
    if change is None:
        return
    before, after = change.before, change.after
    said = undone(before, after) if undoing else _("Change redone.")
    names = names_of(after.seats, visit.session.roster)
    visit.say(f"{said} {consequence(before, after, names)}".strip())


def _what_next(visit: Visit, game: Game) -> list[ft.Control]:
    def start_another() -> None:
        from dos_app.score.new_game import new_game

        visit.open(new_game(visit))

    def play_on() -> None:
        from dos_app.score.target import TargetScreen

        if game.won_in is None:
            visit.session.end_early(False)
        else:
            visit.open(TargetScreen(visit))

    rematch = partial(visit.session.rematch, game)
    others = [
        big_button(_("Play on"), play_on, Tone.SOFT, expand=1),
        big_button(_("New game"), start_another, Tone.SOFT, expand=1),
    ]
    if look().wide:
        return [row([*others, big_button(_("Rematch"), rematch, expand=1)])]
    return [row(others), big_button(_("Rematch"), rematch)]
