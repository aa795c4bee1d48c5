from playwright.sync_api import expect

from tests.browser.harness import Server, open_app
from tests.browser.table import go_to, said, score_round, sees, sees_totals, tap
from tests.support import open_session, start

# Flet refuses the Rules tab only as it sends it, and the referee fails before that.
BROKEN = """
import sys, flet, dos_app.cli, dos_app.screens.rules as rules
import dos_app.screens.referee.home as referee
rules.RulesPage.draw = lambda self: flet.Column([flet.Text("Rules", size=object())])
referee.RefereeHome.draw = lambda self: 1 / 0
dos_app.cli.main(["--no-open", *sys.argv[1:]])
"""


def test_a_screen_that_fails_has_a_way_back_and_details_to_copy(browser, data):
    start(open_session(data), "Ana Ben")
    with Server(data, command=["-c", BROKEN]) as server:
        page = open_app(browser, server.url, permissions=["clipboard-read", "clipboard-write"])
        for number, (tab, cause) in enumerate([("Referee", "ZeroDivision"), ("Rules", "Error")], 1):
            go_to(page, tab)
            sees(page, "Something went wrong")
            tap(page, "Copy details")
            sees(page, "Copied.")
            copied = page.evaluate("navigator.clipboard.readText()")
            assert copied.startswith("Traceback")
            assert cause in copied.splitlines()[-1]
            assert copied.splitlines()[-1] in server.output
            tap(page, "Back to the scores")
            expect(said(page, "Something went wrong")).to_have_count(0)
            score_round(page, "Ana", "10")
            sees_totals(page, Ana=10 * number)
