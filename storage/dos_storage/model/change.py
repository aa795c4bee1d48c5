"""The three kinds of change to what is stored, and the steps that Undo takes back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum, auto
from typing import ClassVar

from dos_rules import Game
from dos_rules.scoring import PlayerId
from dos_storage.model import subjects
from dos_storage.model.draft import Draft, RoundKey
from dos_storage.model.ids import new_id
from dos_storage.model.players import BackupMark, Group, Player, Settings
from dos_storage.model.subjects import Subject
from dos_storage.model.table import Deleted, Gone

MAX_STEPS = 100
NO_GAME = ""


class StepKind(StrEnum):
    """What a step did. Each has its words in `dos_app.words.steps`."""

    ROUND = auto()
    CORRECTION = auto()
    ROUND_DELETED = auto()
    DISCARD = auto()
    PENALTY = auto()
    BONUS = auto()
    NEW_GAME = auto()
    REMATCH = auto()
    RESUME = auto()
    PLAY_ON = auto()
    TARGET = auto()
    END = auto()
    DEALER = auto()
    SIT_OUT = auto()
    COME_BACK = auto()
    JOIN = auto()
    GAME_CORRECTED = auto()
    NOTE = auto()
    PAST_GAME = auto()
    GAME_DELETED = auto()
    GAME_BACK = auto()
    RENAME = auto()
    TOKEN = auto()
    REMOVE = auto()
    PUT_BACK = auto()
    MERGE = auto()
    SEPARATE = auto()
    NEW_GROUP = auto()
    GROUP_CHANGED = auto()
    GROUP_DELETED = auto()
    IMPORT = auto()
    CHOICE = auto()


@dataclass(frozen=True)
class Step:
    """One entry of the undo history. It says what was done, so that no game need be opened."""

    kind: StepKind
    game_id: str | None = None
    started: datetime | None = None  # that game's date
    number: int | None = None  # of the round, or of the games restored
    names: tuple[str, ...] = ()
    id: str = field(default_factory=lambda: new_id("step", 6))


@dataclass(frozen=True)
class Steps:
    """The undo history. Undo takes the last of `done`, and Redo the last of `undone`."""

    done: tuple[Step, ...] = ()
    undone: tuple[Step, ...] = ()

    def next(self, undo: bool) -> Step | None:
        steps = self.done if undo else self.undone
        return steps[-1] if steps else None

    def with_step(self, step: Step) -> "Steps":
        if step == self.next(undo=True):
            return Steps(self.done[:-1], (*self.undone, step))
        if step == self.next(undo=False):
            return Steps((*self.done, step), self.undone[:-1])
        return Steps((*self.done, step)[-MAX_STEPS:])


@dataclass(frozen=True)
class NewShelves:
    """Shelves for an import's games, made beforehand so that the folder is locked only briefly."""

    files: dict[str, bytes] = field(default_factory=dict)
    first_days: dict[str, str] = field(default_factory=dict)  # by shelf
    places: dict[str, str] = field(default_factory=dict)  # the shelf of each game


@dataclass(frozen=True, kw_only=True)
class Values:
    """New values for all that Undo can put back. A step's file holds the ones that it replaced.

    In a mapping, None removes the entry. Elsewhere None leaves the value alone.
    """

    games: Mapping[str, Game | None] = field(default_factory=dict)
    forgotten: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # revisions to drop
    deleted: Mapping[str, Deleted | Gone | None] = field(default_factory=dict)
    copies: Mapping[str, Game | None] = field(default_factory=dict)  # in conflict, by `copy_key`
    players: Mapping[PlayerId, Player | None] = field(default_factory=dict)
    groups: Mapping[str, Group | None] = field(default_factory=dict)
    drafts: Mapping[RoundKey, Draft | None] = field(default_factory=dict)
    current: str | None = None  # the id of the game for the scoreboard, or `NO_GAME`
    settings: Settings | None = None

    @property
    def written(self) -> tuple[Subject, ...]:
        return (
            *map(subjects.game, self.games),
            *map(subjects.player, self.players),
            *map(subjects.group, self.groups),
            *map(subjects.draft, self.drafts),
            *([] if self.current is None else [subjects.TABLE]),
        )


@dataclass(frozen=True)
class Bookkeeping:
    """A change to what the app remembers for itself. Undo leaves all of it alone."""

    pooling: Mapping[str, bool] = field(default_factory=dict)  # on or off, by game
    by_points: bool | None = None  # for the keypad's switch
    by_wins: bool | None = None  # for the switch of Who is best
    edition: int | None = None  # for `Table.edition`
    just_seated: tuple[PlayerId, ...] = ()  # they are offered first for the next game
    last_backup: BackupMark | None = None
    declined_group: tuple[PlayerId, ...] = ()  # not to be offered as a group again
    dismissed: tuple[str, ...] = ()  # missing or stray shelves that the user has dealt with
    read: ClassVar[tuple[Subject, ...]] = ()


@dataclass(frozen=True)
class Edit(Values):
    """A change to games, the roster or both. It is stored whole, or it has not happened."""

    step: Step | None = None  # without one, Undo passes over the edit
    bookkeeping: Bookkeeping = Bookkeeping()
    new_game: str | None = None  # an id that was just made up, so no shelf need be searched for it
    new_shelves: NewShelves = field(default_factory=NewShelves)
    depends_on: tuple[Subject, ...] | None = None  # its `read`, if that is not all that it writes

    @property
    def read(self) -> tuple[Subject, ...]:
        return self.written if self.depends_on is None else self.depends_on


@dataclass(frozen=True)
class KeypadTap:
    """A change to the round on the keypad. If it cannot be written, it waits in memory."""

    draft: Draft | None  # None closes the keypad, and keeps what was entered
    read: tuple[Subject, ...] = ()


# The `read` of each is what the user had to see to mean it. A page refuses the change if another
# phone has changed any of that.
Change = Edit | KeypadTap | Bookkeeping
