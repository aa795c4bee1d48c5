"""Correcting a game's seats, teams, scores, rules and date."""

from collections.abc import Callable
from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.setup.day import DayForm
from dos_app.screens.shared.setup.form import Folds, Form, Setting
from dos_app.screens.shared.setup.house_rules import HouseRulesForm
from dos_app.screens.shared.setup.player_picker import PlayerPicker
from dos_app.screens.shared.setup.review import Review
from dos_app.screens.shared.setup.seating import Place, Seating
from dos_app.screens.shared.setup.winner import WinnerChoice
from dos_app.session.corrections import Setup, check_owners_can_change, checked_correction
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import MEDIUM, column, heading, note, remark, row, text
from dos_app.ui.widgets.buttons import big_button, pressable
from dos_app.ui.widgets.people import avatar
from dos_app.words.dates import day_of
from dos_rules import Game
from dos_storage.model.players import Player
from dos_storage.model.tokens import Token


class CorrectGame(Form):
    """The form that corrects a game's setup. Nothing is stored until `Review` has shown it."""

    def __init__(self, ui: Ui, game: Game) -> None:
        super().__init__(ui)
        self._game = game
        self._seating = Seating(ui, game)
        self._winner = WinnerChoice(self._seating)
        self._folds = Folds()
        self._rules = HouseRulesForm(game.stated_rules, self._folds, self._seating)
        self._day = DayForm(ui, game.started.date(), game.started.time())
        self._unedited = self._entries

    @property
    def _entries(self) -> object:
        return self._seating.entries, self._rules.so_far, self._day.entries

    @property
    def is_edited(self) -> bool:
        return self._entries != self._unedited

    @property
    def gone(self) -> bool:
        """True once the game is deleted or its setup changes, which outdates the form."""
        game, seen = self.stored.find(self._game.id), self._game
        return game is None or _set_up(game) != _set_up(seen)

    def why_gone(self) -> str:
        return _("Another phone has changed this game, so your correction was closed.")

    def draw(self) -> ft.Control:
        ui, game, seating, folds = self.ui, self._game, self._seating, self._folds
        body = [
            heading(_("Seats, in clockwise order")),
            seating.rows(self._who),
            remark(_("Tap a name if someone else sat there.")),
        ]
        scores = _("Final scores") if game.is_result_only else _("Starting scores")
        when = day_of(self._day.day, ui.now())
        rows = [
            seating.scores(scores),
            *(() if game.is_result_only else [seating.head_starts()]),
            Setting("day", _("Date and time"), when, self._day.draw),
            Setting("add", _("Add a player"), "", self._adding),
        ]
        side = [
            self._winner.draw() if game.is_result_only else None,
            self._rules.draw(),
            folds.rows(rows),
        ]
        top = header(_("Correct the game"), back=ui.nav.back)
        foot = [big_button(_("See what changes"), self._review)]
        scrolling = {"reveal": seating.picker.reveal or folds.reveal}
        return frame(ui, top, body, foot, side=side, side_scrolling=scrolling)

    def _adding(self) -> ft.Control:
        return column([ft.Container(), self._seating.picker.draw()])

    def _who(self, place: Place, token: Token) -> list[ft.Control]:
        name = self._seating.label(place)
        badges = self._seating.badges(place)
        words = [text(name, 18, weight=MEDIUM, max_scale=1.6), *badges.values()]
        lines: list[ft.Control] = [row(words, 6, wrap=True, run_spacing=2)]
        if not (place.was or self._game.is_result_only) and (score := place.score.value.strip()):
            # Translators: a player's starting score, beside their name.
            lines.append(note(_("starts on {score}").format(score=score)))
        if place.was and place.was != place.player.id:
            # Translators: who had this seat before the correction.
            lines.append(note(_("was {name}").format(name=self.stored.roster.label(place.was))))
        who = pressable(
            row([avatar(token, 34), column(lines, 0, expand=True)]),
            partial(self._ask_who_sat_at, place),
            _("{name}'s seat").format(name=name),
            hint=", ".join(badges) or None,
            expand=1,
            padding=ft.Padding(7, 7, 0, 7),
            border_radius=18,
        )
        return [who]

    def _ask_who_sat_at(self, place: Place) -> None:
        check_owners_can_change(self.stored, self._game.id)
        give = partial(self._seating.give, place)
        self.ui.nav.open(WhoseSeat(self.ui, place.player, self._seating.label(place), give))

    def _review(self) -> None:
        with self._folds.reading("add"):
            self._seating.add_typed_name()
        rules = self._rules.read()
        seats = self._seating.read(rules, self._folds, final=self._game.is_result_only)
        self._winner.check()
        with self._folds.reading("day"):
            setup = Setup(seats, rules, self._day.day, self._day.read_time())
        game = self.stored.find(self._game.id) or self._game
        if (after := checked_correction(self.stored, game, setup, self.ui.now())) == game:
            self.ui.messages.say(_("You have not changed anything yet."))
        else:
            self.ui.nav.open(Review(self.ui, self, game, after, setup))


def _set_up(game: Game) -> object:
    scores = game.starting_scores, game.final_scores, game.head_starts
    return game.seats, game.teams, game.rules, game.started, scores, game.named_winners


class WhoseSeat(Screen):
    """The screen that picks who really sat in a seat."""

    def __init__(self, ui: Ui, player: Player, name: str, give: Callable[[Player], None]) -> None:
        super().__init__(ui)
        self._name, self._give = name, give
        self._picker = PlayerPicker(ui, lambda: [player], self._choose)

    def draw(self) -> ft.Control:
        about = _("They get the seat's rounds and points")
        top = header(
            _("Who sat there instead of {name}?").format(name=self._name), about, self.ui.nav.back
        )
        return frame(self.ui, top, [ft.Container(height=2), self._picker.draw()])

    def _choose(self, player: Player) -> None:
        self._give(player)
        self.ui.nav.back()
