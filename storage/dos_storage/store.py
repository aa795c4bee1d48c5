"""The one place that writes to the data folder."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any

from dos_rules import Game
from dos_rules.refusal import Refused, Why
from dos_storage import codec, tables
from dos_storage.change import Change, Kind, Step
from dos_storage.database import Tables
from dos_storage.fields import Json
from dos_storage.folder import Folder
from dos_storage.layout import Layout
from dos_storage.outcome import Outcome, outcome, updated
from dos_storage.problems import BadData, Notice, Trouble
from dos_storage.shelves import SHELF_NAME
from dos_storage.shelving import Shelving
from dos_storage.stored import Stored
from dos_storage.tables import Inventory

NewFiles = dict[str, bytes | None]


class Store:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._layout = Layout(folder)
        self._lock_error: OSError | None = None
        self.write_error: OSError | None = None  # why the latest taps are only in memory
        self.stored = Stored(self._layout)
        self.stored.refresh()
        self.stored.look_for_trouble()

    @contextmanager
    def locked(self) -> Iterator[Stored]:
        """The latest of what is stored, which no other process changes until the block ends."""
        with ExitStack() as stack:
            try:
                stack.enter_context(self._folder.lock())
                self._lock_error = None
            except OSError as error:  # reading still works, and `commit` will say so
                self._lock_error = error
            self.stored.refresh()
            try:
                yield self.stored
            except Refused:
                self._layout.files.check_reads()  # a failed read is then the real cause
                raise

    def commit(self, change: Change) -> None:
        """Store the whole change with its step, or raise and store none of it. Needs `locked`.

        The exception is a tap on the keypad, which waits in memory if it cannot be written.
        """
        files = self._layout.files
        files.check_reads()
        after = outcome(self.stored, change)
        shelving = Shelving(self._layout.shelves, after.roster, change.packed)
        try:
            is_import = change.step is not None and change.step.kind is Kind.IMPORT
            shelving.put(after.games, check=not is_import)  # an import has just been read
        except BadData as error:
            raise Refused(Why.WOULD_NOT_READ) from error
        new = self._new_files(change, after, shelving)
        files.check_reads()
        try:
            if new and self._lock_error:
                raise self._lock_error
            if new:
                files.write(new)
        except OSError as error:
            if change != Change(drafts=change.drafts, entering=change.entering):
                raise
            self._keep_waiting(change, error)
        else:
            self._written(new, after, shelving)
        self.stored.refresh()
        if change.games or change.dismissed:
            self.stored.look_for_trouble()

    def _new_files(self, change: Change, after: Outcome, shelving: Shelving) -> NewFiles:
        layout, stored = self._layout, self.stored

        # The table's own note of a shelf outlasts that shelf's absence.
        known: Mapping[str, str | None] = ChainMap[str, Any](
            shelving.places, layout.shelves.places, dict(layout.table.last.value.places)
        )

        def places(games: Iterable[str | None]) -> dict[str, str]:
            return {game: shelf for game in games if game and (shelf := known.get(game))}

        new: NewFiles = {}
        if _roster_differs(after, layout):
            new |= layout.players.replaced_by(tables.dump_roster(after.roster))
        shelves = shelving.files()
        new |= shelves | self._inventory(shelves, shelving.first_days(), change.dismissed)
        if change.deleted:
            deleted = updated(stored.deleted(), after.deleted)
            new |= layout.deleted.replaced_by(tables.dump_deleted(deleted))
        if change.copies:
            copies = updated(stored.copies(), change.copies)
            where = places(game.id for game in copies.values())
            new |= layout.copies.replaced_by(tables.dump_copies(copies, where))
        if change.step:
            where = places([*change.games, after.reverse.current, *_games_of(after.reverse)])
            new |= self._step(change.step, tables.dump_change(after.reverse, where, self._record))
        if new or after.table != stored.table or self.write_error:
            where = places([after.table.game_id, *(d.game_id for d in after.table.drafts)])
            new |= layout.table.replaced_by(tables.dump_table(after.table, where))
        return new

    def _record(self, game: Game) -> Json:
        """A stored game's record, which saves writing out all of its rounds again."""
        return self._layout.shelves.record(game.id) or codec.dump_game(game)

    def _inventory(
        self, shelves: NewFiles, first_days: Mapping[str, str], dismissed: tuple[str, ...]
    ) -> NewFiles:
        if not (shelves or dismissed):
            return {}
        file = self._layout.inventory
        old = file.latest()
        listed = set(old.shelves or self._layout.shelves.all())
        listed |= set(filter(SHELF_NAME.fullmatch, shelves))
        listed -= {*dismissed, *(name for name, data in shelves.items() if data is None)}
        days = {**self._layout.shelves.first_days, **old.first_days, **first_days}
        days = {shelf: day for shelf, day in days.items() if shelf in listed}
        new = Inventory(frozenset(listed), old.dismissed | set(dismissed), days)
        return {} if new == old else file.replaced_by(tables.dump_inventory(new))

    def _step(self, step: Step, reverse: Tables) -> NewFiles:
        layout, old = self._layout, self.stored.steps
        steps = old.with_step(step)
        kept = {other.id for other in steps.done + steps.undone}
        dropped = [
            layout.step(other).name for other in old.done + old.undone if other.id not in kept
        ]
        new = layout.step(step).replaced_by(reverse)
        return new | layout.steps.replaced_by(tables.dump_steps(steps)) | dict.fromkeys(dropped)

    def _keep_waiting(self, change: Change, error: OSError) -> None:
        waiting, table = self._layout.waiting, self.stored.table
        after = table.with_drafts(change.drafts, change.entering)
        drafts = {key: after.draft(key) for key in (*waiting.drafts, *change.drafts)}
        if opened := after.open_draft:  # it must come last
            drafts.pop(opened.key, None)
            drafts[opened.key] = opened
        self._layout.waiting = Change(drafts=drafts, entering=after.entering)
        self.write_error = error

    def _written(self, new: NewFiles, after: Outcome, shelving: Shelving) -> None:
        layout, shelves = self._layout, self._layout.shelves
        layout.waiting, self.write_error = Change(), None
        for game_id, game in after.games.items():
            if game and (shelf := shelving.places[game_id]):
                shelves.places[game_id] = shelf
                if game_id in shelving.records and all(played.id for played in game.rounds):
                    shelves.remember(shelving.records[game_id], game)
            else:
                shelves.places.pop(game_id, None)
        for name in new:
            if ".damaged-" in name:
                layout.files.notices[name] = Notice(name, Trouble.SET_ASIDE)


def _roster_differs(after: Outcome, layout: Layout) -> bool:
    old = layout.players.last.value
    return after.roster != old or list(after.roster.players) != list(old.players)


def _games_of(change: Change) -> list[str]:
    copies = (game.id for game in change.copies.values() if game)
    return [*(key.game_id for key in change.drafts), *copies]
