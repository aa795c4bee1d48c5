"""Says what importing a file will do with its games, or has done."""

from collections import Counter
from collections.abc import Iterable

from dos_app.i18n import _, ngettext
from dos_app.words.arrivals import draft_was_done
from dos_app.words.cards import labelled, with_commas
from dos_app.words.groups import was_done
from dos_rules import Game
from dos_storage.merge.comparing import Status
from dos_storage.merge.verdicts import Choice, Restored
from dos_storage.model.players import Roster

WINNERS_NAMED = 4


def where_from(is_link: bool) -> str:
    return _("In the link") if is_link else _("In the file")


def take_theirs(is_link: bool) -> str:
    return _("Take the link's copy") if is_link else _("Take the file's copy")


def status_name(status: Status, is_link: bool) -> str:
    # Translators: each of these stands over some of the games in a file that is being imported.
    names = {
        # Translators: a heading over games that are not here yet.
        Status.NEW: _("New"),
        Status.LONGER: _("With later rounds"),
        Status.CHANGED: _("Changed in the file"),
        Status.CONFLICT: _("Changed here and in the file"),
        Status.OLDER: _("Older in the file"),
        Status.HERE: _("Already here"),
        Status.DELETED: _("Deleted here"),
        Status.DELETED_THERE: _("Deleted on the other device"),
        Status.LEFT_OVER: _("No longer in the sheet"),
    }
    if is_link:
        names |= {
            Status.CHANGED: _("Changed in the link"),
            Status.CONFLICT: _("Changed here and in the link"),
            Status.OLDER: _("Older in the link"),
        }
    return names[status]


def choice_name(status: Status, choice: Choice, is_link: bool) -> str:
    """What is done with a game that stands so, as a button says it."""
    taken, left = {
        Status.NEW: (_("Add"), _("Leave out")),
        Status.DELETED: (_("Bring back"), _("Leave out")),
        Status.DELETED_THERE: (_("Delete"), _("Keep")),
        Status.LEFT_OVER: (_("Delete"), _("Keep")),
        # Translators: a button: the two are the same game.
        Status.HERE: ("", _("Count once")),
        Status.CONFLICT: (take_theirs(is_link), _("Keep mine")),
        Status.OLDER: (take_theirs(is_link), _("Keep mine")),
    }.get(status, (_("Update"), _("Keep mine")))
    others = {Choice.KEEP_BOTH: _("Decide later"), Choice.ADD: _("It is another game")}
    return {Choice.TAKE: taken, Choice.LEAVE: left, **others}[choice]


def who_won(games: Iterable[Game], roster: Roster) -> str:
    """Each player's wins, by which a family sees at a glance whether its sheet was misread."""
    wins = Counter(roster.label(seat) for game in games for seat in game.winners)
    named = [f"{name}\N{NO-BREAK SPACE}{count}" for name, count in wins.most_common(WINNERS_NAMED)]
    named += ["…"] if len(wins) > WINNERS_NAMED else []
    # Translators: a noun: the number of games won.
    return labelled(_("Wins"), with_commas(named)) if wins else ""


def several_called(name: str) -> str:
    words = _("Several players are called {name}. Check that the right one has the games.")
    return words.format(name=name)


def lookalikes(result: Restored) -> list[str]:
    words = ngettext(
        "{count} new game has the same scores as one here, under another date.",
        "{count} new games have the same scores as ones here, under other dates.",
        result.lookalikes,
    )
    return [words.format(count=result.lookalikes)] if result.lookalikes else []


def main_action(result: Restored) -> str:
    """All that the import will do to the games, or else to the groups, or else ""."""
    written = {verdict.key for verdict in result.verdicts if verdict.adds or verdict.updates}
    further = {draft.game.id for draft in result.drafts if draft.is_taken} - written
    added, removed = len(result.added), len(result.removed)
    updated = len(result.updated) + len(further)
    if added and updated:
        # Translators: both are numbers of games.
        said = _("Add {added}, update {updated}").format(added=added, updated=updated)
    elif added:
        said = ngettext("Add {count} game", "Add {count} games", added).format(count=added)
    elif updated:
        said = ngettext("Update {count} game", "Update {count} games", updated)
        said = said.format(count=updated)
    else:
        words = ngettext("Delete {count} game", "Delete {count} games", removed)
        return words.format(count=removed) if removed else _groups_action(result)
    # Translators: as in "Add 3 games, delete 2".
    return _("{action}, delete {count}").format(action=said, count=removed) if removed else said


def _groups_action(result: Restored) -> str:
    count = sum(verdict.is_taken for verdict in result.groups)
    words = ngettext("Import {count} group", "Import {count} groups", count)
    return words.format(count=count) if count else ""


def restored(result: Restored) -> list[str]:
    """What the import has done, a sentence for each thing."""
    said = []

    def left(*statuses: Status) -> int:
        return len(result.games(*statuses, choice=Choice.LEAVE))

    if count := len(result.added):
        said.append((ngettext("Added {count} game.", "Added {count} games.", count), count))
    if count := result.new_players:
        said.append((ngettext("Added {count} player.", "Added {count} players.", count), count))
    if count := len(result.updated):
        said.append((ngettext("Updated {count} game.", "Updated {count} games.", count), count))
    if count := len(result.removed):
        words = ngettext(
            "Moved {count} game to Recently deleted.",
            "Moved {count} games to Recently deleted.",
            count,
        )
        said.append((words, count))
    if count := result.skipped:
        words = ngettext(
            "Skipped {count} game that is already here.",
            "Skipped {count} games that are already here.",
            count,
        )
        said.append((words, count))
    if count := left(Status.NEW, Status.LONGER, Status.CHANGED, Status.CONFLICT):
        said.append((ngettext("Left out {count} game.", "Left out {count} games.", count), count))
    if count := left(Status.DELETED):
        words = ngettext(
            "{count} game was deleted here, and stays deleted.",
            "{count} games were deleted here, and stay deleted.",
            count,
        )
        said.append((words, count))
    if count := left(Status.DELETED_THERE):
        words = ngettext(
            "{count} game was deleted on the other device, and stays here.",
            "{count} games were deleted on the other device, and stay here.",
            count,
        )
        said.append((words, count))
    if count := left(Status.LEFT_OVER):
        words = ngettext(
            "{count} game is no longer in the sheet, and stays here.",
            "{count} games are no longer in the sheet, and stay here.",
            count,
        )
        said.append((words, count))
    if count := left(Status.OLDER):
        words = ngettext(
            "{count} game is older in the file; the stored one was kept.",
            "{count} games are older in the file; the stored ones were kept.",
            count,
        )
        if result.is_link:
            words = ngettext(
                "{count} game is older in the link; the stored one was kept.",
                "{count} games are older in the link; the stored ones were kept.",
                count,
            )
        said.append((words, count))
    if count := len(result.conflicts):
        words = ngettext(
            "{count} game differs from the imported copy; both are kept until you pick one.",
            "{count} games differ from the imported copies; both are kept until you pick.",
            count,
        )
        said.append((words, count))
    lines = [words.format(count=count) for words, count in said]
    added = {game.id for game in result.added}
    lines += [draft_was_done(draft) for draft in result.drafts if draft.game.id not in added]
    lines += map(was_done, result.groups)
    if result.took_settings:
        lines.append(_("Took the backup's language and text size."))
    nothing = _("The link holds no games.") if result.is_link else _("The file holds no games.")
    return lines or [nothing]
