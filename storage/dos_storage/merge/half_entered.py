"""Merges a file's half-entered rounds with the stored ones. None of ours is dropped unsaid."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from dos_rules import Game, Round
from dos_storage.model.draft import Draft, RoundKey

Slot = tuple[str, int | None]  # a game's id, and the round being corrected or None for its next


class DraftStatus(Enum):
    """How a half-entered round stands between the two devices."""

    NEW = auto()  # only the file has it
    GROWN = auto()  # the file's has all of ours, and more
    DIFFERENT = auto()  # the user picks one
    OVERTAKEN = auto()  # the file's game has gone on without the cards entered here


@dataclass(frozen=True)
class DraftVerdict:
    """One half-entered round that the user should know of, and whether the file's counts."""

    game: Game  # that the round is entered in
    status: DraftStatus
    ours: Draft | None
    theirs: Draft | None
    is_taken: bool = False

    @property
    def is_a_choice(self) -> bool:
        return self.status is DraftStatus.DIFFERENT

    @property
    def slot(self) -> Slot:
        draft = self.theirs or self.ours
        assert draft
        return slot_of(draft)


class DraftMerge:
    """Collects the changes to the half-entered rounds. Give it ours first, and then the file's."""

    def __init__(self, stored: Iterable[Draft]) -> None:
        self.changes: dict[RoundKey, Draft | None] = {}
        self.verdicts: list[DraftVerdict] = []
        self._ours = {slot_of(draft): draft for draft in stored}

    def bring_back(self, drafts: Iterable[Draft]) -> None:
        """Add the half-entered rounds of a game that returns from Recently deleted."""
        for draft in drafts:
            self._ours[slot_of(draft)] = self.changes[draft.key] = draft

    def follow(self, old: Game, new: Game) -> None:
        """Move our rounds into a game's new copy, or drop those that it has gone past."""
        drafts = [self._ours.pop(slot) for slot in list(self._ours) if slot[0] == old.id]
        has_gone_on = len(new.rounds) > len(old.rounds) or (new.is_over and not old.is_over)
        for draft in drafts:
            matched = draft.matched_to(new)
            placed = matched.without_those_gone(new).updated_for(new)
            if placed is None or (has_gone_on and draft.original is None):
                self.changes[draft.key] = None
                index = new.index_of(matched.round.id)
                saved = new.rounds[len(old.rounds) if index is None else index :][:1]
                if not (saved and _has_all_of(saved[0], draft.result, is_saved=True)):
                    self.verdicts.append(DraftVerdict(old, DraftStatus.OVERTAKEN, draft, None))
                continue
            self._ours[slot_of(placed)] = placed
            if placed.key != draft.key:
                self.changes |= {draft.key: None, placed.key: placed}

    def offer(self, draft: Draft, theirs: Game, game: Game, taken: Mapping[Slot, bool]) -> None:
        """Place a round of the file's copy, `theirs`, in the `game` that is stored afterwards.

        `taken` has the user's answers, for rounds that the two devices have with different cards.
        """
        placed = draft.updated_for(game)
        if placed is None or not placed.has_work:
            return
        if draft.original and placed.original:
            is_outdated = not placed.original.scores_as(draft.original)
        else:
            has_ended = game.is_over and not theirs.is_over
            is_outdated = has_ended or len(game.rounds) != len(theirs.rounds)
        ours = self._ours.get(slot := slot_of(placed))
        if is_outdated or (ours and _is_same(ours.result, placed.result)):
            return
        if ours is None:
            status = DraftStatus.NEW
        else:
            has_grown = _has_all_of(placed.result, ours.result)
            status = DraftStatus.GROWN if has_grown else DraftStatus.DIFFERENT
        is_taken = status is not DraftStatus.DIFFERENT or taken.get(slot, False)
        self.verdicts.append(DraftVerdict(game, status, ours, placed, is_taken))
        if is_taken:
            self.changes |= {**({ours.key: None} if ours else {}), placed.key: placed}
            self._ours[slot] = placed


def slot_of(draft: Draft) -> Slot:
    return draft.game_id, draft.index


def _is_same(one: Round, other: Round) -> bool:
    return _has_all_of(one, other) and _has_all_of(other, one)


def _has_all_of(whole: Round, part: Round, is_saved: bool = False) -> bool:
    """Whether more taps on the keypad could make `whole` of `part`, with none taken back."""

    def begins(typed: int | None, so_far: int | None) -> bool:
        # A typed 4 may have been all of it, so a saved 45 does not make up for it.
        return not so_far or (typed == so_far if is_saved else str(typed).startswith(str(so_far)))

    return (
        whole.winner == part.winner
        and all(Counter(hand) <= Counter(whole.left.get(s, ())) for s, hand in part.left.items())
        and all(begins(whole.typed.get(seat), points) for seat, points in part.typed.items())
        and begins(whole.total, part.total)
    )
