"""Renaming, merging and removing a player."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.tally import Tally
from dos_app.session import players
from dos_app.session.typed import same_name
from dos_app.ui.frame.layout import empty_state, frame, header
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import (
    flow,
    heading,
    panel,
    remark,
)
from dos_app.ui.widgets.buttons import big_button, button, menu_row
from dos_app.ui.widgets.field import Field
from dos_app.ui.widgets.people import avatar
from dos_app.words.games import wins_of_games
from dos_app.words.names import names_of
from dos_rules.periods import Period
from dos_rules.scoring import PlayerId
from dos_storage.model.players import Player, Roster


def is_gone(player: PlayerId, roster: Roster) -> bool:
    return player not in roster.players or roster.players[player].merged_into is not None


class AboutPlayer(Screen):
    """The base of the screens about one player. They close if that player is merged or gone."""

    def __init__(self, ui: Ui, player: PlayerId) -> None:
        super().__init__(ui)
        self._id = player

    @property
    def gone(self) -> bool:
        return is_gone(self._id, self.stored.roster)

    @property
    def player(self) -> Player:
        return self.stored.roster.players[self._id]

    @property
    def label(self) -> str:
        return self.stored.roster.label(self._id)


def player_tools(ui: Ui, player: Player) -> list[ft.Control]:
    """Draw the buttons at the end of a player's page."""
    roster = ui.stored.roster

    def remove() -> None:
        step = ui.apply(players.remove, player.id, not player.removed).step
        ui.nav.back()
        if not player.removed:
            said = _("{name} is off the list. Their past games are kept.")
            ui.messages.say(said.format(name=roster.label(player.id)), step=step)

    def separate(other: Player) -> None:
        step = ui.apply(players.separate, other.id).step
        ui.messages.say(_("{name} is a separate player again.").format(name=other.name), step=step)

    tool = partial(button, padding=ft.Padding(12, 12, 14, 12))
    tools = [
        tool(
            _("Rename"), lambda: ui.nav.open(Rename(ui, player.id)), symbol=ft.Icons.EDIT_OUTLINED
        ),
        tool(_("Merge"), lambda: ui.nav.open(Merge(ui, player.id)), symbol=ft.Icons.MERGE),
        tool(_("Put back on the list"), remove, symbol=ft.Icons.PERSON_ADD_OUTLINED)
        if player.removed
        else tool(_("Remove from the list"), remove, symbol=ft.Icons.PERSON_REMOVE_OUTLINED),
    ]
    for other in roster.players.values():
        if other.merged_into == player.id:
            caption = _("Separate {name} again").format(name=other.name)
            tools.append(tool(caption, partial(separate, other), symbol=ft.Icons.CALL_SPLIT))
    # Translators: a heading over Rename, Merge and Remove.
    return [heading(_("Manage")), flow(tools)]


class Rename(AboutPlayer):
    """The screen on which a player gets a new name."""

    def __init__(self, ui: Ui, player: PlayerId) -> None:
        super().__init__(ui, player)
        self._field = Field(self.player.name)
        ui.display.spawn(self._field.focus_when_drawn())

    def draw(self) -> ft.Control:
        body = [
            ft.Container(height=2),
            self._field.draw(_("Player's name"), self._save, autofocus=True),
        ]
        top = header(_("Rename"), _("They keep their games and records"), self.ui.nav.back)
        return frame(self.ui, top, body, [big_button(_("Save name"), self._save)])

    def _save(self) -> None:
        step = self._field.read(lambda typed: self.ui.apply(players.rename, self._id, typed)).step
        self.ui.nav.back()
        name = self.player.name
        if step and sum(same_name(other.name, name) for other in self.stored.roster.people) > 1:
            said = _("Another player is called {name} too. If they are one person, merge them.")
            self.ui.messages.say(said.format(name=name), step=step)


class Merge(AboutPlayer):
    """The screen that picks which other player this one really is."""

    def __init__(self, ui: Ui, player: PlayerId) -> None:
        super().__init__(ui, player)
        self._tally = Tally(ui)

    def update(self) -> None:
        self._tally.update(Period())

    def draw(self) -> ft.Control:
        roster, statistics = self.stored.roster, self._tally.statistics
        top = header(_("Who is {name} really?").format(name=self.label), back=self.ui.nav.back)
        if statistics is None:
            return frame(self.ui, top, [panel(self._tally.progress())])
        apart = statistics.sat_with(self._id)
        names = names_of((player.id for player in roster.people), roster)
        rows = [
            menu_row(
                avatar(roster.token(other)),
                name,
                partial(self._merge, other),
                wins_of_games(statistics.of(other)),
                label=f"{name}: {wins_of_games(statistics.of(other))}",
            )
            for other, name in names.items()
            if other not in apart
        ]
        about = _("If one person is listed twice, their games join under the name you pick.")
        never = _("You cannot merge players who have been in the same game.")
        nobody = empty_state(ft.Icons.MERGE, _("Nobody to merge with"), never)
        return frame(self.ui, top, [remark(f"{about} {never}"), *rows] if rows else [nobody])

    def _merge(self, into: PlayerId) -> None:
        said = _("{name} was merged into {other}.").format(
            name=self.label, other=self.stored.roster.label(into)
        )
        self.ui.messages.say(said, step=self.ui.apply(players.merge, self._id, into).step)
