"""Each player's total, during a game and at its finish."""

from collections.abc import Callable
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.session import seats
from dos_app.ui.context import Ui
from dos_app.ui.look import colors, look, seat_color
from dos_app.ui.widgets import (
    BOLD,
    MEDIUM,
    Tone,
    badge,
    button,
    centered,
    column,
    flow,
    icon,
    note,
    panel,
    part,
    progress,
    row,
    spoken,
    text,
)
from dos_app.words.games import Names, ranking, rounds_count, scores
from dos_rules import Game
from dos_rules.scoring import PlayerId

WentOut = Callable[[Ui, str, PlayerId], None]


def player_panels(ui: Ui, game: Game, names: Names, went_out: WentOut) -> list[ft.Control]:
    return [part(_player, ui, game, seat, names[seat], went_out, key=seat) for seat in game.seats]


def role(game: Game, seat: PlayerId) -> str:
    if seat in game.sitting_out:
        return _("Sitting out")
    if seat == game.dealer:
        return _("Deals")
    return _("Plays first") if seat == game.plays_first else ""


def _player(ui: Ui, game: Game, seat: PlayerId, name: str, went_out: WentOut) -> ft.Control:
    total, target, palette = game.totals[seat], game.rules.target, colors()
    to_go = _("{points} to go").format(points=max(0, target - total))
    says = role(game, seat)
    quiet = (palette.line, palette.ink) if seat != game.dealer else (None, None)
    top = row(
        [
            text(name, 18, weight=MEDIUM, max_scale=1.5, expand=True),
            text(total, 34, weight=BOLD, max_scale=1.4),
        ]
    )
    distance = column(
        [
            flow([note(to_go), badge(says, *quiet) if says else None], 6),
            progress(total / target, seat_color(game, seat)),
        ],
        6,
    )
    action = None
    if ui.can_score and seat in game.playing and not game.is_over:
        label = _("{name} went out").format(name=name)
        action = button(_("Went out"), partial(went_out, ui, game.id, seat), label=label)
    elif ui.can_score and seat in game.sitting_out:
        come_back = partial(ui.apply, seats.sit_out, game.id, seat, False)
        action = button(_("Come back"), come_back, Tone.PLAIN, label=f"{name}: " + _("Come back"))
    stacked = look().large and look().pane_width < 560
    said = spoken(distance, ", ".join(filter(None, (to_go, says))), expand=not stacked)
    bottom = column([said, action]) if stacked else row([said, action], 14)
    padding = ft.Padding.only(left=14, right=14, top=4, bottom=10 if action else 14)
    return panel(column([spoken(top, f"{name}: {total}"), bottom], 0), padding=padding)


def finish(game: Game, names: Names) -> ft.Control:
    ink = colors().on_gold
    title = _("{name} wins!").format(name=names[game.winner]) if game.winner else _("It's a tie")
    symbol = ft.Icons.EMOJI_EVENTS if game.winner else ft.Icons.HANDSHAKE
    hero = column(
        [
            None if look().short else icon(symbol, ink, 64),
            centered(title, 30, ink, BOLD, max_scale=1.25),
            centered(rounds_count(len(game.rounds)), 15, ink),
        ],
        2,
    )
    lines = [_final_line(game, seat, names[seat]) for seat in ranking(game)]
    return column(
        [
            spoken(panel(hero, colors().gold), title, live_region=True),
            spoken(panel(column(lines, 10)), ", ".join(scores(game, names))),
        ]
    )


def _final_line(game: Game, seat: PlayerId, name: str) -> ft.Control:
    total = game.totals[seat]
    words = [
        text(name, 17, weight=BOLD if seat == game.winner else None, expand=True),
        text(total, 24, weight=BOLD, max_scale=1.5),
    ]
    return column([row(words), progress(total / game.rules.target, seat_color(game, seat))], 2)
