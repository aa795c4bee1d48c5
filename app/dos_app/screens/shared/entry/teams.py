"""A team's card on the scoreboard, with a tile for each partner that is their "went out" button."""

from collections.abc import Sequence
from typing import Any

import flet as ft

from dos_app.screens.shared.entry.standing import role_badge, tap_of, total_digits
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import BOLD, column, panel, part, progress, row, spoken, text
from dos_app.ui.widgets.buttons import pressable
from dos_app.ui.widgets.look import color_of, colors, look, sized
from dos_app.ui.widgets.people import avatar, trophy
from dos_app.words.standings import Standing, spoken_facts
from dos_rules.scoring import Side

# assets/web/page/early-scores.css repeats this file's measures.
TILE_HEIGHT, GAP = 52, 8


def card_height(team: Side) -> float:
    tile_rows = len(team) if look().large else -(-len(team) // 2)
    return sized(46, 1.3) + 36 + tile_rows * (TILE_HEIGHT + GAP)


def team_card(
    ui: Ui, game_id: str, team: tuple[Standing, ...], zoom: float, is_new: bool
) -> ft.Control:
    first, gap = team[0], GAP * zoom
    name = text(first.side_name, 16 * zoom, weight=BOLD, max_scale=1.15, lines=1)
    name.expand = name.expand_loose = True
    who = row([name, trophy(15 * zoom) if first.leads else None], 4)
    distance = text(first.distance, 14 * zoom, colors().muted, max_scale=1.3, lines=1)
    said = spoken_facts(first._replace(role=""))
    facts = [spoken(who, f"{first.side_name}: {first.total}"), spoken(distance, said)]
    words = column(facts, 0, expand=True, alignment=ft.MainAxisAlignment.CENTER)
    total = total_digits(first, 36 * zoom, color_of(first.token), is_new)
    lines = [
        row([words, total], gap, height=sized(46, 1.3) * zoom),
        progress(first.progress, color_of(first.token)),
        *partner_tiles(ui, game_id, team, 1 if look().large else 2, zoom),
    ]
    return panel(column(lines, gap), padding=ft.Padding(12 * zoom, gap, 12 * zoom, 12 * zoom))


def partner_tiles(
    ui: Ui, game_id: str | None, team: Sequence[Standing], across: int, zoom: float = 1
) -> list[ft.Control]:
    """The rows of a team's tiles. They are buttons if there is a `game_id` to add a round to."""

    def tile(partner: Standing) -> ft.Control:
        # A tile shows no score, so it need not be drawn again when one changes.
        plain = partner._replace(total=0, shown_total="", progress=0, leads=False, distance="")
        return light.Container(part(_tile, ui, game_id, plain, zoom), expand=True)

    return [
        row([tile(partner) for partner in team[start : start + across]], GAP * zoom)
        for start in range(0, len(team), across)
    ]


def _tile(ui: Ui, game_id: str | None, partner: Standing, zoom: float) -> ft.Control:
    name = text(partner.short_name, 16 * zoom, weight=BOLD, max_scale=1.3, lines=1)
    lines, start = [name, role_badge(partner, zoom, 1.15)], ft.CrossAxisAlignment.START
    words = column(lines, 0, tight=True, expand=True, horizontal_alignment=start)
    content = row([avatar(partner.token, 34 * zoom), words], GAP * zoom)
    box: dict[str, Any] = {
        "height": TILE_HEIGHT * zoom,
        "bgcolor": colors().page if partner.sits_out else colors().tint(partner.token.color),
        "border_radius": 14 * zoom,
        "padding": ft.Padding.symmetric(horizontal=GAP * zoom),
    }
    if game_id and ui.can_score:
        return pressable(content, *tap_of(ui, game_id, partner), hint=partner.role or None, **box)
    return spoken(light.Container(content, **box), f"{partner.name} {partner.role}".strip())
