"""Puts a ranking into words: its measure, each player's figures, and how far to trust it."""

from collections.abc import Sequence
from itertools import pairwise

from dos_app.i18n import _, ngettext
from dos_app.words.cards import labelled
from dos_app.words.dates import decimal
from dos_app.words.games import games_count, wins_count, wins_of_games
from dos_rules.periods import Period, Span
from dos_rules.scoring import PlayerId
from dos_rules.statistics.player import PlayerStatistics
from dos_rules.statistics.ranking import FEW_GAMES, Measure, Ranked
from dos_storage.model.players import Group, Roster

LAST_GAMES = 5


def by_measure(by: Measure) -> str:
    return _("By skill") if by is Measure.SKILL else _("By wins")


def how_it_ranks(by: Measure) -> str:
    if by is Measure.SKILL:
        return _("Skill 100 means winning as often as chance would.")
    return _("Most wins first, which favors whoever plays most.")


def how_ties_are_settled(places: Sequence[Ranked], by: Measure) -> str:
    """Why two players with the same figure have different places. Empty if no two do."""
    figures = [
        (p.place, p.figures.skill if by is Measure.SKILL else p.figures.wins) for p in places
    ]
    if not any(one[0] != other[0] and one[1] == other[1] for one, other in pairwise(figures)):
        return ""
    if by is Measure.SKILL:
        return _("Rounds won break a tie.")
    return _("Win rate breaks a tie.")


def no_finished_games(period: Period, group: Group | None) -> str:
    """Says where there are none, as there may be many in another period or group."""
    if period.span is not Span.ALL:
        return (
            _("No finished games with this group in this period")
            if group
            else _("No finished games in this period")
        )
    return _("No finished games with this group") if group else _("No finished games yet")


def removed_mark(player: PlayerId, roster: Roster) -> str:
    """What marks a player who is off the list for new games. It is empty for any other."""
    known = roster.players.get(roster.person(player))
    # Translators: a player who has been taken off the list.
    return _("Removed") if known and known.removed else ""


def place_name(place: int) -> str:
    # Translators: a position in the ranking.
    return _("Place {place}").format(place=place)


def podium_place(place: int) -> str:
    # Translators: under each step of the podium. Short.
    return (_("1st"), _("2nd"), _("3rd"))[place - 1]


def lead_figure(figures: PlayerStatistics, by: Measure) -> str:
    return str(round(figures.skill) if by is Measure.SKILL else figures.wins)


def named_figure(figures: PlayerStatistics, by: Measure) -> str:
    if by is Measure.WINS:
        return wins_count(figures.wins)
    return _("skill {skill}").format(skill=lead_figure(figures, by))


def chance_gives(figures: PlayerStatistics) -> str:
    """The wins by chance. Only a few of them need their decimal."""
    wins = float(figures.chance_wins)
    # Translators: the wins that luck alone would give, such as 2.5. Short.
    return _("chance gives {count}").format(count=decimal(wins) if wins < 10 else round(wins))


def wins_and_chance(figures: PlayerStatistics) -> tuple[str, str]:
    """As in "16 wins in 39" and "chance gives 11"."""
    # Translators: as in "16 wins in 39", where 39 counts games. Short.
    wins = _("{wins} in {count}").format(wins=wins_count(figures.wins), count=figures.finished)
    return wins, chance_gives(figures)


def first_place(by: Measure, count: int, is_early: bool) -> str:
    """What to call the `count` players who come first in a year."""
    if is_early:
        return _("Ahead by skill") if by is Measure.SKILL else _("Ahead by wins")
    if by is Measure.SKILL:
        return ngettext("Champion by skill", "Champions by skill", count)
    return ngettext("Champion by wins", "Champions by wins", count)


def last_games(figures: PlayerStatistics) -> str:
    # Translators: one game's result, in a list that is read aloud.
    results = (_("won") if won else _("not won") for won in figures.results[-LAST_GAMES:])
    return _("Last games, oldest first: {results}").format(results=", ".join(results))


def as_line(placed: Ranked, roster: Roster, by: Measure) -> str:
    said = wins_of_games(placed.figures)
    if by is Measure.SKILL:
        said = f"{named_figure(placed.figures, by)}, {said}"
    return labelled(f"{placed.place}. {roster.label(placed.player)}", said)


def more_players(count: int) -> str:
    return ngettext("and {count} more player", "and {count} more players", count).format(
        count=count
    )


def has_few_games(figures: PlayerStatistics) -> bool:
    """Whether a player's figures may be mere luck. Such a player is never called champion."""
    return figures.finished < FEW_GAMES


def too_early(places: Sequence[Ranked], finished: int, roster: Roster) -> str:
    """Why the first place may be mere luck. Empty once there are games enough to claim more."""
    if not places:
        return ""
    if finished < FEW_GAMES:
        return ngettext(
            "Too early to say: only {count} finished game.",
            "Too early to say: only {count} finished games.",
            finished,
        ).format(count=finished)
    _place, leader, figures = places[0]
    if has_few_games(figures):
        said = _("Too early to say: {name} has played only {games}.")
        return said.format(name=roster.label(leader), games=games_count(figures.finished))
    return ""
