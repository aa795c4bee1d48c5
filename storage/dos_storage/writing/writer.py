"""The one place that writes to the data folder."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress

from dos_rules import Game
from dos_rules.errors import ChangeError, ChangeProblem
from dos_storage.disk.files import Transaction
from dos_storage.disk.folder import Folder
from dos_storage.disk.layout import Layout
from dos_storage.disk.shelves import Shelved
from dos_storage.disk.shelving import Shelving
from dos_storage.errors import DataError, FileProblem, FileWarning
from dos_storage.formats import documents
from dos_storage.formats.documents import Inventory
from dos_storage.formats.shelf_names import summary_name
from dos_storage.formats.upgrade import may_seat_twice
from dos_storage.model.change import Bookkeeping, Change, Edit, KeypadTap, Step, StepKind, Values
from dos_storage.model.players import Roster
from dos_storage.model.table import Deleted, Gone, Table
from dos_storage.reading.reader import StoreReader
from dos_storage.work import Work
from dos_storage.writing.outcome import outcome, updated


class StoreWriter:
    """Commits changes, and owns the reader that shows them."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._layout = Layout(folder)
        self._lock_error: OSError | None = None
        self.write_error: OSError | None = None  # why the latest taps are only in memory
        self.stored = StoreReader(self._layout)
        self.stored.refresh()
        self.stored.look_for_problems()

    @contextmanager
    def locked(self) -> Iterator[StoreReader]:
        """The latest of what is stored, which no other process changes until the block ends."""
        with ExitStack() as stack:
            try:
                stack.enter_context(self._folder.lock())
                self._lock_error = None
            except OSError as error:  # reading still works, and `commit` will raise it
                self._lock_error = error
            self.stored.refresh()
            try:
                yield self.stored
            except ChangeError:
                self._layout.files.check_reads()  # a failed read is then the real cause
                raise

    def commit(self, change: Change) -> None:
        """Store the whole change, or raise and store none of it. Call this inside `locked`.

        The exception is a tap on the keypad, which waits in memory if it cannot be written.
        """
        self._layout.files.check_reads()
        match change:
            case KeypadTap():
                self._commit_tap(change)
            case Bookkeeping():
                self._commit_edit(Edit(bookkeeping=change))
            case Edit():
                self._commit_edit(change)

    def store_summaries(self) -> Work[None]:
        """Store the summaries that had to be made, so that the next start need not make them."""
        with suppress(OSError):  # they only save time
            for name, data in self._layout.summaries.take_unstored():
                with self._folder.lock():
                    self._folder.write(name, data)
                yield 1

    def _commit_tap(self, tap: KeypadTap) -> None:
        transaction = Transaction(self._layout.files)
        self._put_table(transaction, self.stored.table.with_open(tap.draft))
        try:
            self._write(transaction)
        except OSError as error:
            key = tap.draft.key if tap.draft else None
            self._layout.waiting.pop(key, None)  # the latest tap must come last
            self._layout.waiting[key], self.write_error = tap, error
            self.stored.refresh()
        else:
            self.stored.refresh_drafts()

    def _commit_edit(self, edit: Edit) -> None:
        layout, transaction = self._layout, Transaction(self._layout.files)
        found = (layout.shelves.find(game) for game in edit.games if game != edit.new_game)
        old = {shelved.game.id: shelved for shelved in found if shelved}
        # An undo step can name a shelf that a game has left since. Finding the game corrects that,
        # before the table's file repeats the name.
        for game in {edit.current, *(key.game_id for key in edit.drafts)}.difference(edit.games):
            if game:
                layout.shelves.find(game)
        after = outcome(self.stored, edit, {game: shelved.game for game, shelved in old.items()})
        shelving = Shelving(layout.shelves, transaction, after.roster)
        shelving.add_shelves(edit.new_shelves)
        try:
            is_import = edit.step is not None and edit.step.kind is StepKind.IMPORT
            shelving.put(after.games, old, check=not is_import)  # an import has just been checked
        except DataError as error:
            raise ChangeError(ChangeProblem.WOULD_NOT_READ) from error
        layout.shelves.places |= shelving.places

        self._put_roster(transaction, after.roster)
        self._put_inventory(transaction, shelving.first_days(), edit, after.roster)
        self._put_deleted(transaction, after.deleted)
        self._put_copies(transaction, edit.copies)
        if edit.step:
            self._put_step(transaction, edit.step, after.reverse, old)
        if edit.games or after.table != self.stored.table or self.write_error:
            self._put_table(transaction, after.table)
        self._write(transaction)

        for shelved in shelving.shelved:
            if all(played.id for played in shelved.game.rounds):  # or reading would add the ids
                layout.shelves.remember(shelved)
        self.stored.refresh()
        if edit.games or edit.players or edit.bookkeeping.dismissed:
            self.stored.look_for_problems()

    def _write(self, transaction: Transaction) -> None:
        files, new = self._layout.files, transaction.contents()
        files.check_reads()
        if new and self._lock_error:
            raise self._lock_error
        if new:
            files.write(new)
        self._layout.waiting, self.write_error = {}, None
        files.warnings |= {
            n: FileWarning(n, FileProblem.SET_ASIDE) for n in new if ".damaged-" in n
        }

    def _places(self, games: Iterable[str | None]) -> dict[str, str]:
        """The shelves of these games, to store beside their ids so that they need no search."""
        # Keep the shelf's name while its file is missing, so that the app can say which is gone.
        places, earlier = self._layout.shelves.places, self._layout.table.last.value.places
        found = {game: places.get(game) or earlier.get(game) for game in games if game}
        return {game: shelf for game, shelf in found.items() if shelf}

    def _put_table(self, transaction: Transaction, table: Table) -> None:
        places = self._places([table.game_id, *(draft.game_id for draft in table.drafts)])
        transaction.replace(self._layout.table, documents.dump_table(table, places))

    def _put_roster(self, transaction: Transaction, roster: Roster) -> None:
        file = self._layout.players.last
        old, is_unchecked = file.value, may_seat_twice(file.database, file.value)
        if roster != old or list(roster.players) != list(old.players) or is_unchecked:
            transaction.replace(self._layout.players, documents.dump_roster(roster))

    def _put_inventory(
        self,
        transaction: Transaction,
        first_days: Mapping[str, str | None],
        edit: Edit,
        roster: Roster,
    ) -> None:
        file, shelves = self._layout.inventory, self._layout.shelves
        dismissed = set(edit.bookkeeping.dismissed)
        if not (first_days or dismissed or edit.players):
            return
        old = file.latest()
        emptied = {shelf for shelf, day in first_days.items() if day is None}
        transaction.put(dict.fromkeys(map(summary_name, emptied)))
        listed = {*(old.shelves or shelves.all()), *first_days} - emptied - dismissed
        days = updated({**shelves.first_days, **old.first_days}, first_days)
        days = {shelf: day for shelf, day in days.items() if shelf in listed}
        new = Inventory(frozenset(listed), old.dismissed | dismissed, days, len(roster.players))
        if new != old:
            transaction.replace(file, documents.dump_inventory(new))

    def _put_deleted(
        self, transaction: Transaction, changed: Mapping[str, Deleted | Gone | None]
    ) -> None:
        if changed:
            deleted = transaction.open(self._layout.deleted).table("deleted")
            deleted.remove(lambda record: (record.get("game") or record)["id"] in changed)
            deleted.insert_multiple(
                map(documents.dump_deleted_game, filter(None, changed.values()))
            )

    def _put_copies(self, transaction: Transaction, changed: Mapping[str, Game | None]) -> None:
        if changed:
            copies = updated(self.stored.copies(), changed)
            places = self._places(game.id for game in copies.values())
            transaction.replace(self._layout.copies, documents.dump_copies(copies, places))

    def _put_step(
        self, transaction: Transaction, step: Step, reverse: Values, old: Mapping[str, Shelved]
    ) -> None:
        layout, before = self._layout, self.stored.steps
        steps = before.with_step(step)
        dropped = {*before.done, *before.undone} - {*steps.done, *steps.undone}
        transaction.put(dict.fromkeys(layout.step(other).name for other in dropped))
        transaction.replace(layout.steps, documents.dump_steps(steps))
        copies = (game.id for game in reverse.copies.values() if game)
        drafts = (key.game_id for key in reverse.drafts)
        places = self._places([*reverse.games, reverse.current, *drafts, *copies])
        # A stored game's own record saves writing out all of its rounds again.
        records = {game_id: shelved.record for game_id, shelved in old.items()}
        transaction.replace(layout.step(step), documents.dump_change(reverse, places, records))
