"""Entering a round, or correcting one."""

from functools import partial

import flet as ft

from dos_app.i18n import _, ngettext
from dos_app.score.hands import hand_panel
from dos_app.score.keypad import digit_keys, rank_keys
from dos_app.score.standings import player_panels
from dos_app.session.entry import EmptyHands, outcome
from dos_app.session.games import Change
from dos_app.shell.visit import Tab, Visit
from dos_app.ui.cards import RANK_KEYS
from dos_app.ui.layout import frame, header, limited, panes, scrolls
from dos_app.ui.look import colors, look
from dos_app.ui.messages import messages
from dos_app.ui.screen import Screen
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
from dos_app.words.cards import listed
from dos_app.words.games import Names, consequence, names_of, shortened
from dos_rules import Game, HouseRules
from dos_storage.model import Draft


def follow_entry(visit: Visit) -> None:
    """Every scorer's scoreboard turns into the keypad while a round is open on any of them."""
    at_scoreboard = visit.tab is Tab.SCORE and len(visit.stack) == 1
    if at_scoreboard and visit.host.can_score and visit.session.entry:
        visit.open(EntryScreen(visit))


def discard(visit: Visit, draft: Draft) -> None:
    visit.session.discard(draft)
    if draft.has_work:
        visit.offer_undo(_("Discarded."), partial(visit.session.reopen, draft), _("Bring back"))


class EntryScreen(Screen):
    full = True
    takes_keys = True

    @property
    def gone(self) -> bool:
        return self.session.entry is None

    def leave(self) -> None:
        self.session.close_entry()

    def draw(self) -> ft.Control:
        entry = self.session.entry
        assert entry
        draft, game = entry
        names = names_of(game.seats, self.session.roster)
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
            return frame(self.visit, top, hands, [summary, *keys], reveal=reveal)
        left = [scrolls(hands, reveal=reveal), *messages(self.visit)]
        if look().short:
            right = column([summary, *keys], 6, expand=True, alignment=ft.MainAxisAlignment.END)
            return limited(_spaced(panes(column([top, *left], expand=True), right)), 1100)
        sides: list[ft.Control] = [column([*left, summary, *keys], expand=True)]
        if draft.index is None:
            sides.insert(0, scrolls(player_panels(self.visit, game, names)))
        return limited(column([top, _spaced(panes(*sides))]), 550 * len(sides))

    def on_key(self, key: str) -> None:
        if not (entry := self.session.entry):
            return
        draft, game = entry
        if key == "Backspace":
            self.session.backspace()
        elif key == "Enter" and (draft.typing or draft.hand == draft.opponents(game)[-1]):
            self._save()
        elif key == "Enter":
            self.session.next_hand()
        elif draft.typing and key.isdecimal():
            self.session.add_digit(int(key))
        elif key in RANK_KEYS:
            self.session.add_card(RANK_KEYS[key])

    def _header(self, winner: str, index: int | None, typing: bool) -> ft.Control:
        title = _("{name} went out").format(name=shortened(winner))
        if index is not None:
            about = _("Correcting round {number}").format(number=index + 1)
            remove = icon_button(ft.Icons.DELETE_OUTLINE, _("Delete round"), self._delete)
        else:
            about = _("Type the round's points") if typing else _("Tap the others' cards")
            remove = icon_button(ft.Icons.DELETE_OUTLINE, _("Discard round"), self._discard)
        referee = icon_button(
            ft.Icons.SPORTS, _("Ask the referee"), partial(self.visit.switch, Tab.REFEREE)
        )
        return header(title, about, self.visit.back, [referee, remove])

    def _hands(self, draft: Draft, game: Game, names: Names) -> list[ft.Control]:
        panels = []
        for seat in draft.opponents(game):
            cards = draft.round.left.get(seat, ())
            hand = (seat, names[seat], cards, game.rules.points(cards), seat == draft.hand)
            panels.append(part(hand_panel, self.session, *hand, key=seat))
        return panels

    def _total(self, draft: Draft) -> ft.Control:
        total = draft.round.total or 0
        lines = [
            note(_("Points for this round"), most=1.25, text_align=ft.TextAlign.CENTER),
            text(total, 48, weight=BOLD, most=1, text_align=ft.TextAlign.CENTER),
        ]
        return spoken(panel(column(lines, 0)))

    def _winners(
        self, present: tuple[tuple[str, str], ...], winner: str, index: int | None
    ) -> ft.Control:
        chips = [
            chip(
                name,
                partial(self.session.set_winner, seat),
                seat == winner,
                label=None if index is None else _("{name} went out").format(name=name),
            )
            for seat, name in present
        ]
        return ft.Container(choices(_("Who went out?"), chips), padding=4)

    def _summary(self, draft: Draft, game: Game, names: Names) -> ft.Control:
        winner, after = draft.round.winner, outcome(draft, game)
        points = draft.result.points(game.rules)
        wins = after.winner == winner
        words = _("{name}: {total}, wins!") if wins else _("{name} goes to {total}")
        news = words.format(name=shortened(names[winner]), total=after.totals[winner])
        ink = colors().on_good if wins else colors().muted
        sums = row(
            [
                text(f"+{points}", 30, weight=BOLD, most=1.15),
                text(news, 14, ink, BOLD if wins else MEDIUM, most=1.15, lines=3, expand=True),
            ]
        )
        said = spoken(sums, f"+{points}. {news}", live_region=True, expand=True)
        return row([said, part(self._mode, draft.typing)], 0, key="summary")

    def _mode(self, typing: bool) -> ft.Control:
        caption = _("Tap cards") if typing else _("Type a total")
        switch = partial(self.session.type_total, not typing)
        padding = ft.Padding.symmetric(horizontal=6, vertical=12)
        return button(caption, switch, Tone.PLAIN, most=1, padding=padding)

    def _keypad(self, typing: bool, rules: HouseRules) -> ft.Control:
        if typing:
            return digit_keys(self.session.add_digit, self.session.backspace)
        return rank_keys(self.session.add_card, self.session.backspace, rules)

    def _buttons(self, one_hand: bool, on_last: bool) -> ft.Control:
        """Both stay put, so that a fast tap never lands on the other; the likely one is bold."""
        if one_hand:
            return big_button(_("Save round"), self._save)
        first, second = (Tone.SOFT, Tone.MAIN) if on_last else (Tone.MAIN, Tone.SOFT)
        return row(
            [
                big_button(_("Next player"), self.session.next_hand, first, expand=1),
                big_button(_("Save round"), self._save, second, expand=1),
            ]
        )

    def _save(self, allow_empty: bool = False) -> None:
        entry = self.session.entry
        try:
            change = self.session.save_round(allow_empty)
        except EmptyHands as query:
            self._ask_about([self.session.roster.name(seat) for seat in query.players])
            return
        if change is None or entry is None:
            return
        self.visit.settle()
        if entry[0].index is not None:
            self._tell(_("Round {number} corrected.").format(number=entry[0].index + 1), change)

    def _ask_about(self, names: list[str]) -> None:
        question = ngettext(
            "{names} has no cards. Were the leftovers pooled?",
            "{names} have no cards. Were the leftovers pooled?",
            len(names),
        )
        if not names:
            question = _("No cards are entered. Score this round as 0?")
        save = partial(self._save, allow_empty=True)
        self.visit.ask(question.format(names=listed(names)), _("Save anyway"), save)

    def _discard(self) -> None:
        if entry := self.session.entry:
            discard(self.visit, entry[0])

    def _delete(self) -> None:
        entry = self.session.entry
        if entry and entry[0].index is not None and (change := self.session.delete_round()):
            self._tell(_("Round {number} deleted.").format(number=entry[0].index + 1), change)

    def _tell(self, done: str, change: Change) -> None:
        names = names_of(change.after.seats, self.session.roster)
        said = f"{done} {consequence(change.before, change.after, names)}".strip()
        if self.visit.tab is Tab.SCORE and change.after == self.session.game:
            self.visit.say(said)  # the scoreboard has its own Undo
        else:
            self.visit.offer_undo(said, partial(self.session.take_back, change))


def _spaced(content: ft.Control) -> ft.Control:
    return ft.Container(content, padding=ft.Padding.only(bottom=8), expand=True)
