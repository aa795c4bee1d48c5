"""A year of games in two circles, looked through in the offline app as a keen player would."""

import io
import json
import re
from datetime import datetime

from PIL import Image
from playwright.sync_api import expect

from tests.browser.table import button, go_to, score_round, sees, tap
from tests.browser.test_house_rules import row
from tests.rules.plain_statistics import plain_statistics
from tests.support import load_backup, open_session
from tests.years import FAMILY, OFFICE, year_of_games

YEAR = year_of_games(datetime(2025, 12, 28, 20).astimezone())


def make_group(page, name, members):
    tap(page, "New group", name, *members, "Save group")


def best_of(names):
    ranking, series, records = plain_statistics(YEAR, {name.lower() for name in names})
    player = min(ranking, key=ranking.get)
    return player.title(), round(ranking[player][1]), series, records


def test_groups_rivals_records_and_the_year_s_picture(offline, data):
    open_session(data).restore(load_backup(json.dumps(YEAR).encode()))
    go_to(page := offline.open(), "History")
    tap(page, "Year", "Who is best")
    make_group(page, "Work", OFFICE)
    name, skill, _series, _records = best_of(OFFICE)
    sees(page, re.compile(f"^{name}: .*Place 1. skill {skill}"))

    expect(button(page, row(f"{name}: "))).to_be_in_viewport(ratio=1)

    tap(page, "Who is best: Work")
    make_group(page, "Family", FAMILY)
    name, skill, series, records = best_of(FAMILY)
    sees(page, re.compile(f"^{name}: .*Place 1. skill {skill}"))

    tap(page, row(f"{name}: "))
    won, lost, games = series[name.lower(), "mum"]
    tap(page, f"Against Mum: won {won}, lost {lost}, in {games} games")
    sees(page, f"{games} games")
    tap(page, "Back", "Back", row("Biggest round"))
    sees(page, f"{records[None, 'BIGGEST_ROUND'][0]}", "Round 1")
    tap(page, "Back", "Share")
    with page.expect_download() as saved:
        tap(page, "Save picture")
    assert Image.open(io.BytesIO(saved.value.path().read_bytes())).width == 1200
    sees(page, "Best rivalry", name)

    tap(page, "Back")
    go_to(page, "Score")
    tap(page, "Work", "Start game")
    sees(page, "Old rivals")
    score_round(page, "Omar", "# #", "# #", "DOS 10 9")
    biggest = plain_statistics(YEAR)[2][None, "BIGGEST_ROUND"][0]
    sees(page, "Biggest round ever!", f"199 points, beating {biggest}")
