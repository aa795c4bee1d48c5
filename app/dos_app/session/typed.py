"""Checks on what people type into a field."""

import re
from collections.abc import Iterable
from datetime import date

from dos_app.errors import UserError
from dos_app.i18n import _, language
from dos_app.languages import ANDS
from dos_rules.names import clean_name, plain_name
from dos_storage.formats.fields import FIRST_YEAR

MAX_NAME = 40
MINUS_SIGNS = ("-", "\N{MINUS SIGN}", "\N{EN DASH}", "\N{FULLWIDTH HYPHEN-MINUS}")


def checked_name(typed: str, at_table: Iterable[str] = ()) -> str:
    if not (name := clean_name(typed)):
        raise UserError(_("Type a name."))
    if len(name) > MAX_NAME:
        raise UserError(_("A name can have up to {most} characters.").format(most=MAX_NAME))
    if any(same_name(name, other) for other in at_table):
        raise UserError(_("{name} is already at this table.").format(name=name))
    return name


def names_in(typed: str) -> list[str]:
    """The different names in a list such as "Ann, Bob and Cy". With no comma, it is one name."""
    *first, last = re.split(r"[,;\uff0c\uff1b\u3001\u060c]", typed.rstrip(", "))
    # Another language's "and" may be part of a name, as in Costa e Silva.
    ands = "|".join(map(re.escape, f"& {ANDS['en']} {ANDS[language.get()]}".split()))
    rest = re.split(rf"\s(?:{ands})\s", last, maxsplit=1) if first else [last]
    names = [name for part in (*first, *rest) if (name := clean_name(part))]
    return [name for n, name in enumerate(names) if not any(same_name(name, o) for o in names[:n])]


def same_name(one: str, other: str) -> bool:
    return plain_name(one) == plain_name(other)


def whole_number(typed: str) -> int:
    """A huge one is cut to nine digits, which the caller refuses by naming its own limit."""
    digits = typed.strip()
    if not digits.isdecimal():
        raise UserError(_("Type a whole number."))
    return int(digits.lstrip("0")[:9] or "0")


def signed_number(typed: str) -> int:
    typed = typed.strip()
    return -whole_number(typed[1:]) if typed.startswith(MINUS_SIGNS) else whole_number(typed)


def with_other_sign(typed: str) -> str:
    typed = typed.strip()
    return typed[1:] if typed.startswith(MINUS_SIGNS) else f"-{typed}"


def number_up_to(most: int, typed: str) -> int:
    if (number := whole_number(typed)) > most:
        raise UserError(_("Type a number from 0 to {most}.").format(most=most))
    return number


def checked_year(year: int) -> int:
    year += 2000 if year < 100 else 0
    if not FIRST_YEAR <= year <= date.max.year:
        raise UserError(_("Type a year, from {year} on.").format(year=FIRST_YEAR))
    return year
