"""A picture for Flet's client to draw, unseen, while Python starts in the offline app.

It stops the client's own spinner, which would take time from Python. And as it has each kind of
shape that the scoreboard has, the graphics are ready for the real one.
"""

from importlib.metadata import version
from typing import Any

from dos_app.flet_patches import control_as_sent as control
from dos_app.flet_patches import forge_first_answer
from dos_app.ui.widgets.look import BAR_HEIGHT, DARK, FACE_FONT, LIGHT, TROPHY

_ANY_ICON = 0x10000


def warm_up_message() -> bytes:
    """The picture as Flet would send it. Building a site does not import Flet."""

    def box(content: object, **properties: Any) -> object:
        return control("Container", content=content, border_radius=18, padding=8, **properties)

    words = [
        control("Text", value="Round 10", size=size, weight=weight, max_lines=1, color=LIGHT.ink)
        for size, weight in ((14, "w400"), (16, "w500"), (22, "w700"))
    ]
    face = control("Text", value=TROPHY, size=28, font_family=FACE_FONT, no_wrap=True)
    tints = [LIGHT.gold, LIGHT.gold, LIGHT.panel, LIGHT.panel]
    wash = {"_type": "linear", "colors": tints, "stops": [0, 0.3, 0.3, 1]}
    rows = [
        box(control("Row", controls=words), gradient=wash, animate=250),
        box(box(face, bgcolor=LIGHT.accent, width=44, height=44), bgcolor=LIGHT.panel),
        box(control("Icon", icon=_ANY_ICON), ink=True, on_click=True),
    ]
    stops = [control("NavigationBarDestination", icon=_ANY_ICON, label=label) for label in "ab"]
    bar = control("NavigationBar", destinations=stops, height=BAR_HEIGHT)
    listed = control("Column", controls=rows, scroll="auto", expand=True)
    whole = control("Column", controls=[listed, bar])
    hidden = control("Semantics", content=whole, exclude_semantics=True, expand=True)
    page = {
        "views": [control("View", controls=[hidden], route="/")],
        "theme": LIGHT.as_theme(),
        "dark_theme": DARK.as_theme(),
    }
    return forge_first_answer(page, version("flet"))
