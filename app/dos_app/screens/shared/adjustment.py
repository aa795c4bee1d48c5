"""The screen that gives a penalty or a bonus, or corrects one."""

from dataclasses import replace
from functools import partial

import flet as ft

from dos_app.errors import UserError
from dos_app.i18n import _
from dos_app.session import adjustments, games
from dos_app.session.typed import whole_number
from dos_app.ui.frame.layout import frame, header, tabs
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import (
    CENTER,
    MEDIUM,
    Live,
    centered,
    column,
    live_part,
    spoken,
)
from dos_app.ui.widgets.buttons import big_button, chip, choices, icon_button
from dos_app.ui.widgets.field import Field
from dos_app.ui.widgets.people import avatar
from dos_app.words.games import consequence
from dos_app.words.names import names_of, short_names
from dos_app.words.standings import changed_totals
from dos_rules import Adjustment, Game, changes
from dos_rules.errors import ChangeError, ChangeProblem
from dos_rules.scoring import MAX_TARGET, PlayerId
from dos_rules.variants import advantage, scoring_of
from dos_storage.model.change import Edit


class AdjustmentScreen(Screen):
    """The form for a new penalty or bonus, or with `old` for one that was given earlier."""

    def __init__(self, ui: Ui, game: Game, old: Adjustment | None = None) -> None:
        super().__init__(ui)
        self._game, self._old = game, old
        self._offers = [5, 10, 20] if scoring_of(game.rules).counts_hands else [1]
        usual = self._offers[len(self._offers) // 2]
        helps = advantage(old.points, game.rules) if old else -usual
        self._player = old.player if old else None
        self._is_bonus = helps > 0
        is_offered = abs(helps) in self._offers
        self._picked = abs(helps) if is_offered else usual  # it counts while nothing is typed
        self._picks = 0
        self._typed = Field("" if is_offered else abs(helps), number=True, is_live=True)
        self._reason = Field(old.reason if old else "")
        self._chosen, self._outcome = Live[int | None](), Live[str]()

    @property
    def gone(self) -> bool:
        if (game := self.stored.find(self._game.id)) is None:
            return True
        if self._old:
            return self._old not in game.adjustments
        return game.is_over or game.id != self.stored.table.game_id

    def update(self) -> None:
        self._game = games.find(self.stored, self._game.id)
        self._chosen.set(None if self._typed.value.strip() else self._picked)
        self._outcome.set(self._what_it_will_do())
        chosen = self._player, self._is_bonus, self._picks
        errors = self._typed.error, self._reason.error
        self.drawn_from = self._game, self.stored.roster, chosen, errors

    def draw(self) -> ft.Control:
        seats, roster = self._game.seats, self.stored.roster
        tokens = roster.tokens_at(seats)
        players = [
            chip(
                name,
                partial(self._choose, seat),
                seat == self._player,
                label=roster.label(seat),
                picture=avatar(tokens[seat], 20),
            )
            for seat, name in short_names(seats, roster).items()
        ]
        sentences = ft.TextCapitalization.SENTENCES
        body = [
            tabs([_("Penalty"), _("Bonus")], self._is_bonus, self._set_kind),
            choices(_("Who gets it"), players),
        ]
        how_much = [
            ft.Container(live_part(self._amounts, self._chosen), padding=ft.Padding.only(top=8)),
            self._typed.draw(_("Another number"), key="number"),
            self._reason.draw(_("Reason (optional)"), capitalization=sentences, key="reason"),
        ]
        caption = _("Give bonus") if self._is_bonus else _("Give penalty")
        save = partial(self._save, self._player) if self._player else None
        foot = [
            live_part(_outcome_line, self._outcome),
            big_button(_("Save correction") if self._old else caption, save),
        ]
        delete = icon_button(ft.Icons.DELETE_OUTLINE, _("Delete"), self._delete)
        top = header(_("Penalty or bonus"), "", self.ui.nav.back, [delete] if self._old else [])
        return frame(self.ui, top, [column(body, 16)], foot, side=[column(how_much, 12)])

    def _amounts(self, chosen: int | None) -> ft.Control:
        counts_hands = scoring_of(self._game.rules).counts_hands
        title = _("How many points") if counts_hands else _("How many wins")
        chips = [
            chip(
                str(n),
                partial(self._pick, n),
                n == chosen,
                width=88,
                height=48,
                alignment=CENTER,
                padding=0,
            )
            for n in self._offers
        ]
        return choices(title, chips)

    def _choose(self, player: PlayerId) -> None:
        self._player = player

    def _set_kind(self, index: int) -> None:
        self._is_bonus = bool(index)

    def _pick(self, amount: int) -> None:
        self._picked, self._picks = amount, self._picks + 1
        self._typed.set()

    def _helps(self, typed: str) -> int:
        amount = whole_number(typed) if typed.strip() else self._picked
        if not 1 <= amount <= MAX_TARGET:
            raise ChangeError(ChangeProblem.BAD_ADJUSTMENT, most=MAX_TARGET)
        return amount if self._is_bonus else -amount

    def _what_it_will_do(self) -> str:
        game = self._game
        if self._player is None:
            return _("Choose a player.")
        try:
            points = advantage(self._helps(self._typed.value), game.rules)
            if self._old:
                new = replace(self._old, player=self._player, points=points)
                after = changes.correct_adjustment(game, self._old, new)
            else:
                after = changes.add_adjustment(game, self._player, points)
        except (UserError, ChangeError):  # saving says what is wrong, at the field
            return ""
        return self._news(after)

    def _news(self, after: Game) -> str:
        game, names = self._game, names_of(self._game.seats, self.stored.roster)
        return f"{changed_totals(game, after, names)} {consequence(game, after, names)}".strip()

    def _save(self, player: PlayerId) -> None:
        helps, game_id = self._typed.read(self._helps), self._game.id

        def save(reason: str) -> Edit:
            if self._old:
                return self.ui.apply(adjustments.correct, game_id, self._old, player, helps, reason)
            return self.ui.apply(adjustments.give, game_id, player, helps, reason)

        self._close(self._reason.read(save))

    def _delete(self) -> None:
        assert self._old
        self._close(self.ui.apply(adjustments.delete, self._game.id, self._old))

    def _close(self, change: Edit) -> None:
        self.ui.nav.close(self)
        if news := self._news(games.find(self.stored, self._game.id)):
            self.ui.messages.say(news, step=change.step)


def _outcome_line(words: str) -> ft.Control:
    line = centered(words, 16, weight=MEDIUM, max_scale=1.15)
    return spoken(line, live_region=True, visible=bool(words))
