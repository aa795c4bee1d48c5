import ast
import re
from datetime import UTC, datetime

import pytest
from babel.dates import get_day_names, get_month_names
from babel.messages import Catalog

from dos_app.i18n import _, best_language, ngettext, speaking
from dos_app.words.dates import date_and_time
from dos_app.words.games import rounds_count
from tests.support import EVENING, open_session, play, start
from tools import translations
from tools.translations import LOCALES, ROOT, TRANSLATED, compiled, faults, read_catalog


@pytest.fixture(scope="module")
def template():
    return translations.source_messages()


@pytest.mark.slow
@pytest.mark.parametrize("code", TRANSLATED)
def test_the_catalog_is_complete_and_compiled(code, template):
    catalog = read_catalog(code)
    assert list(faults(catalog, template)) == []
    assert (LOCALES / f"{code}.mo").read_bytes() == compiled(catalog), "run tools.translations"


def test_the_check_sees_a_missing_translation_and_a_wrong_placeholder():
    template, catalog = Catalog(), Catalog("de")
    for message, german in [("Undo", ""), ("{name} won", "{Name} hat gewonnen"), ("Red", "Rot")]:
        template.add(message)
        catalog.add(message, german)
    assert sorted(faults(catalog, template)) == ["missing: Undo", "other placeholders: {name} won"]


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_message_that_is_not_translated_yet_shows_in_english(code):
    with speaking(code):
        assert _("Brand new") == "Brand new"
        assert [ngettext("novelty", "novelties", n) for n in (1, 5)] == ["novelty", "novelties"]


def test_no_message_escapes_extraction(template):
    """Babel does not look inside f-strings."""
    for file in (ROOT / "app").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "ngettext"):
                assert ast.literal_eval(node.args[0]) in template, file


def test_romanian_has_three_plurals():
    with speaking("ro"):
        assert [rounds_count(n) for n in (1, 19, 20)] == ["1 rundă", "19 runde", "20 de runde"]


@pytest.mark.parametrize("code", ["en", *TRANSLATED])
def test_day_and_month_names_agree_with_babel(code):
    days, months = (
        get_day_names("abbreviated", locale=code),
        get_month_names("abbreviated", locale=code),
    )
    with speaking(code):
        for number in range(1, 13):
            when = datetime(2025, number, number, 9, 5, tzinfo=UTC)
            pattern = rf"{days[when.weekday()]},? {number}\.? {months[number]} 2025, 09:05"
            assert re.fullmatch(pattern, date_and_time(when, EVENING))


def test_the_first_device_language_that_the_app_speaks_is_used():
    assert (best_language(["fr", "ro", "de"]), best_language(["ja"])) == ("ro", "en")


def test_a_chosen_language_is_kept_and_no_translated_text_is_stored(session, folder, open_phone):
    play(start(session), "ana", ben="#")
    phone = open_phone(session)
    phone.tap("Game menu", re.compile("Settings"), "Deutsch")
    phone = open_phone(open_session(folder))
    phone.tap("Ana ist fertig", "Joker DOS", "Nächste Hand", "Joker #", "Runde speichern")
    phone.go_to(1)
    phone.tap("Rot 7", "Rot 3", "Blau 5")
    assert phone.shows("3 + 5 ist 8, nicht 7.")
    assert b"Joker" not in b"".join(folder.files.values())
