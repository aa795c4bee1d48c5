"""The effect of a correction, before it is made."""

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.setup.player_picker import label_of
from dos_app.session import corrections
from dos_app.session.corrections import Setup
from dos_app.session.games import tokens_for
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import BOLD, MEDIUM, column, note, panel, row, spoken, text
from dos_app.ui.widgets.buttons import big_button
from dos_app.ui.widgets.look import color_of, colors
from dos_app.ui.widgets.people import avatar
from dos_app.words.corrections import changes, effect_on_result
from dos_app.words.games import total_or_dash
from dos_app.words.names import names_of, side_name
from dos_rules import Game
from dos_rules.scoring import Side
from dos_storage.model.tokens import Token


class Review(Screen):
    """The screen that shows a game before and after a correction, and saves it."""

    def __init__(self, ui: Ui, form: Screen, before: Game, after: Game, setup: Setup) -> None:
        super().__init__(ui)
        self._form = form
        self._before, self._after, self._setup = before, after, setup

    @property
    def gone(self) -> bool:
        return self.stored.find(self._before.id) != self._before

    def why_gone(self) -> str:
        return _("The game has just changed on another phone. Check your changes again.")

    def draw(self) -> ft.Control:
        before, after, roster, palette = self._before, self._after, self.stored.roster, colors()
        players = [seat.player for seat in self._setup.seats]
        names = names_of(before.seats, roster) | {p.id: label_of(p, roster) for p in players}
        staying = [seat for seat in after.seats if seat in before.seats]
        tokens = tokens_for(roster, [p for p in players if p.id not in staying], staying)
        effect = effect_on_result(before, after, names)
        said = changes(before, after, self._setup.owners, names, self.ui.now())
        totals = [
            self._total(side, side_name(side, names), [tokens[s] for s in side])
            for side in after.sides
        ]
        body = [
            spoken(panel(text(effect, 18, palette.on_gold, BOLD, max_scale=1.4), palette.gold)),
            panel(column([spoken(text(line, 16, max_scale=1.6)) for line in said]))
            if said
            else None,
            panel(column(totals, 10)),
        ]
        top = header(_("What changes"), _("Nothing is saved yet"), self.ui.nav.back)
        return frame(self.ui, top, body, [big_button(_("Save correction"), self._save)])

    def _total(self, side: Side, name: str, tokens: list[Token]) -> ft.Control:
        before, after = self._before, self._after
        earlier_seats = {owner: was for was, owner in self._setup.owners.items()}
        seat = side[0]
        earlier = [s if s in before.seats else earlier_seats.get(s, "") for s in side]
        is_same_side = set(earlier) == set(before.side_of.get(earlier[0], ()))
        old = before.known_totals.get(earlier[0]) if is_same_side else None
        total = after.known_totals.get(seat)
        # Translators: the total before the correction.
        was = "" if old in (None, total) else _("was {total}").format(total=old)
        parts = [
            row([avatar(token, 32) for token in tokens[:3]], -8),
            text(name, 16, weight=MEDIUM, max_scale=1.3, expand=True),
            note(was, max_scale=1.3),
            text(total_or_dash(after, seat), 22, color_of(tokens[0]), BOLD, max_scale=1.3),
        ]
        said = name if total is None else f"{name}: {total}"
        return spoken(row(parts), ", ".join(filter(None, [said, was])))

    def _save(self) -> None:
        ui = self.ui
        step = ui.apply(corrections.correct, self._before.id, self._setup, ui.now()).step
        ui.nav.close(self._form)
        ui.messages.say(_("Game corrected."), step=step)
