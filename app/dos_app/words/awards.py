"""Gives each award its title, and a line with its figures."""

from dos_app.i18n import _, ngettext
from dos_app.words.games import points_count
from dos_rules.awards import Award, Feat


def award_words(award: Award) -> tuple[str, str]:
    figure, detail = award.figure, award.detail
    title, about = {
        Feat.COMEBACK: (_("Best comeback"), _("{points} behind after round {number}")),
        Feat.BIGGEST_ROUND: (_("Biggest round"), _("{points} in round {number}")),
        Feat.MOST_WILDS: (
            _("Caught with the most wilds"),
            ngettext("{count} wild, {worth}", "{count} wilds, {worth}", figure),
        ),
        Feat.STREAK: (_("On a roll"), _("out {count} times in a row")),
        Feat.MOST_ROUNDS: (_("Out most often"), _("in {count} of {number} rounds")),
        Feat.MARGIN: (_("Winning margin"), "{points}"),
    }[award.feat]
    figures = {"points": points_count(figure), "worth": points_count(detail)}
    return title, about.format(count=figure, number=detail, **figures)
