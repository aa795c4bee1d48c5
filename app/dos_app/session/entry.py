"""Entering a round, or correcting one, a stored tap at a time."""

from dataclasses import replace
from datetime import datetime, timedelta

from dos_app.errors import Refusal
from dos_app.i18n import _
from dos_app.session.core import verb
from dos_app.session.games import Change, Games
from dos_app.words.cards import too_many_copies
from dos_rules import Card, Game, Rank, Round
from dos_rules.scoring import PlayerId
from dos_storage.model import Draft


class EmptyHands(Exception):
    """To be asked before saving: these opponents have no cards. With none named, nobody has."""

    def __init__(self, players: list[PlayerId]) -> None:
        super().__init__(players)
        self.players = players


def outcome(draft: Draft, game: Game) -> Game:
    """The game as it will be once this draft is saved."""
    if draft.index is None:
        return game.with_round(draft.result)
    return game.with_correction(draft.index, draft.result)


class RoundEntry(Games):
    """With no draft open these do nothing: another tap or phone has just saved it."""

    @property
    def entry(self) -> tuple[Draft, Game] | None:
        draft = self.table.open_draft
        if draft is None:
            return None
        game = self.game if draft.game_id == self.table.game_id else self.find_game(draft.game_id)
        return (draft, game) if game else None

    @verb
    def went_out(self, player: PlayerId) -> None:
        game = self._current()
        if game.is_over or player not in game.playing:
            return
        draft = self.table.draft(game.id)
        if not (draft and draft.has_work):
            first = next(seat for seat in game.playing if seat != player)
            draft = Draft(game.id, Round(player, at=self._round_time(game)), first)
        self._open(_won_by(draft, player))

    @verb
    def correct(self, game_id: str, index: int) -> None:
        game = self.find_game(game_id)
        if game is None or index >= len(game.rounds):
            return
        played = game.rounds[index]
        self.table = self.table.fitted(game)
        first = next(seat for seat in game.present(played.absent) if seat != played.winner)
        fresh = Draft(game_id, played, first, played.total is not None, index, played)
        self._open(self.table.draft(game_id, index) or fresh)

    @verb
    def reopen(self, draft: Draft) -> None:
        game = self.find_game(draft.game_id)
        latest = self.table.draft(*draft.key)
        if fitted := game and (latest if latest and latest.has_work else draft).fitted(game):
            self._open(fitted)

    @verb
    def close_entry(self) -> None:
        """Leave the keypad. What was entered waits on the scoreboard."""
        self.table = self.table.closed()

    @verb
    def discard(self, draft: Draft) -> None:
        self.table = self.table.without(draft)

    @verb
    def set_winner(self, player: PlayerId) -> None:
        if (entry := self.entry) and player in entry[0].opponents(entry[1]):
            self._open(_won_by(entry[0], player))

    @verb
    def pick_hand(self, player: PlayerId) -> None:
        if (entry := self.entry) and player in entry[0].opponents(entry[1]):
            self._open(replace(entry[0], hand=player))

    @verb
    def next_hand(self) -> None:
        if entry := self.entry:
            draft, game = entry
            opponents = draft.opponents(game)
            following = opponents[(opponents.index(draft.hand) + 1) % len(opponents)]
            self._open(replace(draft, hand=following))

    @verb
    def add_card(self, rank: Rank) -> None:
        if (draft := self.table.open_draft) and not draft.typing:
            if draft.round.cards.count(rank) >= rank.copies:
                raise Refusal(too_many_copies(Card(rank)))
            self._set_hand(draft, draft.hand, (*draft.round.left.get(draft.hand, ()), rank))

    @verb
    def remove_card(self, player: PlayerId, position: int, rank: Rank) -> None:
        draft = self.table.open_draft
        hand = draft.round.left.get(player, ()) if draft else ()
        # The rank is checked too, in case the hand changed under the finger.
        if draft and hand[position : position + 1] == (rank,):
            self._set_hand(draft, player, hand[:position] + hand[position + 1 :])

    @verb
    def add_digit(self, digit: int) -> None:
        if (entry := self.entry) and entry[0].typing:
            draft, game = entry
            total = (draft.round.total or 0) * 10 + digit
            if total > (most := game.rules.deck_points):
                raise Refusal(_("The whole deck is worth only {most} points.").format(most=most))
            self._open(replace(draft, round=replace(draft.round, total=total)))

    @verb
    def backspace(self) -> None:
        if (draft := self.table.open_draft) and draft.typing:
            total = (draft.round.total or 0) // 10
            self._open(replace(draft, round=replace(draft.round, total=total)))
        elif draft:
            self._set_hand(draft, draft.hand, draft.round.left.get(draft.hand, ())[:-1])

    @verb
    def type_total(self, typing: bool) -> None:
        if draft := self.table.open_draft:
            self._open(replace(draft, typing=typing))

    @verb
    def save_round(self, allow_empty: bool = False) -> Change | None:
        if not (entry := self.entry):
            return None
        draft, game = entry
        if draft.index is None and game.is_over:
            raise Refusal(_("This game is over. Raise the target to play on."))
        if draft.typing and not draft.round.total:
            raise Refusal(_("Type the round's points first."))
        if not allow_empty:
            self._query_empty_hands(draft, game)
        elif draft.round.left:
            self.table = replace(self.table, pooling=(*self.table.pooling[-19:], game.id))
        self.table = self.table.with_drafts(self.table.drafts[:-1])
        return self._change(game, outcome(draft, game))

    @verb
    def delete_round(self) -> Change | None:
        """Delete the round that is open for correction."""
        entry = self.entry
        if entry is None or entry[0].index is None:
            return None
        self.table = self.table.with_drafts(self.table.drafts[:-1])
        return self._change(entry[1], entry[1].without_round(entry[0].index))

    def _query_empty_hands(self, draft: Draft, game: Game) -> None:
        if draft.typing or draft.result == draft.original:
            return
        if not draft.round.left:
            raise EmptyHands([])
        empty = [seat for seat in draft.opponents(game) if seat not in draft.round.left]
        if draft.original and draft.original.left:  # only hands that this correction has emptied
            empty = [seat for seat in empty if seat in draft.original.left]
        if empty and game.id not in self.table.pooling:
            raise EmptyHands(empty)

    def _open(self, draft: Draft) -> None:
        self.table = self.table.with_open(draft)

    def _set_hand(self, draft: Draft, player: PlayerId, hand: tuple[Rank, ...]) -> None:
        left = {seat: cards for seat, cards in {**draft.round.left, player: hand}.items() if cards}
        self._open(replace(draft, round=replace(draft.round, left=left), hand=player))

    def _round_time(self, game: Game) -> datetime:
        """Now, but never the time of another round: it is what ties a draft to its round."""
        when = self.now()
        while any(played.at == when for played in game.rounds):
            when += timedelta(microseconds=1)
        return when


def _won_by(draft: Draft, player: PlayerId) -> Draft:
    hand = draft.round.winner if draft.hand == player else draft.hand
    return replace(draft, round=draft.round.won_by(player), hand=hand)
