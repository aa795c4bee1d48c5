"""Names evenings, months and years, and sums up tonight's wins."""

from collections import Counter
from datetime import date, datetime

from dos_app.i18n import _
from dos_app.words.cards import labelled, with_commas
from dos_app.words.dates import day_of, month_name
from dos_app.words.names import short_names
from dos_rules.names import alphabetical
from dos_rules.periods import NIGHT_ENDS, Period, Span, evening_of
from dos_rules.scoring import PlayerId
from dos_storage.model.players import Roster

DAYTIME = range(NIGHT_ENDS.seconds // 3600, 17)  # the hours in which nobody says "tonight"


def _this_day(now: datetime) -> str:
    return _("Today") if now.hour in DAYTIME else _("Tonight")


def span_names(now: datetime) -> list[str]:
    # Translators: four tabs side by side, so each must be short.
    return [_this_day(now), _("Month"), _("Year"), _("All")]


def evening_name(evening: date, now: datetime | None) -> str:
    return _this_day(now) if now and evening == evening_of(now) else day_of(evening, now)


def period_name(period: Period, now: datetime | None) -> str:
    if period.span is Span.EVENING:
        return evening_name(period.first, now)
    if period.span is Span.MONTH:
        return month_name(period.first, now)
    return str(period.first.year) if period.span is Span.YEAR else _("All time")


def wins_tonight(wins: Counter[PlayerId], roster: Roster, now: datetime) -> str:
    names = short_names(wins, roster)
    best = sorted(wins, key=lambda player: (-wins[player], alphabetical(names[player])))
    counts = with_commas(f"{names[p]}\N{NO-BREAK SPACE}{wins[p]}" for p in best)
    return labelled(_this_day(now), counts)
