"""The palette, for the few Material controls that color themselves."""

import flet as ft

from dos_app.ui.look import Palette


def theme(palette: Palette) -> ft.Theme:
    return ft.Theme(
        color_scheme=ft.ColorScheme(
            primary=palette.accent,
            on_primary=palette.on_accent,
            secondary_container=palette.soft,
            on_secondary_container=palette.on_soft,
            surface=palette.page,
            on_surface=palette.ink,
            on_surface_variant=palette.muted,
            outline=palette.edge,
            error=palette.on_bad,
        ),
        text_theme=ft.TextTheme(body_medium=ft.TextStyle(height=1.3, letter_spacing=0)),
    )
