"""The fields for a head start, and for a starting or final score, which may be below zero."""

from contextlib import suppress
from typing import Any

import flet as ft

from dos_app.errors import UserError
from dos_app.i18n import _
from dos_app.session.typed import signed_number, whole_number, with_other_sign
from dos_app.ui.widgets.basics import CENTER, Action, text
from dos_app.ui.widgets.buttons import pressable
from dos_app.ui.widgets.field import Field
from dos_app.ui.widgets.look import TOUCH, colors
from dos_rules import HouseRules
from dos_rules.checks import check_score
from dos_rules.variants import advantage


class HeadStartField(Field):
    """A head start, typed as a plain number whichever way the game is won."""

    def __init__(self, points: int = 0) -> None:
        super().__init__(points or "", number=True)
        self._given = points  # a file may hold one below zero, which must be kept

    @property
    def so_far(self) -> int:
        with suppress(UserError):
            return self._points(self.value)
        return 0

    def points(self, rules: HouseRules) -> int:
        self.read(lambda typed: check_score(advantage(self._points(typed), rules), rules))
        return self.so_far

    def _points(self, typed: str) -> int:
        return self._given if typed == str(self._given) else whole_number(typed.strip() or "0")


class ScoreField(Field):
    """A number field with a key for the sign, as a phone's number keyboard may have no minus."""

    def __init__(self, score: int | str = "") -> None:
        super().__init__(score, number=True)

    def score(self, rules: HouseRules | None) -> int | None:
        """Read a starting score, or with no `rules` a final one. An empty field gives None."""
        return self.read(
            lambda typed: check_score(signed_number(typed), rules) if typed.strip() else None
        )

    def draw_for(self, name: str, **layout: Any) -> ft.Control:
        sign = _("Plus or minus for {name}").format(name=name)
        return self.draw(_("{name}'s score").format(name=name), sign=sign, **layout)

    def draw(
        self, label: str, submit: Action | None = None, sign: str = "", **layout: Any
    ) -> ft.Control:
        """`sign` is the key's spoken name, where a form has several such fields."""
        key = pressable(
            text("±", 22, colors().muted, max_scale=1.2),
            lambda: self.set(with_other_sign(self.value)),
            sign or _("Plus or minus"),
            width=TOUCH,
            height=TOUCH,
            alignment=CENTER,
            border_radius=14,
        )
        return super().draw(label, submit, suffix_icon=key, **layout)
