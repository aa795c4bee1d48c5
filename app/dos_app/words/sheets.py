"""Says how a file was read: its columns, its layout, and what was left out."""

from collections import defaultdict
from collections.abc import Iterable

from dos_app.i18n import _
from dos_app.languages import CODE_PAGES
from dos_app.words.cards import labelled, with_commas
from dos_app.words.dates import day_of
from dos_app.words.names import language_name
from dos_app.words.scoring import scoring_words
from dos_rules import HouseRules
from dos_rules.corrections import MAX_NOTE
from dos_rules.variants import scoring_of
from dos_storage.exchange.incoming import (
    Column,
    DateOrder,
    ImportNote,
    ImportTopic,
    Layout,
    Options,
    Role,
    Rows,
    Spot,
)

LISTED = 5  # of the rows or plays that one remark is about
WITH_SCORES = (Rows.GAMES, Rows.ROUNDS, Rows.TOTALS)


def role_name(role: Role | None) -> str:
    names = {
        None: _("Choose"),
        Role.PLAYER: _("Player"),
        Role.DATE: _("Date"),
        Role.TIME: _("Time of day"),
        Role.GAME: _("Game number"),
        Role.ROUND: _("Round number"),
        Role.WINNER: _("Winner"),
        Role.NOTE: _("Note"),
        Role.NAMES: _("Players' names"),
        Role.SCORES: _("Their scores"),
        Role.LEFT_OUT: _("Leave out"),
    }
    return names[role]


def samples(column: Column) -> str:
    # Translators: said of a column.
    return with_commas(column.samples) or _("Empty")


def why_left_out(reason: ImportTopic) -> str:
    # Translators: each of these says why a row, a column or a tab of a sheet is left out.
    reasons = {
        # Translators: this and the next few say why a row or a tab is left out.
        ImportTopic.AS_ASKED: _("As you asked"),
        ImportTopic.HIDDEN: _("It is hidden"),
        ImportTopic.SUMMARY: _("It sums up the scores"),
        ImportTopic.COUNTER: _("It only numbers the rows"),
        ImportTopic.NOT_POINTS: _("It holds no points"),
        ImportTopic.TITLE: _("It is above the headings"),
        ImportTopic.NO_SCORES: _("It has no scores"),
        ImportTopic.OTHER_GAME: _("It is another game"),
    }
    return reasons[reason]


def spot_name(spot: Spot) -> str:
    if not spot.row:
        # Translators: a sheet of a workbook.
        return _("Tab {name}").format(name=spot.tab)
    return " · ".join(filter(None, [spot.tab, _("Row {number}").format(number=spot.row)]))


def row_meanings() -> dict[Rows, tuple[str, str]]:
    """For each kind of row, what follows "Each row is", and a line that explains it."""
    return {
        Rows.GAMES: (_("A game"), _("It holds the final scores")),
        Rows.ROUNDS: (_("A round"), _("It holds that round's points")),
        Rows.TOTALS: (_("The totals so far"), _("They rise from row to row")),
        Rows.WINS: (_("A count of wins"), _("How many games each player won")),
        Rows.PLACES: (_("The places in a game"), _("1 is the winner")),
    }


def layout_words(layout: Layout) -> tuple[str, str]:
    name, about = row_meanings()[layout.rows]
    if layout.rows in WITH_SCORES:
        about = labelled(_("Who wins"), scoring_words(layout.scoring).name)
    first, second = _examples(layout)
    return name, about + "\n" + _("For example {first}, then {second}").format(
        first=first, second=second
    )


def _examples(layout: Layout) -> tuple[str, str]:
    """Two rows that three players could have written in this layout."""
    by_hand = scoring_of(HouseRules(scoring=layout.scoring)).needs_each_hand
    rounds = ("0 · 12 · 33", "9 · 0 · 21") if by_hand else ("45 · 0 · 0", "0 · 30 · 0")
    return {
        Rows.GAMES: ("214 · 90 · 35", "60 · 203 · 88"),
        Rows.ROUNDS: rounds,
        Rows.TOTALS: (rounds[0], "9 · 12 · 54" if by_hand else "45 · 30 · 0"),
        Rows.WINS: ("2 · 0 · 1", "1 · 1 · 0"),
        Rows.PLACES: ("1 · 3 · 2", "2 · 1 · 3"),
    }[layout.rows]


def date_orders() -> dict[DateOrder, tuple[str, str]]:
    return {
        DateOrder.DMY: (_("The day comes first"), _("Day, month, year")),
        DateOrder.MDY: (_("The month comes first"), _("Month, day, year")),
    }


def encodings() -> dict[str, tuple[str, str]]:
    """The encodings to offer, each with a name and some of its letters."""
    usual = {
        "cp1252": (_("Western European"), "é ñ ü ß"),
        "cp1250": (_("Central European"), "ă ş č ł"),
        "cp1254": (_("Turkish"), "ğ ı ş"),
        "cp1251": (_("Cyrillic"), "б ж я"),
    }
    others = {page: (language_name(c), "") for c, page in CODE_PAGES.items() if page not in usual}
    return usual | others | {"utf-8": ("UTF-8", "")}


def settings(read_as: Options) -> dict[str, tuple[str, str]]:
    """The title and the value of each of the `Options` that the sheet needed, by its name."""
    found = {}
    if read_as.rows:
        # Translators: a setting, whose value is as in "A game" or "A round".
        found["rows"] = _("Each row is"), row_meanings()[read_as.rows][0]
    if read_as.rows in WITH_SCORES:
        found["scoring"] = _("Who wins"), scoring_words(read_as.scoring or HouseRules.scoring).name
        found["target"] = _("Target"), str(read_as.target)
    if read_as.dates:
        found["dates"] = _("Dates"), date_orders()[read_as.dates][1]
    if read_as.day:
        found["day"] = _("Games with no date"), day_of(read_as.day)
    if read_as.year:
        found["year"] = _("Dates with no year"), str(read_as.year)
    if encoding := read_as.encoding:
        # Translators: the file's text encoding, in plain words.
        found["encoding"] = _("Letters"), encodings().get(encoding, (encoding,))[0]
    return found


def remarks(notes: Iterable[ImportNote], most: int | None = LISTED) -> list[str]:
    """The notes that are about no one row or tab, each kind in a sentence."""
    sentences = {
        ImportTopic.FUTURE: _("Some dates are in the future, up to {which}."),
        ImportTopic.SEVERAL_DAYS: _(
            "A game goes on over several days from row {which}. To end it sooner, number the games."
        ),
        ImportTopic.ROUNDS_RUN_ON: _(
            "A new game begins at row {which}, but the round numbers go on. Is the target right?"
        ),
        ImportTopic.PENALTY: _(
            "Points below zero count from the start of their game: row {which}."
        ),
        ImportTopic.ON_TWO_TABS: _("These games are on two tabs, and count only once: {which}."),
        ImportTopic.NOTE_CUT: _("Notes cut to {longest_note} characters: {which}."),
        # Translators: a play is BG Stats' word for one game. {which} lists them.
        ImportTopic.IGNORED: _("Plays left out, as they are marked ignored: {which}."),
        ImportTopic.NO_RESULT: _("Plays left out, as they do not say who won: {which}."),
        ImportTopic.BAD_SCORE: _("Plays left out, as a score is not a whole number: {which}."),
        ImportTopic.PLAYER_COUNT: _("Plays left out, as DOS takes two to ten players: {which}."),
        ImportTopic.TEAMS: _("Plays left out, as everyone is in one team: {which}."),
        ImportTopic.DAMAGED: _("Plays left out, as the date or a player cannot be read: {which}."),
    }
    about = defaultdict(list)
    for note in notes:
        if note.spot is None:
            about[note.kind].append(note.about[:40])

    def which(items: list[str]) -> str:
        more = len(items) - len(items[:most])
        return with_commas(items[:most]) + (f" (+{more})" if more else "")

    return [
        sentences[kind].format(which=which(items), longest_note=MAX_NOTE)
        for kind, items in about.items()
    ]
