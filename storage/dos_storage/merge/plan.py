"""What importing a file would do. It writes nothing, so a preview can ask as often as it likes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from dos_rules import Game
from dos_rules.corrections import give_seats
from dos_rules.scoring import PlayerId
from dos_storage.exchange.incoming import Incoming, Source
from dos_storage.formats.ancestry import is_unedited_import
from dos_storage.merge.comparing import Status, compare
from dos_storage.merge.matching import Known, Matcher, has_scores
from dos_storage.merge.people import Answers, People
from dos_storage.merge.restore import Restoring
from dos_storage.merge.verdicts import Choice, Restored, Verdict, Wishes, usual_choice
from dos_storage.model.change import Edit
from dos_storage.model.ids import SHEET_GAME
from dos_storage.model.players import Roster
from dos_storage.reading.reader import StoreReader
from dos_storage.work import Work, collect


@dataclass
class Survey:
    """The stored games that could be a file's. Finding them takes a look at every shelf."""

    version: object
    people: People
    games: dict[str, Game]
    tables: set[tuple[PlayerId, ...]]  # the seats of every stored game


@dataclass(frozen=True)
class Plan:
    """The edit that an import would make, and the figures for its preview."""

    change: Edit
    result: Restored
    roster: Roster  # with everyone in the file, so that any of its games can be shown


def state_of(stored: StoreReader) -> object:
    """A value that changes whenever a survey or a plan must be made again."""
    return stored.version, stored.roster, stored.table


def survey(stored: StoreReader, incoming: Incoming) -> Work[Survey]:
    version, backup = state_of(stored), incoming.backup
    ids, days, last_revisions = set[str](), set[str](), set[str]()
    for known in map(Known.of, (*backup.games, *backup.deleted)):
        ids.add(known.id)
        days.update(result.day.isoformat() for result in known.results)
        last_revisions.update(known.game.revisions[-1:] if known.game else ())
        yield 0
    games, tables = dict[str, Game](), set()
    for number, listed in enumerate(stored.listing()):
        record = listed.record
        tables.add(listed.seats)
        revisions = record["revisions"] if isinstance(record.get("revisions"), list) else ()
        is_wanted = (
            listed.id in ids
            or str(record.get("started"))[:10] in days
            or "earlier_results" in record
            or not last_revisions.isdisjoint(map(str, revisions))
            or (incoming.undated and listed.id.startswith(SHEET_GAME))
        )
        if is_wanted and listed.game:
            games[listed.id] = listed.game
        yield number / max(1, stored.max_games())
    if current := stored.table.game_id and stored.find(stored.table.game_id):
        tables.add(current.seats)
        games[current.id] = current
    return Survey(version, People(stored.roster, incoming, tables), games, tables)


def plan_import(
    stored: StoreReader,
    incoming: Incoming,
    found: Survey,
    answers: Answers,
    wishes: Wishes,
    now: datetime,
) -> Work[Plan]:
    people, backup, is_backup = found.people, incoming.backup, incoming.source is Source.BACKUP
    people.check(answers, [player for player in wishes.people if player in answers])
    games = list(backup.games)
    if is_backup:
        everyone = people.joined(answers, were_asked=wishes.same_names)
    else:
        seats = people.seats(answers)
        everyone = people.remembering(seats)
        seated = (give_seats(game, {seat: seats[seat] for seat in game.seats}) for game in games)
        games = yield from collect(seated, len(games))
    # Oldest first, as the file has them, so that games which look alike pair off in order.
    ours = [*reversed(found.games.values()), *stored.ever_deleted().values()]
    matcher = Matcher([*map(Known.of, ours)], everyone.person)
    theirs, deleted = [*map(Known.of, games)], [*map(Known.of, backup.deleted)]
    yield from matcher.match(theirs, incoming.source is Source.SHEET, incoming.undated)
    yield from matcher.match(deleted)
    result = Restored(is_link=incoming.is_link)
    restoring = Restoring(stored, found.games, everyone.person, incoming, wishes, now)
    for number, known in enumerate([*theirs, *deleted]):
        match = matcher.pairs.get(known)
        if verdict := _verdict(known, match, incoming, everyone, wishes):
            result.verdicts.append(verdict)
            restoring.carry_out(verdict, match)
        elif known.deleted and match is None:
            restoring.remember(known.deleted)
        yield number / (len(theirs) + len(deleted))
    if incoming.source is Source.SHEET:
        for game in _left_over(result, found.games):
            choice = wishes.choice(game.id, Status.LEFT_OVER)
            result.verdicts.append(Verdict(game.id, game, Status.LEFT_OVER, choice, game))
            restoring.carry_out(result.verdicts[-1], None)
    restoring.keep_copies(backup.copies, {k.id: v.id for k, v in matcher.pairs.items()})
    roster = everyone
    if not is_backup:
        result.lookalikes = _lookalikes(result, found.games)
        needed = restoring.seated | {other for other in wishes.people.values() if other}
        roster = people.remembering({p: seat for p, seat in seats.items() if seat in needed})
    change = restoring.edit(roster, found.tables, result)
    players = (player for player in change.players.values() if player)
    return Plan(change, result, everyone.with_players(players).with_tokens())


def _verdict(
    theirs: Known, ours: Known | None, incoming: Incoming, roster: Roster, wishes: Wishes
) -> Verdict | None:
    """None for a game that the file has deleted, and that is not in History here either."""
    game, stored = theirs.game, ours.game if ours else None
    if theirs.deleted:
        game, status = None if ours and ours.deleted else stored, Status.DELETED_THERE
    elif ours is None or stored is None or ours.deleted:
        status = Status.DELETED if ours else Status.NEW
    else:
        assert game
        game = replace(game, started=stored.started) if game.id in incoming.undated else game
        status = compare(game, stored, roster.person, incoming.source is Source.BACKUP)
        is_answered_anew = incoming.given.scoring not in (None, stored.rules.scoring)
        if status is Status.OLDER and is_answered_anew and is_unedited_import(stored):
            status = Status.CHANGED
    if game is None:
        return None
    is_guess = ours is not None and (ours.id != theirs.id or incoming.source is Source.SHEET)
    choice = wishes.choice(theirs.id, status)
    verdict = Verdict(theirs.id, game, status, choice, stored, is_guess and not theirs.deleted)
    return verdict if choice in verdict.choices else replace(verdict, choice=usual_choice(status))


def _left_over(result: Restored, stored: Mapping[str, Game]) -> list[Game]:
    """A sheet's earlier games that it now lacks, on a day where it has changed a game.

    With another target, say, one game takes in the rounds that were read as the next. A count of
    wins that is lowered changes no game, so for those it is enough that the sheet has the day.
    """
    changed = result.games(Status.LONGER, Status.CHANGED)
    counted = (game for game in result.games(Status.HERE) if not game.known_totals)
    days = {game.started.date() for game in (*changed, *counted)}
    matched = {verdict.stored.id for verdict in result.verdicts if verdict.stored}
    unmatched = (game for game in stored.values() if game.id not in matched)
    from_a_sheet = (g for g in unmatched if g.id.startswith(SHEET_GAME) and is_unedited_import(g))
    return [game for game in from_a_sheet if game.started.date() in days]


def _lookalikes(result: Restored, stored: Mapping[str, Game]) -> int:
    read = {game.revisions[-1] for game in stored.values() if is_unedited_import(game)}
    new = result.games(Status.NEW, choice=Choice.TAKE)
    return sum(game.revisions[-1] in read and has_scores(game.result) for game in new)
