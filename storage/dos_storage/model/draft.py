"""A round that is being entered, or a correction of one."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from dos_rules import Game, Round
from dos_rules.checks import check_round
from dos_rules.errors import ChangeError
from dos_rules.scoring import PlayerId


class RoundKey(NamedTuple):
    """Names one round of one game, so that a tap can say which it was meant for."""

    game_id: str
    round_id: str


def default_round_id(index: int) -> str:
    """The id of a round whose record has none."""
    return f"r{index + 1}"


@dataclass(frozen=True)
class Draft:
    """A round as the keypad has it, before it is saved."""

    game_id: str
    round: Round  # a new round keeps this id when it is saved
    hand: PlayerId  # where the keypad opens
    total_counts: bool = False  # the typed total counts, not the hands; both are kept
    index: int | None = None  # of the round being corrected
    original: Round | None = None  # that round as it stands in the game

    @property
    def key(self) -> RoundKey:
        return RoundKey(self.game_id, self.round.id)

    @property
    def result(self) -> Round:
        if self.total_counts:
            return replace(self.round, left={}, typed={}, total=self.round.total or 0)
        typed = self.round.typed  # such a hand's cards are kept too, but do not count
        left = {seat: hand for seat, hand in self.round.left.items() if seat not in typed}
        return replace(
            self.round, left=left, typed={s: n for s, n in typed.items() if n}, total=None
        )

    @property
    def has_work(self) -> bool:
        """Whether dropping it would lose something the user entered."""
        if self.original:
            return not _same_result(self.result, self.original)
        return bool(self.round.left or self.round.total or any(self.round.typed.values()))

    def present(self, game: Game) -> tuple[PlayerId, ...]:
        return game.present(self.round.absent) if self.original else game.playing

    def opponents(self, game: Game) -> tuple[PlayerId, ...]:
        """Those whose hands count. The keypad skips the winner's partners."""
        absent = self.round.absent if self.original else game.sitting_out
        return game.opponents(self.round.winner, absent)

    def is_after_the_end(self, game: Game) -> bool:
        """Whether this is a new round of a game that is over, as a correction can leave it."""
        return self.original is None and game.is_over

    def without_those_gone(self, game: Game) -> "Draft":
        """Drop the hand of anyone who has left the round, so that the other hands can stay."""
        present, played = self.present(game), self.round
        left = {seat: hand for seat, hand in played.left.items() if seat in present}
        typed = {seat: points for seat, points in played.typed.items() if seat in present}
        return replace(self, round=replace(played, left=left, typed=typed))

    def with_returning_hands(self, earlier: "Draft", game: Game) -> "Draft":
        """Add the hands that `without_those_gone` took from `earlier`, and change nothing else."""
        played, present = self.round, self.present(game)
        left = {seat: hand for seat, hand in earlier.round.left.items() if seat not in present}
        typed = {
            seat: points for seat, points in earlier.round.typed.items() if seat not in present
        }
        both = replace(played, left={**played.left, **left}, typed={**played.typed, **typed})
        return replace(self, round=both)

    def is_saved_in(self, game: Game) -> bool:
        index = game.index_of(self.round.id)
        if index is None or self.original is None:
            return index is not None
        return self.has_work and _same_result(game.rounds[index], self.result)

    def updated_for(self, game: Game) -> "Draft | None":
        """This draft in the game as it now is, or None if it was saved or has no place there."""
        if self.is_saved_in(game):
            return None
        draft = self
        if self.original:
            if (index := game.index_of(self.round.id)) is None:
                return None
            original = game.rounds[index]
            if not self.has_work and not original.scores_as(self.original):
                return None
            came, went = (
                self.original.absent - self.round.absent,
                self.round.absent - self.original.absent,
            )
            absent = (original.absent | went.intersection(game.seats)) - came
            dealer = None if original.dealer in absent else original.dealer
            played = replace(self.round, dealer=dealer, absent=absent)
            draft = replace(self, round=played, index=index, original=original)
        if not set(draft.round.hands) <= set(draft.present(game)):
            return None
        try:
            check_round(draft.result, draft.present(game), game.rules, game.teams)
        except ChangeError:
            return None
        opponents = draft.opponents(game)
        return draft if draft.hand in opponents else replace(draft, hand=opponents[0])

    def matched_to(self, game: Game) -> "Draft":
        """This draft with the id that its round has in this game, which may have renumbered it."""
        if game.index_of(self.round.id) is not None:
            return self
        if self.original:
            same = [n for n, r in enumerate(game.rounds) if _same_round(r, self.original)]
            found = game.rounds[self.index if self.index in same else same[0]] if same else None
        else:  # a saved round keeps its draft's time
            found = next((r for r in game.rounds if r.at and r.at == self.round.at), None)
        round_id = found.id if found else self.round.id or default_round_id(len(game.rounds))
        return replace(self, round=replace(self.round, id=round_id))


def _same_result(one: Round, other: Round) -> bool:
    return one.scores_as(other) and one.absent == other.absent


def _same_round(one: Round, other: Round) -> bool:
    return one.scores_as(other) and (one.at == other.at or not (one.at and other.at))
