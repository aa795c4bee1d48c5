"""One player's record, and renaming, merging or removing them."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.history.period_picker import PeriodPicker
from dos_app.screens.shared.setup.token import saving_token_button
from dos_app.screens.shared.tally import Tally
from dos_app.session import players
from dos_app.session.typed import same_name
from dos_app.ui.frame.layout import empty_state, frame, grid, header
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import BOLD, column, heading, note, panel, remark, row, spoken, text
from dos_app.ui.widgets.buttons import big_button, menu_row
from dos_app.ui.widgets.field import Field
from dos_app.ui.widgets.look import look
from dos_app.ui.widgets.people import avatar
from dos_app.words.dates import decimal
from dos_app.words.games import games_count, percent, wins_of_games
from dos_app.words.names import names_of
from dos_rules.periods import Period
from dos_rules.scoring import PlayerId
from dos_rules.statistics.counting import Series
from dos_rules.statistics.player import PlayerStatistics
from dos_storage.model.players import Player


class _AboutPlayer(Screen):
    """The base of the screens about one player. They close if that player is merged or gone."""

    def __init__(self, ui: Ui, player: PlayerId) -> None:
        super().__init__(ui)
        self._id = player

    @property
    def gone(self) -> bool:
        player = self.stored.roster.players.get(self._id)
        return player is None or player.merged_into is not None

    @property
    def player(self) -> Player:
        return self.stored.roster.players[self._id]

    @property
    def label(self) -> str:
        return self.stored.roster.label(self._id)


class PlayerPage(_AboutPlayer):
    """The screen with a player's statistics for a period, and the tools to manage them."""

    def __init__(self, ui: Ui, player: PlayerId, picker: PeriodPicker) -> None:
        super().__init__(ui, player)
        self._picker = picker

    def update(self) -> None:
        self._picker.update()

    def draw(self) -> ft.Control:
        ui, picker, records = self.ui, self._picker, self._picker.tally.statistics
        period = [picker.tabs(), picker.stepper(counted=False)]
        if records is None:
            top = header(self.label, back=ui.nav.back)
            return frame(ui, top, [*period, panel(picker.tally.progress())])
        record = records.of(self._id)
        token = self.stored.roster.token(self._id)
        face = saving_token_button(ui, self._id, token) if ui.can_score else avatar(token, 34)
        top = header(self.label, wins_of_games(record), ui.nav.back, [face])
        side = [
            *self._head_to_head(records.series(self._id)),
            *(self._tools() if ui.can_score else ()),
        ]
        return frame(ui, top, [*period, *_figures(record)], side=side)

    def _head_to_head(self, series: list[Series]) -> list[ft.Control]:
        roster = self.stored.roster
        names = names_of((one.rival for one in series), roster)
        lines = []
        for _player, other, won, lost, met in series:
            name, games = names[other], games_count(met)
            words = column(
                [text(name), note(_("{games} as opponents").format(games=games))], 0, expand=True
            )
            said = _("Against {name}: won {won}, lost {lost}, in {games}").format(
                name=name, won=won, lost=lost, games=games
            )
            score = text(f"{won} – {lost}", 18, weight=BOLD, max_scale=1.5)
            lines.append(spoken(row([avatar(roster.token(other), 32), words, score], 10), said))
        return [heading(_("Head to head: won – lost")), panel(column(lines))] if lines else []

    def _tools(self) -> list[ft.Control]:
        ui, removed = self.ui, self.player.removed
        merged = [p for p in self.stored.roster.players.values() if p.merged_into == self._id]
        return [
            heading(_("Manage")),
            *(
                menu_row(
                    ft.Icons.CALL_SPLIT,
                    _("Separate {name} again").format(name=other.name),
                    partial(self._separate, other),
                )
                for other in merged
            ),
            menu_row(
                ft.Icons.EDIT_OUTLINED,
                _("Rename"),
                lambda: ui.nav.open(Rename(ui, self._id)),
            ),
            menu_row(
                ft.Icons.MERGE,
                _("Merge"),
                lambda: ui.nav.open(Merge(ui, self._id)),
                _("If one person is listed twice"),
            ),
            menu_row(
                ft.Icons.PERSON_ADD_OUTLINED if removed else ft.Icons.PERSON_REMOVE_OUTLINED,
                _("Put back on the list") if removed else _("Remove from the list"),
                partial(self._remove, not removed),
                _("Past games stay whole"),
            ),
        ]

    def _remove(self, removed: bool) -> None:
        step = self.ui.apply(players.remove, self._id, removed).step
        self.ui.nav.back()
        if removed:
            said = _("{name} is off the list.").format(name=self.label)
            self.ui.messages.say(said, step=step)

    def _separate(self, other: Player) -> None:
        step = self.ui.apply(players.separate, other.id).step
        said = _("{name} is a separate player again.").format(name=other.name)
        self.ui.messages.say(said, step=step)


def _figures(record: PlayerStatistics) -> list[ft.Control]:
    def average(value: float | None) -> str:
        return "–" if value is None else decimal(value)

    figures = [
        (_("Games finished"), record.finished),
        (_("Unfinished"), record.unfinished),
        (_("Wins"), record.wins),
        (_("Win rate"), percent(record.win_rate)),
        (_("Winning streak"), record.streak),
        (_("Rounds won"), f"{record.rounds.won} / {record.rounds.played}"),
        (_("Average round"), average(record.average_round)),
        (_("Left in hand, on average"), average(record.average_left)),
    ]
    tiles = [
        spoken(
            panel(column([text(value, 22, weight=BOLD, max_scale=1.5), note(name)], 0), padding=12),
            f"{name}: {value}",
        )
        for name, value in figures
    ]
    return grid(tiles, 1 if look().large else 2)


class Rename(_AboutPlayer):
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
        top = header(_("Rename"), _("Their games and record stay theirs"), self.ui.nav.back)
        return frame(self.ui, top, body, [big_button(_("Save name"), self._save)])

    def _save(self) -> None:
        step = self._field.read(lambda typed: self.ui.apply(players.rename, self._id, typed)).step
        self.ui.nav.back()
        name = self.player.name
        if step and sum(same_name(other.name, name) for other in self.stored.roster.people) > 1:
            said = _("Another player is called {name} too. If they are one person, merge them.")
            self.ui.messages.say(said.format(name=name), step=step)


class Merge(_AboutPlayer):
    """The screen that picks which other player this one really is."""

    def __init__(self, ui: Ui, player: PlayerId) -> None:
        super().__init__(ui, player)
        self._tally = Tally(ui)

    def update(self) -> None:
        self._tally.update(Period())

    def draw(self) -> ft.Control:
        roster, records = self.stored.roster, self._tally.statistics
        top = header(_("Who is {name} really?").format(name=self.label), back=self.ui.nav.back)
        if records is None:
            return frame(self.ui, top, [panel(self._tally.progress())])
        apart = records.sat_with(self._id)
        names = names_of((player.id for player in roster.people), roster)
        rows = [
            menu_row(
                avatar(roster.token(other)),
                name,
                partial(self._merge, other),
                wins_of_games(records.of(other)),
                label=f"{name}: {wins_of_games(records.of(other))}",
            )
            for other, name in names.items()
            if other not in apart
        ]
        about = _("Both records become one, under the name you pick.")
        never = _("Players who have shared a table cannot be merged.")
        nobody = empty_state(ft.Icons.MERGE, _("Nobody to merge with"), never)
        return frame(self.ui, top, [remark(f"{about} {never}"), *rows] if rows else [nobody])

    def _merge(self, into: PlayerId) -> None:
        said = _("{name} was merged into {other}.").format(
            name=self.label, other=self.stored.roster.label(into)
        )
        self.ui.messages.say(said, step=self.ui.apply(players.merge, self._id, into).step)
