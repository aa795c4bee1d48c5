"""Builds the edit that carries out an import's verdicts, or a choice between two copies."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import count

from dos_rules import Game
from dos_rules.scoring import PlayerId
from dos_storage.exchange.incoming import Incoming, Source
from dos_storage.formats.ancestry import Relation, copy_key, relation, revisions_of
from dos_storage.merge.comparing import Status, compare, keeping, taking
from dos_storage.merge.groups import take_groups
from dos_storage.merge.half_entered import DraftMerge, slot_of
from dos_storage.merge.matching import Known, Person
from dos_storage.merge.verdicts import Choice, Restored, Verdict, Wishes
from dos_storage.model.change import NO_GAME, Edit, Step, StepKind
from dos_storage.model.draft import Draft
from dos_storage.model.players import Roster, Settings
from dos_storage.model.table import Deleted, Gone
from dos_storage.reading.reader import StoreReader


class Restoring:
    """Collects the changes of one import, a game at a time."""

    def __init__(
        self,
        stored: StoreReader,
        ours: Mapping[str, Game],
        person: Person,
        incoming: Incoming,
        wishes: Wishes,
        now: datetime,
    ) -> None:
        """`ours` has every stored game that the file could have too."""
        self._stored, self._ours, self._person = stored, ours, person
        self._incoming, self._wishes, self._now = incoming, wishes, now
        self._is_backup = incoming.source is Source.BACKUP
        self._was_deleted = stored.ever_deleted()
        self._taken: dict[str, Game] = {}  # added, or with new contents
        self._known_better: dict[str, Game] = {}  # only their revisions change
        self._deleted: dict[str, Deleted | Gone | None] = {}
        self._conflicts: list[Game] = []
        self._drafts = DraftMerge(stored.table.half_entered)
        self._unchanged: dict[str, Game] = {}  # stored games to which the file's copy adds nothing

    @property
    def seated(self) -> set[PlayerId]:
        return {seat for game in (*self._taken.values(), *self._conflicts) for seat in game.seats}

    def carry_out(self, verdict: Verdict, match: Known | None) -> None:
        theirs, ours = verdict.game, verdict.stored
        if verdict.removes:
            drafts = (d for d in self._stored.table.half_entered if d.game_id == theirs.id)
            self._deleted[theirs.id] = Deleted(theirs, self._now, tuple(drafts))
        elif verdict.choice is Choice.TAKE and match and match.deleted:
            self._bring_back(theirs, match.deleted)
        elif verdict.adds:
            game_id = self._free_id(theirs.id)
            self._taken[game_id] = theirs if game_id == theirs.id else replace(theirs, id=game_id)
        elif ours and verdict.updates:
            self._taken[ours.id] = taking(theirs, ours, self._person)
            self._drafts.follow(ours, self._taken[ours.id])
        elif ours and verdict.choice is Choice.KEEP_BOTH:
            self._keep_copy(theirs, ours)
        elif ours and verdict.status is Status.OLDER:
            self._unchanged[ours.id] = ours
        elif ours and verdict.status is Status.HERE:
            self._unchanged[ours.id] = ours
            kept = keeping(theirs, ours, self._person)
            if (kept.revisions, kept.earlier_results) != (ours.revisions, ours.earlier_results):
                self._known_better[ours.id] = kept

    def remember(self, deleted: Deleted | Gone) -> None:
        """Note a backup's deletion of a game that this device has never had.

        A link may be anyone's, so it says nothing about which games this device wants.
        """
        if not (self._incoming.is_link or self._is_in_use(deleted.id)):
            self._deleted[deleted.id] = deleted

    def keep_copies(self, copies: Iterable[Game], our_ids: Mapping[str, str]) -> None:
        """Take over the copies that wait for a choice in a backup, unless it is made already."""
        for copy in copies:
            game_id = our_ids.get(copy.id, copy.id)
            ours = self._taken.get(game_id) or self._ours.get(game_id)
            if ours and compare(copy, ours, self._person, True) not in (Status.HERE, Status.OLDER):
                self._keep_copy(copy, ours)

    def edit(self, roster: Roster, tables: Iterable[Sequence[PlayerId]], result: Restored) -> Edit:
        """`roster` has the stored players and the file's, and `tables` each stored game's seats."""
        stored, taken, backup = self._stored, self._taken, self._incoming.backup
        roster = roster.with_each_seated_once([*tables, *(game.seats for game in taken.values())])
        if self._is_backup and stored.roster.settings == Settings():
            roster = replace(roster, settings=backup.roster.settings)
        players = {p.id: p for p in roster.players.values() if stored.roster.players.get(p.id) != p}
        roster, result.groups = take_groups(roster, backup.roster.groups.values())
        groups = {g.id: g for g in roster.groups.values() if stored.roster.groups.get(g.id) != g}
        result.new_players = sum(p.id not in stored.roster.players for p in roster.people)
        result.took_settings = roster.settings != stored.roster.settings
        games, removed = self._known_better | taken, [game.id for game in result.removed]
        copies = _copies(stored, {**self._ours, **games}, self._conflicts)
        self._offer_drafts(result)
        result.for_table, result.under_way = self._for_the_table(result)
        result.takes_table = bool(result.for_table) and (
            self._wishes.switch or not result.under_way
        )
        is_a_step = any(
            (taken, copies, players, self._deleted, self._drafts.changes, result.takes_table)
        )
        is_a_step |= result.took_settings or any(verdict.is_taken for verdict in result.groups)
        change = Edit(
            Step(StepKind.IMPORT, number=len(taken) or None) if is_a_step else None,
            games={**games, **dict.fromkeys(removed)},
            deleted=self._deleted,
            copies=copies,
            players=players,
            groups=groups,
            drafts=self._drafts.changes,
            current=NO_GAME if stored.table.game_id in removed else None,
            settings=roster.settings if result.took_settings else None,
        )
        if not (result.for_table and result.takes_table):
            return change
        # The game that makes way stays in History, even if it has only been set up.
        return replace(change, current=result.for_table.id)

    def _offer_drafts(self, result: Restored) -> None:
        backup = self._incoming.backup
        in_file = {game.id: game for game in backup.games} if backup.drafts else {}
        for draft in backup.drafts:
            if game := self._taken.get(draft.game_id) or self._unchanged.get(draft.game_id):
                self._drafts.offer(draft, in_file[game.id], game, self._wishes.drafts)
        result.drafts = self._drafts.verdicts
        conflicts = {game.id for game in self._conflicts}
        result.drafts_of_copies = [draft for draft in backup.drafts if draft.game_id in conflicts]

    def _for_the_table(self, result: Restored) -> tuple[Game | None, Game | None]:
        """A backup's newest game if it can be played on here, and any game that is in its way.

        A link to one game hands that game over, even if it is stored already or has not begun.
        A link to a period only fills History, as its sender is still keeping the score.
        """
        games, on_table = self._incoming.backup.games, self._stored.game
        newest = max(reversed(games), key=lambda game: game.started, default=None)
        if newest is None or newest.is_over or not self._is_backup:
            return None, None
        game = self._taken.get(newest.id)
        if self._incoming.is_link:
            game = (game or self._unchanged.get(newest.id)) if result.only_game else None
        elif newest.is_blank and not any(key.game_id == newest.id for key in self._drafts.changes):
            game = None  # on the table, an untouched game would appear in no list
        if game is None or game.is_over or (on_table and on_table.id == game.id):
            return None, None
        is_under_way = on_table and not on_table.is_over and on_table.id not in self._deleted
        return game, on_table if is_under_way else None

    def _bring_back(self, theirs: Game, deleted: Deleted | Gone) -> None:
        """A game comes back as the later of its two copies."""
        game = replace(theirs, id=deleted.id)
        if isinstance(deleted, Deleted):
            game = deleted.game
            self._drafts.bring_back(deleted.drafts)
            status = compare(theirs, game, self._person, self._is_backup)
            if status in (Status.LONGER, Status.CHANGED):
                game = taking(theirs, game, self._person)
            elif status is Status.CONFLICT:
                self._keep_copy(theirs, game)
            self._drafts.follow(deleted.game, game)
        self._taken[game.id], self._deleted[game.id] = game, None

    def _keep_copy(self, theirs: Game, ours: Game) -> None:
        revisions = theirs.revisions if theirs.id == ours.id else revisions_of(theirs)
        self._conflicts.append(replace(theirs, id=ours.id, revisions=revisions))

    def _is_in_use(self, game_id: str) -> bool:
        return any(game_id in ids for ids in (self._ours, self._taken, self._was_deleted))

    def _free_id(self, game_id: str) -> str:
        """A sheet's game can have the id of another that began the same way."""
        others = (f"{game_id}-{number}" for number in count(2))
        return next(i for ids in ([game_id], others) for i in ids if not self._is_in_use(i))


def plan_choice(
    stored: StoreReader,
    pairs: Sequence[tuple[Game, Game]],
    take_theirs: bool,
    their_drafts: Sequence[Draft] = (),
) -> Edit:
    """Settle conflicts. The chosen copy descends from both, so other devices take it unasked."""
    games: dict[str, Game] = {}
    drafts = DraftMerge(stored.table.half_entered)
    for ours, theirs in pairs:
        revisions = revisions_of(games.get(ours.id, ours), theirs)
        games[ours.id] = replace(theirs if take_theirs else ours, revisions=revisions)
        drafts.follow(ours, games[ours.id])
        for draft in their_drafts if take_theirs else ():
            if draft.game_id == ours.id:
                drafts.offer(draft, theirs, games[ours.id], {slot_of(draft): True})
    roster = stored.roster.with_each_seated_once(game.seats for game in games.values())
    first = pairs[0][0]
    return Edit(
        Step(StepKind.CHOICE, first.id, first.started)
        if len(games) == 1
        else Step(StepKind.CHOICE),
        games=games,
        copies=_copies(stored, games, []),
        players={p.id: p for p in roster.players.values() if stored.roster.players[p.id] != p},
        drafts=drafts.changes,
    )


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
