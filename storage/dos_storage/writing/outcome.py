"""Works out what an edit makes of what is stored, and the values that would take it back."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from dos_rules import Game
from dos_rules.errors import ChangeError, ChangeProblem
from dos_storage.formats.ancestry import earlier_results, new_revision, revisions_of
from dos_storage.model.change import NO_GAME, Edit, StepKind, Values
from dos_storage.model.draft import Draft, RoundKey
from dos_storage.model.players import Group, Roster
from dos_storage.model.table import Deleted, Gone, Table
from dos_storage.reading.reader import StoreReader

T = TypeVar("T")

POOLING_GAMES = 20
DECLINED_GROUPS = 50


@dataclass(frozen=True)
class Outcome:
    """What is stored once an edit is made."""

    games: Mapping[str, Game | None]  # those that change
    deleted: Mapping[str, Deleted | Gone | None]
    roster: Roster
    table: Table
    reverse: Values


def outcome(stored: StoreReader, edit: Edit, old_games: Mapping[str, Game]) -> Outcome:
    """Work out an edit's effect. `old_games` are the stored ones among those that it changes."""
    before = {game_id: old_games.get(game_id) for game_id in edit.games}
    was_deleted = _old_values(stored.ever_deleted(), edit.deleted) if edit.deleted else {}
    games = {game_id: _revised(before[game_id], game, edit) for game_id, game in edit.games.items()}
    games |= _out_of_deleted(edit, was_deleted)
    deleted = {**edit.deleted, **_into_deleted(edit, before)}
    roster = _roster(stored.roster, edit)
    for game_id, game in edit.games.items():
        old = before[game_id]
        if game and not (old and old.seats == game.seats):
            check_different_people(game, roster)
    table = _table(stored, edit, games)
    reverse = Values(
        games=before,
        forgotten=_imported_revisions(before, edit.games),
        deleted=was_deleted,
        copies=_old_values(stored.copies(), edit.copies) if edit.copies else {},
        players=_old_values(stored.roster.players, edit.players),
        groups=_old_values(stored.roster.groups_ever, edit.groups),
        drafts=_old_drafts(stored.table, table, edit, games),
        current=None if edit.current is None else stored.table.game_id or NO_GAME,
        settings=edit.settings and stored.roster.settings,
    )
    return Outcome(games, deleted, roster, table, reverse)


def updated(values: Mapping[str, T], changed: Mapping[str, T | None]) -> dict[str, T]:
    return {key: value for key, value in {**values, **changed}.items() if value is not None}


def check_different_people(game: Game, roster: Roster) -> None:
    if twice := roster.seated_twice(game.seats):
        one, other = (roster.players[seat].name for seat in twice[:2])
        raise ChangeError(ChangeProblem.MERGED_SINCE, one=one, other=other)


def _old_values(values: Mapping[str, T], changed: Mapping[str, T | None]) -> dict[str, T | None]:
    return {key: values.get(key) for key in changed}


def _revised(before: Game | None, game: Game | None, edit: Edit) -> Game | None:
    """Give a changed game a new revision. Undo does too, or a backup would reverse the Undo."""
    if before is None or game is None:
        return game
    forgotten = set(edit.forgotten.get(game.id, ()))
    revisions = [r for r in revisions_of(before, game) if r not in forgotten]
    if edit.step and edit.step.kind is not StepKind.IMPORT:
        revisions.append(new_revision())
        game = replace(game, earlier_results=earlier_results(game, before))
    return replace(game, revisions=tuple(revisions))


def _imported_revisions(
    before: Mapping[str, Game | None], games: Mapping[str, Game | None]
) -> dict[str, tuple[str, ...]]:
    """The revisions that came from a file. Undo forgets them, so that it can be imported again."""
    imported = {}
    for game_id, game in games.items():
        if (old := before[game_id]) and game and game.revisions != old.revisions:
            imported[game_id] = tuple(sorted(set(game.revisions) - set(revisions_of(old))))
    return imported


def _into_deleted(edit: Edit, before: Mapping[str, Game | None]) -> dict[str, Deleted]:
    """The games that are being deleted, each with the revisions that it has by now."""
    return {
        game_id: replace(gone, game=game)
        for game_id, gone in edit.deleted.items()
        if isinstance(gone, Deleted) and (game := before.get(game_id)) and game == gone.game
    }


def _out_of_deleted(
    edit: Edit, was_deleted: Mapping[str, Deleted | Gone | None]
) -> dict[str, Game]:
    """A game comes back with all the revisions that it had in Recently deleted."""
    return {
        game_id: replace(game, revisions=revisions_of(gone.game, game))
        for game_id, gone in was_deleted.items()
        if isinstance(gone, Deleted) and (game := edit.games.get(game_id)) and game == gone.game
    }


def _roster(roster: Roster, edit: Edit) -> Roster:
    players = updated(roster.players, edit.players)
    for player in edit.bookkeeping.just_seated:
        players[player] = players.pop(player)
    declined = (*roster.declined_groups, edit.bookkeeping.declined_group)
    before = roster.groups_ever
    groups = {key: _revised_group(before.get(key), new, edit) for key, new in edit.groups.items()}
    return replace(
        roster.with_groups(groups),
        players=players,
        settings=edit.settings or roster.settings,
        last_backup=edit.bookkeeping.last_backup or roster.last_backup,
        declined_groups=tuple(filter(None, declined))[-DECLINED_GROUPS:],
    ).with_tokens()


def _revised_group(before: Group | None, group: Group | None, edit: Edit) -> Group | None:
    """Give a changed group a new revision, as `_revised` does a game."""
    if before and group and edit.step and edit.step.kind is not StepKind.IMPORT:
        return replace(group, revisions=(*before.revisions, new_revision()))
    return group


def _table(stored: StoreReader, edit: Edit, games: Mapping[str, Game | None]) -> Table:
    drafts = dict(edit.drafts)
    # An import or a choice of copies can put other cards in a round, so its drafts stand as given.
    is_merge = edit.step is not None and edit.step.kind in (StepKind.IMPORT, StepKind.CHOICE)
    for key, earlier in () if is_merge else edit.drafts.items():
        # Undo and Redo keep the cards tapped since, and add the hands of those who return.
        if earlier and (entry := stored.draft_and_game(key)) and entry[0].has_work:
            drafts[key] = entry[0].with_returning_hands(earlier, entry[1])
    table = stored.table.with_drafts(drafts)
    moved: dict[RoundKey, Draft | None] = {}
    for draft in table.drafts:
        if draft.game_id in games:
            game = games[draft.game_id]
            now = None
            if game and not draft.is_saved_in(game):
                now = draft.without_those_gone(game).updated_for(game)
            if now != draft:
                moved[draft.key] = now
    table = table.with_drafts(moved)
    if edit.current is not None:
        table = replace(table, game_id=edit.current or None, entering=False)
    if edit.bookkeeping.pooling:
        pooling = dict.fromkeys(table.pooling, True) | dict(edit.bookkeeping.pooling)
        table = replace(table, pooling=tuple(filter(pooling.get, pooling))[-POOLING_GAMES:])
    if edit.bookkeeping.by_points is not None:
        table = replace(table, by_points=edit.bookkeeping.by_points)
    if edit.bookkeeping.by_wins is not None:
        table = replace(table, by_wins=edit.bookkeeping.by_wins)
    if edit.bookkeeping.edition:
        table = replace(table, edition=edit.bookkeeping.edition)
    return table


def _old_drafts(
    before: Table, after: Table, edit: Edit, games: Mapping[str, Game | None]
) -> dict[RoundKey, Draft | None]:
    """The drafts for Undo to put back, with any that this edit has dropped or cut down."""
    drafts = {key: before.draft(key) for key in edit.drafts}
    for draft in before.half_entered:
        game, kept = games.get(draft.game_id), after.draft(draft.key)
        is_whole = kept is not None and set(draft.round.hands) <= set(kept.round.hands)
        if not (is_whole or (game and draft.is_saved_in(game))):
            drafts[draft.key] = draft
    return drafts
