"""Moves that make and restore backups, and settle the conflicts that they bring."""

from copy import deepcopy

from dos_app.session import backups
from tests.model import plain
from tests.model.moves import pick
from tests.model.plain_device import State
from tests.model.side import plain_game
from tests.support import load_backup


def keep_a_backup(side, _rng):
    backup = load_backup(side.session.backup())
    held = {game.id: deepcopy(side.state.games[game.id]) for game in backup.games}
    assert held.keys() >= side.listed().keys()
    held |= {gone.id: deepcopy(side.state.deleted[gone.id]) for gone in backup.deleted}
    side.backups.append((backup, held, dict(side.model.known), deepcopy(side.state.players)))


def take_the_other_s_backup(side, rng):
    keep_a_backup(side.other, rng)
    _restore(side, *side.backups[-1])


def restore_an_older_backup(side, rng):
    _restore(side, *rng.choice(side.backups))


def _restore(side, backup, held, known, people):
    """`held` is the model of the file's games, and `known` the changes that each went through."""
    old, on_table = side.game_id, side.game
    model, state = side.model, side.state
    steps = side.session.steps
    result = side.attempt(True, lambda: side.session.restore(backup))
    ours, deleted_there = state.games, {gone.id for gone in backup.deleted}
    # A deletion is never undone or made unasked, but one of an unknown game is remembered.
    learned = {i: held[i] for i in deleted_there - ours.keys() - state.deleted.keys()}
    in_file = {i: game for i, game in held.items() if i not in deleted_there}
    held = {i: game for i, game in in_file.items() if i not in state.deleted}
    takes = {i for i in held if i not in ours or ours[i] == held[i] or known[i] > model.known[i]}
    branched = {i for i in held.keys() - takes if not known[i] < model.known[i]}
    assert {game.id for game in result.conflicts} == branched
    changed = {i for i in takes if ours.get(i) != held[i]}
    if side.session.steps != steps:
        brought = {i: known[i] - model.known[i] for i in takes & ours.keys()}
        side.step(*takes, *learned, from_file=brought, is_import=True)
    else:
        assert not changed | learned.keys()
    _add_players(side, people, in_file)
    _add_groups(side, backup, result)
    for i in takes | learned.keys():
        model.known[i] = known[i] | (model.known[i] if i in ours else frozenset())
    state.games.update({i: deepcopy(held[i]) for i in takes})
    state.deleted.update(deepcopy(learned))
    for game in state.games.values():
        _separate_players(state, game)
    if (opened := side.session.table.game_id) != old:
        assert on_table is None or plain.is_over(on_table)
        assert opened in changed
        state.on_table = opened


def _add_groups(side, backup, result):
    """The model does not judge which copy is later. A group changes only if the report says so."""
    for group in (verdict.group for verdict in result.groups if verdict.is_taken):
        before = side.state.groups.get(group.id, ("", ()))[1]
        theirs = backup.roster.groups[group.id].players
        assert set(group.players) <= {*before, *theirs}
        side.state.groups[group.id] = group.name, group.players


def _add_players(side, people, held):
    """A new player joins a known one whom the other device merged with them, if they never met."""
    state, theirs, known = side.state, State(players=people), set(side.state.players)
    state.players = deepcopy(people) | state.players
    tables = [game["seats"] for game in (*state.games.values(), *held.values())]
    for new in (one for one in people if one not in known and not people[one][2]):
        same = {state.person(one) for one in known & people.keys() if theirs.person(one) == new}
        met = [{state.person(seat) for seat in seats} for seats in tables]
        same -= set().union(*(table for table in met if new in table))
        into = side.session.roster.players[new].merged_into
        assert into in (same or {None})
        state.players[new][2] = into


def _separate_players(state, game):
    """Two who shared a table are two people, whatever was merged before."""
    for seat in state.twice(game["seats"]):
        state.players[seat][2] = None


def conflicts(side):
    """Each is a stored game and the other copy of it."""
    stored = side.session.stored
    return [(stored.find(c.id), c) for c in stored.copies().values() if stored.find(c.id)]


def settle_a_conflict(side, rng):
    if (pair := pick(rng, conflicts(side))) is None:
        return
    theirs, take_theirs, model = pair[1], rng.random() < 0.5, side.model
    copies = [
        known[theirs.id]
        for backup, _held, known, _people in side.backups
        for game in backup.games
        if game == theirs and set(game.revisions) <= set(theirs.revisions)
    ]
    brought = frozenset().union(*copies) - model.known[theirs.id]
    side.apply(True, backups.choose, [pair], take_theirs)
    side.step(theirs.id, from_file={theirs.id: brought})
    model.known[theirs.id] |= brought
    if take_theirs:
        side.state.games[theirs.id] = plain_game(theirs)
        _separate_players(side.state, side.state.games[theirs.id])
