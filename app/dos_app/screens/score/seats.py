"""The screens for changes between rounds: the dealer, sitting out, and joining late."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.setup.correction import CorrectGame
from dos_app.screens.shared.setup.player_picker import PlayerPicker, label_of
from dos_app.screens.shared.setup.score_field import ScoreField
from dos_app.screens.shared.setup.token import saving_token_button
from dos_app.session import seats
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.page.screen import GameScreen, Ui
from dos_app.ui.widgets.basics import (
    BOLD,
    MEDIUM,
    badge,
    column,
    heading,
    panel,
    remark,
    row,
    spoken,
    text,
)
from dos_app.ui.widgets.buttons import big_button, button, chip, choices, icon_button, menu_row
from dos_app.ui.widgets.look import look
from dos_app.words.names import Names, names_of, side_name
from dos_app.words.scoring import scoring_words
from dos_rules import Missed
from dos_rules.game import MAX_PLAYERS
from dos_rules.scoring import PlayerId
from dos_storage.model.players import Player
from dos_storage.model.tokens import Token


class SeatsScreen(GameScreen):
    """The Players and dealer screen."""

    def draw(self) -> ft.Control:
        game, ui = self.game, self.ui
        names = names_of(game.seats, self.stored.roster)
        tokens = self.stored.roster.tokens_at(game.seats)
        dealers = [
            chip(
                names[seat],
                partial(ui.apply, seats.set_dealer, game.id, seat),
                seat == game.dealers[-1],
                label=_("{name} deals next").format(name=names[seat]),
            )
            for seat in game.playing
        ]
        body = [
            heading(_("At the table")),
            *(self._seat(seat, names[seat], tokens[seat]) for seat in game.seats),
        ]
        if game.rules.missed is Missed.WORST:
            body.append(
                remark(_("Whoever sits out adds as many points as the round's worst hand."))
            )
        side: list[ft.Control] = []
        if len(game.seats) < MAX_PLAYERS:
            side.append(menu_row(ft.Icons.PERSON_ADD_OUTLINED, _("Add a latecomer"), self._join))
        caption = _("Reorder, replace or remove")
        side.append(
            menu_row(ft.Icons.SWAP_VERT, caption, lambda: ui.nav.open(CorrectGame(ui, game)))
        )
        top = header(_("Players and dealer"), back=ui.nav.back)
        # The dealer comes first in one column, and leaves the players a whole pane in two.
        (side if look().two_panes else body).insert(0, panel(choices(_("Who deals next"), dealers)))
        return frame(ui, top, body, [big_button(_("Done"), ui.nav.back)], side=side)

    def _join(self) -> None:
        self.ui.nav.open(JoinScreen(self.ui))

    def _seat(self, seat: PlayerId, name: str, token: Token) -> ft.Control:
        ui, out = self.ui, seat in self.game.sitting_out
        # Translators: a button for a player who was sitting out.
        caption = _("Come back") if out else _("Sit out")
        # Translators: on a small badge: this player is skipping rounds.
        mark = badge(_("Sitting out"), max_scale=1.5) if out else None
        toggle = partial(ui.apply, seats.sit_out, self.game.id, seat, not out)
        words = row([text(name, 18, weight=MEDIUM, max_scale=1.5), mark], wrap=True, run_spacing=0)
        who = [saving_token_button(ui, seat, token), spoken(words, expand=True)]
        act = button(caption, toggle, label=f"{name}: {caption}")
        both = column([row(who, 4), act], 4) if look().large else row([*who, act], 4)
        return panel(both, padding=ft.Padding(6, 6, 8, 6), key=seat)


class JoinScreen(GameScreen):
    """The screen that seats a latecomer, with a place, and a team or a starting score."""

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._player: Player | None = None
        self._after = self.game.seats[-1]
        self._partner: PlayerId | None = None
        self._level = seats.level_score(self.game)
        self._score = ScoreField(self._level or "")
        self._picker = PlayerPicker(ui, self._seated, self._choose)

    def draw(self) -> ft.Control:
        names = names_of(self.game.seats, self.stored.roster)
        places = [
            chip(name, partial(self._sit_after, seat), seat == self._after)
            for seat, name in names.items()
        ]
        if self._player:
            label = label_of(self._player, self.stored.roster)
            name = spoken(text(label, 22, weight=BOLD, max_scale=1.5), expand=True)
            other = icon_button(ft.Icons.CLOSE, _("Someone else"), partial(self._choose, None))
            who: ft.Control = panel(row([name, other]))
        else:
            who = self._picker.draw()
        side = [
            # Translators: a heading over the players' names.
            panel(choices(_("Sits on the left of"), places), key="place"),
            self._teams(names) if self.game.teams else None,
        ]
        if self._partner:
            side.append(remark(_("Someone who joins a team shares its score.")))
        else:
            side += [
                ft.Container(key="gap"),
                self._score.draw(_("Starting score, if not 0"), self._join, key="score"),
                remark(scoring_words(self.game.rules.scoring).latecomer) if self._level else None,
            ]
        top = header(_("Add a latecomer"), back=self.ui.nav.back)
        foot = [big_button(_("Join the game"), self._join)]
        return frame(self.ui, top, [ft.Container(height=2), who], foot, side=side)

    def _teams(self, names: Names) -> ft.Control:
        # Translators: with no partner.
        chips = [chip(_("Alone"), partial(self._play_with, None), self._partner is None)]
        for team in self.game.teams:
            caption = _("With {names}").format(names=side_name(team, names))
            chips.append(chip(caption, partial(self._play_with, team[0]), self._partner in team))
        return panel(choices(_("Team"), chips), key="team")

    def _play_with(self, partner: PlayerId | None) -> None:
        self._partner = partner

    def _seated(self) -> list[Player]:
        roster = self.stored.roster
        return [Player(roster.person(seat), roster.name(seat)) for seat in self.game.seats]

    def _choose(self, player: Player | None) -> None:
        self._player = player

    def _sit_after(self, seat: PlayerId) -> None:
        self._after = seat

    def _join(self) -> None:
        if self._player is None:
            self._picker.add_typed()
        assert self._player
        score = 0 if self._partner else self._score.score(self.game.rules) or 0
        game = self.game
        after = self._after if self._after in game.seats else game.seats[-1]
        self.ui.apply(seats.join, game.id, self._player, after, score, self._partner)
        self.ui.nav.go_to_scoreboard()
