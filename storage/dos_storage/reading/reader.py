"""The read side of the data folder. Nothing here can change a file, so a watcher may hold it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date, timedelta
from typing import TYPE_CHECKING

from dos_rules import Game
from dos_rules.errors import ChangeError, ChangeProblem
from dos_rules.scoring import PlayerId
from dos_storage.disk.layout import Layout, is_stray_shelf
from dos_storage.disk.shelves import SHELF_SIZE, Listed
from dos_storage.errors import CannotRead, FileProblem, FileWarning
from dos_storage.formats.fields import FIRST_YEAR
from dos_storage.formats.shelf_names import SHELF_NAME
from dos_storage.formats.upgrade import may_seat_twice
from dos_storage.model.change import Edit, Step, Steps
from dos_storage.model.draft import Draft, RoundKey
from dos_storage.model.players import Player, Roster
from dos_storage.model.table import Deleted, Gone, Table
from dos_storage.work import Work

if TYPE_CHECKING:
    from dos_rules.statistics.summary import GameSummary


class StoreReader:
    """Answers questions about what is stored. No answer depends on what was asked before.

    Only `warnings` grows as more files are read, since damage shows only when a file is opened.

    The attributes are values from the last `refresh`, and screens may use them as they draw. The
    methods may read files. What cannot be read is left out, or shown as last seen, with a warning.
    """

    def __init__(self, layout: Layout) -> None:
        self.roster = Roster()
        self.table = Table()
        self.steps = Steps()
        self.game: Game | None = None  # on the scoreboard
        self._layout = layout
        self._shelves: list[str] = []
        self._shelves_stamp = 0  # a sync tool can change a shelf and no other file
        self._roster_from: object = None
        self._mended: tuple[Roster, Roster] | None = None  # an old list of players, and as mended

    @property
    def version(self) -> object:
        """Differs whenever a list of games or a player's record may be out of date."""
        unlisted = self.game is None or self.game.is_blank
        unread = [n for n in self.warnings if n.problem is FileProblem.UNREADABLE]
        files = (self._layout.steps.last.data, self.roster.players, self._shelves)
        return *files, self.roster.groups, self._shelves_stamp, self.table.game_id, unlisted, unread

    @property
    def version_of_past(self) -> object:
        """Like `version`, but the same while only the game on the table changes."""
        on_table = self.table.game_id
        others = (step.id for step in reversed(self.steps.done) if step.game_id != on_table)
        return on_table, next(others, None), len(self._shelves), len(self.warnings)

    @property
    def warnings(self) -> list[FileWarning]:
        """The problems that have been met in the files read so far."""
        return list(self._layout.files.warnings.values())

    def refresh(self) -> None:
        """Read again what every tap needs."""
        layout, files = self._layout, self._layout.files
        files.refresh()
        layout.shelves.refresh()
        layout.players.latest()
        self.steps = layout.steps.latest()
        self.table = self._read_table()
        # A change that needs the game reads it itself, so an unreadable one holds up no other.
        with files.optional_reads():
            self.game = self.find(self.table.game_id) if self.table.game_id else None
        if self.game:
            self.table = _without_saved_drafts(self.table, self.game)
        self._read_roster()

    def refresh_drafts(self) -> None:
        """A quicker `refresh`, for a writer that has changed only a draft since the last one."""
        table = self._read_table()
        self.table = _without_saved_drafts(table, self.game) if self.game else table

    def look_for_problems(self) -> None:
        """Warn of missing and stray shelves, and try again what could not be read."""
        files, inventory = self._layout.files, self._layout.inventory.latest()
        with suppress(CannotRead):
            names = files.names()
            self._shelves = sorted(filter(SHELF_NAME.fullmatch, names))
            self._shelves_stamp = hash((*map(files.stamp, self._shelves),))
            copies = filter(is_stray_shelf, names.difference(self._shelves))
            expected = inventory.shelves.union(self._layout.table.last.value.places.values())
            found = {FileWarning(name, FileProblem.MISSING) for name in expected - names}
            found |= {FileWarning(name, FileProblem.STRAY) for name in copies}
            for warning in self.warnings:
                if warning.problem in (FileProblem.MISSING, FileProblem.STRAY):
                    del files.warnings[warning.file]
                elif warning.problem is FileProblem.UNREADABLE:
                    with suppress(CannotRead):
                        files.read(warning.file)
            for warning in sorted(found, key=lambda warning: warning.file):
                if warning.file not in inventory.dismissed:
                    files.warnings[warning.file] = warning
        self._read_roster()

    def find(self, game_id: str) -> Game | None:
        """Any stored game, other than a deleted one."""
        try:
            shelved = self._layout.shelves.find(game_id)
        except CannotRead:
            return self.game if self.game and self.game.id == game_id else None
        return shelved.game if shelved else None

    def draft_and_game(self, key: RoundKey) -> tuple[Draft, Game] | None:
        """A round that is being entered, with its game."""
        draft = self.table.draft(key)
        game = self.find(key.game_id) if draft else None
        draft = draft.updated_for(game) if draft and game else None
        return (draft, game) if draft and game else None

    def listing(self, until: date = date.max) -> Iterator[Listed]:
        """The games, newest first, read as they are asked for.

        The game on the table joins once it has begun. Games after `until` may be left out.
        """
        return self._begun(self._all_games(until))

    def games(self) -> Iterator[Game]:
        return (listed.game for listed in self.listing() if listed.game)

    def summaries(self, first: date = date.min, last: date = date.max) -> "Work[list[GameSummary]]":
        """The games that `listing` has, but oldest first and as their summaries.

        It has all the games of those days, and may have others.
        """
        first_days, shelves = self._layout.inventory.last.value.first_days, []
        # A shelf is named by the time in UTC, where it may still have been the day before.
        earliest = f"games-{max(first, date(FIRST_YEAR, 1, 2)) - timedelta(days=1):%Y%m%d}"
        latest = last.isoformat()
        with suppress(CannotRead):
            named = self._layout.shelves.all()
            shelves = [s for s in named if s >= earliest and first_days.get(s, "") <= latest]
        games = yield from self._layout.summaries.on(shelves)
        blank = self.game.id if self.game and self.game.is_blank else None
        return [game for game in games if game.id != blank] if blank else games

    def listing_as_of_now(self) -> Iterator[Listed]:
        """Like `listing`, but what changes after this call does not show in it."""
        with suppress(CannotRead):
            return self._begun(self._layout.shelves.as_of_now().newest_first(date.max, {}))
        return iter(())

    def has_games(self) -> bool:
        return self.game is not None or next(self.listing(), None) is not None

    def max_games(self) -> int:
        """No more than this many are stored. It opens no file."""
        return len(self._shelves) * SHELF_SIZE

    def deleted(self) -> Mapping[str, Deleted]:
        """The games in Recently deleted."""
        return {key: one for key, one in self.ever_deleted().items() if isinstance(one, Deleted)}

    def ever_deleted(self) -> Mapping[str, Deleted | Gone]:
        return self._layout.deleted.latest()

    def copies(self) -> Mapping[str, Game]:
        """Other devices' copies that conflict with the stored games, until the user picks."""
        copies, places = self._layout.copies.latest()
        for game_id, shelf in places.items():
            self._layout.shelves.places.setdefault(game_id, shelf)
        return copies

    def reverse_of(self, step: Step) -> Edit:
        """The edit that undoes this step, or redoes it."""
        placed = self._layout.step(step).latest()
        if placed is None:
            raise ChangeError(ChangeProblem.STEP_LOST)
        for game_id, shelf in placed.places.items():  # a game may have moved since the step
            self._layout.shelves.places.setdefault(game_id, shelf)
        return Edit(step, **vars(placed.value))

    def stray_shelf(self, warning: FileWarning) -> bytes:
        """The bytes of the stray shelf that a warning names. Raises `CannotRead`."""
        return self._layout.files.read(warning.file) or b""

    def _all_games(self, until: date = date.max) -> Iterator[Listed]:
        first_days = self._layout.inventory.last.value.first_days
        return self._layout.shelves.newest_first(until, first_days)

    def _begun(self, games: Iterator[Listed]) -> Iterator[Listed]:
        blank = self.game.id if self.game and self.game.is_blank else None
        return (listed for listed in games if listed.id != blank)

    def _read_table(self) -> Table:
        file = self._layout.table
        table, places = file.latest()
        self._layout.shelves.places.update(places)
        if file.last.data is None or file.last.problem:  # carry on with an unfinished game
            newest = next(filter(None, (listed.game for listed in self._all_games())), None)
            table = Table(newest.id if newest and not newest.is_over else None)
        for tap in self._layout.waiting.values():
            table = table.with_open(tap.draft)
        return table

    def _listed_players(self) -> Roster:
        """The list of players. An old version's is mended once, by looking at every game."""
        file = self._layout.players.last
        if not may_seat_twice(file.database, file.value):
            return file.value
        if self._mended is None or self._mended[0] is not file.value:
            tables = []
            with self._layout.files.optional_reads():
                tables = [listed.seats for listed in self._all_games()]
            self._mended = file.value, file.value.with_each_seated_once(tables)
        return self._mended[1]

    def _read_roster(self) -> None:
        """Read the players. If their list is lost or out of date, the games supply the names."""
        listed, seats = self._listed_players(), self.game.seats if self.game else ()
        inventory = self._layout.inventory
        if len(listed.players) < inventory.last.value.players:  # an Undo may have lowered both
            with self._layout.files.optional_reads():
                inventory.read()
        expected = max(1, inventory.last.value.players)
        if len(listed.players) >= expected and all(seat in listed.players for seat in seats):
            self.roster, self._roster_from = listed, None
        elif self._roster_from != (source := (listed, self._shelves, self.steps, seats)):
            names: dict[PlayerId, str] = {}
            for game in self._all_games():
                for player, name in game.names.items():
                    names.setdefault(player, name)
            lost = [Player(p, name) for p, name in names.items() if p not in listed.players]
            self.roster = listed.with_players(lost).with_tokens()
            self._roster_from = None if self._layout.files.failure else source


def _without_saved_drafts(table: Table, game: Game) -> Table:
    """Drop drafts whose rounds are saved: a sync tool can bring back an old `table.json`."""
    saved = [d for d in table.drafts if d.game_id == game.id and d.is_saved_in(game)]
    return table.with_drafts(dict.fromkeys(draft.key for draft in saved)) if saved else table
