"""Setting up a game: who plays, in what order, and who deals."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import flet as ft

from dos_app.errors import UserError
from dos_app.i18n import _
from dos_app.screens.score.in_progress import GamesLeft
from dos_app.screens.score.kept_form import KeptForm, dump_form, load_form
from dos_app.screens.score.lineups import Lineups
from dos_app.screens.shared.settings.install import before_first_game, has_played, install_offer
from dos_app.screens.shared.settings.invites import InvitesScreen
from dos_app.screens.shared.settings.screen import SettingsScreen
from dos_app.screens.shared.setup.form import Folds, Setting
from dos_app.screens.shared.setup.house_rules import HouseRulesForm
from dos_app.screens.shared.setup.seating import Place, Seating
from dos_app.screens.shared.setup.token import token_button
from dos_app.session import games
from dos_app.session.corrections import teams_of
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.frame.undo import undo_buttons
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import (
    MEDIUM,
    Action,
    badge,
    column,
    flow,
    heading,
    note,
    remark,
    row,
    spoken,
    text,
)
from dos_app.ui.widgets.buttons import big_button, button, chip, icon_button, pressable
from dos_app.ui.widgets.look import look
from dos_app.words.house_rules import which_box
from dos_rules.game import MIN_PLAYERS
from dos_rules.scoring import EDITIONS
from dos_storage.model.change import Steps
from dos_storage.model.players import Player
from dos_storage.model.tokens import Token, with_choice


def _ways_on(open_lesson: Action, set_edition: Callable[[int], None], edition: int) -> ft.Control:
    """What a newcomer may need, and how to tell the boxes apart. Only the first has a lesson."""
    first, second = EDITIONS
    caption = _("Learn to play") if edition == first else _("Known rules")
    ways = [
        button(caption, open_lesson, max_scale=1.25, symbol=ft.Icons.SCHOOL_OUTLINED),
        chip(
            _("Second Edition"),
            partial(set_edition, second if edition == first else first),
            edition == second,
            label=_("I have the Second Edition"),
            max_scale=1.25,
        ),
    ]
    return column([heading(_("New to DOS?")), flow(ways, 6), remark(which_box())], key="ways")


class NewGame(Screen):
    """The New game form. With no game on the table, `ScoreHome` draws it as its own content."""

    def __init__(self, ui: Ui, forget: Callable[[], None]) -> None:
        super().__init__(ui)
        self._forget = forget
        self._seating = Seating(ui)
        self._lineups = Lineups(ui, self._seating)
        self._seating.last = games.last_game(self.stored)
        self._read_at: object = None
        self._folds = Folds()
        self._left = GamesLeft(ui)
        self._has_played = False
        self._opened_after = self._last_table()
        self._kept = ui.device.facts.new_game
        kept = load_form(self._kept, self.stored.roster)
        empty = KeptForm([], None, games.last_rules(self.stored), "")
        form, self._as_emptied = kept or empty, dump_form(empty)
        self._first = form.dealer
        self._seating.put_back(form.places)
        self._seating.picker.field.set(form.typed_name)
        if kept:
            self._lineups.recognize_seated()
        else:
            self._lineups.seat_last_time()
        self._rules = HouseRulesForm(
            form.rules,
            self._folds,
            self._seating,
            on_edition=lambda edition: ui.apply(games.choose_edition, edition),
        )
        self._as_opened = None if kept else self._as_text()

    @property
    def is_outdated(self) -> bool:
        """Whether nothing has been entered, and a new form would now start from another table."""
        games_changed = self._read_at != self.stored.version
        return games_changed and self._is_blank and self._opened_after != self._last_table()

    @property
    def can_be_interrupted(self) -> bool:
        return self._is_blank or not (self._seating.places or self._seating.picker.field.value)

    def update(self) -> None:
        if self._read_at != self.stored.version:  # the form outlasts an import, or another game
            self._seating.last, self._read_at = games.last_game(self.stored), self.stored.version
            self._has_played = has_played(self.stored)
        self._left.update()
        self._keep()

    def on_typing(self) -> None:
        self._keep()

    def leave(self) -> None:
        if self._is_blank:
            self._forget()

    def _keep(self) -> None:
        """Have the phone keep the form, unless it is as it would start anyway."""
        kept = "" if self._is_blank else self._as_text()
        if kept != self._kept and (browser := self.ui.device.browser):
            self._kept = kept
            browser.remember_new_game(kept)

    def _last_table(self) -> object:
        return games.last_game(self.stored), self.stored.roster.players

    def _as_text(self) -> str:
        seating, rules = self._seating, self._rules.so_far
        dealer = self._first if self._first in seating.places else None
        return dump_form(KeptForm(seating.places, dealer, rules, seating.picker.field.value))

    @property
    def _is_blank(self) -> bool:
        """Whether it is as it opened, or has only been emptied since. Neither is worth keeping."""
        return self._as_text() in (self._as_opened, self._as_emptied)

    @property
    def _dealer(self) -> Place | None:
        places = self._seating.places
        return self._first if self._first in places else next(iter(places), None)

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
            actions = undo_buttons(ui) + actions
        top = header(_("New game"), _("Players, in clockwise order"), back, actions)
        seating, count = self._seating, len(self._seating.places)
        is_new = not self.stored.roster.players
        adding = [
            ft.Container(height=2, key="gap"),  # room for the field's floating label
            seating.picker.draw(),
        ]
        seats = [self._rules.offers(), seating.rows(self._who)]
        game, kept = self.stored.game, _("You can resume the game in progress later.")
        body = [
            self._lineups.draw(),
            # While players are added one by one, their chips stay above the growing list.
            *([*seats[::-1], *adding] if self._lineups.has_seated else [*adding, *seats]),
            self._left.row() if self._lineups.has_seated or not count else None,
            before_first_game(ui) if self._seating.last is None and not count else None,
            remark(kept) if game and not (game.is_over or game.is_blank) else None,
        ]
        ways_on = self._open_lesson, self._rules.set_edition, self._rules.so_far.edition
        side = [
            self._rules.draw(),
            self._starts() if count >= MIN_PLAYERS else None,
            _ways_on(*ways_on) if is_new and not count else None,
            install_offer(ui) if self._has_played else None,
        ]
        # The key keeps it the same button when a line appears above it, so no tap is lost.
        start = ft.Container(big_button(_("Start game"), self._start), key="start")
        scrolling = {"reveal": seating.picker.reveal or self._folds.reveal}
        summary = self._rules.summary
        said = note(summary, max_scale=1.15, text_align=ft.TextAlign.CENTER)
        foot = [spoken(said), start] if summary and not look().short else [start]
        return frame(ui, top, body, foot, side=side, side_scrolling=scrolling)

    def _who(self, place: Place, token: Token) -> list[ft.Control]:
        name, deals = self._seating.label(place), place is self._dealer
        badges = self._seating.badges(place)
        words = [
            text(name, 18, weight=MEDIUM, max_scale=1.6),
            # Translators: a verb, on a small badge: this player deals the cards.
            badge(_("Deals"), max_scale=1.6) if deals else None,
            *badges.values(),
        ]
        who = pressable(
            row(words, 6, wrap=True, run_spacing=2),
            partial(self._set_dealer, place),
            _("{name} deals first").format(name=name),
            hint=", ".join(badges) or None,
            selected=deals,
            expand=1,
            padding=ft.Padding.only(left=4, top=13, bottom=13),
            border_radius=18,
        )
        return [token_button(self.ui, name, token, partial(self._set_token, place)), who]

    def _starts(self) -> ft.Control:
        """The rows for how the game begins."""
        seating = self._seating
        assert self._dealer
        deal = Setting("deal", _("First deal"), seating.label(self._dealer), self._dealing)
        return self._folds.rows([deal, seating.head_starts(), seating.scores(_("Scores so far"))])

    def _dealing(self) -> ft.Control:
        buttons = [
            button(_("At random"), self._random_dealer, symbol=ft.Icons.SHUFFLE),
            # Translators: a button: everyone draws a card, to see who deals first.
            button(_("Draw cards"), self._draw_for_deal, symbol=ft.Icons.STYLE_OUTLINED)
            if self._rules.so_far.knows_cards  # the draw ranks the first edition's cards
            else None,
        ]
        return column([flow(buttons), spoken(note(_("Or tap a name."), max_scale=1.6))])

    def _open_lesson(self) -> None:
        from dos_app.screens.shared.lesson.screen import Lesson
        from dos_app.screens.shared.second_edition import SecondEdition

        ui, has_lesson = self.ui, self._rules.so_far.knows_cards
        ui.nav.open(Lesson(ui, self._come_back) if has_lesson else SecondEdition(ui))

    def _come_back(self) -> None:
        self.ui.nav.go_to_scoreboard()
        if self.stored.game:  # another phone has started one, which now fills the first screen
            self.ui.nav.open(self)

    def _set_token(self, chooser: Place, token: Token) -> None:
        tokens = with_choice(self._seating.tokens(), chooser.player.id, token)
        for place in self._seating.places:
            place.player = replace(place.player, token=tokens[place.player.id])

    def _set_dealer(self, place: Place) -> None:
        self._first = place

    def _random_dealer(self) -> None:
        self._first = random.choice(self._seating.places)
        self.ui.messages.say(_("{name} deals.").format(name=self._seating.label(self._first)))

    def _draw_for_deal(self) -> None:
        from dos_app.screens.score.first_deal import DrawForDeal

        seating, tokens = self._seating, self._seating.tokens()
        places = {
            Player(place.player.id, seating.label(place), token=tokens[place.player.id]): place
            for place in seating.places
        }
        self.ui.nav.open(DrawForDeal(self.ui, list(places), lambda p: self._set_dealer(places[p])))

    def _start(self) -> None:
        seating = self._seating
        seating.add_typed_name()
        if len(seating.places) < MIN_PLAYERS or self._dealer is None:
            raise UserError(_("Add at least two players."))
        rules = self._rules.read()
        seats, now = seating.read(rules, self._folds), self.ui.now()
        players = [seat.player for seat in seats]
        dealer = players[seating.places.index(self._dealer)].id
        scores = {seat.player.id: seat.score or 0 for seat in seats}
        head_starts = {seat.player.id: seat.head_start for seat in seats}
        self.ui.apply(
            games.start, players, dealer, rules, scores, now, teams_of(seats), head_starts
        )
        if browser := self.ui.device.browser:
            browser.remember_new_game("")
        self._forget()
        self.ui.nav.go_to_scoreboard()
