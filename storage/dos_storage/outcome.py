"""What a change makes of what is stored, and the change that takes it back. It writes nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from dos_rules import Game
from dos_rules.refusal import Refused, Why
from dos_storage.ancestry import new_revision, revisions_of
from dos_storage.change import NO_GAME, Change, Kind
from dos_storage.draft import Draft, RoundKey
from dos_storage.model import Deleted, Roster, Table
from dos_storage.stored import Stored

T = TypeVar("T")

POOLING_GAMES = 20


@dataclass(frozen=True)
class Outcome:
    games: Mapping[str, Game | None]  # those that change
    deleted: Mapping[str, Deleted | None]
    roster: Roster
    table: Table
    reverse: Change


def outcome(stored: Stored, change: Change) -> Outcome:
    before = {game_id: stored.find(game_id) for game_id in change.games}
    was_deleted = _old_values(stored.deleted(), change.deleted) if change.deleted else {}
    games = {
        game_id: _revised(before[game_id], game, change) for game_id, game in change.games.items()
    }
    games |= _out_of_deleted(change, was_deleted)
    deleted = {**change.deleted, **_into_deleted(change, before)}
    if unshelved := stored.table.unshelved:
        games.setdefault(unshelved.id, stored.find(unshelved.id))
    roster = _roster(stored.roster, change)
    for game_id, game in change.games.items():
        old = before[game_id]
        if game and not (old and old.seats == game.seats):
            check_different_people(game, roster)
    table = _table(stored, change, games)
    reverse = Change(
        games=before,
        forgotten=_brought(before, change.games),
        deleted=was_deleted,
        copies=_old_values(stored.copies(), change.copies) if change.copies else {},
        players=_old_values(stored.roster.players, change.players),
        drafts=_old_drafts(stored.table, table, change, games),
        current=None if change.current is None else stored.table.game_id or NO_GAME,
        settings=change.settings and stored.roster.settings,
    )
    return Outcome(games, deleted, roster, table, reverse)


def updated(values: Mapping[str, T], changed: Mapping[str, T | None]) -> dict[str, T]:
    return {key: value for key, value in {**values, **changed}.items() if value is not None}


def check_different_people(game: Game, roster: Roster) -> None:
    if twice := roster.seated_twice(game.seats):
        one, other = (roster.players[seat].name for seat in twice[:2])
        raise Refused(Why.MERGED_SINCE, one=one, other=other)


def _old_values(values: Mapping[str, T], changed: Mapping[str, T | None]) -> dict[str, T | None]:
    return {key: values.get(key) for key in changed}


def _revised(before: Game | None, game: Game | None, change: Change) -> Game | None:
    """Undo makes a new revision too, or a backup would bring back what was undone."""
    if before is None or game is None:
        return game
    forgotten = set(change.forgotten.get(game.id, ()))
    revisions = [r for r in revisions_of(before, game) if r not in forgotten]
    if change.step and change.step.kind is not Kind.IMPORT:
        revisions.append(new_revision())
    return replace(game, revisions=tuple(revisions))


def _brought(
    before: Mapping[str, Game | None], games: Mapping[str, Game | None]
) -> dict[str, tuple[str, ...]]:
    """The revisions that came from a file. Undo forgets them, so that it can be imported again."""
    brought = {}
    for game_id, game in games.items():
        if (old := before[game_id]) and game and game.revisions != old.revisions:
            brought[game_id] = tuple(sorted(set(game.revisions) - set(revisions_of(old))))
    return brought


def _into_deleted(change: Change, before: Mapping[str, Game | None]) -> dict[str, Deleted]:
    """A game is deleted as it is now: a step's copy lacks the revisions gained since."""
    return {
        game_id: replace(gone, game=game)
        for game_id, gone in change.deleted.items()
        if gone and (game := before.get(game_id)) and game == gone.game
    }


def _out_of_deleted(change: Change, was_deleted: Mapping[str, Deleted | None]) -> dict[str, Game]:
    """And it comes back with all the revisions that it had there."""
    return {
        game_id: replace(game, revisions=revisions_of(gone.game, game))
        for game_id, gone in was_deleted.items()
        if gone and (game := change.games.get(game_id)) and game == gone.game
    }


def _roster(roster: Roster, change: Change) -> Roster:
    players = updated(roster.players, change.players)
    for player in change.just_seated:
        players[player] = players.pop(player)
    settings = change.settings or roster.settings
    return Roster(players, settings, change.last_backup or roster.last_backup).with_tokens()


def _table(stored: Stored, change: Change, games: Mapping[str, Game | None]) -> Table:
    drafts = dict(change.drafts)
    for key, earlier in change.drafts.items() if change.step else ():
        # A step's copy of a round that is still being entered lacks the cards tapped since.
        if earlier and (entry := stored.entry(key)) and entry[0].has_work:
            drafts[key] = entry[0].with_those_back(earlier, entry[1])
    table = stored.table.with_drafts(drafts, change.entering)
    moved: dict[RoundKey, Draft | None] = {}
    for draft in table.drafts:
        if draft.game_id in games:
            game = games[draft.game_id]
            now = None
            if game and not draft.is_saved_in(game):
                now = draft.without_those_gone(game).updated_for(game)
            if now != draft:
                moved[draft.key] = now
    table = replace(table.with_drafts(moved), unshelved=None)
    if change.current is not None:
        table = replace(table, game_id=change.current or None, entering=False)
    if change.pooling:
        pooling = dict.fromkeys(table.pooling, True) | dict(change.pooling)
        table = replace(table, pooling=tuple(filter(pooling.get, pooling))[-POOLING_GAMES:])
    return table


def _old_drafts(
    before: Table, after: Table, change: Change, games: Mapping[str, Game | None]
) -> dict[RoundKey, Draft | None]:
    """Work that has lost its place goes into the step, and comes back with it."""
    drafts = {key: before.draft(key) for key in change.drafts}
    for draft in before.half_entered:
        game, kept = games.get(draft.game_id), after.draft(draft.key)
        is_whole = kept is not None and set(draft.round.hands) <= set(kept.round.hands)
        if not (is_whole or (game and draft.is_saved_in(game))):
            drafts[draft.key] = draft
    return drafts
