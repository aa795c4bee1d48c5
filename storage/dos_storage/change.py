"""A change to what is stored, and the step by which Undo knows it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum, auto

from dos_rules import Game
from dos_rules.scoring import PlayerId
from dos_storage import subjects
from dos_storage.draft import Draft, RoundKey
from dos_storage.model import BackupMark, Deleted, Player, Settings, new_id
from dos_storage.subjects import Subject

MAX_STEPS = 100
NO_GAME = ""


class Kind(StrEnum):
    ROUND = auto()
    CORRECTION = auto()
    ROUND_DELETED = auto()
    DISCARD = auto()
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
    IMPORT = auto()
    CHOICE = auto()


@dataclass(frozen=True)
class Step:
    """Enough to say what was done, without opening the game."""

    kind: Kind
    game_id: str | None = None
    started: datetime | None = None  # that game's date
    number: int | None = None  # of the round, or of the games restored
    names: tuple[str, ...] = ()
    id: str = field(default_factory=lambda: new_id("step", 6))


@dataclass(frozen=True)
class Steps:
    """Undo takes the last of `done`, and Redo the last of `undone`."""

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
class Packed:
    """New shelves for some of a change's games, made beforehand."""

    files: dict[str, bytes] = field(default_factory=dict)
    first_days: dict[str, str] = field(default_factory=dict)
    places: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Change:
    """New values. In a mapping, None removes the entry; elsewhere it leaves the value alone."""

    step: Step | None = None  # without one, Undo passes over the change
    games: Mapping[str, Game | None] = field(default_factory=dict)
    forgotten: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # revisions, by game
    deleted: Mapping[str, Deleted | None] = field(default_factory=dict)
    copies: Mapping[str, Game | None] = field(default_factory=dict)  # in conflict, by `copy_key`
    players: Mapping[PlayerId, Player | None] = field(default_factory=dict)
    drafts: Mapping[RoundKey, Draft | None] = field(default_factory=dict)
    current: str | None = None  # the id of the game for the scoreboard, or `NO_GAME`
    settings: Settings | None = None
    # These are never undone.
    entering: bool | None = None
    pooling: Mapping[str, bool] = field(default_factory=dict)  # on or off, by game
    just_seated: tuple[PlayerId, ...] = ()
    last_backup: BackupMark | None = None
    dismissed: tuple[str, ...] = ()  # missing or stray shelves that the user has dealt with
    packed: Packed = field(default_factory=Packed)
    # What the user had to see to mean this change. None stands for all that it writes.
    read: tuple[Subject, ...] | None = field(default=None, compare=False)

    @property
    def written(self) -> tuple[Subject, ...]:
        return (
            *map(subjects.game, self.games),
            *map(subjects.player, self.players),
            *map(subjects.draft, self.drafts),
            *([] if self.current is None else [subjects.TABLE]),
        )
