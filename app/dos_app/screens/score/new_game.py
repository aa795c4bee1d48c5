"""Setting up a game: who plays, in what order, and who deals."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import flet as ft

from dos_app.errors import UserError
from dos_app.i18n import _
from dos_app.screens.score.lineups import Lineups
from dos_app.screens.shared.settings.install import install_offer, offline_status
from dos_app.screens.shared.settings.invites import InvitesScreen
from dos_app.screens.shared.settings.screen import SettingsScreen
from dos_app.screens.shared.setup.form import Folds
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
    panel,
    part,
    remark,
    row,
    spoken,
    text,
)
from dos_app.ui.widgets.buttons import big_button, button, chip, icon_button, pressable
from dos_app.ui.widgets.cards import fan
from dos_app.ui.widgets.look import colors, look
from dos_app.words.house_rules import which_box
from dos_rules import parse_cards
from dos_rules.game import MIN_PLAYERS
from dos_rules.scoring import EDITIONS
from dos_storage.model.change import Steps
from dos_storage.model.players import Player
from dos_storage.model.tokens import Token, with_choice


def _ways_on(open_lesson: Action, set_edition: Callable[[int], None], edition: int) -> ft.Control:
    """How to tell the boxes apart. Only the first edition has a lesson."""
    first, second = EDITIONS
    caption = _("Learn to play") if edition == first else _("Known rules")
    edge = ft.Border.all(1, colors().edge)  # a soft button has the welcome's own color
    ways = [
        button(caption, open_lesson, max_scale=1.25, border=edge),
        chip(
            _("Second Edition"),
            partial(set_edition, second if edition == first else first),
            edition == second,
            label=_("I have the Second Edition"),
            max_scale=1.25,
            border=edge,
        ),
    ]
    line = spoken(note(which_box(), max_scale=1.25))
    return column([line, flow(ways, 6)])


def _welcome(open_lesson: Action, set_edition: Callable[[int], None], edition: int) -> ft.Control:
    words = _("Play with your real deck. This app keeps the score and settles the arguments.")
    parts = [
        fan(parse_cards("R3 B7 DOS")),
        text(words, 14, colors().on_soft, max_scale=1.25, expand=True),
    ]
    both = column([spoken(row(parts, 12), words), _ways_on(open_lesson, set_edition, edition)])
    return panel(both, colors().soft, padding=12)


class NewGame(Screen):
    """The New game form. With no game on the table, `ScoreHome` draws it as its own content."""

    def __init__(self, ui: Ui, started: Callable[[], None]) -> None:
        super().__init__(ui)
        self._started = started
        self._seating = Seating(ui)
        self._lineups = Lineups(ui, self._seating)
        self._read_at: object = None
        self._first: Place | None = None
        self._folds = Folds()
        self._rules = HouseRulesForm(
            games.last_rules(self.stored),
            self._folds,
            self._seating,
            on_edition=lambda edition: ui.apply(games.choose_edition, edition),
        )
        self._is_first_offline_game = False

    def update(self) -> None:
        if self._read_at != self.stored.version:  # the form outlasts an import, or another game
            self._seating.last, self._read_at = games.last_game(self.stored), self.stored.version
        is_offline_app = self.ui.device.facts.offline is not None
        self._is_first_offline_game = is_offline_app and not self.stored.has_games()

    @property
    def only_shows(self) -> bool:
        return not (self._seating.places or self._seating.picker.field.value)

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
            top = header(_("New game"), _("In clockwise order"), None, undo_buttons(ui) + actions)
        else:
            top = header(_("New game"), _("Two to ten players, in clockwise order"), back, actions)
        seating, count = self._seating, len(self._seating.places)
        is_new = not self.stored.roster.players
        has_room = not (look().short or look().large)  # for the welcome, above the name field
        ways_on = self._open_lesson, self._rules.set_edition, self._rules.so_far.edition
        adding = [
            ft.Container(height=2, key="gap"),  # room for the field's floating label
            seating.picker.draw(),
        ]
        seats = [self._rules.offers(), seating.rows(self._who)]
        body = [
            part(_welcome, *ways_on, key="welcome") if is_new and has_room else None,
            self._lineups.draw(),
            # While players are added one by one, their chips stay above the growing list.
            *([*seats[::-1], *adding] if self._lineups.has_seated else [*adding, *seats]),
            self._dealing() if count >= MIN_PLAYERS else None,
        ]
        game = self.stored.game
        kept = _("The unfinished game stays in History, ready to resume.")
        first_game = self._is_first_offline_game
        paper = _("Scores so far"), _("For a game begun on paper")
        side = [
            _ways_on(*ways_on) if is_new and not has_room else None,
            install_offer(ui) if first_game and not count else None,
            self._rules.draw(),
            seating.head_starts(self._folds) if count else None,
            self._folds.draw("scores", *paper, seating.score_fields) if count else None,
            offline_status(ui.device.facts) if first_game else None,
            remark(kept) if game and not (game.is_over or game.is_blank) else None,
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

    def _dealing(self) -> ft.Control:
        buttons = [
            button(_("At random"), self._random_dealer, symbol=ft.Icons.SHUFFLE),
            button(_("Draw cards"), self._draw_for_deal, symbol=ft.Icons.STYLE_OUTLINED)
            if self._rules.so_far.knows_cards  # the draw ranks the first edition's cards
            else None,
        ]
        return column([heading(_("Who deals first? Tap a name, or:")), flow(buttons)], key="deal")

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
        self._started()
        self.ui.nav.go_to_scoreboard()
