"""Which of two copies of a game came from the other.

Each change gives a game a random revision, and a copy holds the revisions of all that it came from.
"""

import hashlib
import json
import os
from dataclasses import replace
from enum import Enum, auto

from dos_rules import Game, Round
from dos_rules.game import Result, as_teams
from dos_storage.formats.game_records import dump_game

IMPORT_MARK = "s"  # begins a revision that was made from a sheet's scores, alike on every device
KEPT_RESULTS = 20  # of a game's earlier ones


class Relation(Enum):
    """How a file's copy of a game stands to the stored one."""

    SAME = auto()
    SHORTER = auto()  # it only lacks later rounds
    OLDER = auto()  # the stored one was corrected since
    NEWER = auto()
    CONFLICT = auto()


def new_revision() -> str:
    return os.urandom(4).hex()


def revisions_of(*copies: Game) -> tuple[str, ...]:
    """All the revisions of these copies. A copy that has none gets a hash of its contents."""
    lists = (game.revisions or (fingerprint(game),) for game in copies)
    return tuple(dict.fromkeys(revision for revisions in lists for revision in revisions))


def earlier_results(game: Game, other: Game) -> tuple[Result, ...]:
    """The results that `game` has had, now that it takes the place of another copy."""
    replaced = [other.result] if other.is_over or is_unedited_import(other) else []
    results = dict.fromkeys([*replaced, *game.earlier_results, *other.earlier_results])
    return tuple(result for result in results if result != game.result)[:KEPT_RESULTS]


def fingerprint(game: Game) -> str:
    record = dump_game(replace(_plain(game), revisions=(), earlier_results=()))
    record["started"] = game.started.timestamp()
    return hashlib.sha256(json.dumps(record, sort_keys=True).encode()).hexdigest()[:8]


def copy_key(game: Game) -> str:
    return f"{fingerprint(game)} {game.id}"


def is_unedited_import(game: Game) -> bool:
    """Whether it came from a sheet or from BG Stats, and has not been changed in the app."""
    return bool(game.revisions) and all(tag.startswith(IMPORT_MARK) for tag in game.revisions)


def was_imported(game: Game) -> bool:
    """Whether a sheet or BG Stats has had this game, whatever has become of it since."""
    return any(tag.startswith(IMPORT_MARK) for tag in game.revisions)


def relation(copy: Game, stored: Game) -> Relation:
    is_alike = copy == stored or _plain(copy) == _plain(stored)
    if is_alike and _unknown(copy) == _unknown(stored):
        return Relation.SAME
    theirs, ours = set(revisions_of(copy)), set(revisions_of(stored))
    if theirs > ours:
        return Relation.NEWER
    if theirs < ours:
        return Relation.SHORTER if continues(stored, copy) else Relation.OLDER
    if copy.revisions and stored.revisions and theirs != ours:
        return Relation.CONFLICT
    if is_alike:  # a version that did not keep unknown fields has dropped them from one
        return Relation.SAME if any(_unknown(stored)) else Relation.NEWER
    # One has no revisions, or was edited by hand: only the rounds can tell.
    if continues(stored, copy):
        return Relation.SHORTER
    return Relation.NEWER if continues(copy, stored) else Relation.CONFLICT


def _unknown(game: Game) -> list[str]:
    return [game.unknown_fields, *(played.unknown_fields for played in game.rounds)]


def _plain(game: Game) -> Game:
    """The game without what two copies may differ in: round times, ids and the order of cards."""

    def plain(played: Round) -> Round:
        left = {seat: tuple(sorted(hand)) for seat, hand in played.left.items()}
        return replace(played, left=left, at=None, id="", unknown_fields="")

    return replace(game, rounds=tuple(map(plain, game.rounds)), unknown_fields="")


def continues(longer: Game, shorter: Game) -> bool:
    """Whether `longer` is `shorter` played further, perhaps with latecomers or a raised target."""
    count = len(shorter.rounds)
    if len(longer.rounds) <= count or shorter.ended_early or shorter.is_result_only:
        return False
    joined = set(longer.seats) - set(shorter.seats)
    if count and not joined <= longer.latecomers:
        return False
    played_on = shorter.decided_in is not None and longer.rules.target > shorter.rules.target
    rewound = replace(
        shorter,
        started=longer.started,
        seats=tuple(seat for seat in longer.seats if seat not in joined),
        first_dealer=longer.first_dealer,
        rules=replace(longer.rules, target=shorter.rules.target) if played_on else longer.rules,
        rounds=tuple(replace(r, absent=r.absent - joined) for r in longer.rounds[:count]),
        starting_scores={p: s for p, s in longer.starting_scores.items() if p not in joined},
        teams=as_teams([seat for seat in team if seat not in joined] for team in longer.teams),
        head_starts=longer.head_starts,
        adjustments=tuple(
            one for one in longer.adjustments if one.after < count or one in shorter.adjustments
        ),
    )
    return _plain(rewound) == _plain(shorter)
