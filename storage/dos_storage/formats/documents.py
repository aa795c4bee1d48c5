"""The TinyDB tables of each file in the data folder, other than the shelves."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from tinydb import TinyDB

from dos_rules import Game
from dos_storage.formats import draft_records, game_records, player_records
from dos_storage.formats.database import Tables, only_record
from dos_storage.formats.fields import (
    Json,
    each,
    file_name,
    flag,
    keyed,
    maybe,
    moment,
    need,
    one_of,
    text,
    whole,
    without_blanks,
    wrong,
)
from dos_storage.formats.shelf_names import SHELF_NAME
from dos_storage.model.change import Step, StepKind, Steps, Values
from dos_storage.model.draft import RoundKey
from dos_storage.model.players import BackupMark, Roster
from dos_storage.model.table import Deleted, Gone, Table

T = TypeVar("T")
Places = Mapping[str, str]  # the shelf of each game

TABLE_FILE = "table.json"


class WithShelves(NamedTuple, Generic[T]):
    """A value that names games, with their shelves, so that no search is needed to find them."""

    value: T
    places: Places


@dataclass(frozen=True)
class Inventory:
    """The shelves that there should be, and the stray copies that the user has dealt with."""

    shelves: frozenset[str] = frozenset()
    dismissed: frozenset[str] = frozenset()
    first_days: Mapping[str, str] = field(default_factory=dict)  # by shelf, where known
    players: int = 0  # how many there were, which shows up an older list that has come back


def dump_roster(roster: Roster) -> Tables:
    settings = player_records.dump_settings(roster.settings)
    if mark := roster.last_backup:
        settings |= {"last_backup": mark.time.isoformat(), "backup_step": mark.step}
    settings |= without_blanks(declined_groups=[list(some) for some in roster.declined_groups])
    groups = [player_records.dump_group(group) for group in roster.groups_ever.values()]
    tables = {"players": player_records.dump_players(roster), "settings": [settings]}
    return tables | ({"groups": groups} if groups else {})


def load_roster(database: TinyDB) -> Roster:
    settings = only_record(database, "settings")
    backed_up = maybe(settings, "last_backup", moment)
    groups = each(player_records.load_group)(database.table("groups").all())
    roster = Roster(
        player_records.load_players(database.table("players").all()),
        player_records.load_settings(settings),
        BackupMark(backed_up, maybe(settings, "backup_step", str)) if backed_up else None,
        declined_groups=maybe(settings, "declined_groups", each(each(text))) or (),
    )
    return roster.with_groups({group.id: group for group in groups}).with_tokens()


def dump_table(table: Table, places: Places) -> Tables:
    record = {
        "game": table.game_id,
        "shelves": places,
        "drafts": [draft_records.dump_draft(draft) for draft in table.drafts],
        "entering": table.entering,
        "pooling": table.pooling,
    }
    edition = table.edition != Table.edition and table.edition
    chosen = without_blanks(by_points=table.by_points, by_wins=table.by_wins, edition=edition)
    return {"table": [record | chosen]}


def load_table(database: TinyDB) -> WithShelves[Table]:
    record = only_record(database, "table")
    table = Table(
        game_id=maybe(record, "game", text),
        drafts=maybe(record, "drafts", each(draft_records.load_draft)) or (),
        entering=bool(maybe(record, "entering", flag)),
        pooling=maybe(record, "pooling", each(text)) or (),
        by_points=bool(maybe(record, "by_points", flag)),
        by_wins=bool(maybe(record, "by_wins", flag)),
        edition=maybe(record, "edition", game_records.load_edition) or Table.edition,
    )
    return WithShelves(table, _places(record))


def dump_inventory(inventory: Inventory) -> Tables:
    names = {"shelves": sorted(inventory.shelves), "dismissed": sorted(inventory.dismissed)}
    return {
        "inventory": [
            names | {"first_days": dict(inventory.first_days), "players": inventory.players}
        ]
    }


def load_inventory(database: TinyDB) -> Inventory:
    record = only_record(database, "inventory")
    shelves, dismissed = (maybe(record, key, each(str)) or () for key in ("shelves", "dismissed"))
    first_days = maybe(record, "first_days", keyed(str, str)) or {}
    return Inventory(
        frozenset(shelves),
        frozenset(dismissed),
        first_days,
        maybe(record, "players", whole(0, 10**9)) or 0,
    )


def load_deleted(database: TinyDB) -> Mapping[str, Deleted | Gone]:
    return {entry.id: entry for entry in map(load_deleted_game, database.table("deleted"))}


def dump_copies(copies: Mapping[str, Game], places: Places) -> Tables:
    records = _entries(copies, game_records.dump_game)
    return {"copies": records, "where": [{"shelves": places}]} if copies else {}


def load_copies(database: TinyDB) -> WithShelves[Mapping[str, Game]]:
    copies = _values(database, "copies", game_records.load_game)
    places = _places(only_record(database, "where"))
    return WithShelves({key: game for key, game in copies.items() if game}, places)


def dump_steps(steps: Steps) -> Tables:
    return {"done": map(_dump_step, steps.done), "undone": map(_dump_step, steps.undone)}


def load_steps(database: TinyDB) -> Steps:
    return Steps(*(tuple(map(_load_step, database.table(name))) for name in ("done", "undone")))


def dump_change(change: Values, places: Places, records: Mapping[str, Json]) -> Tables:
    """The tables of a step's file. `records` has the stored record of each of its games."""
    rest = {
        "shelves": places,
        "forgotten": change.forgotten,
        "current": change.current,
        "settings": change.settings and player_records.dump_settings(change.settings),
    }
    return {
        "change": [rest],
        "games": _entries(change.games, lambda game: records[game.id]),
        "deleted": _entries(change.deleted, dump_deleted_game),
        "copies": _entries(change.copies, game_records.dump_game),
        "players": _entries(change.players, player_records.dump_player),
        "groups": _entries(change.groups, player_records.dump_group),
        "drafts": _entries(change.drafts, draft_records.dump_draft),
    }


def load_change(database: TinyDB) -> WithShelves[Values]:
    rest = only_record(database, "change")
    drafts = {
        need(entry, "key", _round_key): maybe(entry, "value", draft_records.load_draft)
        for entry in database.table("drafts")
    }
    change = Values(
        games=_values(database, "games", game_records.load_game),
        forgotten=maybe(rest, "forgotten", keyed(text, each(text))) or {},
        deleted=_values(database, "deleted", load_deleted_game),
        copies=_values(database, "copies", game_records.load_game),
        players=_values(database, "players", player_records.load_player),
        groups=_values(database, "groups", player_records.load_group),
        drafts=drafts,
        current=maybe(rest, "current", str),
        settings=maybe(rest, "settings", player_records.load_settings),
    )
    return WithShelves(change, _places(rest))


def _entries(values: Mapping[Any, T | None], dump: Callable[[T], Json]) -> list[Json]:
    return [{"key": key, "value": dump(value) if value else None} for key, value in values.items()]


def _values(database: TinyDB, table: str, load: Callable[[Any], T]) -> dict[str, T | None]:
    return {need(entry, "key", str): maybe(entry, "value", load) for entry in database.table(table)}


def _round_key(value: Any) -> RoundKey:
    if len(parts := each(str)(value)) != 2:
        raise wrong(value)
    return RoundKey(*parts)


def dump_deleted_game(deleted: Deleted | Gone) -> Json:
    if isinstance(deleted, Gone):
        results = [game_records.dump_result(result) for result in deleted.results]
        return {"id": deleted.id} | without_blanks(results=results)
    drafts = [draft_records.dump_draft(draft) for draft in deleted.drafts]
    game, when = game_records.dump_game(deleted.game), deleted.when.isoformat()
    return {"id": deleted.id, "game": game, "when": when} | without_blanks(drafts=drafts)


def load_deleted_game(record: Any) -> Deleted | Gone:
    if (game := maybe(record, "game", game_records.load_game)) is None:
        results = maybe(record, "results", each(game_records.load_result)) or ()
        return Gone(need(record, "id", text), results)
    drafts = maybe(record, "drafts", each(draft_records.load_draft)) or ()
    return Deleted(game, need(record, "when", moment), drafts)


def _dump_step(step: Step) -> Json:
    started = step.started and step.started.isoformat()
    facts = without_blanks(game=step.game_id, started=started, number=step.number, names=step.names)
    return {"id": step.id, "kind": str(step.kind), **facts}


_kind, _number, _names = one_of(set(StepKind)), whole(1, 10**9), each(text)


def _load_step(record: Any) -> Step:
    return Step(
        kind=StepKind(need(record, "kind", _kind)),
        game_id=maybe(record, "game", text),
        started=maybe(record, "started", moment),
        number=maybe(record, "number", _number),
        names=maybe(record, "names", _names) or (),
        id=need(record, "id", _step_id),
    )


def _step_id(value: Any) -> str:
    if not file_name(value).startswith("step-"):
        raise wrong(value)
    return str(value)


def _places(record: Json) -> Places:
    return maybe(record, "shelves", keyed(text, _shelf_name)) or {}


def _shelf_name(value: Any) -> str:
    if not SHELF_NAME.fullmatch(text(value)):
        raise wrong(value)
    return str(value)
