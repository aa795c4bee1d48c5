"""The changes that the keypad makes to a new or corrected round. Every tap is stored."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from typing import TypeVar

from dos_app.session.games import edit, find, on_table
from dos_rules import Game, Rank, Round, changes
from dos_rules.changes import is_same_sitting
from dos_rules.checks import check_round
from dos_rules.errors import ChangeError, ChangeProblem
from dos_rules.scoring import PlayerId
from dos_rules.variants import scoring_of
from dos_storage import StoreReader
from dos_storage.model import subjects
from dos_storage.model.change import Bookkeeping, Edit, KeypadTap, Step, StepKind
from dos_storage.model.draft import Draft, RoundKey
from dos_storage.model.ids import new_id
from dos_storage.model.subjects import Subject

T = TypeVar("T")


def went_out(stored: StoreReader, game_id: str, player: PlayerId, now: datetime) -> KeypadTap:
    game = on_table(stored, game_id)
    draft = stored.table.next_round(game_id)
    read = [subjects.game(game_id)]
    if draft and draft.round.winner != player:  # the two trade hands
        read.append(subjects.draft(draft.key))
    if draft and draft.has_work:
        return replace(set_winner(stored, draft.key, player), read=tuple(read))
    # Another phone may have the empty round open, so it keeps its id.
    played = Round(
        player, at=_round_time(game, now), id=draft.round.id if draft else new_id("r", 4)
    )
    if player not in game.playing:
        raise ChangeError(ChangeProblem.NOT_PLAYING)
    first = game.opponents(player, game.sitting_out)[0]
    return _open(Draft(game_id, played, first), game, *read)


def win_round(stored: StoreReader, game_id: str, player: PlayerId, now: datetime) -> Edit:
    """Save a round at once, for a game that counts only who went out."""
    game = on_table(stored, game_id)
    game = changes.add_round(game, Round(player, at=_round_time(game, now), id=new_id("r", 4)))
    begun = stored.table.next_round(game_id)  # before the game's rules were corrected
    saved = edit(StepKind.ROUND, game, len(game.rounds))
    return replace(saved, drafts={begun.key: None} if begun else {})


def correct(stored: StoreReader, key: RoundKey) -> KeypadTap:
    game = find(stored, key.game_id)
    if (index := game.index_of(key.round_id)) is None:
        raise ChangeError(ChangeProblem.ROUND_GONE)
    played = game.rounds[index]
    first = game.opponents(played.winner, played.absent)[0]
    begun = stored.draft_and_game(key)
    fresh = Draft(game.id, played, first, played.total is not None, index, played)
    draft = begun[0] if begun and begun[0].has_work else fresh
    return _open(draft, game, subjects.game(game.id))


def carry_on(stored: StoreReader, key: RoundKey) -> KeypadTap:
    return replace(_open(*_entry(stored, key)), read=())


def close(stored: StoreReader, key: RoundKey) -> KeypadTap:
    """Leave the keypad, unless another phone has opened another round. What was entered waits."""
    opened = stored.table.open_draft
    return KeypadTap(None if opened and opened.key == key else opened)


def discard(stored: StoreReader, key: RoundKey) -> Edit:
    draft, game = _entry(stored, key)
    step = Step(StepKind.DISCARD, game.id, game.started, _number(draft, game))
    return Edit(step if draft.has_work else None, drafts={key: None})


def set_winner(stored: StoreReader, key: RoundKey, player: PlayerId) -> KeypadTap:
    draft, game = _entry(stored, key)
    if player not in draft.present(game):
        raise ChangeError(ChangeProblem.NOT_PLAYING)
    hand = draft.round.winner if draft.hand == player else draft.hand
    return _open_on(hand, replace(draft, round=draft.round.won_by(player)), game)


def pick_hand(stored: StoreReader, key: RoundKey, hand: PlayerId) -> KeypadTap:
    draft, game = _entry(stored, key)
    return _open(replace(draft, hand=hand), game, subjects.outline(key))


def set_absent(stored: StoreReader, key: RoundKey, player: PlayerId, absent: bool) -> KeypadTap:
    """Set whether a player took part in a round that is being corrected."""
    draft, game = _entry(stored, key)
    played = draft.round
    if draft.original is None or player not in game.seats:
        raise ChangeError(ChangeProblem.ROUND_CHANGED)
    if player == played.winner:
        raise ChangeError(ChangeProblem.WENT_OUT)
    left, typed = _without(played.left, player), _without(played.typed, player)
    if not absent and player in draft.original.left:  # a slip of the finger loses no hand
        left[player] = draft.original.left[player]
    if not absent and player in draft.original.typed:
        typed[player] = draft.original.typed[player]
    played = replace(
        played,
        absent=played.absent | {player} if absent else played.absent - {player},
        left=left,
        typed=typed,
        dealer=None if played.dealer == player else played.dealer,
    )
    return _open_on(player, replace(draft, round=played), game)


def add_card(stored: StoreReader, key: RoundKey, hand: PlayerId, rank: Rank) -> KeypadTap:
    draft, game = _draft_taking_cards(stored, key)
    return _set_hand(draft, game, hand, (*draft.round.left.get(hand, ()), rank))


def remove_card(
    stored: StoreReader, key: RoundKey, hand: PlayerId, position: int, rank: Rank
) -> KeypadTap:
    draft, game = _draft_taking_cards(stored, key)
    cards = draft.round.left.get(hand, ())
    if cards[position : position + 1] != (rank,):
        raise ChangeError(ChangeProblem.ROUND_CHANGED)
    return _set_hand(draft, game, hand, cards[:position] + cards[position + 1 :])


def remove_last_card(stored: StoreReader, key: RoundKey, hand: PlayerId) -> KeypadTap:
    draft, game = _draft_taking_cards(stored, key)
    cards = draft.round.left.get(hand, ())  # typed points came after them, and so go first
    return _set_hand(draft, game, hand, cards if hand in draft.round.typed else cards[:-1])


def add_digit(
    stored: StoreReader, key: RoundKey, digit: int, hand: PlayerId | None = None
) -> KeypadTap:
    """Add a digit to one hand's points, or with no `hand` to the round's total.

    A hand's typed points count in place of its cards, which return if the points are erased.
    """
    return _with_typed_points(stored, key, hand, lambda points: points * 10 + digit)


def remove_digit(stored: StoreReader, key: RoundKey, hand: PlayerId | None = None) -> KeypadTap:
    return _with_typed_points(stored, key, hand, lambda points: points // 10 or None)


def type_total(stored: StoreReader, key: RoundKey, typing: bool) -> KeypadTap:
    draft, game = _entry(stored, key)
    return _open(replace(draft, total_counts=typing), game)


def choose_pad(_stored: StoreReader, by_points: bool) -> Bookkeeping:
    return Bookkeeping(by_points=by_points)


def stop_pooling(_stored: StoreReader, game_id: str) -> Bookkeeping:
    return Bookkeeping(pooling={game_id: False})


def save(stored: StoreReader, key: RoundKey, now: datetime, pooled: bool = False) -> Edit:
    """Save the round. With `pooled`, this game stops asking about empty hands."""
    draft, game = _entry(stored, key)
    if draft.original and not draft.has_work:
        return Edit(drafts={key: None})
    if draft.total_counts and not draft.round.total:
        raise ChangeError(ChangeProblem.NO_TOTAL)
    if draft.original:
        kind, after = StepKind.CORRECTION, changes.correct_round(game, draft.result)
    else:
        played = draft.result
        if not (played.at and is_same_sitting(played.at, now)):  # the keypad was left open
            played = replace(played, at=_round_time(game, now))
        kind, after = StepKind.ROUND, changes.add_round(on_table(stored, game.id), played)
    pooling = Bookkeeping(pooling={game.id: True} if pooled else {})
    saved = edit(kind, after, _number(draft, game))
    return replace(saved, bookkeeping=pooling, depends_on=(subjects.draft(key),))


def delete_round(stored: StoreReader, key: RoundKey) -> Edit:
    draft, game = _entry(stored, key)
    after = changes.delete_round(game, key.round_id)
    deletion = edit(StepKind.ROUND_DELETED, after, _number(draft, game))
    return replace(deletion, depends_on=(subjects.draft(key),))


def is_pooling(stored: StoreReader, game: Game) -> bool:
    return game.id in stored.table.pooling and not scoring_of(game.rules).needs_each_hand


def may_be_pooled(draft: Draft, game: Game) -> bool:
    return len(_entered(draft, game)) == 1 and not scoring_of(game.rules).needs_each_hand


def has_every_hand(draft: Draft, game: Game) -> bool:
    return len(_entered(draft, game)) == len(draft.opponents(game))


def hands_to_query(stored: StoreReader, draft: Draft, game: Game) -> list[PlayerId]:
    """The opponents whose empty hands should be asked about before saving."""
    original = draft.original
    needs_hands = scoring_of(game.rules).counts_hands and not draft.total_counts
    if not needs_hands or (original and not draft.has_work):
        return []
    entered = _entered(draft, game)
    empty = [seat for seat in draft.opponents(game) if seat not in entered]
    if not entered:
        return empty
    if original and original.hands:  # only hands that this correction has emptied or added
        counted = {original.winner, *game.opponents(original.winner, original.absent)}
        empty = [seat for seat in empty if seat in original.hands or seat not in counted]
    return [] if is_pooling(stored, game) and may_be_pooled(draft, game) else empty


def game_after_saving(draft: Draft, game: Game) -> Game:
    """The game as it will be once this draft is saved."""
    if draft.index is None:
        return game.with_round(draft.result)
    return changes.if_still_tied(game, game.with_correction(draft.index, draft.result))


def _entry(stored: StoreReader, key: RoundKey) -> tuple[Draft, Game]:
    if (entry := stored.draft_and_game(key)) is None:
        raise ChangeError(ChangeProblem.ROUND_GONE)
    return entry


def _entered(draft: Draft, game: Game) -> set[PlayerId]:
    """The opponents who have cards or points, even a typed 0."""
    return set(draft.round.hands).intersection(draft.opponents(game))


def _draft_taking_cards(stored: StoreReader, key: RoundKey) -> tuple[Draft, Game]:
    draft, game = _entry(stored, key)
    if draft.total_counts:
        raise ChangeError(ChangeProblem.ROUND_CHANGED)
    return draft, game


def _with_typed_points(
    stored: StoreReader, key: RoundKey, hand: PlayerId | None, change: Callable[[int], int | None]
) -> KeypadTap:
    draft, game = _entry(stored, key)
    played = draft.round
    if draft.total_counts != (hand is None):
        raise ChangeError(ChangeProblem.ROUND_CHANGED)
    if hand is None:
        return _open(replace(draft, round=replace(played, total=change(played.total or 0))), game)
    points = change(played.typed.get(hand, 0))
    typed = _without(played.typed, hand) if points is None else {**played.typed, hand: points}
    return _with_hand(draft, game, hand, replace(played, typed=typed))


def _without(hands: Mapping[PlayerId, T], player: PlayerId) -> dict[PlayerId, T]:
    return {seat: hand for seat, hand in hands.items() if seat != player}


def _number(draft: Draft, game: Game) -> int:
    return (len(game.rounds) if draft.index is None else draft.index) + 1


def _open(draft: Draft, game: Game, *read: Subject) -> KeypadTap:
    """Put this round on the keypad. Unless told otherwise, the tap has read all of the round."""
    if draft.is_after_the_end(game):
        raise ChangeError(ChangeProblem.GAME_OVER)
    check_round(draft.result, draft.present(game), game.rules, game.teams)
    if draft.hand not in draft.opponents(game):
        raise ChangeError(ChangeProblem.ROUND_CHANGED)
    return KeypadTap(draft, read or (subjects.draft(draft.key),))


def _open_on(hand: PlayerId, draft: Draft, game: Game) -> KeypadTap:
    """Open the round on this hand, or on the first opponent's if this one does not count."""
    opponents = draft.opponents(game)
    hand = hand if hand in opponents else next(iter(opponents), hand)
    return _open(replace(draft, hand=hand), game)


def _set_hand(draft: Draft, game: Game, hand: PlayerId, cards: tuple[Rank, ...]) -> KeypadTap:
    left = {seat: held for seat, held in {**draft.round.left, hand: cards}.items() if held}
    typed = _without(draft.round.typed, hand)
    return _with_hand(draft, game, hand, replace(draft.round, left=left, typed=typed))


def _with_hand(draft: Draft, game: Game, hand: PlayerId, played: Round) -> KeypadTap:
    """Change one hand. The tap depends on no other, so two phones can each fill one at once."""
    read = subjects.outline(draft.key), subjects.hand(draft.key, hand)
    return _open(replace(draft, round=played, hand=hand), game, *read)


def _round_time(game: Game, now: datetime) -> datetime:
    """The time to the second, as fractions would lengthen every link.

    No two rounds of a game get the same time, since an import can know a round by it.
    """
    time, taken = now.replace(microsecond=0), {played.at for played in game.rounds}
    while time in taken:
        time += timedelta(seconds=1)
    return time
