"""Keeps the app clear of a phone's notch and home indicator."""

from functools import partial

import flet as ft

from dos_app.ui.page.browser import Insets
from dos_app.ui.widgets.basics import part
from dos_app.ui.widgets.look import BAR_HEIGHT, RAIL_WIDTH, colors, look


def safe_area(layers: list[ft.Control], insets: Insets, has_tabs: bool, key: str) -> ft.Control:
    """Pad the layers by the insets. On the web these come from the page, not from Flutter."""
    # The backdrop is always there, so that the layers above it keep their places and their state.
    backdrop = part(_behind_the_tabs, insets, has_tabs)
    stack = ft.Stack(
        [backdrop, *layers], fit=ft.StackFit.EXPAND, clip_behavior=ft.ClipBehavior.NONE
    )
    return ft.SafeArea(stack, minimum_padding=ft.Padding(*insets), expand=True, key=key)


def _behind_the_tabs(insets: Insets, has_tabs: bool) -> ft.Control:
    """The place of the bar or the rail, stretched through the insets to the screen's edges."""
    left, top, right, bottom = insets
    box = partial(
        ft.Container, bgcolor=colors().bar if has_tabs else None, left=-left, bottom=-bottom
    )
    if look().wide:
        return box(top=-top, width=left + RAIL_WIDTH)
    return box(right=-right, height=bottom + BAR_HEIGHT)
