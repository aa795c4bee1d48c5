"""Names a group's players, and says what an import does with a file's groups."""

from collections.abc import Sequence

from dos_app.i18n import _, ngettext
from dos_app.words.cards import listed
from dos_rules.scoring import PlayerId
from dos_storage.merge.groups import GroupOutcome, GroupVerdict
from dos_storage.model.players import MAX_GROUPS, Roster

MOST_NAMED = 6


def usual_names() -> list[str]:
    # Translators: each of these is offered as the name of a group of players.
    return [_("Family"), _("Friends"), _("Work")]


def how_games_count() -> str:
    return _("A game counts for a group when more than half of those who played are members.")


def some_names(players: Sequence[PlayerId], roster: Roster) -> str:
    """All the names of a few players, or the first of many and how many more there are."""
    names = [roster.label(player) for player in players]
    if len(names) > MOST_NAMED:
        count = len(names) - MOST_NAMED + 1
        more = ngettext("{count} more player", "{count} more players", count)
        names[MOST_NAMED - 1 :] = [more.format(count=count)]
    return listed(names)


def will_be_done(verdict: GroupVerdict) -> str:
    """For the preview, beside the group's name."""
    words = {
        GroupOutcome.ADDED: _("New group"),
        GroupOutcome.UPDATED: _("Changed in the file"),
        GroupOutcome.JOINED: _("Gains the file's players"),
        GroupOutcome.KEPT: _("Stays as it is here"),
        GroupOutcome.STAYS_DELETED: _("Stays deleted"),
        GroupOutcome.NO_ROOM: _("Left out: too many groups"),
    }
    return words[verdict.outcome]


def was_done(verdict: GroupVerdict) -> str:
    words = {
        GroupOutcome.ADDED: _("Added the group {name}."),
        GroupOutcome.UPDATED: _("Updated the group {name}."),
        GroupOutcome.JOINED: _("Added the file's players to the group {name}."),
        GroupOutcome.KEPT: _("The group {name} differs in the file; the stored one was kept."),
        GroupOutcome.STAYS_DELETED: _("The group {name} was deleted here, and stays deleted."),
        GroupOutcome.NO_ROOM: _("Left out the group {name}: there can be up to {most}."),
    }
    return words[verdict.outcome].format(name=verdict.group.name, most=MAX_GROUPS)
