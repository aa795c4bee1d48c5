"""Backups and restores, as the app asks for them."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from dos_app.session.core import Core, verb
from dos_rules import Game
from dos_storage.backup import Backup, dump_backup, gather
from dos_storage.restore import Restored, restore
from dos_storage.sheet import dump_sheet


class Backups(Core):
    def backup_due(self, newest: Sequence[Game], most: int) -> bool:
        """Whether `most` of the newest games, or any a month old, are in no backup."""
        last = self.roster.last_backup
        fresh = [game for game in newest if last is None or game.started > last]
        month_ago = self.now() - timedelta(days=30)
        return len(fresh) >= most or any(game.started < month_ago for game in fresh)

    @verb
    def backup(self) -> bytes:
        # A verb, so that it waits for a restore under way. It needs no write to succeed.
        return dump_backup(gather(self._store, self.table))

    @verb
    def sheet(self) -> bytes:
        backup = gather(self._store, self.table)
        return dump_sheet(backup.games, backup.roster)

    @verb
    def note_backup(self, made: datetime) -> None:
        self._save_roster(replace(self.roster, last_backup=made.replace(microsecond=0)))

    @verb
    def restore(self, backup: Backup, replace_disagreeing: bool = False) -> Restored:
        store = self._writer()
        if self._table_unsaved:
            store.save_table(self.table)
            self._table_unsaved = None
        return restore(store, backup, replace_disagreeing)
