"""Changing the target or the number of rounds, or playing on past the end."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.session import games
from dos_app.session.typed import whole_number
from dos_app.ui.frame.layout import frame, grid, header
from dos_app.ui.page.navigation import Tab
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import remark
from dos_app.ui.widgets.buttons import Tone, big_button, menu_row
from dos_app.ui.widgets.field import Field
from dos_app.ui.widgets.look import look
from dos_app.words.games import wins_count
from dos_app.words.house_rules import goal
from dos_rules import Game
from dos_rules.scoring import USUAL_TARGETS, USUAL_WINS
from dos_rules.variants import scoring_of


def play_on(ui: Ui, game: Game) -> None:
    if game.decided_in is None and not game.is_result_only:
        ui.apply(games.reopen, game.id)
        ui.nav.go_to_scoreboard()
    else:
        ui.nav.open(TargetScreen(ui, game))


def one_more_round(ui: Ui, game: Game) -> None:
    ui.apply(games.set_rounds, game.id, len(game.rounds) + 1)
    if ui.nav.tab is not Tab.SCORE:  # Table view stays
        ui.nav.go_to_scoreboard()


class TargetScreen(Screen):
    """The screen that offers a new target, or a new last round, for one game."""

    def __init__(self, ui: Ui, game: Game) -> None:
        super().__init__(ui)
        self._game = game
        self._field = Field(number=True)

    @property
    def gone(self) -> bool:
        game = self.stored.find(self._game.id)
        return game is None or game.lacks_scores

    def update(self) -> None:
        self._game = games.find(self.stored, self._game.id)

    def draw(self) -> ft.Control:
        game = self._game
        if game.agreed_rules.rounds:
            title, about = _("Rounds"), goal(game.rules)
            offer = _("Play to round {end}")
            # Translators: a field for the number of the round that ends the game.
            other = _("Another last round")
            # Translators: a button that saves the number of rounds.
            done = _("Set rounds")
        else:
            top = _("The top score is {score}").format(score=game.top_score)
            # Translators: the score that ends the game.
            title, about = _("Target"), f"{goal(game.stated_rules)} · {top}"
            # Translators: {end} is the score that ends the game.
            offer, other, done = _("Play to {end}"), _("Another target"), _("Set target")
        in_wins = not (game.agreed_rules.rounds or scoring_of(game.rules).counts_hands)
        offers = [
            menu_row(
                ft.Icons.FLAG_OUTLINED,
                offer.format(end=wins_count(end) if in_wins else end),
                partial(self._set, end),
            )
            for end in self._suggestions()
        ]
        warning = _("If you play on, nobody has won yet.")
        body = [
            remark(warning) if game.winner else None,
            *(grid(offers, 2) if look().short else offers),  # so that the field stays in view
            light.Container(),
            self._field.draw(other, self._set_typed),
        ]
        top_line = header(_("Play on") if game.is_over else title, about, self.ui.nav.back)
        return frame(self.ui, top_line, body, [big_button(done, self._set_typed, Tone.SOFT)])

    def _suggestions(self) -> list[int]:
        game = self._game
        if game.agreed_rules.rounds:
            last = max(len(game.rounds), 0 if game.is_result_only else game.rules.rounds or 0)
            return [last + more for more in (1, 3, 5)]
        target, top = game.rules.target, game.top_score
        step, known = (
            (50, USUAL_TARGETS) if scoring_of(game.rules).counts_hands else (1, USUAL_WINS)
        )
        first = (max(target, top) // step + 1) * step
        usual = [] if game.is_over else [n for n in known if top < n != target]
        if game.rules.rounds and top < target:  # a tie-break has taken the target's place
            usual.append(target)
        return sorted({*usual, first, first + step, first + 3 * step})

    def _set(self, end: int) -> None:
        plan = games.set_rounds if self._game.agreed_rules.rounds else games.set_target
        self.ui.apply(plan, self._game.id, end)
        self.ui.nav.go_to_scoreboard()

    def _set_typed(self) -> None:
        self._field.read(lambda typed: self._set(whole_number(typed)))
