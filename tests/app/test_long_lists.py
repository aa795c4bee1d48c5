import json
import re

import flet as ft

from dos_rules import HouseRules
from dos_storage.exchange.backup import Backup
from dos_storage.model.players import Player, Roster
from tests.support import game_of, load_backup, many_games, play_total, start

HISTORY = 3


def scroll(phone, pixels, more=10**6):
    (scrolling,) = (column for column in phone.controls(ft.Column) if column.on_scroll)
    extents = {
        "min_scroll_extent": 0,
        "max_scroll_extent": pixels + more,
        "viewport_dimension": 600,
    }
    phone.event(scrolling, "scroll", {"event_type": "update", "pixels": pixels, **extents})


def round_numbers(phone):
    return [int(m[1]) for name, _ in phone.buttons() if (m := re.match(r"Round (\d+)", name))]


def test_a_game_of_5000_rounds_draws_only_those_that_are_near(session, open_phone):
    game = game_of("ana ben", *[("ana", 1)] * 5000, rules=HouseRules(target=9999))
    session.restore(
        Backup(Roster().with_players(Player(s, s.title()) for s in game.seats), (game,))
    )
    phone = open_phone(session)
    assert round_numbers(phone) == list(range(5000, 4985, -1))
    scroll(phone, 56 * 4990)
    assert 1 in round_numbers(phone)
    assert len(round_numbers(phone)) < 60
    phone.go_to(HISTORY)
    phone.tap(re.compile("In progress"))
    assert round_numbers(phone) == list(range(1, 21))


def test_history_scrolled_far_draws_only_what_is_near_and_keeps_its_place(session, open_phone):
    session.restore(load_backup(many_games(300)))
    phone = open_phone(session)
    phone.go_to(HISTORY)
    phone.tap("All")
    for page in range(1, 18):
        scroll(phone, page * 15 * 92 - 600, more=0)
    rows = [(name, box) for name, box in phone.buttons() if " · " in name]
    assert 10 < len(rows) < 45
    phone.press_on(rows[10][1])
    phone.tap("Back")
    assert [name for name, _ in phone.buttons() if " · " in name] == [name for name, _ in rows]


def test_the_rounds_are_drawn_once_the_scoreboard_takes_taps(session, open_phone):
    play_total(start(session), "ana", 30)
    phone = open_phone(session, facts={"starting": True})
    assert phone.shows("Ana: 30")
    assert round_numbers(phone) == []
    phone.browser.receive(json.dumps({"facts": {"scale": 1}, "preferences": {}}))
    phone.wait_for("Rounds")
    assert round_numbers(phone) == [1]
