"""Writes dates and decimals from our own catalogs, as Babel's data is too big for the phone."""

from datetime import date, datetime

from dos_app.i18n import _


def short_months() -> list[str]:
    # Translators: twelve short month names, separated by spaces.
    return _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()


def day_of(when: date, now: datetime | None = None) -> str:
    """Write a date. With `now`, the year is left out if it is this one."""
    # Translators: seven short day names from Monday, separated by spaces.
    weekday = _("Mon Tue Wed Thu Fri Sat Sun").split()[when.weekday()]
    month = short_months()[when.month - 1]
    day = _("{weekday} {day} {month}").format(weekday=weekday, day=when.day, month=month)
    return day if now and when.year == now.year else f"{day} {when.year}"


def date_and_time(when: datetime, now: datetime) -> str:
    """Write a date and time, by the clock where the game was played."""
    return f"{day_of(when, now)}, {when:%H:%M}"


def decimal(value: float) -> str:
    whole, tenths = f"{value:.1f}".split(".")
    # Translators: a number with one decimal.
    return _("{whole}.{tenths}").format(whole=whole, tenths=tenths) if tenths != "0" else whole
