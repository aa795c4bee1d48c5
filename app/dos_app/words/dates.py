"""Dates from the catalogs: Babel's own data is too big for the phone."""

from datetime import datetime

from dos_app.i18n import _


def date_and_time(when: datetime, now: datetime) -> str:
    """As the clock stood where the game was played. This year goes without saying."""
    # Translators: seven short day names from Monday, separated by spaces.
    weekday = _("Mon Tue Wed Thu Fri Sat Sun").split()[when.weekday()]
    # Translators: twelve short month names, separated by spaces.
    month = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[when.month - 1]
    if when.year == now.year:
        pattern = _("{weekday} {day} {month}, {time}")
    else:
        pattern = _("{weekday} {day} {month} {year}, {time}")
    return pattern.format(
        weekday=weekday, day=when.day, month=month, year=when.year, time=f"{when:%H:%M}"
    )


def decimal(value: float) -> str:
    whole, tenths = f"{value:.1f}".split(".")
    # Translators: a number with one decimal.
    return _("{whole}.{tenths}").format(whole=whole, tenths=tenths) if tenths != "0" else whole
