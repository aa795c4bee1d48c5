"""Adding a game of which only the date and the end are known: the scores, who won, or both."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.setup.day import DayForm
from dos_app.screens.shared.setup.form import Folds, Form
from dos_app.screens.shared.setup.house_rules import HouseRulesForm
from dos_app.screens.shared.setup.note import note_field
from dos_app.screens.shared.setup.seating import Place, Seating
from dos_app.screens.shared.setup.winner import WinnerChoice
from dos_app.session import corrections
from dos_app.session.corrections import Setup
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import Action, column, heading, remark, row
from dos_app.ui.widgets.buttons import big_button, icon_button
from dos_app.ui.widgets.field import Field
from dos_app.ui.widgets.look import colors, look
from dos_app.ui.widgets.people import avatar
from dos_app.words.dates import day_of
from dos_app.words.games import result
from dos_app.words.names import names_of
from dos_app.words.scoring import scoring_words
from dos_rules import HouseRules
from dos_storage.model.tokens import Token


class PastGame(Form):
    """The form for a past game's players, final scores, winner, date and rules."""

    def __init__(self, ui: Ui, saved: Action) -> None:
        super().__init__(ui)
        self._saved = saved
        self._seating = Seating(ui)
        self._seating.picker.offered = 6  # so that the score fields are in view
        self._winner = WinnerChoice(self._seating)
        self._folds = Folds()
        self._rules = HouseRulesForm(HouseRules(), self._folds, self._seating)
        self._day = DayForm(ui, ui.now().date())
        self._note = Field()

    @property
    def is_edited(self) -> bool:
        return bool(self._seating.places or self._note.value.strip())

    def draw(self) -> ft.Control:
        ui, seating, tokens = self.ui, self._seating, self._seating.tokens()
        scores = [self._score(place, tokens[place.player.id]) for place in seating.places]
        who_wins = scoring_words(self._rules.so_far.scoring).past_game
        body = [
            heading(_("Who played, and any final scores")),
            seating.picker.draw(),
            column([ft.Container(), *scores, seating.team_scores_note()], 10, key="scores"),
            remark(who_wins) if who_wins else None,
            self._winner.draw(),
        ]
        side = [heading(_("Date")), self._day.draw(), self._rules.draw(), note_field(self._note)]
        top = header(_("Add a past game"), back=ui.nav.back)
        foot = [big_button(_("Save game"), self._save)]
        scrolling = {"reveal": seating.picker.reveal or self._folds.reveal}
        return frame(ui, top, body, foot, side=side, side_scrolling=scrolling)

    def _score(self, place: Place, token: Token) -> ft.Control:
        name, seating = self._seating.label(place), self._seating
        remove = partial(seating.remove, place)
        parts = [
            None if look().large else avatar(token, 34),  # the field's label needs the room
            place.score.draw_for(name, expand=True),
            icon_button(
                ft.Icons.CLOSE, _("Remove {name}").format(name=name), remove, colors().muted
            ),
        ]
        return row(parts, key=id(place))

    def _save(self) -> None:
        ui = self.ui
        self._seating.add_typed_name()
        rules = self._rules.read()
        setup = Setup(self._seating.read(rules, self._folds, final=True), rules, self._day.day)
        self._winner.check()
        change = ui.apply(corrections.add_past_game, setup, self._note.value, ui.now())
        (game,) = filter(None, change.games.values())
        self._saved()
        ui.nav.close(self)
        # Translators: {result} is as in "Ana won".
        said = _("Added: {result}, on {day}.").format(
            result=result(game, names_of(game.seats, self.stored.roster)),
            day=day_of(setup.day, ui.now()),
        )
        ui.messages.say(said, step=change.step)
