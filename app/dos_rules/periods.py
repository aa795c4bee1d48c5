"""Evenings, months and years."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import Enum, auto

NIGHT_ENDS = timedelta(hours=5)


def evening_of(started: datetime) -> date:
    """The evening to which a time belongs. The small hours count as the day before."""
    return (started - NIGHT_ENDS).date()


class Span(Enum):
    """How long a period is."""

    EVENING = auto()
    MONTH = auto()
    YEAR = auto()
    ALL = auto()


@dataclass(frozen=True)
class Period:
    """One evening, month or year, or all time, as its first and last days."""

    span: Span = Span.ALL
    first: date = date.min
    last: date = date.max

    @classmethod
    def around(cls, span: Span, day: date) -> "Period":
        if span is Span.MONTH:
            first = day.replace(day=1)
            return cls(span, first, (first + timedelta(days=31)).replace(day=1) - timedelta(days=1))
        if span is Span.YEAR:
            return cls(span, date(day.year, 1, 1), date(day.year, 12, 31))
        return cls(span, day, day) if span is Span.EVENING else cls()

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last
