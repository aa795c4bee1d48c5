"""A sheet in any of the app's languages reads the same, whichever the app is in."""

import pytest

from dos_storage.exchange.incoming import DateOrder
from dos_storage.exchange.spreadsheet.dates import is_date
from dos_storage.exchange.spreadsheet.headings import player_id, player_under
from tests.imports.sheets import as_read, sheet
from tests.support import read

SHEETS = {
    "fr": (
        "cp1252",
        "Date;Partie;Chloé;Théo;Gagnant;Remarques|dimanche 1er mars 2026 à 20h30;1;214;150;Chloé;|"
        "mar. 14 avr. 2026;2;171;200;Théo;serré|15 août 2026;3;90;205;Théo;|Totaux;;475;555;;",
    ),
    "it": (
        "cp1252",
        "Data;Partita;Punti Niccolò;Punti Giulia;Vincitore|domenica 1 marzo 2026;1;214;150;Niccolò|"
        "mar 14 apr 2026;2;171;200;Giulia|15 agosto 2026 alle 21:00;3;90;205;Giulia|"
        "Totale;;475;555;",
    ),
    "pt-BR": (
        "cp1252",
        "Data;Jogo;João;Conceição;Vencedor;Observações|1º de março de 2026;1;214;150;João;|"
        "terça-feira, 14 de abril de 2026;2;171;200;Conceição;|"
        "sáb., 15 de ago. de 2026 às 20:30;3;90;205;Conceição;na praia|Soma;;475;555;;",
    ),
    "nl": (
        "cp1252",
        "Datum;Potje;Jan;Zoë;Winnaar|zo 1 mrt 2026;1;214;150;Jan|"
        "dinsdag 14 april 2026;2;171;200;Zoë|"
        "15 augustus 2026 om 20:30;3;90;205;Zoë|Totaal;;475;555;",
    ),
    "pl": (
        "cp1250",
        "Lp.;Data;Łukasz;Małgosia;Zwycięzca;Uwagi|1;1 marca 2026;214;150;Łukasz;|"
        "2;wtorek, 14 kwietnia 2026 r.;171;200;Małgosia;|3;15 sie 2026;90;205;Małgosia;święto|"
        "Razem;;475;555;;",
    ),
    "ja": (
        "cp932",
        "日付,ゲーム,太郎,さくら,勝者,メモ|2026年3月1日,第1試合,214,150,太郎,|"
        "2026/4/14(火),第2試合,171,200,さくら,接戦|"
        "2026年8月15日（土） 20時30分,第3試合,90,205,さくら,|"
        "合計,,475,555,,",
    ),
}
PLAYERS = {
    "fr": "Chloé Théo",
    "it": "Niccolò Giulia",
    "pt-BR": "João Conceição",
    "nl": "Jan Zoë",
    "pl": "Łukasz Małgosia",
    "ja": "太郎 さくら",
}


def games_of(one, other):
    return [
        {"date": "2026-03-01", "totals": {one: 214, other: 150}, "winner": one},
        {"date": "2026-04-14", "totals": {one: 171, other: 200}, "winner": other},
        {"date": "2026-08-15", "totals": {one: 90, other: 205}, "winner": other},
    ]


@pytest.mark.parametrize("code", SHEETS)
def test_a_family_s_sheet_reads_in_unicode_and_in_its_code_page(code):
    code_page, text = SHEETS[code]
    from_windows = sheet(text).decode().encode(code_page)
    expected = games_of(*PLAYERS[code].split())
    assert as_read(read(sheet(text))) == expected
    assert as_read(read(from_windows, code_page=code_page)) == expected


@pytest.mark.parametrize("code_page", ["cp1252", "cp1250"])
def test_a_japanese_heading_gives_its_code_page_away(code_page):
    data = sheet(SHEETS["ja"][1]).decode().encode("cp932")
    assert as_read(read(data, code_page=code_page)) == games_of("太郎", "さくら")


@pytest.mark.parametrize("code", ["fr", "it", "pt-BR", "nl"])
def test_the_japanese_app_reads_a_western_sheet(code):
    data = sheet(SHEETS[code][1]).decode().encode("cp1252")
    assert as_read(read(data, code_page="cp932")) == games_of(*PLAYERS[code].split())


@pytest.mark.parametrize("day", ["3月1日", "3月1日(日)", "3/1(日)", "３月１日 日曜日"])
def test_a_japanese_date_needs_no_year(day):
    found = read(sheet(f"日付,太郎,花子|{day},214,150"), year=2026, dates=DateOrder.MDY)
    assert as_read(found)[0]["date"] == "2026-03-01"


@pytest.mark.parametrize(
    "name", ["Mar", "Mai", "Jan", "Tour", "Ronde", "Gara", "Mano", "Data", "Dag", "Rok", "Mei"]
)
def test_a_name_that_is_also_a_word_is_still_a_player(name):
    rows = "2026-03-01,214,150|2026-04-14,171,200|2026-08-15,90,205"
    assert as_read(read(sheet(f"Date,{name},Ben|{rows}"))) == games_of(name, "Ben")


@pytest.mark.parametrize("cell", ["Set 1", "Gen 2", "Out 3", "2026年13月1日", "20時30分"])
def test_more_months_do_not_make_a_label_a_date(cell):
    assert not is_date(cell)


def test_a_new_language_s_word_leaves_a_name_but_not_its_id():
    assert player_under("Punti Anna").name == "Anna"
    assert player_under("Punti Anna").id == player_id("Punti Anna")
    assert player_under("Punkte Anna").id == player_id("Anna")


def test_kana_beside_latin_letters_is_still_japanese():
    data = "Date,Aさん,kenくん\n2026-03-01,210,90\n".encode("cp932")
    assert {p.name for p in read(data, code_page="cp932").backup.roster.people} == {
        "Aさん",
        "kenくん",
    }
