"""Practice: endless dealt positions, each asking for the best turn."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.lesson import felt
from dos_app.screens.shared.lesson.play import RULES, Said
from dos_app.screens.shared.lesson.puzzle import Puzzle, compared
from dos_app.ui.frame.layout import frame, header
from dos_app.ui.frame.turn_steps import turn_steps
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import (
    BOLD,
    centered,
    column,
    flow,
    heading,
    note,
    panel,
    remark,
    row,
    spoken,
)
from dos_app.ui.widgets.buttons import Tone, big_button
from dos_app.ui.widgets.cards import RANK_KEYS, face
from dos_app.ui.widgets.look import look
from dos_app.words.cards import card_name, card_names
from dos_app.words.turns import kept
from dos_rules import Turn


class Practice(Screen):
    """The screen that deals one `Puzzle` after another."""

    full = True
    takes_keys = True

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui)
        self._puzzle = Puzzle()
        self._said: Said | None = None
        self._best: Turn | None = None  # once the learner has answered
        self._right = self._asked = 0

    def draw(self) -> ft.Control:
        ui, said = self.ui, self._said
        score = _("Best turns found: {right} of {asked}").format(
            right=self._right, asked=self._asked
        )
        top = header(
            _("Practice"), score if self._asked else _("For the first edition"), ui.nav.back
        )
        if self._best and said:
            side = [heading(_("The best turn")), turn_steps(self._best, RULES)]
            side += [remark(words)] if (words := kept(self._best, RULES)) else []
            foot = [big_button(_("Deal again"), self._deal)]
            return ft.Container(
                frame(ui, top, [felt.feedback(*said), self._dealt()], foot, side=side), key="best"
            )
        task = [
            centered(_("Get rid of the most cards"), 22, weight=BOLD, max_scale=1.1),
            centered(_("Tap a Center Row card, then the cards to play on it."), 16, max_scale=1.2),
        ]
        caption = _("Check my turn") if self._puzzle.laid else _("I have no match")
        tone = Tone.MAIN if self._puzzle.laid else Tone.SOFT  # the cards come first
        return felt.felt_frame(
            ui,
            top,
            [felt.feedback(*said) if said else spoken(column(task, 4))],
            [self._row(), self._hand()],
            big_button(caption, self._check, tone, max_scale=1.25),
        )

    def on_key(self, key: str) -> None:
        """A card's number plays it or takes it back, N aims at the next row card, Enter goes on."""
        puzzle = self._puzzle
        if key == "Enter":
            if not look().has_keyboard:  # after Tab, Enter belongs to the focused button
                (self._deal if self._best else self._check)()
        elif key == "N" and not self._best:
            self._aim((puzzle.aimed_at + 1) % len(puzzle.row))
        elif not self._best:
            places = [n for n, card in enumerate(puzzle.hand) if card.rank is RANK_KEYS.get(key)]
            for place in sorted(places, key=puzzle.laid.__contains__)[:1]:
                self._tap(place)

    def _dealt(self) -> ft.Control:
        puzzle, lines = self._puzzle, []
        for name, cards in ((_("Center Row"), puzzle.row), (_("Your hand"), puzzle.hand)):
            title = note(name, max_scale=1, width=56)
            line = row([title, flow([face(card, 30) for card in cards], 3, expand=True)], 6)
            lines.append(spoken(line, f"{name}: {card_names(cards)}"))
        return panel(column(lines, 6), padding=10)

    def _row(self) -> ft.Control:
        puzzle, stacks = self._puzzle, list[ft.Control]()
        # Two played cards are wider than their match, so the stacks stand apart.
        width = felt.row_width(len(puzzle.row) * 1.45)
        for center, card in enumerate(puzzle.row):
            label = _("{card} in the row").format(card=card_name(card))
            aim, is_aim = partial(self._aim, center), center == puzzle.aimed_at
            played = [puzzle.hand[place] for place in puzzle.on(center)]
            stacks.append(
                felt.stack(felt.table_card(card, width, label, aim, is_aim), width, played)
            )
        return felt.felt(stacks, width * 0.5)

    def _hand(self) -> ft.Control:
        puzzle, cards = self._puzzle, []
        for place, card in enumerate(puzzle.hand):
            label = card_name(card)
            if is_laid := place in puzzle.laid:
                center = card_name(puzzle.row[puzzle.laid[place]])
                label = _("{cards} on {center}").format(cards=label, center=center)
            width = felt.hand_width(len(puzzle.hand))
            cards.append(felt.table_card(card, width, label, partial(self._tap, place), is_laid))
        return felt.hand(_("Your hand"), cards, list(puzzle.laid))

    def _aim(self, center: int) -> None:
        self._said = None
        self._puzzle.aim(center)

    def _tap(self, place: int) -> None:
        self._said = None
        self._puzzle.tap_card(place)

    def _check(self) -> None:
        if isinstance(mine := self._puzzle.turn(), Said):
            self._said = mine
            return
        best = self._puzzle.best()
        self._said = compared(mine, best)
        self._best = mine if self._said.is_right else best
        self._asked, self._right = self._asked + 1, self._right + bool(self._said.is_right)

    def _deal(self) -> None:
        self._puzzle, self._said, self._best = Puzzle(), None, None
