"""A sheet's column of dates. The column as a whole says whether the day or the month is first."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from functools import lru_cache
from itertools import accumulate, pairwise

from dateutil import parser

from dos_rules.names import folded
from dos_storage.errors import DataProblem
from dos_storage.exchange.incoming import DateOrder, Options
from dos_storage.exchange.spreadsheet.grid import Row
from dos_storage.exchange.spreadsheet.known_words import DATE_SIGNS, KNOWN, MONTHS
from dos_storage.formats.fields import FIRST_YEAR, LAST_YEAR

_YEAR_LAST = re.compile(r"(?<![\d:./-])(\d\d?)([./ -]) ?(\d\d?)\2 ?(?:\d{4}|\d\d)(?![\d:])")
_YEAR_FIRST = re.compile(r"(?<!\d)\d{4}[./ -] ?\d\d?[./ -]|^\d{8}")
_NO_YEAR = re.compile(r"(\d\d?)([./-]) ?(\d\d?)\.?")
_NUMBER_OR_RESULT = re.compile(r"\d\d?\. ?\d\d?|[1-9]\d?- ?[1-9]\d?")  # 3.5, 10-8
_ZONE_NAME = re.compile(r" \([^()]{1,60}\)$")  # "(Central European Standard Time)"
_ZONE = re.compile(r"\b(?:GMT|UTC) ?(?=[+-]\d)")  # dateutil reads GMT+2 as two hours behind
_SERIAL = re.compile(r"[2-7]\d{4}([.,]\d+)?")  # a spreadsheet's count of days, unformatted
_SERIAL_START = datetime(1899, 12, 30)
_NO_YEAR_GIVEN = 9996  # a leap year, and too late to be one that was written
_MOST_OF_A_YEAR = 270  # days
DITTO = ('"', "〃", "”", "''")
_MONTHS = [tuple(folded(spellings).split()) for spellings in MONTHS]
_WEEKDAYS = folded(KNOWN["weekdays"]).split()
_FILLERS = folded(KNOWN["date fillers"]).split()
_IN_BRACKETS = re.compile(r" ?\((\w+)\.?\)")
_BEFORE_A_CLOCK = re.compile(rf"(?<= )(?:(?:{'|'.join(map(re.escape, _FILLERS))}) )+(?=\d\d?[:h])")
# "Mar" is March, and also Tuesday in Spanish, where the date then has a month of its own.
_WEEKDAY_OR_MONTH = {word for month in _MONTHS for word in month} & {*_WEEKDAYS}
_SHORT_WORD_FIRST = re.compile(r"([a-z]{3})\.? ?\d\d?")
_IN_ENGLISH = parser.parserinfo()


class _Words(parser.parserinfo):
    """Teaches dateutil the months and weekdays of the app's other languages."""

    JUMP = [*parser.parserinfo.JUMP, *_FILLERS, *_WEEKDAYS]  # noqa: RUF012
    MONTHS = _MONTHS  # type: ignore[assignment]


_PARSER = parser.parser(_Words())


def is_date(cell: str) -> bool:
    """Whether the cell has at least a day and a month, and could not be a number instead."""
    is_unclear = _SERIAL.fullmatch(cell) or _NUMBER_OR_RESULT.fullmatch(cell)
    return not is_unclear and could_be_date(cell)


def could_be_date(cell: str) -> bool:
    return any(_parse(_with_stand_in_year(cell), day_first) for day_first in (True, False))


def lacks_year(cell: str) -> bool:
    when = _parse(_with_stand_in_year(cell), True)
    return when is not None and when.year == _NO_YEAR_GIVEN


def with_year(cell: str, year: str) -> str:
    parts = _NO_YEAR.fullmatch(cell := _plainly(cell))
    return parts[2].join([parts[1], parts[3], year]) if parts else f"{cell} {year}"


class Dates:
    """Reads the dates in one column, all with the day and the month in the same order."""

    def __init__(self, rows: Sequence[Row], column: int | None, options: Options) -> None:
        self.order: DateOrder | None = None  # set if the column left it open
        self.lacked_year = False
        self._column, self._year, given = column, options.year, options.dates
        numeric = ((row, _YEAR_LAST.search(_with_stand_in_year(row.cell(column)))) for row in rows)
        found = [(row, parts) for row, parts in numeric if parts]
        dotted = [parts for _row, parts in found if parts[2] == "."]
        self._dotted_day_first = given is not DateOrder.MDY or all(int(p[3]) <= 12 for p in dotted)
        self._day_first = self._settle([(r, p) for r, p in found if p[2] != "."], given)
        self._years_on = self._across_new_year(rows) if self._year else {}

    def read(self, row: Row, time_column: int | None = None) -> datetime | None:
        """None for an empty cell. With no time of day it is noon, well inside any evening's day."""
        cell = _with_stand_in_year(row.cell(self._column))
        if not cell or cell in DITTO:
            return None
        if (when := self._as_written(cell)) is None:
            raise row.problem(self._column, DataProblem.NOT_A_DATE)
        if when.year == _NO_YEAR_GIVEN:
            when = self._in_given_year(when, row)
        clock = _plainly(row.cell(time_column))
        if ":" in clock and (timed := _parse(f"{when:%F} {clock}", False)):
            when = timed
        if when.time() == time():
            when = when.replace(hour=12)
        return when if when.tzinfo else when.astimezone()

    def _as_written(self, cell: str) -> datetime | None:
        parts = _YEAR_LAST.search(cell)
        day_first = self._dotted_day_first if parts and parts[2] == "." else self._day_first
        when = _parse(cell, day_first if parts else not _YEAR_FIRST.search(cell))
        # dateutil trades the day and the month where that makes a date.
        return None if when and parts and when.day != int(parts[1 if day_first else 3]) else when

    def _across_new_year(self, rows: Sequence[Row]) -> dict[int, int]:
        """By row, how many years from the first a date with no year is, if the dates are in order.

        So 20 Dec, 27 Dec and 2 Jan are one Christmas, and not the two ends of a year.
        """
        read = (
            (r.number, self._as_written(_with_stand_in_year(r.cell(self._column)))) for r in rows
        )
        days = [(row, when.date()) for row, when in read if when and when.year == _NO_YEAR_GIVEN]
        steps = [(later - earlier).days for (_a, earlier), (_b, later) in pairwise(days)]
        directions = {1 if step > 0 else -1 for step in steps if 0 < abs(step) < _MOST_OF_A_YEAR}
        if len(directions) != 1:
            return {}
        (direction,) = directions
        years = accumulate((direction * (step * direction < 0) for step in steps), initial=0)
        return {row: year for (row, _day), year in zip(days, years, strict=True)}

    def _in_given_year(self, when: datetime, row: Row) -> datetime:
        if self._year is None:
            raise row.problem(self._column, DataProblem.NO_YEAR)
        self.lacked_year = True
        try:
            return when.replace(year=self._year + self._years_on.get(row.number, 0))
        except ValueError:  # 29 February
            raise row.problem(self._column, DataProblem.NOT_A_DATE) from None

    def _settle(self, found: list[tuple[Row, re.Match[str]]], given: DateOrder | None) -> bool:
        day_first, month_first = (
            next((row for row, parts in found if 12 < int(parts[n]) <= 31), None) for n in (1, 3)
        )
        if day_first and month_first:
            earlier, later = sorted((day_first, month_first))
            raise later.problem(self._column, DataProblem.MIXED_DATES, row=earlier.number)
        if day_first or month_first:
            return day_first is not None
        if unclear := next((row for row, parts in found if int(parts[1]) != int(parts[3])), None):
            if given is None:
                raise unclear.problem(self._column, DataProblem.WHICH_DATES)
            self.order = given
        return given is not DateOrder.MDY


def _with_stand_in_year(cell: str) -> str:
    """Give a date such as 5/1 a stand-in for its year, so that it reads like any other."""
    cell = _plainly(cell)
    return with_year(cell, str(_NO_YEAR_GIVEN)) if _NO_YEAR.fullmatch(cell) else cell


def _plainly(cell: str) -> str:
    """Rewrite 2026年3月1日(日) as 1 Mar 2026, and drop any other weekday in brackets."""
    if "(" in cell or not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell)
        cell = _IN_BRACKETS.sub(lambda word: " " if folded(word[1]) in _WEEKDAYS else word[0], cell)
        for year, month, day, hour, minute in (map(re.escape, s.split()) for s in DATE_SIGNS):
            cell = re.sub(rf"(?:(\d{{4}}){year} ?)?(\d\d?){month} ?(\d\d?){day}", _day_in, cell)
            cell = re.sub(rf"(\d\d?){hour} ?(?:(\d\d?){minute})?", _clock_in, cell)
    return cell.strip()


def _day_in(found: re.Match[str]) -> str:
    year, month, day = found.groups()
    if not 1 <= int(month) <= 12:
        return found[0]
    name = parser.parserinfo.MONTHS[int(month) - 1][0]
    return f"{day} {name} {year or ''} "


def _clock_in(found: re.Match[str]) -> str:
    return f"{found[1]}:{found[2] or '0':0>2}"


@lru_cache(maxsize=256)
def _parse(cell: str, day_first: bool) -> datetime | None:
    cell = _ZONE_NAME.sub("", cell) if _ZONE.search(cell) else cell
    if len(cell) > 60:
        return None
    if _SERIAL.fullmatch(cell):
        when = _SERIAL_START + timedelta(minutes=round(float(cell.replace(",", ".")) * 24 * 60))
        return when if when.year >= FIRST_YEAR else None
    words = _BEFORE_A_CLOCK.sub("", folded(cell))
    if (short := _SHORT_WORD_FIRST.fullmatch(words)) and not _IN_ENGLISH.month(short[1]):
        return None  # "Set 1" and "Gen 2" are no dates: those languages put the day first
    weekday = next((day.upper() for day in _WEEKDAY_OR_MONTH if words.startswith(day)), "")
    words = words.upper()  # dateutil knows a time zone by its capitals
    words = _ZONE.sub("", re.sub(r"\b([AP])\. ?M\b\.?", r"\1M", words))
    return _parse_words(words, day_first) or _parse_words(words.removeprefix(weekday), day_first)


def _parse_words(words: str, day_first: bool) -> datetime | None:
    try:
        # What the cell leaves out comes from the default, so two different ones show a gap.
        when, again = (
            _PARSER.parse(words, default, dayfirst=day_first, tzinfos=lambda _name, offset: offset)
            for default in (datetime(_NO_YEAR_GIVEN, 1, 1), datetime(_NO_YEAR_GIVEN, 3, 2))
        )
        if when != again or not (
            FIRST_YEAR <= when.year <= LAST_YEAR or when.year == _NO_YEAR_GIVEN
        ):
            return None
        return datetime.fromisoformat(when.isoformat())
    except (ValueError, ArithmeticError):
        return None
