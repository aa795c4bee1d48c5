"""Draws what stands for a player: their face on their color, and the trophy."""

from collections.abc import Sequence

import flet as ft

from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import CENTER
from dos_app.ui.widgets.look import FACE_FONT, GLYPHS, TROPHY, color_of, colors, font_size, sized
from dos_storage.model.tokens import Token


def avatar(token: Token, size: float = 36, max_scale: float = 1) -> ft.Control:
    side = sized(size, max_scale)
    face = _glyph(GLYPHS[token.face], font_size(size * 0.64, max_scale), colors().on_player)
    return light.Container(
        face, width=side, height=side, bgcolor=color_of(token), border_radius=side, alignment=CENTER
    )


def side_avatar(tokens: Sequence[Token], size: float = 36) -> ft.Control:
    """A lone player's face, or up to four of a team's in the same space."""
    if len(tokens) == 1:
        return avatar(tokens[0], size)
    each = size * (0.64 if len(tokens) == 2 else 0.52)
    far = size - each
    corners = zip(tokens, ((0, 0), (far, far), (far, 0), (0, far)), strict=False)
    faces = [light.Container(avatar(token, each), left=x, top=y) for token, (x, y) in corners]
    return ft.Stack([*faces], width=size, height=size)


def trophy(size: float = 15) -> ft.Control:
    return _glyph(TROPHY, font_size(size, 1.3), colors().on_gold)


def _glyph(glyph: str, size: float, color: str) -> ft.Control:
    style = ft.TextStyle(height=1.17)  # the font's own, which centers the picture
    drawn = light.Text(
        glyph, size=size, color=color, font_family=FACE_FONT, style=style, no_wrap=True
    )
    return light.Semantics(content=drawn, exclude_semantics=True)
