"""Puts the records, and the series between two rivals, into words."""

from dos_app.i18n import _
from dos_app.words.cards import labelled
from dos_app.words.games import points_count, rounds_count, wins_count
from dos_app.words.house_rules import USUAL, wild_points
from dos_app.words.names import short_names, side_name
from dos_app.words.scoring import scoring_words
from dos_rules import Game
from dos_rules.statistics.counting import Series
from dos_rules.statistics.records import Category, NewRecord, Record
from dos_rules.statistics.summary import LARGE_TABLE
from dos_storage.model.players import Roster


def record_title(record: Record) -> str:
    return {
        Category.BIGGEST_ROUND: _("Biggest round"),
        Category.COMEBACK: _("Best comeback"),
        Category.STREAK: _("Longest streak"),
        Category.WIDEST_WIN: _("Widest win"),
        Category.NARROWEST_WIN: _("Narrowest win"),
    }[record.category]


def record_figure(record: Record) -> str:
    """A record's figure with its unit, as in "168 behind"."""
    if record.category is Category.BIGGEST_ROUND:
        return points_count(record.figure)
    if record.category is Category.STREAK:
        return wins_count(record.figure)
    if record.category is Category.COMEBACK:
        return _("{points} behind").format(points=record.figure)
    # Translators: the margin of a win, as in "by 40".
    return _("by {points}").format(points=record.figure)


def beating(record: Record, old: int) -> str:
    """A record's figure with the one that it beat, which never stands alone on a line."""
    # Translators: a new record, and the one before it.
    said = _("{figure}, beating {old}").format(figure=record_figure(record), old=old)
    return "\N{NO-BREAK SPACE}".join(said.rsplit(" ", 1))


def record_holders(record: Record, roster: Roster) -> str:
    return side_name(record.players, short_names(record.players, roster))


def record_kind(record: Record) -> str:
    """Which games a record is among, as in "Games to 500". The plain game needs no word."""
    if (kind := record.kind) is None:
        return ""
    rules = kind.rules
    facts = (
        (kind.has_teams, _("With partners")),
        (kind.is_large_table, _("{count} players or more").format(count=LARGE_TABLE)),
        (kind.has_head_starts, _("With head starts")),
        (rules.scoring is not USUAL.scoring, scoring_words(rules.scoring).name),
        # Translators: games that were played to this score.
        (rules.target != USUAL.target, _("Games to {target}").format(target=rules.target)),
        # Translators: as in "Games of 5 rounds".
        (kind.rounds > 0, _("Games of {rounds}").format(rounds=rounds_count(kind.rounds))),
        (not rules.knows_cards, _("Second Edition")),
        (rules.knows_cards and wild_points(rules) != wild_points(USUAL), wild_points(rules)),
    )
    return " · ".join(words for applies, words in facts if applies)


def record_sentence(record: Record, roster: Roster) -> str:
    """A whole record in a line, as in "Biggest round: Dad, 241 points"."""
    said = f"{record_title(record)}: {record_holders(record, roster)}, {record_figure(record)}"
    return f"{said} ({kind})" if (kind := record_kind(record)) else said


def round_record_words(
    game: Game, records: list[NewRecord], roster: Roster
) -> tuple[str, str] | None:
    """A title and a line for the last round, if it is the one that set a record."""
    if not (records and game.rounds):
        return None
    scored = [(one.winner, game.gains(n).get(one.winner, 0)) for n, one in enumerate(game.rounds)]
    *earlier, (seat, points) = scored
    for record, beaten, is_personal in records:
        is_round = (record.category, record.figure) == (Category.BIGGEST_ROUND, points)
        # The record may have fallen once already in this game.
        old = max([beaten.figure, *(won for by, won in earlier if by == seat or not is_personal)])
        if is_round and roster.person(seat) in record.players and points > old:
            own = _("{name}'s biggest round yet!").format(name=short_names([seat], roster)[seat])
            about = beating(record, old)
            about = about if is_personal else labelled(record_holders(record, roster), about)
            title = own if is_personal else _("Biggest round ever!")
            return title, " · ".join(filter(None, [about, record_kind(record)]))
    return None


def series_score(won: int, lost: int) -> str:
    return f"{won}–{lost}"


def series_words(series: Series, roster: Roster) -> str:
    """How a series stands, with its leader first."""
    pair = series.player, series.rival
    names = short_names(pair, roster, 12)
    one, other = pair if series.won >= series.lost else reversed(pair)
    is_level = series.won == series.lost
    words = (
        # Translators: {score} is the games that each has won, as in "3-3".
        _("{name} and {rival} are level at {score}")
        if is_level
        # Translators: {score} is the games that each has won, as in "3-2".
        else _("{name} leads {rival} {score}")
    )
    score = series_score(max(series.won, series.lost), min(series.won, series.lost))
    return words.format(name=names[one], rival=names[other], score=score)
