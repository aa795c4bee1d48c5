"""Learn to play: seven steps, each done by tapping cards."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.lesson import felt
from dos_app.screens.shared.lesson.play import RULES, Phase, Play
from dos_app.screens.shared.lesson.practice import Practice
from dos_app.screens.shared.lesson.steps import STEPS, scenes
from dos_app.screens.shared.second_edition import open_second_edition
from dos_app.ui.frame.layout import frame
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import (
    BOLD,
    CENTER,
    Action,
    centered,
    column,
    icon,
    note,
    progress,
    row,
    spoken,
)
from dos_app.ui.widgets.buttons import Tone, big_button, card_button, icon_button, pressable
from dos_app.ui.widgets.cards import RANK_KEYS, card_back, fan
from dos_app.ui.widgets.look import colors, look
from dos_app.words.cards import card_name, card_names
from dos_rules import parse_cards


class Lesson(Screen):
    """The screen that leads through the lesson's scenes in order."""

    full = True
    takes_keys = True

    def __init__(self, ui: Ui, new_game: Action) -> None:
        """`new_game` opens the New game form, which the last step offers."""
        super().__init__(ui)
        self._new_game = new_game
        self._scenes, self._at = scenes(), 0
        self._play: Play | None = Play(self._scenes[0])

    def draw(self) -> ft.Control:
        if (play := self._play) is None:
            return ft.Container(self._ending(), key="end")
        scene, is_cramped = play.scene, look().height < 640 or look().large
        is_past = play.match is not None or play.phase in (Phase.LAY, Phase.DONE)
        has_room = not (play.said and (look().height < 720 or look().large))
        big, small = (36, 18) if look().spacious else (22 if is_cramped else 26, 16)
        task = [
            centered(scene.task, big, weight=BOLD, max_scale=1.15),
            centered(scene.about, small, max_scale=1.2 if look().height < 640 else 1.5)
            if has_room and not is_past
            else None,
        ]
        words = [
            None if is_past and is_cramped else spoken(column(task, 6), live_region=True),
            felt.feedback(*play.said) if play.said else None,
        ]
        cards = [self._row(play), self._hand(play)]
        if self._at == 0 and not (play.said or is_past):
            words.insert(0, self._which_box())
        return felt.felt_frame(self.ui, self._top(scene.step), words, cards, self._foot(play))

    def on_key(self, key: str) -> None:
        """A card's number taps it, and Enter does what the step has a button or a pile for."""
        if (play := self._play) is None:
            return
        if key == "Enter" and not look().has_keyboard:  # after Tab it is the focused button's
            steps = {Phase.DRAW: play.draw_card, Phase.CALL: play.call, Phase.DONE: self._next}
            steps[Phase.CLEAR] = partial(play.tap_row, play.aimed_at or 0)
            steps.get(play.phase, lambda: None)()
        places = [n for n, c in enumerate(play.hand) if c.rank is RANK_KEYS.get(key)]
        for place in [n for n in places if n not in play.gone][:1]:
            play.tap_card(place)

    def _top(self, step: int) -> ft.Control:
        # Translators: which step of the lesson this is.
        count = _("{number} of {count}").format(number=step, count=STEPS)
        parts = [
            icon_button(ft.Icons.CLOSE, _("Leave the lesson"), self.ui.nav.back),
            ft.Container(
                progress((self._at + 1) / (len(self._scenes) + 1), colors().on_good), expand=True
            ),
            spoken(note(count, max_scale=1.15), header=True),
        ]
        return ft.Container(row(parts, 10), padding=ft.Padding.only(top=4, right=4))

    def _which_box(self) -> ft.Control:
        words = _("For the first edition. Skip and Reverse cards? You have the Second Edition.")
        parts = [note(words, max_scale=1, expand=True), icon(ft.Icons.CHEVRON_RIGHT)]
        other_box = partial(open_second_edition, self.ui)
        return card_button(row(parts, 4), other_box, padding=ft.Padding(12, 6, 6, 6))

    def _row(self, play: Play) -> ft.Control:
        width, stacks = felt.row_width(4 if play.scene.pile else 3), []
        for place, card in enumerate(play.row):
            label = _("{card} in the row").format(card=card_name(card))
            aim = partial(play.tap_row, place)
            is_aim = place == play.aimed_at
            played = play.match.cards if play.match and is_aim else ()
            names = _("{cards}, just played").format(cards=card_names(played)) if played else ""
            center = felt.table_card(card, width, label, aim, is_aim)
            put_away = aim if play.phase is Phase.CLEAR else None
            stacks.append(felt.stack(center, width, played, names, put_away))
        if play.scene.pile:
            draw = play.draw_card if play.phase is Phase.DRAW else None
            pile = pressable(card_back(width), draw, _("Draw pile"), padding=3, border_radius=10)
            stacks.insert(0, ft.Container(pile, padding=ft.Padding.only(right=10)))
        return felt.felt(stacks, width * 0.3 if len(stacks) == 2 else 6)

    def _hand(self, play: Play) -> ft.Control:
        width = felt.hand_width(len(play.hand) + (play.phase is Phase.DRAW))
        cards = [
            felt.empty_place(width)
            if place in play.gone
            else felt.table_card(
                card, width, card_name(card), partial(play.tap_card, place), place in play.picked
            )
            for place, card in enumerate(play.hand)
        ]
        is_other = bool(play.scene.other_hand and play.match)
        return felt.hand(_("The other hand") if is_other else _("Your hand"), cards, play.picked)

    def _foot(self, play: Play) -> ft.Control:
        if play.phase is Phase.CALL:
            return big_button(_("DOS!"), play.call)
        on = self._next if play.phase is Phase.DONE else None
        if play.missed_bonus:
            again = big_button(_("Try again"), self._again, Tone.SOFT, expand=1)
            return row([again, big_button(_("Next"), on, expand=1)])
        return big_button(_("Next"), on)

    def _ending(self) -> ft.Control:
        ui = self.ui
        words = [
            centered(_("You can play DOS!"), 26, weight=BOLD, max_scale=1.25),
            centered(
                _("Deal 7 cards each, and turn up 2. In one turn you may match every row card."),
                16,
                max_scale=1.5,
            ),
        ]
        own_rules = _("Those were the usual rules. This table's house rules are under Rules.")
        body = [
            ft.Container(fan(parse_cards("R3 G# Y10 B7 DOS")), alignment=CENTER, padding=20),
            spoken(column(words), live_region=True),
            None if ui.rules == RULES else spoken(centered(own_rules, 14, colors().muted)),
        ]
        foot = [
            big_button(_("Practice"), self._practice, Tone.SOFT),
            big_button(_("New game"), self._new_game) if ui.can_score else None,
        ]
        return frame(ui, self._top(STEPS), body, foot)

    def _again(self) -> None:
        self._play = Play(self._scenes[self._at])

    def _next(self) -> None:
        if self._play and self._play.phase is Phase.DONE:
            self._at += 1
            self._play = Play(self._scenes[self._at]) if self._scenes[self._at :] else None

    def _practice(self) -> None:
        self.ui.nav.open(Practice(self.ui))
