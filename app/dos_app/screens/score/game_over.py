"""The scoreboard once the game has ended."""

from collections.abc import Callable
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.score.board import Board
from dos_app.screens.score.late_chart import late_chart
from dos_app.screens.shared.entry.target import one_more_round, play_on
from dos_app.screens.shared.result.finish import award_list, final_scores, hero
from dos_app.session import games
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import Action, column, part, remark, row
from dos_app.ui.widgets.buttons import Tone, big_button, button
from dos_app.ui.widgets.look import look
from dos_app.words.games import remarks, wins_count
from dos_app.words.names import names_of
from dos_rules import Game
from dos_rules.periods import evening_of
from dos_rules.statistics.records import NewRecord
from dos_storage.model.players import Roster


def result(ui: Ui, game: Game, board: Board) -> tuple[list[ft.Control], list[ft.Control | None]]:
    """The result in two parts: the winner and the ranking, and what stands beside or under them."""
    roster = ui.stored.roster
    height = min(320, max(130, look().height * (0.38 if look().two_panes else 0.19)))
    return [banner(ui, game, board), part(final_scores, game, roster)], [
        part(_awards, game, roster, board.news.records, key="awards"),
        late_chart(ui, game, height) if game.rounds else None,
    ]


def banner(ui: Ui, game: Game, board: Board) -> ft.Control:
    roster = ui.stored.roster
    is_tonight = evening_of(game.started) == evening_of(ui.now())
    counts = {board.wins_tonight[roster.person(seat)] for seat in game.winners}
    wins = counts.pop() if is_tonight and len(counts) == 1 else 0  # it must be true of each partner
    # Translators: as in "2 wins tonight".
    tonight = _("{wins} tonight").format(wins=wins_count(wins)) if wins > 1 else ""
    return part(hero, game, roster, tonight)


def _awards(game: Game, roster: Roster, records: list[NewRecord]) -> ft.Control:
    said = map(remark, remarks(game, names_of(game.seats, roster)))
    return column([award_list(game, roster, records, are_news=True), *said])


def next_step(ui: Ui, game: Game) -> tuple[str, Action]:
    """What a table most likely does after this game: settle a tie, or else play again."""
    if game.winner is None and not game.lacks_scores:
        return _("One more round"), partial(one_more_round, ui, game)
    return _rematch(ui, game)


def _rematch(ui: Ui, game: Game) -> tuple[str, Action]:
    return _("Rematch"), lambda: ui.apply(games.rematch, game.id, ui.now())


def what_next(
    ui: Ui, game: Game, new_game: Callable[[], Screen]
) -> tuple[list[ft.Control], list[ft.Control]]:
    """The rarer ways on, to stand under the ranking, and the foot with the likely one."""

    def share() -> None:
        from dos_app.screens.shared.result.pictures import share_game

        share_game(ui, game)

    steps: list[tuple[str, Action]] = [(_("New game"), lambda: ui.nav.open(new_game()))]
    if not game.lacks_scores:
        play = _("Play on"), partial(play_on, ui, game)
        steps.insert(0, play if game.winner else _rematch(ui, game))
    main = [big_button(_("Share"), share, Tone.SOFT, symbol=ft.Icons.IOS_SHARE, expand=1)]
    if not ui.can_score:
        return [], [row(main)]
    main.append(big_button(*next_step(ui, game), expand=1))
    low = {
        "size": 16,
        "max_scale": 1.15,
        "expand": 1,
        "height": 44,
        "padding": 0,
        "alignment": ft.Alignment.CENTER,
    }
    others = [button(*step, Tone.PLAIN, **low) for step in steps]  # type: ignore[arg-type]
    return ([], [row([*others, *main])]) if look().wide else ([row(others)], [row(main)])
