"""What importing a file would do. It writes nothing, so a preview can ask as often as it likes."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import count

from dos_rules import Game
from dos_rules.corrections import give_seats
from dos_rules.scoring import PlayerId
from dos_storage.exchange.backup import Backup
from dos_storage.exchange.incoming import Incoming, Source
from dos_storage.formats.ancestry import (
    Relation,
    is_unedited_import,
    record_is_unedited_import,
    relation,
)
from dos_storage.merge.people import Answers, People
from dos_storage.merge.restore import Restored, plan_restore
from dos_storage.model.change import Edit
from dos_storage.model.players import Roster
from dos_storage.reading.reader import StoreReader
from dos_storage.work import Work


@dataclass
class Survey:
    """The stored games that bear on a file. Finding them takes a look at every shelf."""

    version: object
    people: People
    games: dict[str, Game] = field(default_factory=dict)
    possible_duplicates: list[Game] = field(
        default_factory=list
    )  # might be the file's, under another id
    read: set[str] = field(default_factory=set)  # the scores of other sheets' games, by revision


@dataclass(frozen=True)
class Plan:
    """The edit that an import would make, and the figures for its preview."""

    change: Edit
    result: Restored
    roster: Roster  # as it will be


def state_of(stored: StoreReader) -> object:
    """A value that changes whenever a survey or a plan must be made again."""
    return stored.version, stored.roster, stored.table


def survey(stored: StoreReader, incoming: Incoming) -> Work[Survey]:
    version, theirs = state_of(stored), incoming.backup.games
    wanted = {game.id for game in theirs}
    alike = {_without_number(game_id) for game_id in incoming.undated}
    days = {f"{game.started:%F}" for game in theirs}
    read_days = {f"{game.started:%F}" for game in theirs if is_unedited_import(game)}
    games, possible_duplicates, tables = dict[str, Game](), [], set()
    read = set()
    for number, listed in enumerate(stored.listing()):
        tables.add(listed.seats)
        day = str(listed.record.get("started"))[:10]
        if listed.id in wanted or _without_number(listed.id) in alike:
            games |= {listed.id: listed.game} if listed.game else {}
        elif (
            day in (days if record_is_unedited_import(listed.record) else read_days) and listed.game
        ):
            possible_duplicates.append(listed.game)
        elif record_is_unedited_import(listed.record):
            read.add(str(listed.record["revisions"][-1]))
        yield number / max(1, stored.max_games())
    if current := stored.table.game_id and stored.find(stored.table.game_id):
        tables.add(current.seats)
        games |= {current.id: current} if current.id in wanted else {}
    return Survey(
        version, People(stored.roster, incoming, tables), games, possible_duplicates, read
    )


def plan_import(
    stored: StoreReader,
    incoming: Incoming,
    found: Survey,
    answers: Answers,
    *,
    were_asked: bool = True,
    take_theirs: bool = False,
) -> Work[Plan]:
    for player in answers:
        if answers[player] != stored.roster.person(player):
            found.people.check(answers, player)
    result, backup = Restored(), incoming.backup
    if incoming.source is Source.BACKUP:
        roster, games = found.people.joined(answers, were_asked), list(backup.games)
    else:
        seats = found.people.seats(answers)
        games = yield from _new_games(stored, incoming, found, seats, result, take_theirs)
        roster = stored.roster
    games, replaced = _without_duplicates(
        games, found, roster, incoming, stored.table.game_id, result
    )
    if incoming.source is not Source.BACKUP:
        result.lookalikes = sum(game.revisions[-1] in found.read for game in games)
        seated = {seat for game in games for seat in game.seats}
        proposed = found.people.proposed()
        seated |= {other for p, other in answers.items() if other and other != proposed[p]}
        roster = found.people.remembering({p: s for p, s in seats.items() if s in seated})
        backup = Backup(roster, ())
    backup = replace(backup, games=tuple(games))
    change = yield from plan_restore(stored, backup, roster, found.games, result, take_theirs)
    if incoming.source is not Source.BACKUP and change.current:  # an old sheet keeps off the table
        kept = {game_id: game for game_id, game in change.games.items() if game}
        change = replace(change, games=kept, current=None)
    change = replace(change, games={**dict.fromkeys(replaced), **change.games})
    players = (player for player in change.players.values() if player)
    return Plan(change, result, stored.roster.with_players(players).with_tokens())


def _new_games(
    stored: StoreReader,
    incoming: Incoming,
    found: Survey,
    seats: Mapping[PlayerId, PlayerId],
    result: Restored,
    take_theirs: bool,
) -> Work[list[Game]]:
    """The games of a sheet that are worth merging. It undoes no correction and no deletion."""
    deleted, games, taken = stored.deleted(), [], set[str]()
    stale = (Relation.SAME, Relation.SHORTER, *(() if take_theirs else (Relation.OLDER,)))
    for number, read in enumerate(incoming.backup.games):
        game = give_seats(read, {seat: seats[seat] for seat in read.seats})
        if game.id in incoming.undated:
            game = _placed(game, found.games, taken)
        ours = found.games.get(game.id)
        if game.id in deleted:
            result.deleted += 1
        elif ours and relation(game, ours) in stale:
            result.skipped += 1
        else:
            games.append(game)
        yield number / len(incoming.backup.games)
    return games


def _placed(game: Game, stored: Mapping[str, Game], taken: set[str]) -> Game:
    """Give an undated game an id that no different game has, and the date that it first got."""
    first = int(game.id.rpartition("-")[2])
    for number in count(first):
        ours = stored.get(game_id := f"{_without_number(game.id)}-{number}")
        if game_id not in taken and not (ours and relation(game, ours) is Relation.CONFLICT):
            break
    taken.add(game_id)
    return replace(game, id=game_id, started=ours.started if ours else game.started)


def _without_number(game_id: str) -> str:
    return game_id.rpartition("-")[0]


def _without_duplicates(
    games: list[Game],
    found: Survey,
    roster: Roster,
    incoming: Incoming,
    on_table: str | None,
    result: Restored,
) -> tuple[list[Game], list[str]]:
    """Keep a game once, as played, if it was both scored in the app and read from a sheet."""

    def outcome(game: Game) -> tuple[date, frozenset[tuple[PlayerId, int]]]:
        scored = ((roster.person(seat), total) for seat, total in game.totals.items() if total)
        return game.started.date(), frozenset(scored)

    possible_duplicates = defaultdict(list)
    for duplicate in found.possible_duplicates:
        possible_duplicates[outcome(duplicate)].append(duplicate)
    kept, replaced = [], []
    for game in games:
        is_new = (
            possible_duplicates and game.id not in found.games and game.id not in incoming.undated
        )
        alike = possible_duplicates.get(outcome(game), []) if is_new else []
        if alike and is_unedited_import(game):
            alike.pop()
            result.skipped += 1
            continue
        if read := next((t for t in alike if is_unedited_import(t) and t.id != on_table), None):
            alike.remove(read)
            replaced.append(read.id)
        kept.append(game)
    result.replaced_sheet_games = len(replaced)
    return kept, replaced
