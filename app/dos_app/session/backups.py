"""Backups and restores, as the app asks for them."""

from dataclasses import replace
from datetime import timedelta
from itertools import islice

from dos_app.session.core import Core, verb
from dos_storage.backup import Backup, dump_backup, gather
from dos_storage.restore import Restored, restore
from dos_storage.sheet import dump_sheet


class Backups(Core):
    def backup_due(self, games: int) -> bool:
        """Whether this many games, or any game a month old, are in no backup."""
        last = self.roster.last_backup
        newest = islice(self.games(), games)
        fresh = [game for game in newest if last is None or game.started > last]
        return len(fresh) == games or any(
            self.now() - game.started > timedelta(days=30) for game in fresh
        )

    @verb
    def backup(self) -> bytes:
        # A verb, so that it waits for a restore under way. It needs no write to succeed.
        return dump_backup(gather(self._store, self.table))

    @verb
    def sheet(self) -> bytes:
        backup = gather(self._store, self.table)
        return dump_sheet(backup.games, backup.roster)

    @verb
    def note_backup(self) -> None:
        self._save_roster(replace(self.roster, last_backup=self.now().replace(microsecond=0)))

    @verb
    def restore(self, backup: Backup, replace_disagreeing: bool = False) -> Restored:
        store = self._writer()
        if self._table_unsaved:
            store.save_table(self.table)
            self._table_unsaved = None
        result = restore(store, backup, replace_disagreeing)
        self._load()
        return result
