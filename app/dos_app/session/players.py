"""The changes to the list of players, and to the settings that are kept with it."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from dos_app.session.typed import checked_name, same_name
from dos_rules.errors import ChangeError, ChangeProblem
from dos_rules.scoring import PlayerId
from dos_storage import StoreReader
from dos_storage.model.change import Edit, Step, StepKind
from dos_storage.model.ids import new_id
from dos_storage.model.players import Player, Roster
from dos_storage.model.tokens import Token, with_choice

RECENT_GAMES = 25


def player_named(roster: Roster, typed: str, at_table: Iterable[str] = ()) -> Player:
    """The remembered player of this name or label, or a new one, stored once they take a seat."""
    name = checked_name(typed, at_table)
    found = [
        (player.removed, not has_label, player)
        for player in roster.people
        if (has_label := same_name(roster.label(player.id), name)) or same_name(player.name, name)
    ]
    return min(found, key=lambda match: match[:2])[2] if found else Player(new_id("p"), name)


def most_recent(stored: StoreReader) -> list[PlayerId]:
    """The players of the latest games, newest game first and in seat order."""
    tables = (listed.seats for listed in islice(stored.listing(), RECENT_GAMES))
    seats = chain(stored.game.seats if stored.game else (), *tables)
    return list(dict.fromkeys(map(stored.roster.person, seats)))


def rename(stored: StoreReader, player_id: PlayerId, typed: str) -> Edit:
    roster, player = stored.roster, _known(stored, player_id)
    seated = [roster.person(seat) for seat in stored.game.seats] if stored.game else []
    others = [roster.name(seat) for seat in seated if seat != player_id]
    name = checked_name(typed, others if player_id in seated else ())
    return _edit(
        stored, StepKind.RENAME, (roster.label(player_id), name), replace(player, name=name)
    )


def set_token(stored: StoreReader, player_id: PlayerId, token: Token) -> Edit:
    roster = stored.roster
    player = _known(stored, roster.person(player_id))
    seats = stored.game.seats if stored.game else ()
    table = {roster.person(seat): shown for seat, shown in roster.tokens_at(seats).items()}
    tokens = with_choice(table, player.id, token) if player.id in table else {player.id: token}
    changed = (replace(_known(stored, seat), token=new) for seat, new in tokens.items())
    return _edit(stored, StepKind.TOKEN, (roster.label(player.id),), *changed)


def remove(stored: StoreReader, player_id: PlayerId, removed: bool = True) -> Edit:
    player = _known(stored, player_id)
    kind = StepKind.REMOVE if removed else StepKind.PUT_BACK
    return _edit(stored, kind, (stored.roster.label(player_id),), replace(player, removed=removed))


def merge(stored: StoreReader, player_id: PlayerId, into_id: PlayerId) -> Edit:
    roster = stored.roster
    player, into = (_known(stored, roster.person(one)) for one in (player_id, into_id))
    if player == into:
        return Edit()
    names = roster.label(player.id), roster.label(into.id)
    merged = replace(player, merged_into=into.id, separated=False, namesake=False)
    after = roster.with_players([merged])
    seatings = (listed.seats for listed in stored.listing())
    for seats in chain([stored.game.seats] if stored.game else [], seatings):
        if after.seated_twice(seats):
            raise ChangeError(ChangeProblem.SHARED_A_TABLE, one=names[0], other=names[1])
    still_listed = replace(into, removed=into.removed and player.removed)
    return _edit(stored, StepKind.MERGE, names, merged, still_listed)


def separate(stored: StoreReader, player_id: PlayerId) -> Edit:
    """Undo a merge. Anyone who was merged into this player stays with them."""
    player = _known(stored, player_id)
    names = player.name, stored.roster.label(player_id)
    return _edit(
        stored, StepKind.SEPARATE, names, replace(player, merged_into=None, separated=True)
    )


def change_settings(stored: StoreReader, /, **values: Any) -> Edit:
    return Edit(settings=replace(stored.roster.settings, **values))


def _known(stored: StoreReader, player_id: PlayerId) -> Player:
    if (player := stored.roster.players.get(player_id)) is None:
        raise ChangeError(ChangeProblem.PLAYER_GONE)
    return player


def _edit(stored: StoreReader, kind: StepKind, names: tuple[str, ...], *players: Player) -> Edit:
    changed = {p.id: p for p in players if p != stored.roster.players[p.id]}
    return Edit(Step(kind, names=names), players=changed) if changed else Edit()
