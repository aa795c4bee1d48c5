"""One phone's taps on one round. Which hand it is adding to is that phone's own."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Concatenate, ParamSpec

from dos_app.i18n import _, ngettext
from dos_app.session import entry
from dos_app.ui.context import Ui
from dos_app.words.cards import listed
from dos_app.words.games import consequence
from dos_app.words.names import names_of, short_names
from dos_rules import Game, Rank, Round
from dos_rules.scoring import PlayerId
from dos_storage import Stored
from dos_storage.change import Change, Kind
from dos_storage.draft import Draft, RoundKey

P = ParamSpec("P")

MAX_NAMED = 3  # in a question


class RoundTaps:
    def __init__(self, ui: Ui, key: RoundKey) -> None:
        self._ui = ui
        self._key = key
        draft = ui.stored.table.draft(key)
        self._hand = draft.hand if draft else ""

    @property
    def entry(self) -> tuple[Draft, Game] | None:
        """None once it is saved or removed, or if it is a new round and its game has left."""
        stored = self._ui.stored
        if (found := stored.entry(self._key)) is None:
            return None
        draft, game = found
        if draft.original is None and game.id != stored.table.game_id:
            return None
        hand = self._hand if self._hand in draft.opponents(game) else draft.hand
        return replace(draft, hand=hand), game

    def pick_hand(self, seat: PlayerId) -> None:
        self._hand = seat
        self._ui.apply(entry.pick_hand, self._key, seat)

    def next_hand(self) -> None:
        if self.entry:
            draft, game = self.entry
            opponents = draft.opponents(game)
            self.pick_hand(opponents[(opponents.index(draft.hand) + 1) % len(opponents)])

    def add_card(self, rank: Rank) -> None:
        if found := self.entry:
            self._change_hand(entry.add_card, found[0].hand, rank)

    def remove_card(self, seat: PlayerId, position: int, rank: Rank) -> None:
        remove = partial(self._change_hand, entry.remove_card, seat, position, rank)
        self._ui.taps.once((self._key, seat, position), remove)

    def backspace(self) -> None:
        if (found := self.entry) and found[0].takes_digits:
            self._type(found[0], entry.remove_digit)
        elif found:
            self._change_hand(entry.remove_last_card, found[0].hand)

    def add_digit(self, digit: int) -> None:
        if found := self.entry:
            self._type(found[0], entry.add_digit, digit)

    def type_total(self, typing: bool) -> None:
        self._change_round(entry.type_total, typing)

    def type_hand(self, typing: bool) -> None:
        if found := self.entry:
            self._change_hand(entry.type_hand, found[0].hand, typing)

    def stop_pooling(self) -> None:
        self._ui.apply(entry.stop_pooling, self._key.game_id)

    def set_absent(self, seat: PlayerId, absent: bool) -> None:
        def change() -> None:
            self._change_round(entry.set_absent, seat, absent)
            self._hand = self._hand if absent else seat

        self._ui.taps.once((self._key, seat), change)

    def set_winner(self, seat: PlayerId) -> None:
        self._change_round(entry.set_winner, seat)

    def save(self) -> None:
        if self.entry is None:  # the second half of a double tap
            return
        draft, game = self.entry
        self._ui.scorer.check_in_step(self._key)
        if empty := entry.hands_to_query(self._ui.stored, draft, game):
            self._ask(draft, empty, entry.may_be_pooled(draft, game))
        else:
            self._save(draft.result, pooled=False)

    def delete(self) -> None:
        if found := self.entry:
            self._tell(found[1], self._change_round(entry.delete_round))

    def _ask(self, draft: Draft, empty: list[PlayerId], pooled: bool) -> None:
        if pooled:
            question = ngettext(
                "{names} has no cards. Were the leftovers pooled?",
                "{names} have no cards. Were the leftovers pooled?",
                len(empty),
            )
        elif draft.result.hands:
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
            partial(self._save, draft.result, pooled),
            holds=lambda: self.entry is not None and self.entry[0].result == draft.result,
        )

    def _type(self, draft: Draft, plan: Callable[..., Change], *digit: int) -> None:
        hand = None if draft.typing else draft.hand
        self._ui.scorer.check_in_step((self._key, hand) if hand else self._key)
        self._ui.apply(plan, self._key, *digit, hand)

    def _save(self, seen: Round, pooled: bool) -> None:
        before = self._ui.stored.find(self._key.game_id)
        change = self._change_round(entry.save, seen, pooled)
        self._ui.display.settling.begin()
        if before:
            self._tell(before, change)

    def _tell(self, before: Game, change: Change) -> None:
        step = change.step
        if step is None or step.kind is Kind.ROUND:
            return
        corrected = step.kind is Kind.CORRECTION
        done = _("Round {number} corrected.") if corrected else _("Round {number} deleted.")
        names = names_of(before.seats, self._ui.stored.roster)
        effect = consequence(before, change.games[before.id] or before, names)
        self._ui.messages.say(f"{done.format(number=step.number)} {effect}".strip(), step=step)

    def _change_round(
        self,
        plan: Callable[Concatenate[Stored, RoundKey, P], Change],
        *args: P.args,
        **options: P.kwargs,
    ) -> Change:
        self._ui.scorer.check_in_step(self._key)
        return self._ui.apply(plan, self._key, *args, **options)

    def _change_hand(
        self,
        plan: Callable[Concatenate[Stored, RoundKey, PlayerId, P], Change],
        seat: PlayerId,
        *args: P.args,
        **options: P.kwargs,
    ) -> None:
        """Two phones may each fill a hand of their own at once."""
        self._ui.scorer.check_in_step((self._key, seat))
        self._ui.apply(plan, self._key, seat, *args, **options)
        self._hand = seat
