"""Decides between a file's copy of a game and the stored one, once the two have been matched."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum, auto

from dos_rules import Game
from dos_rules.scoring import PlayerId
from dos_storage.exchange.incoming import digest
from dos_storage.formats.ancestry import (
    IMPORT_MARK,
    Relation,
    earlier_results,
    is_unedited_import,
    new_revision,
    relation,
    revisions_of,
)
from dos_storage.merge.matching import Person, has_scores, scores_key, winners_key
from dos_storage.model.ids import new_id


class Status(Enum):
    """How one game of a file stands to what is stored."""

    NEW = auto()
    LONGER = auto()  # it has later rounds than the stored one
    CHANGED = auto()  # it has other later changes
    CONFLICT = auto()  # both have changed
    OLDER = auto()  # the stored one has changed
    HERE = auto()  # it has nothing that the stored one lacks
    DELETED = auto()  # on this device
    DELETED_THERE = auto()  # on the device that made the file, but it is still here
    LEFT_OVER = auto()  # an earlier import made it, and the mended sheet no longer has it


def compare(theirs: Game, ours: Game, person: Person, is_backup: bool) -> Status:
    is_from_one_copy = theirs.id == ours.id and not any(map(is_unedited_import, (theirs, ours)))
    found = relation(theirs, ours) if is_from_one_copy else None
    # Copies that were made apart differ in their times and ids, which are worth no question.
    is_plain_conflict = found is Relation.CONFLICT and (
        theirs.is_result_only or ours.is_result_only
    )
    is_plain_conflict &= theirs.rules == ours.rules
    if (found is None or is_plain_conflict) and _agree(theirs, ours, person):
        return _when_results_agree(theirs, ours, is_backup)
    match found or _when_results_differ(theirs, ours, person, is_backup):
        case Relation.NEWER:
            is_longer = len(theirs.rounds) > len(ours.rounds) and all(
                our.points(ours.rules) == their.points(theirs.rules)
                for our, their in zip(ours.rounds, theirs.rounds, strict=False)
            )
            return Status.LONGER if is_longer else Status.CHANGED
        case Relation.OLDER:
            return Status.OLDER
        case Relation.CONFLICT:
            return Status.CONFLICT
    return Status.HERE


def taking(theirs: Game, ours: Game, person: Person) -> Game:
    """The file's copy in the stored one's place. It descends from both, and keeps the stored id."""
    both, earlier = revisions_of(ours, theirs), earlier_results(theirs, ours)
    # Other contents must never have the same revisions as a copy that is still somewhere.
    is_unchanged = set(both) == set(revisions_of(ours))
    has_more_than_theirs = bool(theirs.revisions) and set(both) != set(theirs.revisions)
    if is_unchanged or has_more_than_theirs:
        # Two phones that import the same mended sheet must make the same revision.
        mended = digest(both, theirs.started.date(), sorted(theirs.totals.values()))
        is_mended = is_unedited_import(theirs) and is_unedited_import(ours)
        both += (IMPORT_MARK + mended[:7] if is_mended else new_revision(),)
    if theirs.id != ours.id or not theirs.revisions or is_unedited_import(theirs):
        is_poorer = _agree(theirs, ours, person) and _detail(theirs) < _detail(ours)
        theirs = replace(ours, note=theirs.note) if is_poorer else _with_what_it_lacks(theirs, ours)
    return replace(theirs, id=ours.id, revisions=both, earlier_results=earlier)


def keeping(theirs: Game, ours: Game, person: Person) -> Game:
    """The stored copy, which from now on also descends from a file's that agrees with it."""
    is_new_to_us = theirs.revisions or theirs.id != ours.id
    if not (is_new_to_us and _agree(theirs, ours, person)):
        return ours
    results = dict.fromkeys(ours.earlier_results + theirs.earlier_results)
    return replace(ours, revisions=revisions_of(ours, theirs), earlier_results=(*results,))


def _agree(theirs: Game, ours: Game, person: Person) -> bool:
    """Whether they have the same day and winner, and the same scores as far as both have any."""
    one, other = theirs.result, ours.result
    if not (has_scores(one) and has_scores(other)):
        return winners_key(one, person) == winners_key(other, person)
    has_same_winners = {*map(person, one.winners)} == {*map(person, other.winners)}
    return has_same_winners and scores_key(one, person) == scores_key(other, person)


def _detail(game: Game) -> tuple[bool, bool, bool]:
    """A key by which the copy that says more about a game is the greater."""
    return bool(game.rounds), has_scores(game.result), not is_unedited_import(game)


def _when_results_agree(theirs: Game, ours: Game, is_backup: bool) -> Status:
    new, old = set(revisions_of(theirs)), set(revisions_of(ours))
    if is_unedited_import(theirs) and not is_unedited_import(ours):
        return Status.HERE
    if _detail(theirs) > _detail(ours) and not new <= old:
        return Status.CHANGED
    if theirs.note in ("", ours.note) or new <= old:
        return Status.HERE
    return Status.CHANGED if new > old or not (ours.note and is_backup) else Status.CONFLICT


def _when_results_differ(theirs: Game, ours: Game, person: Person, is_backup: bool) -> Relation:
    new, old = set(revisions_of(theirs)), set(revisions_of(ours))
    is_import, was_import = is_unedited_import(theirs), is_unedited_import(ours)
    # A sheet holds less than the game that it was written from, and may spell a name otherwise.
    is_shorter = new < old and len(theirs.rounds) < len(ours.rounds)
    if is_import and (is_shorter or not was_import) and _scores_begin(ours, theirs, person):
        return Relation.SHORTER
    if new > old or (was_import and not is_import and _scores_begin(theirs, ours, person)):
        return Relation.NEWER
    we_had_theirs, they_had_ours = (
        scores_key(one.result, person) in [scores_key(r, person) for r in other.earlier_results]
        for one, other in ((theirs, ours), (ours, theirs))
    )
    is_redated = is_import and theirs.started.date() != ours.started.date()
    if new <= old and (we_had_theirs or not is_redated):
        return Relation.OLDER
    if we_had_theirs != they_had_ours:
        return Relation.OLDER if we_had_theirs else Relation.NEWER
    return Relation.NEWER if was_import and not is_backup else Relation.CONFLICT


def _scores_begin(whole: Game, part: Game, person: Person) -> bool:
    """Whether `whole` has the totals of `part` round by round.

    A player who is in only one of them may be someone who was renamed, and so stands for anybody.
    """
    in_both = {*map(person, whole.seats)} & {*map(person, part.seats)}

    def scores(totals: Mapping[PlayerId, int]) -> list[tuple[str, int]]:
        people = ((person(seat), total) for seat, total in totals.items() if total)
        return sorted((player if player in in_both else "", total) for player, total in people)

    ours, theirs = (list(map(scores, game.running_totals)) for game in (whole, part))
    is_scoreless = bool(part.named_winners) and not part.final_scores
    # Running totals lack a penalty that follows the last round.
    last = len(part.rounds)
    has_penalties = len(whole.adjustments_after(last)) >= len(part.adjustments_after(last))
    return ours[: len(theirs)] == theirs and has_penalties and not is_scoreless


def _with_what_it_lacks(theirs: Game, ours: Game) -> Game:
    """Keep the stored note and round ids, which a copy that was made apart from it lacks."""
    rounds = []
    for our, their in zip(ours.rounds, theirs.rounds, strict=False):
        if not our.scores_as(their):
            break
        rounds.append(replace(their, id=our.id))
    rounds += [replace(later, id=new_id("r", 4)) for later in theirs.rounds[len(rounds) :]]
    return replace(
        theirs,
        rounds=tuple(rounds),
        note=theirs.note or ours.note,
        unknown_fields=theirs.unknown_fields or ours.unknown_fields,
    )
