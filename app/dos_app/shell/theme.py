"""The palette, for the few Material controls that color themselves."""

from dos_app.ui.widgets.look import BOARD, HIGHLIGHT, Palette


def theme(palette: Palette) -> dict[str, object]:
    """The fields of an `ft.Theme` as plain data, for `flet_patches.set_themes`."""
    return {
        "color_scheme": {
            "primary": palette.accent,
            "on_primary": palette.on_accent,
            "secondary_container": HIGHLIGHT,
            "on_secondary_container": BOARD,
            "surface": palette.page,
            "on_surface": palette.ink,
            "on_surface_variant": palette.muted,
            "outline": palette.edge,
            "error": palette.on_bad,
        },
        "focus_color": f"#66{palette.focus[1:]}",
        "text_theme": {"body_medium": {"height": 1.3, "letter_spacing": 0}},
    }
