"""The pad of digits, which has a row more than the cards', on the smallest screens."""

import pytest

from dos_app.session import seats
from dos_rules import Scoring
from tests.browser.harness import open_app
from tests.browser.table import button, sees, tap
from tests.browser.waiting import settle
from tests.support import open_session, start


@pytest.mark.parametrize("size", [(320, 568), (568, 320)])
def test_the_digits_stay_in_view_beside_a_long_sum(browser, server, data, size):
    teams = [("mia", "grandma"), ("leo", "dad")]
    session = start(open_session(data), "Mia Leo Grandma Dad", teams, scoring=Scoring.LOWEST)
    session.on_table(seats.sit_out, "grandma", True)
    session.save_settings(text_size=200)
    session.went_out("leo")
    page = open_app(browser, server.url, size=size)
    tap(page, "Points", "2", "7")
    sees(page, "Mia and Grandma go to 54", "Grandma sits out and adds 27.")
    settle(page)
    for name in ("Cards", "Points", "1", "0", "Remove last digit", "Save round"):
        box = button(page, name).bounding_box()
        assert box["height"] >= 44
        assert 0 <= box["y"] <= size[1] - box["height"], name
