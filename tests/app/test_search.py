"""What Find takes for a name, and what for a date."""

import pytest

from dos_app.screens.history.search import Search
from tests.imports.sheets import sheet
from tests.support import read


@pytest.mark.parametrize(("typed", "months"), [("Jan", [2]), ("3 Jan", [1]), ("Janu", [1])])
def test_a_player_s_name_is_not_taken_for_a_month(session, typed, months):
    session.take(read(sheet("Date,Ana,Ben,Jan|2026-01-03,200,90,|2026-02-05,200,,50")))
    search = Search(typed, session.roster)
    assert [one.started.month for one in session.stored.listing() if search.finds(one)] == months
