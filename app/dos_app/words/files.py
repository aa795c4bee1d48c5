"""Says what went wrong with a save, a stored file or a file to import."""

import errno

from dos_app.i18n import _
from dos_app.words.cards import with_commas
from dos_app.words.errors import reason
from dos_rules import ChangeError
from dos_rules.checks import MAX_FINAL_SCORE
from dos_storage.errors import (
    CannotRead,
    DataError,
    DataProblem,
    FileProblem,
    FileWarning,
    Place,
    column_letter,
    is_full,
    is_read_only,
)
from dos_storage.formats.fields import FIRST_YEAR, LAST_YEAR


def save_failure(error: OSError) -> str:
    if isinstance(error, CannotRead):
        return _("Could not save: {cause}.").format(cause=warning(error.warning).rstrip("."))
    if is_full(error):
        return _("Could not save: the storage is full.")
    if is_read_only(error):
        return _("Could not save: the folder is read-only.")
    if error.errno == errno.EBUSY:
        return _("Could not save: the file is locked, or another program is using it.")
    if error.errno == errno.ENOTCONN:
        return _("Could not save: the browser's storage is not answering.")
    if error.errno == errno.ECONNABORTED:
        return _("Could not save: the browser did not take the file. Try again.")
    return _("Could not save: {cause}.").format(cause=error.strerror or error)


def warning(found: FileWarning) -> str:
    sentences = {
        FileProblem.UNREADABLE: _("{file} cannot be read just now. It is left as it is."),
        FileProblem.DAMAGED: _("{file} is damaged. It is kept, and everything else is open."),
        FileProblem.SET_ASIDE: _("A damaged file was set aside as {file}."),
        FileProblem.NEWER: _(
            "{file} is from a newer version of the app, and is left as it is. Update the app."
        ),
        FileProblem.MISSING: _(
            "{file} is missing, with the games in it. Put the file back, or restore a backup."
        ),
        FileProblem.STRAY: _("{file} is a stray copy, and may hold games that are missing here."),
    }
    return sentences[found.problem].format(file=found.file)


def bad_file(error: DataError) -> str:
    return what_is_wrong(error) + " " + _("Nothing was changed.")


def what_is_wrong(error: DataError) -> str:
    limits = {"top_score": MAX_FINAL_SCORE, "first_year": FIRST_YEAR, "last_year": LAST_YEAR}
    if isinstance(broken_rule := error.facts.get("cause"), ChangeError):
        cause = reason(broken_rule)
    else:
        cause = _cause(error.problem).format(**limits, **error.facts)
    if error.place:
        # Translators: {place} is a spot in a file, as in "game 2, round 3".
        return _("At {place}: {cause}").format(place=_place(error.place), cause=cause)
    return cause


def _cause(problem: DataProblem) -> str:
    causes = {
        DataProblem.EMPTY: _("The file is empty."),
        DataProblem.TOO_BIG: _("The file is too big: a backup can have up to {most} MB."),
        DataProblem.NO_MEMORY: _("The file is too big for the memory of this device."),
        DataProblem.TOO_DEEP: _(
            "The file is nested more than {most} levels deep, which no backup is."
        ),
        DataProblem.NOT_TEXT: _(
            "The file is not UTF-8 or UTF-16 text at line {line}, column {column}."
        ),
        DataProblem.CUT_SHORT: _(
            "The file is cut short: it stops at line {line}, column {column}."
        ),
        DataProblem.NOT_JSON: _("The file is not valid JSON at line {line}, column {column}."),
        DataProblem.OTHER_APP: _(
            "This is not a DOS Companion backup, a score sheet or a BG Stats file."
        ),
        DataProblem.NEWER: _(
            "This backup is in a newer format, version {version}. Update the app."
        ),
        DataProblem.MISSING: _("It is missing."),
        DataProblem.WRONG_VALUE: _("{value} is not a valid value."),
        DataProblem.OUT_OF_RANGE: _("{value} is not a whole number from {least} to {most}."),
        DataProblem.TOO_LONG: _(
            "{value} is too long: a name or an id can have up to {most} characters."
        ),
        DataProblem.NOTE_TOO_LONG: _("A note can have up to {most} characters."),
        DataProblem.YEAR_OUT_OF_RANGE: _("{value} is not in a year from {least} to {most}."),
        DataProblem.REPEATED: _("{value} appears twice."),
        DataProblem.UNKNOWN_PLAYER: _("{value} is not among the file's players."),
        DataProblem.NOT_AT_TABLE: _("{value} was not at the table."),
        DataProblem.PLAYER_COUNT: _("DOS takes two to ten players, not {count}."),
        DataProblem.NOT_A_RANK: _("{value} is not the rank of a card."),
        DataProblem.TOO_MANY_POINTS: _("All the cards together are worth only {most} points."),
        DataProblem.ROUNDS_AND_FINAL_SCORES: _(
            "A game with final scores can have no rounds and no starting scores."
        ),
        DataProblem.TOO_MANY_GROUPS: _("There can be up to {most} groups."),
        DataProblem.NOT_A_LINK: _("This is not a link to a game of DOS Companion."),
        DataProblem.LINK_CUT_SHORT: _(
            "The link is cut short. Ask for it again, and copy all of it."
        ),
        DataProblem.LINK_ALTERED: _("The link was altered on its way here. Ask for it again."),
        DataProblem.LINK_TOO_BIG: _("The link is too big: unpacked, it can have up to {most} KB."),
        DataProblem.LINK_NEWER: _("The link is from a later version of the app. Update the app."),
        DataProblem.SHEET_TOO_BIG: _(
            "The file is too big: a score sheet can have up to {most} MB."
        ),
        DataProblem.UNPACKS_TOO_BIG: _(
            "The workbook is too big: unpacked, it can have up to {most} MB."
        ),
        DataProblem.TOO_MANY_ROWS: _("A score sheet can have up to {most} rows."),
        DataProblem.TOO_MANY_COLUMNS: _("A score sheet can have up to {most} columns."),
        DataProblem.OTHER_WORKBOOK: _(
            "This kind of file cannot be read. Save the sheet as xlsx or CSV, with no password."
        ),
        DataProblem.BAD_WORKBOOK: _("The workbook is damaged or cut short. Save it again."),
        DataProblem.STRICT_WORKBOOK: _(
            "This is a Strict Open XML workbook. Save it as an ordinary xlsx, or as CSV."
        ),
        DataProblem.BAD_ENCODING: _("The text cannot be read as {encoding}."),
        DataProblem.OPEN_QUOTE: _(
            "A quotation mark is not closed, so it would swallow the rows below it."
        ),
        DataProblem.CELL_TOO_LONG: _(
            "A cell has more than {most} characters. Look for a quotation mark that is not closed."
        ),
        DataProblem.NO_PLAYERS: _(
            "No scores were found. A score sheet needs a column or a row for each player, with"
            " their name."
        ),
        DataProblem.ONLY_HEADINGS: _("The sheet has headings, but no scores under them."),
        DataProblem.NO_NAME: _("The numbers in this column ({samples}) have no name above them."),
        DataProblem.UNPAIRED: _("Each column of names needs one column of scores of its own."),
        DataProblem.NOT_A_SCORE: _(
            "{value} is not a score: it must be a whole number, up to {top_score}."
        ),
        DataProblem.NO_SAVED_RESULT: _(
            "The formula {value} has no saved result. Open the sheet, recalculate it and save it."
        ),
        DataProblem.NOT_A_DATE: _(
            "{value} is not a date with a day, a month and a year from {first_year} to {last_year}."
        ),
        DataProblem.MIXED_DATES: _(
            "{value} has the day and the month the other way round from row {row}."
        ),
        DataProblem.TWO_SCORERS: _(
            "The rows are read as rounds, but here more than one player scores."
        ),
        DataProblem.NOT_A_RISE: _(
            "The rows are read as running totals, but here a total falls, or more than one rises."
        ),
        DataProblem.UNNUMBERED_GAMES: _(
            "It is unclear where one game ends and the next begins. Add a column that numbers them."
        ),
        DataProblem.NOBODY_OUT: _(
            "The rows are read as rounds, but it is unclear who went out here."
        ),
        DataProblem.NOT_WINS: _("The rows are read as wins, but here one is not from 0 to {most}."),
        DataProblem.NOT_PLACES: _(
            "The rows are read as places, but these are not places from 1 to 10."
        ),
        DataProblem.TOO_MANY_GAMES: _("A score sheet can have up to {most} games."),
        DataProblem.OTHER_WINNER: _("The scores do not fit the winner that this row names."),
        DataProblem.TOTALS_DISAGREE: _("The totals do not follow from the rounds' points."),
        DataProblem.NO_PLAYS: _("This BG Stats file has no plays of DOS."),
        DataProblem.WHICH_DATES: _("{value} could have the day or the month first."),
        DataProblem.WHICH_COLUMN: _("{value} could be a player, or something else: {samples}."),
        DataProblem.MAYBE_NAMES: _(
            "The words under {value} could be the names of the players, or something else:"
            " {samples}."
        ),
        DataProblem.NO_DATE: _("This game has no date."),
        DataProblem.NO_YEAR: _("{value} has no year."),
        DataProblem.WHICH_ROWS: _(
            "These numbers could be read in more than one way, or are not DOS points to {target}."
        ),
        DataProblem.WHO_WINS: _(
            "In some games more than one player reaches {target}, so the lowest score may win."
        ),
        DataProblem.RUNNING_WINS: _(
            "This looks like a running count of wins, which cannot be read. Give each row only the"
            " games won that day."
        ),
        DataProblem.PAST_TARGET: _("The game goes on after someone has reached {target}."),
        DataProblem.SHORT_OF_TARGET: _("A new game begins before anyone has reached {target}."),
    }
    return causes[problem]


def _place(place: Place) -> str:
    """("games", 2, "rounds", 0, "winner") is "game 3, round 1, winner"."""
    numbered = {
        "games": _("game {number}"),
        "rounds": _("round {number}"),
        "players": _("player {number}"),
        "groups": _("group {number}"),
        "rows": _("row {number}"),
    }
    parts: list[str] = []
    for step in place:
        if isinstance(step, str):
            parts.append(step[:40].encode(errors="replace").decode())
        elif parts[-1] == "columns":
            parts[-1] = _("column {letter}").format(letter=column_letter(step))
        elif parts[-1] in numbered:
            parts[-1] = numbered[parts[-1]].format(number=step + 1)
        else:
            parts.append(_("item {number}").format(number=step + 1))
    return with_commas(parts)
