"""The files of a data folder."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from dos_rules import Game
from dos_storage.disk.files import File, Files
from dos_storage.disk.folder import Folder
from dos_storage.disk.shelves import Shelves
from dos_storage.formats import documents
from dos_storage.formats.documents import TABLE_FILE, Inventory, WithShelves
from dos_storage.formats.shelf_names import SHELF_NAME
from dos_storage.model.change import KeypadTap, Step, Steps, Values
from dos_storage.model.draft import RoundKey
from dos_storage.model.players import Roster
from dos_storage.model.table import Deleted, Gone, Table

if TYPE_CHECKING:
    from dos_storage.disk.summaries import Summaries

_OWN_FILE = re.compile(r"(players|table|steps|step-\w+|shelves|deleted|copies|journal)\.json")
_NAMES_A_SHELF = re.compile(r"(?![.~]).*games-\d{8}T\d{6}")
_NOT_STRAY = re.compile(r"^games-[\w-]{24}\.json(\.v\d[\w-]*|\.damaged-\w+)?$|\.tmp$")


def is_stray_shelf(name: str) -> bool:
    """Whether this is a copy of a shelf that a sync tool has left under a longer name."""
    return bool(_NAMES_A_SHELF.match(name)) and not _NOT_STRAY.search(name)


def is_store_file(name: str) -> bool:
    return bool(_OWN_FILE.fullmatch(name) or SHELF_NAME.fullmatch(name))


class Layout:
    """Every file that the reader and the writer share."""

    def __init__(self, folder: Folder) -> None:
        self.files = files = Files(folder)
        self.shelves = Shelves(files)
        self.players = File(files, "players.json", documents.load_roster, Roster())
        self.table = File(files, TABLE_FILE, documents.load_table, WithShelves(Table(), {}))
        self.steps = File(files, "steps.json", documents.load_steps, Steps())
        self.inventory = File(files, "shelves.json", documents.load_inventory, Inventory())
        self.deleted: File[Mapping[str, Deleted | Gone]] = File(
            files, "deleted.json", documents.load_deleted, {}
        )
        self.copies: File[WithShelves[Mapping[str, Game]]] = File(
            files, "copies.json", documents.load_copies, WithShelves({}, {})
        )
        # Taps that could not be written, by their round. They count as stored until they are.
        self.waiting: dict[RoundKey | None, KeypadTap] = {}

    @cached_property
    def summaries(self) -> "Summaries":
        from dos_storage.disk.summaries import Summaries  # not needed to resume a game

        return Summaries(self.files, self.shelves.places)

    def step(self, step: Step) -> File[WithShelves[Values] | None]:
        """The values that take this step back, or do it again if it is undone."""
        return File(self.files, f"{step.id}.json", documents.load_change, None)
