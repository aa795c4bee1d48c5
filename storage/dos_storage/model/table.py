"""The game on the table, the rounds that are half entered, and the games that were deleted."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from dos_rules import Game
from dos_rules.game import Result
from dos_storage.model.draft import Draft, RoundKey

EMPTY_DRAFTS = 8  # this many are kept, as another phone may have one open


@dataclass(frozen=True)
class Deleted:
    """A game in Recently deleted."""

    game: Game
    when: datetime
    drafts: tuple[Draft, ...] = ()

    @property
    def id(self) -> str:
        return self.game.id


@dataclass(frozen=True)
class Gone:
    """What is kept of a game that has left Recently deleted, so that no import brings it back."""

    id: str
    results: tuple[Result, ...] = ()  # by which a copy with another id is known


@dataclass(frozen=True)
class Table:
    """The game on the scoreboard, and every half-entered round."""

    game_id: str | None = None
    drafts: tuple[Draft, ...] = ()
    entering: bool = False  # the app opens on the last draft's keypad
    pooling: tuple[str, ...] = ()  # the latest games in which empty hands have been allowed
    by_points: bool = False  # the keypad's switch is on Points, not Cards
    by_wins: bool = False  # the switch of Who is best is on Wins, not Skill
    edition: int = 1  # the box last chosen in New game, which counts while no game says

    @property
    def open_draft(self) -> Draft | None:
        return self.drafts[-1] if self.entering and self.drafts else None

    @property
    def half_entered(self) -> tuple[Draft, ...]:
        return tuple(draft for draft in self.drafts if draft.has_work)

    def waiting_in(self, game_id: str, with_open: bool) -> list[Draft]:
        """A game's half-entered rounds. A watcher also follows the open one from its first tap."""
        opened = self.open_draft if with_open else None
        return [d for d in self.drafts if d.game_id == game_id and (d.has_work or d is opened)]

    def draft(self, key: RoundKey) -> Draft | None:
        return next((draft for draft in self.drafts if draft.key == key), None)

    def next_round(self, game_id: str) -> Draft | None:
        new_rounds = (draft for draft in self.drafts if draft.original is None)
        return next((draft for draft in new_rounds if draft.game_id == game_id), None)

    def with_open(self, draft: Draft | None) -> "Table":
        """This table with that round on the keypad. None closes the keypad."""
        return self.with_drafts({draft.key: draft} if draft else {}, entering=draft is not None)

    def with_drafts(
        self, changed: Mapping[RoundKey, Draft | None], entering: bool | None = None
    ) -> "Table":
        """This table with those drafts changed, or removed where the value is None.

        With `entering` true, the last of them is open on the keypad. With false, the keypad is
        closed.
        """
        added = [draft for draft in changed.values() if draft]
        # A game has only one next round.
        displaced = [self.next_round(draft.game_id) for draft in added if draft.original is None]
        gone = {*changed, *(draft.key for draft in displaced if draft)}
        drafts = [*(draft for draft in self.drafts if draft.key not in gone), *added]
        opened = added[-1] if entering else self.open_draft if entering is None else None
        drafts.sort(key=lambda draft: opened is not None and draft.key == opened.key)
        spare = [draft for draft in drafts if not draft.has_work][:-EMPTY_DRAFTS]
        kept = tuple(draft for draft in drafts if draft not in spare)
        is_open = bool(opened and kept and kept[-1].key == opened.key)
        return replace(self, drafts=kept, entering=is_open)
