"""The changes to groups, and who is offered as one."""

from collections import Counter
from dataclasses import replace
from itertools import islice

from dos_app.errors import UserError
from dos_app.i18n import _
from dos_app.session.typed import checked_name
from dos_rules.errors import ChangeError, ChangeProblem
from dos_rules.game import MIN_PLAYERS
from dos_rules.scoring import PlayerId
from dos_storage import StoreReader
from dos_storage.model.change import Bookkeeping, Edit, Step, StepKind
from dos_storage.model.players import MAX_GROUPS, Group, Roster

# A group is offered once the same few people have sat down this often in the latest games.
LATEST_GAMES, GAMES_TOGETHER, FEWEST_OFFERED = 20, 5, 3


def free_name(roster: Roster, group_id: str, typed: str) -> str:
    """A name for this group, unless another has it. A long one from a file may stay."""
    old = roster.groups.get(group_id)
    name = typed if old and typed == old.name else checked_name(typed)
    if (other := roster.group_named(name)) and other.id != group_id:
        raise UserError(_("There is already a group called {name}.").format(name=other.name))
    return name


def save(stored: StoreReader, group: Group) -> Edit:
    """Make a group, or give the one with this id a new name and players."""
    roster = stored.roster
    old, name = roster.groups.get(group.id), free_name(roster, group.id, group.name)
    if any(player not in roster.players for player in group.players):
        raise ChangeError(ChangeProblem.PLAYER_GONE)
    if len(roster.members(group)) < MIN_PLAYERS:
        raise UserError(_("Pick at least two players."))
    if old is None and len(roster.groups) >= MAX_GROUPS:
        raise UserError(_("There can be up to {most} groups.").format(most=MAX_GROUPS))
    new = replace(old or group, name=name, players=tuple(dict.fromkeys(group.players)))
    kind = StepKind.GROUP_CHANGED if old else StepKind.NEW_GROUP
    return Edit() if new == old else Edit(Step(kind, names=(name,)), groups={new.id: new})


def delete(stored: StoreReader, group_id: str) -> Edit:
    if (group := stored.roster.groups.get(group_id)) is None:
        return Edit()
    step = Step(StepKind.GROUP_DELETED, names=(group.name,))
    return Edit(step, groups={group_id: replace(group, deleted=True)})


def regulars(stored: StoreReader) -> tuple[PlayerId, ...]:
    """The people to offer as a group, as they last sat, or nobody.

    They are not offered if most of them are in one group, or in one that was deleted or declined.
    """
    from dos_rules.statistics.counting import counts_for_group  # not needed to start a game

    roster = stored.roster
    latest = islice(stored.listing(), LATEST_GAMES)
    tables = [tuple(map(roster.person, listed.seats)) for listed in latest]
    answered = [*(group.players for group in roster.groups_ever.values()), *roster.declined_groups]
    circles = [set(map(roster.person, players)) for players in answered]
    on_the_list = {player.id for player in roster.players.values() if not player.removed}
    for people, games in Counter(map(frozenset, tables)).most_common():
        is_regular = games >= GAMES_TOGETHER and len(people) >= FEWEST_OFFERED
        is_covered = any(counts_for_group(people, circle) for circle in circles)
        if is_regular and people <= on_the_list and not is_covered:
            return next(table for table in tables if people == set(table))
    return ()


def decline(_stored: StoreReader, players: tuple[PlayerId, ...]) -> Bookkeeping:
    return Bookkeeping(declined_group=players)
