"""Which of two copies of a game came from the other.

Each change gives a game a random revision, and a copy holds the revisions of all that it came from.
"""

import hashlib
import json
import os
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from dos_rules import Game, Round
from dos_storage.formats.fields import Json
from dos_storage.formats.game_records import dump_game

IMPORT_MARK = "s"  # begins a revision that was made from a sheet's scores, alike on every device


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


def fingerprint(game: Game) -> str:
    record = dump_game(replace(_plain(game), revisions=(), earlier_results=()))
    record["started"] = game.started.timestamp()
    return hashlib.sha256(json.dumps(record, sort_keys=True).encode()).hexdigest()[:8]


def copy_key(game: Game) -> str:
    return f"{fingerprint(game)} {game.id}"


def is_unedited_import(game: Game) -> bool:
    """Whether it came from a sheet or from BG Stats, and has not been changed in the app."""
    return _are_imported(game.revisions)


def record_is_unedited_import(record: Json) -> bool:
    return isinstance(revisions := record.get("revisions"), list) and _are_imported(revisions)


def _are_imported(revisions: Sequence[object]) -> bool:
    return bool(revisions) and all(str(tag).startswith(IMPORT_MARK) for tag in revisions)


def relation(copy: Game, stored: Game) -> Relation:
    if (
        is_unedited_import(copy) and copy.revisions == stored.revisions
    ):  # seats and times may differ
        return Relation.SAME
    # A sheet holds less than the game that it was written from, and may spell a name otherwise.
    if is_unedited_import(copy) and _scores_begin(stored, copy):
        return Relation.SHORTER
    if is_unedited_import(stored) and _scores_begin(copy, stored):
        return Relation.NEWER
    if copy == stored or _plain(copy) == _plain(stored):
        return Relation.SAME
    theirs, ours = set(revisions_of(copy)), set(revisions_of(stored))
    if theirs > ours:
        return Relation.NEWER
    if theirs < ours:
        return Relation.SHORTER if continues(stored, copy) else Relation.OLDER
    if copy.revisions and stored.revisions and theirs != ours:
        return Relation.CONFLICT
    # One has no revisions, or was edited by hand: only the rounds can tell.
    if continues(stored, copy):
        return Relation.SHORTER
    return Relation.NEWER if continues(copy, stored) else Relation.CONFLICT


def _scores_begin(whole: Game, part: Game) -> bool:
    """Whether `whole` has the totals of `part` round by round, whoever the players are."""
    ours, theirs = (
        [sorted(filter(None, t.values())) for t in g.running_totals] for g in (whole, part)
    )
    return ours[: len(theirs)] == theirs


def _plain(game: Game) -> Game:
    """The game without what two copies may differ in: round times, ids and the order of cards."""

    def plain(played: Round) -> Round:
        left = {seat: tuple(sorted(hand)) for seat, hand in played.left.items()}
        return replace(played, left=left, at=None, id="")

    return replace(game, rounds=tuple(map(plain, game.rounds)))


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
    )
    return _plain(rewound) == _plain(shorter)
