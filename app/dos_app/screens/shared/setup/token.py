"""The button and the screen for choosing a player's token, which is a color and a face."""

from collections.abc import Callable
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.session import players
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import CENTER, column, heading, panel, remark, row
from dos_app.ui.widgets.buttons import big_button, pressable
from dos_app.ui.widgets.look import colors
from dos_app.ui.widgets.people import avatar
from dos_app.words.names import color_names, face_names
from dos_rules.scoring import PlayerId
from dos_storage.model.tokens import Token

ACROSS = 5


def token_button(
    ui: Ui, name: str, token: Token, choose: Callable[[Token], object], size: float = 34
) -> ft.Control:
    return pressable(
        avatar(token, size),
        lambda: ui.nav.open(TokenScreen(ui, name, token, choose)),
        _("{name}'s color and face").format(name=name),
        width=max(48, size),
        height=max(48, size),
        alignment=CENTER,
        border_radius=size,
    )


def saving_token_button(ui: Ui, player: PlayerId, token: Token, size: float = 34) -> ft.Control:
    """A `token_button` for a stored player, whose choice is saved at once."""
    name = ui.stored.roster.label(player)
    return token_button(ui, name, token, lambda new: ui.apply(players.set_token, player, new), size)


class TokenScreen(Screen):
    """The screen with a grid of colors and a grid of faces."""

    def __init__(self, ui: Ui, name: str, token: Token, choose: Callable[[Token], object]) -> None:
        super().__init__(ui)
        self._name, self._token, self._choose = name, token, choose

    def draw(self) -> ft.Control:
        color, face = self._token
        body = [
            heading(_("Color")),
            self._grid({Token(other, face): name for other, name in color_names().items()}),
            # Translators: the animal that stands for a player.
            heading(_("Face")),
            self._grid({Token(color, other): name for other, name in face_names().items()}),
            remark(_("If someone at the table already has it, the two players swap.")),
        ]
        top = header(_("Color and face"), self._name, self.ui.nav.back)
        return frame(self.ui, top, body, [big_button(_("Done"), self.ui.nav.back)])

    def _grid(self, names: dict[Token, str]) -> ft.Control:
        options = [self._option(token, name) for token, name in names.items()]
        apart = ft.MainAxisAlignment.SPACE_AROUND
        starts = range(0, len(options), ACROSS)
        rows = [row(options[start : start + ACROSS], 0, alignment=apart) for start in starts]
        return panel(column(rows, 4), padding=8)

    def _option(self, token: Token, name: str) -> ft.Control:
        chosen = token == self._token
        return pressable(
            avatar(token, 42),
            partial(self._pick, token),
            name,
            selected=chosen,
            padding=2,
            border=ft.Border.all(3, colors().ink if chosen else colors().panel),
            border_radius=26,
        )

    def _pick(self, token: Token) -> None:
        self._choose(token)
        self._token = token
