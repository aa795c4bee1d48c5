"""What an import does with each game of a file, which the user can overrule."""

from dataclasses import dataclass, field
from enum import Enum, auto

from dos_rules import Game
from dos_storage.merge.comparing import Status
from dos_storage.merge.groups import GroupVerdict


class Choice(Enum):
    """What is done with one game of a file."""

    TAKE = auto()  # add it, update the stored one, bring it back, or delete it here too
    LEAVE = auto()
    KEEP_BOTH = auto()  # until the user picks one of the copies
    ADD = auto()  # it is not the stored game after all, but another


def usual_choice(status: Status) -> Choice:
    if status in (Status.NEW, Status.LONGER, Status.CHANGED):
        return Choice.TAKE
    return Choice.KEEP_BOTH if status is Status.CONFLICT else Choice.LEAVE


@dataclass(frozen=True)
class Verdict:
    """One game of a file, how it stands to what is stored, and what is done with it."""

    key: str  # its id in the file
    game: Game  # the file's copy, or the stored one if the file says that it was deleted
    status: Status
    choice: Choice
    stored: Game | None = None
    could_be_another: bool = False  # it was not known by an id that the app gave it

    @property
    def choices(self) -> list[Choice]:
        """What the user may choose, the usual choice first."""
        others = [Choice.LEAVE] if self.status is Status.HERE else [Choice.TAKE, Choice.LEAVE]
        others += [Choice.ADD] if self.could_be_another else []
        return list(dict.fromkeys([usual_choice(self.status), *others]))

    @property
    def adds(self) -> bool:
        is_absent = self.status in (Status.NEW, Status.DELETED)
        return self.choice is Choice.ADD or (is_absent and self.choice is Choice.TAKE)

    @property
    def updates(self) -> bool:
        return self.choice is Choice.TAKE and not (self.adds or self.removes)

    @property
    def removes(self) -> bool:
        return self.choice is Choice.TAKE and self.status in (
            Status.DELETED_THERE,
            Status.LEFT_OVER,
        )


@dataclass
class Restored:
    """What an import does: the verdict on each game, and what else it brings."""

    verdicts: list[Verdict] = field(default_factory=list)
    lookalikes: int = 0  # of the new games: a sheet's game with the same scores has another date
    new_players: int = 0
    groups: list[GroupVerdict] = field(default_factory=list)  # but for those already here
    took_settings: bool = False

    def games(self, *statuses: Status, choice: Choice | None = None) -> list[Game]:
        """The games that stand so, and of those only the ones with this choice."""
        found = (verdict for verdict in self.verdicts if verdict.status in statuses)
        return [verdict.game for verdict in found if choice in (None, verdict.choice)]

    @property
    def added(self) -> list[Game]:
        return [verdict.game for verdict in self.verdicts if verdict.adds]

    @property
    def updated(self) -> list[Game]:
        return [verdict.game for verdict in self.verdicts if verdict.updates]

    @property
    def removed(self) -> list[Game]:
        return [verdict.game for verdict in self.verdicts if verdict.removes]

    @property
    def conflicts(self) -> list[Game]:
        return self.games(Status.CONFLICT, choice=Choice.KEEP_BOTH)

    @property
    def older(self) -> list[Game]:
        return self.games(Status.OLDER, choice=Choice.LEAVE)

    @property
    def skipped(self) -> int:
        return len(self.games(Status.HERE, choice=Choice.LEAVE))
