import ast
import gettext
import io
import re
from datetime import UTC, date, datetime

import pytest
from babel import Locale
from babel.dates import get_day_names, get_month_names
from babel.messages import Catalog

from dos_app import i18n
from dos_app.i18n import LANGUAGES, _, best_language, ngettext, speaking
from dos_app.session.typed import names_in
from dos_app.words.cards import listed
from dos_app.words.dates import date_and_time, day_of, decimal, months_between, percent
from dos_app.words.games import rounds_count
from dos_rules.names import alphabetical
from tests.support import EVENING, open_session, play, start
from tools import translations
from tools.language_facts import LANGUAGES_TABLE, WORDS_TABLE
from tools.translations import ROOT, compiled, faults, generated, read_catalog

TRANSLATED = translations.translated()


@pytest.fixture(scope="module")
def template():
    return translations.source_messages()


@pytest.mark.slow
@pytest.mark.parametrize("code", TRANSLATED)
def test_the_catalog_is_complete_and_compiled(code, template):
    catalog = read_catalog(code)
    assert list(faults(catalog, template)) == []
    assert i18n.catalog_file(code).read_bytes() == compiled(catalog), "run tools.translations"


@pytest.mark.slow
def test_the_tables_are_those_of_the_catalogs():
    for path, source in generated().items():
        assert path.read_text("utf-8") == source, "run tools.translations"


def test_a_language_is_one_catalog(template, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(translations, "ROOT", tmp_path)
    monkeypatch.setattr(translations, "LOCALES", tmp_path)
    monkeypatch.setattr(translations, "source_messages", lambda: template)
    for table in (LANGUAGES_TABLE, WORDS_TABLE):
        (tmp_path / table).parent.mkdir(parents=True)
    (tmp_path / "cs.po").touch()
    translations.main()
    assert "cs: missing: Undo" in capsys.readouterr().out
    catalog = read_catalog("cs")
    catalog.get("English", "language name").string = "Čeština"
    catalog.get("cp1252", "language code page").string = "windows-1250"
    catalog.get("winner won out", "sheet winner").string = "Vítěz"
    translations.write_catalog("cs", catalog, template)
    translations.main()
    made = {}
    for table in (LANGUAGES_TABLE, WORDS_TABLE):
        exec((tmp_path / table).read_text("utf-8"), made)
    assert made["LANGUAGES"] == {"en": "English", "cs": "Čeština"}
    assert made["CODE_PAGES"]["cs"] == "cp1250"
    assert made["KNOWN"]["winner"] == "out vítěz winner won"

    (tmp_path / "czech.po").touch()
    assert translations.main() == 1
    assert "czech.po: name a catalog after its language" in capsys.readouterr().out


def test_a_translation_that_would_break_a_screen_is_not_compiled():
    catalog = Catalog("ja")
    catalog.add("{name} won", "{名前}の勝ち")
    catalog.add("Blue, Red", "青、赤", auto_comments=["Two colors, separated by commas."])
    catalog.add(("a round", "rounds"), ("",))
    shown = gettext.GNUTranslations(io.BytesIO(compiled(catalog)))
    assert [shown.gettext(m) for m in ("{name} won", "Blue, Red")] == ["{name} won", "Blue, Red"]
    assert shown.ngettext("a round", "rounds", 2) == "rounds"


def test_a_host_can_hand_over_a_catalog_later(monkeypatch, tmp_path):
    german = i18n.catalog_file("de").read_bytes()
    monkeypatch.setattr(i18n, "ASSETS", tmp_path)
    monkeypatch.setattr(i18n, "_catalogs", {"en": gettext.NullTranslations()})
    with speaking("de"):
        assert decimal(1.5) == "1.5"
        i18n.add_catalog("de", german)
        assert decimal(1.5) == "1,5"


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


@pytest.mark.parametrize("code", TRANSLATED)
def test_counts_share_a_plural_form_where_unicode_says_so(code):
    form = gettext.c2py(read_catalog(code).plural_expr)
    kind = Locale.parse(code, sep="-").plural_form
    pairs = {(form(count), kind(count)) for count in range(200)}
    assert len(pairs) == len(dict(pairs)) == len({kind for _form, kind in pairs})


@pytest.mark.parametrize("code", LANGUAGES)
def test_day_and_month_names_agree_with_babel(code):
    locale = Locale.parse(code, sep="-")
    days = get_day_names("abbreviated", locale=locale)
    months = get_month_names("abbreviated", locale=locale)
    with speaking(code):
        for number in range(1, 13):
            when = datetime(2025, number, number, 9, 5, tzinfo=UTC)
            written = date_and_time(when, EVENING)
            assert all(
                p in written for p in (days[when.weekday()], months[number], "2025", "09:05")
            )


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", "Sun 1 Mar 2026|March – May 2026|2.5|50%|A, B and C"),
        ("de", "So., 1. März 2026|März – Mai 2026|2,5|50\xa0%|A, B und C"),
        ("fr", "dim. 1 mars 2026|Mars – Mai 2026|2,5|50\xa0%|A, B et C"),
        ("it", "dom 1 mar 2026|Marzo – Maggio 2026|2,5|50%|A, B e C"),
        ("pt-BR", "dom., 1 de mar. de 2026|Março – Maio de 2026|2,5|50%|A, B e C"),
        ("nl", "zo 1 mrt 2026|Maart – Mei 2026|2,5|50%|A, B en C"),
        ("pl", "niedz., 1 mar 2026|Marzec – Maj 2026|2,5|50%|A, B i C"),
        ("ja", "2026年3月1日(日)|2026年3月～5月|2.5|50%|A、BとC"),
    ],
)
def test_dates_numbers_and_lists_are_in_the_language_s_own_form(code, expected):
    march, may = date(2026, 3, 1), date(2026, 5, 9)
    with speaking(code):
        said = day_of(march), months_between(march, may), decimal(2.5), percent(0.5), listed("ABC")
    assert "|".join(said) == expected


@pytest.mark.parametrize(("code", "word"), [("es", "y"), ("ro", "și"), ("pt-BR", "e"), ("pl", "i")])
def test_a_typed_list_ends_with_the_language_s_own_and(code, word):
    assert names_in(f"Ana, Ben {word} Cy") == ["Ana", f"Ben {word} Cy"]
    with speaking(code):
        assert names_in(f"Ana, Ben {word} Cy") == ["Ana", "Ben", "Cy"]


def test_polish_letters_follow_the_plain_ones_and_kana_sort_together():
    names = ["Lucyna", "Łucja", "Marek", "Szymon", "Ścibor", "Zuzia", "Źdźbło", "Żaneta"]
    names += ["あい", "アキ", "かな", "ケン", "さくら"]
    assert sorted(set(names), key=alphabetical) == names


@pytest.mark.parametrize(
    ("tags", "code"),
    [
        *((tag, "pt-BR") for tag in ("pt-BR", "pt_br", "pt", "pt-PT")),
        *[("fr-CA en", "fr"), ("ko ro de", "ro"), ("ko", "en"), ("fry", "en"), ("en-GB de", "en")],
    ],
)
def test_the_first_device_language_that_the_app_speaks_is_used(tags, code):
    assert best_language(tags.split()) == code


def test_a_region_s_own_catalog_wins(monkeypatch):
    monkeypatch.setitem(LANGUAGES, "pt-PT", "Português (Portugal)")
    assert [best_language([tag]) for tag in ("pt-PT", "pt-BR", "pt")] == ["pt-PT", "pt-BR", "pt-BR"]


def test_japanese_is_written_in_its_own_script_only_once_it_is_chosen(session, open_phone):
    play(start(session), "ana", ben="#")
    phone = open_phone(session)
    phone.tap("Game menu", re.compile("Settings"))
    assert not phone.shows("日本語")
    phone.tap("Japanese")
    assert phone.shows("日本語")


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
