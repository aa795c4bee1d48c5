"""The list of players, and the settings kept with it."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from dos_app.errors import Refusal
from dos_app.i18n import _
from dos_app.session.core import Core, verb
from dos_app.session.games import new_id
from dos_app.session.typed import clean_name, same_name
from dos_rules.scoring import PlayerId
from dos_storage.model import Player, Settings


class Players(Core):
    def player_named(self, typed: str, at_table: Iterable[str] = ()) -> Player:
        """The remembered player of this name, or a new one, stored once they take a seat."""
        name = clean_name(typed, at_table)
        namesakes = [player for player in self.roster.people if same_name(player.name, name)]
        return min(namesakes, key=lambda player: player.removed, default=Player(new_id("p"), name))

    @verb
    def rename(self, player: PlayerId, typed: str) -> None:
        seated = [self.roster.person(seat) for seat in self.game.seats] if self.game else []
        others = [self.roster.name(seat) for seat in seated if seat != player]
        name = clean_name(typed, others if player in seated else ())
        self._update(replace(self.roster.players[player], name=name))

    @verb
    def remove_player(self, player: PlayerId, removed: bool = True) -> None:
        self._update(replace(self.roster.players[player], removed=removed))

    @verb
    def merge(self, player: PlayerId, into: PlayerId) -> list[Player]:
        """Returns the records as they were, for `unmerge`."""
        roster = self.roster
        player, into = roster.person(player), roster.person(into)
        if player == into:
            return []
        before = [p for p in roster.players.values() if roster.person(p.id) == player]
        merged = roster.with_players(replace(p, merged_into=into) for p in before)
        seatings = chain([self.game.seats] if self.game else [], self._store.seatings())
        if any(map(merged.seated_twice, seatings)):
            raise Refusal(
                _("{one} and {other} have shared a table, so they are two people.").format(
                    one=roster.name(player), other=roster.name(into)
                )
            )
        self._save_roster(merged)
        return before

    @verb
    def unmerge(self, before: list[Player]) -> None:
        self._update(*before)

    @verb
    def save_settings(self, settings: Settings) -> None:
        self._save_roster(replace(self.roster, settings=settings))

    def _update(self, *players: Player) -> None:
        self._save_roster(self.roster.with_players(players))
