"""What went wrong with a save, a stored file or a backup, and what a restore did."""

import errno
from typing import TYPE_CHECKING

from dos_app.i18n import _, ngettext
from dos_storage.problems import (
    BadData,
    CannotRead,
    Fault,
    Notice,
    Place,
    Trouble,
    is_full,
    is_read_only,
)

if TYPE_CHECKING:
    from dos_storage.restore import Restored


def save_failure(error: OSError) -> str:
    if isinstance(error, CannotRead):
        return _("Could not save: {cause}.").format(cause=notice(error.notice).rstrip("."))
    if is_full(error):
        return _("Could not save: the storage is full.")
    if is_read_only(error):
        return _("Could not save: the folder is read-only.")
    if error.errno == errno.EBUSY:
        return _("Could not save: the file is locked, or another program is using it.")
    if error.errno == errno.ENOTCONN:
        return _("Could not save: the browser's storage is not answering.")
    return _("Could not save: {cause}.").format(cause=error.strerror or error)


def notice(found: Notice) -> str:
    sentences = {
        Trouble.UNREADABLE: _("{file} cannot be read just now. It is left as it is."),
        Trouble.DAMAGED: _("{file} is damaged. It is kept, and everything else is open."),
        Trouble.SET_ASIDE: _("A damaged file was set aside as {file}."),
        Trouble.NEWER: _(
            "{file} is from a newer version of the app, and is left as it is. Update the app."
        ),
        Trouble.MISSING: _(
            "{file} is missing, with the games in it. Put the file back, or restore a backup."
        ),
        Trouble.STRAY: _("{file} is a stray copy, and may hold games that are missing here."),
    }
    return sentences[found.trouble].format(file=found.file)


def bad_backup(error: BadData) -> str:
    cause = _cause(error.fault).format(**error.facts)
    if error.place:
        cause = _("At {place}: {cause}").format(place=_place(error.place), cause=cause)
    return cause + " " + _("Nothing was changed.")


def _cause(fault: Fault) -> str:
    causes = {
        Fault.EMPTY: _("The file is empty."),
        Fault.TOO_BIG: _("The file is too big: a backup can have up to {most} MB."),
        Fault.NO_MEMORY: _("The file is too big for the memory of this device."),
        Fault.TOO_DEEP: _("The file is nested more than {most} levels deep, which no backup is."),
        Fault.NOT_TEXT: _("The file is not UTF-8 or UTF-16 text at line {line}, column {column}."),
        Fault.CUT_SHORT: _("The file is cut short: it stops at line {line}, column {column}."),
        Fault.NOT_JSON: _("The file is not valid JSON at line {line}, column {column}."),
        Fault.SPREADSHEET: _(
            "This is a spreadsheet, which cannot be restored. Pick the backup, the .json file."
        ),
        Fault.OTHER_APP: _("This is not a DOS Companion backup."),
        Fault.NEWER: _("This backup is in a newer format, version {version}. Update the app."),
        Fault.MISSING: _("It is missing."),
        Fault.WRONG_VALUE: _("{value} is not a valid value."),
        Fault.OUT_OF_RANGE: _("{value} is not a whole number from {least} to {most}."),
        Fault.REPEATED: _("{value} appears twice."),
        Fault.UNKNOWN_PLAYER: _("{value} is not among the file's players."),
        Fault.NOT_AT_TABLE: _("{value} was not at the table."),
        Fault.PLAYER_COUNT: _("DOS takes two to ten players, not {count}."),
        Fault.NOT_A_RANK: _("{value} is not the rank of a card."),
        Fault.TOO_MANY_COPIES: _("The deck has {most} copies of {rank}, not {count}."),
        Fault.WINNER_HOLDS_CARDS: _("The player who went out still holds cards."),
        Fault.TOTAL_DISAGREES: _("The total is {total}, but the cards add up to {points}."),
        Fault.HAND_TWICE: _("The hand of {value} is given both as cards and as points."),
        Fault.NEEDS_EACH_HAND: _(
            "When the lowest score wins, one total will not do: each hand counts."
        ),
        Fault.TOO_MANY_POINTS: _("All the cards together are worth only {most} points."),
        Fault.ROUNDS_AND_FINAL_SCORES: _(
            "A game with final scores can have no rounds and no starting scores."
        ),
    }
    return causes[fault]


def _place(place: Place) -> str:
    """("games", 2, "rounds", 0, "winner") is "game 3, round 1, winner"."""
    numbered = {
        "games": _("game {number}"),
        "rounds": _("round {number}"),
        "players": _("player {number}"),
    }
    parts: list[str] = []
    for step in place:
        if isinstance(step, str):
            parts.append(step[:40].encode(errors="replace").decode())
        elif parts[-1] in numbered:
            parts[-1] = numbered[parts[-1]].format(number=step + 1)
        else:
            parts.append(_("item {number}").format(number=step + 1))
    return ", ".join(parts)


def restored(result: "Restored") -> list[str]:
    added, extended, replaced = len(result.added), len(result.extended), len(result.replaced)
    players, skipped, kept = result.new_players, result.skipped, len(result.conflicts)
    corrected, older = len(result.corrected), len(result.older)
    lines = [
        (added, ngettext("Added {count} game.", "Added {count} games.", added)),
        (players, ngettext("Added {count} player.", "Added {count} players.", players)),
        (
            extended,
            ngettext(
                "Updated {count} game with later rounds.",
                "Updated {count} games with later rounds.",
                extended,
            ),
        ),
        (
            corrected,
            ngettext(
                "Updated {count} game with later changes.",
                "Updated {count} games with later changes.",
                corrected,
            ),
        ),
        (
            replaced,
            ngettext(
                "Replaced {count} game with the file's copy.",
                "Replaced {count} games with the file's copies.",
                replaced,
            ),
        ),
        (
            skipped,
            ngettext(
                "Skipped {count} game that is already here.",
                "Skipped {count} games that are already here.",
                skipped,
            ),
        ),
        (
            older,
            ngettext(
                "{count} game was changed here after this backup; the stored one was kept.",
                "{count} games were changed here after this backup; the stored ones were kept.",
                older,
            ),
        ),
        (
            kept,
            ngettext(
                "{count} game differs from the file's copy; both are kept until you pick one.",
                "{count} games differ from the file's copies; both are kept until you pick.",
                kept,
            ),
        ),
    ]
    said = [line.format(count=count) for count, line in lines if count]
    if result.took_settings:
        said.append(_("Took the backup's language and text size."))
    return said or [_("The backup holds no games.")]
