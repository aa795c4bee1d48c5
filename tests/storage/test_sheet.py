import codecs
import csv
import io

import pytest

from dos_app.session.backups import sheet_file
from tests.support import MemoryFolder, load_backup, open_session, play, play_total, start


def sheet(name="Ana"):
    session = start(open_session(MemoryFolder()), "Ana Ștefan")
    session.rename("ana", name)
    play(session, "ana", ștefan="3 4 DOS")
    play_total(session, "ștefan", 200)
    return session.read(sheet_file)


def rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_a_row_a_round():
    data = sheet('Ana, "A"')
    assert data.startswith(codecs.BOM_UTF8)
    columns = ("Round", "Went out", "Points", "Player 2 cards left", "Game winner")
    assert [[row[column] for column in columns] for row in rows(data)] == [
        ["1", 'Ana, "A"', "27", "3+4+DOS", "Ștefan"],
        ["2", "Ștefan", "200", "", "Ștefan"],
    ]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "＝1+1"])
def test_a_name_that_looks_like_a_formula_stays_text(name):
    assert rows(sheet(name))[0]["Went out"] == f"'{name}"


def test_a_semicolon_in_a_name_cannot_start_a_new_cell():
    assert b',"a;=1+1",' in sheet("a;=1+1")


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace(",", ";").encode("cp1252", "replace"),
        lambda text: text.replace(",", "\t").encode("utf-16"),
    ],
)
def test_a_resaved_sheet_is_read_back_the_same(resave):
    data = sheet()
    (game,), (again,) = (load_backup(d).games for d in (data, resave(data.decode("utf-8-sig"))))
    assert (again.id, again.started) == (game.id, game.started)
    assert [*again.totals.values()] == [*game.totals.values()]
