"""The players and their groups, and the settings that are stored with them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property

from dos_rules.names import alphabetical, clean_name, plain_name
from dos_rules.scoring import PlayerId
from dos_storage.model.tokens import Token, least_used, told_apart

MAX_NAME = 200  # characters
MAX_GROUPS = 100


def _stored_name(name: str) -> str:
    return clean_name(name)[:MAX_NAME].rstrip() or "?"


@dataclass(frozen=True)
class Player:
    """Someone who has played, or who is on the list for new games."""

    id: PlayerId
    name: str
    removed: bool = False  # off the list, but still named in past games
    merged_into: PlayerId | None = None  # who may be merged into a third
    token: Token | None = None  # given when the player is first stored
    known_as: tuple[PlayerId, ...] = ()  # in score sheets and BG Stats files
    separated: bool = False  # from someone, so another device's merge is not offered again
    namesake: bool = False  # was imported beside a player of the same name, with nobody asked
    unknown_fields: str = ""  # as JSON: what a later version stored here, to be written back

    def __post_init__(self) -> None:
        """Every name is cleaned here, whether it was typed, imported or stored long ago."""
        object.__setattr__(self, "name", _stored_name(self.name))


@dataclass(frozen=True)
class Group:
    """A name and some players. `Roster.members` says who they are, once merges are followed."""

    id: str
    name: str
    players: tuple[PlayerId, ...]
    known_as: tuple[str, ...] = ()  # the ids that other devices gave the same group
    revisions: tuple[str, ...] = ()  # one for each change, to tell which of two copies is later
    deleted: bool = False  # it is remembered, so that an older backup does not bring it back

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", _stored_name(self.name))


@dataclass(frozen=True)
class Settings:
    """What the user has chosen under Settings."""

    language: str | None = None  # None follows the device
    text_size: int = 100  # percent


@dataclass(frozen=True)
class BackupMark:
    """When the last backup was made, and the latest step that it holds."""

    time: datetime
    step: str | None = None  # "" if there were no steps; None where only the time was noted


@dataclass(frozen=True)
class Roster:
    """All the players and groups, with the settings. A merge only points one player at another."""

    players: Mapping[PlayerId, Player] = field(default_factory=dict)  # the latest to play last
    settings: Settings = field(default_factory=Settings)
    last_backup: BackupMark | None = None
    groups: Mapping[str, Group] = field(default_factory=dict)
    deleted_groups: Mapping[str, Group] = field(default_factory=dict)
    declined_groups: tuple[tuple[PlayerId, ...], ...] = ()  # were offered, and are not wanted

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
        """The colors and faces for one table, changed where two players would look alike."""
        return told_apart({seat: self.token(seat) for seat in sorted(seats)})

    def with_tokens(self) -> "Roster":
        """This roster, with the least used color and face given to each player who has none."""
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

    def members(self, group: Group) -> tuple[PlayerId, ...]:
        """The people in a group, each once and in its order."""
        return tuple(dict.fromkeys(self.person(p) for p in group.players if p in self.players))

    def group_named(self, name: str) -> Group | None:
        wanted = plain_name(name)
        return next((g for g in self.groups.values() if plain_name(g.name) == wanted), None)

    @property
    def groups_by_name(self) -> list[Group]:
        return sorted(self.groups.values(), key=lambda group: alphabetical(group.name))

    @property
    def groups_ever(self) -> dict[str, Group]:
        return {**self.groups, **self.deleted_groups}

    def with_groups(self, changed: Mapping[str, Group | None]) -> "Roster":
        """This roster with these groups, deleted or not. None forgets a group altogether."""
        ever = [group for group in {**self.groups_ever, **changed}.values() if group]
        return replace(
            self,
            groups={group.id: group for group in ever if not group.deleted},
            deleted_groups={group.id: group for group in ever if group.deleted},
        )

    def seated_twice(self, seats: Sequence[PlayerId]) -> list[PlayerId]:
        """Those of these seats that are taken to be the same person as another."""
        people = [self.person(seat) for seat in seats]
        return [seat for seat in seats if people.count(self.person(seat)) > 1]

    def with_each_seated_once(self, tables: Iterable[Sequence[PlayerId]]) -> "Roster":
        """This roster without the merges that would seat one person twice at any of the tables."""
        players = dict(self.players)
        roster = replace(self, players=players)  # it follows each change as it is made
        for seats in tables:
            for seat in roster.seated_twice(seats):
                if seat in players:
                    players[seat] = replace(players[seat], merged_into=None)
        return roster

    def with_players(self, players: Iterable[Player]) -> "Roster":
        return replace(self, players={**self.players, **{player.id: player for player in players}})
