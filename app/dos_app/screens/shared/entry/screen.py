"""The keypad's screen, on which a round is entered or corrected.

A key must answer at once, so what a key changes is drawn in live parts: the hands, the typed total
and the sum. The rest is drawn from `_Surroundings`, which holds no cards and no points.
"""

from collections import defaultdict
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.entry.hands import Hand, Holder, hand_panel, taking_part, winners
from dos_app.screens.shared.entry.keypad import digit_keys, pad_switch, rank_keys
from dos_app.screens.shared.entry.race import race_rows
from dos_app.screens.shared.entry.round_sum import Aside, RoundSum, aside_line, sum_line, sum_of
from dos_app.screens.shared.entry.round_taps import RoundTaps, discard
from dos_app.screens.shared.entry.winner import WhoWentOut
from dos_app.session import entry
from dos_app.ui.frame.layout import frame, header, limited, panes, scrolls
from dos_app.ui.frame.strip import messages
from dos_app.ui.page.navigation import Tab
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import (
    BOLD,
    MEDIUM,
    Live,
    centered,
    column,
    live_part,
    note,
    panel,
    part,
    row,
    scroll_key,
    spoken,
    text,
)
from dos_app.ui.widgets.buttons import Tone, big_button, button, captioned_button, icon_button
from dos_app.ui.widgets.cards import RANK_KEYS
from dos_app.ui.widgets.look import colors, look
from dos_app.words.games import other_game
from dos_app.words.names import Names, longest_word, short_names, wrapping_names
from dos_rules import Game, HouseRules, Round
from dos_rules.game import MIN_PLAYERS
from dos_rules.scoring import PlayerId
from dos_rules.variants import scoring_of
from dos_storage.model.draft import Draft, RoundKey
from dos_storage.model.players import Roster


class _Surroundings(NamedTuple):
    """What the screen shows around its live parts."""

    draft: Draft  # without its cards and points
    game: Game
    roster: Roster
    pooled: bool
    digits: bool  # which pad is shown
    other_game: str  # names the game, if it is not the one on the scoreboard


class EntryScreen(Screen):
    """The keypad, with the hands of one round above it."""

    full = True
    takes_keys = True
    drawn_from: _Surroundings

    def __init__(self, ui: Ui, key: RoundKey) -> None:
        super().__init__(ui)
        self.key = key
        self._taps = RoundTaps(ui, key)
        self._hands: defaultdict[PlayerId, Live[Hand]] = defaultdict(Live)
        self._round: Live[Round] = Live()
        self._sum: Live[RoundSum] = Live()
        self._aside: Live[Aside] = Live()

    @property
    def gone(self) -> bool:
        return self._taps.entry is None

    def why_gone(self) -> str:
        game = self.stored.find(self.key.game_id)
        if game is None and self.key.game_id in self.stored.deleted():
            return _("Another phone has deleted this game. You can find it in Recently deleted.")
        if game and (index := game.index_of(self.key.round_id)) is not None:
            return _("Round {number} was saved on another phone.").format(number=index + 1)
        if game and game.is_over:
            return _("A change on another phone has ended the game.")
        return _("Another phone has closed the round that you were entering.")

    def leave(self) -> None:
        self.ui.apply(entry.close, self.key)

    def update(self) -> None:
        draft, game = self._taps.current
        roster, pooled = self.stored.roster, entry.is_pooling(self.stored, game)
        played, points = draft.round, draft.round.hand_points(game.rules)
        for seat in draft.opponents(game):
            cards = None if seat in played.typed else played.left.get(seat, ())
            self._hands[seat].set(Hand(cards, points.get(seat, 0)))
        self._round.set(played)
        round_sum, aside = sum_of(draft, game, short_names(game.seats, roster))
        self._sum.set(round_sum)
        self._aside.set(aside)
        other = other_game(game, self.stored.table.game_id, self.ui.now())
        bare = replace(draft, round=replace(played, left={}, typed={}, total=None))
        self.drawn_from = _Surroundings(bare, game, roster, pooled, self._taps.takes_digits, other)

    def draw(self) -> ft.Control:
        draft, game, roster, pooled, digits, other = self.drawn_from
        short, opponents = short_names(game.seats, roster), draft.opponents(game)
        scoring, players = scoring_of(game.rules), self._players(draft, game, short)
        # The referee goes by the game on the table, which may be of another edition.
        has_referee = scoring.counts_hands and (game.rules.knows_cards or not other)
        top = part(
            self._header, short[draft.round.winner], self._task(), draft.index is None, has_referee
        )
        aside = live_part(aside_line, self._aside)
        if not scoring.counts_hands:
            return frame(self.ui, top, players, [aside, self._buttons(True, True)])
        hands = [live_part(_total_panel, self._round)] if draft.total_counts else self._panels()
        hands += [
            part(
                self._under_hands, digits, draft.total_counts, scoring.needs_each_hand, key="under"
            ),
            *players,
        ]
        one_hand = draft.total_counts or len(opponents) == 1
        switch = part(pad_switch, digits, self._taps.choose_pad) if game.rules.knows_cards else None
        beside = None if look().wide and look().short else switch
        summary = column(
            [aside, row([live_part(sum_line, self._sum), beside], 4)], 0, key="summary"
        )
        keys = [
            part(self._keypad, digits, game.rules, key="keypad"),
            part(self._buttons, one_hand, draft.hand == opponents[-1], key="buttons"),
        ]
        if look().spacious or (look().has_keyboard and look().height >= 640):
            keys.append(part(_keyboard_hint, digits, key="hint"))
        reveal = None if draft.total_counts else draft.hand
        if reveal == opponents[0] and pooled:
            reveal = "pool"
        # A message takes room from the hands, so the one in turn must be found again.
        said = self.ui.messages
        room = bool(said.current or said.about_link), bool(said.about_lost_taps)
        if not look().wide:
            # A question needs the hands that it asks about more than it needs the keys.
            is_cramped = self.ui.messages.is_asking and (look().large or look().height < 640)
            foot = [summary, *keys]
            if is_cramped:
                carry_on = partial(self._taps.pick_hand, draft.hand)
                no = _("No, type points") if digits else _("No, enter cards")
                foot = [light.Container(big_button(no, carry_on), key="no")]
            return frame(self.ui, top, hands, foot, reveal=reveal, again=room)
        left = [scrolls(hands, reveal=reveal, again=room), messages(self.ui)]
        if look().short:  # the sum may wrap, and there is no room for that above the keys
            above = row([switch], alignment=ft.MainAxisAlignment.END)
            right = column([above, *keys], 6, expand=True, alignment=ft.MainAxisAlignment.END)
            return limited(_spaced(panes(column([top, *left, summary], expand=True), right)), 1100)
        sides: list[ft.Control] = [column([*left, summary, *keys], expand=True)]
        if draft.index is None:
            sides.insert(0, scrolls(race_rows(self.ui, game)))
        return limited(column([top, _spaced(panes(*sides))]), 550 * len(sides))

    def on_key(self, key: str) -> None:
        taps, (draft, game) = self._taps, self._taps.current
        has_pad = scoring_of(game.rules).counts_hands
        is_last = draft.total_counts or draft.hand == draft.opponents(game)[-1]
        if key == "Enter":
            (taps.next_hand if has_pad and not is_last else taps.save)()
        elif not has_pad:
            return
        elif key == "Backspace":
            taps.backspace()
        elif taps.takes_digits and key.isdecimal():
            taps.add_digit(int(key))
        elif key in RANK_KEYS and not taps.takes_digits:
            taps.add_card(RANK_KEYS[key])

    def _task(self) -> str:
        draft, _game, _roster, _pooled, digits, other = self.drawn_from
        if draft.index is not None:
            about = _("Correcting round {number}").format(number=draft.index + 1)
            return f"{about}\n{other}".strip()
        if draft.total_counts:
            return _("Type the points")
        return _("Type each hand") if digits else _("Tap the others' cards")

    def _header(self, winner: str, task: str, is_new: bool, has_referee: bool) -> ft.Control:
        if is_new:
            drop = partial(discard, self.ui, self.key)
            remove = captioned_button(ft.Icons.CLOSE, _("Discard"), _("Discard round"), drop)
        else:
            remove = captioned_button(
                ft.Icons.DELETE_OUTLINE, _("Delete"), _("Delete round"), self._taps.delete
            )
        ask = partial(self.ui.nav.visit, Tab.REFEREE)
        referee = icon_button(ft.Icons.SPORTS, _("Ask the referee"), ask) if has_referee else None
        title = _("{name} went out").format(name=winner)
        change = self._change_winner, _("Change the winner")
        return header(title, task, self.ui.nav.back, [referee, remove], change)

    def _change_winner(self) -> None:
        self.ui.nav.open(WhoWentOut(self, self._taps))

    def _panels(self) -> list[ft.Control]:
        draft, game, roster, pooled, digits, _other = self.drawn_from
        opponents, tokens = draft.opponents(game), roster.tokens_at(game.seats)
        short = wrapping_names(opponents, roster, 16, 16 if look().large else 11)
        letters = longest_word(short)
        panels = [part(self._pooling, key="pooling")] if pooled else []
        for seat in opponents:
            who = seat, roster.label(seat), short[seat], letters, tokens[seat]
            holder = Holder(*who, active=seat == draft.hand, pooled=pooled, by_points=digits)
            panels.append(part(hand_panel, self._taps, holder, self._hands[seat], key=seat))
        return panels

    def _pooling(self) -> ft.Control:
        ink = colors().on_gold
        # Translators: all the cards left over are entered together, and not hand by hand.
        words = text(_("Counting one pile"), 14, ink, MEDIUM, max_scale=1.25)
        off = button(_("Turn off"), self._taps.stop_pooling, Tone.PLAIN, max_scale=1.25)
        both = row([spoken(words, expand=True), off], 0)
        return panel(both, colors().gold, padding=ft.Padding.only(left=14), key=scroll_key("pool"))

    def _under_hands(self, digits: bool, total: bool, needs_each_hand: bool) -> ft.Control:
        """Name the edition of the card keys, and offer one total in place of the hands."""
        edition = note("" if digits else _("First edition cards"), max_scale=1.15, expand=True)
        other_way = button(
            _("Back to the hands") if total else _("Type a total"),
            partial(self._taps.type_total, not total),
            Tone.PLAIN,
            max_scale=1.15,
            padding=ft.Padding.symmetric(horizontal=8, vertical=13),
        )
        return row([edition, None if needs_each_hand else other_way], margin=ft.Margin.only(left=4))

    def _players(self, draft: Draft, game: Game, short: Names) -> list[ft.Control]:
        """The chips of a correction, which show at a glance who went out and who played."""
        if draft.index is None and scoring_of(game.rules).counts_hands:
            return []
        seated = tuple(short.items())
        present = tuple(named for named in seated if named[0] in draft.present(game))
        parts = [part(winners, self._taps, present, draft.round.winner, key="winners")]
        if draft.index is not None and len(seated) > MIN_PLAYERS:
            parts.append(part(taking_part, self._taps, seated, draft.round.absent, key="present"))
        return parts

    def _keypad(self, typing: bool, rules: HouseRules) -> ft.Control:
        if typing:
            return digit_keys(self._taps.add_digit, self._taps.backspace)
        return rank_keys(self._taps.add_card, self._taps.backspace, rules)

    def _buttons(self, one_hand: bool, on_last: bool) -> ft.Control:
        """Both stay put, so that a fast tap never lands on the other; the likely one is bold."""
        # Drawing a ripple would hold up the scoreboard, which takes the button's place at once.
        save = partial(big_button, _("Save round"), self._taps.save, ink=False)
        if one_hand:
            return save()
        first, second = (Tone.SOFT, Tone.MAIN) if on_last else (Tone.MAIN, Tone.SOFT)
        return row(
            [
                big_button(_("Next player"), self._taps.next_hand, first, expand=1),
                save(second, expand=1),
            ]
        )


def _keyboard_hint(digits: bool) -> ft.Control:
    if digits:
        words = _("On a keyboard, type the points and press Enter.")
    else:
        words = _("On a keyboard, type the cards (0 for 10, D for DOS) and press Enter.")
    return spoken(centered(words, 12, colors().muted, max_scale=1.25))


def _total_panel(played: Round) -> ft.Control:
    lines = [
        note(_("Points for this round"), max_scale=1.25, text_align=ft.TextAlign.CENTER),
        centered(played.total or 0, 36, weight=BOLD, max_scale=1),
    ]
    if played.hands:
        kept = _("The hands so far are kept, but this total counts instead.")
        lines.append(note(kept, max_scale=1.15, text_align=ft.TextAlign.CENTER))
    return spoken(panel(column(lines, 0)))


def _spaced(content: ft.Control) -> ft.Control:
    return light.Container(content, padding=ft.Padding.only(bottom=8), expand=True)
