"""Gathers some games to send, and writes them as a link, or as a file if they are too many."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from dos_rules import Game
from dos_rules.corrections import MAX_NOTE
from dos_rules.periods import Period, Span, evening_of
from dos_rules.scoring import PlayerId
from dos_rules.statistics.counting import counts_for_group
from dos_rules.variants import is_race, scoring_of
from dos_storage.exchange.backup import FORMAT, Gathered, dump_backup, game_line
from dos_storage.exchange.link.wrapping import MAX_UNPACKED_KB, wrap
from dos_storage.formats import draft_records, player_records
from dos_storage.formats.database import VERSION
from dos_storage.formats.fields import Json, without_blanks
from dos_storage.model.players import Group, Player, Roster
from dos_storage.model.table import Deleted, Gone
from dos_storage.reading.reader import StoreReader
from dos_storage.reading.statistics import statistics_of
from dos_storage.work import Work


class Sent(NamedTuple):
    """One game as it is sent."""

    line: bytes  # as in a backup
    scores: Json  # for a guest's page


Parcel = Gathered[Sent]  # some games, with only their own players and half-entered rounds


def parcel_of(
    stored: StoreReader, game_ids: Sequence[str], group: Group | None = None
) -> Work[Parcel]:
    """Gather these games, in this order. One that is no longer stored is left out."""
    roster, games, found = stored.roster, [], set()
    seats = dict.fromkeys(group.players if group else ())
    for number, game_id in enumerate(game_ids):
        if game := stored.find(game_id):
            games.append(Sent(game_line(game, roster), _scores(game)))
            seats |= dict.fromkeys(game.seats)
            found.add(game_id)
        yield number / len(game_ids)
    waiting = (draft for draft in stored.table.half_entered if draft.game_id in found)
    entries = (stored.draft_and_game(draft.key) for draft in waiting)
    people = Roster(groups={group.id: group} if group else {}).with_players(_players(roster, seats))
    return Gathered(people, games, tuple(entry[0] for entry in entries if entry))


def parcel_of_period(stored: StoreReader, period: Period, group: Group | None) -> Work[Parcel]:
    """Gather a period's games, or a group's, with the ids of those that were deleted from it."""
    members = frozenset(stored.roster.members(group)) if group else None
    counted = yield from statistics_of(stored, period, members)
    parcel = yield from parcel_of(stored, [game.id for game in counted.games], group)
    deleted = stored.ever_deleted().values()
    gone = (Gone(one.id) for one in deleted if _was_in(one, period, members, stored.roster))
    return replace(parcel, deleted=tuple(gone))


def as_link(parcel: Parcel, address: str, now: datetime) -> str | None:
    """The link for the offline app at this address, or None if it would be too long."""
    if sum(len(game.line) for game in parcel.games) > 2 * MAX_UNPACKED_KB * 1024:
        return None
    games = [json.loads(game.line) for game in parcel.games]
    if any(len(game.get("note", "")) > MAX_NOTE for game in games):  # an old release allowed it
        return None
    document = {
        "format": FORMAT,
        "version": VERSION,
        "players": player_records.dump_players(parcel.roster),
        "games": games,
        **without_blanks(
            half_entered=[draft_records.dump_draft(draft) for draft in parcel.drafts],
            groups=player_records.dump_groups(parcel.roster),
            deleted=[{"id": gone.id} for gone in parcel.deleted],
        ),
        "sent": now.isoformat(timespec="seconds"),
        "scores": [game.scores for game in parcel.games],
    }
    text = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
    return wrap(address, text.encode(errors="backslashreplace"), parcel.roster.players)


def as_file(parcel: Parcel) -> bytes:
    lines = [game.line for game in parcel.games]
    return dump_backup(Gathered(parcel.roster, lines, parcel.drafts, parcel.deleted))


def _players(roster: Roster, seats: Iterable[PlayerId]) -> list[Player]:
    """These players and those that they are merged into, without what concerns only this phone."""
    players: dict[PlayerId, Player] = {}
    for seat in seats:
        next_id: PlayerId | None = seat
        while next_id and next_id not in players:
            player = roster.players.get(next_id) or Player(next_id, "?")
            # A merged player's old name is on no screen, so the sender would not know that it goes.
            name = roster.name(next_id)
            players[next_id] = replace(
                player, name=name, removed=False, known_as=(), namesake=False
            )
            next_id = player.merged_into
    return list(players.values())


def _scores(game: Game) -> Json:
    """How the game stands, so that the rules need not be written again in JavaScript."""
    rules, known = game.stated_rules, game.known_totals
    has_begun = bool(game.rounds) or game.is_result_only
    sides = game.ranked_sides if has_begun else game.sides
    return {
        "result": "won" if game.winners else "tied" if game.is_over else "playing",
        "leading": len(game.sides_among(game.leaders)) if has_begun else 0,
        **({"rounds": rules.rounds} if rules.rounds else {"target": rules.target}),
        **without_blanks(
            race=is_race(rules),
            lowest=not scoring_of(rules).highest_wins,
            wins=not scoring_of(rules).counts_hands,
        ),
        "sides": [
            [[game.seats.index(seat) for seat in side], known.get(side[0])] for side in sides
        ],
    }


def _was_in(
    deleted: Deleted | Gone, period: Period, members: frozenset[PlayerId] | None, roster: Roster
) -> bool:
    if isinstance(deleted, Deleted):
        day, seats = evening_of(deleted.game.started), deleted.game.seats
    elif deleted.results:
        day, seats = deleted.results[0].day, tuple(dict(deleted.results[0].totals))
    else:
        return period.span is Span.ALL and members is None
    people = [roster.person(seat) for seat in seats]
    return day in period and (members is None or counts_for_group(people, members))
