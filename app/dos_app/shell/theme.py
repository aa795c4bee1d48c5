"""The palette, for the few Material controls that color themselves."""

from typing import Any

from dos_app.ui.look import Palette


def theme(palette: Palette) -> Any:
    """What an `ft.Theme` would send. Importing that class takes longer than all the screens."""
    return {
        "color_scheme": {
            "primary": palette.accent,
            "on_primary": palette.on_accent,
            "secondary_container": palette.soft,
            "on_secondary_container": palette.on_soft,
            "surface": palette.page,
            "on_surface": palette.ink,
            "on_surface_variant": palette.muted,
            "outline": palette.edge,
            "error": palette.on_bad,
        },
        "text_theme": {"body_medium": {"height": 1.3, "letter_spacing": 0}},
    }
