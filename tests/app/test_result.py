"""The win screen, its awards, and the small effects."""

import ast
import re
from pathlib import Path

import flet as ft
import pytest

import dos_app
from dos_app.screens.shared.result.chart import spread
from dos_app.ui.page.host import Host
from dos_app.ui.widgets.look import TROPHY, TYPE_SCALE
from dos_rules import Scoring
from tests.support import play, play_total, start


def told(phone, what):
    return [message[what] for message in phone.received if what in message]


def test_a_win_is_celebrated_once_with_its_awards_and_next_steps(session, open_phone):
    play_total(start(session), "ana", 200)
    play_total(start(session), "ben", 90)
    play_total(session, "ana", 160)
    phone = open_phone(session, facts={"vibrates": True})
    phone.tap("Ana went out", "Wild #", "Next player", "5", "Save round")
    assert (len(told(phone, "celebrate")), len(told(phone, "vibrate"))) == (1, 2)
    for words in (
        "205 points · 3 rounds · 2 wins tonight",
        "Best comeback. Ana: 90 points behind after round 1",
        "Biggest round. Ana: 160 points in round 2",
        "Chart of the race to 200: Ana 205, Ben 90, Cy 0",
    ):
        assert phone.shows(words)
    assert {"Rematch", "Undo", "Share"} <= dict(phone.buttons()).keys()
    assert told(open_phone(session, facts={}), "celebrate") == []


def test_a_tie_under_lowest_wins_and_a_watcher_can_share(session, open_phone):
    play(start(session, scoring=Scoring.LOWEST, rounds=2), "ana", ben="3", cy="DOS DOS")
    play(session, "ben", ana="3", cy="#")
    phone = open_phone(session, host=Host(can_score=False))
    for words in ("It's a tie", "Ana and Ben · 3 points · 2 rounds", "Cy: 3 wilds, 80 points"):
        assert phone.shows(words)
    assert TROPHY not in phone.words
    phone.tap("Share")
    assert phone.shows("DOS: Ended in a tie")


@pytest.mark.parametrize("is_still", [False, True])
def test_a_new_score_moves_unless_motion_is_reduced(session, open_phone, is_still):
    phone = open_phone(start(session), facts={"reducedMotion": is_still})
    phone.tap("Ana went out", "5", "Next player", "5")
    phone.event(dict(phone.buttons())["Save round"], "click")
    grown = [text.value for text in phone.controls(ft.Text) if (text.scale or 1) > 1]
    assert (grown, told(phone, "vibrate")) == ([] if is_still else ["10"], [])


def test_after_tab_every_button_can_take_the_focus(session, open_phone):
    phone = open_phone(start(session))
    phone.tap("Ana went out", "5")
    phone.press("Tab")
    assert all(box.ink for _name, box in phone.buttons())


def test_a_podium_is_shared_too(session, open_phone):
    play_total(start(session), "ben", 200)
    (phone := open_phone(session)).go_to(3)
    phone.tap("Year", "Share")
    assert phone.shows("1. Ben: skill 120, 1 win in 1 game\n2. Ana")
    phone.tap("Back", re.compile("Ben won"), "Share")
    assert len(phone.controls(ft.Screenshot)) == 1


def test_a_podium_picture_counts_the_players_that_it_leaves_out(session, open_phone):
    for names in ("A B C D E F", "G H I J K L"):
        play_total(start(session, names), names[0].lower(), 200)
    (phone := open_phone(session)).go_to(3)
    phone.tap("Share")
    assert "and 2 more players" in [text.value for text in phone.controls(ft.Text)]


def test_the_names_on_a_chart_keep_apart_and_inside_it():
    assert spread([10, 12, 95, 100, 100], 10, 100) == [10, 20, 80, 90, 100]


def test_every_fixed_size_of_text_is_on_the_scale():
    sizes = {
        node.args[1].value
        for file in Path(dos_app.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("text", "centered")
        if node.args[1:] and isinstance(node.args[1], ast.Constant)
    }
    assert 16 in sizes <= set(TYPE_SCALE)
