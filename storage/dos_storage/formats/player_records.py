"""Players, groups and settings as JSON. The data folder and the backup share these records."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any

from dos_rules.scoring import PlayerId
from dos_storage.errors import DataError, DataProblem
from dos_storage.formats.fields import (
    Json,
    each,
    flag,
    maybe,
    need,
    one_of,
    text,
    unique,
    whole,
    without_blanks,
    wrong,
)
from dos_storage.formats.unknown_fields import pack_unknown, unknown_in, unpack_unknown
from dos_storage.model.players import MAX_GROUPS, Group, Player, Roster, Settings
from dos_storage.model.tokens import COLORS, FACES, Token

# A field that is not listed here is kept as it is, and written back.
_FIELDS = {
    *("id", "name", "removed", "merged_into", "merged_via", "known_as", "separated", "namesake"),
    *("color", "face"),
}


def dump_players(roster: Roster) -> list[Json]:
    """Write the players. `merged_into` names the end of a chain of merges.

    Where a player was first merged into someone else in that chain, `merged_via` names them.
    """
    records = []
    for player in roster.players.values():
        person = player.merged_into and roster.person(player.id)
        via = player.merged_into if player.merged_into != person else None
        records.append(dump_player(player) | without_blanks(merged_into=person, merged_via=via))
    return records


def dump_player(player: Player) -> Json:
    optional = without_blanks(
        removed=player.removed,
        merged_into=player.merged_into,
        known_as=list(player.known_as),
        separated=player.separated,
        namesake=player.namesake,
    )
    token = player.token._asdict() if player.token else {}
    unknown = unpack_unknown(player.unknown_fields)
    return {"id": player.id, "name": player.name, **optional, **token, **unknown}


def load_players(records: Any) -> dict[PlayerId, Player]:
    listed = each(load_player)(records)
    unique([player.id for player in listed])
    players = {player.id: player for player in listed}
    for index, player in enumerate(listed):
        target = players.get(player.merged_into or "")
        if player.merged_into and (target is None or target.merged_into):
            raise wrong(player.merged_into, DataProblem.UNKNOWN_PLAYER).inside(index, "merged_into")
    for player, record in zip(listed, records, strict=True):
        via = maybe(record, "merged_via", text)
        if via and player.merged_into and _leads_to(players, via, player.merged_into, player.id):
            players[player.id] = replace(player, merged_into=via)
    return players


def _leads_to(players: dict[PlayerId, Player], start: str, end: str, avoiding: str) -> bool:
    """Whether the merges from `start` end at `end`, and make no circle through `avoiding`."""
    while start != avoiding and (known := players.get(start)) and known.merged_into:
        start = known.merged_into
    return start == end


def load_player(record: Any) -> Player:
    return Player(
        id=need(record, "id", text),
        name=need(record, "name", text),
        removed=bool(maybe(record, "removed", flag)),
        merged_into=maybe(record, "merged_into", text),
        token=_token(record.get("color"), record.get("face")),
        known_as=_known_as(record.get("known_as")),
        separated=record.get("separated") is True,
        namesake=record.get("namesake") is True,
        unknown_fields=pack_unknown(unknown_in(record, _FIELDS)),
    )


def _known_as(ids: Any) -> tuple[PlayerId, ...]:
    """Read `known_as`. It is optional, so a value that will not do is passed over."""
    with suppress(DataError):
        return each(text)(ids)
    return ()


def _token(color: Any, face: Any) -> Token | None:
    """Read a color and a face. If either is unknown, the player is given others."""
    return Token(color, face) if color in COLORS and face in FACES else None


def dump_groups(roster: Roster) -> list[Json]:
    """Write a backup's groups, without any player whom a damaged list has lost."""
    return [
        dump_group(replace(group, players=tuple(p for p in group.players if p in roster.players)))
        for group in roster.groups.values()
    ]


def load_groups(players: Collection[PlayerId], records: Any) -> dict[str, Group]:
    """Read a backup's groups, which may name only these players."""

    def load(record: Any) -> Group:
        known = each(one_of(players, DataProblem.UNKNOWN_PLAYER))
        unique(need(record, "players", known), "players")
        return load_group(record)

    if isinstance(records, list) and len(records) > MAX_GROUPS:
        raise DataError(DataProblem.TOO_MANY_GROUPS, most=MAX_GROUPS)
    groups = each(load)(records)
    unique([group.id for group in groups])
    return {group.id: group for group in groups if not group.deleted}


def dump_group(group: Group) -> Json:
    optional = without_blanks(
        known_as=list(group.known_as), revisions=list(group.revisions), deleted=group.deleted
    )
    return {"id": group.id, "name": group.name, "players": list(group.players), **optional}


def load_group(record: Any) -> Group:
    return Group(
        id=need(record, "id", text),
        name=need(record, "name", text),
        players=need(record, "players", each(text)),
        known_as=maybe(record, "known_as", each(text)) or (),
        revisions=maybe(record, "revisions", each(text)) or (),
        deleted=bool(maybe(record, "deleted", flag)),
    )


def dump_settings(settings: Settings) -> Json:
    return {"language": settings.language, "text_size": settings.text_size}


def load_settings(record: Any) -> Settings:
    return Settings(
        maybe(record, "language", text), maybe(record, "text_size", whole(100, 200)) or 100
    )
