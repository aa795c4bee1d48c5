"""What is stored beside the games: players, settings, deleted games and the table."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property

from dos_rules import Game
from dos_rules.names import alphabetical, clean_name, plain_name
from dos_rules.scoring import PlayerId
from dos_storage.draft import Draft, RoundKey
from dos_storage.fields import MAX_TEXT
from dos_storage.tokens import Token, least_used, told_apart

EMPTY_DRAFTS = 8  # are kept, as another phone may have one open
SHEET_GAME = "s-"  # begins the id of a score sheet's game, whose time and first dealer are unknown


def new_id(kind: str, size: int = 8) -> str:
    """It starts with a letter, so that a spreadsheet never takes it for a number."""
    return f"{kind}-{os.urandom(size).hex()}"


@dataclass(frozen=True)
class Player:
    id: PlayerId
    name: str
    removed: bool = False  # off the list, but still named in past games
    merged_into: PlayerId | None = None  # who may be merged into a third
    token: Token | None = None  # given when the player is first stored
    known_as: tuple[PlayerId, ...] = ()  # in score sheets and BG Stats files
    separated: bool = False  # from someone, so another device's merge is not offered again
    namesake: bool = False  # was imported beside a player of the same name, with nobody asked

    def __post_init__(self) -> None:
        """Every name is cleaned here, whether it was typed, imported or stored long ago."""
        object.__setattr__(self, "name", clean_name(self.name)[:MAX_TEXT].rstrip() or "?")


@dataclass(frozen=True)
class Settings:
    language: str | None = None  # None follows the device
    text_size: int = 100  # percent


@dataclass(frozen=True)
class BackupMark:
    """When the last backup was made, and the latest step that it holds."""

    time: datetime
    step: str | None = None  # "" if there were no steps; None where only the time was noted


@dataclass(frozen=True)
class Roster:
    """A merge is only a pointer between players, so it rewrites no game."""

    players: Mapping[PlayerId, Player] = field(default_factory=dict)  # the latest to play last
    settings: Settings = field(default_factory=Settings)
    last_backup: BackupMark | None = None

    def person(self, player: PlayerId) -> PlayerId:
        """The id that stands for this player, once merges are followed."""
        while (known := self.players.get(player)) and known.merged_into:
            player = known.merged_into
        return player

    def name(self, player: PlayerId) -> str:
        known = self.players.get(self.person(player))
        return known.name if known else "?"

    def label(self, player: PlayerId) -> str:
        """The name to show. Namesakes are numbered, alike in every list and on every device."""
        return self.labels.get(self.person(player), "?")

    @cached_property
    def labels(self) -> dict[PlayerId, str]:
        people = sorted((p for p in self.players.values() if not p.merged_into), key=lambda p: p.id)
        plain = {player.id: plain_name(player.name) for player in people}
        names, labels = set(plain.values()), {}
        latest: dict[str, int] = {}  # the highest number that each name has been given
        for player in people:
            name = plain[player.id]
            number = latest.get(name, 0) + 1
            while number > 1 and f"{name} ({number})" in names:  # someone is really called that
                number += 1
            latest[name] = number
            labels[player.id] = player.name if number == 1 else f"{player.name} ({number})"
        return labels

    def token(self, player: PlayerId) -> Token:
        known = self.players.get(self.person(player))
        return (known and known.token) or Token()

    def tokens_at(self, seats: Iterable[PlayerId]) -> dict[PlayerId, Token]:
        """With more players than colors, an old game may have two that must be told apart."""
        return told_apart({seat: self.token(seat) for seat in sorted(seats)})

    def with_tokens(self) -> "Roster":
        """Everyone who has none gets the least used color and face."""
        taken = [player.token for player in self.players.values() if player.token]
        given = []
        for player in self.players.values():
            if player.token is None:
                taken.append(least_used(taken[-200:]))
                given.append(replace(player, token=taken[-1]))
        return self.with_players(given) if given else self

    @property
    def people(self) -> list[Player]:
        everyone = (player for player in self.players.values() if not player.merged_into)
        return sorted(everyone, key=lambda player: (alphabetical(player.name), player.id))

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
class Deleted:
    """A game in Recently deleted."""

    game: Game
    when: datetime
    drafts: tuple[Draft, ...] = ()


@dataclass(frozen=True)
class Table:
    """The game on the scoreboard, and every half-entered round."""

    game_id: str | None = None
    drafts: tuple[Draft, ...] = ()
    entering: bool = False  # the app opens on the last draft's keypad
    pooling: tuple[str, ...] = ()  # the latest games in which empty hands have been allowed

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
        """With this round on the keypad. None closes the keypad."""
        return self.with_drafts({draft.key: draft} if draft else {}, entering=draft is not None)

    def with_drafts(
        self, changed: Mapping[RoundKey, Draft | None], entering: bool | None = None
    ) -> "Table":
        """None removes a draft. With `entering`, the last of the changed ones is the open one."""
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
