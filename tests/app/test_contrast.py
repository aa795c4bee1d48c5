"""WCAG AA, from the theme's colors: 4.5 for text, 3 for lines and outlines."""

import pytest

from dos_app.ui.widgets.look import (
    BOARD,
    BOARD_INK,
    CARD_COLORS,
    DARK,
    FELT,
    HIGHLIGHT,
    LIGHT,
    WILD_INK,
)
from dos_storage.model.tokens import COLORS

TEXT_ON = {
    "page": ["ink", "muted", "accent", "on_good", "on_bad"],
    "panel": ["ink", "muted", "accent", "on_good", "on_bad", "on_gold"],
    "bar": ["ink", "muted"],
    "line": ["ink", "muted"],
    "soft": ["on_soft", "ink", "muted"],
    "accent": ["on_accent"],
    "gold": ["on_gold", "ink", "muted"],
    "good": ["on_good"],
    "bad": ["on_bad"],
    "ink": ["page"],
}


def contrast(one, other):
    def luminance(color):
        channels = (int(color[start : start + 2], 16) / 255 for start in (1, 3, 5))
        linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return sum(c * weight for c, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def test_the_measure_itself():
    assert contrast("#000000", "#FFFFFF") == pytest.approx(21)
    assert contrast("#777777", "#FFFFFF") == pytest.approx(4.48, abs=0.01)


@pytest.mark.parametrize("palette", [LIGHT, DARK], ids=["light", "dark"])
def test_text_and_lines(palette):
    for fill, inks in TEXT_ON.items():
        for ink in inks:
            assert contrast(getattr(palette, fill), getattr(palette, ink)) >= 4.5, (ink, fill)
    for face, ink in [*CARD_COLORS.values(), (palette.wild, WILD_INK)]:
        assert contrast(face, ink) >= 4.5, face
    for fill in (*LIGHT.players, BOARD, FELT):
        assert contrast(fill, BOARD_INK) >= 4.5, fill
    assert contrast(BOARD, HIGHLIGHT) >= 4.5
    assert contrast(palette.edge, palette.panel) >= 3
    for name, color in zip(COLORS, palette.players, strict=True):
        tint = palette.tint(name)
        pairs = [(color, fill) for fill in (palette.on_player, palette.panel, tint)]
        pairs += [(ink, tint) for ink in (palette.ink, palette.muted, palette.on_gold)]
        assert min(contrast(*pair) for pair in pairs) >= 4.5, name
