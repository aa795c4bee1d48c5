"""Checks on what people type into a field."""

import unicodedata
from collections.abc import Iterable
from datetime import date

from dos_app.errors import Refusal
from dos_app.i18n import _
from dos_storage.fields import FIRST_YEAR
from dos_storage.model import plain_name

MAX_NAME = 40


def clean_name(typed: str, at_table: Iterable[str] = ()) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    name = "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cs")).strip()
    if all(unicodedata.category(c) in ("Cf", "Zs") for c in name):
        raise Refusal(_("Type a name."))
    if len(name) > MAX_NAME:
        raise Refusal(_("A name can have up to {most} characters.").format(most=MAX_NAME))
    if any(same_name(name, other) for other in at_table):
        raise Refusal(_("{name} is already at this table.").format(name=name))
    return name


def same_name(one: str, other: str) -> bool:
    return plain_name(one) == plain_name(other)


def whole_number(typed: str) -> int:
    digits = typed.strip()
    if not digits.isdecimal() or len(digits) > 9:
        raise Refusal(_("Type a whole number."))
    return int(digits)


def calendar_date(day: int, month: int, year: int) -> date:
    year += 2000 if year < 100 else 0
    if year < FIRST_YEAR:
        raise Refusal(_("The year must be {year} or later.").format(year=FIRST_YEAR))
    try:
        return date(year, month, day)
    except ValueError:
        words = _("There is no day {day} in month {month} of {year}.")
        raise Refusal(words.format(day=day, month=month, year=year)) from None


def clean_note(typed: str) -> str:
    kept = (c for c in typed if c == "\n" or unicodedata.category(c) not in ("Cc", "Cs"))
    return "".join(kept).strip()
