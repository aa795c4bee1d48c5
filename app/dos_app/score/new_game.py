"""Setting up a game: who plays, in what order, and who deals."""

import random
from collections.abc import Callable
from functools import partial

import flet as ft

from dos_app.errors import Refusal
from dos_app.i18n import _
from dos_app.score.house_rules import HouseRulesForm
from dos_app.score.player_picker import PlayerPicker
from dos_app.session import games
from dos_app.session.players import player_named
from dos_app.settings.install import install_offer, offline_status
from dos_app.settings.invites import InvitesScreen
from dos_app.settings.screen import SettingsScreen
from dos_app.ui.cards import fan
from dos_app.ui.context import Ui
from dos_app.ui.layout import frame, header
from dos_app.ui.look import colors, look, sized
from dos_app.ui.screen import Screen
from dos_app.ui.undo import undo_buttons
from dos_app.ui.widgets import (
    MEDIUM,
    badge,
    big_button,
    button,
    column,
    flow,
    heading,
    icon,
    icon_button,
    panel,
    part,
    pressable,
    remark,
    row,
    spoken,
    text,
)
from dos_rules import parse_cards
from dos_rules.game import MAX_PLAYERS, MIN_PLAYERS
from dos_storage.change import Steps
from dos_storage.model import Player


def _welcome() -> ft.Control:
    words = _("Play with your real deck. This app keeps the score and settles the arguments.")
    parts = [
        fan(parse_cards("R3 B7 DOS")),
        text(words, 14, colors().on_soft, max_scale=1.25, expand=True),
    ]
    return spoken(panel(row(parts, 12), colors().soft, padding=12), words)


class NewGame(Screen):
    def __init__(self, ui: Ui, started: Callable[[], None]) -> None:
        super().__init__(ui)
        self._started = started
        self.seats: list[Player] = []
        self.dealer: Player | None = None
        self._picker = PlayerPicker(ui, lambda: [p.name for p in self.seats], self._seat)
        last = self.stored.game
        self._rules = HouseRulesForm(last.rules if last else None)

    def draw(self) -> ft.Control:
        ui = self.ui
        settings = icon_button(
            ft.Icons.SETTINGS_OUTLINED, _("Settings"), lambda: ui.nav.open(SettingsScreen(ui))
        )
        share = icon_button(
            ft.Icons.QR_CODE_2, _("Share the table"), lambda: ui.nav.open(InvitesScreen(ui))
        )
        actions = [share, settings] if ui.device.host.invites else [settings]
        back = ui.nav.back if self in ui.nav.stack else None
        if back is None and self.stored.steps != Steps():  # it stands in the scoreboard's place
            top = header(_("New game"), _("In clockwise order"), None, undo_buttons(ui) + actions)
        else:
            top = header(_("New game"), _("Two to four players, in clockwise order"), back, actions)
        seats = [self._seat_row(player) for player in self.seats]
        seating = [
            self._picker.draw() if len(self.seats) < MAX_PLAYERS else None,
            column(seats, 6, key="seats") if seats else None,
        ]
        body = [
            None if self.stored.roster.players or look().short else part(_welcome, key="welcome"),
            ft.Container(height=2, key="gap"),  # room for the field's floating label
            *(reversed(seating) if look().large else seating),  # or the names would hide the seats
            self._dealing() if len(self.seats) >= MIN_PLAYERS else None,
        ]
        game = self.stored.game
        kept = _("The unfinished game stays in History, ready to resume.")
        first_game = ui.device.facts.offline and not self.stored.has_games()
        side = [
            install_offer(ui) if first_game and not self.seats else None,
            self._rules.draw(self.seats),
            offline_status(ui.device.facts) if first_game else None,
            remark(kept) if game and not (game.is_over or game.is_blank) else None,
        ]
        start = big_button(_("Start game"), self._start)
        return frame(ui, top, body, [start], side=side, reveal=self._rules.at_fault)

    def _seat_row(self, player: Player) -> ft.Control:
        deals, palette = player == self.dealer, colors()
        stacked = look().large or len(player.name) * sized(9) > look().pane_width - 200
        mark = ft.Icons.RADIO_BUTTON_CHECKED if deals else ft.Icons.RADIO_BUTTON_UNCHECKED
        name = flow(
            [
                text(player.name, 17, weight=MEDIUM, max_scale=1.6),
                badge(_("Deals")) if deals else None,
            ],
            6,
            expand=True,
        )
        who = pressable(
            row([icon(mark, palette.accent if deals else palette.muted, 22), name], 10),
            partial(self._set_dealer, player),
            _("{name} deals first").format(name=player.name),
            selected=deals,
            expand=None if stacked else 1,
            padding=ft.Padding.only(left=12, top=13, bottom=13),
            border_radius=18,
        )
        place = self.seats.index(player)
        up = partial(self._move, player, -1) if place else None
        down = partial(self._move, player, 1) if place < len(self.seats) - 1 else None
        tools = [
            icon_button(symbol, label.format(name=player.name), action, palette.muted)
            for symbol, label, action in (
                (ft.Icons.ARROW_UPWARD, _("Move {name} up"), up),
                (ft.Icons.ARROW_DOWNWARD, _("Move {name} down"), down),
                (ft.Icons.CLOSE, _("Remove {name}"), partial(self._unseat, player)),
            )
        ]
        if stacked:
            both: ft.Control = column([who, row(tools, alignment=ft.MainAxisAlignment.END)], 0)
        else:
            both = row([who, *tools], 0)
        return panel(both, padding=ft.Padding.only(right=4), key=player.id)

    def _dealing(self) -> ft.Control:
        buttons = [
            button(_("At random"), self._random_dealer, symbol=ft.Icons.SHUFFLE),
            button(_("Draw cards"), self._draw_for_deal, symbol=ft.Icons.STYLE_OUTLINED),
        ]
        return column([heading(_("Who deals first? Tap a name, or:")), flow(buttons)], key="deal")

    def _seat(self, player: Player) -> None:
        if len(self.seats) < MAX_PLAYERS:
            self.seats.append(player)
            self.dealer = self.dealer or player
            self._rules.add_player(player.id)

    def _unseat(self, player: Player) -> None:
        self.seats = [seat for seat in self.seats if seat != player]
        if self.dealer == player:
            self.dealer = next(iter(self.seats), None)

    def _move(self, player: Player, step: int) -> None:
        place = self.seats.index(player)
        self.seats.insert(max(0, place + step), self.seats.pop(place))

    def _set_dealer(self, player: Player) -> None:
        self.dealer = player

    def _random_dealer(self) -> None:
        self.dealer = random.choice(self.seats)
        self.ui.messages.say(_("{name} deals.").format(name=self.dealer.name))

    def _draw_for_deal(self) -> None:
        from dos_app.score.first_deal import DrawForDeal

        self.ui.nav.open(DrawForDeal(self.ui, self.seats, self._set_dealer))

    def _start(self) -> None:
        if self._picker.field.value.strip() and len(self.seats) < MAX_PLAYERS:
            self._picker.add_typed()  # typed but not added: surely meant
        if len(self.seats) < MIN_PLAYERS or self.dealer is None:
            raise Refusal(_("Add at least two players."))
        rules, scores = self._rules.read(self.seats)
        # A name typed here may have been added on another phone meanwhile.
        roster = self.stored.roster
        seated = {
            p.id: roster.players.get(p.id) or player_named(roster, p.name) for p in self.seats
        }
        scores = {seated[player].id: score for player, score in scores.items()}
        dealer = seated[self.dealer.id].id
        self.ui.apply(games.start, list(seated.values()), dealer, rules, scores, self.ui.now())
        self._started()
        self.ui.nav.go_to_scoreboard()
