"""The choice between everyone's games and one group's. With no groups, nothing of it shows."""

from collections.abc import Callable
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.history.period_picker import PeriodPicker
from dos_app.ui.frame.layout import Controls, frame, header
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import BOLD, MEDIUM, Action, column, icon, remark, row, spoken, text
from dos_app.ui.widgets.buttons import Tone, big_button, button, icon_button, menu_row, pressable
from dos_app.ui.widgets.look import colors, look
from dos_app.ui.widgets.people import side_avatar
from dos_app.words.groups import how_games_count, some_names
from dos_storage.model.players import Group


def group_header(
    ui: Ui, picker: PeriodPicker, title: str, back: Action | None, actions: Controls
) -> ft.Control:
    """A header that names the chosen group under its title. Tapping it offers the others."""
    if not ui.stored.roster.groups:
        return header(title, back=back, actions=actions)
    name = picker.group.name if picker.group else _("Everyone")
    chosen = text(name, 14, weight=MEDIUM, max_scale=1.15, lines=1, expand=True, expand_loose=True)
    lines = [
        text(title, 18 if look().short else 22, weight=BOLD, max_scale=1, lines=1),
        row([chosen, light.Icon(ft.Icons.EXPAND_MORE, color=colors().ink, size=18)], 2),
    ]
    choose = pressable(
        column(lines, 0),
        lambda: ui.nav.open(ChooseGroup(ui, picker)),
        f"{title}: {name}",
        hint=_("Whose games?"),
        padding=ft.Padding(0 if back else 4, 2, 0, 2),
        border_radius=8,
    )
    # Translators: a button that goes to the screen before.
    arrow = icon_button(ft.Icons.ARROW_BACK, _("Back"), back) if back else None
    parts = [arrow, spoken(choose, header=True, expand=True), *actions]
    return light.Container(row(parts, 2), padding=ft.Padding.only(top=4))


def new_group_button(ui: Ui, saved: Callable[[str], object]) -> ft.Control:
    """`saved` is told the new group's id."""

    def open_form() -> None:
        from dos_app.screens.shared.groups import EditGroup

        ui.nav.open(EditGroup(ui, saved=saved))

    return button(_("New group"), open_form, Tone.PLAIN, symbol=ft.Icons.ADD)


class ChooseGroup(Screen):
    """The screen that offers everyone and each group. Tapping one chooses it, and goes back."""

    def __init__(self, ui: Ui, picker: PeriodPicker) -> None:
        super().__init__(ui)
        self._picker = picker

    def update(self) -> None:
        self._picker.update()

    def draw(self) -> ft.Control:
        ui = self.ui
        rows = [*map(self._row, [None, *self.stored.roster.groups_by_name])]
        rows += [new_group_button(ui, self._choose)] if ui.can_score else []
        foot = [
            big_button(_("Groups"), self._open_groups, Tone.SOFT, symbol=ft.Icons.EDIT_OUTLINED)
        ]
        top = header(_("Whose games?"), back=ui.nav.back)
        return frame(ui, top, [*rows, remark(how_games_count())], foot if ui.can_score else [])

    def _row(self, group: Group | None) -> ft.Control:
        roster, is_chosen = self.stored.roster, group == self._picker.group
        members = roster.members(group) if group else ()
        name = group.name if group else _("Everyone")
        if is_chosen or not members:
            picture: ft.Control = icon(
                ft.Icons.CHECK if is_chosen else ft.Icons.GROUPS, colors().accent
            )
        else:
            picture = side_avatar([*map(roster.token, members[:4])], 44)
        return menu_row(
            light.Container(picture, width=44, height=44, alignment=ft.Alignment.CENTER),
            name,
            partial(self._choose, group.id if group else None),
            some_names(members, roster) if members else "",
            label=name,
            selected=is_chosen,
            border=ft.Border.all(1.5, colors().accent if is_chosen else colors().panel),
        )

    def _choose(self, group_id: str | None) -> None:
        self._picker.choose_group(group_id)
        self.ui.nav.close(self)

    def _open_groups(self) -> None:
        from dos_app.screens.shared.groups import Groups

        self.ui.nav.open(Groups(self.ui))
