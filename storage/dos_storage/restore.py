"""Merges a checked backup into the store. It removes nothing."""

from dataclasses import dataclass, field, replace
from itertools import chain

from dos_rules import Game, Round
from dos_storage.backup import Backup
from dos_storage.model import Roster, Settings
from dos_storage.store import Store


@dataclass
class Restored:
    added: list[Game] = field(default_factory=list)
    extended: list[Game] = field(default_factory=list)  # the file had later rounds
    replaced: list[Game] = field(default_factory=list)
    disagreeing: list[Game] = field(default_factory=list)  # the stored copy was kept
    skipped: int = 0
    new_players: int = 0
    took_settings: bool = False


def restore(store: Store, backup: Backup, replace_disagreeing: bool = False) -> Restored:
    """Each write leaves a whole store, so a restore that is cut off can simply be run again."""
    with store.lock():
        result = _compare(store, backup, replace_disagreeing)
        changed = result.extended + result.replaced
        stored = store.roster()
        roster = _merge_rosters(stored, backup.roster, result.added + changed)
        result.new_players = len(roster.players) - len(stored.players)
        result.took_settings = roster.settings != stored.settings
        if roster != stored:
            store.save_roster(roster)  # first, so that no game ever lacks its players
        store.add_games(result.added, roster)
        store.save_games(changed, roster)
        _lay_table(store, backup, result, roster)
    return result


def _compare(store: Store, backup: Backup, replace_disagreeing: bool) -> Restored:
    result = Restored()
    incoming = {game.id: game for game in backup.games}
    for stored in chain(store.games(), filter(None, [store.table().blank])):
        game = incoming.pop(stored.id, None)
        if game is None:
            continue
        if _same(game, stored) or _continues(stored, game):
            result.skipped += 1
        elif _continues(game, stored):
            result.extended.append(game)
        else:
            (result.replaced if replace_disagreeing else result.disagreeing).append(game)
    result.added = list(incoming.values())
    return result


def _same(one: Game, other: Game) -> bool:
    return _plain(one) == _plain(other)


def _plain(game: Game) -> Game:
    """Without what two honest copies may differ in: round times, and the order of a hand."""

    def plain(played: Round) -> Round:
        left = {seat: tuple(sorted(hand)) for seat, hand in played.left.items()}
        return replace(played, left=left, at=None)

    return replace(game, rounds=tuple(map(plain, game.rounds)))


def _continues(longer: Game, shorter: Game) -> bool:
    """Whether `longer` is `shorter` played further, perhaps with latecomers or a raised target."""
    count = len(shorter.rounds)
    if len(longer.rounds) <= count or shorter.ended_early:
        return False
    joined = set(longer.seats) - set(shorter.seats)
    if count and not joined <= longer.latecomers:
        return False
    played_on = shorter.won_in is not None and longer.rules.target > shorter.rules.target
    rewound = replace(
        shorter,
        started=longer.started,
        seats=tuple(seat for seat in longer.seats if seat not in joined),
        first_dealer=longer.first_dealer,
        rules=replace(longer.rules, target=shorter.rules.target) if played_on else longer.rules,
        rounds=tuple(replace(r, absent=r.absent - joined) for r in longer.rounds[:count]),
        starting_scores={p: s for p, s in longer.starting_scores.items() if p not in joined},
    )
    return _same(rewound, shorter)


def _merge_rosters(stored: Roster, incoming: Roster, games: list[Game]) -> Roster:
    new = [player for player in incoming.players.values() if player.id not in stored.players]
    roster = stored.with_players(
        replace(player, merged_into=player.merged_into and stored.person(player.merged_into))
        for player in new
    )
    for game in games:
        # Two who shared a table are two people, whatever was merged before.
        if twice := roster.seated_twice(game.seats):
            parted = [replace(roster.players[seat], merged_into=None) for seat in twice]
            roster = roster.with_players(parted)
    return replace(roster, settings=incoming.settings) if stored.settings == Settings() else roster


def _lay_table(store: Store, backup: Backup, result: Restored, roster: Roster) -> None:
    before = table = store.table()
    taken = {game.id for game in result.added + result.extended + result.replaced}
    current = store.game(table.game_id, table) if table.game_id else None
    newest = max(reversed(backup.games), key=lambda game: game.started, default=None)
    in_progress = current is not None and not current.is_over
    if newest and newest.id in taken and not newest.is_over and not in_progress:
        table = store.leave_game(table, newest.id, roster)
    drafts = [d for d in backup.drafts if d.game_id in taken and not table.draft(*d.key)]
    table = replace(table, drafts=(*drafts, *table.drafts))
    # A replaced game may have changed shelf, and the table names the shelves of its games.
    if table != before or result.replaced:
        store.save_table(table)
