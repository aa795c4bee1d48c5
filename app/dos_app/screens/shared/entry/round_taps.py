"""Turns one phone's taps on the keypad into changes to the round that is being entered."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Concatenate, ParamSpec

from dos_app.i18n import _, ngettext
from dos_app.session import entry
from dos_app.ui.page.screen import Ui
from dos_app.words.cards import labelled, listed
from dos_app.words.games import consequence, other_game
from dos_app.words.names import names_of, short_names
from dos_rules import Game, Rank
from dos_rules.errors import ChangeError, ChangeProblem
from dos_rules.scoring import PlayerId
from dos_storage import StoreReader
from dos_storage.model.change import Edit, KeypadTap, StepKind
from dos_storage.model.draft import Draft, RoundKey

P = ParamSpec("P")

MAX_NAMED = 3  # in a question


def discard(ui: Ui, key: RoundKey) -> None:
    if step := ui.apply(entry.discard, key).step:
        ui.messages.say(_("Discarded."), step=step)


class RoundTaps:
    """What each of the keypad's buttons does.

    It remembers which hand this phone is adding to, and with which pad, so that another phone never
    changes the keys under a finger.
    """

    def __init__(self, ui: Ui, key: RoundKey) -> None:
        self._ui = ui
        self._key = key
        draft = ui.stored.table.draft(key)
        self._hand = draft.hand if draft else ""
        self._by_points = ui.stored.table.by_points
        self._pad_for = ""  # the hand of a correction for which `_by_points` was last set
        self._read_at: object = None
        self._as_stored: tuple[Draft, Game] | None = None

    @property
    def entry(self) -> tuple[Draft, Game] | None:
        """The draft and its game, as stored now. This may read a file, so `draw` must not ask.

        It is None once the round is saved or removed, or if a new round's game has left or ended.
        """
        stored = self._ui.stored
        # One tap asks several times, and each fresh answer would validate the round again.
        if (state := (stored.table, stored.game, stored.version)) != self._read_at:
            self._read_at, self._as_stored = state, stored.draft_and_game(self._key)
        if self._as_stored is None:
            return None
        draft, game = self._as_stored
        if draft.original is None and (game.id != stored.table.game_id or game.is_over):
            return None
        if self._hand not in draft.opponents(game):  # once only: other phones move `draft.hand`
            self._hand = draft.hand
        if draft.original and self._pad_for != self._hand:  # it opens as it was entered
            self._pad_for, played = self._hand, draft.round
            is_empty = self._hand not in played.hands
            self._by_points = stored.table.by_points if is_empty else self._hand in played.typed
        return (draft if self._hand == draft.hand else replace(draft, hand=self._hand)), game

    @property
    def current(self) -> tuple[Draft, Game]:
        if (found := self.entry) is None:
            raise ChangeError(ChangeProblem.ROUND_GONE)
        return found

    @property
    def takes_digits(self) -> bool:
        draft, game = self.current
        return self._by_points or draft.total_counts or not game.rules.knows_cards

    def choose_pad(self, by_points: bool) -> None:
        """Set the switch. What was entered stays, and counts until a key changes it."""
        if self.current[0].total_counts and not by_points:
            self.type_total(False)
        self._by_points = by_points
        self._ui.apply(entry.choose_pad, by_points)

    def pick_hand(self, seat: PlayerId) -> None:
        self._change_hand(entry.pick_hand, seat)

    def next_hand(self) -> None:
        draft, game = self.current
        opponents = draft.opponents(game)
        self.pick_hand(opponents[(opponents.index(draft.hand) + 1) % len(opponents)])

    def add_card(self, rank: Rank) -> None:
        self._change_hand(entry.add_card, self.current[0].hand, rank)

    def remove_card(self, seat: PlayerId, position: int, rank: Rank) -> None:
        self._change_hand(entry.remove_card, seat, position, rank)

    def backspace(self) -> None:
        if self.takes_digits:
            self._ui.apply(entry.remove_digit, self._key, self._typed_hand)
        else:
            self._change_hand(entry.remove_last_card, self.current[0].hand)

    def add_digit(self, digit: int) -> None:
        self._ui.apply(entry.add_digit, self._key, digit, self._typed_hand)

    def type_total(self, typing: bool) -> None:
        self._ui.apply(entry.type_total, self._key, typing)

    def stop_pooling(self) -> None:
        self._ui.apply(entry.stop_pooling, self._key.game_id)

    def set_absent(self, seat: PlayerId, absent: bool) -> None:
        self._ui.apply(entry.set_absent, self._key, seat, absent)
        self._hand = self._hand if absent else seat

    def set_winner(self, seat: PlayerId) -> None:
        self._ui.apply(entry.set_winner, self._key, seat)

    def save(self) -> None:
        draft, game = self.current
        if empty := entry.hands_to_query(self._ui.stored, draft, game):
            self._ask(draft, empty, entry.may_be_pooled(draft, game))
        else:
            self._save(pooled=False)

    def delete(self) -> None:
        self._tell(self.current[1], self._ui.apply(entry.delete_round, self._key))

    @property
    def _typed_hand(self) -> PlayerId | None:
        """The hand that digits go to, or None if they go to the round's total."""
        draft, _game = self.current
        return None if draft.total_counts else draft.hand

    def _ask(self, draft: Draft, empty: list[PlayerId], pooled: bool) -> None:
        if pooled:
            question = ngettext(
                "{names} has no cards. Did you count all the cards as one pile?",
                "{names} have no cards. Did you count all the cards as one pile?",
                len(empty),
            )
        elif len(empty) < len(draft.opponents(self.current[1])):
            question = ngettext(
                "{names} has no cards. Count that hand as 0?",
                "{names} have no cards. Count those hands as 0?",
                len(empty),
            )
        else:
            question = _("No cards are entered. Score this round as 0?")
        self._hand = empty[0]  # it comes into view, ready for its cards
        names = listed(list(short_names(empty, self._ui.stored.roster).values()))
        if (count := len(empty)) > MAX_NAMED:
            names = ngettext("{count} player", "{count} players", count).format(count=count)
        self._ui.messages.ask(
            question.format(names=names),
            _("Save anyway"),
            partial(self._save, pooled),
            still_applies=lambda: self.entry is not None and self.entry[0].result == draft.result,
        )

    def _save(self, pooled: bool) -> None:
        self._tell(self.current[1], self._ui.apply(entry.save, self._key, self._ui.now(), pooled))

    def _tell(self, before: Game, change: Edit) -> None:
        step = change.step
        if step is None or step.kind is StepKind.ROUND:
            return
        corrected = step.kind is StepKind.CORRECTION
        done = _("Round {number} corrected.") if corrected else _("Round {number} deleted.")
        names = names_of(before.seats, self._ui.stored.roster)
        effect = consequence(before, change.games[before.id] or before, names)
        other = other_game(before, self._ui.stored.table.game_id, self._ui.now())
        said = f"{done.format(number=step.number)} {effect}".strip()
        self._ui.messages.say(labelled(other, said) if other else said, step=step)

    def _change_hand(
        self,
        plan: Callable[Concatenate[StoreReader, RoundKey, PlayerId, P], KeypadTap],
        seat: PlayerId,
        *args: P.args,
        **options: P.kwargs,
    ) -> None:
        self._ui.apply(plan, self._key, seat, *args, **options)
        self._hand = seat
