"""The scoreboard once the game has ended."""

from collections import Counter
from collections.abc import Callable
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.entry.target import one_more_round, play_on
from dos_app.screens.shared.result.chart import race_chart
from dos_app.screens.shared.result.finish import award_list, final_scores, hero
from dos_app.session import games
from dos_app.ui.frame.layout import MARGIN
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import Action, column, part, remark, row
from dos_app.ui.widgets.buttons import Tone, big_button, button
from dos_app.ui.widgets.look import look
from dos_app.words.games import remarks, wins_count
from dos_app.words.names import names_of
from dos_rules import Game
from dos_rules.periods import evening_of
from dos_rules.scoring import PlayerId
from dos_rules.statistics.records import NewRecord
from dos_storage.model.players import Roster


def result(
    ui: Ui, game: Game, wins_tonight: Counter[PlayerId], records: list[NewRecord]
) -> tuple[ft.Control, ft.Control]:
    """The result in two parts: the winner first, and the rest to stand beside or under it."""
    roster = ui.stored.roster
    is_tonight = evening_of(game.started) == evening_of(ui.now())
    counts = {wins_tonight[roster.person(seat)] for seat in game.winners}
    wins = counts.pop() if is_tonight and len(counts) == 1 else 0  # it must be true of each partner
    return part(_top, game, roster, records, wins), part(_rest, game, roster, records)


def _top(game: Game, roster: Roster, records: list[NewRecord], wins: int) -> ft.Control:
    tonight = _("{wins} tonight").format(wins=wins_count(wins)) if wins > 1 else ""
    height = min(320, max(130, look().height * (0.38 if look().two_panes else 0.19)))
    chart = (
        race_chart(game, roster, look().pane_width - 2 * MARGIN, height) if game.rounds else None
    )
    listed = None if look().two_panes else award_list(game, roster, records, are_news=True)
    # A small screen shows only one of them without scrolling.
    both = [listed, chart] if look().height < 640 else [chart, listed]
    return column([hero(game, roster, tonight), *both])


def _rest(game: Game, roster: Roster, records: list[NewRecord]) -> ft.Control:
    said = map(remark, remarks(game, names_of(game.seats, roster)))
    listed = award_list(game, roster, records, are_news=True) if look().two_panes else None
    return column([listed, final_scores(game, roster), *said])


def what_next(ui: Ui, game: Game, new_game: Callable[[], Screen]) -> list[ft.Control]:
    def rematch() -> None:
        ui.apply(games.rematch, game.id, ui.now())

    def share() -> None:
        from dos_app.screens.shared.result.pictures import share_game

        share_game(ui, game)

    steps: list[tuple[str, Action]] = [
        (_("Play on"), partial(play_on, ui, game)),
        (_("New game"), lambda: ui.nav.open(new_game())),
        (_("Rematch"), rematch),
    ]
    if game.lacks_scores:
        steps = steps[1:]
    elif game.winner is None:
        steps = [steps[2], steps[1], (_("One more round"), partial(one_more_round, ui, game))]
    main = [big_button(_("Share"), share, Tone.SOFT, symbol=ft.Icons.IOS_SHARE, expand=1)]
    if not ui.can_score:
        return [row(main)]
    main.append(big_button(*steps[-1], expand=1))
    low = {
        "size": 16,
        "max_scale": 1.15,
        "expand": 1,
        "height": 44,
        "padding": 0,
        "alignment": ft.Alignment.CENTER,
    }
    others = [button(*step, Tone.PLAIN, **low) for step in steps[:-1]]  # type: ignore[arg-type]
    return [row([*others, *main])] if look().wide else [column([row(others), row(main)], 0)]
