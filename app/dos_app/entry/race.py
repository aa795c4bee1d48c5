"""The race: a row for each player, which fills as they score and is their "went out" button."""

from collections.abc import Callable
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.session import seats
from dos_app.ui.buttons import pressable
from dos_app.ui.context import Ui
from dos_app.ui.look import color_of, colors, look, sized
from dos_app.ui.people import avatar, trophy
from dos_app.ui.widgets import BOLD, Action, badge, column, part, row, spoken, text
from dos_app.words.standings import Standing, standings
from dos_rules import Game
from dos_rules.scoring import PlayerId

WentOut = Callable[[Ui, str, PlayerId], None]


def row_height(players: int) -> float:
    """assets/web/preview.css repeats these measures."""
    if look().large:
        return 92
    return sized(54 if players > 6 or look().short else 64 if players > 4 else 72, 1.15)


def race_rows(ui: Ui, game: Game, went_out: WentOut) -> list[ft.Control]:
    height = row_height(len(game.seats))
    letters = max(8, min(18, int((look().pane_width - 190) / sized(9.4, 1.3))))
    return [
        part(_row, ui, game.id, standing, height, went_out, key=standing.seat)
        for standing in standings(game, ui.stored.roster, letters)
    ]


def filled(standing: Standing, content: ft.Control, **box: object) -> ft.Container:
    """Washed with the player's color as far as they have come."""
    palette, reach = colors(), standing.progress
    tint = palette.tint(standing.token.color)
    wash = ft.LinearGradient([tint, tint, palette.panel, palette.panel], stops=[0, reach, reach, 1])
    fill = {"gradient": wash} if 0 < reach < 1 else {"bgcolor": tint if reach else palette.panel}
    return ft.Container(content, border_radius=18, **fill, **box)  # type: ignore[arg-type]


def _row(ui: Ui, game_id: str, standing: Standing, height: float, went_out: WentOut) -> ft.Control:
    shown = filled(
        standing,
        _content(standing, height, _facts(standing, ui.can_score)),
        height=height,
        padding=ft.Padding.only(left=10, right=14),
    )
    if not ui.can_score:
        return shown
    action: Action = partial(went_out, ui, game_id, standing.seat)
    label = _("{name} went out").format(name=standing.name)
    if standing.sits_out:
        action = partial(ui.apply, seats.sit_out, game_id, standing.seat, False)
        label = f"{standing.name}: " + _("Come back")
    # Laid over the row, so that a screen reader still finds the scores by themselves.
    button = pressable(ft.Container(), action, label, height=height, border_radius=18)
    return ft.Stack([shown, button], height=height, fit=ft.StackFit.EXPAND)


def _content(standing: Standing, height: float, facts: ft.Control) -> ft.Control:
    palette, large = colors(), look().large
    ink = palette.muted if standing.sits_out else color_of(standing.token)
    name = text(standing.short_name, 17, weight=BOLD, max_scale=1.3, lines=1)
    name.expand = name.expand_loose = True
    who = spoken(
        row([name, trophy() if standing.leads else None], 4),
        f"{standing.name}: {standing.total}",
        expand=large,
    )
    size = 30 if large or height < sized(64, 1.15) or standing.total >= 1000 else 36
    digits = text(standing.total, size, ink, BOLD, max_scale=1.15, no_wrap=True)
    total = ft.Semantics(content=digits, exclude_semantics=True)
    face, middle = avatar(standing.token, 44 if size == 36 else 38), ft.MainAxisAlignment.CENTER
    if large:
        return column([row([face, who, total]), facts], 0, alignment=middle)
    return row([face, column([who, facts], 1, expand=True, alignment=middle), total], 10)


def _facts(standing: Standing, can_score: bool) -> ft.Control:
    palette, most = colors(), 1.4 if look().large else 1.15
    invites_back = standing.sits_out and can_score
    distance = _("Tap to come back") if invites_back else standing.distance
    parts: list[ft.Control] = [text(distance, 13, palette.muted, max_scale=most, lines=1)]
    if standing.role:
        quiet = (None, None) if standing.deals else (palette.line, palette.ink)
        role = badge(standing.role, *quiet, max_scale=most, lines=1)
        parts.insert(0 if invites_back else 1, role)
    parts[-1].expand = parts[-1].expand_loose = True
    leads = _("Leads") if standing.leads else ""
    said = dict.fromkeys(filter(None, (standing.distance, standing.role, leads)))
    return spoken(row(parts, 6, height=sized(20, most)), ", ".join(said))
