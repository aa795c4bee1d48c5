"""Entering a round, or correcting one."""

from functools import partial

import flet as ft

from dos_app.entry.hands import hand_panel
from dos_app.entry.keypad import digit_keys, rank_keys
from dos_app.entry.round_taps import RoundTaps, discard
from dos_app.entry.standings import player_panels
from dos_app.i18n import _
from dos_app.session import entry
from dos_app.ui.cards import RANK_KEYS
from dos_app.ui.context import Ui
from dos_app.ui.layout import frame, header, limited, panes, scrolls
from dos_app.ui.look import colors, look
from dos_app.ui.navigation import Tab
from dos_app.ui.screen import Screen
from dos_app.ui.strip import messages
from dos_app.ui.widgets import (
    BOLD,
    MEDIUM,
    Tone,
    big_button,
    button,
    chip,
    choices,
    column,
    icon_button,
    note,
    panel,
    part,
    row,
    spoken,
    text,
)
from dos_app.words.games import Names, names_of, shortened
from dos_rules import Game, HouseRules
from dos_rules.scoring import PlayerId
from dos_storage.change import Change
from dos_storage.draft import Draft, RoundKey


def went_out(ui: Ui, game_id: str, player: PlayerId) -> None:
    draft = ui.stored.table.next_round(game_id)
    if draft and draft.round.winner != player:  # the two would trade hands
        ui.scorer.check_in_step(draft.key)
    open_keypad(ui, ui.apply(entry.went_out, game_id, player, ui.now()))


def correct(ui: Ui, key: RoundKey) -> None:
    open_keypad(ui, ui.apply(entry.correct, key))


def open_keypad(ui: Ui, opened: Change) -> None:
    (key,) = opened.drafts
    ui.nav.open(EntryScreen(ui, key))


class EntryScreen(Screen):
    full = True

    def __init__(self, ui: Ui, key: RoundKey) -> None:
        super().__init__(ui)
        self._key = key
        self._taps = RoundTaps(ui, key)

    @property
    def gone(self) -> bool:
        return self._taps.entry is None

    @property
    def takes_keys(self) -> bool:
        return True

    def why_gone(self) -> str:
        game = self.stored.find(self._key.game_id)
        if game is None and self._key.game_id in self.stored.deleted():
            return _("Another phone has deleted this game. It waits in Recently deleted.")
        if game and (index := game.index_of(self._key.round_id)) is not None:
            return _("Round {number} was saved on another phone.").format(number=index + 1)
        return _("Another phone has closed the round that you were entering.")

    def leave(self) -> None:
        self.ui.scorer.session.apply(entry.close, self._key)

    def draw(self) -> ft.Control:
        assert self._taps.entry
        draft, game = self._taps.entry
        names = names_of(game.seats, self.stored.roster)
        opponents = draft.opponents(game)
        top = part(self._header, names[draft.round.winner], draft.index, draft.typing)
        hands = [self._total(draft)] if draft.typing else self._hands(draft, game, names)
        # For a new round, the scoreboard's buttons do the same where the hands need the room.
        roomy = look().height >= 700 and not (look().wide or look().large)
        if draft.index is not None or roomy:
            present = tuple((seat, names[seat]) for seat in game.present(draft.round.absent))
            hands.append(
                part(self._winners, present, draft.round.winner, draft.index, key="winners")
            )
        one_hand = draft.typing or len(opponents) == 1
        keys = [
            part(self._keypad, draft.typing, game.rules, key="keypad"),
            part(self._buttons, one_hand, draft.hand == opponents[-1], key="buttons"),
        ]
        summary = self._summary(draft, game, names)
        reveal = None if draft.typing else draft.hand
        if not look().wide:
            return frame(self.ui, top, hands, [summary, *keys], reveal=reveal)
        left = [scrolls(hands, reveal=reveal), *messages(self.ui)]
        if look().short:
            right = column([summary, *keys], 6, expand=True, alignment=ft.MainAxisAlignment.END)
            return limited(_spaced(panes(column([top, *left], expand=True), right)), 1100)
        sides: list[ft.Control] = [column([*left, summary, *keys], expand=True)]
        if draft.index is None:
            sides.insert(0, scrolls(player_panels(self.ui, game, names, went_out)))
        return limited(column([top, _spaced(panes(*sides))]), 550 * len(sides))

    def on_key(self, key: str) -> None:
        if self._taps.entry is None:
            return
        taps, (draft, game) = self._taps, self._taps.entry
        if key == "Backspace":
            taps.backspace()
        elif key == "Enter" and (draft.typing or draft.hand == draft.opponents(game)[-1]):
            taps.save()
        elif key == "Enter":
            taps.next_hand()
        elif draft.typing and key.isdecimal():
            taps.add_digit(int(key))
        elif key in RANK_KEYS and not draft.typing:
            taps.add_card(RANK_KEYS[key])

    def _header(self, winner: str, index: int | None, typing: bool) -> ft.Control:
        title = _("{name} went out").format(name=shortened(winner))
        if index is not None:
            about = _("Correcting round {number}").format(number=index + 1)
            remove = icon_button(ft.Icons.DELETE_OUTLINE, _("Delete round"), self._taps.delete)
        else:
            about = _("Type the round's points") if typing else _("Tap the others' cards")
            remove = icon_button(
                ft.Icons.DELETE_OUTLINE, _("Discard round"), partial(discard, self.ui, self._key)
            )
        referee = icon_button(
            ft.Icons.SPORTS, _("Ask the referee"), partial(self.ui.nav.switch, Tab.REFEREE)
        )
        return header(title, about, self.ui.nav.back, [referee, remove])

    def _hands(self, draft: Draft, game: Game, names: Names) -> list[ft.Control]:
        panels = []
        for seat in draft.opponents(game):
            cards = draft.round.left.get(seat, ())
            hand = (seat, names[seat], cards, game.rules.points(cards), seat == draft.hand)
            panels.append(part(hand_panel, self._taps, *hand, key=seat))
        return panels

    def _total(self, draft: Draft) -> ft.Control:
        total = draft.round.total or 0
        lines = [
            note(_("Points for this round"), max_scale=1.25, text_align=ft.TextAlign.CENTER),
            text(total, 48, weight=BOLD, max_scale=1, text_align=ft.TextAlign.CENTER),
        ]
        return spoken(panel(column(lines, 0)))

    def _winners(
        self, present: tuple[tuple[str, str], ...], winner: str, index: int | None
    ) -> ft.Control:
        chips = [
            chip(
                name,
                partial(self._taps.set_winner, seat),
                seat == winner,
                label=None if index is None else _("{name} went out").format(name=name),
            )
            for seat, name in present
        ]
        return ft.Container(choices(_("Who went out?"), chips), padding=4)

    def _summary(self, draft: Draft, game: Game, names: Names) -> ft.Control:
        winner, after = draft.round.winner, entry.as_saved(draft, game)
        points = draft.result.points(game.rules)
        wins = after.winner == winner
        words = _("{name}: {total}, wins!") if wins else _("{name} goes to {total}")
        news = words.format(name=shortened(names[winner]), total=after.totals[winner])
        ink = colors().on_good if wins else colors().muted
        sums = row(
            [
                text(f"+{points}", 30, weight=BOLD, max_scale=1.15),
                text(news, 14, ink, BOLD if wins else MEDIUM, max_scale=1.15, lines=3, expand=True),
            ]
        )
        said = spoken(sums, f"+{points}. {news}", live_region=True, expand=True)
        return row([said, part(self._mode, draft.typing)], 0, key="summary")

    def _mode(self, typing: bool) -> ft.Control:
        caption = _("Tap cards") if typing else _("Type a total")
        switch = partial(self._taps.type_total, not typing)
        padding = ft.Padding.symmetric(horizontal=6, vertical=12)
        return button(caption, switch, Tone.PLAIN, max_scale=1, padding=padding)

    def _keypad(self, typing: bool, rules: HouseRules) -> ft.Control:
        if typing:
            return digit_keys(self._taps.add_digit, self._taps.backspace)
        return rank_keys(self._taps.add_card, self._taps.backspace, rules)

    def _buttons(self, one_hand: bool, on_last: bool) -> ft.Control:
        """Both stay put, so that a fast tap never lands on the other; the likely one is bold."""
        if one_hand:
            return big_button(_("Save round"), self._taps.save)
        first, second = (Tone.SOFT, Tone.MAIN) if on_last else (Tone.MAIN, Tone.SOFT)
        return row(
            [
                big_button(_("Next player"), self._taps.next_hand, first, expand=1),
                big_button(_("Save round"), self._taps.save, second, expand=1),
            ]
        )


def _spaced(content: ft.Control) -> ft.Control:
    return ft.Container(content, padding=ft.Padding.only(bottom=8), expand=True)
