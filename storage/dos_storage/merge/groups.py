"""Works out what a backup's groups do to the stored ones.

All of a backup's players are stored, each merged into whoever they were said to be. So a group's
members follow those answers with their ids unchanged.
"""

from collections.abc import Iterable
from dataclasses import replace
from enum import Enum, auto
from itertools import count
from typing import NamedTuple

from dos_storage.model.players import MAX_GROUPS, MAX_NAME, Group, Roster


class GroupOutcome(Enum):
    """What an import does with one group of a file."""

    ADDED = auto()
    UPDATED = auto()  # the file's copy came from the stored one
    JOINED = auto()  # each device made or changed its own, so the players of both are in it
    KEPT = auto()  # the file's copy differs, but has nothing new
    STAYS_DELETED = auto()
    NO_ROOM = auto()


class GroupVerdict(NamedTuple):
    """A group as the import leaves it, and how it came to be so."""

    group: Group
    outcome: GroupOutcome

    @property
    def is_taken(self) -> bool:
        return self.outcome in (GroupOutcome.ADDED, GroupOutcome.UPDATED, GroupOutcome.JOINED)


def take_groups(roster: Roster, in_file: Iterable[Group]) -> tuple[Roster, list[GroupVerdict]]:
    """The roster with a file's groups, and a verdict on each that was not here already.

    `roster` has the stored groups, and the players of both.
    """
    verdicts = []
    for theirs, stored_id in _matched(roster, list(in_file)):
        ours = roster.groups_ever.get(stored_id or "")
        group, outcome = _combined(roster, ours, theirs) if ours else _added(roster, theirs)
        if outcome is not GroupOutcome.NO_ROOM:
            roster = roster.with_groups({group.id: group})
        if outcome:
            verdicts.append(GroupVerdict(group, outcome))
    return roster, verdicts


def _matched(roster: Roster, in_file: list[Group]) -> list[tuple[Group, str | None]]:
    """Each of the file's groups with the stored one's id, known by any id or else by its name."""
    stored = [*roster.deleted_groups.values(), *roster.groups.values()]
    by_id = {one: group.id for group in stored for one in group.known_as}
    by_id |= {group.id: group.id for group in stored}
    matches = {g.id: next(filter(None, map(by_id.get, _ids(g))), None) for g in in_file}
    for group in in_file:
        namesake = roster.group_named(group.name)
        if matches[group.id] is None and namesake and namesake.id not in matches.values():
            matches[group.id] = namesake.id
    # New groups go last, since a renamed one may give up the name that they have.
    return sorted(((g, matches[g.id]) for g in in_file), key=lambda pair: pair[1] is None)


def _added(roster: Roster, theirs: Group) -> tuple[Group, GroupOutcome]:
    if len(roster.groups) >= MAX_GROUPS:
        return theirs, GroupOutcome.NO_ROOM
    numbered = (f"{theirs.name[: MAX_NAME - 6]} ({number})" for number in count(2))
    names = (name for some in ([theirs.name], numbered) for name in some)
    free = next(name for name in names if not roster.group_named(name))
    return replace(theirs, name=free), GroupOutcome.ADDED


def _combined(roster: Roster, ours: Group, theirs: Group) -> tuple[Group, GroupOutcome | None]:
    if ours.deleted:
        return ours, GroupOutcome.STAYS_DELETED
    members = set(roster.members(ours))
    if _history(theirs) <= _history(ours):
        group, outcome = ours, GroupOutcome.KEPT
    elif _history(ours) < _history(theirs):
        is_free = roster.group_named(theirs.name) in (None, ours)
        group = replace(ours, name=theirs.name if is_free else ours.name, players=theirs.players)
        outcome = GroupOutcome.UPDATED
    else:
        new = [player for player in theirs.players if roster.person(player) not in members]
        group, outcome = replace(ours, players=(*ours.players, *new)), GroupOutcome.JOINED
    group = replace(
        group,
        known_as=tuple(dict.fromkeys([*_ids(ours), *_ids(theirs)]))[1:],
        revisions=tuple(dict.fromkeys([*ours.revisions, *theirs.revisions])),
    )
    if (group.name, roster.members(group)) != (ours.name, roster.members(ours)):
        return group, outcome
    is_same = roster.group_named(theirs.name) == ours and set(roster.members(theirs)) == members
    # The group keeps our players' ids. The file's ids may have come with an earlier import, and
    # undoing that import would leave the group with members who are gone.
    return replace(group, players=ours.players), None if is_same else GroupOutcome.KEPT


def _ids(group: Group) -> tuple[str, ...]:
    return group.id, *group.known_as


def _history(group: Group) -> set[str]:
    """All that went into this copy. A later copy has all of an earlier one's, and more."""
    return {*_ids(group), *group.revisions}
