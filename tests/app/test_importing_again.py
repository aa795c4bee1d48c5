"""A sheet that is imported a second time, with or without the first time's answers."""

import json

import pytest

from tests.app.test_importing import picking
from tests.imports.sheets import as_stored, sheet

LOW = "Date,Mum,Dad|2026-01-01,204,88|2026-01-02,45,212"
PIZZA = "Date,Mum,Dad,Pizza|2026-01-03,214,150,24|2026-01-10,90,203,31"


@pytest.fixture
def take(cli, tmp_path):
    def take(rows, options=""):
        (file := tmp_path / "sheet.csv").write_bytes(sheet(rows))
        return cli(f"import {options} {file}")

    return take


def winners(cli):
    return [game["winner"] for game in json.loads(cli("history --json"))][::-1]


def test_the_answer_to_who_wins_lasts_until_another_is_given(cli, take):
    take(LOW, "--scoring lowest")
    dad, mum = winners(cli)
    longer = LOW.replace("88", "89") + "|2026-01-04,230,10"
    assert "Lowest score" in take(longer)
    assert winners(cli) == [dad, mum, dad]
    take(longer, "--scoring winner")
    assert winners(cli) == [mum, dad, mum]
    take(longer, "--scoring lowest")
    assert winners(cli) == [dad, mum, dad]


def test_a_column_that_was_left_out_stays_out_until_it_is_taken(cli, take):
    take(PIZZA, "--skip Pizza")
    assert "Added 1 game. Skipped 2" in take(PIZZA + "|2026-01-17,60,240,28")
    assert "Pizza" not in cli("history")
    assert "Updated 2 games" in take(PIZZA, "--player Pizza")


def test_a_renamed_column_is_not_taken_for_one_that_was_left_out(take):
    take(PIZZA)
    assert "Mummy (player)" in take(PIZZA.replace("Mum", "Mummy"), "--dry-run")


def test_two_years_tallies_of_wins_are_other_games(cli, take):
    take("Name,Wins|Mum,3|Dad,2", "--rows wins --date 2024-01-01")
    assert "Added 4 games." in take("Name,Wins|Mum,1|Dad,3", "--rows wins --date 2025-01-01")
    assert len(winners(cli)) == 9


def test_a_lowered_count_of_wins_offers_to_delete_the_game(cli, take):
    take("Date,Mum,Dad|2026-01-01,3,1", "--rows wins")
    assert "1 game is no longer in the sheet" in take("Date,Mum,Dad|2026-01-01,2,1", "--rows wins")
    take("Date,Mum,Dad|2026-01-01,2,1", "--rows wins --deletions")
    assert len(winners(cli)) == 3


def test_the_preview_reads_a_sheet_as_before_and_names_its_updates(session, open_phone):
    phone = picking(open_phone(session), sheet(LOW))
    phone.wait_for("Add 2 games?")
    phone.tap("Who wins: Highest score", "Lowest score. Everyone adds their own leftover cards.")
    phone.wait_for("Who wins: Lowest score")
    phone.tap("Add 2 games")
    phone.wait_for("Added 2 games")
    phone.pick_file(sheet(LOW.replace("88", "89") + "|2026-01-04,230,10"))
    phone.wait_for("Add 1, update 1?")
    phone.tap("Add 1, update 1")
    phone.wait_for("Updated 1 game")
    assert [game["winner"] for game in as_stored(session)] == ["Dad", "Mum", "Dad"]
