"""What an import does with each game of a file, which the user can overrule."""

from dataclasses import dataclass, field
from enum import Enum, auto

from dos_rules import Game
from dos_rules.scoring import PlayerId
from dos_storage.merge.comparing import Status
from dos_storage.merge.groups import GroupVerdict
from dos_storage.merge.half_entered import DraftVerdict, Slot
from dos_storage.model.draft import Draft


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


@dataclass
class Wishes:
    """What the user has said about an import."""

    same_names: bool = True  # without it, a backup's ids alone say who is who
    people: dict[PlayerId, PlayerId | None] = field(default_factory=dict)
    by_status: dict[Status, Choice] = field(default_factory=dict)
    by_game: dict[tuple[str, Status], Choice] = field(default_factory=dict)  # by its id in the file
    drafts: dict[Slot, bool] = field(default_factory=dict)  # whether to take the file's cards
    switch: bool = False  # the file's game takes the table from one that is under way

    def choice(self, key: str, status: Status) -> Choice:
        return self.by_game.get((key, status)) or self.by_status.get(status) or usual_choice(status)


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
    def later_copy(self) -> Game | None:
        """The stored game, if it has gone on since the file's copy was made, and stays."""
        ours = self.stored
        if ours is None or self.choice is not Choice.LEAVE:
            return None
        has_more = self.status is Status.HERE and len(ours.rounds) > len(self.game.rounds)
        return ours if has_more or self.status is Status.OLDER else None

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
    is_link: bool = False
    drafts: list[DraftVerdict] = field(default_factory=list)
    drafts_of_copies: list[Draft] = field(default_factory=list)  # not stored; they await the choice
    for_table: Game | None = None  # an unfinished game that could go on here
    under_way: Game | None = None  # the game that it would take the table from
    takes_table: bool = False

    def games(self, *statuses: Status, choice: Choice | None = None) -> list[Game]:
        """The games that stand so, and of those only the ones with this choice."""
        found = (verdict for verdict in self.verdicts if verdict.status in statuses)
        return [verdict.game for verdict in found if choice in (None, verdict.choice)]

    @property
    def only_game(self) -> Verdict | None:
        """The verdict on a link's game, if the link brings that one game and nothing else."""
        is_one = self.is_link and len(self.verdicts) == 1 and not self.groups
        return self.verdicts[0] if is_one and not self.games(Status.DELETED_THERE) else None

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
