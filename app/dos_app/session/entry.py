"""Entering a round, or correcting one, a stored tap at a time. Each tap names its round."""

from dataclasses import replace
from datetime import datetime

from dos_app.session.games import edit, find, on_table
from dos_rules import Game, Rank, Round, changes
from dos_rules.refusal import Refused, Why
from dos_rules.scoring import PlayerId
from dos_storage import Stored
from dos_storage.change import Change, Kind, Step
from dos_storage.draft import Draft, RoundKey
from dos_storage.model import new_id


def went_out(stored: Stored, game_id: str, player: PlayerId, now: datetime) -> Change:
    game = on_table(stored, game_id)
    if game.is_over:
        raise Refused(Why.GAME_OVER)
    draft = stored.table.next_round(game_id)
    if draft and draft.has_work:
        return set_winner(stored, draft.key, player)
    # Another phone may have the empty round open, so it keeps its id.
    played = Round(player, at=now, id=draft.round.id if draft else new_id("r", 4))
    first = next(seat for seat in game.playing if seat != player)
    return _open(Draft(game_id, played, first), game)


def correct(stored: Stored, key: RoundKey) -> Change:
    game = find(stored, key.game_id)
    if (index := game.index_of(key.round_id)) is None:
        raise Refused(Why.ROUND_GONE)
    played = game.rounds[index]
    first = next(seat for seat in game.present(played.absent) if seat != played.winner)
    begun = stored.entry(key)
    if begun and begun[0].has_work:
        return _open(*begun)
    return _open(Draft(game.id, played, first, played.total is not None, index, played), game)


def carry_on(stored: Stored, key: RoundKey) -> Change:
    return _open(*_entry(stored, key))


def close(stored: Stored, key: RoundKey) -> Change:
    """Leave the keypad. What was entered waits on the scoreboard."""
    opened = stored.table.open_draft
    return Change(entering=False) if opened and opened.key == key else Change()


def discard(stored: Stored, key: RoundKey) -> Change:
    draft, game = _entry(stored, key)
    step = Step(Kind.DISCARD, game.id, game.started, _number(draft, game))
    return Change(step if draft.has_work else None, drafts={key: None})


def set_winner(stored: Stored, key: RoundKey, player: PlayerId) -> Change:
    draft, game = _entry(stored, key)
    hand = draft.round.winner if draft.hand == player else draft.hand
    return _open(replace(draft, round=draft.round.won_by(player), hand=hand), game)


def pick_hand(stored: Stored, key: RoundKey, hand: PlayerId) -> Change:
    draft, game = _entry(stored, key)
    return _set_hand(draft, game, hand, draft.round.left.get(hand, ()))


def add_card(stored: Stored, key: RoundKey, hand: PlayerId, rank: Rank) -> Change:
    draft, game = _entry(stored, key, typing=False)
    return _set_hand(draft, game, hand, (*draft.round.left.get(hand, ()), rank))


def remove_card(stored: Stored, key: RoundKey, hand: PlayerId, position: int, rank: Rank) -> Change:
    draft, game = _entry(stored, key, typing=False)
    cards = draft.round.left.get(hand, ())
    if cards[position : position + 1] != (rank,):
        raise Refused(Why.ROUND_CHANGED)
    return _set_hand(draft, game, hand, cards[:position] + cards[position + 1 :])


def remove_last_card(stored: Stored, key: RoundKey, hand: PlayerId) -> Change:
    draft, game = _entry(stored, key, typing=False)
    return _set_hand(draft, game, hand, draft.round.left.get(hand, ())[:-1])


def add_digit(stored: Stored, key: RoundKey, digit: int) -> Change:
    draft, game = _entry(stored, key, typing=True)
    total = (draft.round.total or 0) * 10 + digit
    return _open(replace(draft, round=replace(draft.round, total=total)), game)


def remove_digit(stored: Stored, key: RoundKey) -> Change:
    draft, game = _entry(stored, key, typing=True)
    total = (draft.round.total or 0) // 10
    return _open(replace(draft, round=replace(draft.round, total=total)), game)


def type_total(stored: Stored, key: RoundKey, typing: bool) -> Change:
    draft, game = _entry(stored, key)
    return _open(replace(draft, typing=typing), game)


def save(stored: Stored, key: RoundKey, seen: Round, pooled: bool = False) -> Change:
    """`seen` is the round as the screen had it. With `pooled`, empty hands are allowed from now."""
    draft, game = _entry(stored, key)
    if draft.result != seen:
        raise Refused(Why.ROUND_CHANGED)
    if draft.original and not draft.has_work:
        return Change(drafts={key: None})
    if draft.typing and not draft.round.total:
        raise Refused(Why.NO_TOTAL)
    if draft.original:
        kind, after = Kind.CORRECTION, changes.correct_round(game, draft.result)
    else:
        kind, after = Kind.ROUND, changes.add_round(on_table(stored, game.id), draft.result)
    return replace(edit(kind, after, _number(draft, game)), pooling=game.id if pooled else None)


def delete_round(stored: Stored, key: RoundKey) -> Change:
    draft, game = _entry(stored, key)
    return edit(Kind.ROUND_DELETED, changes.delete_round(game, key.round_id), _number(draft, game))


def hands_to_query(stored: Stored, draft: Draft, game: Game) -> list[PlayerId]:
    """The opponents whose empty hands should be asked about before saving."""
    if draft.typing or (draft.original and not draft.has_work):
        return []
    empty = [seat for seat in draft.opponents(game) if seat not in draft.round.left]
    if not draft.round.left:
        return empty
    if draft.original and draft.original.left:  # only hands that this correction has emptied
        empty = [seat for seat in empty if seat in draft.original.left]
    return [] if game.id in stored.table.pooling else empty


def as_saved(draft: Draft, game: Game) -> Game:
    """The game as it will be once this draft is saved."""
    if draft.index is None:
        return game.with_round(draft.result)
    return game.with_correction(draft.index, draft.result)


def _entry(stored: Stored, key: RoundKey, typing: bool | None = None) -> tuple[Draft, Game]:
    entry = stored.entry(key)
    if entry is None:
        raise Refused(Why.ROUND_GONE)
    if typing not in (None, entry[0].typing):
        raise Refused(Why.ROUND_CHANGED)
    return entry


def _number(draft: Draft, game: Game) -> int:
    return (len(game.rounds) if draft.index is None else draft.index) + 1


def _open(draft: Draft, game: Game) -> Change:
    changes.check_round(draft.round, draft.present(game), game.rules)
    return Change(drafts={draft.key: draft}, entering=True)


def _set_hand(draft: Draft, game: Game, hand: PlayerId, cards: tuple[Rank, ...]) -> Change:
    if hand not in draft.opponents(game):
        raise Refused(Why.ROUND_CHANGED)
    left = {seat: held for seat, held in {**draft.round.left, hand: cards}.items() if held}
    return _open(replace(draft, round=replace(draft.round, left=left), hand=hand), game)
