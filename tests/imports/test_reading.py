"""Score sheets, from bytes to games."""

import io
import json
import zipfile
from datetime import date, datetime

import pytest

from dos_app.words import files, imports
from dos_rules import Scoring
from dos_storage.errors import DataError
from dos_storage.exchange.incoming import DateOrder, Rows
from dos_storage.exchange.spreadsheet import grid
from tests.imports.sheets import SAMPLES, as_csv, as_read, as_xlsx, sheet
from tests.support import read

EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())
CLEAN = as_read(read(sheet("Date,Ana,Ben|2026-01-03,214,150|2026-01-20,171,200")))


def error(data, **options):
    with pytest.raises(DataError) as caught:
        read(data, **options)
    return files.bad_file(caught.value)


def totals(text, **options):
    return [list(game["totals"].values()) for game in as_read(read(sheet(text), **options))]


@pytest.mark.parametrize("name", ["games.csv", "rounds.csv", "totals.csv", "bgstats.json"])
def test_each_sample_gives_its_result(name):
    assert as_read(read((SAMPLES / name).read_bytes())) == EXPECTED[name]


@pytest.mark.parametrize(
    "text",
    [
        "sep=;|Date;Ana;Ben|03.01.2026;214,0;150|20.01.26;171;200",
        "Our games, 2026|Kept by Mum|,,|DATE, Ana ,Ben|3 Jan 2026,214,150||20-Jan-26,171,200",
        'Ana,Ben,When|214,150,"Saturday, January 3, 2026"|171,200,1/20/2026',
        "Fecha\tAna\tBen|3 de enero de 2026\t214\t150|20/01/2026 21:15\t171\t200",
        "Nr.;Datum;Ana;Ben;Sieger|1;Sa, 3. Januar 2026;214;150;Ana|2;20. Januar 2026;171;200;ben",
        "Date,Ana's score,Ben points,Total|2026/1/3,120+94,150,364|20260120,171,2.00E+02,371",
        ",Date,Ana,Ben|0,46025,214,150|1,46042,171,200|,,385,350",
        "Date,Ana,Ben|January|2026-01-03,214,150|Date,Ana,Ben|2026-01-20,171,200|Wins,1,1|By Ana",
        "Date,Ana,Ben|2026-01-20,171,200|2026-01-03T19:00:00+01:00,214,150|2026-02-01,,",
        "Date,Game,Ana,Ben|2026-01-03,DOS,214,150|2026-01-04,UNO,500,3|2026-01-20,Dos,171,200",
        "Ana,Ben|3 January 2026|214,150|20 January 2026|171,200",
        "Day,Month,Year,Ana,Ben|3,1,2026,214,150|20,Jan,2026,171,200",
        "Our,own,big,book|Date,Ana,Ben|2026-01-03,214,150|Date,Ben,Ana|2026-01-20,200,171|Best,9,9",
        "Date,Time,Ana,Ben,Ana wins|2026-01-03,0:45,214,150,1|2026-01-20,1:10,171,200,1",
        "Date,Ana,Ben|2026-01-03,214,150|2026-01-20,171,200|,385,350|,192.5,175",
        "Date,Ana,Ben,Cy|2026-01-03,'214,150,-|2026-01-20,171,200,n/a|Average,192.5,175,",
    ],
)
def test_a_sheet_as_people_type_it_reads_like_a_clean_one(text):
    assert as_read(read(sheet(text))) == CLEAN


def test_a_workbook_has_a_tab_for_each_year_and_a_summary():
    data = as_xlsx(
        Summary=[["", "Ana", "Ben"], ["Best", 214, 200]],
        Old=[["Family DOS"], [], ["Date", "Ana", "Ben"], [date(2026, 1, 3), 214.0, 150]],
        New=[["Date", "Ben", "Ana"], [datetime(2026, 1, 20, 20, 30), 200, 171]],
    )
    assert as_read(incoming := read(data)) == CLEAN
    assert imports.remarks(incoming.import_notes) == ["Tabs passed over: Summary."]


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("Ana,Ben|45,|,72|160,|,30", {}, [[205, 72], [0, 30]]),
        ("Ana,Ben|45,0|0,72|10,0|55,72", {}, [[55, 72]]),
        ("Ana,Ben|45,0|45,72|90,72", {}, [[90, 72]]),
        ("Ana,Ben|45,0|72,0", {"rows": Rows.ROUNDS}, [[117, 0]]),
        ("Ana,Ben|45,0|72,0", {"rows": Rows.TOTALS}, [[72, 0]]),
        ("Ana,Ben|45,0|0,72|60,0|0,5", {"target": 100}, [[105, 72], [0, 5]]),
        ("Ana,Ben|45,0|45,72|245,72|245,90", {"target": 300}, [[245, 90]]),
        (
            "Round,Ana,Ben|1,210,0|1,0,20|2,30,0|1,0,205|1,7,0",
            {},
            [[210, 0], [30, 20], [0, 205], [7, 0]],
        ),
        ("Ana,Ben|50,|,80|160,", {}, [[210, 80]]),
        ("S,M,N|210,50,3|80,20,220", {}, [[210, 50, 3], [80, 20, 220]]),
        (
            "Game,Ana,Ben|1,210,50|2,80,220|Gesamtpunkte,290,270|Best,210,220",
            {},
            [[210, 50], [80, 220]],
        ),
        ("Round,Ana,Ben|1,210,0|Final,210,0|1,0,20|2,30,0", {}, [[210, 0], [30, 20]]),
        ("Ana,Ben,Cy|150,0,|60,0,x|,0,100", {}, [[210, 0], [0, 100]]),
        ("Max,Dia,Ora|214,150,0|90,205,33", {}, [[214, 150, 0], [90, 205, 33]]),
        ("Player 1,Player 2|214,150|214,150", {}, [[214, 150], [214, 150]]),
    ],
)
def test_layouts(text, options, expected):
    assert totals(text, **options) == expected


def test_the_dates_are_asked_for_only_when_the_column_leaves_them_open():
    data = (SAMPLES / "ambiguous-dates.csv").read_bytes()
    assert 'row 2, column A: "03/04/2026" could have the day or the month' in error(data)
    days = [as_read(read(data, dates=order))[0]["date"] for order in DateOrder]
    assert days == ["2026-04-03", "2026-03-04"]
    assert (
        as_read(read(data + b"1/13/2026,1,200\n", dates=DateOrder.DMY))[1]["date"] == "2026-03-04"
    )


def test_undated_games_get_today_s_date_and_it_is_said():
    incoming = read(sheet("Ana,Ben,Weather|214,150,rain"))
    assert (as_read(incoming)[0]["date"], incoming.backup.games[0].note) == ("2026-03-01", "rain")
    assert imports.remarks(incoming.import_notes) == [
        "Columns read as notes: Weather.",
        "Games with no date get today's.",
    ]


def test_formulas_with_no_saved_result_are_read_or_named_and_a_game_on_two_tabs_is_one():
    rows = [["Date", "Ana", "Ben"], ["2026-01-03", "=120+94", 150], ["2026-01-20", 171, 200]]
    assert as_read(read(as_xlsx(Jan=rows[:2], All=[*rows, ["", "=SUM(B2:B3)"]]))) == CLEAN
    assert 'row 4, column B: "=B2"' in error(as_xlsx(All=[*rows, ["2026-01-21", "=B2", 1]]))


def test_rounds_that_may_be_other_games_are_pointed_out():
    text = (
        "Date,Round,Ana,Ben|2026-01-03,1,150,0|2026-02-03,2,0,80|2026-02-03,3,60,0|2026-02-03,4,0,9"
    )
    days, numbers = imports.remarks(read(sheet(text)).import_notes)
    assert ("several days from row 2" in days, "begins at row 5" in numbers) == (True, True)


def test_a_winner_with_the_lowest_score_means_that_lowest_wins():
    (game,) = (incoming := read(sheet("Ana,Ben,Winner|214,150,Ben"))).backup.games
    assert (game.rules.scoring, as_read(incoming)[0]["winner"]) == (Scoring.LOWEST, "Ben")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "Title||Date,Ana,Ben|2026-01-03,214,150|2026-01-04,2l4,9",
            'row 5, column B: "2l4" is not',
        ),
        ("Date,Ana,Ben,Cy|2026-01-03,214,lots,88", 'row 2, column C: "lots" is not a score'),
        ("Date,Ana,Ben|2026-01-03,214,abc", 'row 2, column C: "abc" is not a score'),
        ("Ana,Ben|214,-5", 'column B: "-5" is not a score'),
        ("Ana;Ben|214;1.000", 'column B: "1.000" is not a score'),
        ("Date,Ana,Ben|31.02.2026,214,150", 'row 2, column A: "31.02.2026" is not a date'),
        ("Date,Ana,Ben|3 Jan,214,150", '"3 Jan" is not a date with a day, a month and a year'),
        (
            "Date,Ana,Ben|13/1/2026,214,1|1/13/2026,214,1",
            'row 3, column A: "1/13/2026" has the day',
        ),
        ("Ana,ANA|214,150", 'row 1, column B: "ANA" appears twice'),
        ("Ana,Ben,|214,150,7", 'row 2, column C: The score "7" has no name'),
        ("Ana,Ben,Cy|214,150,7|201,,", "row 3: DOS takes two to ten players, not 1"),
        ("Ana,Ben,Cy,Winner|214,150,7,Ben", '"Ben" is named as the winner'),
        ("Ana,Ben|45,0|72,0", "could be a game, a round or the totals"),
        ("Ana,Ben|45,0|0,9|30,12|0,8|70,0", "row 4: The rows are read as rounds"),
        (
            "Ana,Ben|45,0|45,72|245,72|245,90",
            "row 5: The game goes on after someone has reached 200",
        ),
        ("Ana,Ben|45,0|45,72|105,72|0,9|20,9", "row 5: A new game begins before anyone has"),
        ("Ana,Ben|45,0|0,5000|9,0", "row 3: All the cards together are worth only 1036"),
        ("Ana,Ben,Winner|0,50,Ana|30,0,B", 'row 2, column C: "Ana" is named as the winner'),
        ("Player,R1,R2|Ana,45,0|Ben,0,72", "needs a column for each player"),
        ("Dear diary|nothing happened", "No scores were found"),
    ],
)
def test_a_fault_is_named_with_its_place(text, message):
    assert message in error(sheet(text))


def zipped(**files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def test_files_past_a_limit_and_other_workbooks_are_refused(monkeypatch):
    rows = [["Ana", "Ben"], *[[200, 1]] * grid.MAX_ROWS]
    assert "up to 50000 rows" in error(as_csv(rows))
    assert "up to 100 columns" in error(as_csv([range(101)]))
    assert "up to 100 columns" in error(as_xlsx(Wide=[range(150)]))
    assert "up to 20 MB" in error(b"a,b\n" * 5_500_000)
    assert "unpacked" in error(zipped(**{"xl/workbook.xml": b" " * 65 * 2**20}))
    assert "Save the sheet as xlsx or CSV" in error(zipped(mimetype="opendocument"))
    assert "Save the sheet as xlsx or CSV" in error(b"\xd0\xcf\x11\xe0" + bytes(500))
    assert "damaged or cut short" in error(as_xlsx(Games=rows[:3])[:-40])
    assert "quotation mark" in error(b'Ana,Ben\n"' + b"200,1\n" * 30_000)
    monkeypatch.setattr(grid, "MAX_ROWS", 3)
    assert "up to 3 rows" in error(as_xlsx(One=rows[:2], Two=rows[:2]))
