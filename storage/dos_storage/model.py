"""What is stored beside the games: the players, the settings and what lies on the table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from dos_rules import Game, Round
from dos_rules.scoring import PlayerId


@dataclass(frozen=True)
class Player:
    id: PlayerId
    name: str
    removed: bool = False  # off the list, but still named in past games
    merged_into: PlayerId | None = None


@dataclass(frozen=True)
class Settings:
    language: str | None = None  # None follows the device
    text_size: int = 100  # percent


@dataclass(frozen=True)
class Roster:
    """A merge is only a pointer between players, so it rewrites no game and can be undone."""

    players: Mapping[PlayerId, Player] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)
    last_backup: datetime | None = None

    def person(self, player: PlayerId) -> PlayerId:
        """The id that stands for this player, once merges are followed."""
        while (known := self.players.get(player)) and known.merged_into:
            player = known.merged_into
        return player

    def name(self, player: PlayerId) -> str:
        known = self.players.get(self.person(player))
        return known.name if known else "?"

    @property
    def people(self) -> list[Player]:
        everyone = (player for player in self.players.values() if not player.merged_into)
        return sorted(everyone, key=lambda player: player.name.casefold())

    @property
    def listed(self) -> list[Player]:
        return [player for player in self.people if not player.removed]

    def seated_twice(self, seats: Sequence[PlayerId]) -> list[PlayerId]:
        """Those of these seats that are taken to be the same person as another."""
        people = [self.person(seat) for seat in seats]
        return [seat for seat in seats if people.count(self.person(seat)) > 1]

    def with_players(self, players: Iterable[Player]) -> "Roster":
        return replace(self, players={**self.players, **{player.id: player for player in players}})


@dataclass(frozen=True)
class Draft:
    """A round being entered, or a correction of one."""

    game_id: str
    round: Round
    hand: PlayerId  # whose cards the keypad adds to
    typing: bool = False  # the total counts, not the cards; both are kept
    index: int | None = None  # of the round being corrected
    original: Round | None = None  # that round as it stands in the game

    @property
    def key(self) -> tuple[str, int | None]:
        return self.game_id, self.index

    @property
    def result(self) -> Round:
        if self.typing:
            return replace(self.round, left={}, total=self.round.total or 0)
        return replace(self.round, total=None)

    @property
    def has_work(self) -> bool:
        """Whether dropping it would lose something the user entered."""
        if self.original:
            return self.result != self.original
        return bool(self.round.left or self.round.total)

    def fitted(self, game: Game) -> "Draft | None":
        """This draft in the game as it now is, or None if it was saved or has no place there."""
        if self.original is not None and self.index is not None:
            places = [index for index, played in enumerate(game.rounds) if played == self.original]
            saved = self.has_work and game.rounds[self.index : self.index + 1] == (self.result,)
            if saved or not places:
                return None
            return self if self.index in places else replace(self, index=places[0])
        if self._is_saved_in(game) or not {self.round.winner, *self.round.left} <= set(
            game.playing
        ):
            return None
        opponents = self.opponents(game)
        return self if self.hand in opponents else replace(self, hand=opponents[0])

    def _is_saved_in(self, game: Game) -> bool:
        """A round keeps its draft's time, so a crash just after saving cannot score it twice."""
        return any(played.at and played.at == self.round.at for played in game.rounds)

    def opponents(self, game: Game) -> tuple[PlayerId, ...]:
        present = game.present(self.original.absent) if self.original else game.playing
        return tuple(seat for seat in present if seat != self.round.winner)


@dataclass(frozen=True)
class Table:
    """The game on the scoreboard, and every half-entered round."""

    game_id: str | None = None
    blank: Game | None = None  # that game, for as long as it has nothing worth shelving
    drafts: tuple[Draft, ...] = ()
    entering: bool = False  # the last draft is open on the keypad
    pooling: tuple[str, ...] = ()  # the latest games in which empty hands have been allowed

    @property
    def open_draft(self) -> Draft | None:
        return self.drafts[-1] if self.entering and self.drafts else None

    @property
    def unsaved(self) -> tuple[Draft, ...]:
        """The drafts that hold something the user entered."""
        return tuple(draft for draft in self.drafts if draft.has_work)

    def draft(self, game_id: str, index: int | None = None) -> Draft | None:
        return next((draft for draft in self.drafts if draft.key == (game_id, index)), None)

    def with_open(self, draft: Draft) -> "Table":
        others = (other for other in self.unsaved if other.key != draft.key)
        return replace(self, drafts=(*others, draft), entering=True)

    def with_drafts(self, drafts: Iterable[Draft]) -> "Table":
        """Keep these, and close the keypad if the open one is not among them."""
        kept = tuple(drafts)
        was_open = self.open_draft
        still_open = bool(was_open and kept and kept[-1].round is was_open.round)
        return replace(self, drafts=kept, entering=still_open)

    def without(self, draft: Draft) -> "Table":
        return self.with_drafts(other for other in self.drafts if other.key != draft.key)

    def closed(self) -> "Table":
        """With the keypad put away, and only what was entered kept."""
        return replace(self, drafts=self.unsaved, entering=False)

    def fitted(self, game: Game) -> "Table":
        fitted = (d.fitted(game) if d.game_id == game.id else d for d in self.drafts)
        return self.with_drafts(draft for draft in fitted if draft)
