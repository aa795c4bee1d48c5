"""Says how a file was read, and what importing it will do or has done."""

from collections import defaultdict
from collections.abc import Iterable

from dos_app.i18n import _, ngettext
from dos_rules.changes import MAX_FINAL_SCORE
from dos_rules.corrections import MAX_NOTE
from dos_storage.exchange.incoming import DateOrder, ImportNote, ImportTopic, Options, Rows
from dos_storage.merge.restore import Restored

LISTED = 5  # of the rows or plays that one remark is about


def row_meanings() -> dict[Rows, tuple[str, str]]:
    return {
        Rows.GAMES: (_("A row is a game"), _("It holds the final scores")),
        Rows.ROUNDS: (_("A row is a round"), _("It holds what one player scored")),
        Rows.TOTALS: (_("A row is the totals so far"), _("One total rises from row to row")),
    }


def date_orders() -> dict[DateOrder, tuple[str, str]]:
    return {
        DateOrder.DMY: (_("The day comes first"), _("Day, month, year")),
        DateOrder.MDY: (_("The month comes first"), _("Month, day, year")),
    }


def read_as(options: Options) -> str:
    said = [row_meanings()[options.rows][0]] if options.rows else []
    said += [date_orders()[options.dates][0]] if options.dates else []
    if options.rows in (Rows.ROUNDS, Rows.TOTALS):
        said.append(_("First to {target}").format(target=options.target))
    return " · ".join(said)


def remarks(made: Iterable[ImportNote]) -> list[str]:
    sentences = {
        ImportTopic.UNDATED: _("Games with no date get today's."),
        ImportTopic.FUTURE: _("Some dates are still to come, up to {which}."),
        ImportTopic.ROW: _("Rows passed over, as headings or totals: {which}."),
        ImportTopic.COLUMN_AS_NOTES: _("Columns read as notes: {which}."),
        ImportTopic.COLUMN: _("Columns passed over, as they are not players: {which}."),
        ImportTopic.TAB: _("Tabs passed over: {which}."),
        ImportTopic.SEVERAL_DAYS: _(
            "A game goes on over several days from row {which}. To end it sooner, number the games."
        ),
        ImportTopic.ROUNDS_RUN_ON: _(
            "A new game begins at row {which}, but the round numbers go on. Is the target right?"
        ),
        ImportTopic.OTHER_GAME: _("Rows passed over, as they are not DOS: {which}."),
        ImportTopic.NOTE_CUT: _("Notes cut to {longest_note} characters: {which}."),
        ImportTopic.IGNORED: _("Plays passed over, as they are marked ignored: {which}."),
        ImportTopic.NO_SCORES: _("Plays not taken, as they have no scores, or lack one: {which}."),
        ImportTopic.BAD_SCORE: _(
            "Plays not taken, as a score is not a number of points from 0 to {top_score}: {which}."
        ),
        ImportTopic.PLAYER_COUNT: _("Plays not taken, as DOS takes two to ten players: {which}."),
        ImportTopic.TEAMS: _("Plays not taken, as they are in teams: {which}."),
        ImportTopic.OTHER_WINNER: _("Plays not taken, as the scores give another winner: {which}."),
        ImportTopic.DAMAGED: _("Plays not taken, as the date or a player cannot be read: {which}."),
    }
    about = defaultdict(list)
    for remark in made:
        about[remark.kind].append(remark.about[:40])

    def which(items: list[str]) -> str:
        more = f" (+{len(items) - LISTED})" if items[LISTED:] else ""
        return ", ".join(items[:LISTED]) + more

    limits = {"longest_note": MAX_NOTE, "top_score": MAX_FINAL_SCORE}
    return [sentences[kind].format(which=which(items), **limits) for kind, items in about.items()]


def several_called(name: str) -> str:
    return _("Several players are called {name}. Check that the right one has the games.").format(
        name=name
    )


def would_add(result: Restored) -> str:
    if count := len(result.added):
        return ngettext("Add {count} game", "Add {count} games", count).format(count=count)
    if count := len(result.extended + result.corrected + result.replaced):
        return ngettext("Update {count} game", "Update {count} games", count).format(count=count)
    return _("No new games")


def beside_the_new(result: Restored) -> list[str]:
    """Say what the import will do besides adding games, for the preview."""
    here, newer = result.skipped, len(result.extended + result.corrected + result.replaced)
    lines = [
        (
            here,
            ngettext(
                "{count} game is already here, and is skipped.",
                "{count} games are already here, and are skipped.",
                here,
            ),
        ),
        (
            newer,
            ngettext(
                "{count} game is here, and gets the file's later rounds or changes.",
                "{count} games are here, and get the file's later rounds or changes.",
                newer,
            ),
        ),
    ]
    return _counted([*lines, *_left_as_it_is(result)])


def restored(result: Restored) -> list[str]:
    added, extended, replaced = len(result.added), len(result.extended), len(result.replaced)
    players, skipped, corrected = result.new_players, result.skipped, len(result.corrected)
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
    ]
    said = _counted([*lines, *_left_as_it_is(result)])
    if result.took_settings:
        said.append(_("Took the backup's language and text size."))
    return said or [_("The file holds no games.")]


def _left_as_it_is(result: Restored) -> list[tuple[int, str]]:
    older, kept, deleted = len(result.older), len(result.conflicts), result.deleted
    return [
        (
            result.lookalikes,
            ngettext(
                "{count} new game has the same scores as one here, under another date.",
                "{count} new games have the same scores as ones here, under other dates.",
                result.lookalikes,
            ),
        ),
        (
            result.replaced_sheet_games,
            ngettext(
                "{count} game takes the place of its copy from a score sheet.",
                "{count} games take the place of their copies from a score sheet.",
                result.replaced_sheet_games,
            ),
        ),
        (
            deleted,
            ngettext(
                "{count} game is in Recently deleted, and stays there.",
                "{count} games are in Recently deleted, and stay there.",
                deleted,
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


def _counted(lines: list[tuple[int, str]]) -> list[str]:
    return [line.format(count=count) for count, line in lines if count]
