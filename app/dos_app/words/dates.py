"""Writes dates and numbers from our own catalogs, as Babel's data is too big for the phone."""

from datetime import date, datetime

from dos_app.i18n import _


def month_initials() -> list[str]:
    # Translators: a letter or a number for each month, under a chart's bars, separated by spaces.
    return _("J F M A M J J A S O N D").split()


def short_weekdays() -> list[str]:
    # Translators: seven short day names from Monday, separated by spaces.
    return _("Mon Tue Wed Thu Fri Sat Sun").split()


def day_of(when: date, now: datetime | None = None) -> str:
    """Write a date. With `now`, the year is left out if it is this one."""
    weekday = short_weekdays()[when.weekday()]
    # Translators: twelve short month names as they are inside a date, separated by spaces.
    month = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[when.month - 1]
    is_this_year = now and when.year == now.year
    words = _("{weekday} {day} {month}") if is_this_year else _("{weekday} {day} {month} {year}")
    return words.format(weekday=weekday, day=when.day, month=month, year=when.year)


def date_and_time(when: datetime, now: datetime) -> str:
    """Write a date and time, by the clock where the game was played."""
    return _("{date}, {time}").format(date=day_of(when, now), time=f"{when:%H:%M}")


def month_name(day: date, now: datetime | None = None) -> str:
    """Name a month. With `now`, the year is left out if it is this one."""
    if now and day.year == now.year:
        return _month_alone(day)
    return _("{month} {year}").format(month=_month_alone(day), year=day.year)


def months_between(first: date, last: date) -> str:
    if first.year != last.year:
        # Translators: from one month and year to another.
        return _("{first} – {last}").format(first=month_name(first), last=month_name(last))
    if first.month == last.month:
        return month_name(first)
    # Translators: from one month to another of the same year.
    words = _("{first} – {last} {year}")
    return words.format(first=_month_alone(first), last=_month_alone(last), year=last.year)


def _month_alone(day: date) -> str:
    # Translators: the twelve months as headings, with no day, separated by spaces.
    months = _(
        "January February March April May June July August September October November December"
    )
    return months.split()[day.month - 1]


def decimal(value: float) -> str:
    whole, tenths = f"{value:.1f}".split(".")
    # Translators: a number with one decimal.
    return _("{whole}.{tenths}").format(whole=whole, tenths=tenths) if tenths != "0" else whole


def percent(share: float | None) -> str:
    return "–" if share is None else _("{number}%").format(number=f"{100 * share:.0f}")
