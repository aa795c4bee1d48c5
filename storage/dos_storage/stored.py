"""The read side of the data folder. Nothing here can change a file, so a watcher may hold it."""

from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date

from dos_rules import Game
from dos_rules.refusal import Refused, Why
from dos_storage.change import Change, Step, Steps
from dos_storage.draft import Draft, RoundKey
from dos_storage.layout import Layout, is_stray_shelf
from dos_storage.model import Deleted, Player, Roster, Table
from dos_storage.problems import CannotRead, Notice, Trouble
from dos_storage.shelves import SHELF_NAME, SHELF_SIZE, Listed


class Stored:
    """What cannot be read is left out or shown as last seen, with a notice."""

    def __init__(self, layout: Layout) -> None:
        self.table = Table()
        self.steps = Steps()
        self.game: Game | None = None  # on the scoreboard
        self._layout = layout
        self._table_data: bytes | None = None
        self._searched_for_names = False
        self._shelves: list[str] = []
        self._roster = self._listed = Roster()
        self._named = 0

    @property
    def roster(self) -> Roster:
        """With any player whom only the games still name."""
        roster, names = self._layout.players.last.value, self._layout.shelves.names
        if roster is not self._listed or len(names) != self._named:  # it is asked for very often
            lost = [Player(p, name) for p, name in names.items() if p not in roster.players]
            self._roster = roster.with_players(lost).with_tokens() if lost else roster
            self._listed, self._named = roster, len(names)
        return self._roster

    @property
    def version(self) -> object:
        """Differs whenever a list of games or a player's record may be out of date."""
        layout = self._layout
        unlisted = self.game is None or self.game.is_blank
        unread = [n for n in self.notices if n.trouble is Trouble.UNREADABLE]
        files = (layout.steps.last.data, layout.players.last.value.players, self._shelves)
        return *files, self.table.game_id, unlisted, unread

    @property
    def version_of_past(self) -> object:
        """Like `version`, but the same while only the game on the table changes."""
        on_table = self.table.game_id
        others = (step.id for step in reversed(self.steps.done) if step.game_id != on_table)
        return on_table, next(others, None), len(self._shelves), len(self.notices)

    @property
    def notices(self) -> list[Notice]:
        return list(self._layout.files.notices.values())

    def refresh(self) -> None:
        """Read again what every tap needs."""
        layout, files = self._layout, self._layout.files
        files.refresh()
        players = layout.players.last.data
        layout.players.latest()
        if layout.players.last.data != players:
            layout.shelves.names.clear()
        self.steps = layout.steps.latest()
        self.table = self._read_table()
        if not (layout.players.last.value.players or self._searched_for_names or files.failure):
            deque(self.games(), maxlen=0)  # the list is lost or new: the games still hold the names
            self._searched_for_names = files.failure is None
        # A change that needs the game reads it itself, so an unreadable one holds up no other.
        with files.optional_reads():
            self.game = self.find(self.table.game_id) if self.table.game_id else None
        if self.game:
            self.table = _without_saved_drafts(self.table, self.game)

    def look_for_trouble(self) -> None:
        """Notice missing and stray shelves, and try again what could not be read."""
        files, inventory = self._layout.files, self._layout.inventory.latest()
        with suppress(CannotRead):
            names = files.names()
            shelves, self._shelves = self._shelves, sorted(filter(SHELF_NAME.fullmatch, names))
            if shelves != self._shelves and self.table.game_id and self.game is None:
                self._table_data = None  # its shelf may be back, so look for the game again
                self.refresh()
            copies = filter(is_stray_shelf, names.difference(self._shelves))
            expected = inventory.shelves | self._shelves_of_table()
            found = {Notice(name, Trouble.MISSING) for name in expected - names}
            found |= {Notice(name, Trouble.STRAY) for name in copies}
            for notice in self.notices:
                if notice.trouble in (Trouble.MISSING, Trouble.STRAY):
                    del files.notices[notice.file]
                elif notice.trouble is Trouble.UNREADABLE:
                    with suppress(CannotRead):
                        files.read(notice.file)
            for notice in sorted(found, key=lambda notice: notice.file):
                if notice.file not in inventory.dismissed:
                    files.notices[notice.file] = notice

    def find(self, game_id: str) -> Game | None:
        """A game that has been listed, or that the table, a step or a conflict names."""
        unshelved = self.table.unshelved
        try:
            game = self._layout.shelves.get(game_id)
        except CannotRead:
            return self.game if self.game and self.game.id == game_id else None
        return game or (unshelved if unshelved and unshelved.id == game_id else None)

    def entry(self, key: RoundKey) -> tuple[Draft, Game] | None:
        """A half-entered round, with its game."""
        draft = self.table.draft(key)
        game = self.find(key.game_id) if draft else None
        draft = draft.updated_for(game) if draft and game else None
        return (draft, game) if draft and game else None

    def listing(self, until: date = date.max) -> Iterator[Listed]:
        """Newest first, read as it is asked for. The game on the table joins once it has begun.

        Games that began after `until` may be left out.
        """
        first_days = self._layout.inventory.last.value.first_days
        shelved = self._layout.shelves.newest_first(until, first_days)
        blank = self.game.id if self.game and self.game.is_blank else None
        return (listed for listed in shelved if listed.id != blank)

    def games(self) -> Iterator[Game]:
        return (listed.game for listed in self.listing() if listed.game)

    def games_as_of_now(self) -> Iterator[Game]:
        """Like `games`, but what changes after this call does not show in it."""
        try:
            shelved = self._layout.shelves.as_of_now().newest_first(date.max, {})
        except CannotRead:
            return iter(())
        blank = self.game.id if self.game and self.game.is_blank else None
        return (listed.game for listed in shelved if listed.id != blank and listed.game)

    def has_games(self) -> bool:
        return self.game is not None or next(self.listing(), None) is not None

    def max_games(self) -> int:
        """No more than this many are stored. It opens no file."""
        return len(self._shelves) * SHELF_SIZE

    def deleted(self) -> Mapping[str, Deleted]:
        return self._layout.deleted.latest()

    def copies(self) -> Mapping[str, Game]:
        """Other devices' copies that conflict with the stored games, until the user picks."""
        placed = self._layout.copies.latest()
        for game_id, shelf in placed.places.items():
            self._layout.shelves.places.setdefault(game_id, shelf)
        return placed.value

    def reverse_of(self, step: Step) -> Change:
        """The change that undoes this step, or redoes it."""
        placed = self._layout.step(step).latest()
        if placed is None:
            raise Refused(Why.STEP_LOST)
        self._layout.shelves.places.update(placed.places)
        return replace(placed.value, step=step)

    def stray_shelf(self, notice: Notice) -> bytes:
        """Raises `CannotRead`."""
        return self._layout.files.read(notice.file) or b""

    def _read_table(self) -> Table:
        file, waiting = self._layout.table, self._layout.waiting
        placed = file.latest()
        if file.last.data != self._table_data:
            self._table_data = file.last.data
            self._layout.shelves.places.update(placed.places)
        table = self.table = placed.value
        if file.last.data is None or file.last.trouble:
            self.game = None
            newest = next(self.games(), None)
            table = Table(newest.id if newest and not newest.is_over else None)
        if not all(draft.round.id for draft in table.drafts):
            table = replace(table, drafts=tuple(map(self._with_id, table.drafts)))
        if waiting.drafts or waiting.entering is not None:
            table = table.with_drafts(waiting.drafts, waiting.entering)
        return table

    def _with_id(self, draft: Draft) -> Draft:
        """Format 1 had none."""
        game = None if draft.round.id else self.find(draft.game_id)
        return draft.matched_to(game) if game else draft

    def _shelves_of_table(self) -> set[str]:
        """Format 1 has no inventory. It also chose the shelf of a new game before making it."""
        placed = self._layout.table.last.value
        return set() if placed.value.unshelved else set(placed.places.values())


def _without_saved_drafts(table: Table, game: Game) -> Table:
    """In format 1, a crash could leave a draft behind after its round was saved."""
    saved = [d for d in table.drafts if d.game_id == game.id and d.is_saved_in(game)]
    return table.with_drafts(dict.fromkeys(draft.key for draft in saved)) if saved else table
