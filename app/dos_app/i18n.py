"""Translates the app's text. The language is per context, as one server draws for many phones."""

import gettext
import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from dos_app.languages import CODE_PAGES
from dos_app.languages import LANGUAGES as LANGUAGES
from dos_app.paths import ASSETS

language: ContextVar[str] = ContextVar("language", default="en")  # a tag, such as "de" or "pt-BR"

_catalogs = {"en": gettext.NullTranslations()}


def catalog_file(code: str) -> Path:
    return ASSETS / "locales" / f"{code.replace('-', '_')}.mo"


def add_catalog(code: str, compiled: bytes) -> None:
    """Take the bytes of a .mo file, for a host that fetches only the language in use."""
    _catalogs[code] = gettext.GNUTranslations(io.BytesIO(compiled))


def has_catalog(code: str) -> bool:
    return code in _catalogs or catalog_file(code).is_file()


def _catalog(code: str) -> gettext.NullTranslations:
    if code not in _catalogs:
        if not has_catalog(code):  # it is still on its way
            return _catalogs["en"]
        add_catalog(code, catalog_file(code).read_bytes())
    return _catalogs[code]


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
    """The app's language for the first of a device's tags that has one, as in support.js."""
    return next(filter(None, map(_nearest, wanted)), "en")


def _nearest(tag: str) -> str | None:
    """The tag itself, or the tag cut short (fr for fr-CA), or else another region's language."""
    if tag in LANGUAGES:
        return tag
    parts = tag.strip().lower().replace("_", "-").split("-")
    codes = {code.lower(): code for code in LANGUAGES}
    shorter = ("-".join(parts[:length]) for length in range(len(parts), 0, -1))
    related = (code for code in codes if code.startswith(f"{parts[0]}-"))
    return next((codes[code] for code in (*shorter, *related) if code in codes), None)


def code_page(code: str | None) -> str:
    """How Windows saves a sheet in this language."""
    return CODE_PAGES[best_language([code or ""])]
