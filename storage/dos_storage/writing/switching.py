"""Puts another game on the table."""

from dataclasses import replace

from dos_storage.model.change import Edit
from dos_storage.reading.reader import StoreReader


def put_on_table(stored: StoreReader, game_id: str, change: Edit) -> Edit:
    """Add the switch to an edit. The game that leaves stays in History, unless it is blank."""
    old = stored.game
    if old and old.id == game_id:
        return change
    has_work = old is not None and any(d.game_id == old.id for d in stored.table.half_entered)
    dropped = {old.id: None} if old and old.is_blank and not has_work else {}
    return replace(change, games={**dropped, **change.games}, current=game_id)
