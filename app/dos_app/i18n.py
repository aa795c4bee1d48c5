"""Translates the app's text. The language is per context, as one server draws for many phones."""

import gettext
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from dos_app.paths import ASSETS

LANGUAGES = {"en": "English", "es": "Español", "de": "Deutsch", "ro": "Română"}
# How Windows saves a sheet in each language for which that is not Windows-1252.
_CODE_PAGES = {"ro": "cp1250"}

language: ContextVar[str] = ContextVar("language", default="en")


@cache
def _catalog(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    with (ASSETS / "locales" / f"{code}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def _(message: str) -> str:
    return _catalog(language.get()).gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalog(language.get()).ngettext(one, many, count)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = language.set(code)
    try:
        yield
    finally:
        language.reset(token)


def best_language(wanted: Iterable[str]) -> str:
    """The first of a device's language codes that the app speaks."""
    return next((code for code in wanted if code in LANGUAGES), "en")


def code_page(code: str | None) -> str:
    return _CODE_PAGES.get(code or "", "cp1252")
