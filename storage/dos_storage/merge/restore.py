"""Works out the edit that merges a checked backup into what is stored. It removes no game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from dos_rules import Game
from dos_storage.exchange.backup import Backup
from dos_storage.formats.ancestry import (
    Relation,
    continues,
    copy_key,
    is_unedited_import,
    new_revision,
    relation,
    revisions_of,
)
from dos_storage.model.change import Edit, Step, StepKind
from dos_storage.model.draft import Draft, RoundKey
from dos_storage.model.ids import new_id
from dos_storage.model.players import Roster, Settings
from dos_storage.reading.reader import StoreReader
from dos_storage.work import Work
from dos_storage.writing.switching import put_on_table


@dataclass
class Restored:
    """What became of each game in a file. The lists hold the file's copies."""

    added: list[Game] = field(default_factory=list)
    extended: list[Game] = field(default_factory=list)  # it had later rounds
    corrected: list[Game] = field(default_factory=list)  # it had other later changes
    replaced: list[Game] = field(default_factory=list)
    older: list[Game] = field(default_factory=list)  # the stored one was corrected since
    conflicts: list[Game] = field(default_factory=list)  # both are kept
    skipped: int = 0
    deleted: int = 0  # a sheet's, which stay in Recently deleted
    lookalikes: int = 0  # of the added ones: the same scores are here, under another date
    replaced_sheet_games: int = 0  # of the added ones: each takes the place of a sheet's copy
    new_players: int = 0
    took_settings: bool = False


def plan_restore(
    stored: StoreReader,
    backup: Backup,
    people: Roster,
    ours: Mapping[str, Game],
    result: Restored,
    take_theirs: bool,
) -> Work[Edit]:
    """Merge the file's games with `ours`, the stored copies of them.

    `people` has both the stored players and the file's. With `take_theirs`, the file's copy also
    wins where it is older or in conflict.
    """
    deleted = stored.deleted()
    games: dict[str, Game] = {}
    taken: dict[str, Game] = {}  # those whose contents change
    for number, theirs in enumerate(backup.games):
        yield number / len(backup.games)
        if old := ours.get(theirs.id):
            game = _merged(old, theirs, take_theirs, result)
        else:
            result.added.append(theirs)
            game = theirs
            if gone := deleted.get(theirs.id):  # it may have rounds that the file lacks
                merging = Restored()
                game = _merged(gone.game, theirs, take_theirs, merging)
                result.conflicts += merging.conflicts
        if game != old:
            games[game.id] = taken[game.id] = game
        elif game.revisions != old.revisions:
            games[game.id] = game
    copies = _copies(stored, {**ours, **games}, result.conflicts)
    roster = _seated_once(people, [*taken.values(), *result.conflicts])
    if stored.roster.settings == Settings():
        roster = replace(roster, settings=backup.roster.settings)
    players = {p.id: p for p in roster.players.values() if stored.roster.players.get(p.id) != p}
    result.new_players = sum(p.id not in stored.roster.players for p in roster.people)
    result.took_settings = roster.settings != stored.roster.settings
    undeleted = [deleted[game_id] for game_id in taken if game_id in deleted]
    drafts = _drafts(stored, [*chain(*(gone.drafts for gone in undeleted)), *backup.drafts], taken)
    step = Step(StepKind.IMPORT, number=len(taken) or None)
    change = Edit(
        step if taken or copies or players or result.took_settings else None,
        games=games,
        deleted=dict.fromkeys(gone.game.id for gone in undeleted),
        copies=copies,
        players=players,
        drafts=drafts,
        settings=roster.settings if result.took_settings else None,
    )
    newest = max(reversed(backup.games), key=lambda game: game.started, default=None)
    in_progress = stored.game is not None and not stored.game.is_over
    game_to_open = taken.get(newest.id) if newest and not in_progress else None
    if game_to_open and not game_to_open.is_over:
        has_draft = any(key.game_id == game_to_open.id for key in drafts)
        if has_draft or not game_to_open.is_blank:  # on the table, a blank one is in no list
            change = put_on_table(stored, game_to_open.id, change)
    return change


def plan_choice(stored: StoreReader, pairs: Sequence[tuple[Game, Game]], take_theirs: bool) -> Edit:
    """Settle conflicts. The chosen copy descends from both, so other devices take it unasked."""
    games: dict[str, Game] = {}
    for ours, theirs in pairs:
        revisions = revisions_of(games.get(ours.id, ours), theirs)
        games[ours.id] = replace(theirs if take_theirs else ours, revisions=revisions)
    roster = _seated_once(stored.roster, list(games.values()))
    first = pairs[0][0]
    return Edit(
        Step(StepKind.CHOICE, first.id, first.started)
        if len(games) == 1
        else Step(StepKind.CHOICE),
        games=games,
        copies=_copies(stored, games, []),
        players={p.id: p for p in roster.players.values() if stored.roster.players[p.id] != p},
        drafts=_drafts(stored, [], games),
    )


def _merged(ours: Game, theirs: Game, take_theirs: bool, result: Restored) -> Game:
    found = relation(theirs, ours)
    if found is Relation.SHORTER or (found is Relation.SAME and not theirs.revisions):
        result.skipped += 1
        return ours
    both = revisions_of(ours, theirs)
    if found is Relation.SAME:
        result.skipped += 1
        return replace(ours, revisions=both)
    if found is Relation.NEWER:
        is_longer = continues(theirs, ours) or is_unedited_import(theirs)
        (result.extended if is_longer else result.corrected).append(theirs)
    elif take_theirs:
        result.replaced.append(theirs)
    else:
        (result.older if found is Relation.OLDER else result.conflicts).append(theirs)
        return ours
    if not theirs.revisions or is_unedited_import(theirs):
        theirs = _with_our_note_and_ids(theirs, ours)
    # Other contents must never have the same revisions as a copy that is still somewhere.
    is_known = found is not Relation.NEWER or both == revisions_of(ours)
    return replace(theirs, revisions=(*both, new_revision()) if is_known else both)


def _with_our_note_and_ids(theirs: Game, ours: Game) -> Game:
    """Keep the stored note and round ids, which a sheet's copy or a hand-written one lacks."""
    rounds = []
    for our, their in zip(ours.rounds, theirs.rounds, strict=False):
        if not our.scores_as(their):
            break
        rounds.append(replace(their, id=our.id))
    rounds += [replace(later, id=new_id("r", 4)) for later in theirs.rounds[len(rounds) :]]
    return replace(theirs, rounds=tuple(rounds), note=theirs.note or ours.note)


def _copies(stored: StoreReader, games: dict[str, Game], new: list[Game]) -> dict[str, Game | None]:
    """Keep the new conflicts, and drop each kept copy that a later one now covers."""
    kept = stored.copies()
    changed: dict[str, Game | None] = {}
    for key, copy in kept.items():
        later = [game for game in new if game.id == copy.id and copy_key(game) != key]
        ours = games.get(copy.id)
        settled = ours is not None and (
            set(revisions_of(copy)) < set(ours.revisions)
            or relation(copy, ours) in (Relation.SAME, Relation.SHORTER)
        )
        if settled or any(set(revisions_of(copy)) < set(game.revisions) for game in later):
            changed[key] = None
    for game in new:
        old = kept.get(key := copy_key(game))
        if old is None:
            changed[key] = game
        elif (both := revisions_of(old, game)) != revisions_of(old):
            changed[key] = replace(game, revisions=both)
    return changed


def _seated_once(roster: Roster, games: list[Game]) -> Roster:
    for game in games:
        # Two who shared a table are two people, whatever was merged before.
        if twice := roster.seated_twice(game.seats):
            parted = [replace(roster.players[seat], merged_into=None) for seat in twice]
            roster = roster.with_players(parted)
    return roster


def _drafts(
    stored: StoreReader, incoming: list[Draft], games: dict[str, Game]
) -> dict[RoundKey, Draft | None]:
    """Merge the half-entered rounds. Where both have one for the same round, ours stays."""
    drafts: dict[RoundKey, Draft | None] = {}
    ours = []
    for draft in stored.table.half_entered:
        if game := games.get(draft.game_id):
            matched = draft.matched_to(game)
            if matched.key != draft.key:
                drafts |= {draft.key: None, matched.key: matched}
            if placed := matched.updated_for(game):
                ours.append(placed)
    for draft in incoming:
        game = games.get(draft.game_id)
        placed = draft.updated_for(game) if game else None
        if placed and all((d.game_id, d.index) != (placed.game_id, placed.index) for d in ours):
            drafts[placed.key] = placed
            ours.append(placed)
    return drafts
