"""Checks on what people type into a field."""

import unicodedata
from collections.abc import Iterable

from dos_app.errors import Refusal
from dos_app.i18n import _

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
    def plain(name: str) -> str:
        return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()

    return plain(one) == plain(other)


def whole_number(typed: str) -> int:
    digits = typed.strip()
    if not digits.isdecimal() or len(digits) > 9:
        raise Refusal(_("Type a whole number."))
    return int(digits)
