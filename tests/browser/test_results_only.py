"""A past game with a score below zero and a chosen winner, typed as on a phone."""

from tests.browser.table import fill, go_to, sees, tap
from tests.browser.waiting import settle
from tests.support import open_session, start


def test_the_sign_key_works_before_the_digits_or_after_them(served, data):
    start(open_session(data))
    page = served.open()
    go_to(page, "History")
    tap(page, "Add a past game", "Add Ana", "Add Ben", "Add Cy")
    fill(page, "Ana's score", "20")
    tap(page, "Plus or minus for Ana", "Plus or minus for Ben")
    settle(page)
    page.get_by_role("textbox", name="Ben's score").click()
    settle(page)
    page.keyboard.type("35")
    tap(page, "Cy won", "Save game")
    sees(page, "Added: Cy won")
    game = next(game for game in served.stored(page).games() if game.is_over)
    assert (game.winner, game.known_totals) == ("cy", {"ana": -20, "ben": -35})
